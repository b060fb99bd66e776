"""The deck for each table size, and dealing it."""

import random
from collections import Counter
from functools import cache
from typing import NamedTuple

from engine.rules.cards import ALL_CARDS, SUITED_CARDS, Cards, cards
from engine.rules.errors import IllegalError
from engine.rules.options import Rules

_REMOVAL_ORDER = cards("2D 2C 2S 3D")
_DRAW_HEARTS_HAND = 13
_SYSTEM_RANDOM = random.SystemRandom()


class Layout(NamedTuple):
    """The cards as dealt: a hand for each seat and, for two players, a stock in drawing order."""

    hands: tuple[Cards, ...]
    stock: Cards = ()


@cache
def _deck(players: int, jokers: bool) -> Cards:
    full = ALL_CARDS if jokers else SUITED_CARDS
    removed = _REMOVAL_ORDER[: len(full) % players]
    return tuple(card for card in full if card not in removed)


def deck(players: int, rules: Rules) -> Cards:
    """Return every card in play, sorted."""
    return _deck(players, rules.jokers)


def tricks_per_deal(players: int, rules: Rules) -> int:
    return len(deck(players, rules)) // players


def hand_size(players: int, rules: Rules) -> int:
    return _DRAW_HEARTS_HAND if players == 2 else tricks_per_deal(players, rules)


def shuffle(players: int, rules: Rules, rng: random.Random = _SYSTEM_RANDOM) -> Layout:
    """Deal, by default with the operating system's randomness."""
    pile = list(deck(players, rules))
    rng.shuffle(pile)
    size = hand_size(players, rules)
    hands = tuple(tuple(sorted(pile[seat * size : (seat + 1) * size])) for seat in range(players))
    return Layout(hands, tuple(pile[players * size :]))


def check_layout(layout: Layout, players: int, rules: Rules) -> None:
    """Refuse a layout that this table's deck cannot have produced."""
    if len(layout.hands) != players:
        raise IllegalError(f"{players} players need {players} hands, not {len(layout.hands)}.")
    in_play = deck(players, rules)
    dealt = Counter(card for pile in (*layout.hands, layout.stock) for card in pile)
    for card, times in dealt.items():
        if times > 1:
            raise IllegalError(f"{card.code} is dealt more than once.")
        if card not in in_play:
            raise IllegalError(f"{card.code} is not in the deck for this table.")
    size = hand_size(players, rules)
    for seat, hand in enumerate(layout.hands):
        if len(hand) != size:
            raise IllegalError(f"Seat {seat} is dealt {len(hand)} cards, not {size}.")
    for card in in_play:
        if card not in dealt:
            raise IllegalError(f"{card.code} is missing from the stock.")
