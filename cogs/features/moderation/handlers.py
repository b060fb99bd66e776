"""`/hearts kick`, `/hearts-admin barred` and `/hearts-admin log`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from cogs.delivery.messages.reply import Reply
from cogs.features.learn.kind import LESSON
from cogs.features.moderation import screens
from cogs.handling import acts, barring, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.markup import full_time, mention
from cogs.ui.message import Message
from cogs.words import Words, phrase
from engine.challenges.challenge import DAY
from engine.store import allowances, servers
from engine.store.allowances import Allowance
from engine.store.challenges import entries as challenge_entries
from engine.store.club import bars
from engine.store.club.bars import Bar
from engine.store.erasing import steps
from engine.tables import NoSuchTableError, Refusal, attendance
from engine.tables.errors import RefusalError
from engine.tables.seat import Welcome
from engine.tournaments import entries as tournament_entries
from engine.window import Rate

_DMS = Rate(4, 3600)  # to one person


async def kick(
    reply: Reply, services: Services, player: discord.User | discord.Member, days: int | None
) -> None:
    """Each step may be repeated, so a moderator who got no answer need only ask again."""
    _require_say(reply, player, days)
    place_id, now = reply.place.id, services.tables.clock()
    if days:
        least = 0 if reply.is_from_manager else barring.barred_until(reply, services, player.id)
        bar = Bar(player.id, max(now + days * DAY, least or 0))  # only a manager may shorten one
        await services.database.write(bars.put, place_id, bar)
    was_playing = await _take_out(services, place_id, player.id, reply.user_id)
    until = barring.barred_until(reply, services, player.id)
    if was_playing or days:
        told = partial(
            screens.to_the_kicked, by=reply.user_id, until=until, was_playing=was_playing
        )
        await _tell(reply, services, player.id, told)
        line = phrase("👢 {by} kicked {who}.")
        if days:
            line = phrase("👢 {by} kicked {who}, who is kept out until {day}.")
        await acts.record(reply, services, line, who=mention(player.id), day=full_time(until or 0))
    await reply.send(
        screens.to_the_moderator(reply.words, player.id, until, was_playing=was_playing)
    )


@on(screens.BARS)
async def show_bars(reply: Reply, services: Services, _control: str, page: int) -> None:
    places.require_manager(reply)
    await _show_bars(reply, services, page, None)


@on(screens.LIFT)
async def lift(reply: Reply, services: Services, user_id: int, ends_at: int, page: int) -> None:
    places.require_manager(reply)
    note, who = (
        reply.words("⚠️ That bar has changed since, so nothing was lifted."),
        mention(user_id),
    )
    if round(barring.barred_until(reply, services, user_id) or 0) == ends_at:
        await services.database.write(bars.lift, reply.place.id, user_id)
        await acts.record(reply, services, phrase("🔓 {by} let {who} back in."), who=who)
        await _tell(reply, services, user_id, screens.to_the_let_in)
        note = reply.words("{who} can play here again.", who=who)
    await _show_bars(reply, services, page, note)


async def log_in(reply: Reply, services: Services, channel_id: int | None) -> None:
    places.require_manager(reply)
    if channel_id:
        places.require_posting(reply, channel_id)
        await _move_log(reply, services, channel_id)
    channel_id = services.database.look_up(servers.log_channel, reply.place.id)
    obstacle = places.posting_obstacle(reply.interaction.guild, channel_id or 0)
    await reply.show(screens.log_setting(reply.words, channel_id, obstacle))


@on(screens.STOP_LOGGING)
async def stop_logging(reply: Reply, services: Services) -> None:
    places.require_manager(reply)
    await _move_log(reply, services, None)
    await log_in(reply, services, None)


async def _move_log(reply: Reply, services: Services, channel_id: int | None) -> None:
    """The old channel hears of it too, so that nobody can stop the log unnoticed."""
    old_id = services.database.look_up(servers.log_channel, reply.place.id)
    if channel_id != old_id:
        if not places.posting_obstacle(reply.interaction.guild, old_id or 0):
            await acts.record(reply, services, acts.SETTING, name="log")
        await services.database.write(servers.set_log_channel, reply.place.id, channel_id)
        await acts.record(reply, services, acts.SETTING, name="log")


async def _show_bars(reply: Reply, services: Services, page: int, note: str | None) -> None:
    found = await services.database.read(bars.in_force, reply.place.id, services.tables.clock())
    await reply.show(screens.bar_list(reply.words, found, page, note))


def _require_say(reply: Reply, player: discord.User | discord.Member, days: int | None) -> None:
    places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    user = reply.interaction.user
    if not (isinstance(user, discord.Member) and user.guild_permissions.manage_messages):
        raise RefusalError(Refusal.NOT_SERVER_MODERATOR)
    if player.bot or player.id == user.id:
        raise RefusalError(Refusal.CANNOT_KICK)
    if days and isinstance(player, discord.Member) and player.guild_permissions.manage_guild:
        raise RefusalError(Refusal.CANNOT_BAR_MANAGER, who=mention(player.id))


async def _take_out(services: Services, place_id: int, user_id: int, by: int) -> bool:
    """Go through tables, tournaments and challenges, and say if they were in any."""
    changed, from_table = False, partial(attendance.kick, user_id=user_id, moderator_id=by)
    # Tables come first, or a tournament would not know that a rival did it.
    for table_id in await services.database.read(steps.open_tables_of, place_id, user_id):
        with suppress(NoSuchTableError):
            table = await services.tables.get(table_id)
            if table.kind is not LESSON and table.welcome_of(user_id) is not Welcome.BARRED:
                await services.tables.change(table_id, from_table)
                changed = True
    for tournament in services.tournaments.live:
        if tournament.place.id == place_id:
            take_out = partial(tournament_entries.kick, user_id=user_id, moderator_id=by)
            after = await services.tournaments.change(tournament.id, take_out)
            changed |= (after.entrants, after.organiser) != (
                tournament.entrants,
                tournament.organiser,
            )
    entered = await services.database.write(challenge_entries.take_out, place_id, user_id, by)
    for challenge_id in entered:
        await services.challenges.republish(challenge_id)
    return changed or bool(entered)


async def _tell(
    reply: Reply, services: Services, user_id: int, word: Callable[[Words, str], Message]
) -> None:
    """With their DMs closed, they learn of it from their panel or at their next tap."""
    place_id = reply.place.id
    limit: list[Allowance] = [(("kick of", place_id, user_id), _DMS)]
    if await services.database.write(allowances.claim, limit, services.tables.clock()):
        message = word(services.languages.of_person(user_id), services.api.server_name(place_id))
        await services.owed.send(services.owed.draft(message, place_id, user_id=user_id))
