"""A patch to discord.py's private rate-limit code, which is slow on a busy bot."""

import time

import discord

from cogs.delivery.window import Window

_SWEEP_SECONDS = 60


def sweep_rate_limits_rarely(client: discord.Client) -> None:
    """Look for idle rate-limit buckets once a minute, not at each new channel or DM.

    Each sweep visits every bucket, so its cost grows with the square of the number of tables.
    """
    sweep, sweeps = client.http._try_clear_expired_ratelimits, Window(1, _SWEEP_SECONDS)

    def sweep_if_due() -> None:
        if sweeps.admit(time.monotonic()):
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
