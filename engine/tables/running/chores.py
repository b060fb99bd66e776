"""Doing what is on a table's agenda: computers' moves, nudges, deadlines and closing."""

import secrets
from dataclasses import dataclass, replace
from functools import partial

from engine.computer import Thinker
from engine.rules import PASS_SIZE, Cards, seat_view
from engine.tables import attendance, play, votes
from engine.tables.agenda import Chore, Due, agenda
from engine.tables.running.registry import Tables
from engine.tables.table import Maker, Stage, Table

_COMMON_SEED = 0


@dataclass
class Chores:
    _tables: Tables
    _thinker: Thinker

    async def do(self, table: Table, due: Due, pace: float) -> None:
        """Do a chore, unless the table has moved on by the time a computer has thought."""
        cards = await self._cards_for(table, due)

        def unless_overtaken(latest: Table, now: float) -> Table:
            return _carry_out(latest, now, due, cards) if due in agenda(latest, pace) else latest

        await self._tables.change(table.id, unless_overtaken)

    async def play_instant_moves(self, table_id: int) -> None:
        """At a table with instant computers, make every move up to its person's next turn."""
        while _next_instant_move(table := await self._tables.get(table_id)):
            steps, ahead = [], table
            while due := _next_instant_move(ahead):
                steps.append((due, cards := await self._cards_for(ahead, due)))
                if due.chore is Chore.PLAY_OUT:
                    break  # it may end the deal, and only a real change may deal the next
                ahead = _carry_out(ahead, ahead.turn_started, due, cards)
            await self._tables.change(table_id, partial(_carry_out_all, table, steps))

    async def _cards_for(self, table: Table, due: Due) -> Cards:
        needs_thought = due.chore in (Chore.COMPUTER_MOVE, Chore.TIME_OUT)
        return await self._think(table, due.seat) if needs_thought else ()

    async def _think(self, table: Table, number: int) -> Cards:
        if len(chosen := table.seats[number].chosen) == PASS_SIZE:
            return chosen
        game = table.game_to_think_about()
        view = seat_view(game, number, table.public if game is table.game else None)
        seed = _COMMON_SEED if table.kind.is_same_for_all else secrets.randbits(31)
        return await self._thinker.choose(view, table.setup.computers, seed)


def _next_instant_move(table: Table) -> Due | None:
    pending = agenda(table, pace=0) if table.is_instant else []
    return min((due for due in pending if not due.chore.waits_for_clicks), default=None)


def _carry_out_all(
    planned_from: Table, steps: list[tuple[Due, Cards]], table: Table, now: float
) -> Table:
    """Make several moves as one change, unless the table has moved on meanwhile."""
    if table.moves != planned_from.moves or _next_instant_move(table) != steps[0][0]:
        return table
    for due, cards in steps:
        table = _carry_out(table, now, due, cards)
    return table


def _carry_out(table: Table, now: float, due: Due, cards: Cards) -> Table:
    match due.chore:
        case Chore.PLAY_OUT:
            return play.play_out(table, now)
        case Chore.COMPUTER_MOVE:
            return play.apply(table, now, due.seat, cards, Maker.COMPUTER)
        case Chore.TIME_OUT:
            return play.time_out(table, now, due.seat, cards)
        case Chore.NUDGE:
            return table.with_seat(due.seat, slow_turn=due.turn)
        case Chore.LOSE_SAY:
            return votes.lose_say(table, due.seat)
        case Chore.WARN:
            return replace(table, warned_at=max(now, due.at))
        case Chore.CLOSE:
            return attendance.close(table, Stage.ABANDONED)
