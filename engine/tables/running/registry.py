"""The one way to read and change tables: a lock each, and a commit before anyone is told."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from engine.listeners import Listeners
from engine.locks import Locks
from engine.recent import Recent
from engine.tables import agenda
from engine.tables.dealer import Dealer, shuffler
from engine.tables.errors import NoSuchTableError, Refusal, StorageError
from engine.tables.running.downtime import UNWRITABLE, Downtime
from engine.tables.running.storage import TableStorage
from engine.tables.table import Stage, Table

Clock = Callable[[], float]
Change = Callable[[Table, float], Table]

MOST_IN_MEMORY = 2000


class _Entry(NamedTuple):
    stored: Table
    current: Table  # ahead of `stored` only by things that are not moves


class Tables:
    """Open tables, replayed from storage on first use. An idle one costs no task."""

    def __init__(
        self,
        storage: TableStorage,
        clock: Clock,
        new_dealer: Callable[[], Dealer] = shuffler,
        is_shown: Callable[[Table], bool] = lambda _: False,
    ) -> None:
        """A closed table stays in memory for as long as it `is_shown`."""
        self.storage, self.clock, self.new_dealer = storage, clock, new_dealer
        self.downtime = Downtime(clock)
        self.changes = Listeners[Table]()  # each as it is loaded, added or changed
        self._is_shown = is_shown
        self._entries: Recent[int, _Entry] = Recent(MOST_IN_MEMORY)
        self._locks = Locks()

    def __len__(self) -> int:
        return len(self._entries)

    async def get(self, table_id: int) -> Table:
        if entry := self._entries.get(table_id):
            entry = self._allow_for_downtime(entry)
        if entry is None or entry.current.top_ups > entry.stored.top_ups:
            async with self._locks[table_id]:
                entry = await self._store_top_up(await self._entry(table_id))
        return _unless_set_aside(entry.current)

    async def glance_at(self, table_ids: Sequence[int]) -> list[Table]:
        """Return tables for a list of whose turn it is. Some may be only a `Glance`."""
        cold = [it for it in table_ids if it not in self._entries]
        parts = await self.storage.glances(cold) if cold else {}
        found = []
        for table_id in table_ids:
            with suppress(NoSuchTableError):
                part = parts.get(table_id)
                found.append(self._after_downtime(part) if part else await self.get(table_id))
        return found

    async def republish(self, table_id: int) -> None:
        """Tell the listeners of a table again, because something that they show with it is new."""
        if entry := self._entries.get(table_id):
            self._publish(entry)
        else:
            await self.get(table_id)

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
        table = self._after_downtime(entry.current)
        if is_new or table is not entry.current:
            entry = _Entry(entry.stored, table)
            self._publish(entry)
        return entry

    def _after_downtime(self, table: Table) -> Table:
        lost = self.downtime.total_at(table.place)
        if lost == table.time_lost and table.last_click > self.downtime.latest_end:
            return table
        ended_at = self.downtime.last_ended(table)
        return agenda.resume(agenda.give_back(table, lost, ended_at), ended_at)

    async def _store_top_up(self, entry: _Entry) -> _Entry:
        """Store time that was granted after downtime, or each restart would grant it anew."""
        if entry.current.top_ups > entry.stored.top_ups:
            with suppress(StorageError):  # it still holds, and is stored with the next change
                saved = await self.storage.save(*entry)
                self._publish(entry := _Entry(saved, saved))
        return entry

    def _publish(self, entry: _Entry) -> None:
        table = entry.current
        self._entries[table.id] = entry
        self.changes(table)
        if not (table.stage.is_open or self._is_shown(table)):
            self._entries.pop(table.id, None)


def _unless_set_aside(table: Table) -> Table:
    if table.stage is Stage.SET_ASIDE:
        raise NoSuchTableError(Refusal.SET_ASIDE)
    return table
