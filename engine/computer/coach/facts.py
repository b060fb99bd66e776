"""What a move does, as far as the seat can tell from its position, the most telling first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.computer.coach.reasons import Claim, Fact
from engine.computer.model.bits import count
from engine.computer.model.position import distinct_moves, is_decided, seen_from
from engine.computer.players.habits import is_winning, unseen_cards
from engine.rules import (
    QUEEN_OF_SPADES,
    Card,
    Cards,
    SeatView,
    Suit,
    card_values,
    moon_cards,
    points,
)
from engine.rules.cards import SUITS

_HIGH_RANK = 10
_SHORT_SUIT = 2
_GUARDS = 3  # lower spades to play while the queen waits
_LIKELY, _UNLIKELY, _LOW_RISK = 0.7, 0.35, 0.25  # shares of the playouts


class Odds(NamedTuple):
    """Of the trick under way, for the seat that plays a card to it."""

    of_winning: float
    of_points: float  # of winning it with a penalty in it


OddsOf = Callable[[Card], Odds]


def why_no_choice(view: SeatView) -> Fact | None:
    """Say why a seat has nothing to decide, if that is so."""
    if len(view.legal) == 1:
        return Fact(Claim.ONLY_CARD)
    position = seen_from(view)
    if is_decided(position):
        return Fact(Claim.NOTHING_TO_SCORE)
    return Fact(Claim.EQUAL_CARDS) if count(distinct_moves(position)) == 1 else None


def are_equal(view: SeatView, move: Cards, other: Cards) -> bool:
    """Say whether two moves are the same, or cards that score alike with none in play between."""
    differing = sorted(set(move) ^ set(other))
    if len(differing) != 2:
        return not differing
    low, high = differing
    trick, rules = view.public.trick, view.public.rules
    in_play = (*unseen_cards(view), *(trick.cards if trick else ()))
    worth = [(it.suit, points([it], rules), it in moon_cards(rules)) for it in differing]
    return worth[0] == worth[1] and not any(low < card < high for card in in_play)


def highest_that_does_the_same(view: SeatView, move: Cards) -> list[Cards]:
    """List the highest card of a move's suit that also wins or also loses, if there is one."""
    if (trick := view.public.trick) is None or move[0].is_joker:
        return []
    card, rules = move[0], view.public.rules
    alike: list[Cards] = [
        (it,)
        for it in of_suit(view.legal, card.suit)
        if it > card
        and is_winning(it, trick) == is_winning(card, trick)
        and points([it], rules) == points([card], rules)
    ]
    return alike[-1:]


def facts(view: SeatView, move: Cards, odds_of: OddsOf | None = None) -> list[Fact]:
    """List what is true of a move for someone who avoids points. Playouts give `odds_of`."""
    if view.must_pass:
        return list(_pass_facts(view, move))
    play = Play(view, move[0], odds_of)
    if not play.trick.cards:
        found = play.as_lead()
    else:
        found = play.as_winner() if play.is_ahead else play.as_loser()
    return [*filter(None, [play.queen_played()]), *found]


def queen_kept(view: SeatView, move: Cards) -> Fact | None:
    """Note a chance to be rid of the queen that the move does not take."""
    queen, trick = QUEEN_OF_SPADES, view.public.trick
    if queen in move or queen not in (view.legal or view.hand):
        return None
    if trick and is_winning(queen, trick):
        return None
    guards = [it for it in of_suit(view.hand, Suit.SPADES) if it < queen and it not in move]
    if len(guards) >= _GUARDS:
        return _of_queen(view, Claim.QUEEN_GUARDED)
    return _of_queen(view, Claim.QUEEN_KEPT if view.must_pass else Claim.QUEEN_WAITS)


def _pass_facts(view: SeatView, given: Cards) -> Iterator[Fact]:
    kept, public = [card for card in view.hand if card not in given], view.public
    values = card_values(public.rules)
    if QUEEN_OF_SPADES in given:
        is_to_partner = public.receiver(view.seat) in public.side(view.seat)
        yield _of_queen(view, Claim.QUEEN_TO_PARTNER if is_to_partner else Claim.QUEEN_PASSED)
    if (top := tuple(filter(is_top_spade, given))) and QUEEN_OF_SPADES not in kept:
        yield Fact(Claim.SHEDS_TOP_SPADES, top)
    left = {suit: len(of_suit(kept, suit)) for suit in SUITS if of_suit(given, suit)}
    left.pop(Suit.SPADES, None)  # of which it is safer to have many
    if emptied := tuple(card for card in given if left.get(card.suit) == 0):
        yield Fact(Claim.PASSES_SUIT, emptied)
    high = [it for it in given if it.rank >= _HIGH_RANK and values.get(it, 0) >= 0]
    if hearts := tuple(of_suit(high, Suit.HEARTS)):
        yield Fact(Claim.SHEDS_HIGH_HEARTS, hearts)
    if others := tuple(it for it in high if it.suit in (Suit.CLUBS, Suit.DIAMONDS)):
        yield Fact(Claim.SHEDS_HIGH_CARDS, others)
    if short := [suit for suit, length in left.items() if 0 < length <= _SHORT_SUIT]:
        suit = min(short, key=left.__getitem__)
        yield Fact(Claim.SHORTENS_SUIT, number=left[suit], suit=suit)


