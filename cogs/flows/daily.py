"""The daily deal."""

from cogs.delivery import Reply
from cogs.flows.visit import Visits
from cogs.screens import daily as screens
from engine.store import Database, daily
from engine.store.periods import day_of
from engine.tables import RefusalError, Seating, Stage, Tables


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
        found = await self._database.read(daily.standings, reply.guild_id, day, reply.user_id)
        would_spoil = found.own is None and day >= day_of(self._tables.clock())
        await reply.send(screens.without_scores(found) if would_spoil else screens.standings(found))

    async def share(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        table.require_seat(reply.user_id)
        day = table.day or ""
        found = await self._database.read(daily.standings, table.guild_id, day, reply.user_id)
        if found.own is None:
            raise RefusalError("There is no result to share. `/hearts daily` has today's deal.")
        await reply.send(screens.share(found, reply.interaction.user.display_name), private=False)
