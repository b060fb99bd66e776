"""The `hard` level: play the promising moves out in many worlds, until one stands out."""

import random
from statistics import NormalDist

import numpy as np

from engine.computer.model.bits import count, to_cards
from engine.computer.model.kernel import Integers
from engine.computer.model.ratings import promising_moves
from engine.computer.model.stakes import Reals, deal_scores, game_costs, game_weight
from engine.computer.search.ends import Ends
from engine.computer.search.worlds import first_world
from engine.rules import Cards, SeatView

FULL_EFFORT = 100_000  # simulated cards, at most, for one decision
_ROUNDS = 8
_FEWEST_WORLDS, _MOST_WORLDS = 8, 150  # in a round
_MOST_MOVES = 6
_RATING_ERROR = 0.5  # points, between two moves that the network rates alike
_RATING_ERROR_PER_POINT = 0.3
_RATING_ERROR_NEAR_GAME_END = 1.0  # where single points decide, which the network blurs
_ASSUMED_OUTLIER = 8.0  # points; added to the variance, which a few worlds would understate
_LEAST_EXPECTED_GAIN = 0.004  # points; a move that promises less gets no more playouts
_NORMAL = NormalDist()


class Simulator:
    """Plays a seat's moves out. Every call draws fresh worlds."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self.position, self._world = first_world(view)
        self._public = view.public
        self._rng = random.Random(seed)

    def play_out(self, moves: list[int], worlds: int) -> Ends:
        from engine.computer.search.playouts import play_worlds  # slow to import

        return play_worlds(self.position, self._world, moves, worlds, self._rng.getrandbits(32))

    def scores(self, moves: list[int], worlds: int) -> Integers:
        """Return the deal's scores by world, move and seat."""
        ends = self.play_out(moves, worlds)
        return deal_scores(self._public, ends.scores, ends.moons, ends.shooters)


def choose_by_search(view: SeatView, seed: int, effort: int = FULL_EFFORT) -> Cards:
    simulator = Simulator(view, seed)
    position = simulator.position
    ratings = dict(list(promising_moves(position).items())[:_MOST_MOVES])
    estimates = _MoveEstimates(ratings, game_weight(view.public))
    playout = count(position.deck & ~position.gathered) * (2 if position.passing else 1)
    for _round in range(_ROUNDS):
        moves = estimates.contenders()
        if len(moves) == 1:
            break
        worlds = min(max(effort // (_ROUNDS * playout * len(moves)), _FEWEST_WORLDS), _MOST_WORLDS)
        scores = simulator.scores(moves, worlds)
        estimates.add(game_costs(view.public, scores, view.seat))
    return to_cards(estimates.contenders()[0])


class _MoveEstimates:
    """Weighs the network's ratings against the playouts, as a prior against its data."""

    def __init__(self, ratings: dict[int, float], game_weight: float) -> None:
        self._moves = np.array(list(ratings))
        self._ratings = np.array(list(ratings.values()))
        self._base_error = _RATING_ERROR + _RATING_ERROR_NEAR_GAME_END * game_weight
        self._costs = np.zeros((0, len(ratings)))  # by world and move

    def add(self, costs: Reals) -> None:
        """Take more worlds for the moves that `contenders` last returned."""
        self._costs = np.concatenate([self._costs, costs])

    def contenders(self) -> list[int]:
        """Drop the moves that are not worth more playouts, and return the rest, best first."""
        # Comparing within each world cancels the luck of the cards.
        best = self._compare_with(0)[0].argmin()
        losses, errors = self._compare_with(int(best))
        order = [
            index
            for index in np.argsort(losses, kind="stable")
            if index == best or _expected_gain(losses[index], errors[index]) > _LEAST_EXPECTED_GAIN
        ]
        self._moves, self._ratings = self._moves[order], self._ratings[order]
        self._costs = self._costs[:, order]
        return [int(move) for move in self._moves]

    def _compare_with(self, rival: int) -> tuple[Reals, Reals]:
        """Estimate what each move loses against one of them, and the error of that."""
        ratings = self._ratings - self._ratings[rival]
        prior = (self._base_error + _RATING_ERROR_PER_POINT * abs(ratings)) ** -2
        worlds = len(self._costs)
        if not worlds:
            return ratings, prior**-0.5
        gaps = self._costs - self._costs[:, [rival]]
        weight = worlds / (gaps.var(0) + _ASSUMED_OUTLIER**2 / worlds)
        precision = prior + weight
        return (prior * ratings + weight * gaps.mean(0)) / precision, precision**-0.5


def _expected_gain(loss: float, error: float) -> float:
    """Return the expected gain from learning whether a move that seems worse really is."""
    return error * _NORMAL.pdf(loss / error) - loss * _NORMAL.cdf(-loss / error)
