"""Every deck of a search at once, where no choices are made: one goal table, times binomials.

This finds which decks may be the best. Their chances are then counted in integers.
"""

from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import NamedTuple

import numpy as np

from deckodds.decide.tuning.space import Axis, Point, Space
from deckodds.kernels.matrices import product
from deckodds.model.deal import Pile
from deckodds.model.errors import BudgetError
from deckodds.model.formula import Formula
from deckodds.model.run import Budget, Run
from deckodds.play.exact.automaton import Goal, Lowered, card_classes, class_counts
from deckodds.play.exact.goal_table import GoalTable
from deckodds.play.exact.hand_list import Array, Hands, charge, most_ways

_CHUNK_CELLS = 2**20
_RUNNERS = 12


class Scored(NamedTuple):
    """Decks, by their cell in the grid of all counts. A chance is `wins / total`."""

    cell: Array
    wins: Array
    total: Array
    cost: Array
    distance: Array

    def only(self, which: Array) -> "Scored":
        return Scored(*[column[which] for column in self])


class Shortlist(NamedTuple):
    contenders: list[Point]  # The best deck is one of these. Those preferred in a tie come first.
    runners: list[Point]
    scores: dict[Point, float]


class Sweep:
    """The axes are cut into two halves, so that the chances are a product of three matrices."""

    def __init__(
        self, formulas: Sequence[Formula], piles: Sequence[Pile], space: Space, budget: Budget
    ) -> None:
        """`formulas` has the goal with its condition, and then that alone, if there is one."""
        self._space, self._drawn, most = space, sum(pile.size for pile in piles), space.most()
        lowered = [Lowered(formula, most, budget) for formula in formulas]
        cards = [1 << axis.card if axis.card >= 0 else 0 for axis in (*space.axes, space.fill)]
        classes = card_classes(most, lowered, cards)
        hands = Hands(class_counts(classes, most), self._drawn, budget)
        goals = [Goal(each, classes, [pile.places for pile in piles], budget) for each in lowered]
        sizes = [pile.size for pile in piles]
        tables = [GoalTable(goal, [goal.start], sizes, hands, budget) for goal in goals]
        self._table, self._unshuffled = tables[0], space.fixed - sum(space.rest)
        self._unshuffled += sum(axis.known for axis in (*space.axes, space.fill))
        largest = most_ways(space.sizes[-1], self._drawn) * self._table.orders
        if largest > 10**250:
            raise BudgetError("These decks have too many deals for a sweep.")
        charge(budget, (space.sizes[-1] + 1) * (self._drawn + 1), 1, object)
        self._binomials = np.array(
            [
                [float(comb(n, k)) for k in range(self._drawn + 1)]
                for n in range(space.sizes[-1] + 1)
            ]
        )
        drawn = hands.counts[self._drawn]
        # A last column of zeros stands in for the fill, if there is none.
        columns = [classes.index(each) if each else -1 for each in cards]
        varied = np.column_stack([drawn, np.zeros(len(drawn), dtype=np.int32)])[:, columns]
        weights = np.ones(len(drawn))
        for at, copies in enumerate(class_counts(classes, space.rest)):
            if at not in columns:
                weights *= self._binomials[copies, drawn[:, at]]
        self._cut = cut = _halfway([len(axis.counts) for axis in space.axes])
        (self._left, rows), (right, across) = _kinds(varied[:, :cut]), _kinds(varied[:, cut:-1])
        shape = (len(self._left), self._drawn + 1, len(right))
        charge(budget, prod(shape), len(tables))
        cells = np.ravel_multi_index((rows, varied[:, -1], across), shape)
        self._cores = [
            np.bincount(cells, weights * table.ways[:, 0].astype(float), prod(shape)).reshape(shape)
            for table in tables
        ]
        self._width = prod(len(axis.counts) for axis in space.axes[cut:])
        charge(budget, self._width * max(len(right), self._drawn + 1), len(space.axes))
        self._right = self._half(space.axes[cut:], right, np.arange(self._width))
        # Every number here is whole and none is negative. So small ones are exact, and otherwise
        # each step of a sum or a product adds at most one rounding to the relative error.
        steps = len(drawn) + len(self._left) + len(right) + self._drawn + 2 * len(classes) + 8
        self._error = 0.0 if largest < 2**53 else steps * 2.0**-50

    @property
    def work(self) -> float:
        """The work that scoring every deck would take."""
        grid, per_deck = prod(map(len, self._space.ranges)), self._drawn + 1
        rows = grid // self._width // len(self._space.sizes)
        products = rows * (self._cores[0].size + self._width * self._cores[0][0].size)
        return len(self._cores) * (min(products, 10**30) / 5000 + min(grid, 10**30) * per_deck / 60)

    def shortlist(self, run: Run, *, with_scores: bool) -> Shortlist:
        contenders = runners = Scored(*[np.zeros(0, dtype=np.int64)] * 5)
        scores: dict[Point, float] = {}
        for done, chunk in self._chunks():
            run.check("Trying decks", done)
            if with_scores:
                chances = (chunk.wins / chunk.total).tolist()
                scores |= zip(self._points(chunk), chances, strict=True)
            contenders = self._contenders(_joined(contenders, chunk))
            runners = self._runners(_joined(runners, chunk))
        return Shortlist(self._points(contenders), self._points(runners), scores)

    def _half(self, axes: Sequence[Axis], drawn: Array, which: Array) -> tuple[Array, Array]:
        """For some choices of counts on these axes: the ways to draw each hand, and the counts."""
        steps = np.unravel_index(which, [len(axis.counts) for axis in axes] + [1])
        counts = np.zeros((len(which), len(axes)), dtype=np.int64)
        ways = np.ones((len(which), len(drawn)))
        for at, axis in enumerate(axes):
            counts[:, at] = steps[at] + axis.counts[0]
            ways *= self._binomials[np.ix_(counts[:, at] - axis.known, drawn[:, at])]
        return ways, counts

    def _chunks(self) -> Iterator[tuple[float, Scored]]:
        space, cut, (right, right_counts) = self._space, self._cut, self._right
        height = prod(len(axis.counts) for axis in space.axes[:cut])
        step = max(1, _CHUNK_CELLS // ((self._drawn + 1) * max(right.shape) + len(self._left)))
        far_right = abs(right_counts - space.listed[cut:-1]).sum(axis=1)
        for first in range(0, height, step):
            rows = np.arange(first, min(first + step, height))
            left, left_counts = self._half(space.axes[:cut], self._left, rows)
            by_fill = [
                product(
                    product(left, core.reshape(len(core), -1)).reshape(-1, right.shape[1]), right.T
                ).reshape(len(rows), -1, len(right))
                for core in self._cores
            ]
            varied = left_counts.sum(axis=1)[:, None] + right_counts.sum(axis=1)
            far = abs(left_counts - space.listed[:cut]).sum(axis=1)[:, None] + far_right
            for at, size in enumerate(space.sizes):
                fill = size - space.fixed - varied
                fits = (fill >= space.fill.counts[0]) & (fill <= space.fill.counts[-1])
                ways = self._binomials[np.where(fits, fill - space.fill.known, 0)]
                wins, *given = [np.einsum("afb,abf->ab", each, ways) for each in by_fill]
                deals = float(self._table.total(size - self._unshuffled))
                total = given[0] if given else np.full(wins.shape, deals)
                index = (rows[:, None] * self._width + np.arange(self._width)) * len(space.sizes)
                cost = varied if space.axes else np.full(wins.shape, size)
                distance = far + abs(size - space.listed[-1])
                chunk = Scored(index + at, wins, total, cost, distance)
                yield first / height, chunk.only(fits & (total > 0))

    def _points(self, decks: Scored) -> list[Point]:
        ranges = self._space.ranges
        steps = np.column_stack(np.unravel_index(decks.cell, list(map(len, ranges))))
        return list(map(tuple, (steps + np.array([each[0] for each in ranges])).tolist()))

    def _contenders(self, decks: Scored) -> Scored:
        """The decks that may be the best, allowing for the rounding of floats."""
        chances, target = decks.wins / decks.total, self._space.target
        among, doubtful = np.ones(len(chances), dtype=bool), np.zeros(len(chances), dtype=bool)
        if target is not None:
            slack = (self._error + 2.0**-50) * float(target)
            doubtful, sure = abs(chances - float(target)) <= slack, chances > float(target) + slack
            if sure.any():
                fewest = decks.cost[sure].min()
                among, doubtful = sure & (decks.cost == fewest), doubtful & (decks.cost <= fewest)
        # Division rounds in order, so of exact counts, the best fraction has the best float.
        top = among & (chances >= chances[among].max(initial=0) * (1 - self._error))
        decks = decks.only(top | doubtful)
        cost = decks.cost * (target is not None)
        decks = decks.only(np.lexsort((decks.cell, decks.distance, cost)))
        if self._error and decks.wins.any():
            return decks
        _, first = np.unique(decks.wins + 1j * decks.total, return_index=True)
        return decks.only(np.sort(first))

    def _runners(self, decks: Scored) -> Scored:
        chances, target = decks.wins / decks.total, self._space.target
        score = -chances
        if target is not None:
            score = np.where(chances >= float(target), decks.cost - chances / 2, 1e6 - chances)
        if len(score) > _RUNNERS:
            near = score <= np.partition(score, _RUNNERS)[_RUNNERS]
            decks, score = decks.only(near), score[near]
        return decks.only(np.lexsort((decks.cell, decks.distance, score))[:_RUNNERS])


def _joined(one: Scored, other: Scored) -> Scored:
    return Scored(*map(np.concatenate, zip(one, other, strict=True)))


def _halfway(lengths: Sequence[int]) -> int:
    return min(range(len(lengths) + 1), key=lambda at: max(prod(lengths[:at]), prod(lengths[at:])))


def _kinds(counts: Array) -> tuple[Array, Array]:
    """The distinct rows, and which of them each row is."""
    which, first = np.zeros(len(counts), dtype=np.int64), np.zeros(1, dtype=np.intp)
    for column in counts.T:
        codes = which * (int(column.max()) + 1) + column
        _, first, which = np.unique(codes, return_index=True, return_inverse=True)
    return counts[first], which
