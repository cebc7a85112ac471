"""Listing the suits that a shape's cards can have, once for each exchange of alike suits."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import pairwise, permutations
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.poker.counting.arrays import Evaluation, tallied
from deckodds.poker.counting.layout import RANKS, SUITS, Layout, swapped
from deckodds.poker.counting.outline import Outline
from deckodds.poker.counting.shapes import Column
from deckodds.poker.multisets import Array

Run = tuple[int, tuple[int, ...]]  # A place, and five ranks.


class _Options(NamedTuple):
    """The ways to deal one column. The masks have a bit for each pair of neighbouring suits."""

    owners: Array  # [suit, option]: the bit of the pile that gets the card, or 0.
    rising: Array
    equal: Array


class SuitPatterns:
    """Of the deals that differ by an exchange of alike suits, the one kept has them in order."""

    def __init__(self, layout: Layout, outline: Outline) -> None:
        self.layout = layout
        self.evaluation = Evaluation(outline.by_suits, outline.facts)
        self.suits_of = cache(layout.suits_of)
        self.options = cache(self._options)
        self.cells = cache(self._cells)
        alike: list[list[int]] = []
        for suit in SUITS:
            group = next((g for g in alike if self._are_alike(g[0], suit, outline.by_suits)), None)
            alike.append([suit]) if group is None else group.append(suit)
        self.neighbours = [pair for group in alike for pair in pairwise(group)]
        self.exchanges = prod(factorial(len(group)) for group in alike)

    def _are_alike(self, one: int, other: int, parts: Sequence[f.Formula]) -> bool:
        """Whether exchanging two suits changes neither the deal nor any of the parts."""
        known = [self.layout.deck, *(each.cards for each in self.layout.held)]
        if any(swapped(suits, one, other) != suits for suits in map(self.suits_of, known)):
            return False
        meanings: dict[Hashable, int] = {}

        @cache
        def meaning(part: f.Formula, swap: bool) -> int:
            """A number that two formulas share if they differ only in the order of their parts."""
            inner = [meaning(each, swap) for each in f.parts_of(part)]
            key: Hashable = None
            match part:
                case f.Count(cards, place):
                    suits = self.suits_of(cards)
                    key = "count", swapped(suits, one, other) if swap else suits, place
                case f.Sum(terms, plus):
                    key = "sum", plus, *sorted(zip([n for n, _ in terms], inner, strict=True))
                case f.AtLeast(_, bound):
                    key = "at least", bound, *inner
                case f.Apply(operator):
                    key = operator, *sorted(inner)
            return meanings.setdefault(key, len(meanings))

        return all(meaning(part, False) == meaning(part, True) for part in parts)

    def _options(self, rank: int, counts: tuple[int, ...]) -> _Options:
        piles = [1 << pile for pile, count in enumerate(counts) for _ in range(count)]
        suits = list(members(self.suits_of(self.layout.deck)[rank]))
        ways = {
            tuple(dict(zip(order, piles, strict=True)).get(suit, 0) for suit in SUITS)
            for order in permutations(suits, len(piles))
        }
        owners = np.array(sorted(ways), np.uint8).T
        rising, equal = np.zeros((2, len(ways)), np.uint8)
        for at, (one, other) in enumerate(self.neighbours):
            rising |= (owners[one] < owners[other]) * np.uint8(1 << at)
            equal |= (owners[one] == owners[other]) * np.uint8(1 << at)
        return _Options(owners, rising, equal)

    def _cells(self, cards: int) -> Array:
        """[rank, suit]: whether the card is one of these."""
        return np.array(
            [[suits >> suit & 1 for suit in SUITS] for suits in self.suits_of(cards)], bool
        )

    def stands_for(self, ties: int) -> int:
        """How many deals an ordered one stands for, given which neighbouring suits are equal."""
        deals, equals = self.exchanges, dict.fromkeys(SUITS, 1)
        for at, (one, other) in enumerate(self.neighbours):
            if ties >> at & 1:
                equals[other] = equals[one] + 1
                deals //= equals[other]
        return deals


class Suited:
    """All the ways to give suits to one shape's cards."""

    def __init__(self, patterns: SuitPatterns, columns: Sequence[Column]) -> None:
        self._patterns = patterns
        ties = np.array([2 ** len(patterns.neighbours) - 1], np.uint8)
        options = [patterns.options(rank, counts) for rank, counts, _ in columns]
        steps = []
        for each in options:
            before, option = np.nonzero(ties[:, None] & each.rising == 0)
            ties = ties[before] & each.equal[option]
            steps.append((before, option))
        self._owners = np.zeros((len(RANKS), len(SUITS), len(ties)), np.uint8)
        at = np.arange(len(ties))
        for column, each, (before, option) in reversed(
            [*zip(columns, options, steps, strict=True)]
        ):
            self._owners[column.rank] = each.owners.take(option[at], axis=1)
            at = before[at]
        self._dealt_to, self._flushes = cache(self._is_dealt_to), cache(self._all_of_a_suit)
        codes, _ = patterns.evaluation.on(self._count)
        self._keys = codes.astype(np.int64) * 8 + ties
        keys, counts = tallied(self._keys, patterns.evaluation.codes * 8)
        self._plain = Counter[tuple[int, int]]()
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            self._plain[key >> 3, 0] += count * patterns.stands_for(key & 7)

    def outcomes(self, runs: Sequence[Sequence[Run]]) -> Counter[tuple[int, int]]:
        """The deals by the code of the parts that look at suits, and by their straight flushes.

        Those are a bit for each item of `runs`, which is set if any of its runs is of one suit.
        """
        made: dict[int, int] = {}
        for bit, own in enumerate(runs):
            for deal in (deal for run in own for deal in self._flushes(*run)):
                made[deal] = made.get(deal, 0) | 1 << bit
        found = self._plain.copy()
        pairs = Counter(zip(self._keys[list(made)].tolist(), made.values(), strict=True))
        for (key, bits), count in pairs.items():
            deals = count * self._patterns.stands_for(key & 7)
            found[key >> 3, 0] -= deals
            found[key >> 3, bits] += deals
        return found

    def _is_dealt_to(self, piles: int) -> Array:
        return self._owners & np.uint8(piles) > 0

    def _count(self, count: f.Count) -> Array:
        cards = self._dealt_to(count.place)[self._patterns.cells(count.cards)]
        return np.asarray(cards.view(np.int8).sum(axis=0, dtype=np.int8))

    def _all_of_a_suit(self, place: int, ranks: tuple[int, ...]) -> list[int]:
        layout = self._patterns.layout
        held = self._patterns.cells(layout.held_in(place))[list(ranks), :, None]
        has = self._dealt_to(layout.piles_in(place))[list(ranks)] | held
        return np.flatnonzero(has.all(axis=0).any(axis=0)).tolist()
