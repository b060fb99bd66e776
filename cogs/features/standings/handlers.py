"""The leaderboard and people's statistics."""

from collections.abc import Callable

import discord

from cogs.art import Sitter
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply, Source
from cogs.features.standings.screens.hall import hall_of_fame
from cogs.features.standings.screens.leaderboard import leaderboard as leaderboard_screen
from cogs.features.standings.screens.statistics import statistics as statistics_screen
from cogs.handling import places
from cogs.handling.renaming import update_listed_name
from cogs.ui.names import known_as
from engine.store import Database
from engine.store.standings import leaderboard, statistics, titles
from engine.store.standings.leaderboard import Order, Request
from engine.store.standings.periods import Period
from engine.tables.errors import Refusal
from engine.tables.running.registry import Clock


class Standings:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        channels: Channels,
        languages: Languages,
        may_draw: Callable[[], bool],
    ) -> None:
        self._channels = channels
        self._languages = languages
        self._may_draw = may_draw
        self._database = database
        self._clock = clock

    async def leaderboard(self, reply: Reply, request: Request) -> None:
        """Post the leaderboard. Whoever pages through a public one gets a copy of their own."""
        places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
        await update_listed_name(self._database, reply)
        page = await self._database.read(
            leaderboard.page, reply.place.id, reply.user_id, request, self._clock()
        )
        is_own_post = reply.source is Source.PUBLIC and _asked_for_it(reply)
        is_public = is_own_post or reply.source is Source.COMMAND
        say = self._languages.in_public(reply) if is_public else reply.words
        message = leaderboard_screen(say, page, is_public=is_public)
        if is_own_post or reply.source is Source.PRIVATE:
            await reply.update(message)
        else:
            await reply.send(message, private=not is_public)

    async def browse(
        self, reply: Reply, control: str, order: Order, period: Period, page: int
    ) -> None:
        order = Order(reply.values[0]) if control == "order" else order
        period = Period(reply.values[0]) if control == "period" else period
        await self.leaderboard(reply, Request(order, period, page))

    async def hall_of_fame(self, reply: Reply, control: str = "open", page: int = 0) -> None:
        places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
        screen = hall_of_fame(
            reply.words, await self._database.read(titles.hall, reply.place.id, page)
        )
        await (reply.send(screen) if control == "open" else reply.update(screen))

    async def statistics(self, reply: Reply, user: discord.User | discord.Member) -> None:
        if user.id != reply.user_id:
            places.require_company(reply, Refusal.NO_OTHERS_IN_DM)
        await update_listed_name(self._database, reply)
        record = await self._database.read(statistics.statistics, reply.place.id, user.id)
        draws = (
            bool(record and record.ratings)
            and self._channels.allows_files(reply.channel_id)
            and self._may_draw()
        )
        say = self._languages.in_public(reply) if record else reply.words
        who = Sitter(known_as(say, user.display_name, user.name), user.name)
        await reply.send(
            statistics_screen(say, who, record, with_picture=draws), private=not record
        )


def _asked_for_it(reply: Reply) -> bool:
    message = reply.interaction.message
    origin = message.interaction_metadata if message else None
    return origin is not None and origin.user.id == reply.user_id
