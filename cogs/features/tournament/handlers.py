"""`/hearts tournament` and its buttons."""

import secrets
from functools import partial

import discord

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.tournament import screens
from cogs.handling import at_table, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.markup import mention
from cogs.ui.message import Message, notice
from engine.store import servers
from engine.tables import Refusal, Speed
from engine.tables.errors import RefusalError
from engine.tables.seat import Removal, Role
from engine.tournaments import entries, progress
from engine.tournaments.tournament import USUAL_DEALS, Entrant, Phase, Tournament


async def open_sign_up(
    reply: Reply, services: Services, rounds: int, start_in: int | None, choices: dict[str, object]
) -> None:
    places.require_bot(reply, Refusal.TOURNAMENT_NEEDS_BOT)
    services.channels.require_access(reply.channel_id)
    usual = services.database.look_up(servers.defaults, reply.place.id)
    speed = Speed.NORMAL if usual.speed is Speed.SLOW else usual.speed
    fitting = {"players": None, "partners": False, "deals": USUAL_DEALS, "speed": speed}
    now = services.tournaments.clock()
    tournament = Tournament(
        guild_id=reply.place.id,
        channel_id=reply.channel_id,
        organiser=Entrant(*at_table.person(reply, services)[:3]),
        setup=usual.changed(**fitting | choices),
        rounds=rounds,
        seed=secrets.randbits(48),
        opened_at=now,
        starts_at=now + 60 * start_in if start_in else None,
        has_threads=_can_have_threads(reply.interaction),
    )
    await services.tournament_messages.open(reply, await services.tournaments.add(tournament))


@on(screens.JOIN_TOURNAMENT)
async def join(reply: Reply, services: Services, tournament: Tournament) -> None:
    enter = partial(entries.join, person=at_table.person(reply, services))
    tournament = await services.tournaments.change(tournament.id, enter)
    words = screens.entered(reply.words, tournament, reply.user_id)
    await reply.show(notice(words) if reply.source is Source.PRIVATE else Message(content=words))


@on(screens.LEAVE_TOURNAMENT)
async def ask_to_withdraw(reply: Reply, services: Services, tournament: Tournament) -> None:
    """Ask first, except in the sign-up, where there is nothing to lose."""
    if tournament.phase is Phase.SIGN_UP:
        await withdraw(reply, services, tournament)
        return
    entries.withdraw(tournament, services.tournaments.clock(), reply.user_id)  # which may refuse
    await reply.send(screens.confirm_withdrawal(reply.words, tournament, reply.user_id))


@on(screens.CONFIRM_WITHDRAWAL)
async def withdraw(reply: Reply, services: Services, tournament: Tournament) -> None:
    leave = partial(entries.withdraw, user_id=reply.user_id)
    tournament = await services.tournaments.change(tournament.id, leave)
    await reply.show(screens.withdrawn(reply.words, tournament, reply.user_id))


@on(screens.TOURNAMENT_STANDINGS)
async def standings(
    reply: Reply, _: Services, tournament: Tournament, control: str, page: int
) -> None:
    wanted = None if control == "own" else page
    await reply.show(screens.own_standings(reply.words, tournament, reply.user_id, wanted))


@on(screens.START_TOURNAMENT)
async def start(reply: Reply, services: Services, tournament: Tournament) -> None:
    _require_organiser(reply, tournament)
    if tournament.phase is Phase.SIGN_UP:
        services.seating.capacity.require_room()
    await services.tournaments.change(tournament.id, progress.start)
    await reply.say("The tournament has started, and runs by itself from here.")


@on(screens.MANAGE_TOURNAMENT)
async def manage(reply: Reply, _: Services, tournament: Tournament) -> None:
    _require_organiser(reply, tournament)
    await reply.send(screens.management(reply.words, tournament))


@on(screens.PICK_ENTRANT)
async def ask_to_remove(reply: Reply, _: Services, tournament: Tournament) -> None:
    _require_organiser(reply, tournament)
    if tournament.index_of(user_id := actions.number(reply.values[0])) is None:
        raise RefusalError(Refusal.NOT_AN_ENTRANT, who=mention(user_id))
    await reply.update(screens.confirm_removal(reply.words, tournament, user_id))


@on(screens.REMOVE_ENTRANT)
async def remove(reply: Reply, services: Services, tournament: Tournament, user_id: int) -> None:
    _require_organiser(reply, tournament)
    role = Role.ORGANISER if tournament.organiser.user_id == reply.user_id else Role.MODERATOR
    take_out = partial(entries.remove, user_id=user_id, removal=Removal(role, reply.user_id))
    await services.tournaments.change(tournament.id, take_out)
    await reply.conclude("{who} is removed.", who=mention(user_id))


@on(screens.ASK_TO_CANCEL)
async def ask_to_cancel(reply: Reply, _: Services, tournament: Tournament) -> None:
    _require_organiser(reply, tournament)
    await reply.update(screens.confirm_cancelling(reply.words, tournament))


@on(screens.CANCEL_TOURNAMENT)
async def cancel(
    reply: Reply, services: Services, tournament: Tournament, offered_in_round: int
) -> None:
    def call_off(latest: Tournament, now: float) -> Tournament:
        _require_organiser(reply, latest)
        if latest.round != offered_in_round:
            raise RefusalError(Refusal.OLD_CANCEL)
        return progress.cancel(latest, now, by=reply.user_id)

    await services.tournaments.change(tournament.id, call_off)
    await reply.conclude("The tournament is cancelled.")


def _require_organiser(reply: Reply, tournament: Tournament) -> None:
    tournament.require_open()
    if reply.user_id != tournament.organiser.user_id and not reply.is_from_moderator:
        raise RefusalError(Refusal.NOT_ORGANISER)


def _can_have_threads(interaction: discord.Interaction) -> bool:
    has = interaction.app_permissions
    is_allowed = has.administrator or (has.create_public_threads and has.send_messages_in_threads)
    channel = interaction.channel
    return is_allowed and channel is not None and channel.type is discord.ChannelType.text
