"""Memory while games finish and new ones start, as fast as the token limits let them."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import usage
from benchmarks.load.crowd import Crowd
from benchmarks.load.stages import LATENCY
from tests.wire.process import BotProcess, stock_emojis
from tests.wire.server import LocalDiscord

TABLES = 100
_MOVE_SECONDS = 0.55  # just clear of the double-tap guard
_SAMPLES = 6


class Sample(NamedTuple):
    games: int
    megabytes: float


async def measure(seconds: float, folder: Path) -> list[Sample]:
    async with LocalDiscord(latency=LATENCY) as discord:
        stock_emojis(discord)
        async with (
            BotProcess(discord, folder, table_limit=2 * TABLES) as bot,
            Crowd(discord, _MOVE_SECONDS) as crowd,
        ):
            growing = asyncio.create_task(crowd.grow_to(TABLES, seconds=25))
            samples = []
            for _ in range(_SAMPLES):
                await asyncio.sleep(seconds / _SAMPLES)
                samples.append(Sample(crowd.games, usage.megabytes(bot)))
            await growing
    return samples
