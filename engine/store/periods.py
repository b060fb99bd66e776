"""The stretches of time that standings cover, in UTC."""

from datetime import UTC, datetime
from enum import StrEnum


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def key(self, when: float) -> str:
        """Name the period of this kind that holds a moment. Weeks start on Monday."""
        pattern = {self.ALL: "all", self.MONTH: "%Y-%m", self.WEEK: "%G-W%V"}[self]
        return datetime.fromtimestamp(when, UTC).strftime(pattern)


def day_of(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).date().isoformat()
