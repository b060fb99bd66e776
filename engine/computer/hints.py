"""Say what a move does, from facts that the player can check at the table.

A hint shows the face of no unseen card, so that it never looks like a peek at another hand.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.computer.bits import count
from engine.computer.habits import is_winning, lone_collector, unseen_cards
from engine.computer.position import distinct_moves, is_decided, seen_from
from engine.rules import (
    QUEEN_OF_SPADES,
    SUITS,
    Card,
    Cards,
    SeatView,
    Suit,
    Trick,
    card_values,
    moon_cards,
)

_MOON_IN_REACH = 0.3  # the share of playouts
_MOON_WORRY = 4  # cards of the moon in one pile, and none in any other
_HIGH_RANK = 10
_SHORT_SUIT = 2
_FACTS_IN_A_PASS = 2
_NOTHING_STANDS_OUT = "No one reason stands out: it just looks best for the rest of the deal."


class Hint(NamedTuple):
    cards: Cards
    reason: str


def explain(view: SeatView, chosen: Cards, moon_chance: float = 0) -> Hint:
    """Give a choice the most telling reason that is true of it."""
    return Hint(chosen, next(_reasons(view, chosen, moon_chance), _NOTHING_STANDS_OUT))


def _reasons(view: SeatView, chosen: Cards, moon_chance: float) -> Iterator[str]:
    if len(view.legal) == 1:
        yield "It is the only card you may play."
    if moon_chance >= _MOON_IN_REACH:
        yield (
            f"The moon is in reach: you shot it in {moon_chance:.0%} of the ways I played this out."
        )
    trick = view.public.trick
    if trick is None:
        if facts := list(_pass_facts(view, chosen))[:_FACTS_IN_A_PASS]:
            yield f"This {', and '.join(facts)}."
        return
    position = seen_from(view)
    if is_decided(position):
        yield "Every scoring card has been taken, so any card will do."
    if count(distinct_moves(position)) == 1:
        yield "Your choices are equals: no card still in play ranks between them."
    play = _Play(view, trick, chosen[0])
    if not is_winning(play.card, trick) or play.card.is_joker:
        yield from play.reasons_to_lose()
    elif trick.suit is None:
        yield from play.reasons_to_lead()
    else:
        yield from play.reasons_to_overtake()


def _pass_facts(view: SeatView, given: Cards) -> Iterator[str]:
    kept = [card for card in view.hand if card not in given]
    values = card_values(view.public.rules)
    top_spades = [card for card in given if card.suit is Suit.SPADES and card > QUEEN_OF_SPADES]
    if QUEEN_OF_SPADES in given:
        yield f"gets rid of {QUEEN_OF_SPADES} and her 13 points"
    elif top_spades and QUEEN_OF_SPADES not in kept:
        yield f"sheds {_listed(top_spades)}, which could catch the queen"
    left = {_name(suit): len(_of_suit(kept, suit)) for suit in SUITS if _of_suit(given, suit)}
    if emptied := [suit for suit, length in left.items() if not length]:
        yield f"empties your {_listed(emptied)}, so you can discard on them unless you get more"
    high = [c for c in given if c.rank >= _HIGH_RANK and c.suit is not Suit.SPADES]
    if high := [card for card in high if values.get(card, 0) >= 0]:
        yield f"parts with {_listed(high)}, high enough to win tricks you do not want"
    if shortened := [suit for suit, length in left.items() if 0 < length <= _SHORT_SUIT]:
        yield f"leaves you short of {_listed(shortened)}, so you can run out of them sooner"


class _Play:
    def __init__(self, view: SeatView, trick: Trick, card: Card) -> None:
        self.card = card
        self._view = view
        self._trick = trick
        self._values = card_values(view.public.rules)
        self._value = self._values.get(card, 0)
        self._unseen = unseen_cards(view)
        self._rivals = _of_suit(self._unseen, card.suit)
        self._higher = [rival for rival in self._rivals if rival > card]
        self._suit = _name(card.suit)
        self._is_last = len(trick.cards) == trick.players - 1

    def reasons_to_lead(self) -> Iterator[str]:
        card, rivals, higher = self.card, self._rivals, self._higher
        if self._value < 0 and not higher:
            yield f"Nothing can beat {card}, and taking it is worth {_signed(self._value)}."
        if not rivals:
            yield f"Nobody else has any {self._suit}, so {card} keeps the lead."
        if card.suit is Suit.SPADES and card < QUEEN_OF_SPADES and QUEEN_OF_SPADES in rivals:
            yield "It helps force out the queen of spades, who would win the trick herself."
        if len(higher) == len(rivals):
            yield f"{card} is below every unseen card of its suit: anyone who follows beats it."
        yield from self._emptying()
        if 2 * len(higher) >= len(rivals):
            yield f"Of the {len(rivals)} unseen {self._suit}, {len(higher)} would beat {card}."
        if len(rivals) >= 2 * self._trick.players - 1:
            yield f"With {len(rivals)} {self._suit} still unseen, it is a good time to use {card}."
        if higher:
            yield f"An unseen card of its suit would beat {card}, taking the lead from you."
        else:
            yield f"{card} is higher than every unseen card of its suit, so you keep the lead."

    def reasons_to_overtake(self) -> Iterator[str]:
        card, trick = self.card, self._trick
        at_stake = sum(self._values.get(each, 0) for each in (*trick.cards, card))
        is_certain = self._is_last or not self._higher
        if is_certain and self._moon_threat() is not None and self._holds_moon_card():
            yield "One player has every penalty card so far: taking this trick stops the moon."
        if at_stake < 0:
            verb = "takes" if is_certain else "tries for"
            yield f"{card} {verb} a trick worth {_signed(at_stake)} so far."
        if self._is_last and not at_stake:
            yield f"You play last and the trick costs nothing, so it is a free way to use {card}."
        if all(is_winning(other, trick) for other in self._view.legal):
            if is_certain:
                yield f"You cannot duck, so use up {card} while you take the trick."
            yield f"You cannot duck, but an unseen card of its suit would beat {card}."
        if not self._view.public.tricks and not at_stake and not self._view.public.stock_size:
            yield f"Most players can follow to the first trick, so it is a good time to use {card}."
        lower = [each for each in _of_suit(self._view.hand, card.suit) if each < card]
        if lower:
            cost = f"stands at {at_stake}" if at_stake else "has no points yet"
            yield f"The trick {cost}: use {card} now and keep {lower[0]} to duck with later."

    def reasons_to_lose(self) -> Iterator[str]:
        card, trick = self.card, self._trick
        if trick.suit is None and all(each.is_joker for each in self._view.hand):
            return  # a trick of jokers alone could still go to this seat
        beaten = [seat for seat, _ in trick.plays if seat != trick.winner]
        if self._moon_threat() in beaten and self._holds_moon_card():
            yield "The player who could shoot the moon has lost this trick: points in it stop them."
        if card == QUEEN_OF_SPADES:
            yield f"{card} cannot win this trick, so someone else takes her 13 points."
        if card.suit is Suit.SPADES and card > QUEEN_OF_SPADES and QUEEN_OF_SPADES in self._unseen:
            yield f"It sheds {card} safely, before it can catch the queen."
        if card.suit is trick.suit:
            yield self._ducking()
        if self._value > 0:
            points = "1 point" if self._value == 1 else f"{self._value} points"
            yield f"{card} cannot win this trick, so someone else takes its {points}."
        if card.is_joker:
            yield "A joker never wins a trick, and it saves your other cards."
        yield from self._emptying()
        if len(self._rivals) > 2 * len(self._higher):
            yield f"{card} beats most unseen {self._suit}, and here it wins no trick."
        yield f"You cannot follow suit, and {card} is the card you can best spare."

    def _ducking(self) -> str:
        top = max(_of_suit(self._trick.cards, self.card.suit))
        ducks = [card for card in _of_suit(self._view.hand, top.suit) if card < top]
        if len(ducks) > 1 and self.card == max(ducks):
            return f"{self.card} is your highest card that still ducks under {top}."
        return f"{self.card} ducks under {top}, so someone else takes the trick."

    def _emptying(self) -> Iterator[str]:
        hand = self._view.hand
        if self._rivals and len(_of_suit(hand, self.card.suit)) == 1 and len(hand) > 2:
            yield f"{self.card} is the last of your {self._suit}, so then you can discard on them."

    def _moon_threat(self) -> int | None:
        seat, public = lone_collector(self._view), self._view.public
        if seat is None or seat == self._view.seat:
            return None
        collected = moon_cards(public.rules).intersection(public.taken[seat])
        return seat if len(collected) >= _MOON_WORRY else None

    def _holds_moon_card(self) -> bool:
        return not moon_cards(self._view.public.rules).isdisjoint((*self._trick.cards, self.card))


def _of_suit(cards: Iterable[Card], suit: Suit) -> list[Card]:
    return [card for card in cards if card.suit is suit]


def _name(suit: Suit) -> str:
    return suit.name.lower()


def _listed(things: Iterable[object]) -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} and {last}" if most else last


def _signed(points: int) -> str:
    return str(points).replace("-", "−")
