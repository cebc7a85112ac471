"""Grouping the rows of arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_DENSE = 1 << 23  # Keys below this are grouped without sorting.
_CELLS = 1 << 19  # The size of a temporary array that stays in the processor's cache.


def classify(columns: Sequence[Array], size: int) -> tuple[Array, Array]:
    """A number for each of `size` rows, in sorted order, and one row that has each number."""
    key, span = np.zeros(size, np.int64), 1
    for column in columns if size else ():
        low = int(column.min())
        width = int(column.max()) - low + 1
        if span * width >= 1 << 62:
            key, span = _ranks(key, span)
            column, width = _ranks(column - low, width)
            low = 0
        key *= width
        key += column - low
        span *= width
    numbers, count = _ranks(key, span)
    examples = np.zeros(count, np.int64)
    examples[numbers] = np.arange(size)
    return numbers, examples


def _ranks(key: Array, span: int) -> tuple[Array, int]:
    if span > min(_DENSE, 30 * len(key) + 1000):
        distinct, ranks = np.unique(key, return_inverse=True)
        return ranks.astype(np.int64, copy=False), len(distinct)
    seen = np.zeros(span, bool)
    seen[key] = True
    present = np.flatnonzero(seen)
    ranks = np.empty(span, np.int64)
    ranks[present] = np.arange(len(present))
    return ranks[key], len(present)


def classify_rows(table: Array) -> tuple[Array, Array]:
    """As `classify`, for the rows of a wide table, numbered as they first appear."""
    seen: dict[bytes, int] = {}
    numbers = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in table], np.int64)
    examples = np.zeros(len(seen), np.int64)
    examples[numbers] = np.arange(len(table))
    return numbers, examples


def edges_of(numbers: Array, count: int) -> Array:
    """Where each number starts once they are sorted, and where the last one stops."""
    return np.concatenate([[0], np.cumsum(np.bincount(numbers, minlength=count))])


def stretches(rows: int, width: int) -> Iterator[slice]:
    """The rows of a table in stretches of modest size."""
    step = max(1, _CELLS // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))
