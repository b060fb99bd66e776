"""The places where a table can be."""

from enum import StrEnum
from typing import NamedTuple

BOT_DMS = -1  # one place for them all, so that they share a daily deal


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
    id: int  # what standings are kept under: the server, a group DM's channel, or `BOT_DMS`
    channel_id: int

    @property
    def needs_tokens(self) -> bool:
        """Whether the bot can write there only through the tokens of people's clicks."""
        return self.venue is not Venue.SERVER
