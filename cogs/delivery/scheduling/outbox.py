"""What goes first, how fast, and when it is tried again."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from cogs.delivery.http.faults import DeliveryError, Fault, backoff
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.token_limits import TokenLimits
from engine.background import Background
from engine.store.posts import Subject
from engine.tables import StorageError
from engine.tables.errors import RefusalError
from engine.window import Window, Windows

SLOTS = 48  # of Discord's 50 a second
_LOGIN_REQUESTS = 6
_YIELD_SECONDS = 0.25
# 32 a second, without a burst that would keep answers waiting.
_PICTURES, _PICTURE_SECONDS = 8, 0.25


class Priority(IntEnum):
    ALERT = 0
    NEW_BOARD = 1
    OVERDUE_BOARD = 2
    HAND_DM = 3
    REFRESH = 4
    DELETION = 5
    EMOJI = 6
    UNWATCHED_BOARD = 7  # its one player has a panel
    MENU = 8


class Job(NamedTuple):
    """`send` makes at most one request, about whatever is true when its turn comes."""

    priority: Priority
    channel_id: int | None  # for a DM, the person; None for a private message
    send: Callable[[], Awaitable[None]]
    draws: bool = False
    as_bot: bool = True  # else it uses an interaction's token, which is outside the budget
    token: str | None = None  # whose limits it waits for, if it is known by now


@dataclass(slots=True)
class _Entry:
    wanted: Job | None
    as_bot: bool
    is_running: bool = False
    timer: asyncio.TimerHandle | None = None  # a wait after a failure, or for its channel
    failures: int = 0


def nonce(about: Subject, *what: object) -> str:
    """Name a message so that sending it again, even after a restart, does not double it."""
    return digest(about.id, about.opened_at, about.channel_id, what)


def digest(*parts: object) -> str:
    return hashlib.blake2s(repr(parts).encode()).hexdigest()[:24]


class Outbox:
    """Keeps the newest job for each key, and runs one at a time for each."""

    def __init__(
        self, background: Background, batches: Batches, limits: Limits, token_limits: TokenLimits
    ) -> None:
        self._background, self._batches = background, batches
        self._limits, self._token_limits = limits, token_limits
        self._by_key: dict[Hashable, _Entry] = {}
        self._queues: list[dict[Hashable, Job]] = [{} for _ in Priority]
        self._slots = Window(SLOTS, 1)
        self._pictures = Window(_PICTURES, _PICTURE_SECONDS)
        self._spacings = Windows(2000)
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False

    def __len__(self) -> int:
        """Count the jobs for the bot's own token."""
        return sum(entry.as_bot for entry in self._by_key.values())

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
        entry = self._by_key.setdefault(key, _Entry(None, job.as_bot))
        if entry.wanted and entry.wanted.priority != job.priority:
            self._queues[entry.wanted.priority].pop(key, None)
        entry.wanted = job
        if not (entry.is_running or entry.timer):
            self._enqueue(key, job)

    def pause_after(self, key: Hashable, error: DeliveryError) -> float:
        """Say how long a running job would wait to be tried again."""
        return max(error.wait, backoff(self._by_key[key].failures + 1))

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
        """Start no more than panels' edits, which no later start could make up for."""
        self._is_closed = True
        for key, entry in list(self._by_key.items()):
            if not (entry.wanted and entry.wanted.token):
                self.drop(key)
        if self._timer:
            self._timer.cancel()

    def _enqueue(self, key: Hashable, job: Job) -> None:
        if job.as_bot:
            self._queues[job.priority][key] = job
            self._start_jobs()
        elif job.priority >= Priority.REFRESH:
            self._batches.want(key, partial(self._start_by_token, key))
        else:
            self._start_by_token(key)

    def _start_by_token(self, key: Hashable) -> None:
        entry, now = self._by_key.get(key), _now()
        if entry is None or (job := entry.wanted) is None or entry.is_running or entry.timer:
            return
        wait = self._token_limits.wait(job.token) if job.token else 0
        if wait := wait or (job.draws and self._pictures.wait(now)):
            self._delay(key, wait)
        elif job.token or not self._is_closed:
            self._start(key, job, now)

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
                if priority >= Priority.REFRESH and self._batches.is_late():  # panels come first
                    self._start_jobs_in(_YIELD_SECONDS)
                    return
                if priority >= Priority.REFRESH and not in_batch:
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
        if job.channel_id is None:
            return None
        if job.as_bot:
            return self._spacings.of(job.channel_id, self._limits.in_a_channel)
        return self._spacings.of(key, self._limits.public_by_token)

    async def _run(self, key: Hashable, job: Job, windows: list[Window]) -> None:
        entry = self._by_key[key]
        should_retry, wait = False, 0.0
        try:
            await job.send()
        except DeliveryError as error:
            should_retry, wait = error.fault is Fault.TRANSIENT, error.wait
        except StorageError:
            should_retry = True
        except RefusalError:  # its subject has been erased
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
            self._enqueue(key, entry.wanted)
        else:
            del self._by_key[key]
            if entry.as_bot:
                self._start_jobs()


def _now() -> float:
    return asyncio.get_running_loop().time()
