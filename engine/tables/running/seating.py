"""The rules that span tables: one seat in each channel, and the limits on open tables."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.locks import Locks
from engine.tables import attendance, guests, lobby
from engine.tables.errors import NoSuchTableError, Refusal, RefusalError
from engine.tables.place import Place, Venue
from engine.tables.running.capacity import Capacity
from engine.tables.running.registry import Change, Tables
from engine.tables.running.storage import HeldSeat
from engine.tables.seat import Person
from engine.tables.setup import Setup
from engine.tables.table import Stage, Table

TABLES_PER_PERSON = 25
TABLES_PER_SERVER = 2000


class AlreadySeatedError(RefusalError):
    def __init__(self, table_id: int) -> None:
        super().__init__(Refusal.ALREADY_SEATED)
        self.table_id = table_id


class Seating:
    def __init__(self, tables: Tables, capacity: Capacity | None = None) -> None:
        self.capacity = capacity or Capacity(tables.clock)
        self._tables = tables
        self._storage = tables.storage
        self._locks = Locks()

    async def open(
        self,
        place: Place,
        host: Person,
        setup: Setup,
        prepare: Callable[[Table], Table] = lambda it: it,
    ) -> Table:
        """Open a lobby. `prepare` may change it, or refuse it, before it is stored."""
        async with self._locks[host.id]:
            await self._require_free(host.id, place.channel_id, is_new_seat=True)
            here = [] if place.venue is Venue.BOT_DM else await self._storage.open_in(place.id)
            if len(here) >= TABLES_PER_SERVER:
                raise RefusalError(Refusal.SERVER_LIMIT, limit=TABLES_PER_SERVER)
            table = lobby.open_lobby(place, host, setup, self._tables.clock())
            return await self.add(prepare(table))

    async def add(self, table: Table) -> Table:
        self.capacity.require_room()
        return await self._tables.add(table)

    async def resume_or_add(self, user_id: int, table: Table) -> Table:
        """Return the table of this kind that someone has under way in its place, or add this."""
        async with self._locks[user_id]:
            held = await self._storage.held_by(user_id)
            alike = [it for it in held if it.kind is table.kind and it.place.id == table.place.id]
            return await self._first_readable(alike) or await self.add(table)

    async def join(self, table_id: int, person: Person) -> Table:
        async with self._locks[person.id]:
            table = await self._tables.get(table_id)
            table.require_open()
            guests.require_welcome(table, person.id)
            if not table.holds(person.id):
                is_new_seat = table.seat_of(person.id) is None
                await self._require_free(person.id, table.channel_id, is_new_seat=is_new_seat)
            return await self._tables.change(table_id, partial(attendance.join, person=person))

    async def find(
        self, user_id: int, channel_id: int, *, or_private: bool = False
    ) -> Table | None:
        """Return someone's table in a channel: the one they sit at, else one they have left.

        With `or_private`, tables that take no seat in the channel count too.
        """
        here = [
            held
            for held in await self._storage.held_by(user_id)
            if held.place.channel_id == channel_id and (or_private or held.kind.is_public)
        ]
        return await self._first_readable(
            sorted(here, key=lambda held: (held.has_left, not held.kind.is_public))
        )

    async def unfinished_solo(self, user_id: int, place_id: int) -> Table | None:
        """Return a game in this server that waits for this one person alone."""
        for held in await self._storage.held_by(user_id):
            if held.place.id == place_id and held.kind.is_public and not held.has_left:
                table = await self._first_readable([held])
                if table and table.people == 1 and table.stage is Stage.PLAYING:
                    return table
        return None

    async def tables_of(self, user_id: int) -> list[Table]:
        """Glance at someone's open tables everywhere, newest first."""
        held = await self._storage.held_by(user_id)
        return await self._tables.glance_at([it.table_id for it in held])

    async def tables_in(self, place: Place, most: int = 25) -> list[Table]:
        """Return a channel's oldest open tables."""
        return await self._readable(
            (await self._storage.open_in(place.id, place.channel_id))[:most]
        )

    async def lobbies(self, place_id: int, is_wanted: Callable[[int], bool]) -> list[Table]:
        """Return the newest lobbies in the channels that are wanted."""
        found = await self._storage.lobbies_in(place_id)
        tables = await self._readable([it for it, channel in found if is_wanted(channel)][:25])
        return [table for table in tables if table.stage is Stage.LOBBY]

    async def tables_in_and_under(self, place: Place) -> list[Table]:
        """Return as many as a select holds of a channel's tables and its tournament's."""
        own = await self._storage.open_in(place.id, place.channel_id)
        in_threads = await self._storage.of_tournaments_in(place)
        return await self._readable(sorted({*own, *in_threads})[:25])

    async def change_all_of(self, user_id: int, change: Change) -> None:
        """Apply a change to every open table at which someone has a seat."""
        for held in await self._storage.held_by(user_id):
            with suppress(NoSuchTableError):
                await self._tables.change(held.table_id, change)

    async def close_place(self, place_id: int, channel_id: int | None = None) -> None:
        """Close the tables of a channel, or of a whole server, that no longer exists."""

        def lose(table: Table, now: float) -> Table:
            if channel_id is None:
                return attendance.close(table, Stage.GONE)
            return attendance.lose_channel(table, now, channel_id)

        for table_id in await self._storage.open_in(place_id, channel_id):
            with suppress(NoSuchTableError):
                await self._tables.change(table_id, lose)

    async def _readable(self, table_ids: list[int]) -> list[Table]:
        found = []
        for table_id in table_ids:
            with suppress(NoSuchTableError):
                found.append(await self._tables.get(table_id))
        return found

    async def _first_readable(self, candidates: list[HeldSeat]) -> Table | None:
        for held in candidates:
            with suppress(NoSuchTableError):
                return await self._tables.get(held.table_id)
        return None

    async def _require_free(self, user_id: int, channel_id: int, *, is_new_seat: bool) -> None:
        seats = [held for held in await self._storage.held_by(user_id) if held.kind.is_public]
        here = [held for held in seats if held.place.channel_id == channel_id and not held.has_left]
        if table := await self._first_readable(here):
            raise AlreadySeatedError(table.id)
        # Seats that were left count too, since they keep their tables open.
        if is_new_seat and len(seats) >= TABLES_PER_PERSON:
            oldest = seats[-1].place.channel_id
            raise RefusalError(Refusal.PERSON_LIMIT, limit=TABLES_PER_PERSON, channel_id=oldest)
