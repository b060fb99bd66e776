"""Telling those who run a server: a line in its log for each act, and a DM for trouble."""

from collections.abc import Callable
from contextlib import suppress

import discord

from cogs.delivery.messages.reply import Reply
from cogs.handling.places import posting_obstacle
from cogs.handling.services import Services
from cogs.ui.markup import channel_mention, mention
from cogs.ui.message import Message
from cogs.ui.names import plain
from cogs.words import Words, phrase
from engine.store import allowances, servers
from engine.store.allowances import Allowance
from engine.store.owed_rows import Owed
from engine.tables import StorageError
from engine.window import Rate

SETTING = phrase("⚙️ {by} changed a setting: `/hearts-admin {name}`.")
_ONCE = Rate(1, 365 * 24 * 3600)


async def record(reply: Reply, services: Services, sentence: str, **slots: object) -> None:
    """The sentence may name `{by}`, and the `{channel}` where it was done."""
    place, guild = reply.place, services.api.server(reply.place.id)
    with suppress(StorageError):  # the act stands
        if not (guild and (channel_id := services.database.look_up(servers.log_channel, place.id))):
            return
        if posting_obstacle(guild, channel_id):
            await _report_lost_log(reply, services, guild, channel_id)
            return
        here = {"by": mention(reply.user_id), "channel": channel_mention(place.channel_id)}
        line = services.languages.of_server(place.id)(sentence, **here | slots)
        owed = services.owed.draft(Message(content=line), place.id, channel_id=channel_id)
        await services.owed.send(owed)


def report(
    services: Services, guild: discord.Guild, manager_id: int | None, word: Callable[[Words], str]
) -> Owed:
    """Draft a DM to whoever set something up, or else to the owner. The log is the last resort."""
    reader = manager_id or guild.owner_id or 0
    log = services.database.look_up(servers.log_channel, guild.id)
    message = Message(content=word(services.languages.of_person(reader)))
    return services.owed.draft(message, guild.id, user_id=reader, channel_id=log)


async def _report_lost_log(
    reply: Reply, services: Services, guild: discord.Guild, channel_id: int
) -> None:
    def word(say: Words) -> str:
        return say(
            "⚠️ I cannot write to the Hearts log of **{server}**. `/hearts-admin log` there says "
            "why.",
            server=plain(guild.name),
        )

    once: list[Allowance] = [(("lost log", channel_id), _ONCE)]
    if await services.database.write(allowances.claim, once, services.tables.clock()):
        manager_id = reply.user_id if reply.is_from_manager else None
        await services.owed.send(report(services, guild, manager_id, word))
