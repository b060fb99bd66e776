"""Play a move and its alternatives out in the same worlds, and find where they differ."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.computer.coach.reasons import Comparison, Measure
from engine.computer.model.bits import HEARTS, INDEX, NONE, to_bits, to_cards
from engine.computer.model.kernel import Integers
from engine.computer.model.stakes import Reals, deal_scores, margins, winning_chances
from engine.computer.search.simulator import Simulator
from engine.rules import QUEEN_OF_SPADES, Cards, SeatView, card_values

_SEED = 2  # not the search's: the worlds that chose a move would flatter it
_STANDARD_ERRORS = 2
# The least difference that is worth a player's attention.
_LEAST_POINTS, _LEAST_CHANCE, _LEAST_HEARTS = 0.3, 0.05, 0.2
_ABOUT_EQUAL = 0.5  # points
_LEAST_SHARE = 0.25  # of the difference in points, for a measure to be called its cause


class Outcomes:
    """How the deal ends for a seat's side. Arrays run by world and move, the advised move first."""

    def __init__(self, view: SeatView, moves: Sequence[Cards], worlds: int) -> None:
        public, seat = view.public, view.seat
        ends = Simulator(view, _SEED).play_out([to_bits(move) for move in moves], worlds)
        scores = deal_scores(public, ends.scores, ends.moons, ends.shooters)
        self._moves = moves
        self._values = card_values(public.rules)
        self._margins = margins(scores, seat)
        self._wins = winning_chances(public, scores + public.totals)[..., seat]
        self._own_moon = ends.shooters == public.side(seat)[0]
        self._any_moon = ends.shooters != NONE
        self._taken = ends.taken
        trick = ends.trick_won[:, 0]
        penalties = to_bits(card for card, value in self._values.items() if value > 0)

        self.moon_chance = float(self._own_moon[:, 0].mean())
        self.trick_chance = float((trick != 0).mean())
        self.penalty_chance = float((trick & penalties != 0).mean())  # in this trick

    def comparison(self) -> Comparison | None:
        """Compare with the first alternative that is clearly worse, or else one about as good."""
        others = range(1, len(self._moves))
        for other in others:
            if _is_clearly_more(self._margins, other, _LEAST_POINTS):
                points = self._compare(Measure.POINTS, self._margins, other)
                causes = [(_LEAST_SHARE * points.gap, points), *self._causes(other)]
                return max(causes, key=lambda cause: cause[0])[1]
            if _is_clearly_more(-self._wins, other, _LEAST_CHANCE):
                return self._compare(Measure.GAME, self._wins, other)
        close = (self._compare(Measure.ABOUT_EQUAL, self._margins, other) for other in others)
        return next((each for each in close if each.gap < _ABOUT_EQUAL), None)

    def _causes(self, other: int) -> Iterator[tuple[float, Comparison]]:
        """Yield each measure that clearly favours the advised move, with the points it explains."""
        loss = self._margins[:, other] - self._margins[:, 0]
        other_moon = self._any_moon & ~self._own_moon
        for measure, moon, sign in (
            (Measure.OWN_MOON, self._own_moon, -1.0),
            (Measure.OTHER_MOON, other_moon, 1.0),
        ):
            if _is_clearly_more(sign * moon, other, _LEAST_CHANCE):
                explained = (loss * (moon[:, other] != moon[:, 0])).mean()
                yield explained, self._compare(measure, 1.0 * moon, other)

        has_no_moon = ~self._any_moon[:, [0, other]].any(1)
        for measure, cards, value in self._card_measures():
            taken = self._taken & cards
            if value >= 0:
                taken = np.where(self._own_moon, 0, taken)
            number, points = self._tally(taken, cards)
            is_hearts = measure is Measure.HEARTS
            figure = number if is_hearts else number.clip(max=1)
            least = _LEAST_HEARTS if is_hearts else _LEAST_CHANCE
            if _is_clearly_more(-figure if value < 0 else figure, other, least):
                explained = ((points[:, other] - points[:, 0]) * has_no_moon).mean()
                yield explained, self._compare(measure, figure, other, value)

    def _card_measures(self) -> Iterator[tuple[Measure, int, int]]:
        yield Measure.QUEEN, to_bits([QUEEN_OF_SPADES]), self._values[QUEEN_OF_SPADES]
        yield Measure.HEARTS, HEARTS, 0
        for bonus in sorted({value for value in self._values.values() if value < 0}):
            cards = to_bits(card for card, value in self._values.items() if value == bonus)
            yield Measure.BONUS, cards, bonus

    def _tally(self, taken: Integers, cards: int) -> tuple[Reals, Reals]:
        """Return how many of some cards were taken, and their points."""
        each = to_cards(cards)
        is_taken = 1.0 * (taken[..., None] >> np.array([INDEX[card] for card in each]) & 1)
        return is_taken.sum(-1), (is_taken * [self._values[card] for card in each]).sum(-1)

    def _compare(self, measure: Measure, figure: Reals, other: int, points: int = 0) -> Comparison:
        advised, otherwise = figure[:, [0, other]].mean(0).tolist()
        return Comparison(measure, self._moves[other], advised, otherwise, points)


def _is_clearly_more(figure: Reals, other: int, least: float) -> bool:
    gaps = figure[:, other] - figure[:, 0]
    return bool(gaps.mean() >= max(least, _STANDARD_ERRORS * gaps.std() / len(gaps) ** 0.5))
