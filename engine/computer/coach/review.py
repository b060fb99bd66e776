"""Find the costliest decisions of a game, judged on what the seat could know at the time."""

from collections.abc import Collection, Generator, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from engine.computer.coach.advice import CLEAR_RATED_LOSS, could_be_hinted, explain_mistake
from engine.computer.coach.facts import why_no_choice
from engine.computer.coach.reasons import Reason
from engine.computer.model.bits import to_bits, to_cards
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import promising_moves, rated_loss
from engine.computer.model.stakes import game_costs, margins
from engine.computer.players.duplicate import Estimate
from engine.computer.search.simulator import Simulator
from engine.rules import Cards, Game, SeatView, seat_view
from engine.rules.replay import deal_positions

Decision = tuple[int, int | None]
"""A deal's number, from 1, and an index into its plays, or None for the pass."""

_T = TypeVar("_T")
_Steps = Generator[None, None, _T]

_MISTAKES_SHOWN = 3
_MOST_SCREENED, _ALTERNATIVES, _SCREENING_WORLDS = 100, 3, 150
_FINALISTS, _FINAL_STEPS, _WORLDS_PER_STEP = 6, 4, 300
_LEAST_COST = 0.5  # points; less is within what the playouts' own habits could account for
_STANDARD_ERRORS = 3


class Mistake(NamedTuple):
    deal: int
    play: int | None
    chosen: Cards
    better: Cards
    cost: float  # expected points, against the table's average


class Findings(NamedTuple):
    mistakes: tuple[Mistake, ...]  # costliest first
    is_rough: bool = False  # judged by the network alone, because the playouts were not ready


class ExplainedMistake(NamedTuple):
    mistake: Mistake
    view: SeatView  # just before it
    reasons: tuple[Reason, ...]  # for the better move


class _Candidate(NamedTuple):
    mistake: Mistake  # as estimated so far
    view: SeatView
    alternatives: list[int]


def view_before(game: Game, seat: int, deal: int, play: int | None) -> SeatView:
    """Return what a seat could see just before one of its decisions."""
    passes = sum(given is not None for given in game.deals[deal - 1].passes)
    moves_before = 0 if play is None else passes + play
    return seat_view(next(islice(deal_positions(game, deal), moves_before, None)), seat)


def had_a_choice(game: Game, seat: int, decisions: Collection[Decision]) -> bool:
    """Say whether there is anything to review, which an empty list of mistakes does not tell."""
    return any(_view_of_choice(game, seat, *decision) for decision in decisions)


def explain(game: Game, seat: int, mistake: Mistake, can_search: bool) -> ExplainedMistake | None:
    """Give a mistake its reasons. A stored one may fault a hint's move, and then gets None."""
    view = view_before(game, seat, mistake.deal, mistake.play)
    # The playouts trust the moves they are given.
    is_legal = {*mistake.chosen, *mistake.better} <= set(view.legal or view.hand)
    if not is_legal or could_be_hinted(view, mistake.chosen, can_search):
        return None
    reasons = explain_mistake(view, mistake.better, mistake.chosen, can_search)
    return ExplainedMistake(mistake, view, reasons)


class Review:
    """A review in short steps, so that live moves can go between them.

    The network ranks every decision, a few playouts screen the worst, and the finalists are
    measured again in fresh worlds: the worst of many noisy estimates always looks too bad.
    """

    def __init__(
        self, game: Game, seat: int, decisions: Collection[Decision], *, can_search: bool = True
    ) -> None:
        self.mistakes: tuple[Mistake, ...] = ()
        self._game = game
        self._seat = seat
        self._steps = self._review(decisions, can_search)

    def step(self) -> bool:
        """Do a little of the work, and say whether there is more."""
        return next(self._steps, False) is None

    def _review(self, decisions: Collection[Decision], can_search: bool) -> Iterator[None]:
        candidates = []
        for deal, play in sorted(set(decisions), key=_in_order):
            if candidate := self._candidate(deal, play):
                candidates.append(candidate)
            yield
        if can_search:
            found = yield from _measure(candidates)
        else:
            found = [s.mistake for s in candidates if s.mistake.cost >= CLEAR_RATED_LOSS]
        self.mistakes = tuple(sorted(found, key=lambda mistake: -mistake.cost)[:_MISTAKES_SHOWN])

    def _candidate(self, deal: int, play: int | None) -> _Candidate | None:
        played = self._game.deals[deal - 1]
        chosen = played.passes[self._seat] if play is None else played.plays[play : play + 1]
        view = _view_of_choice(self._game, self._seat, deal, play)
        if not chosen or not view or could_be_hinted(view, chosen, can_search=False):
            return None
        position = seen_from(view)
        others = [move for move in promising_moves(position) if move != to_bits(chosen)]
        if not others:
            return None
        mistake = Mistake(deal, play, chosen, to_cards(others[0]), rated_loss(position, chosen))
        return _Candidate(mistake, view, others[:_ALTERNATIVES])


def _view_of_choice(game: Game, seat: int, deal: int, play: int | None) -> SeatView | None:
    view = view_before(game, seat, deal, play)
    return view if (view.must_pass or view.legal) and not why_no_choice(view) else None


def _measure(candidates: list[_Candidate]) -> _Steps[list[Mistake]]:
    screened = []
    for candidate in _costliest(candidates, _MOST_SCREENED):
        screened.append(_screen(candidate))
        yield
    found = []
    for candidate in _costliest(screened, _FINALISTS):
        if candidate.mistake.cost >= _LEAST_COST:
            verdict = yield from confirm(candidate.mistake, candidate.view)
            found.append(verdict)
    return [mistake for mistake in found if mistake]


def _screen(candidate: _Candidate) -> _Candidate:
    mistake, view, alternatives = candidate
    moves = [to_bits(mistake.chosen), *alternatives]
    scores = Simulator(view, seed=0).scores(moves, _SCREENING_WORLDS)
    chosen, *others = margins(scores, view.seat).mean(0)
    best = int(np.argmin(others))
    better, cost = to_cards(alternatives[best]), float(chosen - others[best])
    return candidate._replace(mistake=mistake._replace(better=better, cost=cost))


def confirm(mistake: Mistake, view: SeatView) -> _Steps[Mistake | None]:
    """Measure a suspected mistake, and return it with its cost if that is clear."""
    if could_be_hinted(view, mistake.chosen, can_search=True):
        return None
    yield
    simulator, moves = Simulator(view, seed=1), [to_bits(mistake.better), to_bits(mistake.chosen)]
    batches = []
    for _step in range(_FINAL_STEPS):
        batches.append(simulator.scores(moves, _WORLDS_PER_STEP))
        yield
    scores = np.concatenate(batches)
    loss = Estimate.of(np.diff(margins(scores, view.seat)).ravel().tolist())
    # Points given up to win the game are no mistake.
    hurts_the_game = np.diff(game_costs(view.public, scores, view.seat)).mean() > 0
    is_clear = loss.mean >= max(_LEAST_COST, _STANDARD_ERRORS * loss.error)
    return mistake._replace(cost=loss.mean) if is_clear and hurts_the_game else None


def _costliest(candidates: list[_Candidate], how_many: int) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.mistake.cost)[:how_many]


def _in_order(decision: Decision) -> tuple[int, int]:
    deal, play = decision
    return deal, -1 if play is None else play
