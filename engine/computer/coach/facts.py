"""What a move does, as far as the seat can tell from its position."""

from collections.abc import Iterable, Iterator

from engine.computer.coach.reasons import Claim, Fact
from engine.computer.model.bits import count
from engine.computer.model.position import distinct_moves, is_decided, seen_from
from engine.computer.players.habits import is_beaten, is_winning, rival_collection, unseen_cards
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
    points,
)

_MOON_THREAT = 4  # cards of the moon in one pile, and none in any other
_HIGH_RANK = 10
_SHORT_SUIT = 2
_GUARDS = 3  # lower spades to play while the queen waits


def why_no_choice(view: SeatView) -> Fact | None:
    """Say why a seat has nothing to decide, if that is so."""
    if len(view.legal) == 1:
        return Fact(Claim.ONLY_CARD)
    position = seen_from(view)
    if is_decided(position):
        return Fact(Claim.NOTHING_TO_SCORE)
    return Fact(Claim.EQUAL_CARDS) if count(distinct_moves(position)) == 1 else None


def queen_fact(view: SeatView, move: Cards) -> Fact | None:
    """Say what becomes of the queen, if the move uses her or misses a chance to be rid of her."""
    queen, trick = QUEEN_OF_SPADES, view.public.trick
    if queen not in (view.legal or view.hand):
        return None
    if queen not in move:
        if trick and is_winning(queen, trick):
            return None
        guards = [c for c in _of_suit(view.hand, Suit.SPADES) if c < queen and c not in move]
        claim = Claim.QUEEN_GUARDED if len(guards) >= _GUARDS else Claim.QUEEN_KEPT
    elif trick is None:
        is_to_partner = view.public.receiver(view.seat) in view.public.side(view.seat)
        claim = Claim.QUEEN_SHARED if is_to_partner else Claim.QUEEN_PASSED
    elif _Play(view, trick, queen).partner_may_win():
        claim = Claim.QUEEN_SHARED
    elif not is_winning(queen, trick):
        claim = Claim.QUEEN_GIVEN
    else:
        claim = Claim.QUEEN_TAKEN if _Play(view, trick, queen).must_win else Claim.QUEEN_RISKED
    return Fact(claim, (queen,), card_values(view.public.rules)[queen])


def facts(view: SeatView, move: Cards, trick_odds: Fact | None = None) -> list[Fact]:
    """List what is true of a move, the most telling first.

    `trick_odds` is what playouts say of a trick whose winner the position leaves open.
    """
    trick = view.public.trick
    if trick is None:
        return list(_pass_facts(view, move))
    play = _Play(view, trick, move[0])
    if play.card.is_joker and not trick.cards:
        return []  # a trick of jokers alone would go to this seat
    if play.must_win:
        return list(play.sure_winner())
    return list(play.contender(trick_odds) if is_winning(play.card, trick) else play.loser())


def points_taken_by(view: SeatView, move: Cards) -> Fact | None:
    """Say what a move would cost at once, if it is sure to take a trick with points."""
    trick = view.public.trick
    if trick is None or not _Play(view, trick, move[0]).must_win:
        return None
    cost = points((*trick.cards, *move), view.public.rules)
    return Fact(Claim.OTHER_TAKES_POINTS, move, cost) if cost > 0 else None


def _pass_facts(view: SeatView, given: Cards) -> Iterator[Fact]:
    kept = [card for card in view.hand if card not in given]
    values = card_values(view.public.rules)
    if (top := tuple(filter(_is_top_spade, given))) and QUEEN_OF_SPADES not in kept:
        yield Fact(Claim.SHEDS_TOP_SPADES, top)
    left = {suit: len(_of_suit(kept, suit)) for suit in SUITS if _of_suit(given, suit)}
    yield from (Fact(Claim.PASSES_SUIT, suit=suit) for suit in left if not left[suit])
    if high := tuple(c for c in given if c.rank >= _HIGH_RANK and values.get(c, 0) >= 0):
        yield Fact(Claim.SHEDS_HIGH_CARDS, high)
    for suit, length in left.items():
        if 0 < length <= _SHORT_SUIT:
            yield Fact(Claim.SHORTENS_SUIT, number=length, suit=suit)


