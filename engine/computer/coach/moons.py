"""What a move does for the seat's own moon, or against a rival's."""

from collections.abc import Iterator, Sequence
from statistics import median

from engine.computer.coach.facts import OddsOf, Play
from engine.computer.coach.reasons import Claim, Fact
from engine.computer.players.habits import is_beaten, rival_collection
from engine.rules import QUEEN_OF_SPADES, Cards, SeatView, Suit, moon_cards

_HIGH_RANK = 12
_MANY = 4  # cards of the moon in one pile, and none in any other
_NEARLY_SURE, _EARLY_RISK, _REAL_RISK, _WORTH_A_CARD = 0.85, 0.25, 0.1, 0.05  # of the playouts


def for_own_moon(view: SeatView, move: Cards, other: Cards, odds_of: OddsOf) -> Iterator[Fact]:
    if view.must_pass:
        kept = [card for card in view.hand if card not in move]
        if max(it.rank for it in move) <= median(it.rank for it in kept):
            yield Fact(Claim.MOON_KEEPS_WINNERS)
        elif winners := tuple(it for it in other if it in kept and it.rank >= _HIGH_RANK):
            yield Fact(Claim.KEEPS_WINNER, winners)
        return
    play, rejected = Play(view, move[0], odds_of), Play(view, other[0])
    if play.card == QUEEN_OF_SPADES and play.must_win:
        yield Fact(Claim.QUEEN_FOR_MOON, move, play.value)
    elif play.must_win and play.at_stake < 0:
        yield Fact(Claim.TAKES_BONUS, move, play.at_stake)
    elif rejected.card == QUEEN_OF_SPADES and rejected.is_ahead and play.card != rejected.card:
        yield Fact(Claim.QUEEN_WOULD_WIN, other, rejected.value)
    elif rejected.is_high and rejected.card.rank > play.card.rank:
        yield Fact(Claim.KEEPS_WINNER, other)
    elif play.must_win or (play.is_high and play.will_likely_win()):
        yield Fact(Claim.MOON_NEEDS_TRICK, move)
    elif moon_cards(view.public.rules).isdisjoint((*play.trick.cards, play.card)):
        is_weakest = play.card.rank == min(it.rank for it in view.legal) and not play.is_high
        yield Fact(Claim.MOON_SHEDS_WEAK if is_weakest else Claim.MOON_SPARES_TRICK, move)


def threat(view: SeatView, risk: float | None) -> Claim | None:
    """Say what to make of a rival who has every point so far. Playouts give `risk`."""
    (shooters, pile), trick = rival_collection(view), view.public.trick
    needed = moon_cards(view.public.rules)
    if not pile or pile == needed:
        return None
    if trick and not needed.isdisjoint(trick.cards) and is_beaten(shooters, trick):
        return None  # this trick has stopped it already
    if risk is None:
        return Claim.MOON_THREAT if len(pile) >= _MANY else None
    if len(pile) < _MANY and QUEEN_OF_SPADES not in pile:
        return Claim.MOON_THREAT if risk >= _EARLY_RISK else None
    return Claim.MOON_THREAT if risk >= _REAL_RISK else Claim.MOON_UNLIKELY


def against_moon(
    view: SeatView, move: Cards, other: Cards | None, risks: Sequence[float]
) -> Iterator[Fact]:
    """`risks` are what is left after each of the two moves, if that was measured."""
    play, needed = Play(view, move[0]), moon_cards(view.public.rules)
    shooters, trick = rival_collection(view)[0], play.trick
    if not needed.isdisjoint((*trick.cards, play.card)):
        after = trick._replace(cards=(*trick.cards, play.card))
        if play.must_win or is_beaten(shooters, after):
            yield Fact(Claim.STOPS_MOON, move)
        elif after.winner not in shooters and (trick.cards or play.is_high):
            yield Fact(Claim.TRIES_TO_STOP_MOON, move)
    if other and risks and risks[1] - risks[0] >= _WORTH_A_CARD:
        rejected = Play(view, other[0])
        if not trick.cards and play.card.suit is Suit.HEARTS and other[0].suit is not Suit.HEARTS:
            yield Fact(Claim.LEADS_AGAINST_MOON)
        if not rejected.is_low:
            yield Fact(Claim.KEEPS_STOPPER, other)
        elif trick.cards and trick.winner in shooters and rejected.card in needed - {play.card}:
            yield Fact(Claim.KEEPS_POINTS_BACK, other)


def why_not_stopped(view: SeatView, risk: float | None) -> Claim | None:
    shooters, trick = rival_collection(view)[0], view.public.trick
    if risk is not None and risk >= _NEARLY_SURE:
        return Claim.HARDLY_STOPPABLE
    is_theirs = trick and trick.cards and trick.winner in shooters
    is_beyond = is_theirs and not any(Play(view, it).is_ahead for it in view.legal)
    return Claim.CANNOT_STOP_NOW if is_beyond else None
