"""The `easy` level: pass dangerous cards, duck, drop the queen, stop a moon."""

from engine.computer.model.bits import to_bits, to_cards
from engine.computer.model.position import seen_from
from engine.computer.model.sound_moves import sound_moves
from engine.rules import (
    PASS_SIZE,
    QUEEN_OF_SPADES,
    Card,
    Cards,
    SeatView,
    Suit,
    Trick,
    card_values,
    deck,
    moon_cards,
)
from engine.rules.scoring import pooled

_SPADES_TO_GUARD_THE_QUEEN = 5  # herself included
_MOON_ALARM = 7  # cards of the moon in one pile, and none in any other
_MOON_ALARM_WITH_QUEEN = 5


def choose_by_habit(view: SeatView) -> Cards:
    """Choose without looking ahead."""
    habits = _Habits(view)
    return habits.cards_to_pass() if view.must_pass else (habits.card_to_play(),)


def unseen_cards(view: SeatView) -> Cards:
    """Return the cards in other hands or in the stock."""
    public = view.public
    seen = set(view.hand).union(*public.taken, public.trick.cards if public.trick else ())
    return tuple(card for card in deck(public.players, public.rules) if card not in seen)


def lone_collector(view: SeatView) -> int | None:
    """Return the first seat of the side that has taken cards of the moon, if exactly one has."""
    public, needed = view.public, moon_cards(view.public.rules)
    firsts = {public.side(s)[0] for s, pile in enumerate(public.taken) if needed.intersection(pile)}
    return firsts.pop() if len(firsts) == 1 else None


def rival_collection(view: SeatView) -> tuple[tuple[int, ...], frozenset[Card]]:
    """Return the seats and the cards of a rival side that alone has cards of the moon."""
    public, seat = view.public, lone_collector(view)
    if seat is None or seat in public.side(view.seat):
        return (), frozenset()
    pile = pooled(public.taken, public.rules)[seat]
    return public.side(seat), moon_cards(public.rules).intersection(pile)


def is_beaten(side: tuple[int, ...], trick: Trick) -> bool:
    """Say whether every seat of a side has played to a trick, and none is winning it."""
    return trick.winner not in side and set(side) <= dict(trick.plays).keys()


def is_winning(card: Card, trick: Trick) -> bool:
    """Say whether a card would be the highest of the trick so far."""
    return trick._replace(cards=(*trick.cards, card)).winner == trick.next_seat


class _Habits:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._values = card_values(view.public.rules)
        self._unseen = unseen_cards(view)

    def cards_to_pass(self) -> Cards:
        return tuple(sorted(sorted(self._view.hand, key=self._danger)[-PASS_SIZE:]))

    def card_to_play(self) -> Card:
        trick = self._view.public.trick
        assert trick is not None
        legal = to_cards(sound_moves(seen_from(self._view), to_bits(self._view.legal)))
        if trick.suit is None:
            return min(legal, key=self._risk_of_leading)
        winning = [card for card in legal if is_winning(card, trick)]
        losing = [card for card in legal if card not in winning]
        if _is_last(trick) and winning:
            cheapest = min(winning, key=lambda card: (self._value(card), -card.rank))
            if self._value(cheapest) < 0 > sum(map(self._value, (*trick.cards, cheapest))):
                return cheapest  # its own bonus outweighs the trick's points
        if shooters := self._moon_threat():
            return self._defend(trick, shooters, winning, losing)
        bonus = max(-sum(map(self._value, trick.cards)) - 1, 0)
        harmless = [card for card in winning if self._value(card) <= bonus]
        if harmless and self._is_worth_taking(trick, max(harmless), losing):
            return max(harmless, key=lambda card: (-self._value(card) * _is_last(trick), card))
        if losing:
            if trick.winner in self._view.public.side(self._view.seat):
                losing = [card for card in losing if self._value(card) <= 0] or losing
            return max(losing, key=self._danger)
        choices = [card for card in winning if not self._is_costly_spade(card)] or winning
        return max(choices) if _is_last(trick) else min(choices)

    def _is_worth_taking(self, trick: Trick, card: Card, losing: list[Card]) -> bool:
        at_stake = sum(map(self._value, trick.cards))
        if at_stake < 0:
            return True
        if at_stake > 0 or any(self._value(each) > 0 for each in losing):
            return False
        if not self._view.public.tricks and trick.suit is Suit.CLUBS:
            return True  # nearly everyone can follow to the first trick
        return _is_last(trick) or (self._value(card) < 0 and not self._higher_unseen(card))

    def _moon_threat(self) -> tuple[int, ...]:
        side, pile = rival_collection(self._view)
        alarm = _MOON_ALARM_WITH_QUEEN if QUEEN_OF_SPADES in pile else _MOON_ALARM
        return side if len(pile) >= alarm else ()

    def _defend(
        self, trick: Trick, shooters: tuple[int, ...], winning: list[Card], losing: list[Card]
    ) -> Card:
        """Take a heart, or give one to someone else, and keep the high cards until then."""
        has_heart = any(card.suit is Suit.HEARTS for card in trick.cards)
        if winning and has_heart and not any(map(self._is_costly_spade, trick.cards)):
            return max(winning, key=lambda card: (not self._is_costly_spade(card), card))
        if losing and (is_beaten(shooters, trick) or QUEEN_OF_SPADES in losing):
            return max(losing, key=self._danger)
        return min(losing or winning, key=lambda card: (abs(self._value(card)), card.rank))

    def _danger(self, card: Card) -> float:
        """Rate how much a seat would like to be rid of a card, roughly on the scale of ranks."""
        value = self._value(card)
        if value < 0:
            return value
        if card.is_joker:
            return 12 + value
        length = sum(held.suit is card.suit for held in self._view.hand)
        if card.suit is Suit.SPADES:
            is_guarded = self._view.must_pass and length >= _SPADES_TO_GUARD_THE_QUEEN
            queen_is_out = QUEEN_OF_SPADES in self._unseen or QUEEN_OF_SPADES in self._view.hand
            if card == QUEEN_OF_SPADES:
                return 0 if is_guarded else 40
            if queen_is_out:
                return 30 if card > QUEEN_OF_SPADES and not is_guarded else card.rank / 4
        return card.rank + 2 * value - length / 2

    def _risk_of_leading(self, card: Card) -> float:
        """Rate a lead by the share of its suit that can duck under it."""
        others = sum(each.suit is card.suit for each in self._unseen)
        higher = self._higher_unseen(card)
        if self._value(card) < 0:
            return 2 if higher else -1
        risk = 1 - higher / others if others else 1.5
        if card.suit is Suit.SPADES:
            could_catch_queen = card > QUEEN_OF_SPADES and QUEEN_OF_SPADES in self._unseen
            if could_catch_queen or self._is_costly_spade(card):
                risk += 2 * risk + 0.5
            elif QUEEN_OF_SPADES in self._view.hand:
                risk += 0.5
            elif QUEEN_OF_SPADES in self._unseen and max(self._spades()) < QUEEN_OF_SPADES:
                risk = -0.1  # draws out the queen at no risk
        return risk + card.rank / 1000

    def _is_costly_spade(self, card: Card) -> bool:
        return card.suit is Suit.SPADES and self._value(card) > 0

    def _spades(self) -> list[Card]:
        return [card for card in self._view.hand if card.suit is Suit.SPADES]

    def _higher_unseen(self, card: Card) -> int:
        return sum(each.suit is card.suit and each > card for each in self._unseen)

    def _value(self, card: Card) -> int:
        return self._values.get(card, 0)


def _is_last(trick: Trick) -> bool:
    return len(trick.cards) == trick.players - 1
