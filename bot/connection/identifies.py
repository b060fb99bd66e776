"""Keep a crash loop from using up the day's identifies, at which Discord resets the token.

Each start identifies once for each shard. The first half of the day's allowance is spent freely.
After that, starts are spaced so that a whole day of them spends only two fifths more.
"""

import asyncio
import json
import logging
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.errors import UnreachableError
from engine.store import Database
from engine.store.file import facts
from engine.tables import StorageError

log = logging.getLogger(__name__)

DAY_SECONDS = 24 * 3600
_USUAL_TOTAL = 1000
_FREE_SHARE, _SPACED_SHARE = 0.5, 0.4
_RESERVED_SHARE = 0.02  # for the reconnections of a bot that does stay up
_FACT = "identifies"


class Allowance(NamedTuple):
    """Discord's count of today's identifies."""

    total: int
    remaining: int
    seconds_to_reset: float


def seconds_to_wait(allowance: Allowance, shards: int, counted_here: int) -> float:
    """Return the pause before a start, trusting whichever count of the last day is higher."""
    total = max(allowance.total, 1)
    spent = max(counted_here, total - allowance.remaining)
    if spent + shards <= total * _FREE_SHARE:
        return 0
    spacing = DAY_SECONDS * shards / (total * _SPACED_SHARE)
    if allowance.remaining - shards < total * _RESERVED_SHARE:
        return allowance.seconds_to_reset or spacing
    return spacing


async def wait_and_count(database: Database, allowance: Allowance, shards: int) -> None:
    """Pause if the bot has started too often, then count this start."""
    recent = await _recent(database)
    if seconds := seconds_to_wait(allowance, shards, len(recent)):
        log.warning(
            "The bot has started very often in the last day, so it waits %.0f s to stay within "
            "Discord's limit. Look further up the log for what keeps stopping it.",
            seconds,
        )
        await asyncio.sleep(seconds)
    await _remember(database, recent + [_now()] * shards)


async def count_reconnection(database: Database) -> None:
    """Count a running bot's identify, or stop the bot so that its next start does the waiting.

    discord.py identifies every five seconds for as long as Discord keeps ending its sessions,
    and allows no long pause in between.
    """
    recent = await _recent(database)
    if len(recent) >= _USUAL_TOTAL * _FREE_SHARE:
        raise UnreachableError(
            "Discord keeps ending the bot's session, so it stops before the day's identifies run "
            "out. Start it again: it will wait its turn."
        )
    await _remember(database, [*recent, _now()])


async def _remember(database: Database, times: list[int]) -> None:
    with suppress(StorageError):  # on a full disk, rely on Discord's count alone
        await database.write(facts.put, _FACT, json.dumps(times))


async def _recent(database: Database) -> list[int]:
    now = _now()
    with suppress(StorageError):
        stored = await database.read(facts.get, _FACT)
        return [time for time in json.loads(stored or "[]") if abs(now - time) < DAY_SECONDS]
    return []


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
