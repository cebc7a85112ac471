"""Random choices by weight, many at once."""

from collections.abc import Callable

import numpy as np

from deckodds.bridge.suit_tables.arrays import Array, stretches


def choose(random: np.random.Generator, weights: Array) -> Array:
    """A column for each row, by weight. One of weight 0 is never chosen."""
    running = np.cumsum(weights, axis=1)
    mark = random.random(len(running)) * running[:, -1]
    return np.asarray((running > mark[:, None]).argmax(axis=1))


def choose_within(
    random: np.random.Generator, starts: Array, stops: Array, weigh: Callable[[slice, Array], Array]
) -> Array:
    """An index from each range. `weigh` takes some of the ranges, and a row of indices each."""
    chosen = starts.copy()
    width = int((stops - starts).max())
    for some in stretches(len(starts), width) if width > 1 else ():
        indices, last = starts[some, None] + np.arange(width), stops[some, None] - 1
        chosen[some] += choose(random, weigh(some, np.minimum(indices, last)) * (indices <= last))
    return chosen


class Urns:
    """Items of whole weight, each in the urn that its key names."""

    def __init__(self, keys: Array, weights: Array) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]
        self._running = np.concatenate([[0], np.cumsum(weights[self._order].astype(np.int64))])

    def draw(self, random: np.random.Generator, keys: Array) -> Array:
        """An item from each of these urns."""
        low = self._running[np.searchsorted(self._keys, keys, "left")]
        high = self._running[np.searchsorted(self._keys, keys, "right")]
        marks = random.integers(low, high)
        return np.asarray(self._order[np.searchsorted(self._running, marks, "right") - 1])
