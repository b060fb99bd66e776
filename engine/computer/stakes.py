"""What the end of a deal is worth to a seat, in points and in its chance of winning the game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.computer.kernel import Integers
from engine.rules import MAX_DEALS, PublicView, moon_worth

Reals = NDArray[np.float64]

_LUCK_PER_DEAL = 6.0  # points: with one deal left, a lead this big multiplies the odds by e
_HIGHEST_TOTAL_PACE = 1.3  # how much faster than the average the highest total climbs
_MOST_GAME_WEIGHT = 0.8  # points still count for something when the game is as good as won or lost
_CLOSING_DEALS = 2


def deal_scores(
    public: PublicView, added: Integers, moons: Integers, shooters: Integers
) -> Integers:
    """Apply the table's moon rule to many deals scored by adding. The last axis runs by seat."""
    if public.rules.moon == "add":
        return added
    moon = moons[..., None]
    if public.rules.moon == "best":
        after = added + public.totals
        has_shot = shooters[..., None] == np.arange(public.players)
        is_beaten = (has_shot & (after > after.min(-1, keepdims=True))).any(-1, keepdims=True)
        moon = moon * (is_beaten & (_deals_left(public, public.deal_number, after) == 0))
    subtracted: Integers = added - moon
    return subtracted


def margins(scores: Integers, seat: int) -> Reals:
    """Return a seat's points above the table's average, which makes a moon count as it should."""
    above_average: Reals = scores[..., seat] - scores.mean(-1)
    return above_average


def game_costs(public: PublicView, scores: Integers, seat: int) -> Reals:
    """Rate ends of the deal on the scale of points, by their effect on who wins the game."""
    # What winning the game is worth in points, for seats whose totals are equal.
    win = _sides(public) * _LUCK_PER_DEAL * _deals_to_go(public) ** 0.5
    chances = winning_chances(public, scores + public.totals)[..., seat]
    weight = game_weight(public)
    costs: Reals = (1 - weight) * margins(scores, seat) - weight * win * chances
    return costs


def game_weight(public: PublicView) -> float:
    """Say how far winning the game should outweigh saving points, from 0 to 1."""
    return _MOST_GAME_WEIGHT * min(1, _CLOSING_DEALS / _deals_to_go(public))


def _deals_to_go(public: PublicView) -> float:
    return max(1.0, float(_deals_left(public, public.deal_number - 1, np.array(public.totals))[0]))


def winning_chances(public: PublicView, totals: Integers) -> Reals:
    luck = _LUCK_PER_DEAL * np.sqrt(_deals_left(public, public.deal_number, totals))
    behind = totals - totals.min(-1, keepdims=True)
    odds = np.where(luck > 0, np.exp(-behind / np.maximum(luck, 1)), behind == 0)
    chances: Reals = len(public.side(0)) * odds / odds.sum(-1, keepdims=True)
    return chances


def _deals_left(public: PublicView, played: int, totals: Integers) -> NDArray[Any]:
    """Estimate the deals to come, which is 0 exactly when the game is over."""
    rules, worst = public.rules, totals.max(-1, keepdims=True)
    if rules.deals is not None:
        left = np.full(worst.shape, max(rules.deals - played, 0))
    else:
        pace = _HIGHEST_TOTAL_PACE * moon_worth(rules) / _sides(public)
        left = np.where(worst >= rules.target, 0, np.maximum((rules.target - worst) / pace, 1))
    if rules.tiebreak:
        lowest = (totals == totals.min(-1, keepdims=True)).sum(-1, keepdims=True)
        left = np.maximum(left, lowest > len(public.side(0)))
    return left.clip(max=MAX_DEALS - played)


def _sides(public: PublicView) -> int:
    return public.players // len(public.side(0))
