"""The reasons for the coach's move: what it does that another does not, and what that is worth."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.computer.coach import contrasts, moons
from engine.computer.coach.facts import facts, queen_kept, why_no_choice
from engine.computer.coach.opinion import Opinion, opinion_of
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure, Reason
from engine.rules import Cards, SeatView

_MOON_AS_PLAN, _MOON_WORTH_KEEPING = 0.3, 0.15  # its chance
_FOR_A_BONUS = {
    Claim.TAKES_BONUS,
    Claim.TRIES_FOR_BONUS,
    Claim.CATCHES_BONUS,
    Claim.KEEPS_BONUS,
    Claim.KEEPS_CATCHER,
}
_HELPS_A_MOON = {Claim.DISCARDS_TOP_HEART, Claim.SHEDS_HIGH_HEARTS, Claim.GIVES_POINTS}
_VAGUE = {Claim.DUCKS, Claim.DISCARDS, Claim.CANNOT_WIN, Claim.LEADS_MIDDLING}
_TRUE_OF_A_HIGHER_CARD = {
    Claim.FREE_TRICK,
    Claim.SAFE_TO_SHED,
    Claim.SHEDS_IN_TIME,
    Claim.CANNOT_DUCK,
    Claim.LIKELY_CANNOT_DUCK,
    Claim.DISCARDS_HIGH,
    Claim.SHEDS_HIGH_HEARTS,
    Claim.GIVES_POINTS,
    Claim.HIGHER_DUCK,
}
_SILENT_ON_OTHERS = _VAGUE | {
    Claim.SHEDS_IN_TIME,
    Claim.SHORTENS_SUIT,
    Claim.EMPTIES_SUIT,
    Claim.CATCHES_BONUS,
    Claim.RISKS_QUEEN,
    Claim.NO_SAFE_LEAD,
    Claim.SAVES_WAY_OUT,
}


class Advice(NamedTuple):
    cards: Cards
    reasons: tuple[Reason, ...]
    is_rough: bool = False  # a quick look, by the network alone


def advise(view: SeatView, can_search: bool) -> Advice:
    opinion = opinion_of(view, can_search=can_search)
    is_rough = opinion.is_rough and not why_no_choice(view)
    return Advice(opinion.move, explain_hint(opinion, opinion.move), is_rough)


def explain_hint(opinion: Opinion, move: Cards) -> tuple[Reason, ...]:
    """Set a move against the most tempting one that is clearly worse, or else one about as good."""
    if no_choice := why_no_choice(opinion.view):
        return (no_choice,)
    others = [it for it in opinion.alternatives if it != move]
    compared = {it: _comparisons(opinion, move, it) for it in others}
    worse = [it for it in others if compared[it] and compared[it][0].measure != Measure.ABOUT_EQUAL]
    other = next(iter([*worse, *filter(compared.get, others), *others]), None)
    return _reasons(opinion, move, other, compared[other] if other else [])


def explain_mistake(opinion: Opinion, better: Cards, chosen: Cards) -> tuple[Reason, ...]:
    # The mistake has its own figure for the points.
    found = [it for it in _comparisons(opinion, better, chosen) if it.measure is not Measure.POINTS]
    reasons = _reasons(opinion, better, chosen, found)
    return tuple(it for it in reasons if it != Fact(Claim.NOTHING_STANDS_OUT))


def _comparisons(opinion: Opinion, move: Cards, other: Cards) -> list[Comparison]:
    if opinion.is_rough:
        return []
    found = opinion.outcome(move).comparisons(opinion.outcome(other))
    if opinion.may_have_been_advised(other):
        found = [it for it in found if it.measure is Measure.ABOUT_EQUAL]
    return [replace(it, other=other) for it in found]


def _reasons(
    opinion: Opinion, move: Cards, other: Cards | None, comparisons: list[Comparison]
) -> tuple[Reason, ...]:
    """Give one plan: the seat's own moon, stopping a rival's, or avoiding points."""
    view, risks = opinion.view, []
    if not opinion.is_rough:
        chance = float(opinion.outcome(move).own_moon.mean())
        how = moons.for_own_moon(view, move, other or move, opinion.odds_of)
        if chance >= _MOON_AS_PLAN:
            return _for_the_moon(how, chance, comparisons)
        lost = [it for it in comparisons if it.measure is Measure.OWN_MOON]
        if lost and chance >= _MOON_WORTH_KEEPING:
            return Fact(Claim.MOON_KEPT_OPEN), *how, lost[0]
        risks = [float(opinion.outcome(it).other_moon.mean()) for it in (move, other or move)]
    comparison = next((it for it in comparisons if it.measure is not Measure.OWN_MOON), None)
    measure = comparison.measure if comparison else None
    if view.must_pass:
        found = _about_a_pass(view, move, other, measure)
    else:
        found = _minding_the_moon(
            view, move, other, risks, _about_a_play(opinion, move, other, measure)
        )
    return (*found, comparison) if comparison else tuple(found) or (Fact(Claim.NOTHING_STANDS_OUT),)


def _for_the_moon(
    how: Iterable[Fact], chance: float, comparisons: list[Comparison]
) -> tuple[Reason, ...]:
    """Leave out the usual facts, which suppose that the seat wants to lose tricks."""
    fitting = (Measure.OWN_MOON, Measure.POINTS, Measure.GAME, Measure.ABOUT_EQUAL)
    comparison = [it for it in comparisons if it.measure in fitting][:1]
    is_told_again = comparison and comparison[0].measure is Measure.OWN_MOON
    plan = Fact(Claim.MOON_PLAN, chance=None if is_told_again else chance)
    return plan, *how, *comparison


def _minding_the_moon(
    view: SeatView, move: Cards, other: Cards | None, risks: list[float], usual: list[Fact]
) -> list[Fact]:
    """Warn of a rival's moon. If the move does nothing about it, say why that is all right."""
    if not (threat := moons.threat(view, max(risks, default=None))):
        return usual
    found = list(moons.against_moon(view, move, other, risks))[:1]
    if found and (threat is Claim.MOON_THREAT or found[0].claim is Claim.STOPS_MOON):
        return [Fact(Claim.MOON_THREAT), *found]
    risk = next(iter(risks), None)
    if threat is Claim.MOON_THREAT and (excuse := moons.why_not_stopped(view, risk)):
        if excuse is Claim.HARDLY_STOPPABLE:  # and then no penalty is left to avoid
            usual = [it for it in usual if it.claim in {*_FOR_A_BONUS, Claim.KEEPS_JOKER}]
        return [Fact(excuse), *[it for it in usual if it.claim not in _HELPS_A_MOON][:1]]
    return [*usual[:1], Fact(threat, chance=risk if threat is Claim.MOON_THREAT else None)]


