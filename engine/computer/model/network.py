"""The networks' weights, and the operations that they are made of."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.computer.model.kernel import Floats

WEIGHTS = Path(__file__).parents[1] / "weights"
LANES = 64  # every layer's inputs and outputs come in multiples of this
SITUATION_UNITS = 128
CARD_UNITS = 64
_CACHE_LINE = 64


class Policy(NamedTuple):
    """Rates cards in points. The first axis picks the network: 0 plays and 1 passes."""

    situation: Floats
    situation_bias: Floats
    summary: Floats
    summary_bias: Floats
    card: Floats
    mix: Floats
    mix_bias: Floats
    cost: Floats


class Beliefs(NamedTuple):
    """Guesses from a seat's pass and plays which of the unseen cards it holds."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    direct: Floats  # from the clues straight to the answer
    last_bias: Floats


def layer(inputs: Floats, weights: Floats, bias: Floats, out: Floats) -> None:
    """Set `out` to `bias + relu(inputs) @ weights`."""
    # Not `@`: BLAS would start threads, and may round differently from one call to the next.
    out[:] = bias + np.einsum("i,ij", np.maximum(inputs, 0), weights)


def last_layer(inputs: Floats, weights: Floats) -> float:
    """Return `relu(inputs) @ weights`."""
    return float(np.einsum("i,i", np.maximum(inputs, 0), weights))


def aligned(array: Floats) -> Floats:
    """Copy an array to the start of a cache line, where vector loads are twice as quick."""
    size = array.size * np.dtype(np.float32).itemsize
    space = np.empty(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    copy = space[start : start + size].view(np.float32).reshape(array.shape)
    copy[:] = array
    return copy


def read_weights(path: Path) -> Mapping[str, Floats]:
    with np.load(path) as arrays:
        return {name: aligned(arrays[name]) for name in arrays}


@cache
def trained_policy() -> Policy:
    return Policy(**read_weights(WEIGHTS / "policy.npz"))


@cache
def trained_beliefs() -> Beliefs:
    return Beliefs(**read_weights(WEIGHTS / "beliefs.npz"))
