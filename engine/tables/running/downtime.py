"""Time in which nobody could click, which is held against nobody.

It is kept as one running total. A table remembers the total that its times allow for, and is given
the difference when it is next used, so an outage costs nothing for each table.
"""

import asyncio
from collections.abc import Callable, Hashable

from engine.background import Background, call_after
from engine.tables.errors import StorageError
from engine.tables.place import Place
from engine.tables.running.shards import Shards
from engine.tables.running.storage import TableStorage
from engine.tables.table import Table

UNWRITABLE = "unwritable"  # the database, as a cause of downtime
_DISCONNECTED = "disconnected"

_FIRST_STORE_SECONDS, _LONGEST_STORE_SECONDS = 60, 1800
_JUMP_SECONDS = 2  # between the calendar's clock and the loop's
_STALL_SECONDS = 2  # a click that waited so long would barely be answered in time


class Downtime:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.ended_at = 0.0
        self.shards = Shards(clock, self.playing_time)
        self._clock = clock
        self._total = 0.0
        self._causes: set[Hashable] = set()
        # These go by the loop's clock, which cannot be set.
        self._counted_until = 0.0
        self._calendar_lead: float | None = None

    def __contains__(self, cause: Hashable) -> bool:
        return cause in self._causes

    def stops(self, table: Table) -> bool:
        return bool(self._causes) or self.shards.stop(table)

    def total_at(self, place: Place) -> float:
        return self.total() + self.shards.lost_by(place)

    @property
    def latest_end(self) -> float:
        """When any outage last ended, on whichever shard."""
        return max([self.ended_at, *self.shards.returns.values()])

    def last_ended(self, table: Table) -> float:
        return max(self.ended_at, self.shards.back_at(table))

    def connection_lost(self, shard: int) -> None:
        self.shards.lose(shard)
        if self.shards.are_all_down:
            self.begin(_DISCONNECTED)

    def connection_made(self, shard: int) -> None:
        self.shards.regain(shard)
        self.end(_DISCONNECTED)

    def start(self, playing_time: float | None) -> None:
        """Count the time since `playing_time` was last stored, and watch the calendar from now."""
        now = self._clock()
        self._calendar_lead = now - _loop_time()
        self._total = 0.0 if playing_time is None else now - playing_time
        self._counted_until, self.ended_at = _loop_time(), now

    def total(self) -> float:
        """Return the seconds lost in outages that have ended.

        The calendar jumps forward when the host wakes from sleep, and either way when it is set.
        Nobody lived through a jump, so it counts too, and one backwards takes from the total.
        """
        if self._calendar_lead is not None:
            jump = self._clock() - _loop_time() - self._calendar_lead
            if abs(jump) > _JUMP_SECONDS:
                self._calendar_lead += jump
                self._total += jump
                self.ended_at = self._clock()
                self.shards.returns.clear()  # their times are by the old calendar
        return self._total

    def playing_time(self) -> float:
        """Read a clock that stands still during downtime."""
        under_way = _loop_time() - self._counted_until if self._causes else 0
        return self._clock() - self.total() - under_way

    def begin(self, cause: Hashable) -> None:
        """Stop every table's clocks until `end` is called with this cause. Twice is as once."""
        if not self._causes:
            self._counted_until = _loop_time()
        self._causes.add(cause)

    def end(self, cause: Hashable) -> None:
        if self._causes == {cause}:
            self._count_since(self._counted_until)
        self._causes.discard(cause)

    def call_later(self, delay: float, callback: Callable[[], None]) -> asyncio.Handle:
        """Set a timer whose lateness counts, since that is how a frozen process shows."""
        due_at = _loop_time() + delay

        def fire() -> None:
            since = max(due_at, self._counted_until)
            if not self._causes and _loop_time() - since > _STALL_SECONDS:
                self._count_since(since)
            callback()

        return call_after(delay, fire)

    def _count_since(self, began: float) -> None:
        self._counted_until = _loop_time()
        self._total += self._counted_until - began
        self.ended_at = self._clock()


class DowntimeLog:
    """Stores the playing time, from which the next start tells how long the bot was down.

    The gaps start short and double, so that even a run that soon crashes counts for half itself.
    """

    def __init__(self, downtime: Downtime, storage: TableStorage) -> None:
        self._downtime = downtime
        self._storage = storage
        self._background = Background()
        self._timer: asyncio.Handle | None = None

    async def load(self) -> None:
        self._downtime.start(await self._storage.playing_time())
        self._downtime.shards.start(await self._storage.shard_losses())

    async def start(self) -> None:
        await self.load()
        self._store_in(_FIRST_STORE_SECONDS)
        await self.store()

    async def close(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        await self._background.close(seconds)

    async def store(self) -> None:
        """Store it now, which also shows whether the database can be written."""
        try:
            downtime = self._downtime
            await self._storage.store_playing_time(
                downtime.playing_time(), downtime.shards.losses()
            )
        except StorageError:
            self._downtime.begin(UNWRITABLE)
        else:
            self._downtime.end(UNWRITABLE)

    def store_soon(self) -> None:
        if self._timer:
            self._background.spawn(self.store())

    def _store_in(self, seconds: float) -> None:
        def store() -> None:
            self._store_in(min(2 * seconds, _LONGEST_STORE_SECONDS))
            self.store_soon()

        self._timer = self._downtime.call_later(seconds, store)


def _loop_time() -> float:
    return asyncio.get_running_loop().time()
