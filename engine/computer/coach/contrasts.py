"""Why a card that the coach's move keeps is better kept."""

from collections.abc import Iterator

from engine.computer.coach.facts import Odds, OddsOf, Play, highest_that_does_the_same, is_top_spade
from engine.computer.coach.reasons import Claim, Fact, Measure
from engine.computer.players.habits import unseen_cards
from engine.rules import QUEEN_OF_SPADES, Card, Cards, SeatView, Suit, points

_CLEARLY_LIKELIER = 0.15  # a share of the playouts
_HIGH_RANK = 11


def about_rejected_card(
    view: SeatView, card: Card, other: Card, measure: Measure | None, odds_of: OddsOf | None
) -> Iterator[Fact]:
    """`measure` is the one in which the other card does worst."""
    play, rejected = Play(view, card), Play(view, other)
    if measure is Measure.BONUS and rejected.value < 0:
        yield Fact(Claim.KEEPS_BONUS, (other,))
    if measure is Measure.BONUS and rejected.may_catch_bonus:
        yield Fact(Claim.KEEPS_CATCHER, (other,))
    elif measure is Measure.BONUS and rejected.may_be_given_bonus:
        yield Fact(Claim.KEEPS_WINNER, (other,))
    if measure is Measure.OTHER_MOON and other != QUEEN_OF_SPADES and rejected.is_high:
        yield Fact(Claim.KEEPS_AGAINST_MOON, (other,))
    if rejected.must_win and rejected.at_stake > 0 and not (play.must_win and play.at_stake > 0):
        yield Fact(Claim.OTHER_TAKES_POINTS, (other,), rejected.at_stake)
    if other.is_joker:
        yield Fact(Claim.KEEPS_JOKER, (other,))
    if card.suit is not Suit.SPADES and _is_guard(view, other):
        yield Fact(Claim.KEEPS_GUARD, (other,))
    if odds_of:
        yield from _by_the_odds(other, odds_of(card), odds_of(other), is_lead=not play.trick.cards)
    is_way_out = rejected.is_low and rejected.value >= 0 and not other.is_joker
    if is_way_out and other.rank < card.rank and not (play.must_win and not play.trick.cards):
        yield Fact(Claim.KEEPS_LOW, (other,))


def about_rejected_pass(
    view: SeatView, move: Cards, other: Cards, measure: Measure | None
) -> Iterator[Fact]:
    kept, rules = [card for card in other if card not in move], view.public.rules
    high = tuple(it for it in kept if it.rank >= _HIGH_RANK and it.suit is not Suit.SPADES)
    bonuses = [it for it in (*unseen_cards(view), *view.hand) if points([it], rules) < 0]
    catchers = tuple(it for it in high if any(b.suit is it.suit and b < it for b in bonuses))
    if measure in (Measure.BONUS, Measure.OTHER_MOON) and catchers:
        yield Fact(Claim.KEEPS_CATCHER, catchers)
    if measure is Measure.OTHER_MOON and high:
        yield Fact(Claim.KEEPS_AGAINST_MOON, high)
    if jokers := tuple(it for it in kept if it.is_joker):
        yield Fact(Claim.KEEPS_JOKER, jokers)
    guards = tuple(it for it in kept if it.suit is Suit.SPADES and it < QUEEN_OF_SPADES)
    if measure is Measure.QUEEN and guards:
        yield Fact(Claim.KEEPS_GUARD, guards)


def about_higher_card(view: SeatView, move: Cards) -> Iterator[Fact]:
    """Answer the question that a reason to be rid of a high card raises, if a higher one stays."""
    for higher in highest_that_does_the_same(view, move):
        kept = Play(view, higher[0])
        if kept.may_catch_bonus:
            yield Fact(Claim.KEEPS_CATCHER, higher)
        elif kept.is_high and not Play(view, move[0]).is_like(kept.card):
            yield Fact(Claim.KEEPS_WINNER, higher)


def _by_the_odds(other: Card, own: Odds, theirs: Odds, *, is_lead: bool) -> Iterator[Fact]:
    if theirs.of_points - own.of_points >= _CLEARLY_LIKELIER:
        yield Fact(Claim.OTHER_RISKS_POINTS, (other,), chance=theirs.of_points)
    if is_lead and theirs.of_winning - own.of_winning >= _CLEARLY_LIKELIER:
        yield Fact(Claim.OTHER_KEEPS_LEAD, (other,), chance=theirs.of_winning)


def _is_guard(view: SeatView, card: Card) -> bool:
    """Say whether a card is a low spade, which can be played in place of a dangerous one."""
    is_queen_out = QUEEN_OF_SPADES in unseen_cards(view)
    in_danger = QUEEN_OF_SPADES in view.hand or (is_queen_out and any(map(is_top_spade, view.hand)))
    return in_danger and card.suit is Suit.SPADES and card < QUEEN_OF_SPADES
