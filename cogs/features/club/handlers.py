"""The `/hearts-admin` handlers. Each checks the permission, as a server may show them to anyone."""

from collections.abc import Callable

import discord

from cogs.delivery.messages.reply import Reply
from cogs.features.club import screens
from cogs.handling import places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.languages import language_name, read_language
from cogs.ui.markup import mention
from cogs.ui.setup import selects
from engine.store import servers
from engine.store.servers import Defaults
from engine.store.standings import members
from engine.tables import Refusal, Setup
from engine.tables.errors import RefusalError


async def show_defaults(reply: Reply, services: Services) -> None:
    _require_manager(reply)
    current = services.database.look_up(servers.stored_defaults, reply.place.id)
    await reply.send(screens.server_defaults(reply.words, current))


@on(screens.DEFAULTS)
async def change_defaults(reply: Reply, services: Services, name: str) -> None:
    def change(old: Defaults) -> Defaults:
        if name == "clear":
            return Defaults()
        return old.changed(**selects.read_choice(name, reply.values, old.setup))

    await _change_defaults(reply, services, change)


@on(screens.UNDO_DEFAULTS)
async def undo_defaults(
    reply: Reply, services: Services, setup: Setup | None, has_level: bool
) -> None:
    await _change_defaults(reply, services, lambda _: Defaults(setup or Setup(), has_level))


async def ask_to_reset(reply: Reply, services: Services) -> None:
    _require_manager(reply)
    finished = await services.database.read(servers.games_finished, reply.place.id)
    await reply.send(screens.confirm_reset(reply.words, finished))


@on(screens.RESET)
async def reset(reply: Reply, services: Services, finished: int | None) -> None:
    _require_manager(reply)
    if finished not in (None, await services.database.read(servers.games_finished, reply.place.id)):
        raise RefusalError(Refusal.OLD_RESET)
    await services.eraser.reset_standings(reply.place.id)
    await reply.conclude("The standings are reset.")


async def ask_to_remove(reply: Reply, services: Services, user_id: int) -> None:
    _require_manager(reply)
    finished = await services.database.read(members.games_finished, reply.place.id, user_id)
    await reply.send(screens.confirm_removal(reply.words, user_id, finished))


@on(screens.REMOVE_MEMBER)
async def remove(reply: Reply, services: Services, user_id: int, finished: int) -> None:
    _require_manager(reply)
    if finished != await services.database.read(members.games_finished, reply.place.id, user_id):
        raise RefusalError(Refusal.OLD_REMOVAL)
    await services.eraser.remove_member(reply.place.id, user_id, by=reply.user_id)
    await reply.conclude("{who} is removed.", who=mention(user_id))


async def announce_in(
    reply: Reply, services: Services, channel: discord.TextChannel | None
) -> None:
    _require_manager(reply)
    if channel and not channel.permissions_for(channel.guild.me).send_messages:
        raise RefusalError(Refusal.CANNOT_ANNOUNCE, channel_id=channel.id)
    if channel:
        await services.database.write(servers.set_champions_channel, reply.place.id, channel.id)
    channel_id = services.database.look_up(servers.champions_channel, reply.place.id)
    await reply.send(screens.announcements(reply.words, channel_id))


@on(screens.STOP_ANNOUNCING)
async def stop_announcing(reply: Reply, services: Services) -> None:
    _require_manager(reply)
    await services.database.write(servers.set_champions_channel, reply.place.id, None)
    await reply.update(screens.announcements(reply.words, None))


async def set_language(reply: Reply, services: Services, value: str | None) -> None:
    _require_manager(reply)
    if value:
        await services.languages.choose_for_server(reply.place.id, read_language(value))
    name = language_name(services.languages.of_server(reply.place.id).code)
    if value:
        await reply.say(
            "Boards and other public messages here are now in {language}. Each person's private "
            "ones stay "
            "in their own language.",
            language=name,
        )
    else:
        await reply.say(
            "Boards and other public messages here are in {language}. To change that, give "
            "`/hearts-admin language` a language.",
            language=name,
        )


async def _change_defaults(
    reply: Reply, services: Services, change: Callable[[Defaults], Defaults]
) -> None:
    _require_manager(reply)
    current, before = await services.database.write(servers.change_defaults, reply.place.id, change)
    await reply.update(screens.server_defaults(reply.words, current, before))


def _require_manager(reply: Reply) -> None:
    if not reply.needs_permissions:
        places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    permissions = reply.interaction.permissions
    if not (permissions.manage_guild or permissions.administrator):
        raise RefusalError(Refusal.NOT_MANAGER)
