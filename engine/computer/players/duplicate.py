"""Duplicate Hearts: two sides play each deal twice with seats swapped, so luck mostly cancels."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.rules import MAX_TARGET, Cards, Direction, Game, Layout, Rules, shuffle
from engine.rules.passing import pass_direction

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
    cycle = len({pass_direction(deal, players, rules) for deal in range(1, len(Direction) + 1)})
    while True:
        games = [new_game, new_game]
        for _ in range(cycle):
            layout = shuffle(players, rules, rng)
            games = [_play_deal(game, layout, sides, swap) for swap, game in enumerate(games)]
            yield _outcome(games)


def play_duplicate_games(
    sides: tuple[Player, Player], players: int, rules: Rules, seed: int
) -> Iterator[tuple[Game, Game]]:
    """Play whole games twice each, with the same cards deal by deal for as long as both last."""
    rng = random.Random(seed)
    while True:
        # Each pair has its own cards, so that they do not depend on how long earlier games ran.
        cards_seed = rng.getrandbits(64)
        first, second = (
            _play_game(Game(players, rules), random.Random(cards_seed), sides, swap)
            for swap in (0, 1)
        )
        yield first, second


def share_of_wins(games: tuple[Game, Game]) -> float:
    """Return the first side's share of both plays of a game. Those who tie split a win."""
    return statistics.fmean(
        statistics.fmean(_owner(game, seat, swap) == 0 for seat in game.winners)
        for swap, game in enumerate(games)
    )


def moons_shot(games: tuple[Game, Game], side: int) -> int:
    return sum(
        result.shooter is not None and _owner(game, result.shooter, swap) == side
        for swap, game in enumerate(games)
        for result in game.results
    )


def _play_game(game: Game, rng: random.Random, sides: tuple[Player, Player], swap: int) -> Game:
    while not game.is_over:
        game = _play_deal(game, shuffle(game.players, game.rules, rng), sides, swap)
    return game


def _play_deal(game: Game, layout: Layout, sides: tuple[Player, Player], swap: int) -> Game:
    game = game.start_deal(layout)
    while game.to_move:
        seat, legal = game.to_move[0], game.deal.legal_cards()
        player = sides[_owner(game, seat, swap)]
        game = game.move(seat, legal if len(legal) == 1 else player(game, seat))
    return game


def _owner(game: Game, seat: int, swap: int) -> int:
    """Say which of the two plays a seat. They alternate, and partners are the same player's."""
    return (game.rules.side(seat, game.players)[0] + swap) % 2


def _outcome(games: Sequence[Game]) -> Outcome:
    points, moons = [0, 0], [0, 0]
    for swap, game in enumerate(games):
        result = game.results[-1]
        for seat, score in enumerate(result.scores):
            points[_owner(game, seat, swap)] += score
            moons[_owner(game, seat, swap)] += seat == result.shooter
    seats = games[0].players
    return Outcome((points[0] / seats, points[1] / seats), (moons[0], moons[1]))
