"""The network's ratings of moves, which need no compiler. `normal` plays the best rated."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from engine.computer.model.bits import INDEX, count, to_bits, to_cards
from engine.computer.model.network import trained_policy
from engine.computer.model.policy import new_workspace, rate_moves
from engine.computer.model.position import (
    Position,
    distinct_moves,
    legal_moves,
    make_move,
    seen_from,
)
from engine.computer.model.sound_moves import sound_moves
from engine.rules import PASS_SIZE, Cards, SeatView

_PASS_BREADTH = (2, 2, 3)  # cards considered for the first of a pass, the second and the third


def choose_by_rating(view: SeatView) -> Cards:
    position = seen_from(view)
    (move,) = _best_moves(position, [1] * (PASS_SIZE if position.passing else 1))
    return to_cards(move)


def promising_moves(position: Position) -> dict[int, float]:
    """Return sound moves, best first, each with the points it seems to lose against the best."""
    return _best_moves(position, _PASS_BREADTH if position.passing else [len(INDEX)])


def rated_loss(position: Position, chosen: Cards) -> float:
    """Return the points that a move seems to lose against the best."""
    # The network passes a card at a time, so a pass is as good as its best order.
    return min(_loss_in_order(position, order) for order in permutations(chosen))


def _best_moves(position: Position, breadths: Sequence[int]) -> dict[int, float]:
    moves = {0: 0.0}
    for breadth in breadths:
        longer: dict[int, float] = {}
        for begun, loss in moves.items():
            after = _after_picking(position, begun)
            losses = _losses(after, sound_moves(after, distinct_moves(after)))
            for card, more in list(losses.items())[:breadth]:
                longer[begun | card] = min(loss + more, longer.get(begun | card, loss + more))
        moves = dict(sorted(longer.items(), key=lambda item: item[1]))
    return moves


def _loss_in_order(position: Position, order: Cards) -> float:
    loss = 0.0
    for picked, card in enumerate(order):
        after = _after_picking(position, to_bits(order[:picked]))
        loss += _losses(after, legal_moves(after))[to_bits([card])]
    return loss


def _losses(position: Position, moves: int) -> dict[int, float]:
    if count(moves) == 1:
        return {moves: 0.0}
    work = new_workspace()
    rate_moves(position, moves, trained_policy(), work)
    best = min(work.costs[INDEX[card]] for card in to_cards(sound_moves(position, moves)))
    cards = sorted((INDEX[card] for card in to_cards(moves)), key=lambda card: work.costs[card])
    return {1 << card: float(work.costs[card] - best) for card in cards}


def _after_picking(position: Position, part_of_pass: int) -> Position:
    after = replace(position, hands=[*position.hands], passed=[*position.passed])
    for card in to_cards(part_of_pass):
        make_move(after, INDEX[card])
    return after
