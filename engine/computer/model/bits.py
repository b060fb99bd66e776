"""Sets of cards as the bits of an integer, in the order of `ALL_CARDS`."""

from collections.abc import Iterable

from engine.computer.model.kernel import kernel
from engine.rules import ALL_CARDS, QUEEN_OF_SPADES, Card, Cards, Suit

CARDS = len(ALL_CARDS)
RANKS = 13
INDEX = {card: index for index, card in enumerate(ALL_CARDS)}
NONE = -1  # in place of a card, a suit or a seat
JOKER_SUIT = int(Suit.JOKER)
QUEEN = INDEX[QUEEN_OF_SPADES]


def to_bits(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX[card] for card in cards)


def to_cards(bits: int) -> Cards:
    return tuple(card for index, card in enumerate(ALL_CARDS) if bits >> index & 1)


HEARTS = to_bits(card for card in ALL_CARDS if card.suit is Suit.HEARTS)
JOKERS = to_bits(card for card in ALL_CARDS if card.is_joker)


# Compiled, these three become single instructions.
def count(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


@kernel
def whole_suit(suit: int) -> int:
    return JOKERS if suit == JOKER_SUIT else ((1 << RANKS) - 1) << (RANKS * suit)


@kernel
def below(bits: int, card: int) -> int:
    return bits & ((1 << card) - 1)


@kernel
def above(bits: int, card: int) -> int:
    return bits & -(2 << card)
