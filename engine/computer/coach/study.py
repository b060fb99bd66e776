"""Going through someone's deals, and what can honestly be said of how they play."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.computer.coach.opinion import opinion_of
from engine.computer.coach.practice import Theme, set_puzzle, theme_of
from engine.computer.coach.review import Decision, Mistake, Steps, find_mistakes, judged, suspects
from engine.computer.players.duplicate import Estimate
from engine.rules import Cards, Game

FEWEST_FOR_A_TREND = 30  # deals
_STANDARD_ERRORS = 2.6  # a player who has not changed is told otherwise once in a hundred looks
_MOST_TRIED = 3  # while someone waits
_FEWEST_OF_A_THEME = 3  # mistakes


class Studied(NamedTuple):
    mistake: Mistake
    theme: Theme
    given: Cards | None  # as a puzzle has them, if it makes one


class Change(Enum):
    TOO_FEW = auto()
    UNCLEAR = auto()
    BETTER = auto()
    WORSE = auto()


class Trend(NamedTuple):
    change: Change
    earlier: float = 0  # points a deal that mistakes cost, in each half
    later: float = 0


def study(game: Game, seat: int, decisions: Collection[Decision]) -> Steps[list[Studied]]:
    found = []
    for explained in (yield from find_mistakes(game, seat, decisions, can_search=True)):
        opinion = opinion_of(explained.view, can_search=True)
        puzzle = yield from set_puzzle(opinion, explained.mistake.chosen)
        found.append(
            Studied(explained.mistake, theme_of(explained), puzzle.given if puzzle else None)
        )
    return found


def first_puzzle(
    game: Game, seat: int, decisions: Collection[Decision], can_search: bool
) -> Steps[Studied | None]:
    for mistake, view, _ in (yield from suspects(game, seat, decisions))[:_MOST_TRIED]:
        opinion = opinion_of(view, can_search=can_search)
        puzzle = yield from set_puzzle(opinion, mistake.chosen)
        if puzzle and (explained := judged(mistake, opinion)):
            return Studied(explained.mistake, theme_of(explained), puzzle.given)
    return None


def trend(costs: Sequence[float]) -> Trend:
    """Set the later half of some deals against the earlier."""
    if len(costs) < FEWEST_FOR_A_TREND:
        return Trend(Change.TOO_FEW)
    half = len(costs) // 2
    earlier, later = Estimate.of(costs[:half]), Estimate.of(costs[half:])
    gain = earlier.mean - later.mean
    if abs(gain) <= _STANDARD_ERRORS * math.hypot(earlier.error, later.error):
        return Trend(Change.UNCLEAR, earlier.mean, later.mean)
    return Trend(Change.BETTER if gain > 0 else Change.WORSE, earlier.mean, later.mean)


def costliest_themes(mistakes: Sequence[tuple[Theme, float]]) -> list[tuple[Theme, int, float]]:
    """Name two at most, with their mistakes and points. One or two slips are no habit."""
    times = Counter(theme for theme, _ in mistakes)
    sums = [
        (theme, number, sum(cost for it, cost in mistakes if it is theme))
        for theme, number in times.items()
        if number >= _FEWEST_OF_A_THEME
    ]
    return sorted(sums, key=lambda it: -it[2])[:2]
