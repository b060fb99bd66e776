"""Examples for the policy: what a few moves really cost, each played out from the same deal."""

import random
from typing import NamedTuple

import numpy as np
from numba import njit

from engine.computer.model.bits import CARDS, NONE, count, lowest
from engine.computer.model.features import CARD_FEATURES, SITUATION_FEATURES, describe_card
from engine.computer.model.kernel import Floats, Integers, kernel
from engine.computer.model.network import Policy
from engine.computer.model.policy import Workspace, new_workspace, play_out, rate_moves
from engine.computer.model.position import (
    RECORD,
    Positions,
    distinct_moves,
    is_decided,
    make_move,
    moon_points,
    score,
    shooter,
)
from engine.computer.model.stakes import deal_scores, game_costs
from engine.computer.search.intrinsics import register_kernels
from engine.rules import MAX_PLAYERS
from training.tables import Table, deal_cards, random_table

MOVES_TRIED = 3
_CURIOSITY = 1.0  # points: a move that looks this much worse is tried e times less often
_DETOUR_SHARE = 0.08  # of moves, so that positions after a slip are learned too
_PER_TABLE = 512  # examples; enough that pricing them costs little beside playing them


class Examples(NamedTuple):
    passing: Integers
    situations: Floats
    cards: Floats
    costs: Floats
    tried: Floats  # 1 for each move tried, as a position may offer fewer than `MOVES_TRIED`


class _Ends(NamedTuple):
    """How the deal ended after each move tried, as `deal_scores` wants it."""

    seats: Integers  # to move
    scores: Integers
    moons: Integers
    shooters: Integers


def play_examples(policy: Policy, how_many: int, seed: int) -> Examples:
    examples = Examples(
        np.zeros(how_many, np.int64),
        np.zeros((how_many, SITUATION_FEATURES), np.float32),
        np.zeros((how_many, MOVES_TRIED, CARD_FEATURES), np.float32),
        np.zeros((how_many, MOVES_TRIED), np.float32),
        np.zeros((how_many, MOVES_TRIED), np.float32),
    )
    rng, work = random.Random(seed), new_workspace()
    for start in range(0, how_many, _PER_TABLE):
        some = Examples(*(column[start : start + _PER_TABLE] for column in examples))
        table, shape = random_table(rng), some.costs.shape
        ends = _Ends(
            *(np.zeros(s, np.int64) for s in (shape[0], (*shape, MAX_PLAYERS), shape, shape))
        )
        _fill(some, ends, table.undealt(), policy, work, rng.getrandbits(32))
        some.costs[:] = _costs(table, ends)
    return examples


def _costs(table: Table, ends: _Ends) -> Floats:
    """Price the ends as the search does, so that the network too plays to win the game."""
    players = len(table.totals)
    scores = deal_scores(table, ends.scores[..., :players], ends.moons, ends.shooters)
    costs = np.zeros(ends.moons.shape, np.float32)
    for seat in range(players):
        costs[ends.seats == seat] = game_costs(table, scores[ends.seats == seat], seat)
    return costs


@kernel
def tempting_move(moves: int, costs: Floats, curiosity: float) -> int:
    """Draw a move, the cheaper the likelier."""
    choice, best = NONE, 0.0
    while moves:
        card = lowest(moves)
        moves &= moves - 1
        cost = costs[card] + curiosity * np.log(1e-12 - np.log(1 - np.random.random()))
        if choice == NONE or cost < best:
            choice, best = card, cost
    return choice


def _fill_examples(
    examples: Examples, ends: _Ends, undealt: Positions, policy: Policy, work: Workspace, seed: int
) -> None:
    np.random.seed(seed)
    live, lines = np.empty(1, RECORD), np.empty(MOVES_TRIED, RECORD)
    pile, tried = np.zeros(CARDS, np.int64), np.zeros(MOVES_TRIED, np.int64)
    position, row = live[0], 0
    while row < len(examples.costs):
        live[0] = undealt[0]
        deal_cards(position, pile)
        # The policy is deterministic, so `lines[0]` stays the end of the line being followed.
        lines[0] = position
        play_out(lines[0], policy, work)
        while not is_decided(position) and row < len(examples.costs):
            moves = distinct_moves(position)
            if count(moves) == 1:
                make_move(position, lowest(moves))
                continue
            tries = min(count(moves), MOVES_TRIED)
            tried[0] = rate_moves(position, moves, policy, work)
            for slot in range(1, tries):
                moves ^= 1 << tried[slot - 1]
                tried[slot] = tempting_move(moves, work.costs, _CURIOSITY)
            examples.passing[row] = position.passing
            ends.seats[row] = position.turn
            for feature in range(SITUATION_FEATURES):
                examples.situations[row, feature] = work.situation[feature]
            for slot in range(tries):
                describe_card(position, tried[slot], examples.cards[row, slot])
                if slot:
                    lines[slot] = position
                    make_move(lines[slot], tried[slot])
                    play_out(lines[slot], policy, work)
                for seat in range(position.players):
                    ends.scores[row, slot, seat] = score(lines[slot], seat)
                ends.moons[row, slot] = moon_points(lines[slot])
                ends.shooters[row, slot] = shooter(lines[slot])
                examples.tried[row, slot] = 1
            row += 1
            followed = int(np.random.random() < _DETOUR_SHARE)
            lines[0] = lines[followed]
            make_move(position, tried[followed])


register_kernels()
_fill = njit(nogil=True)(_fill_examples)
