"""Work that can wait gets only the processor time that clicks leave over."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable

from engine.background import Background

log = logging.getLogger(__name__)

_GIVE_WAY_SECONDS = 0.005


class SpareTime:
    """Starts one piece of work, the oldest, for each turn of the event loop.

    An idle loop turns at once, so nothing waits. A busy loop turns slowly, and this work then
    gives way to everything else without ever stopping. While `should_give_way` holds it also
    rests between pieces: a loop that never rests keeps the GIL from the database's thread.
    """

    def __init__(self, background: Background, should_give_way: Callable[[], bool]) -> None:
        self._should_give_way = should_give_way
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
                _, start = self._waiting.popitem(last=False)
                try:
                    start()
                except Exception:
                    log.exception("Work in spare time failed")
                await asyncio.sleep(_GIVE_WAY_SECONDS if self._should_give_way() else 0)
        finally:
            self._is_working = False
