"""Ratings: openskill's Plackett-Luce model, damped against farming."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from engine.tables import outcome
from engine.tables.table import RatingChange, Table

PROVISIONAL_GAMES = 5
# Each game against the same opponent within a day counts this much of the one before.
REPEAT_WEIGHT, REPEAT_SECONDS = 2 / 3, 24 * 3600

_MODEL = PlackettLuce()
STARTING_RATING = 1000
POINTS_PER_MU = 20


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        return STARTING_RATING + POINTS_PER_MU * (self.mu - _MODEL.mu)


class Record(NamedTuple):
    """What a person brings to a rated game."""

    skill: Skill
    rated_games: int
    recent: Mapping[int, bool]  # rated tables within a day, and whether an opponent is forgotten


def rate_table(table: Table, records: Mapping[int, Record]) -> Iterator[tuple[Skill, RatingChange]]:
    """Rate these seats. Someone forgotten mid-game is rated against as a newcomer who left."""
    forgotten = [Record(Skill(), 0, {})] * (table.founders - len(records))
    everyone, places = [*records.values(), *forgotten], outcome.places(table)
    after = rate(
        [record.skill for record in everyone],
        [places[seat] for seat in records] + [len(places) + 1] * len(forgotten),
        [_weight(own, everyone[:at] + everyone[at + 1 :]) for at, own in enumerate(everyone)],
    )
    for (seat, old), new in zip(records.items(), after, strict=False):
        is_provisional = old.rated_games < PROVISIONAL_GAMES
        yield new, RatingChange(seat, old.skill.rating, new.rating, is_provisional)


def rate(skills: Sequence[Skill], places: Sequence[int], weights: Sequence[float]) -> list[Skill]:
    """Return the skills after a game, each moved by its weight's share of the full change.

    A tie counts as the average of the orders that break it, because openskill's own rule for ties
    can reward third place like first.
    """
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    orders = [_MODEL.rate(teams, ranks=ranks) for ranks in _tie_breaks(places)]
    after = []
    for player, (old, share) in enumerate(zip(skills, weights, strict=True)):
        mu = fmean(order[player][0].mu for order in orders)
        sigma = fmean(order[player][0].sigma for order in orders)
        after.append(Skill(old.mu + share * (mu - old.mu), old.sigma + share * (sigma - old.sigma)))
    return after


def _tie_breaks(places: Sequence[int]) -> Iterator[list[float]]:
    """Yield each player's rank in every strict order that agrees with the places."""
    ties = [[at for at, own in enumerate(places) if own == place] for place in sorted(set(places))]
    for groups in product(*map(permutations, ties)):
        order = list(chain(*groups))
        yield [order.index(player) for player in range(len(places))]


def _weight(own: Record, opponents: Sequence[Record]) -> float:
    """Return how much a game counts. A forgotten opponent may be anyone, so is a repeat of all."""
    return fmean(
        REPEAT_WEIGHT
        ** sum(it in other.recent or had_forgotten for it, had_forgotten in own.recent.items())
        for other in opponents
    )
