"""Joining the two halves of the pack (the majors and the minors), for the exact count.

A *state* is what one half remembers of its suit lengths. A *meeting* is a state of each half that
together fill every hand. Meetings, or totals, that the formula cannot tell apart are of one *kind*.

Every float here is a whole number below 2^53 and every sum has no negative term, so the products
of matrices are exact. Larger numbers are cut into limbs (groups of bits), which are multiplied
apart and added up in Python's integers.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from deckodds.bridge.array_values import Evaluator
from deckodds.bridge.suit_tables.arrays import Array, classify, classify_rows, edges_of, stretches
from deckodds.bridge.suit_tables.costs import PER_CELL, PER_PRODUCT, Account, steps_of
from deckodds.bridge.suit_tables.halves import Half
from deckodds.bridge.suit_tables.states import Lengths, Points, length_states, point_states
from deckodds.bridge.suit_tables.structure import Structure
from deckodds.bridge.suit_tables.suits import Suit
from deckodds.kernels.matrices import product
from deckodds.model import formula as f
from deckodds.model.deal import Counts
from deckodds.model.run import Budget

_FEW_VALUES = 4  # With more, four products of limbs cost less than one product for each value.
_ROWS, _LIMB = 2048, 21  # So a product of limbs, summed over the rows, stays below 2^53.
_MEETINGS, _CELLS = 256, 1 << 22


class Case(NamedTuple):
    """The meetings for which the formula is the same function of the totals of points."""

    values: Array  # The formula's value, for each kind of totals.
    wanted: list[int]  # The values that are counted.
    states: Array  # Of the first half.
    edges: Array  # Where each state's partners start in `partners`.
    partners: Array  # States of the second half.


class _Block(NamedTuple):
    """Some of a case's states, with some of the first half's totals of points."""

    states: slice
    points: slice
    ways: Array  # By state and points.
    partners: Array  # By state and the second half's points.
    kinds: Array  # By the two halves' points.

    def completions(self, wanted: Array) -> Array:
        """By state and points: the second half's ways to reach a wanted kind of totals."""
        return product(self.partners, wanted.astype(float).take(self.kinds).T)


