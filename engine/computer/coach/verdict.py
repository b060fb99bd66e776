"""Which of two moves was better, by the same test that a review makes."""

from typing import NamedTuple

from engine.computer.coach.advice import CLEAR_RATED_LOSS, could_be_hinted, explain_mistake
from engine.computer.coach.reasons import Reason
from engine.computer.coach.review import Mistake, confirm
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import rated_loss
from engine.rules.cards import Cards
from engine.rules.view import SeatView


class Verdict(NamedTuple):
    better: Cards | None = None  # None if neither clearly is
    cost: float = 0.0  # of the other, in expected points
    reasons: tuple[Reason, ...] = ()
    is_rough: bool = False  # judged by the network alone


def judge(view: SeatView, first: Cards, second: Cards, can_search: bool) -> Verdict:
    """Judge on what the seat could know, which is why the outcome may disagree."""
    measure = _played_out_cost if can_search else _rated_cost
    for better, worse in ((first, second), (second, first)):
        if cost := measure(view, better, worse):
            reasons = explain_mistake(view, better, worse, can_search)
            return Verdict(better, cost, reasons, is_rough=not can_search)
    return Verdict(is_rough=not can_search)


def _played_out_cost(view: SeatView, better: Cards, worse: Cards) -> float | None:
    steps = confirm(Mistake(view.public.deal_number, None, worse, better, 0), view)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        mistake: Mistake | None = done.value
        return mistake.cost if mistake else None


def _rated_cost(view: SeatView, better: Cards, worse: Cards) -> float | None:
    position = seen_from(view)
    cost = rated_loss(position, worse) - rated_loss(position, better)
    is_clear = cost >= CLEAR_RATED_LOSS and not could_be_hinted(view, worse, can_search=False)
    return cost if is_clear else None
