"""Every multiset of up to five ranks, numbered from the empty one up by size.

A multiset says how many cards there are of each rank, and ignores suits. Without a flush, nothing
else about a hand or a board matters, so the evaluator's tables are indexed by these numbers.
"""

from functools import cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STARTS = tuple(comb(size + 12, 13) for size in range(7))  # The first multiset of each size.

_CHOOSE = np.array([[comb(cards, taken) for taken in range(6)] for cards in range(5)], np.int64)


class Multisets(NamedTuple):
    after: Array  # [multiset of four or fewer, rank]: the multiset with that rank added.
    last: Array  # The highest rank.
    repeats: Array  # How many times it is there.
    parent: Array  # The multiset with that rank once less.
    stem: Array  # The multiset without that rank at all.


def ranks_of_size(size: int) -> Array:
    """A row of rising ranks for each multiset of that size, in order."""
    rows = np.zeros((1, 0), np.int64)
    for _ in range(size):
        before, rank = np.nonzero(rows.max(axis=1, initial=0)[:, None] <= np.arange(13))
        rows = np.column_stack([rows[before], rank])
    return rows


def subsets(among: int, size: int) -> Array:
    """Rows of different rising numbers below `among`. Those below any n come before all others."""
    rows = np.zeros((1, 0), np.uint8)
    for held in range(size):
        counts = [comb(top, held) for top in range(among)]
        tops = np.repeat(np.arange(among, dtype=np.uint8), counts)
        rows = np.column_stack([np.concatenate([rows[:count] for count in counts]), tops])
    return rows


@cache
def multisets() -> Multisets:
    levels = [ranks_of_size(size) for size in range(6)]
    digits = 6 ** np.arange(13, dtype=np.int64)
    keys = np.concatenate([digits[level].sum(axis=1) for level in levels])
    order = np.argsort(keys)

    def find(wanted: Array) -> Array:
        return order[np.searchsorted(keys, wanted, sorter=order)].astype(np.uint16)

    last = np.concatenate([level.max(axis=1, initial=0) for level in levels])
    repeats = keys // digits[last]
    return Multisets(
        after=find(keys[: STARTS[5], None] + digits),
        last=last.astype(np.uint8),
        repeats=repeats.astype(np.uint8),
        parent=find(keys - digits[last]),
        stem=find(keys - repeats * digits[last]),
    )


def multiset_of(ranks: Array) -> Array:
    """The number of the multiset that each row of up to five ranks makes."""
    after, found = multisets().after, np.zeros(len(ranks), np.uint16)
    for column in ranks.T:
        found = after[found, column]
    return found


@cache
def rank_sets() -> tuple[Array, Array]:
    """Every mask of 13 ranks, the smaller sets first, and where each size starts."""
    sizes = (np.arange(2**13)[:, None] >> np.arange(13) & 1).sum(axis=1)
    masks = np.argsort(sizes, kind="stable").astype(np.int64)
    return masks, np.searchsorted(sizes[masks], np.arange(15)).astype(np.int64)


def ways_to_draw(left: Array, most: int) -> Array:
    """For each multiset of up to `most` ranks, the ways to draw it from `left` cards of each."""
    sets, ways = multisets(), np.ones(STARTS[most + 1], np.int64)
    choices = _CHOOSE[left]
    for size in range(1, most + 1):
        own = slice(STARTS[size], STARTS[size + 1])
        ways[own] = ways[sets.stem[own]] * choices[sets.last[own], sets.repeats[own]]
    return ways


def with_more(some: Array, size: int) -> Array:
    """[one of some multisets, a multiset of `size` ranks]: the multiset that both make."""
    sets, found = multisets(), some[:, None]
    for level in range(1, size + 1):
        own = slice(STARTS[level], STARTS[level + 1])
        found = sets.after[found[:, sets.parent[own] - STARTS[level - 1]], sets.last[own]]
    return found
