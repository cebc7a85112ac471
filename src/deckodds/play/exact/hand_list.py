"""Every hand up to a size, as counts of each class of card, and the ways to draw each."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.model.run import Budget
from deckodds.play.exact.automaton import Goal, State

Array = NDArray[Any]

CELLS_PER_WORK = 150  # Array cells that one pass handles in a unit of work.
_BIG_CELL_COST = 25  # How much slower a cell is when it holds a Python integer.


def exact_type(most: int) -> type:
    """A type that holds whole numbers up to `most` without rounding. Floats multiply fastest."""
    return np.float64 if most < 2**53 else object


def as_integers(values: Array) -> Array:
    return values.astype(np.int64) if values.dtype == np.float64 else values


def charge(budget: Budget, cells: float, passes: float = 1, kind: Any = np.float64) -> None:
    """Pay for passes over an array, before making it."""
    big = np.dtype(kind) == object
    budget.hold(cells * (48 if big else 8) * 4)
    budget.spend(passes * (2 + cells * (_BIG_CELL_COST if big else 1) / CELLS_PER_WORK))


class Hands:
    """Each list has an entry for each size. A hand is its parent plus a card of its last class."""

    def __init__(self, most: Sequence[int], size: int, budget: Budget) -> None:
        """`most` has the copies of each class."""
        limits, classes = np.array(most, dtype=np.int32), np.arange(len(most))
        self.counts: list[Array] = [np.zeros((1, len(most)), dtype=np.int32)]
        self.parent: list[Array] = [np.zeros(1, dtype=np.intp)]
        self.last: list[Array] = [np.zeros(1, dtype=np.intp)]
        self.plus: list[Array] = []  # A hand with one more card of each class; -1 if there is none.
        for below in range(size):
            counts, newest = self.counts[below], self.last[below]
            has_room = counts < limits
            parent, last = np.nonzero(has_room & (classes >= newest[:, None]))
            charge(budget, (len(parent) + len(counts)) * len(most) / 2, 8)
            plus = np.full(counts.shape, -1, dtype=np.int32)
            plus[parent, last] = np.arange(len(parent))
            if below:
                hand, card = np.nonzero(has_room & (classes < newest[:, None]))
                sibling = self.plus[-1][self.parent[below][hand], card]
                plus[hand, card] = plus[sibling, newest[hand]]
            grown = counts[parent]
            grown[np.arange(len(parent)), last] += 1
            self.counts.append(grown)
            self.parent.append(parent)
            self.last.append(last)
            self.plus.append(plus)

    def index(self, cards: Sequence[int]) -> int:
        """Of the hand that has cards of these classes."""
        hand = 0
        for size, card in enumerate(cards):
            hand = int(self.plus[size][hand, card])
        return hand

    def ways(self, decks: Array, size: int, kind: type) -> Array:
        """The ways to draw each hand (a row) from each deck (a column of copies by class)."""
        copies: Array = decks.astype(np.int64).astype(kind)
        ways: Array = np.ones((1, decks.shape[1]), dtype=np.int64).astype(kind)
        for cards in range(1, size + 1):
            last = self.last[cards]
            nth: Array = self.counts[cards][np.arange(len(last)), last].astype(kind)[:, None]
            factor = copies[last]
            factor -= nth - 1
            ways = ways[self.parent[cards]]
            ways *= factor
            ways = ways // nth if kind is object else np.divide(ways, nth, out=ways)
        return ways

    def weights(self, deck: Sequence[int], size: int) -> Array:
        """The ways to draw each hand from one deck, as integers."""
        kind = exact_type(most_ways(sum(deck), size))
        return as_integers(self.ways(np.array(deck)[:, None], size, kind)[:, 0])

    def weights_beside(self, known: Sequence[int], deck: Sequence[int], size: int) -> Array:
        """Like `weights`, for a hand that has these cards and draws only the rest."""
        cards = [card for card, count in enumerate(known) for _ in range(count)]
        weights = self.weights(deck, size - len(cards))
        for below, card in enumerate(cards, size - len(cards)):
            grown, drawn = np.zeros(len(self.counts[below + 1]), weights.dtype), weights > 0
            grown[self.plus[below][drawn, card]] = weights[drawn]
            weights = grown
        return weights

    def states(self, goal: Goal, size: int) -> list[tuple[list[State], Array]]:
        """For each size: the goal's states once a hand has come, and which one each hand gives."""
        found: list[tuple[list[State], Array]] = [([goal.start], np.zeros(1, dtype=np.intp))]
        for cards in range(1, size + 1):
            states, which = found[-1]
            moves = which[self.parent[cards]] * goal.classes + self.last[cards]
            distinct, inverse = np.unique(moves, return_inverse=True)
            numbers: dict[State, int] = {}
            reached = [
                numbers.setdefault(goal.add(states[at], card), len(numbers))
                for at, card in (divmod(move, goal.classes) for move in distinct.tolist())
            ]
            found.append((list(numbers), np.array(reached, dtype=np.intp)[inverse]))
        return found

    def verdicts(self, test: Goal, size: int) -> Array:
        """Whether each hand meets a condition that has one stage."""
        states, which = self.states(test, size)[size]
        return np.array([test.close(state).value == 1 for state in states], dtype=bool)[which]


def most_ways(deck: int, size: int) -> int:
    """A bound on every number that `Hands.ways` passes through."""
    return comb(deck, min(size, deck // 2)) * max(size, 1)