class Tables:
    """The tables that count one formula.

    Making or using them raises UnsuitedError before any step that the budget cannot cover.
    """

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
        self._account.keep(self.kinds.nbytes / 4 + 4 * len(live) + values.size)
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
        joins = sum([self._work(case, len(case.states)) for case in self.cases])
        self._account.expect(joins + sum([half.work for half in self.halves]))

    def _values(self, lengths: Lengths, points: Points) -> tuple[Array, Array]:
        """The case of each kind of lengths, and the value by the case and the kind of totals."""
        structure = self.structure
        rows, columns = len(lengths.examples[0]), int(points.kinds.max()) + 1
        steps = steps_of([structure.value], structure.totals)
        # Most steps look at the lengths alone or the totals alone, and give a small array.
        self._account.spend(rows * columns * (3 + steps / 4) * PER_CELL + rows, 3 * rows * columns)
        values = np.empty((rows, columns), np.int64)
        for some in stretches(rows, columns * steps // 16):
            count = partial(_length, structure, [suit[some] for suit in lengths.examples])
            totals = dict(zip(structure.totals, points.totals, strict=True))
            values[some] = Evaluator(count, totals)(structure.value)
        cases, examples = classify_rows(values)
        return cases, values[examples]

    def _work(self, case: Case, states: int) -> float:
        """The work of joining this many of a case's states."""
        rows, columns = self.kinds.shape
        few = len(case.wanted) <= _FEW_VALUES
        each = states * rows * (columns * PER_PRODUCT + 6 * PER_CELL)
        each += rows * columns * (1 if few else 8) * PER_CELL + 100
        partners = states * columns * (4 * PER_CELL + _MEETINGS * PER_PRODUCT)
        return float(each * (len(case.wanted) if few else 4) + partners)

    def _blocks(self, case: Case) -> Iterator[_Block]:
        first, (rows, columns) = self.halves[0].ways, self.kinds.shape
        step = min(_ROWS, max(_MEETINGS, _CELLS // columns))
        self._account.expect(0, 4 * min(step, len(case.states)) * columns + 2 * _CELLS)
        for start in range(0, len(case.states), step):
            states = case.states[start : start + step]
            partners = self._partners(case, case.edges[start : start + step + 1])
            for points in stretches(rows, max(columns, len(states))):
                kinds = self.kinds[points]
                self._account.spend(self._work(case, len(states)) * len(kinds) / rows)
                yield _Block(
                    slice(start, start + len(states)),
                    points,
                    first[states, points],
                    partners,
                    kinds,
                )

    def _partners(self, case: Case, edges: Array) -> Array:
        """For some states of the first half, the ways of all their partners together, by points."""
        second = self.halves[1].ways
        if edges[-1] - edges[0] == len(edges) - 1:
            return np.asarray(second[case.partners[edges[0] : edges[-1]]])
        together = np.empty((len(edges) - 1, second.shape[1]))
        for start in range(0, len(together), _MEETINGS):
            own = edges[start : start + _MEETINGS + 1]
            partners = case.partners[own[0] : own[-1]]
            numbers, examples = classify([partners], len(partners))
            meets = np.zeros((len(own) - 1, len(examples)))
            meets[np.repeat(np.arange(len(meets)), np.diff(own)), numbers] = 1
            together[start : start + _MEETINGS] = product(meets, second[partners[examples]])
        return together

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
        ways = dict.fromkeys(case.wanted, 0)
        for block in self._blocks(case):
            for value in ways:
                ways[value] += _dot(block.ways, block.completions(case.values == value))
        return ways

    def _many(self, case: Case) -> dict[int, int]:
        """Count every two totals of points, and add up those that give each value."""
        numbers, examples = classify([case.values], len(case.values))
        ways = np.zeros(len(examples), object)
        for block in self._blocks(case):
            if not block.points.start:
                others = [(at, limb.astype(float)) for at, limb in _limbs(block.partners, _LIMB)]
            sums: dict[int, Array] = {}
            for shift, limb in _limbs(block.ways, _LIMB):
                for more, other in others:
                    table = product(limb.T.astype(float), other).astype(np.int64)
                    sums[shift + more] = np.add(table, sums.get(shift + more, 0), out=table)
            bins = numbers[block.kinds].ravel()
            for shift, table in sums.items():
                for more, limb in _limbs(table.ravel(), 53 - len(bins).bit_length()):
                    column = np.bincount(bins, limb, len(ways)).astype(np.int64)
                    ways += column.astype(object) << shift + more
        found = dict(zip(case.values[examples].tolist(), ways.tolist(), strict=True))
        return {value: found[value] for value in case.wanted}

    def weights(self) -> tuple[int, Array, Array]:
        """What dealing needs to know of a condition.

        That is the number of deals that meet it; those deals by the first half's state (case after
        case) and points; and the ways of each such state's partners, by the second half's points.
        """
        if not self.cases:
            return 0, np.zeros((0, 0)), np.zeros((0, 0))
        rows = sum([len(case.states) for case in self.cases])
        self._account.keep(rows * sum(self.kinds.shape))
        weights, partners = (np.empty((rows, size)) for size in self.kinds.shape)
        ways = at = 0
        for case in self.cases:
            for block in self._blocks(case):
                completions = block.completions(case.values != 0)
                ways += _dot(block.ways, completions)
                weights[at:][block.states, block.points] = block.ways * completions
                if not block.points.start:
                    partners[at:][block.states] = block.partners
            at += len(case.states)
        return ways, weights, partners


def _renumbering(kept: Array) -> Array:
    """Each old number's new one, or -1. It takes -1 to -1."""
    return np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)


def _length(structure: Structure, lengths: list[Array], count: f.Count) -> Array:
    return lengths[structure.suit_of(count)][:, count.place, None]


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
