"""What a move does for the seat's own moon, or against a rival's."""

from collections.abc import Iterator
from statistics import fmean

from engine.computer.coach.facts import Play
from engine.computer.coach.reasons import Claim, Fact
from engine.computer.players.habits import is_beaten, rival_collection
from engine.rules import QUEEN_OF_SPADES, Cards, SeatView, moon_cards

_MANY = 4  # cards of the moon in one pile, and none in any other
_NEARLY_SURE, _REAL_RISK, _SLIGHT_RISK = 0.85, 0.1, 0.02  # shares of the playouts
_STOPPER_RANK = 11


def for_own_moon(view: SeatView, move: Cards) -> Iterator[Fact]:
    rules = view.public.rules
    if view.must_pass:
        kept = [card for card in view.hand if card not in move]
        if fmean(it.rank for it in move) < fmean(it.rank for it in kept):
            yield Fact(Claim.MOON_KEEPS_WINNERS)
        return
    play = Play(view, move[0])
    if play.card == QUEEN_OF_SPADES and play.is_ahead:
        yield Fact(Claim.QUEEN_FOR_MOON, move, play.value)
    elif play.is_ahead and (play.must_win or play.is_high):
        yield Fact(Claim.MOON_NEEDS_TRICK, move)
    elif moon_cards(rules).isdisjoint((*play.trick.cards, play.card)):
        is_weakest = play.card.rank == min(it.rank for it in view.legal) and not play.is_high
        yield Fact(Claim.MOON_SHEDS_WEAK if is_weakest else Claim.MOON_SPARES_TRICK, move)


def is_threatened(view: SeatView, risk: float | None) -> bool:
    """Say whether a rival has every point so far, and may get the rest. Playouts give `risk`."""
    _, pile = rival_collection(view)
    is_under_way = len(pile) >= _MANY or QUEEN_OF_SPADES in pile
    if pile == moon_cards(view.public.rules):
        return False
    if risk is None:
        return len(pile) >= _MANY
    return bool(pile) and risk >= (_SLIGHT_RISK if is_under_way else _REAL_RISK)


def against_moon(
    view: SeatView, move: Cards, other: Cards | None, risk: float | None
) -> Iterator[Fact]:
    """`risk` is what is left after the move."""
    if risk is not None and risk >= _NEARLY_SURE:
        yield Fact(Claim.HARDLY_STOPPABLE)
    play, needed = Play(view, move[0]), moon_cards(view.public.rules)
    shooters, trick = rival_collection(view)[0], play.trick
    if not needed.isdisjoint((*trick.cards, play.card)):
        after = trick._replace(cards=(*trick.cards, play.card))
        if play.must_win or is_beaten(shooters, after):
            yield Fact(Claim.STOPS_MOON, move)
        elif after.winner not in shooters and (trick.cards or play.is_high):
            yield Fact(Claim.TRIES_TO_STOP_MOON, move)
    if other:
        yield from _kept_against_moon(view, play, other)
    is_theirs = trick.cards and trick.winner in shooters
    if is_theirs and not any(Play(view, it).is_ahead for it in view.legal):
        yield Fact(Claim.CANNOT_STOP_NOW)


def _kept_against_moon(view: SeatView, play: Play, other: Cards) -> Iterator[Fact]:
    shooters, trick, needed = rival_collection(view)[0], play.trick, moon_cards(view.public.rules)
    rejected = Play(view, other[0])
    is_stronger = rejected.is_high and rejected.card.rank >= max(_STOPPER_RANK, play.card.rank + 1)
    if is_stronger and rejected.card != QUEEN_OF_SPADES:
        yield Fact(Claim.KEEPS_STOPPER, other)
    is_theirs_to_take = trick.cards and not (rejected.is_ahead or is_beaten(shooters, trick))
    if is_theirs_to_take and rejected.card in needed and play.card not in needed:
        yield Fact(Claim.KEEPS_POINTS_BACK, other)
