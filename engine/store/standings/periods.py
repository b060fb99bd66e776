"""The stretches of time that standings cover, in UTC."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    LAST_MONTH = "last_month"
    LAST_WEEK = "last_week"

    @property
    def next(self) -> "Period | None":
        """The period that has begun since this one ended."""
        return {Period.LAST_MONTH: Period.MONTH, Period.LAST_WEEK: Period.WEEK}.get(self)

    def key(self, when: float) -> str:
        """Name the period that this one means at a moment. Weeks start on Monday."""
        moment = datetime.fromtimestamp(when, UTC)
        if self.next:
            moment -= timedelta(days=moment.day if self is Period.LAST_MONTH else 7)
        pattern = {self.ALL: "all", self.MONTH: "%Y-%m", self.WEEK: "%G-W%V"}[self.next or self]
        return moment.strftime(pattern)


RUNNING = (Period.ALL, Period.MONTH, Period.WEEK)  # those in which a finished game is counted


def day_of(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).date().isoformat()


def month_span(key: str) -> tuple[float, float]:
    """Return when a month, such as `2026-12`, begins and ends."""
    start = datetime.strptime(key, "%Y-%m").replace(tzinfo=UTC)
    return start.timestamp(), (start + timedelta(days=31)).replace(day=1).timestamp()


def span(key: str) -> tuple[float, float]:
    """Return when a month or a week, such as `2026-W52`, begins and ends."""
    if "W" not in key:
        return month_span(key)
    start = datetime.strptime(f"{key}-1", "%G-W%V-%u").replace(tzinfo=UTC)
    return start.timestamp(), (start + timedelta(days=7)).timestamp()


def read_key(typed: str) -> str:
    """Name a month or a week as it is stored, or raise `ValueError`.

    >>> read_key(" 2026-3"), read_key("2026-w5")
    ('2026-03', '2026-W05')
    """
    start, _ = span(typed := typed.strip().upper())
    return (Period.WEEK if "W" in typed else Period.MONTH).key(start)
