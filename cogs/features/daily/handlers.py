"""The daily deal."""

from contextlib import suppress

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply
from cogs.features.daily import screens
from cogs.handling import places
from cogs.handling.at_table import Visits
from cogs.handling.renaming import update_listed_name
from cogs.ui import notes
from engine.store import Database, daily, people
from engine.store.standings.periods import day_of
from engine.tables import NoSuchTableError, RefusalError, Seating, Stage, Table, Tables, table_view
from engine.tables.errors import Refusal
from engine.tables.place import Venue


class Daily:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        seating: Seating,
        database: Database,
        languages: Languages,
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating
        self._database = database
        self._languages = languages

    async def play(self, reply: Reply) -> None:
        """Deal today's cards, or show the table where this person has them already."""
        await update_listed_name(self._database, reply)
        day = day_of(self._tables.clock())
        table_id = await self._database.read(daily.table_id, reply.place.id, day, reply.user_id)
        if table_id is None:
            place, fresh = reply.place, self._seating.shuffle_daily()
            layout = await self._database.write(daily.layout, place.id, day, fresh)
            person = await self._visits.person(reply)
            table = await self._seating.open_daily(place, person, day, layout)
            note = notes.DAILY_DEALT_IN_DM if place.venue is Venue.BOT_DM else notes.DAILY_DEALT
            await self._visits.look(reply, table.id, reply.words(note))
            return
        await self._visits.look(reply, table_id)
        if (await self._tables.get(table_id)).stage is Stage.FINISHED:
            await self.standings(reply, day)

    async def standings(self, reply: Reply, day: str) -> None:
        """Show a day's places, and its scores to anyone who can no longer be ranked for it."""
        table = await self._own_table(reply, day)
        found = await self._database.read(daily.standings, reply.place.id, day, reply.user_id)
        if is_among_strangers := reply.place.venue is Venue.BOT_DM:
            found = found._replace(leaders=[])
        if table and table.stage.is_open:
            await reply.send(screens.without_scores(reply.words, found, table_view(table)))
        elif table is None and day >= day_of(self._tables.clock()):
            await reply.send(screens.without_scores(reply.words, found, None))
        elif is_among_strangers:
            preferences = self._database.look_up(people.preferences, reply.user_id)
            await reply.send(
                screens.spread(reply.words, found, is_spoken=preferences.screen_reader)
            )
        else:
            has_finished = table is not None and table.stage is Stage.FINISHED
            await reply.send(
                screens.standings(reply.words, found, was_reset=has_finished and not found.own)
            )

    async def share(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        table.require_seat(reply.user_id)
        places.require_company(reply, Refusal.NO_GUESTS_IN_DM)
        if table.day is None or table.stage is not Stage.FINISHED:
            raise RefusalError(Refusal.SHARE_TOO_SOON)
        await update_listed_name(self._database, reply)
        found = await self._database.read(daily.standings, table.place.id, table.day, reply.user_id)
        if found.own is None:
            raise RefusalError(Refusal.SHARE_AFTER_RESET)
        if not await self._database.write(daily.set_shared, table, is_shared=True):
            raise RefusalError(Refusal.ALREADY_SHARED)
        try:
            say = self._languages.in_public(reply)
            await reply.send(screens.share(say, found, found.own), private=False)
        except DeliveryError:
            await self._database.write(daily.set_shared, table, is_shared=False)
            raise

    async def _own_table(self, reply: Reply, day: str) -> Table | None:
        table_id = await self._database.read(daily.table_id, reply.place.id, day, reply.user_id)
        with suppress(NoSuchTableError):  # an abandoned one is deleted after a month
            return await self._tables.get(table_id) if table_id else None
        return None
