"""The guided deal: cards that bring up each idea in turn, and the plain move for any position."""

from enum import Enum, auto

from engine.computer import Level
from engine.rules import QUEEN_OF_SPADES, Card, Layout, SeatView, Suit, card_values, cards
from engine.tables.setup import Setup

SETUP = Setup().changed(players=4, deals=1, computers=Level.EASY)
LAYOUT = Layout(
    (
        cards("4C 9C KC 3D 8D AD 3S 6S QS AS 2H 7H AH"),
        cards("2C 6C JC 4D 9D KD 2S 7S TS 3H 8H TH KH"),
        cards("3C 7C TC AC 5D 7D JD 4S 8S JS 4H 9H QH"),
        cards("5C 8C QC 2D 6D TD QD 5S 9S KS 5H 6H JH"),
    )
)


class Idea(Enum):
    LEAD_LOW = auto()
    DUCK = auto()
    CANNOT_DUCK = auto()
    DROP_QUEEN = auto()
    DROP_POINTS = auto()
    DROP_HIGH = auto()
    ONLY_CARD = auto()


def advice(view: SeatView) -> tuple[Idea, Card]:
    """Return the card that a learner's first habits would play, and which habit that is."""
    legal, trick = sorted(view.legal, key=lambda card: card.rank), view.public.trick
    if len(legal) == 1:
        return Idea.ONLY_CARD, legal[0]
    spared = [card for card in legal if card != QUEEN_OF_SPADES]
    if trick is None or not trick.cards:
        return Idea.LEAD_LOW, spared[0]
    top = max(card for card in trick.cards if card.suit is trick.suit)
    losing = [card for card in legal if card.suit is not top.suit or card < top]
    if not losing:
        return Idea.CANNOT_DUCK, spared[-1]
    if QUEEN_OF_SPADES in losing:
        return Idea.DROP_QUEEN, QUEEN_OF_SPADES
    if losing[-1].suit is top.suit:
        return Idea.DUCK, losing[-1]
    hearts = [
        it for it in losing if it.suit is Suit.HEARTS and it in card_values(view.public.rules)
    ]
    return (Idea.DROP_POINTS, hearts[-1]) if hearts else (Idea.DROP_HIGH, losing[-1])
