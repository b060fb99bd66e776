"""What the end of a deal is worth to a seat, in points and in its chance of winning the game."""

import math
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.computer.model.kernel import Integers
from engine.rules import MAX_DEALS, Rules, moon_worth

Reals = NDArray[np.float64]

_LUCK_PER_DEAL = 6.0  # points: with one deal left, a lead this big multiplies the odds by e
_HIGHEST_TOTAL_PACE = 1.3  # how much faster than the average the highest total climbs
_MOST_GAME_WEIGHT = 0.8  # points still count for something when the game is as good as won or lost
_CLOSING_DEALS = 2


class Standing(Protocol):
    """A game as a deal begins. A `PublicView` is one."""

    @property
    def rules(self) -> Rules: ...
    @property
    def totals(self) -> tuple[int, ...]: ...
    @property
    def deal_number(self) -> int: ...


def deal_scores(
    standing: Standing, added: Integers, moons: Integers, shooters: Integers
) -> Integers:
    """Apply the table's moon rule to many deals scored by adding. The last axis runs by seat."""
    if standing.rules.moon == "add":
        return added
    moon = moons[..., None]
    if standing.rules.moon == "best":
        after = added + standing.totals
        has_shot = shooters[..., None] == np.arange(len(standing.totals))
        is_beaten = (has_shot & (after > after.min(-1, keepdims=True))).any(-1, keepdims=True)
        moon = moon * (is_beaten & (_deals_left(standing, standing.deal_number, after) == 0))
    subtracted: Integers = added - moon
    return subtracted


def margins(scores: Integers, seat: int) -> Reals:
    """Return a seat's points above the table's average, which makes a moon count as it should."""
    above_average: Reals = scores[..., seat] - scores.mean(-1)
    return above_average


def game_costs(standing: Standing, scores: Integers, seat: int) -> Reals:
    """Rate ends of the deal on the scale of points, by their effect on who wins the game."""
    # What winning the game is worth in points, for seats whose totals are equal.
    win = _sides(standing) * luck_to_come(standing)
    chances = winning_chances(standing, scores + standing.totals)[..., seat]
    weight = game_weight(standing)
    costs: Reals = (1 - weight) * margins(scores, seat) - weight * win * chances
    return costs


def game_weight(standing: Standing) -> float:
    """Say how far winning the game should outweigh saving points, from 0 to 1."""
    return _MOST_GAME_WEIGHT * min(1, _CLOSING_DEALS / _deals_to_go(standing))


def luck_to_come(standing: Standing) -> float:
    """Return the lead, in points, that multiplies the odds of winning by e."""
    return _LUCK_PER_DEAL * math.sqrt(_deals_to_go(standing))


def _deals_to_go(standing: Standing) -> float:
    return max(
        1.0, float(_deals_left(standing, standing.deal_number - 1, np.array(standing.totals))[0])
    )


def winning_chances(standing: Standing, totals: Integers) -> Reals:
    luck = _LUCK_PER_DEAL * np.sqrt(_deals_left(standing, standing.deal_number, totals))
    behind = totals - totals.min(-1, keepdims=True)
    odds = np.where(luck > 0, np.exp(-behind / np.maximum(luck, 1)), behind == 0)
    chances: Reals = _side_size(standing) * odds / odds.sum(-1, keepdims=True)
    return chances


def _deals_left(standing: Standing, played: int, totals: Integers) -> NDArray[Any]:
    """Estimate the deals to come, which is 0 exactly when the game is over."""
    rules, worst = standing.rules, totals.max(-1, keepdims=True)
    if rules.deals is not None:
        left = np.full(worst.shape, max(rules.deals - played, 0))
    else:
        pace = _HIGHEST_TOTAL_PACE * moon_worth(rules) / _sides(standing)
        left = np.where(worst >= rules.target, 0, np.maximum((rules.target - worst) / pace, 1))
    if rules.tiebreak:
        lowest = (totals == totals.min(-1, keepdims=True)).sum(-1, keepdims=True)
        left = np.maximum(left, lowest > _side_size(standing))
    return left.clip(max=MAX_DEALS - played)


def _sides(standing: Standing) -> int:
    return len(standing.totals) // _side_size(standing)


def _side_size(standing: Standing) -> int:
    return len(standing.rules.side(0, len(standing.totals)))
