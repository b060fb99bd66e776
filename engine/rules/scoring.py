"""What cards cost, and the moon."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from engine.rules.cards import (
    ACE,
    JACK_OF_DIAMONDS,
    JOKERS,
    KING,
    QUEEN,
    QUEEN_OF_SPADES,
    SUITED_CARDS,
    TEN_OF_DIAMONDS,
    THREE_OF_CLUBS,
    Card,
    Cards,
    Suit,
)
from engine.rules.options import Rules

_HEARTS = tuple(card for card in SUITED_CARDS if card.suit is Suit.HEARTS)
_SPOT_VALUES = {ACE: 5, KING: 3, QUEEN: 2}
PENALTY_CARDS = frozenset((*_HEARTS, QUEEN_OF_SPADES))


@lru_cache(maxsize=256)
def card_values(rules: Rules) -> Mapping[Card, int]:
    """Return the points of each scoring card. Cards worth nothing are left out."""
    values = {card: _SPOT_VALUES.get(card.rank, 1) if rules.spot else 1 for card in _HEARTS}
    values[QUEEN_OF_SPADES] = 13
    if rules.omnibus:
        values[TEN_OF_DIAMONDS] = -10
    if rules.jack_of_diamonds:
        values[JACK_OF_DIAMONDS] = -10
    if rules.common_man:
        values[THREE_OF_CLUBS] = -5
    if rules.jokers and rules.joker_points:
        values |= dict.fromkeys(JOKERS, rules.joker_points)
    return MappingProxyType(values)


def points(taken: Iterable[Card], rules: Rules) -> int:
    """Add up cards, before any moon."""
    values = card_values(rules)
    return sum(values.get(card, 0) for card in taken)


def moon_cards(rules: Rules) -> frozenset[Card]:
    """Return the cards that one seat must take to shoot the moon."""
    return PENALTY_CARDS | {TEN_OF_DIAMONDS} if rules.omnibus else PENALTY_CARDS


def moon_worth(rules: Rules) -> int:
    return points(PENALTY_CARDS, rules)


def shooter(taken: tuple[Cards, ...], rules: Rules) -> int | None:
    """Return the seat that took every card of the moon, if one did."""
    needed = moon_cards(rules)
    return next((seat for seat, pile in enumerate(taken) if needed.issubset(pile)), None)


def score_deal(
    taken: tuple[Cards, ...], rules: Rules, totals: tuple[int, ...], deal_number: int
) -> tuple[int, ...]:
    """Score a finished deal. The totals before it decide a moon under the `best` rule."""
    plain = tuple(points(pile, rules) for pile in taken)
    moon_seat = shooter(taken, rules)
    if moon_seat is None:
        return plain
    worth = moon_worth(rules)
    added = tuple(
        score - worth if seat == moon_seat else score + worth for seat, score in enumerate(plain)
    )
    subtracted = tuple(score - worth for score in added)
    if rules.moon == "best":
        after = tuple(total + score for total, score in zip(totals, added, strict=True))
        loses = rules.end_game(deal_number, after) and after[moon_seat] > min(after)
        return subtracted if loses else added
    return subtracted if rules.moon == "subtract" else added
