"""Play a round of deals, learn each of its choices once, and repeat until the time is up."""

import copy
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch

from training.expert.deals import Deals
from training.expert.device import DEVICE
from training.expert.networks import Pair
from training.expert.self_play import Lessons, lead_over_policy, play_lessons
from training.tables import random_table

_TABLES = 128  # in a round
_STEPS = 128  # in a round
_WEIGHT_DECAY = 0.1
_AVERAGING = 0.01  # the share of each step in the running average
_REPORT_SECONDS = 30


def train_expert(
    out: Path, start: Path | None, minutes: float, rates: list[float], deals: int, seed: int
) -> None:
    """Write the expert to `out`, and beside it a `.pt` file that training can carry on from."""
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("high")
    rng, learner = random.Random(seed), _Learner(start)
    began, reported, choices = time.monotonic(), 0.0, 0
    while (seconds := time.monotonic() - began) < 60 * minutes:
        rate = np.interp(seconds, [0, 60 * minutes], rates)
        tables = [random_table(rng) for _ in range(_TABLES)]
        lessons = play_lessons(learner.average, Deals(tables, deals))
        error = learner.study(lessons, float(rate))
        choices += len(lessons.made)
        del lessons  # two rounds would not fit in memory
        if seconds >= reported:
            reported += _REPORT_SECONDS
            lead = lead_over_policy(learner.average, _TABLES * deals // 4)
            print(f"{seconds:.0f} s: {choices:,} choices, critic {error:.3f}, lead {lead:.2f}")
            learner.save(out)
    learner.save(out)
    lead = lead_over_policy(learner.average, _TABLES * deals)
    print(f"After {choices:,} choices the expert leads the policy by {lead:.2f} points a deal.")


class _Learner:
    """`average` is steadier than the weights in training, and is the one to use."""

    def __init__(self, start: Path | None) -> None:
        self._pair = Pair().to(DEVICE)
        if start:
            self._pair.load_state_dict(torch.load(start, DEVICE))
        self.average = copy.deepcopy(self._pair).requires_grad_(False)
        hidden, others = [], []
        for name, weights in self._pair.named_parameters():
            (hidden if weights.ndim == 2 and "last" not in name else others).append(weights)
        self._optimizers = (
            torch.optim.Muon(hidden, weight_decay=_WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True),
        )
        self._update_average = torch.optim.swa_utils.get_ema_multi_avg_fn(1 - _AVERAGING)
        self._steps = 0

    def study(self, lessons: Lessons, rate: float) -> float:
        """Return how far out the critic was, in points."""
        errors = []
        for rows in torch.randperm(len(lessons.made), device=DEVICE).tensor_split(_STEPS):
            self._steps += 1
            critic_loss, expert_loss = _losses(self._pair, Lessons(*(c[rows] for c in lessons)))
            (critic_loss + expert_loss).backward()
            for optimizer in self._optimizers:
                optimizer.param_groups[0]["lr"] = rate * min(self._steps / _STEPS, 1)
                optimizer.step()
                optimizer.zero_grad()
            self._update_average(list(self.average.parameters()), list(self._pair.parameters()), 0)
            errors.append(critic_loss.detach())
        return float(torch.stack(errors).mean().sqrt())

    def save(self, out: Path) -> None:
        np.savez(out, **self.average.expert.for_engine()._asdict())
        halves = {name: weights.half() for name, weights in self.average.state_dict().items()}
        torch.save(halves, out.with_suffix(".pt"))


def _losses(pair: Pair, batch: Lessons) -> tuple[Any, Any]:
    expected = pair.outcomes(batch.features, batch.losses).gather(1, batch.made)[:, 0]
    errors = pair.ratings(batch.features, batch.losses) - batch.targets
    shared = (errors * batch.weights).sum(1, keepdim=True) / batch.weights.sum(1, keepdim=True)
    expert_loss = ((errors - shared).square() * batch.weights).sum(1).mean()
    return (expected - batch.outcome).square().mean(), expert_loss
