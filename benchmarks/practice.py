"""Check practice positions against a longer search, and against `easy`.

python -m benchmarks.practice --positions 200 --seed 1
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.hints import deals
from engine.computer import Level, choose, prepare
from engine.computer.coach.opinion import opinion_of
from engine.computer.coach.practice import Puzzle, Theme, generate
from engine.computer.coach.review import in_one_go, view_before
from engine.computer.coach.study import first_puzzle
from engine.computer.model.bits import count, to_bits
from engine.computer.model.stakes import game_costs
from engine.computer.search.simulator import FULL_EFFORT, Simulator
from engine.rules import Cards, seat_view

_EFFORT = 10 * FULL_EFFORT


def generated(rng: random.Random) -> Iterator[Puzzle]:
    for theme in cycle([None, None, None, None, None, *Theme]):
        game, given, _ = in_one_go(generate(rng.getrandbits(48), theme, can_search=True))
        yield Puzzle(seat_view(game, game.to_move[0]), given)


def from_mistakes(rng: random.Random) -> Iterator[Puzzle]:
    """These are a beginner's, at tables of every size."""
    for *_, game in deals(rng):
        decisions = [(1, play) for play in (None, *range(len(game.deal.plays)))]
        if found := in_one_go(first_puzzle(game, 0, decisions, can_search=True)):
            yield Puzzle(view_before(game, 0, 1, found.mistake.play), found.given or ())


def longer_search(puzzle: Puzzle, seed: int) -> Cards:
    """Play every choice out in fresh worlds, with no regard to the network's ratings."""
    view, moves = puzzle.view, [puzzle.move_for(card) for card in puzzle.choices]
    simulator = Simulator(view, seed)
    cards_left = count(simulator.position.deck & ~simulator.position.gathered)
    scores = simulator.scores([to_bits(it) for it in moves], _EFFORT // (cards_left * len(moves)))
    return moves[int(game_costs(view.public, scores, view.seat).mean(0).argmin())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    prepare(Level.HARD)
    for source in (generated, from_mistakes):
        rng, seconds, agreed, missed = random.Random(asked.seed), [], 0, 0
        began = time.process_time()
        for puzzle in islice(source(rng), asked.positions // 2):
            seconds.append(time.process_time() - began)
            opinion = opinion_of(puzzle.view, can_search=True)
            agreed += opinion.cost_of(longer_search(puzzle, rng.getrandbits(31))) is None
            missed += opinion.cost_of(choose(puzzle.view, Level.EASY)) is not None
            began = time.process_time()
        print(
            f"{source.__name__}: of {len(seconds)}, the longer search is right in {agreed} and easy"
            f" is wrong in {missed}. CPU to find one: median {statistics.median(seconds):.1f} s,"
            f" most {max(seconds):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
