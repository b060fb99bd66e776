"""A tournament's standings, worked out from its results."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.tournaments.tournament import Ending, Phase, Score, Status, Tournament

ROUND_POINTS = 12
TIE_POINTS = ROUND_POINTS // 2


class Standing(NamedTuple):
    entrant: int
    points: float = 0
    margin: Fraction = Fraction(0)  # card points above the table's average, summed
    has_played: bool = False
    final_place: int | None = None
    was_absent: bool = False  # from the latest table that they were dealt to


def round_points(places: Sequence[int]) -> list[float]:
    """Score the share of the table that each seat finished ahead of, a tie counting half.

    >>> round_points([1, 2, 3, 4]), round_points([1, 1, 3, 4, 5])
    ([12.0, 8.0, 4.0, 0.0], [10.5, 10.5, 6.0, 3.0, 0.0])
    """
    beaten = (sum(own < it for it in places) + (places.count(own) - 1) / 2 for own in places)
    return [ROUND_POINTS * count / (len(places) - 1) for count in beaten]


def standings(tournament: Tournament) -> list[Standing]:
    """Rank those who played by the final, points, the margin and who signed up first."""
    found = [Standing(at) for at in range(len(tournament.entrants))]
    for match in tournament.matches:
        if match.scores is None:
            continue
        points = round_points([score.place for score in match.scores])
        average = Fraction(sum(score.total for score in match.scores), len(match.scores))
        for at, score, gain in zip(match.entrants, match.scores, points, strict=True):
            old = found[at]._replace(
                was_absent=score.was_absent and score.ending is not Ending.LOST
            )
            old = old._replace(has_played=old.has_played or not score.was_absent)
            if match.round > tournament.rounds:
                found[at] = old._replace(final_place=score.place)
            else:
                margin = old.margin + (0 if score.was_absent else score.total - average)
                found[at] = old._replace(points=old.points + _earned(score, gain), margin=margin)
    listed = (it for it in found if tournament.entrants[it.entrant].status is not Status.REMOVED)
    # Or a leader could stop the tournament by going, and keep the title.
    has_stopped = tournament.phase is Phase.FINISHED and tournament.round < tournament.rounds
    first = tournament.still_in if has_stopped else ()
    return sorted(listed, key=lambda it: _rank(it, goes_first=it.entrant in first))


def _earned(score: Score, by_place: float) -> float:
    if score.was_absent and score.ending is not Ending.LOST:
        return 0
    return by_place if score.ending is Ending.PLAYED_OUT else TIE_POINTS


def _rank(it: Standing, *, goes_first: bool) -> tuple[object, ...]:
    group = not it.has_played, not it.has_played and it.was_absent, not goes_first
    return *group, not it.final_place, it.final_place, -it.points, it.margin
