"""`/hearts daily`, its standings, the week's, and sharing a result."""

from contextlib import suppress

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.reply import Reply
from cogs.features.challenge import playing
from cogs.features.daily import screens
from cogs.features.daily.kind import DAILY, SETUP
from cogs.handling import places
from cogs.handling.renaming import update_listed_name
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.buttons import TODAYS_DEAL
from engine.challenges.challenge import DAY, Challenge, advance
from engine.store.challenges import daily, entries
from engine.store.standings.periods import day_of
from engine.tables import NoSuchTableError, Refusal, Stage, Table, Venue, table_view
from engine.tables.errors import RefusalError


@on(TODAYS_DEAL)
async def play(reply: Reply, services: Services) -> None:
    """Deal today's cards, or show the table where this person has them already."""
    await update_listed_name(reply, services)
    challenge, say = await _today(reply, services), reply.words
    welcome = say("☀️ Everyone here gets these cards today. You have one try: fewest points wins.")
    if reply.place.venue is Venue.BOT_DM:
        welcome = say(
            "☀️ Everyone who plays by DM gets these cards today. You have one try: fewest points "
            "wins."
        )
    elif challenge.has_par:
        welcome += "\n" + say("-# Whoever finishes it can see how you played.")
    table = await playing.show_deal(reply, services, challenge, DAILY, welcome)
    if table.stage is Stage.FINISHED:
        await standings(reply, services, challenge.day or "")
    yesterday = day_of(challenge.opened_at - DAY)
    earlier = services.database.look_up(daily.challenge_id, reply.place.id, yesterday)
    if earlier and (begun := await _own_table(reply, services, earlier)) and begun.is_open:
        await standings(reply, services, yesterday)  # which offers its hand


@on(screens.DAILY)
async def standings(reply: Reply, services: Services, day: str) -> None:
    """Show a day's scores to anyone who can no longer be ranked for it, and else who has played."""
    say = reply.words
    found = await services.database.read(daily.standings, reply.place.id, day, reply.user_id)
    if found is None:
        await reply.send(screens.no_scores(say, day))
        return
    table = await _own_table(reply, services, (challenge := found.sheet.challenge).id)
    if not found.sheet.fields:
        unfinished = table_view(table) if table and table.is_open else None
        is_shut_out = services.database.look_up(entries.is_shut_out, challenge, reply.user_id)
        await reply.send(screens.without_scores(say, found, unfinished, is_shut_out=is_shut_out))
    elif reply.place.venue is Venue.BOT_DM:
        is_spoken = services.preferences(reply.user_id).screen_reader
        await reply.send(screens.spread(say, found, is_spoken=is_spoken))
    else:
        has_finished = table is not None and table.stage is Stage.FINISHED
        await reply.send(screens.standings(say, found, was_reset=has_finished and not found.own))


@on(screens.WEEK)
async def week(reply: Reply, services: Services, day: str) -> None:
    found = await services.database.read(daily.week, reply.place.id, day, reply.user_id)
    has_names = reply.place.venue is not Venue.BOT_DM
    await reply.send(screens.week(reply.words, found, reply.user_id, has_names=has_names))


@on(screens.SHARE)
async def share(reply: Reply, services: Services, table: Table) -> None:
    table.require_seat(reply.user_id)
    places.require_company(reply, Refusal.NO_GUESTS_IN_DM)
    if table.kind is not DAILY or table.stage is not Stage.FINISHED:
        raise RefusalError(Refusal.SHARE_TOO_SOON)
    await update_listed_name(reply, services)
    found = await services.database.read(DAILY.standing, table)
    if not isinstance(found, daily.Day) or found.own is None:
        raise RefusalError(Refusal.SHARE_AFTER_RESET)
    who = found.sheet.challenge.id, reply.user_id
    if not await services.database.write(daily.set_shared, *who, is_shared=True):
        raise RefusalError(Refusal.ALREADY_SHARED)
    try:
        say = services.languages.in_public(reply)
        await reply.send(screens.share(say, found, found.own), private=False)
    except DeliveryError:
        await services.database.write(daily.set_shared, *who, is_shared=False)
        raise


async def _today(reply: Reply, services: Services) -> Challenge:
    midnight = services.tables.clock() // DAY * DAY
    day = day_of(midnight)
    if not (known := services.database.look_up(daily.challenge_id, reply.place.id, day)):
        place = reply.place._replace(channel_id=0)  # it is played in any of them
        fresh = Challenge(place, SETUP, 1, opened_at=midnight, closes_at=midnight + DAY, day=day)
        (layout,) = playing.new_layouts(services, fresh)
        known = await services.database.write(daily.open_day, fresh, layout)
        await services.challenges.republish(known)
    return await services.challenges.change(known, advance)


async def _own_table(reply: Reply, services: Services, challenge_id: int) -> Table | None:
    table_id = services.database.look_up(entries.table_id, challenge_id, 1, reply.user_id)
    with suppress(NoSuchTableError):  # an abandoned one is deleted after a month
        return await services.tables.get(table_id) if table_id else None
    return None
