"""The move that the coach advises, and the one or two reasons that it gives for a move."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.computer.coach.comparison import Outcomes
from engine.computer.coach.facts import facts, points_taken_by, queen_fact, why_no_choice
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure, Reason
from engine.computer.model.bits import INDEX
from engine.computer.model.position import score_alike, seen_from
from engine.computer.model.ratings import choose_by_rating, rated_loss
from engine.computer.players.habits import choose_by_habit, is_winning, unseen_cards
from engine.computer.search.simulator import choose_by_search
from engine.rules import PASS_SIZE, QUEEN_OF_SPADES, Cards, SeatView

CLEAR_RATED_LOSS = 4.0  # points; the network alone is seldom wrong by this much
_HINT_WORLDS, _MISTAKE_WORLDS = 500, 1200
_MOON_IN_REACH, _LIKELY, _UNLIKELY = 0.3, 0.7, 0.3  # shares of the playouts
_LOW_RISK = 0.2
_MOST_REASONS = 2


class Advice(NamedTuple):
    cards: Cards
    reasons: tuple[Reason, ...]


def advise(view: SeatView, can_search: bool) -> Advice:
    move = hinted_move(view, can_search)
    return Advice(move, explain_hint(view, move, _HINT_WORLDS if can_search else 0))


def hinted_move(view: SeatView, can_search: bool) -> Cards:
    """Return a hint's move, which depends on nothing else, so that a review can find it again."""
    if len(view.legal) == 1:
        return view.legal
    if can_search:
        move = choose_by_search(view, seed=0)
        # A review without the search cannot repeat it, and faults any move rated this badly.
        if rated_loss(seen_from(view), move) < CLEAR_RATED_LOSS:
            return move
    return choose_by_rating(view)


def could_be_hinted(view: SeatView, move: Cards, can_search: bool) -> bool:
    hints = (hinted_move(view, searched) for searched in sorted({False, can_search}))
    return any(_are_equal(view, move, hint) for hint in hints)


def explain_hint(view: SeatView, move: Cards, worlds: int) -> tuple[Reason, ...]:
    """Explain a move against those a learner might make. With no worlds, nothing is played out."""
    if no_choice := why_no_choice(view):
        queen = queen_fact(view, move)
        return (no_choice, queen) if queen and QUEEN_OF_SPADES in move else (no_choice,)
    others = [other for other in _learner_moves(view) if not _are_equal(view, move, other)]
    others = list(dict.fromkeys(others))
    outcomes = Outcomes(view, [move, *others], worlds) if worlds else None
    comparison = outcomes.comparison() if outcomes else None
    other = comparison.other if comparison else next(iter(others), None)
    return _reasons(view, move, other, outcomes, comparison)


def explain_mistake(
    view: SeatView, better: Cards, chosen: Cards, can_search: bool
) -> tuple[Reason, ...]:
    outcomes = Outcomes(view, [better, chosen], _MISTAKE_WORLDS) if can_search else None
    comparison = outcomes.comparison() if outcomes else None
    if comparison and comparison.measure in (Measure.POINTS, Measure.ABOUT_EQUAL):
        comparison = None  # the mistake has its own figure for the points
    return _reasons(view, better, chosen, outcomes, comparison)


def _reasons(
    view: SeatView,
    move: Cards,
    other: Cards | None,
    outcomes: Outcomes | None,
    comparison: Comparison | None,
) -> tuple[Reason, ...]:
    """Pair what the move does with how it compares, or with a second fact."""
    queen = queen_fact(view, move)
    if outcomes and outcomes.moon_chance >= _MOON_IN_REACH:
        return _moon_reasons(view, queen, outcomes.moon_chance, comparison)
    found = facts(view, move, _trick_odds(move, outcomes) if outcomes else None)
    stops_moon = [fact for fact in found if fact.claim is Claim.STOPS_MOON]
    if queen and outcomes and queen.claim is Claim.QUEEN_RISKED:
        queen = replace(queen, chance=outcomes.trick_chance)
    first = queen or next(iter(found), None)
    cost = points_taken_by(view, other) if other and not points_taken_by(view, move) else None
    # A play's further facts would only repeat its first, unless that was about a queen kept.
    more = found if view.must_pass or (queen and queen.cards != move) else []
    ranked = dict.fromkeys(filter(None, (first, *stops_moon, comparison, cost, *more)))
    return tuple(ranked)[:_MOST_REASONS] or (Fact(Claim.NOTHING_STANDS_OUT),)


def _moon_reasons(
    view: SeatView, queen: Fact | None, chance: float, comparison: Comparison | None
) -> tuple[Reason, ...]:
    """Leave out the usual facts, which suppose that the seat wants to lose tricks."""
    moon = Fact(Claim.MOON_CHANCE, chance=chance)
    if queen:
        is_needed = queen.claim not in (Claim.QUEEN_PASSED, Claim.QUEEN_GIVEN)
        if is_needed and not view.public.rules.partners:  # a partner could take her as well
            queen = replace(queen, claim=Claim.QUEEN_FOR_MOON)
        return moon, queen
    if comparison and comparison.measure is Measure.OWN_MOON:
        return Fact(Claim.MOON_IN_REACH), comparison
    return (moon, comparison) if comparison else (moon,)


def _trick_odds(move: Cards, outcomes: Outcomes) -> Fact:
    chance = outcomes.trick_chance
    if chance < _LIKELY:
        return Fact(
            Claim.LIKELY_LOSES if chance <= _UNLIKELY else Claim.MAY_WIN, move, chance=chance
        )
    is_free = outcomes.penalty_chance <= _LOW_RISK
    return Fact(Claim.LIKELY_FREE_TRICK if is_free else Claim.LIKELY_WINS, move, chance=chance)


def _learner_moves(view: SeatView) -> Iterator[Cards]:
    """Yield the move of `easy`, then those of someone who looks only at ranks."""
    yield choose_by_habit(view)
    if view.must_pass:
        yield tuple(sorted(sorted(view.hand, key=lambda card: card.rank)[-PASS_SIZE:]))
        return
    trick = view.public.trick
    assert trick is not None
    # Even a learner knows better than to win a trick with the queen.
    sensible = [c for c in view.legal if c != QUEEN_OF_SPADES or not is_winning(c, trick)]
    yield (min(sensible, key=lambda card: card.rank),)
    yield (max(sensible, key=lambda card: card.rank),)
    if len(sensible) == 1:
        yield from ((card,) for card in view.legal)  # there is nothing else to compare with


def _are_equal(view: SeatView, move: Cards, other: Cards) -> bool:
    """Say whether two moves are the same, or cards that score alike with none in play between."""
    differing = sorted(set(move) ^ set(other))
    if len(differing) != 2:
        return not differing
    low, high = differing
    trick = view.public.trick
    in_play = (*unseen_cards(view), *(trick.cards if trick else ()))
    is_alike = low.suit is high.suit and score_alike(seen_from(view), INDEX[low], INDEX[high])
    return is_alike and not any(low < card < high for card in in_play)
