"""SIGTERM and Ctrl+C, turned into a request to stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_SIGNALS = (signal.SIGTERM, signal.SIGINT)


class StopSignal:
    """Listens from the moment it is made, so a signal before the loop starts is not lost."""

    def __init__(self) -> None:
        self.was_received = False
        self._work: asyncio.Task[None] | None = None
        self._listen()

    async def interrupt(self, work: Coroutine[Any, Any, None]) -> None:
        """Await `work`, cancelling it once if a signal comes."""
        loop = asyncio.get_running_loop()
        self._work = task = loop.create_task(work)
        if self.was_received:
            task.cancel()
        # Only the loop's own handlers are sure to wake it, but Windows has none.
        with suppress(NotImplementedError):
            for number in _SIGNALS:
                loop.add_signal_handler(number, self._on_signal)
        try:
            await task
        except asyncio.CancelledError:
            if not self.was_received:
                raise
        finally:
            self._work = None
            with suppress(NotImplementedError):
                for number in _SIGNALS:
                    loop.remove_signal_handler(number)
            self._listen()

    def _listen(self) -> None:
        for number in _SIGNALS:
            signal.signal(number, self._on_signal)

    def _on_signal(self, *_: object) -> None:
        if self._work and not self.was_received:
            self._work.get_loop().call_soon_threadsafe(self._work.cancel)
        self.was_received = True
