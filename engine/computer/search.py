"""The `hard` level: play the promising moves out in many worlds, until one stands out."""

import random
from statistics import NormalDist

import numpy as np

from engine.computer.bits import count, to_bits, to_cards
from engine.computer.instinct import promising_moves
from engine.computer.kernel import Integers
from engine.computer.stakes import Reals, deal_scores, game_costs, urgency
from engine.computer.worlds import imagine
from engine.rules import Cards, SeatView

FULL_EFFORT = 100_000  # cards played in imagination, at most, for one decision
_ROUNDS = 8
_FEWEST_WORLDS, _MOST_WORLDS = 8, 150  # in a round
_MOST_MOVES = 6
_INSTINCT_ERROR = 0.5  # points, between two moves that the network rates alike
_INSTINCT_ERROR_PER_POINT = 0.3
_INSTINCT_ERROR_WHEN_URGENT = 2.0  # the network knows nothing of the game's score
_RARE_SWING = 8.0  # points, assumed to have shown up once, so that few worlds never seem certain
_WORTH_A_LOOK = 0.004  # points to be gained, on average, by settling a move's true worth
_BELL = NormalDist()


class Simulator:
    """Plays a seat's moves out. Every call draws fresh worlds."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self.position, self._world = imagine(view)
        self._public = view.public
        self._rng = random.Random(seed)

    def play(self, moves: list[int], worlds: int) -> tuple[Integers, Integers]:
        """Return the scores, by world, move and seat, and the shooter, by world and move."""
        from engine.computer.playouts import play_worlds  # slow to import

        seed = self._rng.getrandbits(32)
        points, shooters = play_worlds(self.position, self._world, moves, worlds, seed)
        return deal_scores(self._public, points, shooters), shooters


def choose_by_search(view: SeatView, seed: int, effort: int = FULL_EFFORT) -> Cards:
    simulator = Simulator(view, seed)
    position = simulator.position
    hunches = dict(list(promising_moves(position).items())[:_MOST_MOVES])
    evidence = _Evidence(hunches, urgency(view.public))
    playout = count(position.deck & ~position.gathered) * (2 if position.passing else 1)
    for _round in range(_ROUNDS):
        moves = evidence.contenders()
        if len(moves) == 1:
            break
        worlds = min(max(effort // (_ROUNDS * playout * len(moves)), _FEWEST_WORLDS), _MOST_WORLDS)
        scores, _ = simulator.play(moves, worlds)
        evidence.add(game_costs(view.public, scores, view.seat))
    return to_cards(evidence.contenders()[0])


def moon_chance(view: SeatView, chosen: Cards) -> float:
    """Return the share of playouts in which a seat shoots the moon after a move."""
    _, shooters = Simulator(view, seed=0).play([to_bits(chosen)], _MOST_WORLDS)
    return float((shooters == view.seat).mean())


class _Evidence:
    """Weighs the network's hunches against the playouts, as a prior against its data."""

    def __init__(self, hunches: dict[int, float], urgency: float) -> None:
        self._moves = np.array(list(hunches))
        self._hunches = np.array(list(hunches.values()))
        self._base_error = _INSTINCT_ERROR + _INSTINCT_ERROR_WHEN_URGENT * urgency
        self._costs = np.zeros((0, len(hunches)))  # by world and move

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
            if index == best or _chance_gain(losses[index], errors[index]) > _WORTH_A_LOOK
        ]
        self._moves, self._hunches = self._moves[order], self._hunches[order]
        self._costs = self._costs[:, order]
        return [int(move) for move in self._moves]

    def _compare_with(self, rival: int) -> tuple[Reals, Reals]:
        """Estimate what each move loses against one of them, and the error of that."""
        hunches = self._hunches - self._hunches[rival]
        trust = (self._base_error + _INSTINCT_ERROR_PER_POINT * abs(hunches)) ** -2
        worlds = len(self._costs)
        if not worlds:
            return hunches, trust**-0.5
        gaps = self._costs - self._costs[:, [rival]]
        weight = worlds / (gaps.var(0) + _RARE_SWING**2 / worlds)
        precision = trust + weight
        return (trust * hunches + weight * gaps.mean(0)) / precision, precision**-0.5


def _chance_gain(loss: float, error: float) -> float:
    """Return the expected gain from learning whether a move that seems worse really is."""
    return error * _BELL.pdf(loss / error) - loss * _BELL.cdf(-loss / error)
