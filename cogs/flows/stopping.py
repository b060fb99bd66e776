"""Leaving a table and ending a game."""

from functools import partial

from cogs.delivery import Reply, Source
from cogs.flows.playing import NO_SEAT
from cogs.flows.visit import Answer, Visits
from cogs.screens import prompts
from cogs.screens.message import notice
from cogs.screens.panel import LEFT_LOBBY
from engine.tables import RefusalError, Seating, Stage, Table, Tables, attendance, table_view

_NO_GAME = "There is no game in this channel. `/hearts start` opens one."
_DAILY_WAITS = "The daily deal needs no stopping: it waits, and `/hearts daily` brings it back."
_NOT_YOURS = "Only its players, or someone with **Manage Messages**, can end a game."


class Stopping:
    def __init__(self, visits: Visits, tables: Tables, seating: Seating) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating

    async def leave(self, reply: Reply) -> None:
        table = await self._own_table(reply)
        if table is None:
            raise await self._nothing_to_stop(reply, NO_SEAT)
        table = await self._tables.change(
            table.id, partial(attendance.leave, user_id=reply.user_id)
        )
        if table.stage is not Stage.PLAYING:
            await reply.say(LEFT_LOBBY)
            return
        cover = "The game is paused" if table.is_paused else "A computer is minding your seat"
        await reply.say(
            f"You have left. {cover}, and `/hearts hand` brings you back. "
            "Anyone still gone at the end of a game finishes last."
        )

    async def leave_lobby(self, reply: Reply, table_id: int) -> None:
        leave = partial(attendance.leave, user_id=reply.user_id)
        await self._visits.change(reply, table_id, leave, Answer.BOARD)

    async def end(self, reply: Reply) -> None:
        own = await self._own_table(reply)
        if own and not _moderates(reply):
            await self.agree(reply, own.id)
            return
        here = [own] if own else await self._seating.tables_in(reply.guild_id, reply.channel_id)
        if not here:
            raise await self._nothing_to_stop(reply, _NO_GAME)
        if not _moderates(reply):
            raise RefusalError(_NOT_YOURS)
        if len(here) > 1:
            await reply.send(prompts.which_table([table_view(table) for table in here]))
        else:
            await self.end_as_moderator(reply, here[0].id)

    async def agree(self, reply: Reply, table_id: int) -> None:
        async def vote(table: Table) -> None:
            await self._visits.attend(reply, table)
            change = partial(attendance.vote_to_end, user_id=reply.user_id)
            await self._tables.change(table_id, change)

        await self._visits.run(reply, table_id, vote)

    async def end_as_moderator(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        if not _moderates(reply) or table.channel_id != reply.channel_id:
            raise RefusalError(_NOT_YOURS)
        table.require_open()
        await self._tables.change(table_id, lambda it, _: attendance.close(it, Stage.ENDED))
        done = notice(f"Table {table_id} is ended, with no winner and nothing counted.")
        await (reply.update(done) if reply.source is Source.PRIVATE else reply.send(done))

    async def _nothing_to_stop(self, reply: Reply, why: str) -> RefusalError:
        table = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
        return RefusalError(_DAILY_WAITS if table and table.day else why)

    async def _own_table(self, reply: Reply) -> Table | None:
        """Return the table where someone sits, or one they left that nobody else is using."""
        table = await self._seating.find(reply.user_id, reply.channel_id)
        return table if table and (table.holds(reply.user_id) or table.people == 1) else None


def _moderates(reply: Reply) -> bool:
    permissions = reply.interaction.permissions
    return permissions.manage_messages or permissions.administrator
