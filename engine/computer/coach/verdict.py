"""Which of two moves was better, by the same test that a review makes."""

from typing import NamedTuple

from engine.computer.coach.advice import explain_mistake
from engine.computer.coach.facts import are_equal
from engine.computer.coach.opinion import CLEAR_RATED_LOSS, Opinion, opinion_of
from engine.computer.coach.reasons import Reason
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import rated_loss
from engine.rules.cards import Cards
from engine.rules.view import SeatView


class Verdict(NamedTuple):
    better: Cards | None = None  # None if neither clearly is
    cost: float = 0.0  # of the other, in expected points
    reasons: tuple[Reason, ...] = ()
    is_about_equal: bool = False  # as measured
    is_rough: bool = False  # judged by the network alone


def judge(view: SeatView, first: Cards, second: Cards, can_search: bool) -> Verdict:
    """Judge on what the seat could know, which is why the outcome may disagree."""
    opinion = opinion_of(view, can_search=can_search)
    for better, worse in ((first, second), (second, first)):
        if cost := _gain(opinion, better, worse):
            return Verdict(
                better, cost, explain_mistake(opinion, better, worse), is_rough=not can_search
            )
    is_near = can_search and opinion.outcome(first).is_about_equal_to(opinion.outcome(second))
    return Verdict(is_about_equal=is_near, is_rough=not can_search)


def _gain(opinion: Opinion, better: Cards, worse: Cards) -> float | None:
    """Only a move that a review would fault can be the worse of two."""
    if opinion.cost_of(worse) is None:
        return None
    if not opinion.is_rough:
        return opinion.outcome(better).gain_over(opinion.outcome(worse))
    if are_equal(opinion.view, better, opinion.move):
        return opinion.cost_of(worse)
    position = seen_from(opinion.view)
    gain = rated_loss(position, worse) - rated_loss(position, better)
    return gain if gain >= CLEAR_RATED_LOSS else None
