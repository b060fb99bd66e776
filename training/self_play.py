"""Examples for the policy: what a few moves really cost, each played out from the same deal."""

from typing import NamedTuple

import numpy as np
from numba import njit

from engine.computer.bits import CARDS, NONE, count, lowest
from engine.computer.features import CARD_FEATURES, SITUATION_FEATURES, describe_card
from engine.computer.intrinsics import register_kernels
from engine.computer.kernel import Floats, Integers, kernel
from engine.computer.network import Policy
from engine.computer.policy import Workspace, new_workspace, play_out, rate_moves
from engine.computer.position import (
    RECORD,
    Position,
    Positions,
    distinct_moves,
    is_decided,
    make_move,
    score,
)
from training.tables import deal_cards

MOVES_TRIED = 3
_CURIOSITY = 1.0  # points: a move that looks this much worse is tried e times less often
_DETOUR_SHARE = 0.08  # of moves, so that positions after a slip are learned too


class Examples(NamedTuple):
    passing: Integers
    situations: Floats
    cards: Floats
    costs: Floats
    tried: Floats  # 1 for each move tried, as a position may offer fewer than `MOVES_TRIED`


def play_examples(policy: Policy, tables: Positions, how_many: int, seed: int) -> Examples:
    examples = Examples(
        np.zeros(how_many, np.int64),
        np.zeros((how_many, SITUATION_FEATURES), np.float32),
        np.zeros((how_many, MOVES_TRIED, CARD_FEATURES), np.float32),
        np.zeros((how_many, MOVES_TRIED), np.float32),
        np.zeros((how_many, MOVES_TRIED), np.float32),
    )
    _fill(examples, tables, policy, new_workspace(), seed)
    return examples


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


@kernel
def _margin(position: Position, seat: int) -> float:
    total = 0
    for other in range(position.players):
        total += score(position, other)
    return score(position, seat) - total / position.players


def _fill_examples(
    examples: Examples, tables: Positions, policy: Policy, work: Workspace, seed: int
) -> None:
    np.random.seed(seed)
    live, ends = np.empty(1, RECORD), np.empty(MOVES_TRIED, RECORD)
    pile, tried = np.zeros(CARDS, np.int64), np.zeros(MOVES_TRIED, np.int64)
    position, row = live[0], 0
    while row < len(examples.costs):
        live[0] = tables[np.random.randint(len(tables))]
        deal_cards(position, pile)
        # The policy is deterministic, so `ends[0]` stays the end of the line being followed.
        ends[0] = position
        play_out(ends[0], policy, work)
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
            for feature in range(SITUATION_FEATURES):
                examples.situations[row, feature] = work.situation[feature]
            for slot in range(tries):
                describe_card(position, tried[slot], examples.cards[row, slot])
                if slot:
                    ends[slot] = position
                    make_move(ends[slot], tried[slot])
                    play_out(ends[slot], policy, work)
                examples.costs[row, slot] = _margin(ends[slot], position.turn)
                examples.tried[row, slot] = 1
            row += 1
            followed = int(np.random.random() < _DETOUR_SHARE)
            ends[0] = ends[followed]
            make_move(position, tried[followed])


register_kernels()
_fill = njit(nogil=True)(_fill_examples)
