"""The `beginner` level: it minds the trick in front of it, and neither counts suits nor plans."""

import random

from engine.computer.players.habits import is_winning
from engine.rules import (
    PASS_SIZE,
    QUEEN_OF_SPADES,
    Card,
    Cards,
    SeatView,
    Trick,
    card_values,
    codes,
    deck,
    points,
)

# How often it ducks with a low card, which leaves it the high ones for the end of the deal.
# This sets its strength, which benchmarks/novice.py measures.
_LOW_DUCKS = 0.2


def choose_as_beginner(view: SeatView, seed: int) -> Cards:
    # The hand is in the seed so that one seed does not make the same slip at every turn.
    beginner = _Beginner(view, random.Random(f"{seed} {codes(view.hand)}"))
    return beginner.cards_to_pass() if view.must_pass else (beginner.card_to_play(),)


class _Beginner:
    def __init__(self, view: SeatView, rng: random.Random) -> None:
        self._view, self._game, self._rng = view, view.public, rng
        self._values = card_values(view.public.rules)
        trick = view.public.trick
        self._seen = set(view.hand).union(*view.public.taken, trick.cards if trick else ())

    def cards_to_pass(self) -> Cards:
        by_fear = sorted(self._view.hand, key=lambda card: card.rank + 2 * self._value(card))
        return tuple(sorted(by_fear[-PASS_SIZE:]))

    def card_to_play(self) -> Card:
        trick, legal = self._game.trick, self._view.legal
        assert trick is not None
        if not trick.cards:
            return self._lead()
        winning = [card for card in legal if is_winning(card, trick)]
        if gains := [card for card in winning if self._gains(card, trick)]:
            return min(gains, key=lambda card: (self._cost_of_winning(card, trick), -card.rank))
        if len(winning) < len(legal):
            return self._duck(trick, winning)
        order = -1 if _is_last(trick) else 1
        return min(legal, key=lambda card: (self._cost_of_winning(card, trick), order * card.rank))

    def _lead(self) -> Card:
        """Lead the lowest card of any suit that looks safe, with no thought of what is left."""
        least = min(map(self._risk_of_leading, self._view.legal))
        safest = [card for card in self._view.legal if self._risk_of_leading(card) == least]
        suit = self._rng.choice(safest).suit
        return min(card for card in safest if card.suit is suit)

    def _risk_of_leading(self, card: Card) -> float:
        if self._value(card) < 0 and self._is_highest_left(card):
            return self._value(card)
        return abs(self._value(card)) + 5 * self._could_catch_the_queen(card)

    def _gains(self, card: Card, trick: Trick) -> bool:
        """Say whether winning with a card goes for a bonus that outweighs the trick's points."""
        if self._value(card) < 0 and not self._is_sure(card, trick):
            return False
        if self._value(card) >= 0 and self._is_partners(trick) and _is_last(trick):
            return False
        return points((*trick.cards, card), self._game.rules) < 0

    def _duck(self, trick: Trick, winning: list[Card]) -> Card:
        losing = [card for card in self._view.legal if card not in winning]
        best = min(losing, key=self._value)
        if self._value(best) < 0 and self._is_partners(trick) and _is_last(trick):
            return best
        penalties = [card for card in losing if self._value(card) > 0]
        drops = [card for card in penalties if not self._hurts_own_side(card, trick)]
        plain = [card for card in losing if self._value(card) == 0]
        if drops:
            worst = max(map(self._value, drops))
            return self._high_or_low([card for card in drops if self._value(card) == worst])
        if plain:
            return max(filter(self._could_catch_the_queen, plain), default=self._high_or_low(plain))
        # Every duck hands over a bonus or hurts its side, so a trick that costs nothing is better.
        is_free = self._is_partners(trick) or points(trick.cards, self._game.rules) <= 0
        if is_free and (harmless := [card for card in winning if self._value(card) == 0]):
            return min(harmless)
        if self._is_partners(trick):
            return best
        return min(losing, key=lambda card: abs(self._value(card)))

    def _high_or_low(self, choices: list[Card]) -> Card:
        pick = min if self._rng.random() < _LOW_DUCKS else max
        return pick(choices, key=lambda card: card.rank)

    def _hurts_own_side(self, card: Card, trick: Trick) -> bool:
        """Say whether a penalty would go to a partner, or end a game that someone else wins."""
        game, rules = self._game, self._game.rules
        cost, takers = points((*trick.cards, card), rules), game.side(trick.winner)
        after = [
            total + game.points[seat] + cost * (seat in takers)
            for seat, total in enumerate(game.totals)
        ]
        ends_game = rules.deals is None and after[trick.winner] >= rules.target
        return self._is_partners(trick) or (ends_game and after[self._view.seat] > min(after))

    def _is_partners(self, trick: Trick) -> bool:
        return trick.winner in self._game.side(self._view.seat)

    def _cost_of_winning(self, card: Card, trick: Trick) -> int:
        """A bonus card that may yet be beaten is worth keeping."""
        value = self._value(card)
        return value if value >= 0 or self._is_sure(card, trick) else -value

    def _is_sure(self, card: Card, trick: Trick) -> bool:
        return _is_last(trick) or self._is_highest_left(card)

    def _is_highest_left(self, card: Card) -> bool:
        """Asked only of bonus cards: even a beginner watches for the few cards above them."""
        cards = deck(self._game.players, self._game.rules)
        return all(each in self._seen for each in cards if each.suit is card.suit and each > card)

    def _could_catch_the_queen(self, card: Card) -> bool:
        is_above = card.suit is QUEEN_OF_SPADES.suit and card > QUEEN_OF_SPADES
        return is_above and QUEEN_OF_SPADES not in self._seen

    def _value(self, card: Card) -> int:
        return self._values.get(card, 0)


def _is_last(trick: Trick) -> bool:
    return len(trick.cards) == trick.players - 1
