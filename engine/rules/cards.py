"""Cards, their codes (`TD`) and their faces (`10♦`)."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from engine.rules.errors import UnreadableError

QUEEN, KING, ACE = 12, 13, 14
_RANK_CODES = dict(enumerate("23456789TJQKA", start=2))


class Suit(IntEnum):
    """The suits in the order a hand is laid out. Jokers have none, and sort last."""

    CLUBS = 0
    DIAMONDS = 1
    SPADES = 2
    HEARTS = 3
    JOKER = 4

    @property
    def symbol(self) -> str:
        return "♣♦♠♥★"[self]


class Card(NamedTuple):
    """A playing card. Ranks run from 2 to 14 (the ace); the jokers have ranks 1 and 2.

    >>> ten = card("TD")
    >>> ten.code, str(ten), ten.name
    ('TD', '10♦', 'ten of diamonds')
    """

    suit: Suit
    rank: int

    @property
    def is_joker(self) -> bool:
        return self.suit is Suit.JOKER

    @property
    def code(self) -> str:
        return _CODES[self]

    @property
    def rank_label(self) -> str:
        if self.is_joker:
            return "Joker"
        return "10" if self.rank == 10 else _RANK_CODES[self.rank]

    @property
    def name(self) -> str:
        if self.is_joker:
            return "joker"
        return f"{_RANK_NAMES[self.rank - 2]} of {self.suit.name.lower()}"

    def __str__(self) -> str:
        return self.rank_label if self.is_joker else self.rank_label + self.suit.symbol

    def __repr__(self) -> str:
        return self.code


Cards = tuple[Card, ...]

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()
SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
SUITED_CARDS: Cards = tuple(Card(suit, rank) for suit in SUITS for rank in _RANK_CODES)
JOKERS: Cards = (Card(Suit.JOKER, 1), Card(Suit.JOKER, 2))
ALL_CARDS: Cards = SUITED_CARDS + JOKERS
_CODES = {it: _RANK_CODES[it.rank] + "CDSH"[it.suit] for it in SUITED_CARDS}
_CODES |= {it: f"X{it.rank}" for it in JOKERS}
_BY_CODE = {code: each for each, code in _CODES.items()}


def card(code: str) -> Card:
    """Read a card's code."""
    try:
        return _BY_CODE[code]
    except KeyError:
        raise UnreadableError(f"{code[:20]!r} is not a card: write 2C, TD, QS, AH or X1.") from None


def cards(text: str) -> Cards:
    """Read codes separated by spaces, keeping their order."""
    return tuple(card(code) for code in text.split())


def codes(some: Iterable[Card]) -> str:
    """Write cards the way `cards` reads them."""
    return " ".join(each.code for each in some)


QUEEN_OF_SPADES = card("QS")
TEN_OF_DIAMONDS = card("TD")
JACK_OF_DIAMONDS = card("JD")
THREE_OF_CLUBS = card("3C")
