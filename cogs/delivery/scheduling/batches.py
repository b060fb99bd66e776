"""Work that can wait gets only the processor time that clicks leave over."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable

from engine.background import Background

log = logging.getLogger(__name__)

BATCH = 32


class Batches:
    """Starts the oldest pieces of work together, then rests while clicks are answered.

    Pieces that are alike cost much less back to back, with their code in the processor's cache.
    A loop that is too busy comes back late from each rest, so this work slows but never stops.
    """

    def __init__(self, background: Background, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._background = background
        self._waiting: OrderedDict[Hashable, Callable[[], None]] = OrderedDict()
        self._is_working = False

    def __len__(self) -> int:
        return len(self._waiting)

    def want(self, key: Hashable, start: Callable[[], None]) -> None:
        """Queue some work. It takes over the place of any that waits under the same key."""
        self._waiting[key] = start
        if not self._is_working:
            self._is_working = True
            self._background.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._waiting:
                for _ in range(min(len(self._waiting), BATCH)):
                    self._start_oldest()
                await asyncio.sleep(self._rest_seconds)
        finally:
            self._is_working = False

    def _start_oldest(self) -> None:
        _, start = self._waiting.popitem(last=False)
        try:
            start()
        except Exception:
            log.exception("Work in a batch failed")
