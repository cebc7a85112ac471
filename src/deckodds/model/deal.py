"""Shuffles and the places in them: all that an engine needs to know besides the formula."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from typing import NamedTuple

from deckodds.model.cards import members


class Pool(NamedTuple):
    """Cards shuffled together, independently of every other pool.

    Cards known to be in a pile are a pool of their own, dealt whole.
    """

    copies: tuple[int, ...]  # For each Card of the Catalog.
    size: int
    replace: bool = False

    def copies_of(self, cards: int) -> int:
        if cards.bit_count() == 1:
            return self.copies[cards.bit_length() - 1]
        return sum([self.copies[index] for index in members(cards)])


class Span(NamedTuple):
    """Consecutive cards of one pool's shuffle, counted from 0."""

    pool: int
    start: int
    stop: int


Place = tuple[Span, ...]


class Pile(NamedTuple):
    """Cards of one pool that lie in exactly the same places, so that their order is irrelevant."""

    pool: int
    size: int
    places: int  # Bit i is set if the pile is part of place i.


class Counts(NamedTuple):
    """How many of `total` equally likely cases give each value. No value has a count of 0."""

    ways: dict[int, int]
    total: int


def size_of(place: Place) -> int:
    return sum([span.stop - span.start for span in place])


@dataclass(frozen=True, slots=True)
class Deal:
    pools: tuple[Pool, ...]
    places: tuple[Place, ...]

    def only(self, places: Container[int]) -> "Deal":
        """The deal with all other places left empty, which may have fewer piles."""
        kept = [place if at in places else () for at, place in enumerate(self.places)]
        return Deal(self.pools, tuple(kept))

    def piles(self) -> list[Pile]:
        """The places cut into disjoint piles, pool by pool, in the order they are dealt."""
        if len(self.places) == 1 and len(self.places[0]) == 1:  # Most questions are of one hand.
            pool, start, stop = self.places[0][0]
            return [Pile(pool, stop - start, 1)] if start < stop else []
        edges: dict[tuple[int, int], int] = {}
        for index, place in enumerate(self.places):
            for pool, start, stop in place:
                edges[pool, start] = edges.get((pool, start), 0) ^ 1 << index
                edges[pool, stop] = edges.get((pool, stop), 0) ^ 1 << index
        sizes: dict[tuple[int, int], int] = {}
        inside = 0
        for (pool, start), (_, stop) in pairwise(sorted(edges)):
            inside ^= edges[pool, start]
            if inside:
                sizes[pool, inside] = sizes.get((pool, inside), 0) + stop - start
        return [Pile(pool, size, places) for (pool, places), size in sizes.items()]


def ways_to_deal(pools: tuple[Pool, ...], piles: Iterable[Pile]) -> int:
    """The number of equally likely ways to fill the piles."""
    ways, left = 1, [pool.size for pool in pools]
    for pool, size, _ in piles:
        if pools[pool].replace:
            ways *= left[pool] ** size
        else:
            ways *= comb(left[pool], size)
            left[pool] -= size
    return ways
