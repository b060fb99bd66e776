"""Work that discord.py does by itself, and that a busy bot cannot afford."""

import time
from typing import Any

import discord

from cogs.delivery.window import Window

_SWEEP_SECONDS = 60


def skip_unread_parsing(client: discord.Client) -> None:
    """Build no objects for the buttons of a clicked message, or for edited messages."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_components(data: dict[str, Any]) -> None:
        if message := data.get("message"):
            data = data | {"message": message | {"components": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = without_components
    parsers["MESSAGE_UPDATE"] = lambda _: None


def sweep_rate_limits_rarely(client: discord.Client) -> None:
    """Look for idle rate-limit buckets once a minute, not at each new channel or DM."""
    sweep, sweeps = client.http._try_clear_expired_ratelimits, Window(1, _SWEEP_SECONDS)

    def sweep_if_due() -> None:
        if sweeps.admit(time.monotonic()):
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
