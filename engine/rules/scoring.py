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
_BLACK_MARIA_VALUES = {Card(Suit.SPADES, KING): 10, Card(Suit.SPADES, ACE): 7}
_PENALTIES = frozenset((*_HEARTS, QUEEN_OF_SPADES))
_BLACK_MARIA_PENALTIES = _PENALTIES.union(_BLACK_MARIA_VALUES)


@lru_cache(maxsize=256)
def card_values(rules: Rules) -> Mapping[Card, int]:
    """Return the points of each scoring card. Cards worth nothing are left out."""
    values = {card: _SPOT_VALUES.get(card.rank, 1) if rules.spot else 1 for card in _HEARTS}
    values[QUEEN_OF_SPADES] = 13
    if rules.black_maria:
        values |= _BLACK_MARIA_VALUES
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


def penalty_cards(rules: Rules) -> frozenset[Card]:
    """Return the cards that a moon cancels, and that a safe first trick bars."""
    return _BLACK_MARIA_PENALTIES if rules.black_maria else _PENALTIES


def moon_cards(rules: Rules) -> frozenset[Card]:
    """Return the cards that one seat, or one side, must take to shoot the moon."""
    return penalty_cards(rules) | {TEN_OF_DIAMONDS} if rules.omnibus else penalty_cards(rules)


def moon_worth(rules: Rules) -> int:
    return points(penalty_cards(rules), rules)


def pooled(taken: tuple[Cards, ...], rules: Rules) -> tuple[Cards, ...]:
    """Return, for each seat, the cards that its side has taken."""
    if not rules.partners:
        return taken
    sides = (rules.side(seat, len(taken)) for seat in range(len(taken)))
    return tuple(taken[first] + taken[second] for first, second in sides)


def shooter(taken: tuple[Cards, ...], rules: Rules) -> int | None:
    """Return the seat that took every card of the moon, or the first of the side that did."""
    needed, piles = moon_cards(rules), pooled(taken, rules)
    return next((seat for seat, pile in enumerate(piles) if needed.issubset(pile)), None)


def is_sun(taken: tuple[Cards, ...], rules: Rules) -> bool:
    """Say whether the sun is played for, and a moon's shooter has every trick so far."""
    seat = shooter(taken, rules) if rules.sun else None
    return seat is not None and len(pooled(taken, rules)[seat]) == sum(map(len, taken))


def score_deal(
    taken: tuple[Cards, ...], rules: Rules, totals: tuple[int, ...], deal_number: int
) -> tuple[int, ...]:
    """Score a finished deal. The totals before it decide a moon under the `best` rule."""
    plain = tuple(points(pile, rules) for pile in pooled(taken, rules))
    moon_seat = shooter(taken, rules)
    if moon_seat is None:
        return plain
    side, cancelled = rules.side(moon_seat, len(taken)), moon_worth(rules)
    worth = 2 * cancelled if is_sun(taken, rules) else cancelled
    added = tuple(
        score - cancelled if seat in side else score + worth for seat, score in enumerate(plain)
    )
    subtracted = tuple(score - worth for score in added)
    if rules.moon == "best":
        after = tuple(total + score for total, score in zip(totals, added, strict=True))
        loses = rules.end_game(deal_number, after) and after[moon_seat] > min(after)
        return subtracted if loses else added
    return subtracted if rules.moon == "subtract" else added
