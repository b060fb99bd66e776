"""Rate limits."""

import math
from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from engine.recent import Recent


class Rate(NamedTuple):
    slots: float
    seconds: float


class Window:
    """So many slots, each freed a fixed time after the request that took it has ended.

    Counting from the end means that no delay on the way can bunch requests up past the limit.
    """

    __slots__ = ("_freed_at", "_in_flight", "_limit", "_seconds")

    def __init__(self, limit: float, seconds: float) -> None:
        self._limit = limit
        self._seconds = seconds
        self._in_flight = 0
        self._freed_at: deque[float] = deque()

    def used(self, now: float) -> int:
        while self._freed_at and self._freed_at[0] <= now:
            self._freed_at.popleft()
        return self._in_flight + len(self._freed_at)

    def wait(self, now: float) -> float:
        """Return the least time until a slot is free: 0 if one is."""
        if self.used(now) < self._limit:
            return 0
        wait = self._freed_at[0] - now if self._freed_at else self._seconds
        return math.ceil(wait * 1000) / 1000  # a timer for less might fire before the slot is free

    def take(self) -> None:
        self._in_flight += 1

    def release(self, now: float) -> None:
        self._in_flight -= 1
        self._freed_at.append(now + self._seconds)

    def admit(self, now: float) -> bool:
        """Spend a slot on something instant, if one is free."""
        if self.wait(now):
            return False
        self.take()
        self.release(now)
        return True


class Windows:
    """A window for each key and rate, of which the most recently used are kept."""

    def __init__(self, most: int) -> None:
        self._kept: Recent[Hashable, Window] = Recent(most)

    def of(self, key: Hashable, rate: Rate) -> Window:
        window = self._kept[key, rate] = self._kept.get((key, rate)) or Window(*rate)
        return window
