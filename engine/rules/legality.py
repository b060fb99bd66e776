"""Which cards of a hand may be played, and why the others may not."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from engine.rules.cards import Card, Cards, Suit
from engine.rules.errors import IllegalError
from engine.rules.options import Rules
from engine.rules.scoring import penalty_cards
from engine.rules.trick import Trick

MOST_CARDS_SUGGESTED = 4


class Limit(Enum):
    """Why a card cannot be played. The values are for a record's errors."""

    NOT_HELD = "That card is not in your hand"
    FOLLOW_SUIT = "{suit} were led and you have one"
    FIRST_TRICK = "Hearts and any spade that scores are barred from the first trick"
    OPENING = "The lowest of the {lower_suit} opens the deal"
    JOKER_LEAD = "A joker cannot be led"
    UNBROKEN_HEARTS = "Hearts cannot be led until one has been played"


class Objection(NamedTuple):
    limit: Limit
    legal: Cards  # the first is of the suit to follow or to open with, if there is one

    def __str__(self) -> str:
        faces = list(dict.fromkeys(map(str, self.legal)))
        if len(faces) > MOST_CARDS_SUGGESTED:
            faces = [f"another card, such as {faces[0]}"]
        either = " or ".join(filter(None, [", ".join(faces[:-1]), faces[-1]]))
        suit = self.legal[0].suit.name
        reason = self.limit.value.format(suit=suit.capitalize(), lower_suit=suit.lower())
        return f"{reason}: play {either}."


class IllegalPlayError(IllegalError):
    def __init__(self, objection: Objection) -> None:
        super().__init__(str(objection))
        self.objection = objection


class Turn(NamedTuple):
    """All that decides which cards a seat may play."""

    hand: Cards
    trick: Trick
    rules: Rules
    is_first_trick: bool
    hearts_broken: bool

    def legal_cards(self) -> Cards:
        legal = self.hand
        for _, allows in self._restrictions():
            # Every restriction gives way to a hand that cannot obey it.
            legal = tuple(filter(allows, legal)) or legal
        return legal

    def objection(self, card: Card) -> Objection | None:
        legal = self.legal_cards()
        if card in legal:
            return None
        if card not in self.hand:
            return Objection(Limit.NOT_HELD, legal)
        return Objection(self._limits_on((card,), legal).pop(), legal)

    def limits(self) -> set[Limit]:
        """Return the limits that keep some card of the hand from being played."""
        legal = self.legal_cards()
        return self._limits_on(tuple(it for it in self.hand if it not in legal), legal)

    def _limits_on(self, barred: Cards, legal: Cards) -> set[Limit]:
        """Find, for each card, the first restriction that it breaks and the legal cards obey."""
        found = set()
        for limit, allows in self._restrictions():
            if all(map(allows, legal)) and (rest := tuple(filter(allows, barred))) != barred:
                found.add(limit)
                barred = rest
        return found

    def _restrictions(self) -> Iterator[tuple[Limit, Callable[[Card], bool]]]:
        if self.trick.cards:
            suit = self.trick.suit
            if suit is not None and any(card.suit is suit for card in self.hand):
                yield Limit.FOLLOW_SUIT, lambda card: card.suit is suit or card.is_joker
            if self.is_first_trick and not self.rules.first_trick_points:
                yield Limit.FIRST_TRICK, lambda card: card not in penalty_cards(self.rules)
            return
        if self.is_first_trick:
            yield Limit.OPENING, lambda card: card == min(self.hand)
        yield Limit.JOKER_LEAD, lambda card: not card.is_joker
        if not self.hearts_broken:
            yield Limit.UNBROKEN_HEARTS, lambda card: card.suit is not Suit.HEARTS
