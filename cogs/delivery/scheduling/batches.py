"""Work that can wait gets only the processor time that clicks leave over."""

import asyncio
import logging
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cogs.delivery.scheduling.limits import Limits
from engine.background import Background
from engine.window import Window

log = logging.getLogger(__name__)

BATCH = 32
# Being late in so many seconds out of so many is being behind. One stall is not.
_LATE_IN, _OUT_OF_SECONDS = 5, 30


class _Piece(NamedTuple):
    start: Callable[[], None]
    wanted_at: float


class Batches:
    """Starts the oldest pieces of work together, then rests while clicks are answered.

    Pieces that are alike cost much less back to back, with their code in the processor's cache.
    A loop that is too busy comes back late from each rest, so this work slows but never stops.
    """

    def __init__(self, background: Background, limits: Limits) -> None:
        self._limits = limits
        self._background = background
        self._waiting: OrderedDict[Hashable, _Piece] = OrderedDict()
        self._is_working = False
        self._late_this_second = Window(1, 1)
        self._late_seconds = Window(math.inf, _OUT_OF_SECONDS)

    def __len__(self) -> int:
        return len(self._waiting)

    def is_late(self) -> bool:
        """Say whether work has waited too long within the last second."""
        return self._late_this_second.used(_now()) > 0

    def is_behind(self) -> bool:
        """Say whether work has been late so often that there is more than the machine can do."""
        return self._late_seconds.used(_now()) >= _LATE_IN

    def want(self, key: Hashable, start: Callable[[], None]) -> None:
        """Queue some work. It takes over the place of any that waits under the same key."""
        earlier = self._waiting.get(key)
        self._waiting[key] = _Piece(start, earlier.wanted_at if earlier else _now())
        if not self._is_working:
            self._is_working = True
            self._background.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._waiting:
                self._note_lateness()
                for _ in range(min(len(self._waiting), BATCH)):
                    self._start_oldest()
                await asyncio.sleep(self._limits.rest_seconds)
        finally:
            self._is_working = False

    def _note_lateness(self) -> None:
        now, oldest = _now(), next(iter(self._waiting.values()))
        if now - oldest.wanted_at > self._limits.late_seconds and self._late_this_second.admit(now):
            self._late_seconds.admit(now)

    def _start_oldest(self) -> None:
        _, piece = self._waiting.popitem(last=False)
        try:
            piece.start()
        except Exception:
            log.exception("Work in a batch failed")


def _now() -> float:
    return asyncio.get_running_loop().time()
