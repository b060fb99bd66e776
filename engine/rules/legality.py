"""Which cards of a hand may be played, and why the others may not."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.rules.cards import Card, Cards, Suit
from engine.rules.options import Rules
from engine.rules.scoring import PENALTY_CARDS
from engine.rules.trick import Trick

_MOST_CARDS_SUGGESTED = 4


class _Restriction(NamedTuple):
    allows: Callable[[Card], bool]
    reason: str


class Turn(NamedTuple):
    """All that decides which cards a seat may play."""

    hand: Cards
    trick: Trick
    rules: Rules
    is_first_trick: bool
    hearts_broken: bool

    def legal_cards(self) -> Cards:
        legal = self.hand
        for restriction in self._restrictions():
            # Every restriction gives way to a hand that cannot obey it.
            legal = tuple(filter(restriction.allows, legal)) or legal
        return legal

    def objection(self, card: Card) -> str | None:
        """Say why a card cannot be played and what to play instead, or None if it can."""
        legal = self.legal_cards()
        if card in legal:
            return None
        if card not in self.hand:
            return f"That card is not in your hand: play {_either(legal)}."
        reason = next(
            rule.reason
            for rule in self._restrictions()
            if not rule.allows(card) and all(map(rule.allows, legal))
        )
        return f"{reason}: play {_either(legal)}."

    def _restrictions(self) -> Iterator[_Restriction]:
        if not self.trick.cards:
            yield from self._lead_restrictions()
            return
        suit = self.trick.suit
        if suit is not None and any(card.suit is suit for card in self.hand):
            yield _Restriction(
                lambda card: card.suit is suit or card.is_joker,
                f"{suit.name.capitalize()} were led and you have one",
            )
        if self.is_first_trick and not self.rules.first_trick_points:
            yield _Restriction(
                lambda card: card not in PENALTY_CARDS,
                "Hearts and the queen of spades are barred from the first trick",
            )

    def _lead_restrictions(self) -> Iterator[_Restriction]:
        if self.is_first_trick:
            lowest = min(self.hand)
            yield _Restriction(
                lambda card: card == lowest,
                f"The lowest of the {lowest.suit.name.lower()} opens the deal",
            )
        yield _Restriction(lambda card: not card.is_joker, "A joker cannot be led")
        if not self.hearts_broken:
            yield _Restriction(
                lambda card: card.suit is not Suit.HEARTS,
                "Hearts cannot be led until one has been played",
            )


def _either(choices: Cards) -> str:
    faces = list(dict.fromkeys(str(card) for card in choices))
    if len(faces) > _MOST_CARDS_SUGGESTED:
        return f"another card, such as {faces[0]}"
    return " or ".join(filter(None, [", ".join(faces[:-1]), faces[-1]]))
