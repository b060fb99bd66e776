"""Simulated time, which follows real time between the browser's clicks and can skip ahead."""

import asyncio

import simcord
from simcord.preview import Preview

_TICK_SECONDS = 0.2


def hold_timers(env: simcord.Env) -> None:
    """Leave timers to `advance_time`, or a click would wait for every computer to move."""
    env._advancing = True


class Clock:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.lock = asyncio.Lock()  # SimCord refuses one action during another
        self._env, self._preview = env, preview
        self._published = len(env.http_requests)

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        last_tick = loop.time()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            elapsed, last_tick = loop.time() - last_tick, loop.time()
            await self.advance(elapsed)

    async def advance(self, seconds: float) -> None:
        async with self.lock:
            await self._env.advance_time(seconds)
            hold_timers(self._env)
            if self._published != len(self._env.http_requests):
                self._published = len(self._env.http_requests)
                await self._preview.refresh()
