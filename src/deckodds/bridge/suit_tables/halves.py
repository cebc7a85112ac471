"""Two suits together: the ways to reach each state of the lengths with each total of points."""

from functools import cached_property

import numpy as np

from deckodds.bridge.suit_tables.arrays import Array, classify, edges_of, stretches
from deckodds.bridge.suit_tables.costs import PER_CELL, PER_PRODUCT, Account
from deckodds.bridge.suit_tables.suits import Suit
from deckodds.bridge.suit_tables.urns import Urns, choose_within
from deckodds.kernels.matrices import product


class Half:
    """`ways[state, points]` counts the layouts of two suits.

    `states[i, j]` is the state of the first suit's i-th lengths with the second's j-th, and
    `points` is the same for their points. Each is -1 for pairs that are of no use.
    """

    def __init__(
        self, first: Suit, second: Suit, states: Array, points: Array, account: Account
    ) -> None:
        self._suits, self._account = (first, second), account
        self.shape = int(states.max()) + 1, int(points.max()) + 1
        pairs = np.flatnonzero(states >= 0)
        state = states.ravel()[pairs]
        self._pairs = np.divmod(pairs[np.argsort(state, kind="stable")], states.shape[1])
        self._pair_edges = edges_of(state, self.shape[0])
        self._links = len(first.by_points) * len(second.by_points)
        self._list_points(points)
        dense, sparse = self._links * self.shape[1] * PER_PRODUCT, 3 * len(self._link) * PER_CELL
        self._is_dense = dense < sparse
        self._row_work = min(dense, sparse)
        self._pair_work = self._links * 4 * PER_PRODUCT + self._links**0.5 * 2 * PER_CELL
        self.work = self.shape[0] * self._row_work + len(pairs) * self._pair_work
        account.keep(self.shape[0] * (self._links + self.shape[1]) + 2 * len(pairs))

    def _list_points(self, points: Array) -> None:
        """The ways to get each total of points from each pair of links, sorted by the total."""
        first, second = (suit.by_points for suit in self._suits)
        (link, point), (other_link, other_point) = np.nonzero(first), np.nonzero(second)
        cells = len(link) * len(other_link)
        self._account.spend(25 * cells * PER_CELL, 12 * cells)
        totals = points[point[:, None], other_point]
        one, other = np.nonzero(totals >= 0)
        totals, links = totals[one, other], link[one] * len(second) + other_link[other]
        self._parts = point[one], other_point[other]
        self._part_ways = first[link, point][one] * second[other_link, other_point][other]
        self._entry, examples = classify([totals, links], len(totals))
        self._total, self._link = totals[examples], links[examples]
        self._entry_ways = np.bincount(self._entry, self._part_ways)
        self._entry_edges = edges_of(self._total, self.shape[1])
        self._account.keep(7 * len(totals))

    @cached_property
    def _by_links(self) -> Array:
        """The ways to reach each state from each pair of links."""
        first, second = (suit.by_length for suit in self._suits)
        table = np.empty((self.shape[0], self._links))
        sizes = np.diff(self._pair_edges)
        for size in sorted(set(sizes.tolist())):
            alike = np.flatnonzero(sizes == size)
            for some in stretches(len(alike), self._links + size * (len(first.T) + len(second.T))):
                pairs = self._pair_edges[alike[some], None] + np.arange(size)
                self._account.spend(pairs.size * self._pair_work)
                both = first[self._pairs[0][pairs]].swapaxes(1, 2) @ second[self._pairs[1][pairs]]
                table[alike[some]] = both.reshape(len(pairs), -1)
        return table

    @cached_property
    def ways(self) -> Array:
        by_links, ways = self._by_links, np.empty(self.shape)
        if self._is_dense:
            self._account.expect(0, self._links * self.shape[1])
            spread = np.zeros((self._links, self.shape[1]))
            spread[self._link, self._total] = self._entry_ways
        for some in stretches(len(ways), self.shape[1] if self._is_dense else len(self._link)):
            self._account.spend(len(ways[some]) * self._row_work)
            if self._is_dense:
                ways[some] = product(by_links[some], spread)
            else:
                terms = by_links[some].take(self._link, axis=1) * self._entry_ways
                ways[some] = np.add.reduceat(terms, self._entry_edges[:-1], axis=1)
        return ways

    @cached_property
    def _urns(self) -> Urns:
        return Urns(self._entry, self._part_ways)

    def draw(
        self, random: np.random.Generator, state: Array, points: Array
    ) -> list[tuple[list[int], Array]]:
        """For each suit, its cards and the piles that they go to."""
        first, second = self._suits
        entry = choose_within(
            random,
            self._entry_edges[points],
            self._entry_edges[points + 1],
            lambda some, at: (
                self._by_links[state[some, None], self._link[at]] * self._entry_ways[at]
            ),
        )
        links = np.divmod(self._link[entry], len(second.by_points))
        pair = choose_within(
            random,
            self._pair_edges[state],
            self._pair_edges[state + 1],
            lambda some, at: (
                first.by_length[self._pairs[0][at], links[0][some, None]]
                * second.by_length[self._pairs[1][at], links[1][some, None]]
            ),
        )
        part = self._urns.draw(random, entry)
        return [
            suit.draw(random, self._pairs[at][pair], links[at], self._parts[at][part])
            for at, suit in enumerate(self._suits)
        ]
