"""Play deals with the expert in every seat, and work out what each choice should teach."""

from typing import Any, NamedTuple

import torch

from engine.rules import MAX_TARGET, Rules
from training.expert.deals import Deals
from training.expert.networks import FLOAT, Pair, policy_costs
from training.tables import Table

# In points: a move that looks this much worse is made e times less often.
_CURIOSITY, _WILD_CURIOSITY = 0.25, 2.0
_WILD_SHARE = 0.03
_LEAST_WEIGHT = 0.02  # so that moves seldom made are still rated as the critic rates them
_HINDSIGHT = 0.8  # the share of a later surprise that is put down to the choice before it
_NEVER = 1e4  # points, as the cost of a move that is not on offer


class Lessons(NamedTuple):
    """One row for each choice."""

    features: Any
    losses: Any  # the policy's, by card
    made: Any
    outcome: Any  # of the move made, for the critic
    targets: Any  # by card, for the expert
    weights: Any  # of the targets


class _Choices(NamedTuple):
    deals: Any
    seats: Any
    features: Any
    losses: Any
    made: Any
    best: Any
    outcomes: Any
    weights: Any


@torch.no_grad()
def play_lessons(pair: Pair, deals: Deals) -> Lessons:
    played = []
    for waiting, passing in deals.waiting():
        features, losses, moves = _describe(deals, waiting, passing)
        ratings = pair.ratings(features, losses).masked_fill(~moves, _NEVER)
        chances = torch.lerp(
            (-ratings / _CURIOSITY).softmax(1), (-ratings / _WILD_CURIOSITY).softmax(1), _WILD_SHARE
        )
        made = (chances / torch.empty_like(chances).exponential_().add_(1e-20)).argmax(1)
        outcomes, weights = pair.outcomes(features, losses), chances + _LEAST_WEIGHT * moves
        seats, best = deals.seats(waiting), ratings.argmin(1)
        played.append(_Choices(waiting, seats, features, losses, made, best, outcomes, weights))
        deals.play(waiting, made)
    costs = deals.costs()
    lessons = [_look_back(choices, costs) for choices in reversed(played)]
    return Lessons(*map(torch.cat, zip(*lessons, strict=True)))


@torch.no_grad()
def lead_over_policy(pair: Pair, per_table: int) -> float:
    """Return the points a deal that the expert saves, in alternate seats with the policy."""
    deals = Deals([Table(Rules(target=MAX_TARGET), (0,) * 4, n) for n in range(1, 5)], per_table)
    for waiting, passing in deals.waiting():
        features, losses, moves = _describe(deals, waiting, passing)
        is_expert = (deals.seats(waiting) + waiting) % 2 == 0
        ratings = torch.where(is_expert[:, None], pair.ratings(features, losses), losses)
        deals.play(waiting, ratings.masked_fill(~moves, _NEVER).argmin(1))
    costs = deals.costs()
    odd_minus_even = (costs[:, 1:4:2] - costs[:, 0:4:2]).mean(1)
    return float(odd_minus_even[::2].mean() - odd_minus_even[1::2].mean()) / 2


def _describe(deals: Deals, waiting: Any, passing: int) -> tuple[Any, Any, Any]:
    features, moves = deals.situations(waiting), deals.moves(waiting)
    rows, cards = moves.nonzero(as_tuple=True)
    costs = features.new_full(moves.shape, _NEVER)
    costs[rows, cards] = policy_costs(passing, features, rows, deals.cards(waiting[rows], cards))
    losses = (costs - costs.amin(1, keepdim=True)) * moves
    deals.complete(waiting, losses, features)
    return features.to(FLOAT), losses, moves


def _look_back(choices: _Choices, costs: Any) -> Lessons:
    """Teach some choices, and set `costs` to what the seats' earlier choices should be taught."""
    made, best = choices.made[:, None], choices.best[:, None]
    outcome = costs[choices.deals, choices.seats]
    surprise = outcome[:, None] - choices.outcomes.gather(1, made)
    # An earlier choice is not blamed for a later experiment, only for what the best move costs.
    earlier = choices.outcomes.gather(1, best) + _HINDSIGHT * surprise
    costs[choices.deals, choices.seats] = earlier[:, 0]
    # Dividing by how often a move is made lets the surprises cancel the critic's errors on average.
    targets = choices.outcomes.scatter_add(1, made, surprise / choices.weights.gather(1, made))
    return Lessons(choices.features, choices.losses, made, outcome, targets, choices.weights)
