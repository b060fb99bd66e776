"""The three levels of computer player."""

from enum import StrEnum

from engine.computer.habits import choose_by_habit
from engine.rules import Cards, SeatView


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: SeatView, level: Level, seed: int = 0) -> Cards:  # noqa: ARG001
    """Return three cards to pass, or one to play. The same view and seed get the same answer."""
    return choose_by_habit(view)
