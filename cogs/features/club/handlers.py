"""A server's settings, and erasing its standings."""

from collections.abc import Callable

import discord

from cogs.delivery.messages.reply import Reply
from cogs.features.club import screens
from cogs.features.standings import champion_role
from cogs.handling import acts, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.languages import language_name, read_language
from cogs.ui.markup import mention
from cogs.ui.setup import selects
from cogs.words import phrase
from engine.store import servers
from engine.store.club import champion_roles
from engine.store.servers import Defaults
from engine.store.standings import members
from engine.tables import Refusal, Setup
from engine.tables.errors import RefusalError


async def show_defaults(reply: Reply, services: Services) -> None:
    places.require_manager(reply)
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
    places.require_manager(reply)
    finished = await services.database.read(servers.games_finished, reply.place.id)
    await reply.send(screens.confirm_reset(reply.words, finished))


@on(screens.RESET)
async def reset(reply: Reply, services: Services, finished: int | None) -> None:
    places.require_manager(reply)
    if finished not in (None, await services.database.read(servers.games_finished, reply.place.id)):
        raise RefusalError(Refusal.OLD_RESET)
    await services.eraser.reset_standings(reply.place.id)
    await acts.record(reply, services, phrase("🗑️ {by} reset the standings."))
    await reply.conclude("The standings are reset.")


async def ask_to_remove(reply: Reply, services: Services, user_id: int) -> None:
    places.require_manager(reply)
    finished = await services.database.read(members.games_finished, reply.place.id, user_id)
    await reply.send(screens.confirm_removal(reply.words, user_id, finished))


@on(screens.REMOVE_MEMBER)
async def remove(reply: Reply, services: Services, user_id: int, finished: int) -> None:
    places.require_manager(reply)
    if finished != await services.database.read(members.games_finished, reply.place.id, user_id):
        raise RefusalError(Refusal.OLD_REMOVAL)
    await services.eraser.remove_member(reply.place.id, user_id, by=reply.user_id)
    line = phrase("🗑️ {by} removed {who}, and erased their results.")
    await acts.record(reply, services, line, who=mention(user_id))
    await reply.conclude("{who} is removed.", who=mention(user_id))


async def honour_champions(
    reply: Reply, services: Services, channel_id: int | None, role: discord.Role | None
) -> None:
    places.require_manager(reply)
    if channel_id:
        places.require_posting(reply, channel_id)
    if role and isinstance(manager := reply.interaction.user, discord.Member):
        places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
        for giver in (manager, role.guild.me):
            champion_role.require_fit(role, giver)
        await services.database.write(champion_roles.choose, reply.place.id, role.id, manager.id)
    if channel_id:
        await services.database.write(servers.set_champions_channel, reply.place.id, channel_id)
    await _show_honours(reply, services, is_changed=bool(channel_id or role))


@on(screens.STOP_ANNOUNCING)
async def stop_announcing(reply: Reply, services: Services) -> None:
    places.require_manager(reply)
    await services.database.write(servers.set_champions_channel, reply.place.id, None)
    await _show_honours(reply, services, is_changed=True)


@on(screens.STOP_ROLE)
async def stop_role(reply: Reply, services: Services) -> None:
    places.require_manager(reply)
    await services.database.write(champion_roles.choose, reply.place.id, None, reply.user_id)
    await _show_honours(reply, services, is_changed=True)


async def set_language(reply: Reply, services: Services, value: str | None) -> None:
    places.require_manager(reply)
    if value:
        await services.languages.choose_for_server(reply.place.id, read_language(value))
        await acts.record(reply, services, acts.SETTING, name="language")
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
    places.require_manager(reply)
    current, before = await services.database.write(servers.change_defaults, reply.place.id, change)
    if current != before:
        await acts.record(reply, services, acts.SETTING, name="defaults")
    await reply.update(screens.server_defaults(reply.words, current, before))


async def _show_honours(reply: Reply, services: Services, *, is_changed: bool) -> None:
    if is_changed:
        await acts.record(reply, services, acts.SETTING, name="champions")
    await champion_role.move_all(services)
    channel_id = services.database.look_up(servers.champions_channel, reply.place.id)
    role_id = services.database.look_up(champion_roles.get, reply.place.id).role_id
    guild = services.api.server(reply.place.id)
    obstacle = champion_role.obstacle(guild, role_id) if guild and role_id else None
    await reply.show(screens.honours(reply.words, channel_id, role_id, obstacle))
