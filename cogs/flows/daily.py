"""The daily deal."""

from contextlib import suppress

from cogs.delivery import Reply
from cogs.delivery.faults import DeliveryError
from cogs.flows.renaming import update_listed_name
from cogs.flows.visit import Visits
from cogs.screens import daily as screens
from engine.store import Database, daily
from engine.store.periods import day_of
from engine.tables import NoSuchTableError, RefusalError, Seating, Stage, Table, Tables, table_view


class Daily:
    def __init__(
        self, visits: Visits, tables: Tables, seating: Seating, database: Database
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating
        self._database = database

    async def play(self, reply: Reply) -> None:
        """Deal today's cards, or show the table where this person has them already."""
        await update_listed_name(self._database, reply)
        day = day_of(self._tables.clock())
        table_id = await self._database.read(daily.table_id, reply.guild_id, day, reply.user_id)
        if table_id is None:
            layout = await self._database.write(daily.layout, reply.guild_id, day)
            person = await self._visits.person(reply)
            table = await self._seating.open_daily(
                reply.guild_id, reply.channel_id, person, day, layout
            )
            note = "☀️ Everyone here gets these cards today. You have one try: fewest points wins."
            await self._visits.look(reply, table.id, note)
            return
        await self._visits.look(reply, table_id)
        if (await self._tables.get(table_id)).stage is Stage.FINISHED:
            await self.standings(reply, day)

    async def standings(self, reply: Reply, day: str) -> None:
        """Show a day's places, and its scores to anyone who can no longer be ranked for it."""
        table = await self._own_table(reply, day)
        found = await self._database.read(daily.standings, reply.guild_id, day, reply.user_id)
        if table and table.stage.is_open:
            await reply.send(screens.without_scores(found, table_view(table)))
        elif table is None and day >= day_of(self._tables.clock()):
            await reply.send(screens.without_scores(found, None))
        else:
            has_finished = table is not None and table.stage is Stage.FINISHED
            await reply.send(screens.standings(found, was_reset=has_finished and not found.own))

    async def share(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        table.require_seat(reply.user_id)
        if table.day is None or table.stage is not Stage.FINISHED:
            raise RefusalError("Only a finished daily deal can be shared.")
        await update_listed_name(self._database, reply)
        found = await self._database.read(daily.standings, table.guild_id, table.day, reply.user_id)
        if found.own is None:
            raise RefusalError(f"{screens.WAS_RESET} There is nothing to share.")
        if not await self._database.write(daily.set_shared, table, is_shared=True):
            raise RefusalError("You have already shared this result.")
        try:
            await reply.send(screens.share(found, found.own), private=False)
        except DeliveryError:
            await self._database.write(daily.set_shared, table, is_shared=False)
            raise

    async def _own_table(self, reply: Reply, day: str) -> Table | None:
        table_id = await self._database.read(daily.table_id, reply.guild_id, day, reply.user_id)
        with suppress(NoSuchTableError):  # an abandoned one is deleted after a month
            return await self._tables.get(table_id) if table_id else None
        return None
