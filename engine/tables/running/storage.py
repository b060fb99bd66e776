"""What tables need from a database. Any method may raise `StorageError`."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.tables.kind import Kind
from engine.tables.place import Place
from engine.tables.running.shards import Losses
from engine.tables.table import Table


class HeldSeat(NamedTuple):
    """An open table at which someone has a seat."""

    table_id: int
    place: Place
    has_left: bool
    kind: Kind


class Alarm(NamedTuple):
    table_id: int
    at: float
    is_urgent: bool  # what is on screen went out of date when the bot stopped
    time_lost: float  # the downtime that `at` allows for
    place: Place


class TableStorage(Protocol):
    async def insert(self, table: Table) -> Table:
        """Store a new table and return it with its id."""

    async def save(self, before: Table, after: Table) -> Table:
        """Store the difference, and return the table with any rating changes it brought.

        One that meets damage comes back set aside, from here and from `load`.
        """

    async def load(self, table_id: int) -> Table | None: ...

    async def glances(self, table_ids: Sequence[int]) -> dict[int, Table]:
        """Return a `Glance` of each table that has one."""

    async def playing_time(self) -> float | None:
        """Return `Downtime.playing_time` as it was last stored."""

    async def shard_losses(self) -> Losses: ...

    async def store_playing_time(self, seconds: float, losses: Losses) -> None: ...

    async def alarms(self) -> list[Alarm]:
        """List the tables that still have something to do, without loading them."""

    async def held_by(self, user_id: int) -> list[HeldSeat]:
        """List someone's open tables, newest first."""

    async def open_in(self, place_id: int, channel_id: int | None = None) -> list[int]:
        """List the open public tables of a server or of one channel."""

    async def lobbies_in(self, place_id: int) -> list[tuple[int, int]]:
        """List a server's lobbies and their channels, newest first."""

    async def of_tournaments_in(self, place: Place) -> list[int]:
        """List the open tables of a channel's tournament, which may be in its threads."""
