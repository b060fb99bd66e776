"""A deal is worth the share of its field that you beat, and a result is the mean of those."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.computer.players.par import SEAT
from engine.rules.game import Game
from engine.rules.scoring import is_sun, moon_worth, points, pooled

PAR = 0  # stands among the entrants' ids, and takes no place
Field = Mapping[int, int]  # one deal's scores, by entrant
Fields = Mapping[int, Field]  # by deal


class Standing(NamedTuple):
    entrant: int
    place: int
    share: float
    finished: int
    points: int


def deal_score(game: Game) -> int:
    """Score a finished deal for the entrant. Their moon is minus its worth under every rule."""
    rules, taken, result = game.rules, game.deal.taken, game.results[-1]
    if result.shooter not in rules.side(SEAT, game.players):
        return result.scores[SEAT]
    bonus = points(pooled(taken, rules)[SEAT], rules) - moon_worth(rules)
    return bonus - moon_worth(rules) * (2 if is_sun(taken, rules) else 1)


def share(field: Field, entrant: int) -> float:
    """Return the share of the rest of a field that someone beat, a tie counting half.

    >>> share({PAR: 4, 1: 4, 2: 13}, 1)
    0.75
    """
    return _halves_won(field)[field[entrant]] / _halves(field)


def standings(fields: Fields) -> list[Standing]:
    """Rank those who finished any of these deals. One that they did not scores nothing."""
    # Whole numbers, so that a tie does not depend on the order of adding.
    whole = math.lcm(*map(_halves, fields.values()))
    sums: dict[int, list[int]] = {}  # less is better in each
    for field in fields.values():
        won, scale = _halves_won(field), whole // _halves(field)
        for entrant, score in field.items():
            own = sums.setdefault(entrant, [0, 0, 0])
            own[0] -= scale * won[score]
            own[1] -= 1
            own[2] += score
    sums.pop(PAR, None)
    places: dict[tuple[int, ...], int] = {}
    ranked = []
    for at, (entrant, own) in enumerate(sorted(sums.items(), key=lambda it: it[::-1]), start=1):
        place = places.setdefault(tuple(own), at)
        ranked.append(Standing(entrant, place, -own[0] / (whole * len(fields)), -own[1], own[2]))
    return ranked


def par_share(fields: Fields) -> float | None:
    """Return par's mean over the deals in which it met anyone."""
    met = [share(field, PAR) for field in fields.values() if PAR in field and len(field) > 1]
    return math.fsum(met) / len(met) if met else None


def gaps(fields: Fields, one: int, other: int) -> dict[int, tuple[float, int]]:
    """Say how far one is ahead of another in each deal that both finished: in share and points."""
    return {
        deal: (share(field, one) - share(field, other), field[other] - field[one])
        for deal, field in fields.items()
        if one in field and other in field
    }


def most_different_deal(fields: Fields, one: int, other: int) -> int | None:
    ahead = gaps(fields, one, other)
    return max(ahead, key=lambda deal: tuple(map(abs, ahead[deal])), default=None)


def deciding_deal(fields: Fields, ranked: list[Standing]) -> int | None:
    """Return where the winner gained most on the second or, with no second, differed from par."""
    if len(ranked) == 1:
        deal = most_different_deal(fields, ranked[0].entrant, PAR)
        return deal if deal and len(set(fields[deal].values())) > 1 else None
    if not ranked or ranked[1].place == 1:
        return None
    ahead = gaps(fields, ranked[0].entrant, ranked[1].entrant)
    return max((it for it in ahead if ahead[it][0] > 0), key=ahead.__getitem__, default=None)


def _halves(field: Field) -> int:
    return 2 * max(1, len(field) - 1)


def _halves_won(field: Field) -> dict[int, int]:
    """Count for each score two for everyone whom it beats, and one for each that it ties."""
    won, worse = {}, 0
    for score, entrants in sorted(Counter(field.values()).items(), reverse=True):
        won[score] = 2 * worse + entrants - 1 if len(field) > 1 else 1
        worse += entrants
    return won