class _Play:
    def __init__(self, view: SeatView, trick: Trick, card: Card) -> None:
        self.card = card
        self._view = view
        self._trick = trick
        self._value = points([card], view.public.rules)
        self._at_stake = points(trick.cards, view.public.rules) + self._value
        self._unseen = unseen_cards(view)
        self._rivals = _of_suit(self._unseen, card.suit)
        self._higher = sum(rival > card for rival in self._rivals)
        self._others_held = len(_of_suit(view.hand, card.suit)) - 1
        self._is_last = len(trick.cards) == trick.players - 1
        self.must_win = is_winning(card, trick) and (self._is_last or not self._higher)

    def partner_may_win(self) -> bool:
        trick = self._trick._replace(cards=(*self._trick.cards, self.card))
        partner = tuple(s for s in self._view.public.side(self._view.seat) if s != self._view.seat)
        top = dict(trick.plays)[trick.winner]
        is_open = top.is_joker or any(card > top for card in _of_suit(self._unseen, top.suit))
        return trick.winner in partner or (is_open and not is_beaten(partner, trick))

    def sure_winner(self) -> Iterator[Fact]:
        if self._moon_threat():
            yield self._fact(Claim.STOPS_MOON)
        if self._at_stake < 0:
            yield self._fact(Claim.TAKES_BONUS, self._at_stake)
        if self._is_last and not self._at_stake:
            yield self._fact(Claim.FREE_TRICK)
        if self.card == max(self._view.legal) and self._wins_anyway():
            yield self._fact(Claim.CANNOT_DUCK)
        lowest = min(_of_suit(self._view.hand, self.card.suit))
        if (
            self._at_stake > 0
            and any(lowest < rival for rival in self._rivals)
            and lowest < self.card
        ):
            yield Fact(Claim.SAVES_LOW_CARD, (self.card,), self._at_stake, second=lowest)
        yield from self._emptying()
        yield self._fact(Claim.TAKES_LEAD)

    def contender(self, trick_odds: Fact | None) -> Iterator[Fact]:
        if self._at_stake < 0 and self._value >= 0:
            yield self._fact(Claim.TRIES_FOR_BONUS, self._at_stake)
        is_lead_below_queen = not self._trick.cards and self.card < QUEEN_OF_SPADES
        if is_lead_below_queen and QUEEN_OF_SPADES in self._rivals:
            yield self._fact(Claim.DRAWS_QUEEN)
        yield from self._emptying()
        yield trick_odds or self._fact(Claim.CAN_BE_BEATEN, self._higher)

    def loser(self) -> Iterator[Fact]:
        card, trick = self.card, self._trick
        if (shooters := self._moon_threat()) and is_beaten(shooters, trick):
            yield self._fact(Claim.STOPS_MOON)
        if _is_top_spade(card) and QUEEN_OF_SPADES in self._unseen:
            yield self._fact(Claim.SHEDS_TOP_SPADES)
        if card.suit is trick.suit:
            yield self._duck()
        if self._value > 0 and not self.partner_may_win():
            yield self._fact(Claim.GIVES_POINTS, self._value)
        if card.is_joker:
            yield self._fact(Claim.JOKER)
            return
        yield from self._emptying()
        if card.suit is not trick.suit:
            yield from self._discard()

    def _duck(self) -> Fact:
        top = max(_of_suit(self._trick.cards, self.card.suit))
        ducks = [card for card in _of_suit(self._view.hand, top.suit) if card < top]
        is_highest = len(ducks) > 1 and self.card == max(ducks)
        return Fact(Claim.HIGHEST_DUCK if is_highest else Claim.DUCKS, (self.card,), second=top)

    def _discard(self) -> Iterator[Fact]:
        if len(self._rivals) > 2 * self._higher and self._value >= 0:
            yield self._fact(Claim.SHEDS_HIGH_CARDS)
        if 0 < self._others_held <= _SHORT_SUIT and self._can_use_a_void():
            yield self._fact(Claim.SHORTENS_SUIT, self._others_held)
        yield Fact(Claim.DISCARDS, (self.card,), suit=self._trick.suit)

    def _emptying(self) -> Iterator[Fact]:
        if not self._others_held and self._can_use_a_void():
            yield self._fact(Claim.EMPTIES_SUIT)

    def _can_use_a_void(self) -> bool:
        """Say whether this suit can still be led once the seat has run out of it."""
        has_time = len(self._view.hand) > self._others_held + 2
        return has_time and len(self._rivals) > 1 and not self._view.public.stock_size

    def _wins_anyway(self) -> bool:
        view, trick = self._view, self._trick
        return trick.suit is not None and _Play(view, trick, min(view.legal)).must_win

    def _moon_threat(self) -> tuple[int, ...]:
        """Return a rival side that is well on its way to a moon, and needs this trick for it."""
        if moon_cards(self._view.public.rules).isdisjoint((*self._trick.cards, self.card)):
            return ()
        side, pile = rival_collection(self._view)
        return side if len(pile) >= _MOON_THREAT else ()

    def _fact(self, claim: Claim, number: int = 0) -> Fact:
        return Fact(claim, (self.card,), number, self.card.suit)


def _is_top_spade(card: Card) -> bool:
    return card.suit is Suit.SPADES and card > QUEEN_OF_SPADES


def _of_suit(cards: Iterable[Card], suit: Suit) -> list[Card]:
    return [card for card in cards if card.suit is suit]
