"""The one way to read and change tables: a lock each, and a commit before anyone is told."""

import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from engine.locks import Locks
from engine.recent import Recent
from engine.tables import agenda
from engine.tables.dealer import Dealer, shuffler
from engine.tables.errors import NoSuchTableError, Refusal, StorageError
from engine.tables.running.downtime import UNWRITABLE, Downtime
from engine.tables.running.storage import TableStorage
from engine.tables.table import Stage, Table

log = logging.getLogger(__name__)

Clock = Callable[[], float]
Change = Callable[[Table, float], Table]
Listener = Callable[[Table], None]

MOST_IN_MEMORY = 2000


class _Entry(NamedTuple):
    stored: Table
    current: Table  # ahead of `stored` only by things that are not moves


class Tables:
    """Open tables, replayed from storage on first use. An idle one costs no task."""

    def __init__(self, storage: TableStorage, clock: Clock) -> None:
        self.storage = storage
        self.clock = clock
        self.new_dealer: Callable[[], Dealer] = shuffler  # for each table that is added or loaded
        self.new_seat_seed: Callable[[], int | None] = lambda: secrets.randbits(64)
        self.downtime = Downtime(clock)
        self._entries: Recent[int, _Entry] = Recent(MOST_IN_MEMORY)
        self._locks = Locks()
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._entries)

    def subscribe(self, listener: Listener) -> None:
        """Have a function called with each table as it is loaded, added or changed."""
        self._listeners.append(listener)

    async def get(self, table_id: int) -> Table:
        return _unless_set_aside(await self.get_for_display(table_id))

    async def get_for_display(self, table_id: int) -> Table:
        """Return a table even if it is set aside, since its people must be told of that."""
        if entry := self._entries.get(table_id):
            entry = self._allow_for_downtime(entry)
        else:
            async with self._locks[table_id]:
                entry = await self._entry(table_id)
        if entry.current.top_ups > entry.stored.top_ups:  # or each restart would grant it anew
            return await self.remember(table_id, lambda table: table)
        return entry.current

    async def add(self, table: Table) -> Table:
        table = replace(
            table, time_lost=self.downtime.total_at(table.place), dealer=self.new_dealer()
        )
        table = await self.storage.insert(table)
        self._publish(_Entry(table, table))
        return table

    async def change(self, table_id: int, change: Change) -> Table:
        """Apply a change, commit it and only then let it be seen. A refusal changes nothing."""
        async with self._locks[table_id]:
            stored, current = await self._entry(table_id)
            changed = change(_unless_set_aside(current), self.clock())
            if changed is current:
                return current
            try:
                changed = await self.storage.save(stored, changed)
            except StorageError:
                self.downtime.begin(UNWRITABLE)
                # A small write may succeed where this one failed, so do not count on that alone.
                tapped = replace(current, last_click=changed.last_click)
                self._publish(_Entry(stored, agenda.top_up(tapped, self.clock())))
                raise
            self.downtime.end(UNWRITABLE)
            self._publish(_Entry(changed, changed))
            return _unless_set_aside(changed)

    async def remember(self, table_id: int, fact: Callable[[Table], Table]) -> Table:
        """Note something that has already happened, such as a message sent. No listener is told.

        If it cannot be stored now it still holds, and is stored with the next change.
        """
        async with self._locks[table_id]:
            stored, current = await self._entry(table_id)
            noted = fact(current)
            try:
                stored = noted = await self.storage.save(stored, noted)
            except StorageError:
                log.debug("Table %d is ahead of the database until its next change", table_id)
            is_news = noted.stage is not current.stage  # it has been set aside
            (self._publish if is_news else self._keep)(_Entry(stored, noted))
            return noted

    @asynccontextmanager
    async def amending(self, table_id: int, edit: Callable[[Table], Table]) -> AsyncIterator[None]:
        """Hold a table while its rows are edited directly, then edit any copy in memory alike."""
        async with self._locks[table_id]:
            yield
            if entry := self._entries.get(table_id):
                self._publish(_Entry(edit(entry.stored), edit(entry.current)))

    async def _entry(self, table_id: int) -> _Entry:
        if entry := self._entries.get(table_id):
            return self._allow_for_downtime(entry)
        stored = await self.storage.load(table_id)
        if stored is None:
            raise NoSuchTableError
        stored = replace(stored, dealer=self.new_dealer())
        return self._allow_for_downtime(_Entry(stored, stored), is_new=True)

    def _allow_for_downtime(self, entry: _Entry, *, is_new: bool = False) -> _Entry:
        lost = self.downtime.total_at(entry.current.place)
        ended_at = self.downtime.last_ended(entry.current)
        table = agenda.resume(agenda.give_back(entry.current, lost, ended_at), ended_at)
        if is_new or table is not entry.current:
            entry = _Entry(entry.stored, table)
            self._publish(entry)
        return entry

    def _keep(self, entry: _Entry) -> None:
        table = entry.current
        self._entries.pop(table.id, None)
        if table.stage.is_open or table.has_live_board or table != entry.stored:
            self._entries[table.id] = entry

    def _publish(self, entry: _Entry) -> None:
        self._keep(entry)
        for listener in self._listeners:
            try:
                listener(entry.current)
            except Exception:
                log.exception("A listener failed on table %d", entry.current.id)


def _unless_set_aside(table: Table) -> Table:
    if table.stage is Stage.SET_ASIDE:
        raise NoSuchTableError(Refusal.SET_ASIDE)
    return table
