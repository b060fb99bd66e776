"""Telling those who run a server: a line in its log for each act, and a DM for trouble."""

from collections.abc import Callable
from contextlib import suppress

import discord

from cogs.delivery.messages.reply import Reply
from cogs.handling.services import Services
from cogs.ui.markup import channel_mention, mention
from cogs.ui.message import Message
from cogs.words import Words, phrase
from engine.store import servers
from engine.store.owed_rows import Owed
from engine.tables import StorageError

SETTING = phrase("⚙️ {by} changed a setting: `/hearts-admin {name}`.")


async def record(reply: Reply, services: Services, sentence: str, **slots: object) -> None:
    """The sentence may name `{by}`, and the `{channel}` where it was done."""
    place = reply.place
    with suppress(StorageError):  # the act stands
        if channel_id := services.database.look_up(servers.log_channel, place.id):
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
