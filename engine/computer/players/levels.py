"""The levels of computer player."""

import importlib
from enum import StrEnum

from engine.computer.model.ratings import choose_by_rating
from engine.computer.players.beginner import choose_as_beginner
from engine.computer.players.habits import choose_by_habit
from engine.computer.search.simulator import choose_by_search
from engine.computer.search.trouble import has_numba
from engine.computer.search.warm_up import COMPILED_MODULE
from engine.rules import Cards, SeatView


class Level(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: SeatView, level: Level, seed: int = 0) -> Cards:
    """Return three cards to pass, or one to play, for a seat that is to move.

    The same view and seed always get the same answer, and only `beginner` and `hard` use the
    seed. Without numba, `hard` chooses as `normal` does.
    """
    if len(view.legal) == 1:
        return view.legal
    if level == Level.BEGINNER:
        return choose_as_beginner(view, seed)
    if level == Level.EASY:
        return choose_by_habit(view)
    if level == Level.NORMAL or not has_numba():
        return choose_by_rating(view)
    return choose_by_search(view, seed)


def prepare(level: Level) -> None:
    """Load or compile now, however long it takes, what a level's first choice would."""
    if level == Level.HARD and has_numba():
        importlib.import_module(COMPILED_MODULE)
