"""The reasons for the coach's move: what it does that another does not, and what that is worth."""

from dataclasses import replace
from typing import NamedTuple

from engine.computer.coach import moons
from engine.computer.coach.facts import (
    catcher_kept,
    facts,
    points_taken_by,
    queen_kept,
    why_no_choice,
)
from engine.computer.coach.opinion import Opinion, opinion_of
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure, Reason
from engine.rules import Cards, SeatView

_MOON_AS_PLAN = 0.3  # its chance, for either side
_FOR_A_BONUS = (Claim.TAKES_BONUS, Claim.TRIES_FOR_BONUS, Claim.CATCHES_BONUS, Claim.KEEPS_BONUS)
_VAGUE = (Claim.DUCKS, Claim.DISCARDS, Claim.CANNOT_WIN, Claim.LEADS_MIDDLING, Claim.NO_SAFE_LEAD)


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
        if chance >= _MOON_AS_PLAN:
            return _for_the_moon(view, move, chance, comparisons)
        if comparisons and comparisons[0].measure is Measure.OWN_MOON:
            return Fact(Claim.MOON_KEPT_OPEN), comparisons[0]
        risks = [float(opinion.outcome(it).other_moon.mean()) for it in (move, other or move)]
    comparison = next((it for it in comparisons if it.measure is not Measure.OWN_MOON), None)
    if view.must_pass:
        found = _about_a_pass(view, move, other)
    else:
        found = _about_a_play(opinion, move, other, comparison)
    if not view.must_pass and moons.is_threatened(view, max(risks, default=None)):
        found = _under_threat(view, move, other, next(iter(risks), None), found[:1])
    return (*found, comparison) if comparison else tuple(found) or (Fact(Claim.NOTHING_STANDS_OUT),)


def _for_the_moon(
    view: SeatView, move: Cards, chance: float, comparisons: list[Comparison]
) -> tuple[Reason, ...]:
    """Leave out the usual facts, which suppose that the seat wants to lose tricks."""
    fitting = (Measure.OWN_MOON, Measure.POINTS, Measure.GAME, Measure.ABOUT_EQUAL)
    comparison = [it for it in comparisons if it.measure in fitting][:1]
    is_told_again = comparison and comparison[0].measure is Measure.OWN_MOON
    plan = Fact(Claim.MOON_PLAN, chance=None if is_told_again else chance)
    return plan, *moons.for_own_moon(view, move), *comparison


def _under_threat(
    view: SeatView, move: Cards, other: Cards | None, risk: float | None, usual: list[Fact]
) -> list[Fact]:
    """Warn of a rival's moon. If the move does nothing about it, say how likely that is."""
    found = list(moons.against_moon(view, move, other, risk))[:1]
    is_slight = risk is not None and risk < _MOON_AS_PLAN
    if found and not (is_slight and found[0].claim is Claim.CANNOT_STOP_NOW):
        return [Fact(Claim.MOON_THREAT), *found]
    return [*usual, Fact(Claim.MOON_THREAT, chance=risk)]


def _about_a_pass(view: SeatView, move: Cards, other: Cards | None) -> list[Fact]:
    found, shared = facts(view, move), facts(view, other) if other else []
    own = [it for it in found if it not in shared]
    chosen = list(dict.fromkeys([*own[:1], *filter(None, [queen_kept(view, move)]), *found]))[:2]
    return sorted(chosen, key=lambda it: found.index(it) if it in found else len(found))


def _about_a_play(
    opinion: Opinion, move: Cards, other: Cards | None, comparison: Comparison | None
) -> list[Fact]:
    view = opinion.view
    odds_of = None if opinion.is_rough else lambda card: opinion.outcome((card,)).odds
    found = facts(view, move, odds_of)
    shared = {it.claim for it in facts(view, other, odds_of)} if other else set()
    own = [it for it in found if it.claim not in shared and it.claim not in _VAGUE]
    if other and comparison and comparison.measure is Measure.BONUS:
        about_bonus = [it for it in own if it.claim in _FOR_A_BONUS]
        own = [*about_bonus, *filter(None, [catcher_kept(view, other)]), *own]
    cost = points_taken_by(view, other) if other and not points_taken_by(view, move) else None
    is_told = any(it.claim is Claim.DUCKS_POINTS for it in own[:1])
    first = [*own, *filter(None, [cost]), *found][:1]
    second = queen_kept(view, move) or (None if comparison or is_told else cost)
    return list(dict.fromkeys([*first, *filter(None, [second])]))
