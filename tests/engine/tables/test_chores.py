from functools import partial

import pytest

from cogs.kinds import KINDS
from engine.computer import Level, choose
from engine.store import TableStore
from engine.tables import Maker, Preferences, Tables, attendance, play
from engine.tables.running.chores import Chores
from tests.engine.games import SUIT_EACH, dealt_table, person


class InterruptedThinker:
    """Lets something else happen during its first thought."""

    def __init__(self, interruption=None):
        self._interruption = interruption

    async def choose(self, view, level, seed):
        interruption, self._interruption = self._interruption, None
        if interruption:
            await interruption()
        return choose(view, Level.EASY)


@pytest.fixture
async def tables(database):
    """One table, where someone with instant computers has yet to pass."""
    tables, table = (
        Tables(TableStore(database, KINDS), clock=lambda: 100.0),
        dealt_table([1], 0, SUIT_EACH),
    )
    await tables.add(attendance.prefer(table, 0, 1, Preferences(instant=True)))
    return tables


async def test_instant_computers_moves_are_one_change(tables):
    changes = []
    tables.changes.add(changes.append)
    await Chores(tables, InterruptedThinker()).play_instant_moves(1)
    assert [len(table.moves) for table in changes] == [3]
    assert (await tables.storage.load(1)).moves == changes[0].moves


async def test_moves_that_were_overtaken_are_thought_of_afresh(tables):
    cards = SUIT_EACH.hands[1][:3]
    other = partial(play.apply, number=1, cards=cards, maker=Maker.COMPUTER)
    await Chores(tables, InterruptedThinker(partial(tables.change, 1, other))).play_instant_moves(1)
    moves = (await tables.get(1)).moves
    assert ([move.seat for move in moves], moves[0].cards) == ([1, 2, 3], cards)


async def test_nothing_is_played_for_someone_who_sits_down_meanwhile(tables):
    join = partial(tables.change, 1, partial(attendance.join, person=person(2)))
    await Chores(tables, InterruptedThinker(join)).play_instant_moves(1)
    assert (await tables.get(1)).moves == ()
