"""Gradient descent over a memory of recent examples."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from numpy.typing import NDArray

Weights = dict[str, Any]

_WEIGHT_DECAY = 0.02
_AVERAGING = 0.005  # the share of each step in the running average


def random_matrix(inputs: int, outputs: int) -> Any:
    return torch.randn(inputs, outputs) / inputs**0.5


class Learner:
    """One network in training. `average` is steadier than the weights, and is the one to use."""

    def __init__(self, weights: Weights, loss: Callable[..., Any], memory: int) -> None:
        self.average = {name: tensor.clone() for name, tensor in weights.items()}
        self._weights = {name: tensor.clone().requires_grad_() for name, tensor in weights.items()}
        self._optimizer = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._loss = loss
        self._capacity = memory
        self._columns: list[Any] = []
        self._seen = 0

    def remember(self, columns: Sequence[NDArray[Any]]) -> None:
        """Add examples, one a row, in place of the oldest."""
        self._columns = self._columns or [
            torch.empty(self._capacity, *column.shape[1:], dtype=torch.half) for column in columns
        ]
        rows = (self._seen + torch.arange(len(columns[0]))) % self._capacity
        for stored, column in zip(self._columns, columns, strict=True):
            stored.index_copy_(0, rows, torch.from_numpy(column).half())
        self._seen += len(rows)

    def study(self, steps: int, batch: int, rate: float) -> float:
        """Take some steps and return the mean loss."""
        self._optimizer.param_groups[0]["lr"] = rate
        total = 0.0
        for _ in range(steps):
            # The policy moves on, so lean toward what it did lately.
            ages = torch.rand(batch).square() * (min(self._seen, self._capacity) - 1)
            rows = (self._seen - 1 - ages.long()) % self._capacity
            examples = (column.index_select(0, rows).float() for column in self._columns)
            loss = self._loss(self._weights, *examples)
            self._optimizer.zero_grad()
            loss.backward()
            self._optimizer.step()
            for name, tensor in self._weights.items():
                self.average[name].lerp_(tensor.detach(), _AVERAGING)
            total += loss.item()
        return total / max(steps, 1)
