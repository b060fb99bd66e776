"""Duplicate Hearts: two sides play each deal twice with seats swapped, so luck mostly cancels."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.rules import MAX_TARGET, Cards, DealResult, Game, Layout, Rules, shuffle

Player = Callable[[Game, int], Cards]
"""Chooses the move that is due from a seat."""


class Outcome(NamedTuple):
    """Both plays of one deal. Each pair is the first side's figure, then the second's."""

    points: tuple[float, float]  # per seat
    moons: tuple[int, int]


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        return cls(statistics.fmean(samples), statistics.stdev(samples) / len(samples) ** 0.5)

    def __str__(self) -> str:
        return f"{self.mean:.2f} ± {self.error:.2f}"


def play_duplicate(
    sides: tuple[Player, Player], players: int, rules: Rules, seed: int
) -> Iterator[Outcome]:
    """Play deal after deal, the sides in alternate seats.

    A game lasts one cycle of passes and its target is out of reach, so only points matter.
    """
    rng = random.Random(seed)
    new_game = Game(players, rules.changed(target=MAX_TARGET, deals=None))
    cycle = (3 if players % 2 else 4) if rules.passing else 1
    while True:
        games = [new_game, new_game]
        for _ in range(cycle):
            layout = shuffle(players, rules, rng)
            games = [_play_deal(game, layout, sides, swap) for swap, game in enumerate(games)]
            yield _outcome([game.results[-1] for game in games])


def _play_deal(game: Game, layout: Layout, sides: tuple[Player, Player], swap: int) -> Game:
    game = game.start_deal(layout)
    while game.to_move:
        seat, legal = game.to_move[0], game.deal.legal_cards()
        game = game.move(seat, legal if len(legal) == 1 else sides[(seat + swap) % 2](game, seat))
    return game


def _outcome(results: Sequence[DealResult]) -> Outcome:
    points, moons = [0, 0], [0, 0]
    for swap, result in enumerate(results):
        for seat, score in enumerate(result.scores):
            points[(seat + swap) % 2] += score
            moons[(seat + swap) % 2] += seat == result.shooter
    seats = len(results[0].scores)
    return Outcome((points[0] / seats, points[1] / seats), (moons[0], moons[1]))
