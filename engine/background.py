"""Work that nobody awaits, started now or after a delay, and never silent about failing."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, object]


def call_after(seconds: float, callback: Callable[[], None]) -> asyncio.Handle:
    """What is due already needs no timer."""
    loop = asyncio.get_running_loop()
    return loop.call_later(seconds, callback) if seconds > 0 else loop.call_soon(callback)


class Background:
    def __init__(self) -> None:
        self.is_closed = False
        self._tasks: set[asyncio.Task[object]] = set()
        self._timers: dict[Hashable, asyncio.Handle] = {}

    def spawn(self, work: Work) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def schedule(self, key: Hashable, seconds: float, start: Callable[[], Work]) -> None:
        """Start some work later, in place of any that waits under the same key."""

        def fire() -> None:
            del self._timers[key]
            self.spawn(start())

        self.cancel(key)
        if not self.is_closed:
            self._timers[key] = call_after(seconds, fire)

    def cancel(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def close(self, seconds: float) -> None:
        """Schedule no more, wait for the tasks and those they start, and cancel what is left."""
        self.is_closed, loop = True, asyncio.get_running_loop()
        for key in list(self._timers):
            self.cancel(key)
        give_up_at = loop.time() + seconds
        while self._tasks and loop.time() < give_up_at:
            await asyncio.wait(self._tasks, timeout=give_up_at - loop.time())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
