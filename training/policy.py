"""Train the policy: play with it, learn what its alternatives cost, and repeat."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from engine.computer.model.features import CARD_FEATURES, SITUATION_FEATURES
from engine.computer.model.network import CARD_UNITS, SITUATION_UNITS, Policy, aligned, read_weights
from training.learner import Learner, Weights, random_matrix
from training.self_play import Examples, play_examples

_ROUND = 16_384  # examples played with one set of weights
_MEMORY = (1_500_000, 500_000)  # examples kept of plays, and of passes
_REUSE = 3  # times an example is learned from, on average
_BATCH = 1024
_POINTS_PER_UNIT = 4.0  # keeps the last layer's weights on the scale of the others


def train_policy(
    out: Path, start: Path | None, examples: int, rate: float, threads: int, seed: int
) -> None:
    """Write the policy to `out` as it improves, lowering the learning rate to nearly nothing."""
    trainer = _Trainer(start, seed)
    rounds = -(-examples // _ROUND)

    def run_round(number: int) -> None:
        played = play_examples(trainer.policy, _ROUND, seed * rounds + number)
        with trainer.lock:
            trainer.learn(played, rate * max(1 - number / rounds, 0.02))
            if number % 20 == 0 or number >= rounds - threads:
                np.savez(out, **trainer.policy._asdict())

    pool = ThreadPoolExecutor(threads)
    try:
        for _ in tqdm(pool.map(run_round, range(rounds)), total=rounds, unit="round"):
            pass
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Trained for {time.process_time() / 60:.0f} minutes of CPU.")


class _Trainer:
    def __init__(self, start: Path | None, seed: int) -> None:
        torch.manual_seed(seed)
        self.lock = threading.Lock()
        self._learners = [
            Learner(_stored_weights(start, net) if start else _new_weights(), _loss, memory)
            for net, memory in enumerate(_MEMORY)
        ]
        self.policy = self._export()

    def learn(self, played: Examples, rate: float) -> None:
        for net, learner in enumerate(self._learners):
            rows = played.passing == net
            learner.remember([column[rows] for column in played[1:]])
            learner.study(round(_REUSE * rows.sum() / _BATCH), _BATCH, rate)
        self.policy = self._export()

    def _export(self) -> Policy:
        nets = [learner.average for learner in self._learners]
        arrays = {name: np.stack([net[name].numpy() for net in nets]) for name in Policy._fields}
        arrays["cost"] *= _POINTS_PER_UNIT
        return Policy(**{name: aligned(array) for name, array in arrays.items()})


def _new_weights() -> Weights:
    return {
        "situation": random_matrix(SITUATION_FEATURES, SITUATION_UNITS),
        "situation_bias": torch.zeros(SITUATION_UNITS),
        "summary": random_matrix(SITUATION_UNITS, CARD_UNITS),
        "summary_bias": torch.zeros(CARD_UNITS),
        "card": random_matrix(CARD_FEATURES, CARD_UNITS),
        "mix": random_matrix(CARD_UNITS, CARD_UNITS),
        "mix_bias": torch.zeros(CARD_UNITS),
        "cost": random_matrix(CARD_UNITS, 1)[:, 0] / _POINTS_PER_UNIT,
    }


def _stored_weights(path: Path, net: int) -> Weights:
    """Read a network. If it has since gained features or units, they start with no effect."""
    weights = _new_weights()
    for name, array in read_weights(path).items():
        stored = torch.tensor(array[net])
        old_columns = [slice(size) for size in stored.shape[1:]]
        weights[name][:, *old_columns] = 0
        weights[name][: len(stored), *old_columns] = stored
    weights["cost"] /= _POINTS_PER_UNIT
    return weights


def _loss(weights: Weights, situations: Any, cards: Any, costs: Any, tried: Any) -> Any:
    """Mirror `rate_moves`, and score only the differences between the moves of a position."""
    units = torch.addmm(weights["situation_bias"], situations, weights["situation"]).relu()
    summary = torch.addmm(weights["summary_bias"], units, weights["summary"])
    card_units = (cards @ weights["card"] + summary[:, None]).relu()
    mixed = (card_units @ weights["mix"] + weights["mix_bias"]).relu()
    errors = (mixed @ weights["cost"] - costs / _POINTS_PER_UNIT) * tried
    shared = errors.sum(1, keepdim=True) / tried.sum(1, keepdim=True)
    return ((errors - shared) * tried).square().mean()
