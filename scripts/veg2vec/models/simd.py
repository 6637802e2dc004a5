"""Register-blocked row operations for Numba kernels, written as portable LLVM vector code.

BLAS wants contiguous operands and large sizes. These routines work on scattered rows where
they lie, a tile of four at a time. They check nothing: matrices come from `zero_rows`, and
the caller keeps indices in range.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from veg2vec.arrays import Float32s

TILE = 4
LINE = 16  # floats in a cache line

# Numba for kernels: every fast-math licence but those that would hide NaN, the sign of divergence, and no
# reference counting (_nrt), since kernels allocate nothing.
compiled = partial(njit, fastmath={"contract", "reassoc", "arcp", "nsz"}, error_model="numpy", _nrt=False)

_FLOAT, _INT32, _INDEX = ir.FloatType(), ir.IntType(32), ir.IntType(64)


def zero_rows(count: int, size: int) -> Float32s:
    """Allocate rows of at least `size` floats, each a whole number of aligned cache lines."""
    width = -(-size // LINE) * LINE
    memory = np.zeros(count * width + LINE, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % LINE
    return memory[skip : skip + count * width].reshape(count, width)


class _Emitter:
    """Writes vector instructions as wide as the target's registers."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.builder = builder
        has_avx512 = "+avx512f" in context.codegen().magic_tuple()[2]
        self.lanes = 16 if has_avx512 else 8
        self.sums_per_row = 4 if has_avx512 else 2  # as many as stay in registers
        self.vector = ir.VectorType(_FLOAT, self.lanes)

    def plus(self, index: Any, offset: int) -> Any:
        return self.builder.add(index, _INDEX(offset))

    def address(self, array: Any, *indices: Any) -> Any:
        offset = _INDEX(0)
        for axis, index in enumerate(indices):
            stride = self.builder.extract_value(array.strides, axis)
            offset = self.builder.add(offset, self.builder.mul(index, stride))
        return cgutils.pointer_add(self.builder, array.data, offset)

    def item(self, array: Any, *indices: Any) -> Any:
        return self.builder.load(self.address(array, *indices))

    def row(self, matrix: Any, index: Any) -> Any:
        address = self.address(matrix, self.builder.sext(index, _INDEX))
        return self.builder.bitcast(address, self.vector.as_pointer())

    def vectors_in_row(self, matrix: Any) -> Any:
        return self.builder.udiv(self.builder.extract_value(matrix.shape, 1), _INDEX(self.lanes))

    def load(self, row: Any, at: Any) -> Any:
        return self.builder.load(self.builder.gep(row, [at]), align=4)

    def add_to(self, row: Any, at: Any, factor: Any, vector: Any) -> None:
        total = self.multiply_add(factor, vector, self.load(row, at))
        self.builder.store(total, self.builder.gep(row, [at]), align=4)

    def multiply_add(self, left: Any, right: Any, addend: Any) -> Any:
        product = self.builder.fmul(left, right, flags=["contract"])
        return self.builder.fadd(product, addend, flags=["contract"])

    def shuffle(self, left: Any, right: Any, lanes: Sequence[int]) -> Any:
        mask = ir.VectorType(_INT32, len(lanes))(list(lanes))
        return self.builder.shuffle_vector(left, right, mask)

    def splat(self, scalar: Any) -> Any:
        vector = self.builder.insert_element(self.vector(None), scalar, _INT32(0))
        return self.shuffle(vector, vector, [0] * self.lanes)

    def new_sum(self) -> Any:
        return cgutils.alloca_once_value(self.builder, self.vector(None))

    def accumulate(self, total: Any, left: Any, right: Any) -> None:
        self.builder.store(self.multiply_add(left, right, self.builder.load(total)), total)

    def sum_each(self, vectors: list[Any]) -> Any:
        """Reduce n vectors to one whose first n lanes are their sums."""
        count = self.lanes
        while count > 1:
            vectors = vectors if len(vectors) > 1 else vectors * 2
            vectors = [
                self.builder.fadd(
                    self.shuffle(left, right, range(0, 2 * self.lanes, 2)),
                    self.shuffle(left, right, range(1, 2 * self.lanes, 2)),
                )
                for left, right in zip(vectors[::2], vectors[1::2], strict=True)
            ]
            count //= 2
        return vectors[0]


