"""Patches to discord.py's private code, where it is slow on a busy bot or waits for nothing."""

import math
import time
from typing import Any

import discord
from discord.http import Ratelimit

from engine.window import Window

_SWEEP_SECONDS = 60


def skip_unread_parts(client: discord.Client) -> None:
    """Build no objects for edited messages or for components, since the bot reads neither."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def parse_without_components(data: dict[str, Any]) -> None:
        if message := data.get("message"):
            data = data | {"message": message | {"components": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = parse_without_components
    parsers["MESSAGE_UPDATE"] = lambda _: None


def sweep_rate_limits_rarely(client: discord.Client) -> None:
    """Look for idle rate-limit buckets once a minute, not at each new channel or DM.

    Each sweep visits every bucket, so its cost grows with the square of the number of tables.
    """
    sweep, sweeps = client.http._try_clear_expired_ratelimits, Window(1, _SWEEP_SECONDS)

    def sweep_if_due() -> None:
        if sweeps.admit(time.monotonic()):
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]


class _Bucket(Ratelimit):
    """discord.py's own refuses every request of a long window, and forgets one that is used up."""

    __slots__ = ()

    async def acquire(self) -> None:
        if self.remaining <= 0 or self.is_expired():
            await super().acquire()
        else:
            self._last_request = self._loop.time()
            self.remaining -= 1
            self.outgoing += 1

    async def _refresh(self) -> None:
        if (self.expires or 0) - self._loop.time() <= (self._max_ratelimit_timeout or math.inf):
            await super()._refresh()

    def _wake(self, count: int = 1, **_: object) -> None:
        super()._wake(count)

    def is_inactive(self) -> bool:
        return super().is_inactive() and (self.expires is None or self.is_expired())


def wait_only_when_nothing_remains(client: discord.Client) -> None:
    http = client.http

    def bucket(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
            http._buckets[key] = _Bucket(http.max_ratelimit_timeout)
        return http._buckets[key]

    http.get_ratelimit = bucket  # type: ignore[method-assign]
