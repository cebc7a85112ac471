"""Joining the two halves of the pack, for the exact count.

Every float here is a whole number below 2^53 and every sum has no negative term, so the products
of matrices are exact. Larger numbers are made from limbs, in Python's integers.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from deckodds.bridge.counter.arrays import (
    Array,
    Evaluator,
    classify,
    classify_rows,
    edges_of,
    stretches,
)
from deckodds.bridge.counter.costs import PER_CELL, PER_PRODUCT, Account
from deckodds.bridge.counter.halves import Half
from deckodds.bridge.counter.states import Lengths, Points, length_states, point_states
from deckodds.bridge.counter.structure import Structure
from deckodds.bridge.counter.suits import Suit
from deckodds.model import formula as f
from deckodds.model.deal import Counts
from deckodds.model.run import Budget

_FEW_VALUES = 4  # With more, four products of limbs cost less than one product for each value.
_ROWS = 256


class Case(NamedTuple):
    """Meetings of lengths that leave the same to be decided by the points."""

    values: Array  # By the kind of the totals.
    wanted: list[int]  # Those that are counted.
    states: Array  # Of the first half.
    edges: Array  # Where each one's partners start.
    partners: Array  # States of the second half.


class Tables:
    """Raises UnsuitedError, here or later, where the budget would not be enough."""

    def __init__(self, structure: Structure, budget: Budget) -> None:
        self.structure, self._account = structure, Account(budget)
        self.cases: list[Case] = []
        suits = [Suit(structure, number, self._account) for number in range(4)]
        if all(len(suit.lengths) for suit in suits):
            points = point_states(structure, suits, self._account)
            lengths = length_states(structure, suits, self._account)
            if points.kinds.size and len(lengths.kinds):
                self._plan(suits, lengths, points)

    def _plan(self, suits: list[Suit], lengths: Lengths, points: Points) -> None:
        """Sort the meetings into cases, and drop every state that no counted deal has."""
        case_of_kind, values = self._values(lengths, points)
        counted = values != self.structure.skip
        live = counted.any(axis=1)[case_of_kind][lengths.kinds]
        if not live.any():
            return
        useful = counted.any(axis=0)[points.kinds]
        used = useful.any(axis=1), useful.any(axis=0)
        self.kinds = points.kinds[used[0]][:, used[1]]
        self._account.keep(3 * self.kinds.size + 4 * len(live) + values.size)
        self.halves, meetings = [], []
        for at in (0, 1):
            met = np.bincount(lengths.meetings[at][live], minlength=lengths.states[at].max() + 1)
            states, totals = _renumbering(met > 0), _renumbering(used[at])
            pairs = states[lengths.states[at]], totals[points.states[at]]
            self.halves.append(Half(suits[2 * at], suits[2 * at + 1], *pairs, self._account))
            meetings.append(states[lengths.meetings[at][live]])
        cases = case_of_kind[lengths.kinds[live]]
        order, edges = np.argsort(cases, kind="stable"), edges_of(cases, len(values))
        self._account.spend(100 * len(values))
        for case in np.flatnonzero(np.diff(edges)):
            own = order[edges[case] : edges[case + 1]]
            numbers, examples = classify([meetings[0][own]], len(own))
            wanted = sorted(set(values[case][counted[case]].tolist()))
            groups = meetings[0][own[examples]], edges_of(numbers, len(examples)), meetings[1][own]
            self.cases.append(Case(values[case], wanted, *groups))
        joins = sum([len(case.states) * self._row_work(case) for case in self.cases])
        self._account.expect(joins + sum([half.work for half in self.halves]))

    def _values(self, lengths: Lengths, points: Points) -> tuple[Array, Array]:
        """The case of each kind of lengths, and the value by the case and the kind of totals."""
        structure = self.structure
        rows, columns = len(lengths.examples[0]), int(points.kinds.max()) + 1
        steps = _steps(structure)
        self._account.spend(rows * columns * (3 + steps / 2) * PER_CELL + rows, 3 * rows * columns)
        values = np.empty((rows, columns), np.int64)
        for some in stretches(rows, columns * steps // 16):
            count = partial(_length, structure, [suit[some] for suit in lengths.examples])
            totals = dict(zip(structure.totals, points.totals, strict=True))
            values[some] = Evaluator(count, totals)(structure.value)
        cases, examples = classify_rows(values)
        return cases, values[examples]

    def _row_work(self, case: Case) -> float:
        rows, columns = self.kinds.shape
        products = min(len(case.wanted), _FEW_VALUES)
        each = rows * columns * PER_PRODUCT + 6 * rows * PER_CELL
        each += 3 * rows * columns * PER_CELL / len(case.states)
        return float(products * each + columns * (4 * PER_CELL + _ROWS * PER_PRODUCT))

    def _rows(self, case: Case) -> Iterator[tuple[Array, Array]]:
        """By their points: the ways of some first states, and the ways of all their partners."""
        first, second = (half.ways for half in self.halves)
        for start in range(0, len(case.states), _ROWS):
            edges = case.edges[start : start + _ROWS + 1]
            partners = case.partners[edges[0] : edges[-1]]
            self._account.spend((len(edges) - 1) * self._row_work(case) + 50)
            if len(partners) == len(edges) - 1:
                together = second[partners]
            else:
                numbers, examples = classify([partners], len(partners))
                meets = np.zeros((len(edges) - 1, len(examples)))
                meets[np.repeat(np.arange(len(meets)), np.diff(edges)), numbers] = 1
                together = meets @ second[partners[examples]]
            yield first[case.states[start : start + _ROWS]], together

    def counts(self) -> Counts:
        ways: Counter[int] = Counter()
        for case in self.cases:
            ways.update(self._few(case) if len(case.wanted) <= _FEW_VALUES else self._many(case))
        return Counts({value: count for value, count in ways.items() if count}, self.total)

    @property
    def total(self) -> int:
        sizes = self.structure.sizes
        return factorial(sum(sizes)) // prod(map(factorial, sizes))

    def _few(self, case: Case) -> dict[int, int]:
        self._account.expect(0, len(case.wanted) * self.kinds.size)
        gives = {value: (case.values == value).astype(float)[self.kinds] for value in case.wanted}
        ways = dict.fromkeys(case.wanted, 0)
        for first, second in self._rows(case):
            for value, table in gives.items():
                ways[value] += _dot(first, second @ table.T)
        return ways

    def _many(self, case: Case) -> dict[int, int]:
        """Count every two totals of points, and add up those that give each value."""
        bits = (53 - _ROWS.bit_length()) // 2
        self._account.expect(0, 8 * self.kinds.size)
        numbers, examples = classify([case.values], len(case.values))
        bins, ways = numbers[self.kinds].ravel(), np.zeros(len(examples), object)
        sums: dict[int, Array] = {}

        def carry() -> None:
            for shift in list(sums):
                table = sums.pop(shift).ravel()
                for more, limb in _limbs(table, 21):
                    column = np.bincount(bins, limb, len(ways)).astype(np.int64)
                    ways[:] += column.astype(object) << shift + more

        for done, (first, second) in enumerate(self._rows(case), 1):
            others = [(shift, limb.astype(float)) for shift, limb in _limbs(second, bits)]
            for shift, limb in _limbs(first, bits):
                for more, other in others:
                    table = (limb.T.astype(float) @ other).astype(np.int64)
                    sums[shift + more] = np.add(table, sums.get(shift + more, 0), out=table)
            if done % 256 == 0:  # Each stretch adds less than 2^54 to a sum.
                carry()
        carry()
        found = dict(zip(case.values[examples].tolist(), ways.tolist(), strict=True))
        return {value: found[value] for value in case.wanted}

    def weights(self) -> tuple[int, Array, Array]:
        """For a condition: its ways, those of each case's states by points, and their partners'."""
        if not self.cases:
            return 0, np.zeros((0, 0)), np.zeros((0, 0))
        rows = sum([len(case.states) for case in self.cases])
        self._account.keep(rows * sum(self.kinds.shape))
        weights, partners = (np.empty((rows, size)) for size in self.kinds.shape)
        ways = at = 0
        for case in self.cases:
            holds = (case.values != 0).astype(float)[self.kinds]
            for first, second in self._rows(case):
                completions = second @ holds.T
                ways += _dot(first, completions)
                np.multiply(first, completions, out=weights[at : at + len(first)])
                partners[at : at + len(first)] = second
                at += len(first)
        return ways, weights, partners


def _renumbering(kept: Array) -> Array:
    """Each old number's new one, or -1. It takes -1 to -1."""
    return np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)


def _length(structure: Structure, lengths: list[Array], count: f.Count) -> Array:
    return lengths[structure.suit_of(count)][:, count.place, None]


def _steps(structure: Structure) -> int:
    """How many parts the formula has, outside its totals."""
    seen, stack = {*structure.totals, structure.value}, [structure.value]
    while stack:
        parts = set(f.parts_of(stack.pop())) - seen
        seen |= parts
        stack += parts
    return len(seen)


def _limbs(table: Array, bits: int) -> list[tuple[int, Array]]:
    whole = table.astype(np.int64, copy=False)
    shifts = range(0, int(whole.max()).bit_length(), bits)
    return [(shift, whole >> shift & (1 << bits) - 1) for shift in shifts]


def _dot(first: Array, second: Array) -> int:
    """The exact sum of the products of two tables' cells."""
    bits = (62 - first.shape[1].bit_length()) // 2
    others = _limbs(second, bits)
    return sum(
        sum(np.einsum("ij,ij->i", limb, other).tolist()) << shift + more
        for shift, limb in _limbs(first, bits)
        for more, other in others
    )