def _inlined(emit: Callable[..., None]) -> Callable[..., None]:
    """Make `emit(emitter, *arguments)` a function that Numba code calls with the arguments."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def unpack(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value)
            wanted = types.int64 if isinstance(kind, types.Integer) else types.float32
            return context.cast(builder, value, kind, wanted)

        emit(_Emitter(context, builder), *map(unpack, signature.args, values))
        return context.get_dummy_value()

    def resolve(_typing_context: Any, *kinds: Any) -> Any:
        return types.void(*kinds), generate

    resolve.__name__ = emit.__name__
    resolve.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
    return intrinsic(resolve)


@_inlined
def dot_tile(e: _Emitter, out: Any, i: Any, j: Any, left: Any, right: Any, rows: Any) -> None:
    """For a and b below TILE: out[i + a, j + b] = left[i + a] . right[rows[j + b]]."""
    columns = [e.row(right, e.item(rows, e.plus(j, b))) for b in range(TILE)]
    for first in range(0, TILE, e.sums_per_row):
        lefts = [e.plus(i, first + a) for a in range(e.sums_per_row)]
        sums = [[e.new_sum() for _ in columns] for _ in lefts]
        with cgutils.for_range(e.builder, e.vectors_in_row(left)) as loop:
            loaded = [e.load(column, loop.index) for column in columns]
            for index, row_sums in zip(lefts, sums, strict=True):
                vector = e.load(e.row(left, index), loop.index)
                for total, other in zip(row_sums, loaded, strict=True):
                    e.accumulate(total, vector, other)
        dots = e.sum_each([e.builder.load(total) for row_sums in sums for total in row_sums])
        for a, index in enumerate(lefts):
            part = e.shuffle(dots, dots, range(a * TILE, (a + 1) * TILE))
            place = e.builder.bitcast(e.address(out, index, j), part.type.as_pointer())
            e.builder.store(part, place, align=4)


@_inlined
def combine_tile(
    e: _Emitter,
    target: Any,
    target_rows: Any,
    i: Any,
    steps: Any,
    factors: Any,
    source: Any,
    source_rows: Any,
    start: Any,
    stop: Any,
) -> None:
    """For k in range(i, i + TILE), and j in range(start, stop):

    target[target_rows[k]] += steps[k] * factors[k, j] * source[source_rows[j]]
    """
    builder = e.builder
    tile = [e.plus(i, a) for a in range(TILE)]
    done = _INDEX(0)
    for width in range(e.sums_per_row, 0, -1):
        groups = builder.udiv(builder.sub(e.vectors_in_row(target), done), _INDEX(width))
        end = builder.add(done, builder.mul(groups, _INDEX(width)))
        with cgutils.for_range_slice(builder, done, end, _INDEX(width)) as (first, _):
            places = [e.plus(first, offset) for offset in range(width)]
            sums = [[e.new_sum() for _ in places] for _ in tile]
            with cgutils.for_range(builder, stop, start=start) as loop:
                row = e.row(source, e.item(source_rows, loop.index))
                loaded = [e.load(row, at) for at in places]
                for k, row_sums in zip(tile, sums, strict=True):
                    factor = e.splat(e.item(factors, k, loop.index))
                    for total, vector in zip(row_sums, loaded, strict=True):
                        e.accumulate(total, factor, vector)
            for k, row_sums in zip(tile, sums, strict=True):
                row, step = e.row(target, e.item(target_rows, k)), e.splat(e.item(steps, k))
                for at, total in zip(places, row_sums, strict=True):
                    e.add_to(row, at, step, builder.load(total))
        done = end


@_inlined
def add_row(e: _Emitter, target: Any, i: Any, factor: Any, source: Any, j: Any) -> None:
    """target[i] += factor * source[j]."""
    into, row, factors = e.row(target, i), e.row(source, j), e.splat(factor)
    with cgutils.for_range(e.builder, e.vectors_in_row(target)) as loop:
        e.add_to(into, loop.index, factors, e.load(row, loop.index))


@_inlined
def prefetch_row(e: _Emitter, matrix: Any, i: Any) -> None:
    """Start fetching matrix[i] for writing, which also takes it from any other thread's cache."""
    builder = e.builder
    kind = ir.FunctionType(ir.VoidType(), [_FLOAT.as_pointer(), _INT32, _INT32, _INT32])
    prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    row, width = e.address(matrix, i), builder.extract_value(matrix.shape, 1)
    for_writing, second_level, as_data = _INT32(1), _INT32(2), _INT32(1)
    with cgutils.for_range_slice(builder, _INDEX(0), width, _INDEX(LINE)) as (at, _):
        builder.call(prefetch, [builder.gep(row, [at]), for_writing, second_level, as_data])
