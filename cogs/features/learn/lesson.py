"""The guided deal: cards that bring up each idea in turn, and the plain move for any position."""

from enum import Enum, auto

from engine.computer import Level
from engine.rules import QUEEN_OF_SPADES, Card, Layout, SeatView, Suit, card_values, cards
from engine.tables.setup import Setup

SETUP = Setup().changed(players=4, deals=1, computers=Level.EASY)
# Someone who passes their three highest cards and takes the advice meets each idea on its trick.
LAYOUT = Layout(
    (
        cards("3C 9C TC KC KD 3S 4S 9S 4H 6H 7H 8H AH"),
        cards("5C 6D 7D TD JD 5S 8S TS 3H 9H JH QH KH"),
        cards("2C 6C 8C JC 5D 8D 9D AD 6S 7S JS KS 5H"),
        cards("4C 7C QC AC 2D 3D 4D QD 2S QS AS 2H TH"),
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
