"""Formulas evaluated on many deals at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from deckodds.model import formula as f
from deckodds.poker.counting.outline import Facts, UnsuitedError
from deckodds.poker.multisets import Array

_OPERATORS: dict[str, Any] = {
    "and": np.logical_and,
    "or": np.logical_or,
    "min": np.minimum,
    "max": np.maximum,
}
_MOST_CODES = 2**36  # This leaves room in 64 bits for the number of a shape.


class Evaluation:
    """Evaluates some parts of an Outline. Their values are the digits of one code for each deal."""

    def __init__(
        self,
        parts: Sequence[f.Formula],
        facts: Mapping[f.Formula, Facts],
        condition: f.Formula | None = None,
    ) -> None:
        self._parts, self._facts, self._condition = parts, facts, condition
        self._spans = [facts[part].high - facts[part].low + 1 for part in parts]
        self.codes = prod(self._spans)
        if self.codes > _MOST_CODES:
            raise UnsuitedError
        whole = f.Apply("and", (*parts, condition) if condition else tuple(parts))
        order = f.parts_first(whole)
        last_use = {inner: part for part in order for inner in f.parts_of(part)}
        # Arrays are dropped after their last use, so that those alive stay in the fast cache.
        self._steps = [
            (part, self._step(part), {each for each in f.parts_of(part) if last_use[each] is part})
            for part in order[:-1]
        ]
        self.operations = sum(max(1, len(f.parts_of(part)) - 1) for part in order)

    def on(self, count: Callable[[f.Count], Array]) -> tuple[Array, Array]:
        """The codes, and where the condition holds. Either may need broadcasting."""
        values: dict[f.Formula, Any] = {}
        for part, step, finished in self._steps:
            values[part] = count(part) if isinstance(part, f.Count) else step(values)
            for each in finished:
                del values[each]
        kind = np.min_scalar_type(self.codes).type if self.codes < 2**32 else np.int64
        codes = np.zeros((), kind)
        for part, span in zip(self._parts, self._spans, strict=True):
            digit, low = values[part], self._facts[part].low
            codes = codes * kind(span) + (digit.astype(np.int64) - low if low else digit).astype(
                kind
            )
        return codes, np.asarray(values[self._condition] if self._condition else True, bool)

    def values_in(self, code: int) -> dict[f.Formula, int]:
        values = {}
        for part, span in zip(reversed(self._parts), reversed(self._spans), strict=True):
            code, digit = divmod(code, span)
            values[part] = digit + self._facts[part].low
        return values

    def _step(self, part: f.Formula) -> Callable[[Mapping[f.Formula, Any]], Any]:
        match part:
            case f.AtLeast(value, bound):
                return lambda values: values[value] >= bound
            case f.Apply("not", (inner,)):
                return lambda values: np.logical_not(values[inner])
            case f.Apply(operator, parts):
                return lambda values: reduce(_OPERATORS[operator], [values[p] for p in parts])
            case f.Sum(terms, plus):
                ends = [abs(n) * max(map(abs, self._facts[p][1:3])) for n, p in terms]
                kind = np.int8 if abs(plus) + sum(ends) < 2**7 else np.int64
                return lambda values: _total([(n, values[p]) for n, p in terms], kind(plus))
        return lambda values: None


def _total(terms: list[tuple[int, Array]], total: Any) -> Any:
    kind = total.dtype
    for factor, value in terms:
        value = (value.view(np.int8) if value.dtype == bool else value).astype(kind, copy=False)
        total = total + (value if factor == 1 else value * kind.type(factor))
    return total


def tallied(codes: Array, bound: int) -> tuple[Array, Array]:
    """The different codes, which are all under the bound, and how often each is there."""
    if bound > 4 * len(codes):
        return np.unique(codes, return_counts=True)
    counts = np.bincount(codes.astype(np.intp, copy=False))
    found = np.flatnonzero(counts)
    return found, counts[found]


def mapped(function: Callable[[Array], Array], codes: Array, bound: int) -> Array:
    """The function of each code. It is called once, with all the different codes."""
    if bound > 16 * len(codes):
        found, codes = np.unique(codes, return_inverse=True)
        return function(found)[codes]
    is_there, table = np.zeros(bound, bool), np.empty(bound, np.int64)
    is_there[codes] = True
    found = np.flatnonzero(is_there)
    table[found] = function(found.astype(np.int64))
    return table[codes]
