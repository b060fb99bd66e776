"""A wait that Discord has put on the whole bot, remembered so that a restart sits it out too."""

import json
import sqlite3

import discord

from bot.errors import UnreachableError
from cogs.delivery.http.rate_limits import BRIEF_SECONDS, seconds_asked
from engine.store.file import facts

_FACT = "ban"
_TOO_MANY_REQUESTS = 429


class BannedError(UnreachableError):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"Discord refuses this bot's requests for another {seconds:.0f} s. The bot waits, and "
            "restarting will not help: see whether another program shares this address or token."
        )
        self.seconds = seconds


def raise_if_banned(error: Exception) -> None:
    if isinstance(error, discord.RateLimited):
        raise BannedError(error.retry_after) from None
    is_limit = isinstance(error, discord.HTTPException) and error.status == _TOO_MANY_REQUESTS
    if is_limit and (seconds := seconds_asked(error.response.headers, None)) > BRIEF_SECONDS:  # type: ignore[attr-defined]
        raise BannedError(seconds) from None


def remember(db: sqlite3.Connection, seconds: float) -> None:
    facts.put(db, _FACT, json.dumps([discord.utils.utcnow().timestamp(), seconds]))


def latest(db: sqlite3.Connection) -> tuple[float, float]:
    """Return when it began and its length in seconds, or zeros if there has been none."""
    began, seconds = json.loads(facts.get(db, _FACT) or "[0, 0]")
    return began, seconds


def seconds_left(db: sqlite3.Connection) -> float:
    began, seconds = latest(db)
    passed = discord.utils.utcnow().timestamp() - began  # below 0 if the clock was set back
    return float(seconds - passed) if 0 <= passed < seconds else 0
