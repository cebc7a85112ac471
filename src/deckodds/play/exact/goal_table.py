"""The goal table: for each hand kept, and each set of cards drawn, how often the goal is met.

It does not depend on the deck. A deck only gives the weights of its columns.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from deckodds.kernels.matrices import product
from deckodds.model.run import Budget
from deckodds.play.exact.automaton import Goal, State
from deckodds.play.exact.hand_list import Array, Hands, as_integers, charge, exact_type, most_ways

_CHUNK_CELLS = 2**21
_PRODUCTS_PER_CELL = 30  # Multiply-adds in a product of float matrices, in the time of one cell.


class GoalTable:
    """`ways[drawn, row]` counts the `orders` of sharing those cards among the stages that win."""

    def __init__(
        self,
        goal: Goal,
        starts: Sequence[State],
        sizes: Sequence[int],
        hands: Hands,
        budget: Budget,
    ) -> None:
        """The starts are in the first stage, and `sizes` has the cards that each stage draws."""
        self.size, self.orders, self._hands = sum(sizes), 1, hands
        for at, size in enumerate(sizes):
            self.orders *= comb(sum(sizes[at:]), size)
        kind = exact_type(self.orders * max(self.size, 1))  # Sums are divided after they are made.
        links, ends = _walk(goal, starts, sizes, budget)
        values, rows = np.unique([state.value == 1 for state in ends], return_inverse=True)
        ways: Array = values.astype(np.int64).astype(kind)[None, :]
        drawn = 0
        for link, nth in reversed(links):
            if not nth:
                rows = rows[link]
                continue
            following, rows = _distinct_rows(rows[link])
            cells = len(hands.counts[drawn + 1]) * len(following)
            charge(budget, cells, 2 * goal.classes, kind)
            ways = self._one_more(ways, following, drawn)
            ways = ways // nth if kind is object else ways / nth
            drawn += 1
        self.ways, self.rows = as_integers(ways), rows  # `rows` has the row of each start.

    def _one_more(self, ways: Array, following: Array, drawn: int) -> Array:
        """The table of the states one card earlier. That card is any one of those drawn."""
        counts, plus = self._hands.counts[drawn], self._hands.plus[drawn]
        shape = (len(self._hands.counts[drawn + 1]), len(following))
        earlier = np.zeros(shape, dtype=ways.dtype)
        for card in range(following.shape[1]):
            fits = np.flatnonzero(plus[:, card] >= 0)
            copies = (counts[fits, card] + 1).astype(ways.dtype)[:, None]
            earlier[plus[fits, card]] += ways[np.ix_(fits, following[:, card])] * copies
        return earlier

    def total(self, deck: int) -> int:
        """The equally likely ways to draw from a deck of this size."""
        return comb(deck, self.size) * self.orders

    def wins(self, decks: Array, deck: Array, row: Array, budget: Budget) -> Array:
        """The ways to win for pairs of a deck and a row, which come in the order of their decks.

        `decks` has a row of copies by class for each deck. They are all of one size.
        """
        kind = exact_type(most_ways(int(decks[0].sum()), self.size) * self.orders)
        table: Array = self.ways.astype(kind)
        columns, rows = table.shape
        layers = sum(len(counts) for counts in self._hands.counts[1 : self.size + 1])
        products = columns * rows / (1 if kind is object else _PRODUCTS_PER_CELL)
        # Products are few and large: on a busy machine, each one waits for the library's threads.
        step = min(len(decks), max(8, _CHUNK_CELLS // (columns + rows)))
        share = (layers + products + rows) / (columns + rows)
        # Pay for all of it first, so that what is out of reach is given up at once.
        charge(budget, step * (columns + rows), len(decks) / step * share, kind)
        wins: Array = np.zeros(len(deck), dtype=kind)
        for first in range(0, len(decks), step):
            budget.spend(0)
            chunk = decks[first : first + step]
            pieces = np.array_split(chunk, min(len(chunk), 1 + len(chunk) * columns // 2**16))
            weights = np.concatenate([self._hands.ways(p.T, self.size, kind).T for p in pieces])
            low, high = np.searchsorted(deck, [first, first + step])
            wins[low:high] = product(weights, table)[deck[low:high] - first, row[low:high]]
        return as_integers(wins)


def _walk(
    goal: Goal, starts: Sequence[State], sizes: Sequence[int], budget: Budget
) -> tuple[list[tuple[Array, int]], list[State]]:
    """Where each state leads, layer by layer, and the last layer's states.

    Beside each layer's links is the number of cards that its stage has left; 0 ends the stage.
    """
    links, layer = [], list(starts)
    for size in sizes:
        for left in range(size, -1, -1):
            budget.spend(len(layer) * goal.classes / 3 + 10)
            if left:
                cards = range(goal.classes)
                reached = [goal.add(state, card) for state in layer for card in cards]
            else:
                reached = [goal.close(state) for state in layer]
            numbers: dict[State, int] = {}
            link = np.array([numbers.setdefault(state, len(numbers)) for state in reached])
            links.append((link.reshape(len(layer), -1) if left else link, left))
            layer = list(numbers)
    return links, layer


def _distinct_rows(matrix: Array) -> tuple[Array, Array]:
    numbers: dict[bytes, int] = {}
    which = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in matrix])
    return matrix[np.unique(which, return_index=True)[1]], which
