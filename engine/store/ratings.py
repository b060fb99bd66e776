"""The arithmetic of ratings: openskill's Plackett-Luce model, damped against farming."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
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

    This is openskill's update, averaged over every order that breaks the ties. It is worked out
    here because openskill's own rule for ties can reward third place like first, and asking it
    about each order would take up to 720 calls.
    """
    variances = [skill.sigma**2 + _MODEL.tau**2 for skill in skills]
    scale = math.sqrt(sum(variance + _MODEL.beta**2 for variance in variances))
    strengths = [math.exp(skill.mu / scale) for skill in skills]
    surprise, information = [1.0] * len(skills), [0.0] * len(skills)
    for contenders, share in _contests(places):
        total = sum(strengths[player] for player in contenders)
        for player in contenders:
            chance = strengths[player] / total
            surprise[player] -= share * chance
            information[player] += share * chance * (1 - chance)
    after = []
    for player, (old, variance) in enumerate(zip(skills, variances, strict=True)):
        kept = 1 - information[player] * (math.sqrt(variance) / scale) ** 3
        sigma = math.sqrt(variance * max(kept, _MODEL.kappa))
        mu = old.mu + weights[player] * surprise[player] * variance / scale
        after.append(Skill(mu, old.sigma + weights[player] * (sigma - old.sigma)))
    return after


def _contests(places: Sequence[int]) -> Iterator[tuple[tuple[int, ...], float]]:
    """Yield each group left to contest the next place, with the share of orders that leave it."""
    for place in sorted(set(places)):
        tied = [player for player, own in enumerate(places) if own == place]
        behind = [player for player, own in enumerate(places) if own > place]
        for size in range(1, len(tied) + 1):
            for unplaced in combinations(tied, size):
                yield (*unplaced, *behind), 1 / math.comb(len(tied), size)


def weight(recent_games_by_opponent: Sequence[int]) -> float:
    """Return how much a game counts for someone who has already met these opponents today."""
    shares = [REPEAT_WEIGHT**games for games in recent_games_by_opponent]
    return sum(shares) / len(shares)
