"""Find the costliest decisions of a game, judged on what the seat could know at the time."""

from collections.abc import Collection, Generator
from itertools import islice
from typing import NamedTuple, TypeVar

from engine.computer.coach.advice import explain_mistake
from engine.computer.coach.comparison import LEAST_COST
from engine.computer.coach.facts import why_no_choice
from engine.computer.coach.opinion import Opinion, opinion_of
from engine.computer.coach.reasons import Reason
from engine.computer.model.bits import to_bits, to_cards
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import promising_moves, rated_loss
from engine.computer.model.stakes import margins
from engine.computer.search.simulator import Simulator
from engine.rules import Cards, Game, SeatView, seat_view
from engine.rules.replay import deal_positions

Decision = tuple[int, int | None]
"""A deal's number, from 1, and an index into its plays, or None for the pass."""


_T = TypeVar("_T")
Steps = Generator[None, None, _T]
"""Work that stops now and then, so that a live move can go first."""

_MOST_SCREENED, _ALTERNATIVES, _SCREENING_WORLDS = 100, 3, 150
_FINALISTS = 6


class Mistake(NamedTuple):
    deal: int
    play: int | None
    chosen: Cards
    better: Cards
    cost: float  # expected points, against the table's average


class ExplainedMistake(NamedTuple):
    mistake: Mistake
    view: SeatView  # just before it
    reasons: tuple[Reason, ...]  # for the better move


class Findings(NamedTuple):
    mistakes: tuple[ExplainedMistake, ...]  # costliest first
    is_rough: bool = False  # judged by the network alone, because the playouts were not ready


class Suspect(NamedTuple):
    mistake: Mistake  # as estimated so far
    view: SeatView
    alternatives: list[int]


def view_before(game: Game, seat: int, deal: int, play: int | None) -> SeatView:
    """Return what a seat could see just before one of its decisions."""
    passes = sum(given is not None for given in game.deals[deal - 1].passes)
    moves_before = 0 if play is None else passes + play
    return seat_view(next(islice(deal_positions(game, deal), moves_before, None)), seat)


def in_one_go(steps: Steps[_T]) -> _T:
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: _T = done.value
            return result


def had_a_choice(game: Game, seat: int, decisions: Collection[Decision]) -> bool:
    """Say whether there is anything to review, which an empty list of mistakes does not tell."""
    return any(_view_of_choice(game, seat, *decision) for decision in decisions)


def find_mistakes(
    game: Game, seat: int, decisions: Collection[Decision], *, can_search: bool
) -> Steps[list[ExplainedMistake]]:
    """Find the costliest, in that order.

    The network ranks every decision, a few playouts screen the worst, and the finalists are
    judged in fresh worlds: the worst of many noisy estimates always looks too bad.
    """
    candidates = yield from suspects(game, seat, decisions)
    for number, candidate in enumerate(candidates if can_search else ()):
        candidates[number] = _screen(candidate)
        yield
    found = []
    for mistake, view, _ in _costliest(candidates, _FINALISTS):
        if mistake.cost >= LEAST_COST:
            opinion = opinion_of(view, can_search=can_search)
            yield from opinion.thinking(mistake.chosen)
            found.append(judged(mistake, opinion))
    return sorted(filter(None, found), key=lambda it: -it.mistake.cost)


def suspects(game: Game, seat: int, decisions: Collection[Decision]) -> Steps[list[Suspect]]:
    """List the decisions that the network rates worst, in that order."""
    found = []
    for deal, play in sorted(set(decisions), key=_in_order):
        if candidate := _candidate(game, seat, deal, play):
            found.append(candidate)
        yield
    return _costliest(found, _MOST_SCREENED)


def _candidate(game: Game, seat: int, deal: int, play: int | None) -> Suspect | None:
    played = game.deals[deal - 1]
    chosen = played.passes[seat] if play is None else played.plays[play : play + 1]
    view = _view_of_choice(game, seat, deal, play)
    if not chosen or not view or opinion_of(view, can_search=False).may_have_been_advised(chosen):
        return None
    position = seen_from(view)
    others = [move for move in promising_moves(position) if move != to_bits(chosen)]
    if not others:
        return None
    mistake = Mistake(deal, play, chosen, to_cards(others[0]), rated_loss(position, chosen))
    return Suspect(mistake, view, others[:_ALTERNATIVES])


def _view_of_choice(game: Game, seat: int, deal: int, play: int | None) -> SeatView | None:
    view = view_before(game, seat, deal, play)
    return view if (view.must_pass or view.legal) and not why_no_choice(view) else None


def _screen(candidate: Suspect) -> Suspect:
    mistake, view, alternatives = candidate
    moves = [to_bits(mistake.chosen), *alternatives]
    scores = Simulator(view, seed=0).scores(moves, _SCREENING_WORLDS)
    chosen, *others = margins(scores, view.seat).mean(0)
    return candidate._replace(mistake=mistake._replace(cost=float(chosen - min(others))))


def judged(mistake: Mistake, opinion: Opinion) -> ExplainedMistake | None:
    if (cost := opinion.cost_of(mistake.chosen)) is None:
        return None
    reasons = explain_mistake(opinion, opinion.move, mistake.chosen)
    return ExplainedMistake(mistake._replace(better=opinion.move, cost=cost), opinion.view, reasons)


def _costliest(candidates: list[Suspect], how_many: int) -> list[Suspect]:
    return sorted(candidates, key=lambda candidate: -candidate.mistake.cost)[:how_many]


def _in_order(decision: Decision) -> tuple[int, int]:
    deal, play = decision
    return deal, -1 if play is None else play
