"""Formulas, grouping and weighted choice, on whole arrays at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.model import formula as f
from deckodds.model.limits import Limit

Array = NDArray[Any]

_DENSE = 1 << 23  # Keys below this are grouped without sorting.
_CELLS = 1 << 19  # The size of a temporary array that stays in the processor's cache.
_ROLE_SETS = Limit(1 << 13, "13 different roles in a bridge hand")

_FOLDS: dict[str, Callable[[Array, Array], Array]] = {
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "product": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
}


def as_counts(match: f.Match) -> f.Formula:
    """Hall's theorem: the roles can be filled if every set of them has cards enough."""
    needs = {0: 0}
    for role in match.roles:
        for cards, roles in list(needs.items()):
            needs[cards | role] = max(needs.get(cards | role, 0), roles + 1)
        _ROLE_SETS.check(len(needs), "This has()")
    return f.all_of([f.AtLeast(f.Count(cards, match.place), n) for cards, n in needs.items()])


class Evaluator:
    """The values of formulas in many cases. `known` holds those that are not to be looked into."""

    def __init__(
        self, count: Callable[[f.Count], Array], known: dict[f.Formula, Array] | None = None
    ) -> None:
        self._count, self._known = count, known or {}

    def __call__(self, formula: f.Formula) -> Array:
        if formula not in self._known:
            self._known[formula] = np.asarray(self._value(formula), np.int64)
        return self._known[formula]

    def _value(self, formula: f.Formula) -> Any:
        if isinstance(formula, f.Count):
            return self._count(formula)
        if isinstance(formula, f.Sum):
            return sum([factor * self(term) for factor, term in formula.terms], formula.constant)
        if isinstance(formula, f.AtLeast):
            return self(formula.value) >= formula.bound
        if isinstance(formula, f.Lookup):  # A case that no deal has may lie outside the table.
            return np.array(formula.table).take(self(formula.index), mode="clip")
        if isinstance(formula, f.Match):
            return self(as_counts(formula))
        assert isinstance(formula, f.Apply)
        parts = [self(part) for part in formula.parts]
        if not parts:
            return formula.operator != "or"
        if formula.operator == "not":
            return 1 - parts[0]
        if formula.operator == "if":
            return np.where(*parts)
        if formula.operator == "quotient":
            above, below = parts
            return np.sign(above) * np.sign(below) * (abs(above) // np.maximum(abs(below), 1))
        return reduce(_FOLDS[formula.operator], parts)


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
        return ranks, len(distinct)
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


def choose(random: np.random.Generator, weights: Array) -> Array:
    """A column for each row, by weight. One of weight 0 is never chosen."""
    running = np.cumsum(weights, axis=1)
    mark = random.random(len(running)) * running[:, -1]
    return np.asarray((running > mark[:, None]).argmax(axis=1))


def choose_within(
    random: np.random.Generator,
    starts: Array,
    stops: Array,
    weigh: Callable[[slice, Array], Array],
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
