"""The kinds of table, and the places where one can be."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    GROUP = "group"  # a lobby, or a game that was dealt to several people
    SOLO = "solo"
    DAILY = "daily"
    LESSON = "lesson"

    @property
    def is_public(self) -> bool:
        """Whether it has a board and alerts, can be joined, and takes a seat in its channel."""
        return self in (Kind.GROUP, Kind.SOLO)

    @property
    def has_clock(self) -> bool:
        return self is Kind.GROUP

    @property
    def has_hints(self) -> bool:
        return self is Kind.SOLO

    @property
    def is_same_for_all(self) -> bool:
        """Whether everyone who plays it gets the same cards, and the same answers to a move."""
        return self in (Kind.DAILY, Kind.LESSON)


class Venue(StrEnum):
    SERVER = "server"
    SERVER_WITHOUT_BOT = "server_without_bot"
    GROUP_DM = "group_dm"
    BOT_DM = "bot_dm"

    @property
    def is_server(self) -> bool:
        return self in (Venue.SERVER, Venue.SERVER_WITHOUT_BOT)


class Place(NamedTuple):
    venue: Venue
    id: int  # what standings are kept under: the server, or outside one the channel
    channel_id: int
