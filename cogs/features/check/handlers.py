"""`/hearts-admin check`."""

import platform
import sqlite3
from importlib.metadata import version

from cogs.delivery.messages.reply import Reply
from cogs.features.check import screens
from cogs.features.check.probes import Check
from cogs.handling import places
from cogs.handling.services import Services
from engine.computer.search.trouble import has_numba
from engine.store import allowances
from engine.store.allowances import Allowance
from engine.tables import Refusal
from engine.tables.errors import RefusalError
from engine.window import Rate

_IN_A_SERVER = (Rate(1, 60), Rate(10, 24 * 3600))
_IN_ALL = Rate(60, 600)  # Discord bans an address that is refused too often


async def run_check(reply: Reply, services: Services) -> None:
    places.require_manager(reply)
    places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    database, now = services.database, services.tables.clock()
    limits: list[Allowance] = [(("check", reply.place.id), rate) for rate in _IN_A_SERVER]
    limits.append(("check", _IN_ALL))
    if not await database.write(allowances.claim, limits, now):
        until = database.look_up(allowances.free_at, limits, now)
        raise RefusalError(Refusal.CHECKED_LATELY, until=until)
    check = Check(reply, services, await reply.send(screens.checking(reply.words)))
    results = await check.run()
    limit = services.api.stated_post_limit(reply.channel_id)
    faces = services.emojis.faces(reply.words, services.preferences(reply.user_id))
    await check.show(screens.results(reply.words, results, faces, limit, _surroundings(reply)))


def _surroundings(reply: Reply) -> str:
    channel = reply.interaction.channel
    return ", ".join(
        [
            f"Hearts {version('hearts-for-discord')}",
            f"discord.py {version('discord.py')}",
            f"Python {platform.python_version()}",
            f"SQLite {sqlite3.sqlite_version}",
            f"{platform.system()} {platform.machine()}",
            "numba" if has_numba() else "no numba",
            f"{channel.type.name if channel else 'unknown'} channel",
        ]
    )
