"""The shape of a deal: all that its ranks say about how its suits can fall.

A column says what one rank gives to each pile. A shape is the 13 columns, without saying which rank
has which, except that ranks keep their type. Two ranks are of one type if the same suits of each
are in the deck, are held, and are in every set of cards whose count depends on suits.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import comb, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from deckodds.poker.counting.arrays import mapped
from deckodds.poker.counting.layout import RANKS, Layout
from deckodds.poker.multisets import Array

IMPOSSIBLE = 0  # The number of every shape that has more cards of a rank than the deck.
MOST_COLUMNS = 2**34  # A shape's number, a column and a count must fit in 64 bits together.


class Column(NamedTuple):
    rank: int  # One of the right type.
    counts: tuple[int, ...]  # By pile.
    marks: int  # A bit for each of the deal's straights that the rank is part of.


class Shapes:
    """Numbers the shapes as they turn up.

    A column is held as one integer. Its digits, lowest first, are its cards in each pile, its type,
    and its marks. `units` has the value of a card in each pile, and `mark` that of the first mark.
    """

    def __init__(self, layout: Layout, sets: Sequence[int]) -> None:
        """`sets` are the sets of cards, besides the deck, whose suits matter."""
        self._copies = [suits.bit_count() for suits in layout.suits_of(layout.deck)]
        every = [layout.deck, *(each.cards for each in layout.held), *sets]
        traits = list(zip(*map(layout.suits_of, every), strict=True))
        self._types = [traits.index(each) for each in traits]  # The lowest rank of that type.
        numbers = sorted(set(self._types))
        self._bases = [min(pile.size, 4) + 1 for pile in layout.piles]
        *self.units, self._type_unit = accumulate(self._bases, mul, initial=1)
        self.mark = self._type_unit * len(numbers)
        self.first_columns = [numbers.index(each) * self._type_unit for each in self._types]
        self._room = [self._copies[rank] for rank in numbers]
        self._shapes: list[tuple[int, ...]] = [(), tuple(sorted(self.first_columns))]
        self._numbers = {shape: number for number, shape in enumerate(self._shapes)}
        self._after: dict[int, dict[int, int]] = defaultdict(dict)  # By unit, then by move.
        self.first = 1

    def __len__(self) -> int:
        return len(self._shapes)

    @property
    def moves(self) -> int:
        """How many different additions have been worked out."""
        return sum(map(len, self._after.values()))

    def added(self, shapes: Array, columns: Array, counts: Array | int, unit: int) -> Array:
        """The shapes once some column of each has gained its count of the unit."""
        kinds, most = int(columns.max()) + 1, int(np.max(counts)) + 1
        known = self._after[unit]

        def after(codes: Array) -> Array:
            shape, column, count = codes // (kinds * most), codes // most % kinds, codes % most
            moves = ((shape * MOST_COLUMNS + column) * 5 + count).tolist()
            known.update({move: self._added(move, unit) for move in moves if move not in known})
            return np.fromiter(map(known.__getitem__, moves), np.int64, len(moves))

        return mapped(after, (shapes * kinds + columns) * most + counts, len(self) * kinds * most)

    def _added(self, move: int, unit: int) -> int:
        (shape, column), count = divmod(move // 5, MOST_COLUMNS), move % 5
        if not count or shape == IMPOSSIBLE:
            return shape
        room = self._room[column % self.mark // self._type_unit] - sum(self._counts(column))
        if count > room and unit < self.mark:
            return IMPOSSIBLE
        columns = list(self._shapes[shape])
        columns[columns.index(column)] += count * unit
        after = tuple(sorted(columns))
        if after not in self._numbers:
            self._numbers[after] = len(self)
            self._shapes.append(after)
        return self._numbers[after]

    def _counts(self, column: int) -> tuple[int, ...]:
        return tuple([column // u % base for u, base in zip(self.units, self._bases, strict=True)])

    def columns(self, shape: int) -> list[Column]:
        """Shapes that differ only in their marks get the same ranks and counts."""
        columns = sorted(self._shapes[shape], key=lambda column: column % self.mark)
        ranks = sorted(RANKS, key=self._types.__getitem__)
        return [
            Column(rank, self._counts(column), column // self.mark)
            for rank, column in zip(ranks, columns, strict=True)
            if column % self._type_unit or column >= self.mark
        ]

    def ways(self, columns: Sequence[Column]) -> int:
        """The number of deals that have one set of ranks of this shape."""
        return prod(
            comb(self._copies[rank] - sum(counts[:at]), count)
            for rank, counts, _ in columns
            for at, count in enumerate(counts)
        )
