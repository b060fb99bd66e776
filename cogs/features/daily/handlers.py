"""`/hearts daily`, its standings, and sharing a result."""

from contextlib import suppress
from dataclasses import replace

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.reply import Reply
from cogs.features.daily import screens
from cogs.features.daily.kind import DAILY, SETUP
from cogs.handling import at_table, places
from cogs.handling.renaming import update_listed_name
from cogs.handling.routes import on
from cogs.handling.services import Services
from engine.rules import Game
from engine.store import daily
from engine.store.standings.periods import day_of
from engine.tables import NoSuchTableError, Refusal, Stage, Table, Venue, lobby, table_view
from engine.tables.errors import RefusalError


async def play(reply: Reply, services: Services) -> None:
    """Deal today's cards, or show the table where this person has them already."""
    await update_listed_name(reply, services)
    place, day = reply.place, day_of(now := services.tables.clock())
    if table_id := services.database.look_up(daily.table_id, place.id, day, reply.user_id):
        await at_table.look(reply, services, table_id)
        if (await services.tables.get(table_id)).stage is Stage.FINISHED:
            await standings(reply, services, day)
        return
    fresh = services.tables.new_dealer()(Game(SETUP.capacity, SETUP.rules))
    layout = await services.database.write(daily.layout, place.id, day, fresh)
    table = lobby.open_lobby(place, at_table.person(reply, services), SETUP, now, DAILY)
    table = await services.seating.add(
        lobby.deal(replace(table, day=day), now, reply.user_id, layout)
    )
    note = reply.words(
        "☀️ Everyone here gets these cards today. You have one try: fewest points wins."
    )
    if place.venue is Venue.BOT_DM:
        note = reply.words(
            "☀️ Everyone who plays by DM gets these cards today. You have one try: fewest points "
            "wins."
        )
    await at_table.look(reply, services, table.id, note)


@on(screens.DAILY)
async def standings(reply: Reply, services: Services, day: str) -> None:
    """Show a day's places, and its scores to anyone who can no longer be ranked for it."""
    say, table = reply.words, await _own_table(reply, services, day)
    found = await services.database.read(daily.standings, reply.place.id, day, reply.user_id)
    if is_among_strangers := reply.place.venue is Venue.BOT_DM:
        found = found._replace(leaders=[])
    if table and table.stage.is_open:
        await reply.send(screens.without_scores(say, found, table_view(table)))
    elif table is None and day >= day_of(services.tables.clock()):
        await reply.send(screens.without_scores(say, found, None))
    elif is_among_strangers:
        is_spoken = services.preferences(reply.user_id).screen_reader
        await reply.send(screens.spread(say, found, is_spoken=is_spoken))
    else:
        has_finished = table is not None and table.stage is Stage.FINISHED
        await reply.send(screens.standings(say, found, was_reset=has_finished and not found.own))


@on(screens.SHARE)
async def share(reply: Reply, services: Services, table: Table) -> None:
    table.require_seat(reply.user_id)
    places.require_company(reply, Refusal.NO_GUESTS_IN_DM)
    if table.day is None or table.stage is not Stage.FINISHED:
        raise RefusalError(Refusal.SHARE_TOO_SOON)
    await update_listed_name(reply, services)
    found = await services.database.read(daily.standings, table.place.id, table.day, reply.user_id)
    if found.own is None:
        raise RefusalError(Refusal.SHARE_AFTER_RESET)
    if not await services.database.write(daily.set_shared, table, is_shared=True):
        raise RefusalError(Refusal.ALREADY_SHARED)
    try:
        say = services.languages.in_public(reply)
        await reply.send(screens.share(say, found, found.own), private=False)
    except DeliveryError:
        await services.database.write(daily.set_shared, table, is_shared=False)
        raise


async def _own_table(reply: Reply, services: Services, day: str) -> Table | None:
    table_id = services.database.look_up(daily.table_id, reply.place.id, day, reply.user_id)
    with suppress(NoSuchTableError):  # an abandoned one is deleted after a month
        return await services.tables.get(table_id) if table_id else None
    return None