def _about_a_pass(
    view: SeatView, move: Cards, other: Cards | None, measure: Measure | None
) -> list[Fact]:
    found, shared = facts(view, move), facts(view, other) if other else []
    own = [it for it in found if it not in shared]
    kept = [
        *contrasts.about_rejected_pass(view, move, other or move, measure),
        queen_kept(view, move),
    ]
    chosen = list(dict.fromkeys([*own[:1], *filter(None, kept), *found]))[:2]
    return sorted(chosen, key=lambda it: found.index(it) if it in found else len(found))


def _about_a_play(
    opinion: Opinion, move: Cards, other: Cards | None, measure: Measure | None
) -> list[Fact]:
    """Say what the card does that the other does not, and if need be why another is kept."""
    view = opinion.view
    odds_of = None if opinion.is_rough else opinion.odds_of
    found = facts(view, move, odds_of)
    shared = {it.claim for it in facts(view, other, odds_of)} if other else set()
    own = [it for it in found if it.claim not in shared | _VAGUE]
    if measure is Measure.BONUS:
        own.sort(key=lambda it: it.claim not in _FOR_A_BONUS)
    kept = (
        [*contrasts.about_rejected_card(view, move[0], other[0], measure, odds_of)] if other else []
    )
    telling = [it for it in found if it.claim not in _VAGUE]
    if not (first := next(iter([*own, *kept, *telling, *found]), None)):
        return []
    for_itself = [it for it in found if it.claim not in (Claim.DUCKS, Claim.CANNOT_WIN)]
    if first.claim in (Claim.KEEPS_LOW, Claim.KEEPS_GUARD) and first not in found and for_itself:
        return [for_itself[0], first]
    second = [queen_kept(view, move)]
    is_the_cause = any(it.claim in {*_FOR_A_BONUS, Claim.KEEPS_AGAINST_MOON} for it in kept[:1])
    if is_the_cause or first.claim in _SILENT_ON_OTHERS or measure is None:
        second += [it for it in kept[:1] if it.claim is not Claim.KEEPS_LOW or first.second is None]
    if first.claim in _TRUE_OF_A_HIGHER_CARD:
        second += contrasts.about_higher_card(view, move)
    return list(dict.fromkeys([first, *filter(None, second)]))[:2]
