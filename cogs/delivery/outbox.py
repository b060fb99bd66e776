"""The budget for the bot's own token: what goes first, and how fast."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from cogs.delivery.faults import DeliveryError, Fault, backoff
from cogs.delivery.spare_time import SpareTime
from cogs.delivery.window import Window
from engine.background import Background
from engine.recent import Recent
from engine.tables import NoSuchTableError, StorageError, Table

SLOTS = 48  # of Discord's 50 a second
_LOGIN_REQUESTS = 6
_PICTURES, _PICTURE_SECONDS = 5, 0.25  # 20 a second, without a burst that would hog the GIL
_LANE_REQUESTS, _LANE_SECONDS = 4, 5


class Priority(IntEnum):
    ALERT = 0
    NEW_BOARD = 1
    HAND_DM = 2
    BOARD_REFRESH = 3
    DELETION = 4
    EMOJI = 5


class Job(NamedTuple):
    """`send` makes at most one request, about whatever is true when its turn comes."""

    priority: Priority
    lane: int | None  # the channel it writes to
    send: Callable[[], Awaitable[None]]
    draws: bool = False


@dataclass(slots=True)
class _Errand:
    wanted: Job | None
    is_running: bool = False
    timer: asyncio.TimerHandle | None = None  # set while it sits out a full lane or a failure
    failures: int = 0


def nonce(table: Table, *what: object) -> str:
    """Name a message so that sending it again, even after a restart, does not double it."""
    return hashlib.blake2s(repr((table.id, table.opened_at, what)).encode()).hexdigest()[:24]


class Outbox:
    """Keeps the newest job for each key, and runs one at a time for each."""

    def __init__(
        self, background: Background, spare_time: SpareTime, *, spaces_channels: bool
    ) -> None:
        self._background = background
        self._spare_time = spare_time
        self._spaces_channels = spaces_channels
        self._errands: dict[Hashable, _Errand] = {}
        self._queues: list[dict[Hashable, Job]] = [{} for _ in Priority]
        self._slots = Window(SLOTS, 1)
        self._pictures = Window(_PICTURES, _PICTURE_SECONDS)
        self._lanes: Recent[int, Window] = Recent(2 * SLOTS * _LANE_SECONDS)
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._errands)

    def slots_in_use(self) -> int:
        return self._slots.used(_now())

    def may_draw(self) -> bool:
        """Claim one of the pictures that may be drawn just now, for an answer to a command."""
        return self._pictures.admit(_now())

    def count_login(self) -> None:
        """Charge the budget for the requests that logging in has just made outside it."""
        for _ in range(_LOGIN_REQUESTS):
            self._slots.admit(_now())

    def want(self, key: Hashable, job: Job) -> None:
        """Ask for a job, in place of any that waits under the same key."""
        errand = self._errands.setdefault(key, _Errand(None))
        if errand.wanted and errand.wanted.priority != job.priority:
            self._queues[errand.wanted.priority].pop(key, None)
        errand.wanted = job
        if not (errand.is_running or errand.timer):
            self._queues[job.priority][key] = job
            self._pump()

    def drop(self, key: Hashable) -> None:
        errand = self._errands.get(key)
        if errand is None or errand.wanted is None:
            return
        self._queues[errand.wanted.priority].pop(key, None)
        errand.wanted = None
        if errand.timer:
            errand.timer.cancel()
        if not errand.is_running:
            del self._errands[key]

    def close(self) -> None:
        """Start nothing more. Requests under way finish with the background tasks."""
        self._is_closed = True
        for key in list(self._errands):
            self.drop(key)
        if self._timer:
            self._timer.cancel()

    def _pump(self, *, in_spare_time: bool = False) -> None:
        if self._is_closed:
            return
        now = _now()
        for priority, queue in enumerate(self._queues):
            while queue:
                key, job = next(iter(queue.items()))
                if wait := self._slots.wait(now):
                    self._pump_in(wait)
                    return
                if job.draws and (wait := self._pictures.wait(now)):
                    self._pump_in(wait)
                    break
                if priority >= Priority.BOARD_REFRESH and not in_spare_time:
                    self._spare_time.want(self, partial(self._pump, in_spare_time=True))
                    return
                del queue[key]
                self._start(key, job, now)

    def _pump_in(self, seconds: float) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._pump_again)

    def _pump_again(self) -> None:
        self._timer = None
        self._pump()

    def _start(self, key: Hashable, job: Job, now: float) -> None:
        windows = [self._slots]
        if job.lane is not None and self._spaces_channels:
            lane = self._lanes.get(job.lane) or Window(_LANE_REQUESTS, _LANE_SECONDS)
            self._lanes[job.lane] = lane
            if wait := lane.wait(now):
                self._sit_out(key, wait)
                return
            windows.append(lane)
        if job.draws:
            self._pictures.admit(now)
        for window in windows:
            window.take()
        errand = self._errands[key]
        errand.wanted, errand.is_running = None, True
        self._background.spawn(self._run(key, job, windows))

    async def _run(self, key: Hashable, job: Job, windows: list[Window]) -> None:
        errand = self._errands[key]
        should_retry, wait = False, 0.0
        try:
            await job.send()
        except DeliveryError as error:
            should_retry, wait = error.fault is Fault.PASSING, error.wait
        except StorageError:
            should_retry = True
        except NoSuchTableError:
            errand.wanted = None
        finally:
            for window in windows:
                window.release(_now())
            errand.is_running = False
            errand.failures = errand.failures + 1 if should_retry else 0
            if should_retry and not self._is_closed:
                errand.wanted = errand.wanted or job
                self._sit_out(key, max(wait, backoff(errand.failures)))
            else:
                self._requeue(key)

    def _sit_out(self, key: Hashable, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._requeue, key)
        self._errands[key].timer = timer

    def _requeue(self, key: Hashable) -> None:
        errand = self._errands[key]
        errand.timer = None
        if errand.wanted:
            self._queues[errand.wanted.priority][key] = errand.wanted
        else:
            del self._errands[key]
        self._pump()


def _now() -> float:
    return asyncio.get_running_loop().time()
