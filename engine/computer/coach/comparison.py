"""Play a move and its alternatives out in the same worlds, and find where they differ."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.computer.coach.facts import Odds
from engine.computer.coach.reasons import Comparison, Measure
from engine.computer.model.bits import HEARTS, INDEX, NONE, to_bits, to_cards
from engine.computer.model.stakes import Reals, deal_scores, game_costs, margins, winning_chances
from engine.computer.search.simulator import Simulator
from engine.rules import QUEEN_OF_SPADES, Cards, SeatView, card_values

_SEED = 2  # not the search's: the worlds that chose a move would flatter it
WORLDS = 1000
LEAST_COST = 0.5  # points; less is within what the playouts' own habits could account for
_STANDARD_ERRORS = 2.5
_LEAST_CHANCE, _LEAST_HEARTS = 0.05, 0.2  # that are worth a player's attention
_LEAST_SHARE = 0.25  # of the difference in points, for a measure to be called its cause


class Outcome:
    """How the deal ends for a seat's side after one move. Arrays run by world."""

    def __init__(self, view: SeatView, move: Cards, worlds: int = WORLDS) -> None:
        """The worlds depend on the view alone, so any two outcomes can be compared."""
        public, seat = view.public, view.seat
        ends = Simulator(view, _SEED).play_out([to_bits(move)], worlds)
        scores = deal_scores(public, ends.scores, ends.moons, ends.shooters)[:, 0]
        self.move, self._values = move, card_values(public.rules)
        self.margins = margins(scores, seat)
        self.game_costs = game_costs(public, scores, seat)
        self.wins = winning_chances(public, scores + public.totals)[:, seat]
        self.own_moon = ends.shooters[:, 0] == public.side(seat)[0]
        self.other_moon = (ends.shooters[:, 0] != NONE) & ~self.own_moon
        self._taken, trick = ends.taken[:, 0], ends.trick_won[:, 0]
        penalties = to_bits(card for card, value in self._values.items() if value > 0)
        self.odds = Odds(float((trick != 0).mean()), float((trick & penalties != 0).mean()))

    def gain_over(self, other: "Outcome") -> float | None:
        """Return the points by which this is clearly better. Some given up to win are no loss."""
        is_clear = _is_clearly_more(other.margins, self.margins, LEAST_COST)
        helps_the_game = other.game_costs.mean() > self.game_costs.mean()
        return float((other.margins - self.margins).mean()) if is_clear and helps_the_game else None

    def is_about_equal_to(self, other: "Outcome") -> bool:
        gaps = other.margins - self.margins, other.game_costs - self.game_costs
        return all(abs(gap.mean()) < LEAST_COST for gap in gaps)

    def comparisons(self, other: "Outcome") -> list[Comparison]:
        """List the true ways to set this against another, the one that explains most first."""
        if gain := self.gain_over(other):
            points = _compare(Measure.POINTS, other, self.margins, other.margins)
            causes = [(_LEAST_SHARE * gain, points), *self._causes(other)]
            return [it for _, it in sorted(causes, key=lambda cause: -cause[0])]
        if self.is_about_equal_to(other):
            return [_compare(Measure.ABOUT_EQUAL, other, self.margins, other.margins)]
        if _is_clearly_more(self.wins, other.wins, _LEAST_CHANCE):
            return [_compare(Measure.GAME, other, self.wins, other.wins)]
        return []

    def _causes(self, other: "Outcome") -> Iterator[tuple[float, Comparison]]:
        """Yield each measure that clearly favours this move, with the points that it explains."""
        loss = other.margins - self.margins
        for measure, own, theirs, sign in (
            (Measure.OWN_MOON, self.own_moon, other.own_moon, -1.0),
            (Measure.OTHER_MOON, self.other_moon, other.other_moon, 1.0),
        ):
            if _is_clearly_more(sign * theirs, sign * own, _LEAST_CHANCE):
                yield (loss * (own != theirs)).mean(), _compare(measure, other, own, theirs)
        has_no_moon = ~(self.own_moon | self.other_moon | other.own_moon | other.other_moon)
        for measure, cards, value in self._card_measures():
            (own, cost), (theirs, their_cost) = (it._tally(cards, value) for it in (self, other))
            least, sign = _LEAST_HEARTS, -1 if value < 0 else 1
            if measure is not Measure.HEARTS:
                own, theirs, least = own.clip(max=1), theirs.clip(max=1), _LEAST_CHANCE
            if _is_clearly_more(sign * theirs, sign * own, least):
                explained = ((their_cost - cost) * has_no_moon).mean()
                yield explained, _compare(measure, other, own, theirs, value)

    def _card_measures(self) -> Iterator[tuple[Measure, int, int]]:
        yield Measure.QUEEN, to_bits([QUEEN_OF_SPADES]), self._values[QUEEN_OF_SPADES]
        yield Measure.HEARTS, HEARTS, 0
        for bonus in sorted({value for value in self._values.values() if value < 0}):
            cards = to_bits(card for card, value in self._values.items() if value == bonus)
            yield Measure.BONUS, cards, bonus

    def _tally(self, cards: int, value: int) -> tuple[Reals, Reals]:
        """Return how many of some cards were taken, and their points. A moon cancels penalties."""
        each, taken = to_cards(cards), np.where(self.own_moon & (value >= 0), 0, self._taken)
        is_taken = 1.0 * (taken[:, None] >> np.array([INDEX[card] for card in each]) & 1)
        return is_taken.sum(-1), (is_taken * [self._values[card] for card in each]).sum(-1)


def _compare(
    measure: Measure, other: Outcome, own: NDArray[Any], theirs: NDArray[Any], points: int = 0
) -> Comparison:
    return Comparison(measure, other.move, float(own.mean()), float(theirs.mean()), points)


def _is_clearly_more(more: NDArray[Any], less: NDArray[Any], least: float) -> bool:
    gaps = more - less
    return bool(gaps.mean() >= max(least, _STANDARD_ERRORS * gaps.std() / len(gaps) ** 0.5))
