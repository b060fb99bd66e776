"""Leaving a table and ending a game."""

from collections.abc import Callable
from functools import partial

from cogs.delivery.messages.reply import Reply
from cogs.features.ending.screens import ending
from cogs.handling.at_table import Visits
from cogs.ui import custom_id, notes, prompts
from cogs.ui.names import known_as
from engine.tables import (
    RefusalError,
    Seating,
    Stage,
    Table,
    Tables,
    attendance,
    guests,
    table_view,
    votes,
)
from engine.tables.errors import Refusal
from engine.tables.kind import Kind
from engine.tables.seat import Welcome
from engine.tables.table import Moderator

_NEEDS_NO_STOPPING = {Kind.DAILY: Refusal.DAILY_WAITS, Kind.LESSON: Refusal.LESSON_WAITS}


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
            raise RefusalError(_NEEDS_NO_STOPPING[table.kind])
        _require_not_gone(table, reply)
        await self._visits.table(reply, table.id)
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
                raise RefusalError(Refusal.OLD_LEAVE)
            return attendance.leave(table, now, reply.user_id)

        def decline(table: Table, _: float) -> Table:
            return guests.mark(table, reply.user_id, Welcome.ADMITTED)

        table = await self._visits.table(reply, table_id)
        if table.stage.is_open and any(guest.id == reply.user_id for guest in table.expected):
            await self._tables.change(table_id, decline)
            await reply.say(reply.words(notes.DECLINED))
        else:
            act = self._visits.applying(leave)
            await self._visits.run_in_lobby(reply, table_id, act, shows_panel=False)

    async def pause(
        self, reply: Reply, table_id: int, *, answer: Callable[[Table, float, int], Table]
    ) -> None:
        def change(table: Table, now: float) -> Table:
            return answer(table, now, reply.user_id)

        await self._visits.run(reply, table_id, self._visits.applying(change))

    async def end(self, reply: Reply) -> None:
        own = await self._seating.find(reply.user_id, reply.channel_id)
        here = await self._seating.tables_in_and_under(reply.place)
        if not here:
            private = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
            raise RefusalError(_NEEDS_NO_STOPPING[private.kind] if private else Refusal.NO_GAME)
        if reply.is_from_moderator and len(here) > 1:
            await reply.send(prompts.which_table(reply.words, list(map(table_view, here))))
        elif reply.is_from_moderator:
            await self._moderate(reply, here[0])
        elif own is None:
            is_tournament = all(table.fixture for table in here)
            raise RefusalError(
                Refusal.TOURNAMENT_NEEDS_MODERATOR if is_tournament else Refusal.NOT_MODERATOR
            )
        else:
            if own.people > 1 or own.fixture:
                _require_not_gone(own, reply)
            await self.ask_to_end(reply, own.id)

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

    async def answer_vote(
        self, reply: Reply, table_id: int, vote: int, *, answer: Callable[[Table, int], Table]
    ) -> None:
        def change(table: Table, now: float) -> Table:
            seat = votes.require_open(table, reply.user_id, vote)
            return answer(attendance.check_in(table, now, reply.user_id), seat)

        await self._visits.run(reply, table_id, self._visits.applying(change))

    async def end_chosen(self, reply: Reply, digest: int | None = None) -> None:
        """End the table that a moderator chose from a list, if the list still holds."""
        here = await self._seating.tables_in_and_under(reply.place)
        if digest not in (None, ending.digest([table_view(table) for table in here])):
            raise RefusalError(Refusal.OLD_LIST)
        await self._moderate(
            reply, await self._visits.table(reply, custom_id.number(reply.values[0]))
        )

    async def end_as_moderator(self, reply: Reply, table_id: int, deal: int | None = None) -> None:
        def end(table: Table, _: float) -> Table:
            _require_deal(table, deal)
            user = reply.interaction.user
            name = known_as(reply.words, user.display_name, user.name)
            return attendance.end_as_moderator(table, Moderator(user.id, name))

        table = await self._visits.table(reply, table_id)
        channels = (table.channel_id, table.fixture and table.fixture.channel_id)
        if not reply.is_from_moderator or reply.channel_id not in channels:
            raise RefusalError(Refusal.NOT_MODERATOR)
        table = await self._tables.change(table_id, end)
        await reply.show(ending.ended(reply.words, table_view(table)))

    async def _moderate(self, reply: Reply, table: Table) -> None:
        """Ask a moderator first, unless it is only their own game alone."""
        may_vote = table.holds(reply.user_id) and not table.fixture
        if table.people == 1 and table.person(reply.user_id) and not table.fixture:
            await self.ask_to_end(reply, table.id)
        else:
            question = ending.ask_moderator(reply.words, table_view(table), may_vote=may_vote)
            await (reply.update(question) if reply.clicked_id else reply.send(question))


def _require_not_gone(table: Table, reply: Reply) -> None:
    if not table.holds(reply.user_id):
        is_barred = table.welcome_of(reply.user_id) is Welcome.BARRED
        raise RefusalError(Refusal.BARRED if is_barred else Refusal.ALREADY_LEFT)


def _require_deal(table: Table, deal: int | None) -> None:
    table.require_open()
    if deal not in (None, ending.deal_number(table_view(table))):
        raise RefusalError(Refusal.OLD_END)
