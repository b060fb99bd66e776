"""What those who manage a server can do."""

from collections.abc import Callable

import discord

from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply
from cogs.features.club.screens import server_defaults
from cogs.handling import places
from cogs.ui import notes, prompts
from cogs.ui.languages import language_name, read_language
from cogs.ui.markup import mention
from cogs.ui.message import notice
from cogs.ui.setup import selects
from engine.store import Database, servers
from engine.store.erasing.eraser import Eraser
from engine.store.servers import Defaults
from engine.store.standings import members
from engine.tables import RefusalError, Setup
from engine.tables.errors import Refusal


class Admin:
    """Each step checks the permission itself, since a server can show the commands to anyone."""

    def __init__(self, database: Database, eraser: Eraser, languages: Languages) -> None:
        self._database = database
        self._eraser = eraser
        self._languages = languages

    async def show_defaults(self, reply: Reply) -> None:
        _require_manager(reply)
        current = self._database.look_up(servers.stored_defaults, reply.place.id)
        await reply.send(server_defaults(reply.words, current))

    async def change_defaults(self, reply: Reply, name: str) -> None:
        def change(old: Defaults) -> Defaults:
            if name == "clear":
                return Defaults()
            return old.changed(**selects.read_choice(name, reply.values, old.setup))

        await self._change_defaults(reply, change)

    async def undo_defaults(self, reply: Reply, setup: Setup, has_level: int) -> None:
        await self._change_defaults(reply, lambda _: Defaults(setup, bool(has_level)))

    async def _change_defaults(self, reply: Reply, change: Callable[[Defaults], Defaults]) -> None:
        _require_manager(reply)
        current, before = await self._database.write(
            servers.change_defaults, reply.place.id, change
        )
        await reply.update(server_defaults(reply.words, current, before))

    async def ask_to_reset(self, reply: Reply) -> None:
        _require_manager(reply)
        finished = await self._database.read(servers.games_finished, reply.place.id)
        await reply.send(prompts.confirm_reset(reply.words, finished))

    async def reset(self, reply: Reply, finished: int | None = None) -> None:
        _require_manager(reply)
        finished_now = await self._database.read(servers.games_finished, reply.place.id)
        if finished not in (None, finished_now):
            raise RefusalError(Refusal.OLD_RESET)
        await self._eraser.reset_standings(reply.place.id)
        await reply.update(notice(reply.words(notes.RESET)))

    async def ask_to_remove(self, reply: Reply, user_id: int) -> None:
        _require_manager(reply)
        finished = await self._database.read(members.games_finished, reply.place.id, user_id)
        await reply.send(prompts.confirm_removal(reply.words, user_id, finished))

    async def remove(self, reply: Reply, user_id: int, finished: int) -> None:
        _require_manager(reply)
        if finished != await self._database.read(members.games_finished, reply.place.id, user_id):
            raise RefusalError(Refusal.OLD_REMOVAL)
        await self._eraser.remove_member(reply.place.id, user_id, by=reply.user_id)
        await reply.update(notice(reply.words(notes.REMOVED, who=mention(user_id))))

    async def announce_in(self, reply: Reply, channel: discord.TextChannel | None) -> None:
        _require_manager(reply)
        if channel and not channel.permissions_for(channel.guild.me).send_messages:
            raise RefusalError(Refusal.CANNOT_ANNOUNCE, channel_id=channel.id)
        if channel:
            await self._database.write(servers.set_champions_channel, reply.place.id, channel.id)
        channel_id = self._database.look_up(servers.champions_channel, reply.place.id)
        await reply.send(prompts.announcements(reply.words, channel_id))

    async def stop_announcing(self, reply: Reply) -> None:
        _require_manager(reply)
        await self._database.write(servers.set_champions_channel, reply.place.id, None)
        await reply.update(prompts.announcements(reply.words, None))

    async def set_language(self, reply: Reply, value: str | None) -> None:
        _require_manager(reply)
        if value:
            await self._languages.choose_for_server(reply.place.id, read_language(value))
        name = language_name(self._languages.of_server(reply.place.id).code)
        note = notes.SERVER_LANGUAGE if value else notes.SERVER_LANGUAGE_NOW
        await reply.say(reply.words(note, language=name))


def _require_manager(reply: Reply) -> None:
    if not reply.needs_permissions:
        places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    permissions = reply.interaction.permissions
    if not (permissions.manage_guild or permissions.administrator):
        raise RefusalError(Refusal.NOT_MANAGER)
