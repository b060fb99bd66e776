"""Run a kernel once for each of many deals: on the GPU if there is one, or else in a loop."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray

from engine.computer import bits
from engine.computer.kernel import KERNELS
from engine.computer.position import RECORD

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_THREADS = 64  # to a block

Step = Callable[..., None]


def to_device(records: NDArray[Any]) -> Any:
    """Move records, which PyTorch cannot hold, to where the kernels run."""
    if DEVICE.type == "cpu":
        return records
    from numba import cuda

    return cuda.to_device(records)


def empty_records(size: int) -> Any:
    if DEVICE.type == "cpu":
        return np.empty(size, RECORD)
    from numba import cuda

    return cuda.device_array(size, RECORD)


def for_each(step: Step) -> Step:
    """Turn `step(index, *arrays)` into a function of a count and those arrays or tensors."""
    return _on_gpu(step) if DEVICE.type == "cuda" else _on_cpu(step)


def _on_cpu(step: Step) -> Step:
    from engine.computer.intrinsics import register_kernels

    register_kernels()

    @numba.njit
    def loop(size: int, arrays: Any) -> None:
        for index in range(size):
            step(index, *arrays)

    return lambda size, *arrays: loop(size, _as_arrays(arrays, torch.Tensor.numpy))


def _on_gpu(step: Step) -> Step:
    from numba import cuda

    launch = cuda.jit(_threaded(step))

    def run(size: int, *arrays: Any) -> None:
        # numba and PyTorch both use the default stream, so neither need wait for the other.
        views = _as_arrays(arrays, lambda tensor: cuda.as_cuda_array(tensor, sync=False))
        launch[-(-size // _THREADS), _THREADS](size, views)

    return run


def _threaded(step: Step) -> Step:
    from numba import cuda
    from numba.cuda.extending import overload, register_jitable

    if KERNELS:
        overload(bits.count, strict=False)(lambda _: lambda word: numba.int64(cuda.popc(word)))
        overload(bits.lowest, strict=False)(lambda _: lambda word: numba.int64(cuda.ffs(word)) - 1)
        overload(bits.highest, strict=False)(lambda _: lambda word: 63 - cuda.clz(word))
    while KERNELS:
        register_jitable(KERNELS.pop())

    def thread(size: int, arrays: Any) -> None:
        index = cuda.grid(1)
        if index < size:
            step(index, *arrays)

    return thread


def _as_arrays(arrays: tuple[Any, ...], convert: Callable[[Any], Any]) -> tuple[Any, ...]:
    return tuple(convert(each) if torch.is_tensor(each) else each for each in arrays)
