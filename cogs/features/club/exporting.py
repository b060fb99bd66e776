"""`/hearts-admin export`."""

import asyncio

from cogs.delivery.messages.reply import Reply
from cogs.features.club import screens
from cogs.handling import acts, places
from cogs.handling.services import Services
from cogs.words import phrase
from engine.store import allowances
from engine.store.allowances import Allowance
from engine.store.club import export
from engine.store.standings import periods
from engine.store.standings.periods import Period
from engine.tables import Refusal
from engine.tables.errors import RefusalError
from engine.window import Rate

MOST_BYTES = 10_000_000  # in all, a little under what Discord takes from anyone
_EXPORTS = Rate(10, 3600)


async def send_files(reply: Reply, services: Services, period: str | None) -> None:
    places.require_manager(reply)
    try:
        key = periods.read_key(period) if period else Period.ALL.value
    except (ValueError, OverflowError):
        raise RefusalError(Refusal.BAD_PERIOD) from None
    database, now = services.database, services.tables.clock()
    limit: list[Allowance] = [(("export", reply.place.id), _EXPORTS)]
    if not await database.write(allowances.claim, limit, now):
        until = database.look_up(allowances.free_at, limit, now)
        raise RefusalError(Refusal.EXPORTED_LATELY, until=until)
    await reply.think()
    async with services.exporting:
        files = await asyncio.to_thread(
            export.files, database.path, reply.place.id, key, MOST_BYTES
        )
    await acts.record(reply, services, phrase("📤 {by} exported the standings and results."))
    await reply.send(
        screens.exported(reply.words, key, files), if_file_refused=screens.not_exported(reply.words)
    )