class Play:
    """One card, on its way to the trick."""

    def __init__(self, view: SeatView, card: Card, odds_of: OddsOf | None = None) -> None:
        assert view.public.trick is not None
        self.card, self.trick = card, view.public.trick
        self._view, self._odds_of = view, odds_of
        self._values = card_values(view.public.rules)
        self.value = self._values.get(card, 0)
        self.at_stake = points((*self.trick.cards, card), view.public.rules)
        self._unseen = unseen_cards(view)
        self._rivals = of_suit(self._unseen, card.suit)
        self._higher = sum(rival > card for rival in self._rivals)
        self._held = of_suit(view.hand, card.suit)
        self._lowest = next(it for it in self._held if it == card or not self._is_bonus(it))
        self._is_last = len(self.trick.cards) == self.trick.players - 1
        self.is_ahead = is_winning(card, self.trick) and not card.is_joker
        self.must_win = self.is_ahead and (self._is_last or not self._higher)

    @property
    def is_high(self) -> bool:
        """Whether most of the unseen cards of its suit are lower."""
        return len(self._rivals) > 2 * self._higher

    @property
    def is_low(self) -> bool:
        """Whether most of the unseen cards of its suit are higher."""
        return len(self._rivals) < 2 * self._higher

    @property
    def may_catch_bonus(self) -> bool:
        return any(self._is_bonus(it) and it < self.card for it in self._rivals)

    @property
    def may_be_given_bonus(self) -> bool:
        """Whether it could win a trick on which someone has to drop a bonus card."""
        return self.is_high and any(map(self._is_bonus, self._unseen))

    def partner_may_win(self) -> bool:
        """Say whether a partner is winning the trick, or has yet to play to it."""
        view, played = self._view, dict(self.trick.plays)
        partners = set(view.public.side(view.seat)) - {view.seat}
        is_winning_now = bool(played) and not self.is_ahead and self.trick.winner in partners
        return is_winning_now or (not self.must_win and bool(partners - played.keys()))

    def queen_played(self) -> Fact | None:
        if self.card != QUEEN_OF_SPADES:
            return None
        if self.partner_may_win():
            return _of_queen(self._view, Claim.QUEEN_SHARED)
        if self.must_win and self.trick.cards and self._ducks():
            return None  # it takes her on purpose, which needs a reason
        if self.must_win or not self.is_ahead:
            return _of_queen(self._view, Claim.QUEEN_TAKEN if self.must_win else Claim.QUEEN_GIVEN)
        chance = self._odds_of(self.card).of_winning if self._odds_of else None
        return replace(_of_queen(self._view, Claim.QUEEN_RISKED), chance=chance)

    def as_lead(self) -> Iterator[Fact]:
        if self.card.is_joker:
            return
        if not self._will_likely_lose():
            yield from self._bonus()
        if QUEEN_OF_SPADES in self._rivals and self.card < QUEEN_OF_SPADES:
            yield self._fact(Claim.DRAWS_QUEEN)
        if self._will_likely_lose() and self._has_lower():
            yield Fact(Claim.KEEPS_WAY_OUT, (self.card,), second=self._lowest)
        elif self._will_likely_lose():
            yield self._fact(Claim.LEADS_LOW, self._higher)
        elif self._wins_anyway(1) and not self._has_lower():
            yield self._fact(Claim.NO_SAFE_LEAD)
        elif self.is_high and self._is_top_held() and self.will_likely_win():
            yield from self._shedding()
        if self._has_lower() and not self.must_win and Play(self._view, self._lowest).is_low:
            yield Fact(Claim.SAVES_WAY_OUT, (self.card,), second=self._lowest)
        if self.card.suit is not Suit.HEARTS:
            yield from self._running_short()
        yield from self._odds_of_lead()

    def as_winner(self) -> Iterator[Fact]:
        yield from self._bonus()
        may_be_dropped = QUEEN_OF_SPADES in self._rivals and not self._is_last
        top_spades = tuple(filter(is_top_spade, self._held))
        if may_be_dropped and top_spades and self.card < QUEEN_OF_SPADES:
            yield Fact(Claim.UNDER_QUEEN, top_spades)
        if self.at_stake > 0 and (ducks := self._ducks()):
            yield Fact(Claim.SAVES_LOW_CARD, (self.card,), self.at_stake, second=ducks[-1])
        elif not self._has_lower():
            yield from self._lowest_winner()
        elif self.is_high or self._is_top_held() or self._is_last:
            yield from self._shedding()
        else:
            yield Fact(Claim.KEEPS_LOW, (self._lowest,))
        is_held_back = QUEEN_OF_SPADES in self._held and self.card != QUEEN_OF_SPADES
        if is_held_back and is_winning(QUEEN_OF_SPADES, self.trick):
            yield _of_queen(self._view, Claim.QUEEN_WOULD_WIN)
        yield from self._running_short(most_left=0)

    def as_loser(self) -> Iterator[Fact]:
        card = self.card
        if is_top_spade(card) and QUEEN_OF_SPADES in self._unseen:
            yield self._fact(Claim.SHEDS_TOP_SPADES)
        choices = [self._values.get(it, 0) for it in self._view.legal]
        if self.value <= 0 < max(choices) and self._is_partner_winning():
            yield self._fact(Claim.SPARES_PARTNER)
        if card.suit is self.trick.suit:
            yield from self._duck()
        is_heart_discard = card.suit is Suit.HEARTS and self.trick.suit is not Suit.HEARTS
        if is_heart_discard and self._is_top_held() and self._rivals and not self.is_low:
            yield self._fact(Claim.DISCARDS_TOP_HEART)
        if self.value > 0 and not self.partner_may_win():
            yield self._fact(Claim.GIVES_POINTS, self.value)
        if card.is_joker:
            yield self._fact(Claim.JOKER)
        elif card.suit is not self.trick.suit:
            yield from self._discard()

    def _odds_of_lead(self) -> Iterator[Fact]:
        if self._higher and not self._has_lower() and not self._is_top_held():
            yield self._fact(Claim.LEADS_LOWEST)
        if self._higher and self._odds_of and self._odds_of(self.card).of_winning < _LIKELY:
            yield self._fact(Claim.LEADS_MIDDLING, chance=1 - self._odds_of(self.card).of_winning)
        elif self._wins_anyway(_LIKELY):
            yield self._fact(Claim.NO_SAFE_LEAD)

    def _bonus(self) -> Iterator[Fact]:
        if self.at_stake < 0:
            claim = Claim.TAKES_BONUS if self.must_win else Claim.TRIES_FOR_BONUS
            yield self._fact(claim, self.at_stake)
        elif not self._is_last and self.may_catch_bonus and self._is_top_held():
            yield self._fact(Claim.CATCHES_BONUS)

    def _shedding(self) -> Iterator[Fact]:
        """Say why a card that may win the trick is best played now."""
        if self.at_stake == 0 and self._is_last:
            yield self._fact(Claim.FREE_TRICK)
        elif self._wins_anyway(1):
            yield self._fact(Claim.CANNOT_DUCK)
        elif QUEEN_OF_SPADES in self._rivals and is_top_spade(self.card) and not self._is_last:
            yield self._fact(Claim.RISKS_QUEEN)
        elif self.at_stake == 0 and self._is_low_risk():
            yield self._fact(Claim.SAFE_TO_SHED)
        elif self.trick.cards and self._wins_anyway(_LIKELY):
            yield self._fact(Claim.LIKELY_CANNOT_DUCK)
        elif self.at_stake == 0 and len(self._rivals) >= self.trick.players:
            yield self._fact(Claim.SHEDS_IN_TIME)

    def _lowest_winner(self) -> Iterator[Fact]:
        if all(map(self.is_like, self._held)):
            return
        if self.must_win:
            if self._held[-1] not in (self.card, QUEEN_OF_SPADES) and self._wins_anyway(1):
                yield Fact(Claim.WINS_CHEAPLY, (self.card,), second=self._held[-1])
        elif self.at_stake > 0:
            yield self._fact(Claim.HOPES_TO_BE_BEATEN, self.at_stake)
        else:
            yield self._fact(Claim.LOWEST_MAY_LOSE)

    def _duck(self) -> Iterator[Fact]:
        top = max(of_suit(self.trick.cards, self.card.suit))
        ducks, winners = (
            [it for it in self._held if (it < top) is is_duck] for is_duck in (True, False)
        )
        above = [it for it in ducks if it > self.card and not self.is_like(it)]
        if bonus := tuple(filter(self._is_bonus, above)):
            yield Fact(Claim.KEEPS_BONUS, bonus[:1])
        if any(self._is_bonus(it) and self.card < it < self._held[-1] for it in self._rivals):
            yield Fact(Claim.KEEPS_CATCHER, (self._held[-1],))
        in_trick = self.at_stake - self.value
        if winners and in_trick > 0:
            yield Fact(Claim.DUCKS_POINTS, (self.card,), in_trick, second=top)
        if not above and self._has_lower():
            yield Fact(Claim.HIGHEST_DUCK, (self.card,), second=top)
        elif self._has_lower():
            yield Fact(Claim.HIGHER_DUCK, (self.card,), second=self._lowest)
        if winners and in_trick == 0:
            claim = Claim.AVOIDS_LEAD if self._is_last else Claim.AVOIDS_RISK
            yield Fact(claim, (self.card,), second=top)
        yield Fact(Claim.DUCKS, (self.card,), second=top)

    def _discard(self) -> Iterator[Fact]:
        is_danger = any(self._values.get(it, 0) > 0 for it in self._unseen)
        is_of_use = self.value < 0 or self.may_catch_bonus
        if is_danger and self.is_high and not is_of_use and self.card != QUEEN_OF_SPADES:
            claim = (
                Claim.SHEDS_HIGH_HEARTS if self.card.suit is Suit.HEARTS else Claim.DISCARDS_HIGH
            )
            yield self._fact(claim)
        if not self._rivals:
            yield self._fact(Claim.DISCARDS_UNBEATABLE)
        yield from self._running_short()
        if self.card == self._held[-1] and self._higher < len(self._rivals):
            yield self._fact(Claim.DISCARDS)
        yield Fact(Claim.CANNOT_WIN, (self.card,), suit=self.trick.suit)

    def _running_short(self, most_left: int = _SHORT_SUIT) -> Iterator[Fact]:
        """Say so, if the suit can still be led once the seat has run out of it."""
        left = len(self._held) - 1
        has_time = len(self._view.hand) > left + 3 and len(self._rivals) > left + 1
        is_on_the_way = left <= most_left and self._is_top_held()
        if is_on_the_way and has_time and not self._view.public.stock_size:
            yield self._fact(Claim.SHORTENS_SUIT if left else Claim.EMPTIES_SUIT, left)

    def will_likely_win(self) -> bool:
        if self._odds_of and not self.must_win:
            return self._odds_of(self.card).of_winning >= _LIKELY
        return self.must_win or (self.is_ahead and self.is_high)

    def _will_likely_lose(self) -> bool:
        if self.trick.players == 2 and not self._view.public.stock_size:
            return self._higher == len(self._rivals) > 0  # the one rival holds them all
        if self._odds_of:
            return self._higher > 0 and self._odds_of(self.card).of_winning <= _UNLIKELY
        return self._higher > 2 * (len(self._rivals) - self._higher)

    def _is_low_risk(self) -> bool:
        if self._odds_of:
            return self._odds_of(self.card).of_points <= _LOW_RISK
        suit, tricks = self.card.suit, self._view.public.tricks
        is_first_round = all(trick.suit is not suit for trick in tricks)
        return is_first_round and len(self._rivals) >= 2 * self.trick.players - len(
            self.trick.cards
        )

    def _wins_anyway(self, least_chance: float) -> bool:
        plays = [Play(self._view, it) for it in self._view.legal]
        open_ones = [it for it in plays if not it.must_win]
        if not open_ones or least_chance == 1 or not self._odds_of:
            return not open_ones
        lowest = {it.card.suit: it for it in reversed(open_ones)}.values()
        odds_of = self._odds_of
        return all(it.is_ahead and odds_of(it.card).of_winning >= least_chance for it in lowest)

    def _has_lower(self) -> bool:
        return self._lowest < self.card and not self.is_like(self._lowest)

    def _ducks(self) -> list[Card]:
        return [it for it in self._view.legal if it.is_joker or not is_winning(it, self.trick)]

    def _is_top_held(self) -> bool:
        return self.is_like(self._held[-1])

    def is_like(self, other: Card) -> bool:
        return are_equal(self._view, (self.card,), (other,))

    def _is_bonus(self, card: Card) -> bool:
        return self._values.get(card, 0) < 0

    def _is_partner_winning(self) -> bool:
        return self.trick.winner in self._view.public.side(self._view.seat)

    def _fact(self, claim: Claim, number: int = 0, chance: float | None = None) -> Fact:
        return Fact(claim, (self.card,), number, self.card.suit, chance=chance)


def _of_queen(view: SeatView, claim: Claim) -> Fact:
    return Fact(claim, (QUEEN_OF_SPADES,), card_values(view.public.rules)[QUEEN_OF_SPADES])


def is_top_spade(card: Card) -> bool:
    return card.suit is Suit.SPADES and card > QUEEN_OF_SPADES


def of_suit(cards: Iterable[Card], suit: Suit) -> list[Card]:
    return [card for card in cards if card.suit is suit]
