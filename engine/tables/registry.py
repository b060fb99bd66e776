"""The one way to read and change tables: a lock each, and a commit before anyone is told."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from engine.locks import Locks
from engine.recent import Recent
from engine.tables.agenda import resume
from engine.tables.downtime import Downtime
from engine.tables.errors import NoSuchTableError, StorageError
from engine.tables.storage import TableStorage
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
        self.downtime = Downtime(clock)
        self.started_at = 0.0  # turns that began before this begin again
        self._entries: Recent[int, _Entry] = Recent(MOST_IN_MEMORY)
        self._locks = Locks()
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._entries)

    def subscribe(self, listener: Listener) -> None:
        """Have a function called with each table as it is loaded, added or changed."""
        self._listeners.append(listener)

    async def get(self, table_id: int) -> Table:
        if entry := self._entries.get(table_id):
            return entry.current
        async with self._locks[table_id]:
            return (await self._entry(table_id)).current

    async def add(self, table: Table) -> Table:
        table = await self.storage.insert(table)
        self._publish(_Entry(table, table))
        return table

    async def change(self, table_id: int, change: Change) -> Table:
        """Apply a change, commit it and only then let it be seen. A refusal changes nothing."""
        async with self._locks[table_id]:
            stored, current = await self._entry(table_id)
            changed = change(current, self.clock())
            if changed is current:
                return current
            try:
                changed = await self.storage.save(stored, changed)
            except StorageError:
                if current.stage is Stage.PLAYING:
                    # Nobody should lose a turn to the clock while moves cannot be saved.
                    self._publish(_Entry(stored, replace(current, turn_started=self.clock())))
                raise
            self._publish(_Entry(changed, changed))
            return changed

    async def remember(self, table_id: int, fact: Callable[[Table], Table]) -> None:
        """Note something that has already happened, such as a message sent.

        If it cannot be stored now it still holds, and is stored with the next change.
        """
        async with self._locks[table_id]:
            stored, current = await self._entry(table_id)
            noted = fact(current)
            try:
                stored = noted = await self.storage.save(stored, noted)
            except StorageError:
                log.debug("Table %d is ahead of the database until its next change", table_id)
            self._publish(_Entry(stored, noted))

    async def _entry(self, table_id: int) -> _Entry:
        if entry := self._entries.get(table_id):
            return entry
        stored = await self.storage.load(table_id)
        if stored is None:
            raise NoSuchTableError
        entry = _Entry(stored, resume(stored, self.started_at))
        self._publish(entry)
        return entry

    def _publish(self, entry: _Entry) -> None:
        table = entry.current
        self._entries.pop(table.id, None)
        if table.stage.is_open or table.has_live_board or table is not entry.stored:
            self._entries[table.id] = entry
        for listener in self._listeners:
            try:
                listener(table)
            except Exception:
                log.exception("A listener failed on table %d", table.id)
