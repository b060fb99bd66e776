import logging
import sys

import pytest

from engine.computer import Level, Thinker, choose, prepare
from engine.computer.search.warm_up import COMPILED_MODULE
from engine.rules import Game, Rules
from tests.engine.computer.games import mover, play_deal, seeded

GAMES = play_deal(Game(4, Rules(deals=1)), seeded("no numba"))
VIEW = mover(GAMES[0])


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, COMPILED_MODULE, None)


def test_hard_chooses_as_normal():
    prepare(Level.HARD)
    assert choose(VIEW, Level.HARD) == choose(VIEW, Level.NORMAL)


async def test_the_bots_computers_and_coach_go_on_with_one_warning(caplog):
    thinker, normal = Thinker(), choose(VIEW, Level.NORMAL)
    try:
        assert await thinker.choose(VIEW, Level.HARD, seed=1) == normal
        assert (await thinker.advise(VIEW)).is_rough
        assert (await thinker.review(GAMES[-1], 0, [(1, None)])).is_rough
    finally:
        await thinker.close()
    assert [(it.levelno, it.exc_info) for it in caplog.records] == [(logging.WARNING, None)]
