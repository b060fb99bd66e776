"""Positions to practise on, each with one card to choose and a clearly best answer."""

import random
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from engine.computer.coach import moons
from engine.computer.coach.advice import explain_hint, explain_mistake
from engine.computer.coach.facts import are_equal, why_no_choice
from engine.computer.coach.opinion import CLEAR_RATED_LOSS, Opinion, opinion_of
from engine.computer.coach.reasons import Comparison, Measure, Reason
from engine.computer.coach.review import ExplainedMistake, Steps
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import rated_loss
from engine.computer.players.habits import choose_by_habit, unseen_cards
from engine.computer.players.levels import Level, choose
from engine.rules import QUEEN_OF_SPADES, Card, Cards, Game, SeatView, Suit, seat_view, shuffle

_WORTH_ASKING = 1.0  # points that the tempting answer must cost
_MOST_RIGHT = 2  # answers that differ
_DEALS_FOR_A_THEME = 40  # after which any position will do


class Theme(StrEnum):
    """What a decision is about."""

    PASS = "pass"
    QUEEN = "queen"
    MOON = "moon"
    LEAD = "lead"
    FOLLOW = "follow"


class Puzzle(NamedTuple):
    view: SeatView
    given: Cards = ()  # the other two cards of a pass

    @property
    def choices(self) -> Cards:
        return tuple(it for it in self.view.legal or self.view.hand if it not in self.given)

    def move_for(self, card: Card) -> Cards:
        return tuple(sorted((*self.given, card)))


class Generated(NamedTuple):
    game: Game  # its first seat to move is the one that is asked
    given: Cards
    theme: Theme


class Answer(NamedTuple):
    best: Cards
    cost: float | None  # of the card that was chosen, unless it counts as right
    worth: float | None  # of the best move, against the one that it is compared with
    against: Cards | None
    reasons: tuple[Reason, ...]
    is_rough: bool


def theme_of(explained: ExplainedMistake) -> Theme:
    (mistake, view, reasons) = explained
    trick = view.public.trick
    measures = {it.measure for it in reasons if isinstance(it, Comparison)}
    if trick is None:
        return Theme.PASS
    if Measure.OTHER_MOON in measures:
        return Theme.MOON
    if Measure.QUEEN in measures or QUEEN_OF_SPADES in (*mistake.chosen, *mistake.better):
        return Theme.QUEEN
    return Theme.FOLLOW if trick.cards else Theme.LEAD


def set_puzzle(opinion: Opinion, tempting: Cards) -> Steps[Puzzle | None]:
    """Ask for the card in which a tempting move errs, if few answers are as good as the best."""
    yield from opinion.thinking(tempting)
    best, view = opinion.move, opinion.view
    missed = [card for card in best if card not in tempting]
    if not missed or (opinion.cost_of(tempting) or 0) < _WORTH_ASKING:
        return None
    puzzle = Puzzle(view, tuple(card for card in best if card != missed[-1]))
    right: list[Cards] = []
    for move in map(puzzle.move_for, puzzle.choices):
        yield
        if opinion.cost_of(move) is None and not any(are_equal(view, move, it) for it in right):
            right.append(move)
            if len(right) > _MOST_RIGHT or not _is_no_better(opinion, move):
                return None
    return puzzle


def answer(puzzle: Puzzle, card: Card, can_search: bool) -> Answer:
    opinion, chosen = opinion_of(puzzle.view, can_search=can_search), puzzle.move_for(card)
    cost = opinion.cost_of(chosen)
    on_offer = [*opinion.alternatives, *map(puzzle.move_for, puzzle.choices)]
    wrong = (it for it in on_offer if set(puzzle.given) < set(it) and opinion.cost_of(it))
    against = chosen if cost else next(wrong, None)
    if against is None:
        reasons = explain_hint(opinion, opinion.move)
    else:
        reasons = explain_mistake(opinion, opinion.move, against)
    worth = opinion.cost_of(against) if against else None
    return Answer(opinion.move, cost, worth, against, reasons, opinion.is_rough)


def generate(seed: int, theme: Theme | None, can_search: bool) -> Steps[Generated]:
    """Deal until there is a position in which `easy`'s habit clearly costs points."""
    rng, start = random.Random(seed), Game(4).with_no_end_in_sight()
    for deals in count():
        wanted = theme if deals < _DEALS_FOR_A_THEME else None
        game = start.start_deal(shuffle(start.players, start.rules, rng))
        first_trick = 0 if wanted is Theme.PASS else rng.randint(1, 6)
        while game.to_move and not (wanted is Theme.PASS and not game.deal.to_pass):
            yield
            view = seat_view(game, game.to_move[0])
            is_late_enough = len(view.public.tricks) >= first_trick
            if is_late_enough and _is_promising(view, wanted, can_search):
                opinion = opinion_of(view, can_search=can_search)
                if puzzle := (yield from set_puzzle(opinion, choose_by_habit(view))):
                    return Generated(game, puzzle.given, wanted or _themes(view)[0])
            game = game.move(view.seat, choose(view, Level.NORMAL))
    raise AssertionError("the deals never run out")


def _is_promising(view: SeatView, theme: Theme | None, can_search: bool) -> bool:
    if theme not in (None, *_themes(view)) or why_no_choice(view):
        return False
    least = _WORTH_ASKING if can_search else CLEAR_RATED_LOSS
    return rated_loss(seen_from(view), choose_by_habit(view)) >= least


def _themes(view: SeatView) -> list[Theme]:
    if (trick := view.public.trick) is None:
        return [Theme.PASS]
    is_to_come = QUEEN_OF_SPADES in unseen_cards(view) and trick.suit is Suit.SPADES
    found = [Theme.MOON] * bool(moons.threat(view, None))
    found += [Theme.QUEEN] * (is_to_come or QUEEN_OF_SPADES in view.legal)
    return [*found, Theme.FOLLOW if trick.cards else Theme.LEAD]


def _is_no_better(opinion: Opinion, move: Cards) -> bool:
    """Say whether a move that counts as right is the best one, or a little worse."""
    if opinion.is_rough or are_equal(opinion.view, move, opinion.move):
        return True
    best, other = opinion.outcome(opinion.move), opinion.outcome(move)
    return best.is_about_equal_to(other) and other.game_costs.mean() > best.game_costs.mean()
