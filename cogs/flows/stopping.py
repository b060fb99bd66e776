"""Leaving a table and ending a game."""

from functools import partial

from cogs.delivery import Reply, Source
from cogs.flows.visit import Visits
from cogs.screens import custom_id, ending, notes, prompts
from cogs.screens.message import notice
from cogs.screens.refusals import Refused
from engine.tables import RefusalError, Seating, Stage, Table, Tables, attendance, table_view, votes
from engine.tables.table import Moderator


class Stopping:
    def __init__(self, visits: Visits, tables: Tables, seating: Seating) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating

    async def leave(self, reply: Reply) -> None:
        table = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
        if table is None:
            raise await self._visits.no_seat(reply)
        if not table.kind.is_public:
            raise RefusalError(Refused.DAILY_WAITS)
        if not table.holds(reply.user_id):
            raise RefusalError(Refused.ALREADY_LEFT)
        table = await self._tables.change(
            table.id, partial(attendance.leave, user_id=reply.user_id)
        )
        if table.game is None:
            note = notes.LEFT_LOBBY
        elif table.stage is Stage.ENDED:
            note = notes.LEFT_AND_ENDED
        else:
            note = notes.LEFT_AND_PAUSED if table.is_paused else notes.LEFT_GAME
        await reply.say(reply.words(note))

    async def leave_lobby(self, reply: Reply, table_id: int) -> None:
        def leave(table: Table, now: float) -> Table:
            if table.stage is Stage.PLAYING:
                table.require_seat(reply.user_id)
                raise RefusalError(Refused.OLD_LEAVE)
            return attendance.leave(table, now, reply.user_id)

        await self._visits.run_in_lobby(
            reply, table_id, self._visits.applying(leave), shows_panel=False
        )

    async def end(self, reply: Reply) -> None:
        own = await self._seating.find(reply.user_id, reply.channel_id)
        if own and own.people > 1 and _moderates(reply):
            await reply.send(ending.ask_moderator(reply.words, table_view(own)))
        elif own and own.people > 1 and not own.holds(reply.user_id):
            raise RefusalError(Refused.ALREADY_LEFT)
        elif own:
            await self.ask_to_end(reply, own.id)
        else:
            await self._end_anothers(reply)

    async def ask_to_end(self, reply: Reply, table_id: int, deal: int | None = None) -> None:
        async def ask(table: Table) -> None:
            _require_deal(table, deal)
            await self._visits.check_in(reply, table)
            vote = partial(attendance.vote_to_end, user_id=reply.user_id)
            await self._tables.change(table_id, vote)

        await self._visits.run(reply, table_id, ask)

    async def agree(self, reply: Reply, table_id: int, vote: int | None = None) -> None:
        def agree(table: Table, now: float) -> Table:
            votes.require_open(table, reply.user_id, vote)
            return attendance.vote_to_end(table, now, reply.user_id)

        await self._visits.run(reply, table_id, self._visits.applying(agree))

    async def play_on(self, reply: Reply, table_id: int, vote: int) -> None:
        def play_on(table: Table, now: float) -> Table:
            seat = votes.require_open(table, reply.user_id, vote)
            return votes.play_on(attendance.check_in(table, now, reply.user_id), seat)

        await self._visits.run(reply, table_id, self._visits.applying(play_on))

    async def end_chosen(self, reply: Reply, digest: int | None = None) -> None:
        """End the table that a moderator chose from a list, if the list still holds."""
        here = await self._seating.tables_in(reply.place.id, reply.channel_id)
        if digest not in (None, ending.digest([table_view(table) for table in here])):
            raise RefusalError(Refused.OLD_LIST)
        await self.end_as_moderator(reply, custom_id.number(reply.values[0]))

    async def end_as_moderator(self, reply: Reply, table_id: int, deal: int | None = None) -> None:
        def end(table: Table, _: float) -> Table:
            _require_deal(table, deal)
            user = reply.interaction.user
            return attendance.end_as_moderator(table, Moderator(user.id, user.display_name))

        table = await self._visits.table(reply, table_id)
        if not _moderates(reply) or table.channel_id != reply.channel_id:
            raise RefusalError(Refused.NOT_MODERATOR)
        await self._tables.change(table_id, end)
        done = notice(reply.words(notes.ENDED, table=table_id))
        await (reply.update(done) if reply.source is Source.PRIVATE else reply.send(done))

    async def _end_anothers(self, reply: Reply) -> None:
        here = await self._seating.tables_in(reply.place.id, reply.channel_id)
        if not here:
            daily = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
            raise RefusalError(Refused.DAILY_WAITS if daily else Refused.NO_GAME)
        if not _moderates(reply):
            raise RefusalError(Refused.NOT_MODERATOR)
        if len(here) > 1:
            await reply.send(
                prompts.which_table(reply.words, [table_view(table) for table in here])
            )
        else:
            await self.end_as_moderator(reply, here[0].id)


def _require_deal(table: Table, deal: int | None) -> None:
    table.require_open()
    if deal not in (None, ending.deal_number(table_view(table))):
        raise RefusalError(Refused.OLD_END)


def _moderates(reply: Reply) -> bool:
    permissions = reply.interaction.permissions
    return permissions.manage_messages or permissions.administrator
