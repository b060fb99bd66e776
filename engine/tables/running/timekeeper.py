"""Wakes each table when the next chore on its agenda is due."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial

from engine.background import Background
from engine.tables.agenda import agenda, fair_seconds
from engine.tables.errors import NoSuchTableError, StorageError
from engine.tables.place import Place
from engine.tables.running.chores import Chores
from engine.tables.running.downtime import UNWRITABLE, DowntimeLog
from engine.tables.running.registry import Tables
from engine.tables.table import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_TIMER_SLACK = 0.005  # the loop's clock and the calendar's never agree exactly
_WAKE_SPACING = 0.005  # after a restart, so that replaying tables leaves room for clicks


class Timekeeper:
    """One timer for each open table, and a task only while a chore is being done."""

    def __init__(self, tables: Tables, chores: Chores, pace: float) -> None:
        self._tables = tables
        self._chores = chores
        self._pace = pace
        self._timers: dict[int, asyncio.Handle] = {}
        self._running: set[int] = set()
        self._background = Background()
        self._downtime = tables.downtime
        self.downtime_log = DowntimeLog(tables.downtime, tables.storage)
        self._held: dict[int, Table] = {}  # by downtime

    def __len__(self) -> int:
        """Count the open tables."""
        return len(self._timers.keys() | self._running)

    async def start(self, unsettled: Collection[int] = ()) -> None:
        """Set the timers, and wake the `unsettled` tables whether or not a chore is due."""
        await self.downtime_log.start()
        at_once = []
        for alarm in await self._tables.storage.alarms():
            delay = self._delay(alarm.at, alarm.time_lost, alarm.place)
            if alarm.is_urgent or delay <= 0:
                at_once.append(alarm.table_id)
            else:
                self._set_timer(alarm.table_id, delay)
        for number, table_id in enumerate(dict.fromkeys([*at_once, *unsettled])):
            self._set_timer(table_id, number * _WAKE_SPACING)

    def connection_lost(self, connection: int) -> None:
        """Note that clicks cannot arrive, so that nobody loses a turn for it."""
        self._downtime.connection_lost(connection)

    def connection_made(self, connection: int) -> None:
        self._downtime.connection_made(connection)
        if self._downtime.shards.count > 1:  # before the tables that are given the time back
            self.downtime_log.store_soon()

    async def close(self, seconds: float) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        await self._background.close(seconds)
        await self.downtime_log.close(seconds)

    def schedule(self, table: Table) -> None:
        if table.id in self._running:
            return
        self._held.pop(table.id, None)
        due = min(agenda(table, self._pace), default=None)
        self._set_timer(table.id, due and self._delay(due.at, table.time_lost, table.place))

    def _delay(self, at: float, time_lost: float, place: Place) -> float:
        return at + self._downtime.total_at(place) - time_lost - self._tables.clock()

    def _set_timer(self, table_id: int, delay: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if delay is not None and not self._background.is_closed:
            wake = partial(self._wake, table_id)
            self._timers[table_id] = self._downtime.call_later(max(0, delay), wake)

    def _wake(self, table_id: int) -> None:
        del self._timers[table_id]
        held = self._held.get(table_id)
        if held and self._downtime.stops(held) and UNWRITABLE not in self._downtime:
            self._set_timer(table_id, _seconds_between_looks(held))
            return
        self._running.add(table_id)
        self._background.spawn(self._run_chores(table_id))

    async def _run_chores(self, table_id: int) -> None:
        delay: float | None = _RETRY_SECONDS
        try:
            if self._held.pop(table_id, None) and UNWRITABLE in self._downtime:
                await self.downtime_log.store()
            delay = await self._work_through(table_id)
        except NoSuchTableError:
            delay = None
        except StorageError:
            log.debug("Table %d waits for the database", table_id)
        finally:
            self._running.discard(table_id)
            self._set_timer(table_id, delay)

    async def _work_through(self, table_id: int) -> float | None:
        """Do every chore that is due, and return the seconds until the next."""
        while not self._background.is_closed:
            table = await self._tables.get(table_id)
            pending = agenda(table, self._pace)
            if self._downtime.stops(table):  # the computers play on
                pending = [due for due in pending if not due.chore.waits_for_clicks] or pending
            if (due := min(pending, default=None)) is None:
                break
            if (delay := self._delay(due.at, table.time_lost, table.place)) > _TIMER_SLACK:
                return delay
            if due.chore.waits_for_clicks and self._downtime.stops(table):
                self._held[table_id] = table
                return _seconds_between_looks(table)
            await self._chores.do(table, due, self._pace)
        return None


def _seconds_between_looks(held: Table) -> float:
    return fair_seconds(held) / 2  # no nudge is due sooner afterwards
