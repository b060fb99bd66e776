"""Waiting for something to come true, with patience enough for a loaded machine."""

import asyncio


async def until(probe, seconds=45):
    """Return the first true value of `probe()`."""
    async with asyncio.timeout(seconds):
        while not (value := probe()):  # noqa: ASYNC110 (a probe may look at anything)
            await asyncio.sleep(0.01)
    return value
