"""The arithmetic of ratings: openskill's Plackett-Luce model, damped against farming."""

from collections.abc import Sequence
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
    """Return the skills after a game, each moved by its weight's share of the full change."""
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [
        Skill(old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma))
        for old, (new,), weight in zip(skills, rated, weights, strict=True)
    ]


def weight(recent_games_by_opponent: Sequence[int]) -> float:
    """Return how much a game counts for someone who has already met these opponents today."""
    shares = [REPEAT_WEIGHT**games for games in recent_games_by_opponent]
    return sum(shares) / len(shares)
