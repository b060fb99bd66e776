"""Choose moves by the network alone, and play deals out that way."""

from typing import NamedTuple

import numpy as np

from engine.computer.model.bits import CARDS, count, lowest
from engine.computer.model.features import (
    CARD_FEATURES,
    SITUATION_FEATURES,
    describe_card,
    describe_situation,
)
from engine.computer.model.kernel import Floats, kernel
from engine.computer.model.network import (
    CARD_UNITS,
    SITUATION_UNITS,
    Policy,
    aligned,
    last_layer,
    layer,
)
from engine.computer.model.position import Position, distinct_moves, is_decided, make_move


class Workspace(NamedTuple):
    """One thread's scratch arrays, since kernels cannot allocate."""

    situation: Floats
    situation_units: Floats
    summary: Floats
    card: Floats
    card_units: Floats
    mixed: Floats
    costs: Floats  # by card


def new_workspace() -> Workspace:
    sizes = SITUATION_FEATURES, SITUATION_UNITS, CARD_UNITS, CARD_FEATURES, CARD_UNITS, CARD_UNITS
    return Workspace(*(aligned(np.zeros(size, np.float32)) for size in (*sizes, CARDS)))


@kernel
def rate_moves(position: Position, moves: int, policy: Policy, work: Workspace) -> int:
    """Fill in `work.costs` for some moves and return the cheapest. Only differences count."""
    net = position.passing
    describe_situation(position, work.situation)
    layer(work.situation, policy.situation[net], policy.situation_bias[net], work.situation_units)
    layer(work.situation_units, policy.summary[net], policy.summary_bias[net], work.summary)
    best = lowest(moves)
    while moves:
        card = lowest(moves)
        moves &= moves - 1
        describe_card(position, card, work.card)
        layer(work.card, policy.card[net], work.summary, work.card_units)
        layer(work.card_units, policy.mix[net], policy.mix_bias[net], work.mixed)
        work.costs[card] = last_layer(work.mixed, policy.cost[net])
        if work.costs[card] < work.costs[best]:
            best = card
    return best


@kernel
def best_move(position: Position, policy: Policy, work: Workspace) -> int:
    moves = distinct_moves(position)
    return lowest(moves) if count(moves) == 1 else rate_moves(position, moves, policy, work)


@kernel
def finish_trick(position: Position, policy: Policy, work: Workspace) -> None:
    while position.trick:
        make_move(position, best_move(position, policy, work))


@kernel
def play_out(position: Position, policy: Policy, work: Workspace) -> None:
    """Finish a deal with every seat choosing from its own view."""
    while not is_decided(position):
        make_move(position, best_move(position, policy, work))
