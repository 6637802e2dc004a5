"""Lower bounds on Word Mover's Distance, from the dual of its transport problem.

Give each word of the question any price, and let each word of a text move to the question word whose cost
less its price is lowest. The total of those net costs and of the prices never exceeds the distance. With all
prices at zero that is the relaxed distance of Kusner et al. Raising the prices of words that receive less
than their share brings it towards the true distance.
"""

import numpy as np
from numba import njit

from veg2vec.arrays import Float32s, Int32s, Int64s

# Steps aim this far past the limit, so that they cross it and do not just approach it.
_OVERSHOOT = 1.02


@njit(cache=True, nogil=True)
def raise_bounds(
    bounds: Float32s,
    rows: Int64s,
    starts: Int32s,
    words: Int32s,
    counts: Float32s,
    costs: Float32s,
    supply: Float32s,
    limit: float,
    steps: int,
) -> None:
    """Raise each row's bound in place, for `steps` steps or until it passes `limit`."""
    for position, row in enumerate(rows):
        part = slice(starts[row], starts[row + 1])
        own_costs = np.ascontiguousarray(costs[words[part]].T)
        demand = counts[part] / counts[part].sum()
        bounds[position] = max(bounds[position], _ascend(own_costs, supply, demand, limit, steps))


@njit(cache=True, nogil=True)
def _ascend(costs: Float32s, supply: Float32s, demand: Float32s, limit: float, steps: int) -> float:
    """Subgradient ascent with Polyak's step size. `costs` has a row per question word."""
    net = np.empty(len(demand), np.float32)
    chosen = np.zeros(len(demand), np.int32)
    prices = np.zeros(len(supply), np.float32)
    _choose(costs, prices, net, chosen)
    for word in range(len(supply)):
        prices[word] = _least_gap(costs[word], net)
    best = -np.inf
    for _ in range(steps):
        _choose(costs, prices, net, chosen)
        shortfall = supply.copy()
        bound = 0.0
        for word in range(len(supply)):
            bound += supply[word] * prices[word]
        for word in range(len(demand)):
            bound += demand[word] * net[word]
            shortfall[chosen[word]] -= demand[word]
        best = max(best, bound)
        imbalance = (shortfall * shortfall / supply).sum()
        if best > limit or imbalance < 1e-4:
            break
        prices += np.float32((_OVERSHOOT * limit - bound) / imbalance) * shortfall / supply
    return best


@njit(cache=True, nogil=True)
def _choose(costs: Float32s, prices: Float32s, net: Float32s, chosen: Int32s) -> None:
    net[:] = np.inf
    for source in range(len(prices)):
        row, price = costs[source], prices[source]
        for word in range(len(net)):
            cost = row[word] - price
            chosen[word] = source if cost < net[word] else chosen[word]
            net[word] = min(cost, net[word])


@njit(cache=True, nogil=True, fastmath=True)
def _least_gap(costs: Float32s, net: Float32s) -> np.float32:
    """The highest price that changes no net cost."""
    least = costs[0] - net[0]
    for word in range(len(net)):
        least = min(least, costs[word] - net[word])
    return np.float32(least)
