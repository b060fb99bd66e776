"""Patches to discord.py's private code, where it is slow on a busy bot."""

import time
from typing import Any

import discord

from cogs.delivery.window import Window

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
