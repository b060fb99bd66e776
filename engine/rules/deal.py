"""One deal: the pass and its tricks. A move returns a new deal and leaves the old one as it was."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self, TypeVar

from engine.rules.cards import QUEEN_OF_SPADES, Card, Cards, Suit
from engine.rules.deck import Layout
from engine.rules.errors import IllegalError
from engine.rules.legality import IllegalPlayError, Turn
from engine.rules.options import Rules
from engine.rules.passing import PASS_SIZE, Direction
from engine.rules.scoring import card_values, is_sun
from engine.rules.trick import Trick

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Deal:
    """Everything about a deal, hidden cards included. Players get a view instead."""

    rules: Rules
    layout: Layout
    direction: Direction
    hands: tuple[Cards, ...]
    stock: Cards
    passes: tuple[Cards | None, ...]
    drawn: tuple[Cards, ...]
    taken: tuple[Cards, ...]
    tricks: tuple[Trick, ...] = ()
    trick: Trick | None = None  # None while seats are passing, and after the last trick
    hearts_broken: bool = False

    @classmethod
    def begin(cls, layout: Layout, rules: Rules, direction: Direction) -> Self:
        players = len(layout.hands)
        deal = cls(
            rules=rules,
            layout=layout,
            direction=direction,
            hands=tuple(tuple(sorted(hand)) for hand in layout.hands),
            stock=layout.stock,
            passes=(None,) * players,
            drawn=((),) * players,
            taken=((),) * players,
        )
        return deal if deal.to_pass else deal._open_play()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def to_pass(self) -> tuple[int, ...]:
        """The seats that have yet to choose their pass."""
        if self.direction is Direction.HOLD or None not in self.passes:
            return ()
        return tuple(seat for seat, chosen in enumerate(self.passes) if chosen is None)

    @property
    def to_play(self) -> int | None:
        return None if self.trick is None else self.trick.next_seat

    @property
    def is_over(self) -> bool:
        return not any(self.hands)

    @property
    def is_decided(self) -> bool:
        """Whether no play can change the score: every scoring card is taken, and no sun is on."""
        values = card_values(self.rules)
        if not all(map(values.keys().isdisjoint, self.hands)):
            return False
        gone = sum(card in values for pile in self.taken for card in pile)
        return gone == len(values) and (self.is_over or not is_sun(self.taken, self.rules))

    @property
    def leader_takes_the_rest(self) -> bool:
        """Whether the seat on lead must take every trick that is left, however anyone plays."""
        if self.trick is None or self.trick.cards or self.stock:
            return False
        own = self.hands[self.trick.leader]
        rivals = [hand for hand in self.hands if hand is not own]
        return not any(
            card.is_joker or any(it.suit is card.suit and it > card for it in chain(*rivals))
            for card in own
        )

    @property
    def plays(self) -> Cards:
        """Every card played, in order."""
        under_way = self.trick.cards if self.trick else ()
        return tuple(card for trick in self.tricks for card in trick.cards) + under_way

    def received(self, seat: int) -> Cards:
        """Return the cards passed to a seat, which it sees only when everyone has chosen."""
        if self.to_pass:
            return ()
        return self.passes[(seat - self.direction.offset(self.players)) % self.players] or ()

    def legal_cards(self) -> Cards:
        """Return the cards that the seat to play may choose from."""
        return () if self.trick is None else self._turn(self.trick).legal_cards()

    def pass_cards(self, seat: int, chosen: Iterable[Card]) -> Self:
        """Record a seat's pass. The cards change hands when the last seat has chosen."""
        if self.direction is Direction.HOLD:
            raise IllegalError("There is no pass on this deal.")
        if seat not in self.to_pass:
            raise IllegalError("You have already passed.")
        given = tuple(sorted(chosen))
        if len(given) != PASS_SIZE or len(set(given)) != PASS_SIZE:
            raise IllegalError("A pass is three different cards.")
        for card in given:
            if card not in self.hands[seat]:
                raise IllegalError(f"{card} is not in your hand, so it cannot be passed.")
        deal = replace(self, passes=_with(self.passes, seat, given))
        return deal if deal.to_pass else deal._exchange()._open_play()

    def play(self, card: Card) -> Self:
        """Play a card for the seat whose turn it is."""
        if self.trick is None:
            raise IllegalError(
                "This deal is over." if self.is_over else "Everyone must pass before any play."
            )
        if objection := self._turn(self.trick).objection(card):
            raise IllegalPlayError(objection)
        seat = self.trick.next_seat
        trick = self.trick._replace(cards=(*self.trick.cards, card))
        hand = tuple(held for held in self.hands[seat] if held != card)
        deal = replace(self, hands=_with(self.hands, seat, hand), trick=trick)
        return deal._gather(trick) if trick.is_complete else deal

    def _turn(self, trick: Trick) -> Turn:
        hand = self.hands[trick.next_seat]
        return Turn(hand, trick, self.rules, not self.tricks, self.hearts_broken)

    def _exchange(self) -> Self:
        hands = tuple(
            tuple(sorted({*hand, *self.received(seat)}.difference(self.passes[seat] or ())))
            for seat, hand in enumerate(self.hands)
        )
        return replace(self, hands=hands)

    def _open_play(self) -> Self:
        # Cards sort clubs, diamonds, spades: the order in which the opening lead is sought.
        leader = min(range(self.players), key=lambda seat: self.hands[seat][0])
        return replace(self, trick=Trick(self.players, leader))

    def _gather(self, trick: Trick) -> Self:
        winner = trick.winner
        breaks_hearts = any(card.suit is Suit.HEARTS for card in trick.cards) or (
            self.rules.queen_breaks_hearts and QUEEN_OF_SPADES in trick.cards
        )
        deal = replace(
            self,
            tricks=(*self.tricks, trick),
            taken=_with(self.taken, winner, self.taken[winner] + trick.cards),
            hearts_broken=self.hearts_broken or breaks_hearts,
            trick=None if self.is_over else Trick(self.players, winner),
        )
        return deal._draw(winner)._draw(1 - winner) if deal.stock else deal

    def _draw(self, seat: int) -> Self:
        top = self.stock[0]
        return replace(
            self,
            stock=self.stock[1:],
            hands=_with(self.hands, seat, tuple(sorted((*self.hands[seat], top)))),
            drawn=_with(self.drawn, seat, (*self.drawn[seat], top)),
        )


def _with(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
