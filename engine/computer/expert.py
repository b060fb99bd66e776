"""The large network that corrects the policy's ratings for `hard`, from the whole deal so far.

It is too slow for playouts, so it rates only the moves that a search starts from.
"""

import numpy as np

from engine.computer.bits import CARDS, NONE, lowest
from engine.computer.clues import NOTE_FEATURES
from engine.computer.features import SITUATION_FEATURES, describe_situation, mark_cards
from engine.computer.kernel import Floats, kernel
from engine.computer.network import Expert, layer, trained_expert
from engine.computer.position import Position, distinct_moves, seat_after
from engine.computer.takers import unseen
from engine.rules import MAX_PLAYERS

EXPERT_FEATURES = 2048
_SEAT_FEATURES = 4


def corrections(position: Position, notes: Floats, losses: Floats) -> Floats:
    """Return, by card, the points to add to what the policy thinks each move loses."""
    features = np.zeros(EXPERT_FEATURES, np.float32)
    describe_situation(position, features)
    describe_deal(position, notes, losses, features)
    return _answer(features, trained_expert())[:CARDS]


@kernel
def describe_deal(position: Position, notes: Floats, losses: Floats, out: Floats) -> None:
    """Follow the situation's features with the rest, in an array that is zero from there on."""
    seat, players = position.turn, position.players
    giver = seat_after(position, seat, players - position.pass_offset)
    at = mark_cards(unseen(position), out, SITUATION_FEATURES)
    at = mark_cards(position.trick, out, at)
    at = mark_cards(0 if position.winning_card == NONE else 1 << position.winning_card, out, at)
    at = mark_cards(position.passed[seat], out, at)
    at = mark_cards(0 if position.passing else position.passed[giver], out, at)
    at = _describe_ratings(distinct_moves(position), losses, out, at)
    at = _describe_totals(position, out, at)
    out[at] = position.passing
    at += 1
    for steps in (1, players // 2, players - 1):
        other = seat_after(position, seat, steps)
        for index in range(NOTE_FEATURES):
            if notes[other, index]:
                out[at + index] = notes[other, index]
        at += NOTE_FEATURES


@kernel
def _describe_ratings(moves: int, losses: Floats, out: Floats, at: int) -> int:
    while moves:
        card = lowest(moves)
        moves &= moves - 1
        out[at + card] = 1 / (1 + 2 * losses[card])
        out[at + CARDS + card] = min(0.25 + losses[card] / 4, 2)
    return at + 2 * CARDS


@kernel
def _describe_totals(position: Position, out: Floats, at: int) -> int:
    for steps in range(position.players):
        seat = seat_after(position, position.turn, steps)
        points, first = position.points[seat], at + steps * _SEAT_FEATURES
        total = position.totals[seat] + points
        ahead = position.totals[position.turn] + position.points[position.turn] - total
        share = min(max(0.5 + ahead / (6 * position.luck_to_come), 0), 1)
        out[first] = 2 * max(points, 0) / position.moon_worth
        out[first + 1] = 2 * max(-points, 0) / position.moon_worth
        out[first + 2] = 2 * share * position.game_percent / 100
        out[first + 3] = min(max(1 - (position.target - total) / (2 * position.moon_worth), 0), 1)
    return at + MAX_PLAYERS * _SEAT_FEATURES


def _answer(features: Floats, expert: Expert) -> Floats:
    units, inner = np.empty_like(expert.first_bias), np.empty_like(expert.first_bias)
    layer(features, expert.first, expert.first_bias, units)
    for block in range(len(expert.inner)):
        layer(units, expert.inner[block], expert.inner_bias[block], inner)
        layer(inner, expert.outer[block], units + expert.outer_bias[block], units)
    out = np.empty_like(expert.last_bias)
    layer(units, expert.last, expert.last_bias, out)
    return out
