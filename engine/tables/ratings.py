"""Ratings: openskill's Plackett-Luce model, damped against farming."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from engine.rules import Game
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
    """Rate each of these seats against its opponents who played, if it had any.

    So nobody gains from someone who made no move, or from their own partner, and whoever made
    none still loses. Someone forgotten mid-game is rated against as a newcomer who left.
    """
    game, places = table.require_game(), outcome.rated_places(table)
    everyone = {at: records.get(at, Record(Skill(), 0, {})) for at in places}
    places |= {at: game.players + 2 for at in records if not outcome.has_played(table, at)}

    @cache
    def skills_after(seats: tuple[int, ...]) -> list[Skill]:
        sides = [game.rules.side(at, game.players)[0] for at in seats]
        weights = [
            _weight(everyone[at], [everyone[it] for it in seats if it not in _side(game, at)])
            for at in seats
        ]
        skills, order = [everyone[at].skill for at in seats], [places[at] for at in seats]
        return rate(skills, order, weights, sides if game.rules.partners else None)

    for seat, old in records.items():
        if opponents := outcome.opponents(table, seat):
            team = [at for at in _side(game, seat) if places.get(at) == places[seat]]
            seats = tuple(sorted(team + opponents))
            new = skills_after(seats)[seats.index(seat)]
            if outcome.removed_a_rival(table, seat):
                new = min(new, old.skill, key=lambda it: it.mu)
            is_provisional = old.rated_games < PROVISIONAL_GAMES
            yield new, RatingChange(seat, old.skill.rating, new.rating, is_provisional)


def _side(game: Game, seat: int) -> tuple[int, ...]:
    return game.rules.side(seat, game.players)


def rate(
    skills: Sequence[Skill],
    places: Sequence[int],
    weights: Sequence[float],
    sides: Sequence[int] | None = None,
) -> list[Skill]:
    """Return the skills after a game, each moved by its weight's share of the full change.

    A tie counts as the average of the orders that break it, because openskill's own rule for ties
    can reward third place like first. With `sides`, partners who share a place are a team, and
    someone without such a partner stands in for both: a team's strength is the sum of its two.
    """
    teams: dict[tuple[int, int], list[int]] = {}
    for player, key in enumerate(zip(sides or range(len(skills)), places, strict=True)):
        teams.setdefault(key, []).append(player)
    size = 2 if sides else 1
    rated = [[_MODEL.rating(*skills[it]) for it in (team * 2)[:size]] for team in teams.values()]
    orders = [_MODEL.rate(rated, ranks=it) for it in _tie_breaks([place for _, place in teams])]
    after = list(skills)
    for number, team in enumerate(teams.values()):
        for member, player in enumerate(team):
            old, share = skills[player], weights[player]
            mu = fmean(order[number][member].mu for order in orders) - old.mu
            sigma = fmean(order[number][member].sigma for order in orders) - old.sigma
            after[player] = Skill(old.mu + share * mu, old.sigma + share * sigma)
    return after


def _tie_breaks(places: Sequence[int]) -> Iterator[list[float]]:
    """Yield each team's rank in every strict order that agrees with the places."""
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
