"""Negative sampling on blocks of positions: the one kernel of skip-gram, CBOW and fastText.

Each position has a hidden vector, the weighted mean of a bag of input rows, and predicts the words near
it. The positions of a block share their negatives, so the block's scores and both of its gradients are
three small matrix products.

               nearby words      negatives
             x x . x x . . .  |  x x x x x x
    block    . x x . x x . .  |  x x x x x x
             . . x x . x x .  |  x x x x x x
             . . . x x . x x  |  x x x x x x
"""

from typing import NamedTuple, Self

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as unsigned  # An unsigned index needs no wrapping, so its loop vectorises.

from veg2vec.arrays import Float32s, Int32s, Int64s
from veg2vec.models.simd import TILE, add_row, combine_tile, compiled, dot_tile, prefetch_row, zero_rows

BLOCK = 16
NO_SEGMENT = -1
# One block takes hundreds of steps at once, with no chance to correct itself in between. Without these
# limits on a row's summed step sizes, repetitive text or a high alpha makes it overshoot and diverge.
MAX_INPUT_STEP = f32(1)
MAX_OUTPUT_STEP = f32(0.5)

_part = compiled(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Layer(NamedTuple):
    """Row `r` of `vectors` learns at `rates[r]` times alpha."""

    vectors: Float32s
    rates: Float32s


class Bags(NamedTuple):
    """Bag `b` stands for the sum of `shares[k] * inputs[rows[k]]` over `starts[b] <= k < starts[b + 1]`."""

    starts: Int64s
    rows: Int32s
    shares: Float32s


class Batch(NamedTuple):
    """A run of positions, and `negatives[b]` for each block. The last block is only ever prefetched.

    `words` and `segments` extend by half the band on both sides of `bags`. Pairs never cross segments.
    """

    bags: Int32s
    words: Int32s
    segments: Int32s
    negatives: Int32s


class Workspace(NamedTuple):
    """One thread's scratch arrays. A block has a row per position and a column per output row.

    A mass is a sum of absolute gradients, and a load is the total mass of one vector's places in the block.
    """

    band: Float32s
    negative_weight: np.float32
    columns: Int32s
    hidden: Float32s
    errors: Float32s
    weights: Float32s
    signs: Float32s
    scores: Float32s
    gradients: Float32s
    row_masses: Float32s
    column_masses: Float32s
    steps: Float32s
    loads: Float32s
    positions: Int32s
    ones: Float32s

    @classmethod
    def create(cls, by_distance: Float32s, negative: int, shared: int, inputs: Float32s) -> Self:
        """`by_distance[d]` weighs the pairs at distance d; `shared` draws stand for `negative` per pair."""
        # The band overhangs a tile by whole tiles.
        half = np.pad(by_distance, (0, (1 - len(by_distance)) % (TILE // 2)))
        band = np.concatenate([half[:0:-1], half])
        nearby = BLOCK + len(band) - 1
        width = nearby + shared
        return cls(
            band=band,
            negative_weight=f32(negative / shared),
            columns=np.zeros(width, np.int32),
            hidden=zero_rows(BLOCK, inputs.shape[1]),
            errors=zero_rows(BLOCK, inputs.shape[1]),
            weights=np.zeros((BLOCK, width), f32),
            signs=np.repeat(np.array([1, -1], f32), [nearby, shared]),
            scores=np.zeros((BLOCK, width), f32),
            gradients=np.zeros((BLOCK, width), f32),
            row_masses=np.zeros(BLOCK, f32),
            column_masses=np.zeros(width, f32),
            steps=np.zeros(width, f32),
            loads=np.zeros(len(inputs), f32),
            positions=np.arange(BLOCK, dtype=np.int32),
            ones=np.ones(BLOCK, f32),
        )


@compiled(cache=True, nogil=True)
def train_batch(
    inputs: Layer, outputs: Layer, bags: Bags, batch: Batch, work: Workspace, start: float, end: float
) -> tuple[float, float]:
    """Train at a rate that falls from `start` to `end`. Return the summed loss and the number of pairs."""
    blocks = len(batch.negatives) - 1
    loss = pairs = 0.0
    for block in range(blocks):
        alpha = f32(start + (end - start) * block / blocks)
        first = block * BLOCK
        pairs += float(_lay_out(batch, block, work))
        _average_bags(inputs.vectors, bags, batch.bags, first, work)
        _score(outputs.vectors, batch.negatives, block + 1, work)
        loss += float(_differentiate(work))
        _back_propagate(outputs.vectors, batch.words, first + BLOCK, work)
        _update_outputs(outputs, alpha, inputs.vectors, bags, batch.bags, first + BLOCK, work)
        _update_inputs(inputs, alpha, bags, batch.bags, first, work)
    return loss, pairs


@_part
def _lay_out(batch: Batch, block: int, work: Workspace) -> np.float32:
    first, width = block * BLOCK, len(work.band)
    nearby, shared = BLOCK + width - 1, batch.negatives.shape[1]
    for j in range(nearby):
        work.columns[j] = batch.words[unsigned(first + j)]
    for j in range(shared):
        work.columns[unsigned(nearby + j)] = batch.negatives[block, j]
    block_pairs = f32(0)
    for i in range(BLOCK):
        segment = batch.segments[first + i + width // 2]
        pairs = f32(0)
        for d in range(width):
            is_pair = (batch.segments[unsigned(first + i + d)] == segment) & (segment != NO_SEGMENT)
            weight = work.band[d] * f32(is_pair)
            work.weights[i, unsigned(i + d)] = weight
            pairs += weight
        for j in range(shared):
            work.weights[i, unsigned(nearby + j)] = pairs * work.negative_weight
        block_pairs += pairs
    return block_pairs


@_part
def _average_bags(inputs: Float32s, bags: Bags, bag_at: Int32s, first: int, work: Workspace) -> None:
    _clear(work.hidden)
    for i in range(BLOCK):
        bag = bag_at[first + i]
        for k in range(bags.starts[bag], bags.starts[bag + 1]):
            add_row(work.hidden, i, bags.shares[k], inputs, bags.rows[k])


@_part
def _score(outputs: Float32s, negatives: Int32s, next_block: int, work: Workspace) -> None:
    reach, width = len(work.band) - 1 + TILE, len(work.columns)
    fetched = 0
    for i in range(0, BLOCK, TILE):
        for j in range(i, i + reach, TILE):
            dot_tile(work.scores, i, j, work.hidden, outputs, work.columns)
        for j in range(width - negatives.shape[1], width, TILE):
            prefetch_row(outputs, negatives[next_block, fetched])
            fetched += 1
            dot_tile(work.scores, i, j, work.hidden, outputs, work.columns)


@_part
def _differentiate(work: Workspace) -> np.float32:
    """Fill in the descent direction of each score, and its absolute sum over each row and column."""
    loss = f32(0)
    for j in range(len(work.columns)):
        work.column_masses[j] = 0
    for i in range(BLOCK):
        row_mass = f32(0)
        for j in range(len(work.columns)):
            pair_loss, slope = _logistic(work.scores[i, j] * work.signs[j])
            mass = work.weights[i, j] * slope
            work.gradients[i, j] = mass * work.signs[j]
            work.column_masses[j] += mass
            row_mass += mass
            loss += work.weights[i, j] * pair_loss
        work.row_masses[i] = row_mass
    return loss


@_part
def _logistic(margin: np.float32) -> tuple[np.float32, np.float32]:
    """log(1 + exp(-margin)) and its downward slope, to 1e-5, by polynomials because they vectorise."""
    size = abs(margin)
    x = (f32(16) if size > 16 else size) * f32(-1 / 32)
    decay = f32(1) + x * (f32(1) + x * (f32(1 / 2) + x * (f32(1 / 6) + x * f32(1 / 24))))
    for _ in range(5):
        decay *= decay  # exp(x) ** 32 = exp(-size)
    log1p = f32(0)
    for coefficient in (0.03215845, -0.13606275, 0.28947478, -0.49190896, 0.99949556):
        log1p = (log1p + f32(coefficient)) * decay
    return log1p + (size - margin) * f32(0.5), (decay if margin > 0 else f32(1)) / (f32(1) + decay)


@_part
def _back_propagate(outputs: Float32s, words: Int32s, next_first: int, work: Workspace) -> None:
    overhang, width = len(work.band) - 1, len(work.columns)
    _clear(work.errors)
    for i in range(0, BLOCK, TILE):
        for j in range(i, i + TILE):
            prefetch_row(outputs, words[next_first + overhang + j])
        for start, stop in ((i, i + overhang + TILE), (BLOCK + overhang, width)):
            combine_tile(work.errors, work.positions, i, work.ones, work.gradients, outputs, work.columns, start, stop)


@_part
def _update_outputs(
    outputs: Layer,
    alpha: np.float32,
    inputs: Float32s,
    bags: Bags,
    bag_at: Int32s,
    next_first: int,
    work: Workspace,
) -> None:
    columns, overhang, width = work.columns, len(work.band) - 1, len(work.columns)
    for j in range(width):
        work.loads[columns[j]] += work.column_masses[j]
    for j in range(width):
        work.steps[j] = min(alpha * outputs.rates[columns[j]], MAX_OUTPUT_STEP / work.loads[columns[j]])
    for j in range(width):
        work.loads[columns[j]] = 0
    by_column, fetched = work.gradients.T, 0
    for j in range(0, width, TILE):
        while fetched * width < (j + TILE) * BLOCK:
            bag = bag_at[next_first + fetched]
            for k in range(bags.starts[bag], bags.starts[bag + 1]):
                prefetch_row(inputs, bags.rows[k])
            fetched += 1
        start = max(0, j - overhang) if j < BLOCK + overhang else 0
        stop = min(BLOCK, j + TILE)
        combine_tile(outputs.vectors, columns, j, work.steps, by_column, work.hidden, work.positions, start, stop)


@_part
def _update_inputs(inputs: Layer, alpha: np.float32, bags: Bags, bag_at: Int32s, first: int, work: Workspace) -> None:
    """As in word2vec and fastText, every row of a bag takes the whole step of its mean."""
    for i in range(BLOCK):
        bag = bag_at[first + i]
        for k in range(bags.starts[bag], bags.starts[bag + 1]):
            work.loads[bags.rows[k]] += work.row_masses[i]
    for i in range(BLOCK):
        bag = bag_at[first + i]
        for k in range(bags.starts[bag], bags.starts[bag + 1]):
            row = bags.rows[k]
            step = min(alpha * inputs.rates[row], MAX_INPUT_STEP / work.loads[row])
            add_row(inputs.vectors, row, step, work.errors, i)
    for i in range(BLOCK):
        bag = bag_at[first + i]
        for k in range(bags.starts[bag], bags.starts[bag + 1]):
            work.loads[bags.rows[k]] = 0


@_part
def _clear(matrix: Float32s) -> None:
    for i in range(matrix.shape[0]):
        for j in range(matrix.shape[1]):
            matrix[i, j] = 0
