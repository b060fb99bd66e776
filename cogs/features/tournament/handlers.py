"""`/hearts tournament` and its buttons."""

import secrets
from functools import partial

import discord

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.lobby import starting
from cogs.features.tournament import screens
from cogs.handling import acts, at_table, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.markup import mention
from cogs.ui.message import Message, notice
from cogs.words import phrase
from engine.rules import MAX_PLAYERS
from engine.store import servers
from engine.tables import Refusal, Speed
from engine.tables.errors import RefusalError
from engine.tables.place import Place
from engine.tables.seat import Guest, Removal, Role
from engine.tournaments import entries, progress
from engine.tournaments.tournament import (
    FEWEST_PEOPLE,
    USUAL_DEALS,
    USUAL_ROUNDS,
    Entrant,
    Phase,
    Tournament,
)

_WAITING_SECONDS = 3600  # after which those who came have gone, and are not invited


async def open_sign_up(
    reply: Reply, services: Services, rounds: int, start_in: int | None, choices: dict[str, object]
) -> None:
    places.require_bot(reply, Refusal.TOURNAMENT_NEEDS_BOT)
    services.channels.require_access(reply.channel_id)
    now, channel = services.tournaments.clock(), reply.interaction.channel
    tournament = planned(services, reply.place, choices).changed(
        organiser=Entrant(*at_table.person(reply, services)[:3]),
        rounds=rounds,
        starts_at=now + 60 * start_in if start_in else None,
        has_threads=can_have_threads(
            channel.type if channel else None, reply.interaction.app_permissions
        ),
    )
    await services.tournament_messages.open(reply, await services.tournaments.add(tournament))


def planned(services: Services, place: Place, choices: dict[str, object]) -> Tournament:
    """Return one with the server's usual rules, as far as they fit, and no organiser."""
    usual = services.database.look_up(servers.defaults, place.id)
    speed = usual.speed if usual.speed in progress.SECONDS_A_CARD else Speed.NORMAL
    fitting = {"players": None, "partners": False, "deals": USUAL_DEALS, "speed": speed}
    return Tournament(
        guild_id=place.id,
        channel_id=place.channel_id,
        organiser=Entrant(None, "", ""),
        setup=usual.changed(**fitting | choices),
        rounds=USUAL_ROUNDS,
        seed=secrets.randbits(48),
        opened_at=services.tournaments.clock(),
    )


@on(screens.TABLE_INSTEAD)
async def play_instead(reply: Reply, services: Services, tournament: Tournament) -> None:
    """Seat together those who came to one that could not start."""
    entrants = (tournament.entrants[at] for at in tournament.still_in)
    is_fresh = services.tables.clock() < (tournament.ended_at or 0) + _WAITING_SECONDS
    others = [
        Guest(it.user_id, it.name, it.username)
        for it in entrants
        if it.user_id and it.user_id != reply.user_id and is_fresh
    ]
    await starting.join_or_open(
        reply, services, tournament.setup, others[: MAX_PLAYERS - 1], is_exact=True
    )


@on(screens.JOIN_TOURNAMENT)
async def join_from_its_message(reply: Reply, services: Services, tournament: Tournament) -> None:
    await services.tournament_messages.recognise(reply, tournament)
    await join(reply, services, tournament)


@on(screens.REJOIN_TOURNAMENT)
async def join(reply: Reply, services: Services, tournament: Tournament) -> None:
    enter = partial(entries.join, person=at_table.person(reply, services))
    tournament = await services.tournaments.change(tournament.id, enter)
    words = screens.entered(reply.words, tournament, reply.user_id)
    await reply.show(notice(words) if reply.source is Source.PRIVATE else Message(content=words))


@on(screens.LEAVE_TOURNAMENT)
async def ask_to_withdraw(reply: Reply, services: Services, tournament: Tournament) -> None:
    """Ask first, except in the sign-up, where there is nothing to lose."""
    await services.tournament_messages.recognise(reply, tournament)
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
    await services.tournament_messages.recognise(reply, tournament)
    _require_organiser(reply, tournament)
    if tournament.phase is Phase.SIGN_UP and len(tournament.still_in) >= FEWEST_PEOPLE:
        services.seating.capacity.require_room()
    await services.tournaments.change(tournament.id, progress.start)
    if reply.user_id != tournament.organiser.user_id:
        await acts.record(reply, services, phrase("▶️ {by} started the tournament in {channel}."))
    await reply.say("The tournament has started, and runs by itself from here.")


@on(screens.MANAGE_TOURNAMENT)
async def manage(reply: Reply, services: Services, tournament: Tournament) -> None:
    await services.tournament_messages.recognise(reply, tournament)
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
    if role is Role.MODERATOR:
        line = phrase("👢 {by} removed {who} from the tournament in {channel}.")
        await acts.record(reply, services, line, who=mention(user_id))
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
    if reply.user_id != tournament.organiser.user_id:
        await acts.record(reply, services, phrase("🛑 {by} cancelled the tournament in {channel}."))
    await reply.conclude("The tournament is cancelled.")


def _require_organiser(reply: Reply, tournament: Tournament) -> None:
    tournament.require_open()
    if reply.user_id != tournament.organiser.user_id and not reply.is_from_moderator:
        raise RefusalError(Refusal.NOT_ORGANISER)


def can_have_threads(channel: discord.ChannelType | None, has: discord.Permissions) -> bool:
    is_allowed = has.administrator or (has.create_public_threads and has.send_messages_in_threads)
    return is_allowed and channel is discord.ChannelType.text
