"""The mix of tables to learn from, and dealing at them."""

import random

import numpy as np

from engine.computer.bits import lowest
from engine.computer.kernel import Integers, kernel
from engine.computer.position import Position, Positions, open_play, records, undealt
from engine.rules import MAX_JOKER_POINTS, Rules
from engine.rules.passing import pass_direction

_STANDARD_SHARE = 0.62
_SIZES = (2, 3, 3, 4, 4, 4, 5, 5, 6, 6)
# No feature tells the network of partners, so their deals would only blur what it learns.
_VARIATIONS = [
    name
    for name, field in Rules.model_fields.items()
    if field.default is False and name != "partners"
]
_VARIATION_SHARE = 0.22
_DRAW_HEARTS_HAND = 13


def random_tables(rng: random.Random, how_many: int) -> Positions:
    """Return undealt positions: mostly the standard game for four, and some of everything."""
    return np.concatenate([records(_random_table(rng)) for _ in range(how_many)])


def _random_table(rng: random.Random) -> Position:
    players, rules = 4, Rules(first_trick_points=rng.random() < 0.6)
    if rng.random() > _STANDARD_SHARE:
        players = rng.choice(_SIZES)
        rules = rules.changed(
            joker_points=rng.choice((5, rng.randint(-MAX_JOKER_POINTS, MAX_JOKER_POINTS))),
            **{name: rng.random() < _VARIATION_SHARE for name in _VARIATIONS},
        )
    return undealt(players, rules, pass_direction(rng.randint(1, 12), players, rules))


@kernel
def deal_cards(position: Position, pile: Integers) -> None:
    size, rest = 0, position.deck
    while rest:
        place = int(np.random.random() * (size + 1))
        pile[size] = pile[place]
        pile[place] = lowest(rest)
        rest &= rest - 1
        size += 1
    dealt = 2 * _DRAW_HEARTS_HAND if position.players == 2 else size
    for place in range(dealt):
        position.hands[place % position.players] |= 1 << pile[place]
    position.stock_size = size - dealt
    for place in range(dealt, size):
        position.stock[place - dealt] = pile[place]
    if not position.passing:
        open_play(position)
