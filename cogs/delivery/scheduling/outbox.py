"""The budget for the bot's own token: what goes first, and how fast."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from cogs.delivery.http.faults import DeliveryError, Fault, backoff
from cogs.delivery.scheduling.batches import Batches
from engine.background import Background
from engine.recent import Recent
from engine.tables import NoSuchTableError, StorageError, Table
from engine.tournaments.tournament import Tournament
from engine.window import Window

SLOTS = 48  # of Discord's 50 a second
_LOGIN_REQUESTS = 6
# 32 a second, without a burst that would keep answers waiting.
_PICTURES, _PICTURE_SECONDS = 8, 0.25
# Requests, and seconds. A board leaves half of its token's allowance to a panel.
_IN_A_CHANNEL, _BY_TOKEN = (4, 5), (1, 4)


class Priority(IntEnum):
    ALERT = 0
    NEW_BOARD = 1
    OVERDUE_BOARD = 2
    HAND_DM = 3
    BOARD_REFRESH = 4
    DELETION = 5
    EMOJI = 6
    UNWATCHED_BOARD = 7  # its one player has a panel


class Job(NamedTuple):
    """`send` makes at most one request, about whatever is true when its turn comes."""

    priority: Priority
    channel_id: int | None  # where it writes; for a DM, the person
    send: Callable[[], Awaitable[None]]
    draws: bool = False
    as_bot: bool = True  # else it uses an interaction's token, which is outside the budget


@dataclass(slots=True)
class _Entry:
    wanted: Job | None
    is_running: bool = False
    timer: asyncio.TimerHandle | None = None  # a wait after a failure, or for its channel
    failures: int = 0


def nonce(about: Table | Tournament, *what: object) -> str:
    """Name a message so that sending it again, even after a restart, does not double it."""
    return digest(about.id, about.opened_at, about.channel_id, what)


def digest(*parts: object) -> str:
    return hashlib.blake2s(repr(parts).encode()).hexdigest()[:24]


class Outbox:
    """Keeps the newest job for each key, and runs one at a time for each."""

    def __init__(self, background: Background, batches: Batches, *, spaces_channels: bool) -> None:
        self._background = background
        self._batches = batches
        self._spaces_channels = spaces_channels
        self._by_key: dict[Hashable, _Entry] = {}
        self._queues: list[dict[Hashable, Job]] = [{} for _ in Priority]
        self._slots = Window(SLOTS, 1)
        self._pictures = Window(_PICTURES, _PICTURE_SECONDS)
        self._spacings: Recent[Hashable, Window] = Recent(2000)
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._by_key)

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
        entry = self._by_key.setdefault(key, _Entry(None))
        if entry.wanted and entry.wanted.priority != job.priority:
            self._queues[entry.wanted.priority].pop(key, None)
        entry.wanted = job
        if not (entry.is_running or entry.timer):
            self._queues[job.priority][key] = job
            self._start_jobs()

    def drop(self, key: Hashable) -> None:
        entry = self._by_key.get(key)
        if entry is None or entry.wanted is None:
            return
        self._queues[entry.wanted.priority].pop(key, None)
        entry.wanted = None
        if entry.timer:
            entry.timer.cancel()
        if not entry.is_running:
            del self._by_key[key]

    def close(self) -> None:
        """Start nothing more. Requests under way finish with the background tasks."""
        self._is_closed = True
        for key in list(self._by_key):
            self.drop(key)
        if self._timer:
            self._timer.cancel()

    def _start_jobs(self, *, in_batch: bool = False) -> None:
        if self._is_closed:
            return
        now = _now()
        for priority, queue in enumerate(self._queues):
            while queue:
                key, job = next(iter(queue.items()))
                if wait := self._slots.wait(now):
                    self._start_jobs_in(wait)
                    return
                if job.draws and (wait := self._pictures.wait(now)):
                    self._start_jobs_in(wait)
                    break
                if priority >= Priority.BOARD_REFRESH and not in_batch:
                    self._batches.want(self, partial(self._start_jobs, in_batch=True))
                    return
                del queue[key]
                self._start(key, job, now)

    def _start_jobs_in(self, seconds: float) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._timer_fired)

    def _timer_fired(self) -> None:
        self._timer = None
        self._start_jobs()

    def _start(self, key: Hashable, job: Job, now: float) -> None:
        windows = [self._slots] * job.as_bot
        if window := self._spacing(key, job):
            if wait := window.wait(now):
                self._delay(key, wait)
                return
            windows.append(window)
        if job.draws:
            self._pictures.admit(now)
        for window in windows:
            window.take()
        entry = self._by_key[key]
        entry.wanted, entry.is_running = None, True
        self._background.spawn(self._run(key, job, windows))

    def _spacing(self, key: Hashable, job: Job) -> Window | None:
        shared_by, limit = (job.channel_id, _IN_A_CHANNEL) if job.as_bot else (key, _BY_TOKEN)
        if shared_by is None or not self._spaces_channels:
            return None
        window = self._spacings[shared_by] = self._spacings.get(shared_by) or Window(*limit)
        return window

    async def _run(self, key: Hashable, job: Job, windows: list[Window]) -> None:
        entry = self._by_key[key]
        should_retry, wait = False, 0.0
        try:
            await job.send()
        except DeliveryError as error:
            should_retry, wait = error.fault is Fault.TRANSIENT, error.wait
        except StorageError:
            should_retry = True
        except NoSuchTableError:
            entry.wanted = None
        finally:
            for window in windows:
                window.release(_now())
            entry.is_running = False
            entry.failures = entry.failures + 1 if should_retry else 0
            if should_retry and not self._is_closed:
                entry.wanted = entry.wanted or job
                self._delay(key, max(wait, backoff(entry.failures)))
            else:
                self._requeue(key)

    def _delay(self, key: Hashable, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._requeue, key)
        self._by_key[key].timer = timer

    def _requeue(self, key: Hashable) -> None:
        entry = self._by_key[key]
        entry.timer = None
        if entry.wanted:
            self._queues[entry.wanted.priority][key] = entry.wanted
        else:
            del self._by_key[key]
        self._start_jobs()


def _now() -> float:
    return asyncio.get_running_loop().time()
