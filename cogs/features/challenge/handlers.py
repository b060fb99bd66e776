"""`/hearts challenge`: opening one, playing it, its results, and closing it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.reply import Reply
from cogs.features.challenge import playing
from cogs.features.challenge.kind import CHALLENGE_GAME
from cogs.features.challenge.screens import buttons, public, results
from cogs.features.lobby import inviting
from cogs.handling import acts, at_table, barring, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.buttons import CHALLENGES
from cogs.ui.markup import mention
from cogs.ui.message import Message
from cogs.ui.names import known_as
from cogs.ui.setup.presets import PRESETS
from cogs.words import phrase
from engine.challenges.challenge import (
    DAY,
    USUAL_DAYS,
    Challenge,
    Entrant,
    advance,
    close_early,
    setup_for,
)
from engine.store import allowances, servers
from engine.store.allowances import Allowance
from engine.store.challenges import entries, sheets
from engine.tables import Refusal, Setup, StorageError
from engine.tables.errors import NoSuchChallengeError, RefusalError
from engine.window import Rate

_ONE_TAP = Rate(1, 10)


async def open_challenge(
    reply: Reply, services: Services, deals: int, days: int, game: str | None
) -> None:
    places.require_company(reply, Refusal.CHALLENGE_IN_DM)
    usual = services.database.look_up(servers.defaults, reply.place.id)
    setup = setup_for(usual.changed(**PRESETS[game].choices) if game else usual)
    guest = next((Entrant(*it[:3]) for it in inviting.chosen_guests(reply, services)), None)
    if guest and guest.user_id == reply.user_id:
        raise RefusalError(Refusal.DUEL_WITH_SELF)
    await _present(reply, services, await _add(reply, services, setup, deals, days, guest), guest)


@on(CHALLENGES)
async def choose_challenge(reply: Reply, services: Services) -> None:
    places.require_company(reply, Refusal.CHALLENGE_IN_DM)
    found = await services.database.read(entries.open_to, reply.user_id, reply.place)
    message_ids = {it.id: services.posts.of(it).message_id for it, _ in found}
    listed = public.listing(reply.words, found, message_ids, reply.place)
    await reply.send(public.opening(reply.words, listed))


@on(buttons.OPEN)
@on(buttons.DUEL)
async def open_by_tap(reply: Reply, services: Services, deals: int) -> None:
    once: list[Allowance] = [(("open", reply.user_id, reply.channel_id, reply.values), _ONE_TAP)]
    if not await services.database.write(allowances.claim, once, services.tables.clock()):
        raise RefusalError(Refusal.JUST_OPENED)
    await open_challenge(reply, services, deals, USUAL_DAYS, None)


@on(buttons.AGAIN)
async def again(reply: Reply, services: Services, earlier: Challenge) -> None:
    """Open one like it with new cards, unless somebody already has."""
    guest = None
    if earlier.is_duel:
        if all(it.user_id != reply.user_id for it in earlier.leaders):
            raise RefusalError(Refusal.NOT_IN_DUEL)
        others = [it for it in earlier.leaders if 0 < it.user_id != reply.user_id]
        if not others:
            raise RefusalError(Refusal.RIVAL_GONE)
        guest = others[0]
        if barring.barred_until(reply, services, guest.user_id):
            raise RefusalError(Refusal.GUEST_BARRED, who=mention(guest.user_id))
    async with services.openings[earlier.channel_id]:
        latest = await _latest_again(services, earlier.id)
        if latest.takes_plays:
            await reply.send(public.already_open(reply.words, latest))
            return
        opened = await _add(reply, services, earlier.setup, earlier.deals, earlier.days, guest)
        with suppress(StorageError):  # it stands all the same
            await services.challenges.change(
                latest.id, lambda it, _: replace(it, again_id=opened.id)
            )
    await _present(reply, services, opened, guest)


@on(buttons.ENTER)
async def enter(reply: Reply, services: Services, challenge: Challenge) -> None:
    await services.challenge_messages.recognise(reply, challenge)
    await play(reply, services, challenge)


@on(buttons.PLAY)
async def play(reply: Reply, services: Services, challenge: Challenge) -> None:
    challenge = await services.challenges.change(challenge.id, advance)
    if not challenge.takes_plays:
        await reply.send(await _results(reply, services, challenge, buttons.EVERY_DEAL, None))
        return
    if services.database.look_up(entries.is_removed, challenge.id, reply.user_id):
        raise RefusalError(Refusal.REMOVED_FROM_CHALLENGE)
    is_entrant = _finished(reply, services, challenge) is not None
    if not is_entrant and reply.channel_id != challenge.channel_id:
        raise RefusalError(Refusal.CHALLENGE_ELSEWHERE, channel_id=challenge.channel_id)
    welcome = reply.words("⚔️ Everyone gets these cards. There is no clock, and you have one try.")
    await playing.show_deal(reply, services, challenge, CHALLENGE_GAME, welcome)


@on(buttons.RESULTS)
async def show_results(
    reply: Reply, services: Services, challenge: Challenge, control: str, deal: int, page: int
) -> None:
    await services.challenge_messages.recognise(reply, challenge)
    deal = actions.number(reply.values[0]) if control == "deal" else deal
    wanted = None if control in ("open", "deal") else page
    screen = await _results(reply, services, challenge, deal, wanted)
    await (reply.send(screen) if control == "open" else reply.update(screen))


@on(buttons.ASK_TO_CLOSE)
async def ask_to_close(reply: Reply, services: Services, challenge: Challenge) -> None:
    _require_say(reply, challenge)
    others = challenge.unfinished - _has_deals_left(reply, services, challenge)
    await reply.send(results.confirm_closing(reply.words, challenge, others))


@on(buttons.CLOSE)
async def close(reply: Reply, services: Services, challenge: Challenge, unfinished: int) -> None:
    _require_say(reply, challenge)
    has_deals_left = _has_deals_left(reply, services, challenge)
    if (others := challenge.unfinished - has_deals_left) > unfinished:  # more than they were told
        await reply.update(results.confirm_closing(reply.words, challenge, others))
        return
    closing = partial(close_early, by=reply.user_id, has_deals_left=has_deals_left)
    await services.challenges.change(challenge.id, closing)
    if reply.user_id != challenge.opener_id:
        await acts.record(reply, services, phrase("🛑 {by} closed a challenge in {channel}."))
    await reply.conclude("The challenge is closed.")


async def _add(
    reply: Reply, services: Services, setup: Setup, deals: int, days: int, guest: Entrant | None
) -> Challenge:
    places.require_board(reply, services.channels)
    now, opener = services.tables.clock(), Entrant(*at_table.person(reply, services)[:3])
    challenge = Challenge(
        reply.place,
        setup,
        deals,
        opened_at=now,
        closes_at=now + days * DAY,
        opener_id=opener.user_id,
        is_duel=guest is not None,
        locale=reply.words.code,
    )
    layouts = playing.new_layouts(services, challenge)
    return await services.challenges.add(challenge, layouts, (opener, guest) if guest else ())


async def _present(
    reply: Reply, services: Services, challenge: Challenge, guest: Entrant | None
) -> None:
    await services.challenge_messages.open(reply, challenge)
    if guest is None:
        return
    with suppress(DeliveryError):  # the duel's own message names them anyway
        if await inviting.may_ping(services, reply.user_id, guest.user_id):
            say, user = services.languages.of_place(challenge), reply.interaction.user
            name = known_as(say, user.display_name, user.name)
            await reply.send(public.invitation(say, challenge, name, guest.user_id), private=False)
        else:
            await reply.say(
                "The duel is open, but I sent {who} no ping: they have invitations switched off, "
                "or there have been many lately.",
                who=mention(guest.user_id),
            )


async def _latest_again(services: Services, challenge_id: int) -> Challenge:
    challenge = await services.challenges.get(challenge_id)
    with suppress(NoSuchChallengeError):
        while challenge.again_id and not challenge.takes_plays:
            challenge = await services.challenges.get(challenge.again_id)
    return challenge


async def _results(
    reply: Reply, services: Services, challenge: Challenge, deal: int, page: int | None
) -> Message:
    sheet = await services.database.read(sheets.sheet, challenge, reply.user_id)
    own = sheet.entrants.get(reply.user_id)
    is_shut_out = services.database.look_up(entries.is_shut_out, challenge, reply.user_id)
    has_deals = not is_shut_out and (
        own.finished < challenge.deals if own else not challenge.is_duel
    )
    return results.results(
        reply.words,
        sheet,
        deal,
        page,
        may_play=challenge.takes_plays and has_deals,
        may_close=challenge.takes_plays and _has_say(reply, challenge),
        is_spoken=services.preferences(reply.user_id).screen_reader,
    )


def _finished(reply: Reply, services: Services, challenge: Challenge) -> int | None:
    return services.database.look_up(entries.deals_finished, challenge.id, reply.user_id)


def _has_deals_left(reply: Reply, services: Services, challenge: Challenge) -> bool:
    return _finished(reply, services, challenge) not in (None, challenge.deals)


def _has_say(reply: Reply, challenge: Challenge) -> bool:
    is_moderator = reply.is_from_moderator and reply.channel_id == challenge.channel_id
    return challenge.is_public and (is_moderator or reply.user_id == challenge.opener_id)


def _require_say(reply: Reply, challenge: Challenge) -> None:
    challenge.require_taking_plays()
    if not _has_say(reply, challenge):
        raise RefusalError(Refusal.NOT_OPENER)
