"""How fast each interaction token may be used. A panel and a board can share one."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.recent import Recent
from engine.window import Rate, Window


class TokenLimits:
    def __init__(self, rates: Sequence[Rate]) -> None:
        self._rates = rates
        self._by_token: Recent[str, list[Window]] = Recent(10_000)

    def wait(self, token: str) -> float:
        now = asyncio.get_running_loop().time()
        return max((window.wait(now) for window in self._by_token.get(token, ())), default=0)

    def count_answer(self, token: str) -> None:
        for window in self._windows(token):
            window.admit(asyncio.get_running_loop().time())

    def forget(self, token: str) -> None:
        self._by_token.pop(token, None)

    @contextmanager
    def using(self, token: str) -> Iterator[None]:
        windows = self._windows(token)
        for window in windows:
            window.take()
        try:
            yield
        finally:
            for window in windows:
                window.release(asyncio.get_running_loop().time())

    def _windows(self, token: str) -> list[Window]:
        windows = self._by_token.get(token) or [Window(*rate) for rate in self._rates]
        self._by_token[token] = windows
        return windows
