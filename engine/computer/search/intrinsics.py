"""Teach numba the kernels, and machine code for the few operations that they spend their time in.

Import this after the modules whose kernels are to be compiled.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from engine.computer.model import bits, network
from engine.computer.model.kernel import KERNELS, Floats
from engine.computer.model.network import LANES

# Counting references to arrays would cost more than the arithmetic.
OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": True, "no_cfunc_wrapper": True}
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_WORD = ir.IntType(64)


def _count_ones(_typing: Any, _word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _dense_layer(_typing: Any, inputs: Any, weights: Any, bias: Any, out: Any) -> Any:
    """Compute `network.layer`, keeping sums in registers and skipping rows whose input is idle."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, matrix, base, target = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        rows, columns = cgutils.unpack_tuple(builder, matrix.shape)
        sums = cgutils.alloca_once(builder, _VECTOR)
        with cgutils.for_range_slice(builder, _WORD(0), columns, _WORD(LANES)) as (column, _):
            builder.store(builder.load(_lanes(builder, base, column), align=4), sums)
            with cgutils.for_range_slice(builder, _WORD(0), rows, _WORD(LANES)) as (first_row, _):
                _add_active_rows(builder, source, matrix, first_row, column, sums)
            builder.store(builder.load(sums), _lanes(builder, target, column), align=4)

    return types.void(inputs, weights, bias, out), generate


def _add_active_rows(
    builder: Any, source: Any, matrix: Any, first_row: Any, column: Any, sums: Any
) -> None:
    _, columns = cgutils.unpack_tuple(builder, matrix.shape)
    inputs = builder.load(_lanes(builder, source, first_row), align=4)
    active = builder.bitcast(builder.fcmp_ordered(">", inputs, _VECTOR(None)), _WORD)
    remaining = cgutils.alloca_once_value(builder, active)
    with cgutils.for_range(builder, builder.ctpop(active)):
        word = builder.load(remaining)
        builder.store(builder.and_(word, builder.sub(word, _WORD(1))), remaining)
        row = builder.add(first_row, builder.cttz(word, cgutils.true_bit))
        scale = builder.load(builder.gep(source.data, [row]))
        scales = builder.shuffle_vector(
            builder.insert_element(_VECTOR(None), scale, _WORD(0)),
            _VECTOR(None),
            ir.VectorType(ir.IntType(32), LANES)(None),
        )
        offset = builder.add(builder.mul(row, columns), column)
        weights = builder.load(_lanes(builder, matrix, offset), align=4)
        product = builder.fmul(scales, weights, flags=["contract"])
        builder.store(builder.fadd(builder.load(sums), product, flags=["contract"]), sums)


def _lanes(builder: Any, array: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(array.data, [offset]), _VECTOR.as_pointer())


def _sum_of_active(inputs: Floats, weights: Floats) -> np.float32:
    total = np.float32(0)
    for unit in range(len(inputs)):
        total += max(inputs[unit], np.float32(0)) * weights[unit]
    return total


def _replace(function: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    overload(function, jit_options=OPTIONS, strict=False)(lambda *_: compiled)


_ones, _dense = intrinsic(_count_ones), intrinsic(_dense_layer)
_replace(bits.count, lambda word: _ones(word))
_replace(bits.lowest, lambda word: trailing_zeros(word))
_replace(bits.highest, lambda word: 63 - leading_zeros(word))
_replace(network.layer, lambda inputs, weights, bias, out: _dense(inputs, weights, bias, out))
_replace(network.last_layer, _sum_of_active)


def register_kernels() -> None:
    """Let compiled code call every kernel defined so far."""
    while KERNELS:
        register_jitable(**OPTIONS)(KERNELS.pop())
