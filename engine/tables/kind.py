"""The kinds of table, and the places where one can be."""

from enum import StrEnum


class Kind(StrEnum):
    GROUP = "group"  # a lobby, or a game that was dealt to several people
    SOLO = "solo"
    DAILY = "daily"
    LESSON = "lesson"
    TOURNAMENT = "tournament"

    @property
    def is_public(self) -> bool:
        """Whether it has a board and alerts, can be joined, and takes a seat in its channel."""
        return self in (Kind.GROUP, Kind.SOLO, Kind.TOURNAMENT)

    @property
    def is_between_people(self) -> bool:
        return self in (Kind.GROUP, Kind.TOURNAMENT)

    @property
    def has_clock(self) -> bool:
        return self.is_between_people

    @property
    def is_run_by_its_players(self) -> bool:
        """Whether they may lock it, end it and have a rematch, and it waits for them."""
        return self in (Kind.GROUP, Kind.SOLO)

    @property
    def has_hints(self) -> bool:
        return self is Kind.SOLO

    @property
    def is_same_for_all(self) -> bool:
        """Whether everyone who plays it gets the same cards, and the same answers to a move."""
        return self in (Kind.DAILY, Kind.LESSON)
