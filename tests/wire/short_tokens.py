"""`hearts run`, for a server whose tokens last seconds and not minutes."""

import asyncio

from bot.hosting import logs
from bot.hosting.stop_signal import StopSignal
from bot.service import serve
from bot.settings import Settings
from bot.settings.loading import load
from cogs.delivery.scheduling.limits import limits_for

SERVER_SECONDS = 12

if __name__ == "__main__":
    logs.configure(settings := load(Settings))
    limits = limits_for(settings.pace)._replace(token_seconds=9, last_edit_seconds=5)
    asyncio.run(StopSignal().interrupt(serve(settings, limits)))
