"""The arithmetic of ratings: openskill's Plackett-Luce model, damped against farming."""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5
# Each game against the same opponent within a day counts this much of the one before.
REPEAT_WEIGHT = 2 / 3

_MODEL = PlackettLuce()
STARTING_RATING = 1000
POINTS_PER_MU = 20


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        return STARTING_RATING + POINTS_PER_MU * (self.mu - _MODEL.mu)


def rate(skills: Sequence[Skill], places: Sequence[int], weights: Sequence[float]) -> list[Skill]:
    """Return the skills after a game, each moved by its weight's share of the full change.

    A tie counts as the average of the orders that break it, because openskill's own rule for ties
    can reward third place like first.
    """
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    outcomes = [_MODEL.rate(teams, ranks=ranks) for ranks in _tie_breaks(places)]
    after = []
    for player, (old, share) in enumerate(zip(skills, weights, strict=True)):
        mu = fmean(outcome[player][0].mu for outcome in outcomes)
        sigma = fmean(outcome[player][0].sigma for outcome in outcomes)
        after.append(Skill(old.mu + share * (mu - old.mu), old.sigma + share * (sigma - old.sigma)))
    return after


def _tie_breaks(places: Sequence[int]) -> Iterator[list[float]]:
    """Yield each player's rank in every strict order that agrees with the places."""
    ties = [[at for at, own in enumerate(places) if own == place] for place in sorted(set(places))]
    for groups in product(*map(permutations, ties)):
        order = list(chain(*groups))
        yield [order.index(player) for player in range(len(places))]


def weight(recent_games_by_opponent: Sequence[int]) -> float:
    """Return how much a game counts for someone who has already met these opponents today."""
    shares = [REPEAT_WEIGHT**games for games in recent_games_by_opponent]
    return sum(shares) / len(shares)
