"""The leaderboard, the hall of fame and people's statistics."""

import discord

from cogs.art import Sitter
from cogs.delivery.messages.reply import Reply, Source
from cogs.features.standings.screens.hall import HALL, hall_of_fame
from cogs.features.standings.screens.leaderboard import STANDINGS
from cogs.features.standings.screens.leaderboard import leaderboard as leaderboard_screen
from cogs.features.standings.screens.statistics import against_others
from cogs.features.standings.screens.statistics import statistics as statistics_screen
from cogs.handling import places
from cogs.handling.renaming import update_listed_name
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.names import known_as
from engine.store.standings import leaderboard, statistics, titles
from engine.store.standings.leaderboard import Order, Request
from engine.store.standings.periods import Period
from engine.store.standings.rivalries import rivalry
from engine.tables import Refusal


async def show_leaderboard(
    reply: Reply, services: Services, request: Request, *, is_private: bool = False
) -> None:
    """Post the leaderboard. Whoever pages through a public one gets a copy of their own."""
    places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
    await update_listed_name(reply, services)
    now = services.tables.clock()
    page = await services.database.read(
        leaderboard.page, reply.place.id, reply.user_id, request, now
    )
    is_own_post = reply.source is Source.PUBLIC and _asked_for_it(reply)
    is_public = is_own_post or (reply.source is Source.COMMAND and not is_private)
    say = services.languages.in_public(reply) if is_public else reply.words
    message = leaderboard_screen(say, page, is_public=is_public)
    if is_own_post or reply.source is Source.PRIVATE:
        await reply.update(message)
    else:
        await reply.send(message, private=not is_public)


@on(STANDINGS)
async def browse(
    reply: Reply, services: Services, control: str, order: Order, period: Period, page: int
) -> None:
    order = Order(reply.values[0]) if control == "order" else order
    period = Period(reply.values[0]) if control == "period" else period
    await show_leaderboard(reply, services, Request(order, period, page))


@on(HALL)
async def show_hall(reply: Reply, services: Services, control: str, page: int) -> None:
    places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
    screen = hall_of_fame(
        reply.words, await services.database.read(titles.hall, reply.place.id, page)
    )
    await (reply.send(screen) if control == "open" else reply.update(screen))


async def show_statistics(
    reply: Reply,
    services: Services,
    user: discord.User | discord.Member,
    *,
    is_private: bool = False,
) -> None:
    if user.id != reply.user_id:
        places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
    await update_listed_name(reply, services)
    record = await services.database.read(statistics.statistics, reply.place.id, user.id)
    met = await services.database.read(rivalry, reply.place.id, user.id, reply.user_id)
    draws = bool(record and record.ratings) and services.may_draw(reply)
    is_public = bool(record or met.challenges) and not is_private
    say = services.languages.in_public(reply) if is_public else reply.words
    who, asker = (
        Sitter(known_as(say, it.display_name, it.name), it.name)
        for it in (user, reply.interaction.user)
    )
    rivalries = against_others(say, met, who.name, asker.name)
    screen = statistics_screen(say, who, record, rivalries, with_picture=draws)
    await reply.send(screen, private=not is_public)


def _asked_for_it(reply: Reply) -> bool:
    message = reply.interaction.message
    origin = message.interaction_metadata if message else None
    return origin is not None and origin.user.id == reply.user_id
