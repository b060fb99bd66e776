"""The mix of tables to learn from, and dealing at them."""

import random
from typing import NamedTuple

import numpy as np

from engine.computer.model.bits import lowest
from engine.computer.model.kernel import Integers, kernel
from engine.computer.model.position import (
    Position,
    Positions,
    open_play,
    records,
    set_standing,
    undealt,
)
from engine.rules import MAX_DEALS, MAX_TARGET, Rules, card_values, moon_worth
from engine.rules.options import MAX_JOKER_POINTS
from engine.rules.passing import pass_direction

_STANDARD_SHARE = 0.7
_SIZES = (2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6)
_VARIATIONS = [name for name, field in Rules.model_fields.items() if field.default is False]
_VARIATION_SHARE = 0.22
# The longest game stands for playing for points alone.
_LENGTHS = (
    6 * [{"target": MAX_TARGET}] + 11 * [{"target": 100}] + [{"target": 50}] + 2 * [{"deals": 4}]
)
_MOON_SHARE = 0.07  # of deals
_DRAW_HEARTS_HAND = 13


class Table(NamedTuple):
    """A game as one of its deals begins."""

    rules: Rules
    totals: tuple[int, ...]
    deal_number: int

    def undealt(self) -> Positions:
        players = len(self.totals)
        direction = pass_direction(self.deal_number, players, self.rules)
        position = undealt(players, self.rules, direction)
        set_standing(position, self)
        return records(position)


def random_table(rng: random.Random) -> Table:
    """Return, as a rule, the standard game for four, and now and then something of everything."""
    players, rules = 4, Rules(first_trick_points=rng.random() < 0.7).changed(**rng.choice(_LENGTHS))
    if rng.random() > _STANDARD_SHARE:
        players = rng.choice(_SIZES)
        options = {name: rng.random() < _VARIATION_SHARE for name in _VARIATIONS}
        options["partners"] = players in (4, 6) and rng.random() < 2 * _VARIATION_SHARE
        rules = rules.changed(
            joker_points=rng.choice((5, rng.randint(-MAX_JOKER_POINTS, MAX_JOKER_POINTS))),
            moon=rng.choice(("add", "add", "subtract", "best")),
            **options,
        )
    deals = _made_up_game(rng, players, rules)
    return rng.choice(deals[:12] if rules.target == MAX_TARGET else deals)


def _made_up_game(rng: random.Random, players: int, rules: Rules) -> list[Table]:
    """Return each deal of a game whose points fall about as unevenly as they do in play."""
    sides = players // len(rules.side(0, players))
    totals = [0] * sides
    deals: list[Table] = []
    while len(deals) < (rules.deals or MAX_DEALS) and (rules.deals or max(totals) < rules.target):
        deals.append(Table(rules, tuple(totals * (players // sides)), len(deals) + 1))
        shares = [rng.expovariate(1) ** 2 for _ in range(sides)]
        if rng.random() < _MOON_SHARE:
            totals = [
                t + moon_worth(rules) * (s < max(shares))
                for t, s in zip(totals, shares, strict=True)
            ]
        else:
            values = card_values(rules).values()
            for side, value in zip(
                rng.choices(range(sides), shares, k=len(values)), values, strict=True
            ):
                totals[side] += value
    return deals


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
