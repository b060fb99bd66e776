"""Mark the functions that run both as plain Python and, for the search, compiled by numba.

`normal` runs them as they stand, so it needs no compiler and never waits for one.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

KERNELS: list[Callable[..., Any]] = []


def kernel(function: _Function) -> _Function:
    """Offer a function to the compiler. It may not allocate, and may call only other kernels."""
    KERNELS.append(function)
    return function
