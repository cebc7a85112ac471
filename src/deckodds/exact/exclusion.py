"""Inclusion and exclusion, for questions that only ask which sets of cards show up in one pile.

"None of these cards" is one binomial, and two such events join into a third by a union. So any
such question is a signed sum of binomials, however the sets overlap.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from math import comb

from deckodds.exact.machine import Machine
from deckodds.exact.method import Counting, Method, Ways
from deckodds.exact.residuals import ALL, ANY, NOT, TEST, Node
from deckodds.model.deal import Pile, Pool

Expansion = dict[int, int]  # For each set of cards, the coefficient of "none of them is dealt".

_MOST_SETS = 22


@dataclass
class _Table:
    pool: Pool
    pile: int
    coefficients: dict[int, int]  # By the number of cards that may be dealt.
    size: int

    def ways(self, sizes: Sequence[int]) -> Ways:
        hands = partial(self._hands, sizes[self.pile])
        hits = sum([factor * hands(cards) for cards, factor in self.coefficients.items()])
        return {1: hits, 0: hands(self.pool.size) - hits}

    def _hands(self, size: int, cards: int) -> int:
        return int(cards**size) if self.pool.replace else comb(cards, size)


def exclusion(
    machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile], skip: int | None
) -> Method | None:
    if len(machine.weighed) > 1 or len(machine.counted) > _MOST_SETS:
        return None
    for node in machine.nodes:
        if node.op not in (ALL, ANY, NOT) and not machine.lowering.sighting(node):
            return None
    # A walk passes through up to as many states, but only if the sets overlap.
    overlap = len(machine.classes) > len(machine.counted) + 1
    estimate = 1 if overlap else 2 ** len(machine.counted)
    pile = machine.weighed[0]
    return Method("exclusion", estimate, partial(_run, machine, pools[piles[pile].pool], pile))


def _run(machine: Machine, pool: Pool, pile: int) -> Counting:
    expansion = yield from _expand(machine, machine.root)
    by_copies: dict[int, int] = {}
    for index, copies in enumerate(pool.copies):
        by_copies[copies] = by_copies.get(copies, 0) | 1 << index
    yield len(expansion) * len(by_copies) / 5, 0
    left = [pool.size] * len(expansion)
    for copies, alike in by_copies.items():
        pairs = zip(left, expansion, strict=True)
        left = [count - copies * (cards & alike).bit_count() for count, cards in pairs]
    coefficients: dict[int, int] = {}
    for count, factor in zip(left, expansion.values(), strict=True):
        coefficients[count] = coefficients.get(count, 0) + factor
    return _Table(pool, pile, coefficients, 100 * len(coefficients))


def _expand(machine: Machine, node: Node) -> Generator[tuple[float, float], None, Expansion]:
    if node.op == TEST:
        cards = 0
        for _, more, _ in machine.lowering.sighting(node):
            cards |= more
        return {0: 1, cards: -1}
    if node.op == NOT:
        return _complement((yield from _expand(machine, node.parts[0])))
    joint = {0: 1}
    for part in node.parts:
        factors = yield from _expand(machine, part)
        if node.op == ANY:
            factors = _complement(factors)
        pairs = len(joint) * len(factors)
        yield pairs / 4, pairs * (150 + max(factors).bit_length() / 7)
        merged: Expansion = {}
        for more, factor in factors.items():
            for cards, coefficient in joint.items():
                cards |= more
                merged[cards] = merged.get(cards, 0) + coefficient * factor
        joint = {cards: factor for cards, factor in merged.items() if factor} or {0: 0}
    return _complement(joint) if node.op == ANY else joint


def _complement(expansion: Expansion) -> Expansion:
    negated = {cards: -factor for cards, factor in expansion.items()}
    negated[0] = negated.get(0, 0) + 1
    return {cards: factor for cards, factor in negated.items() if factor} or {0: 0}
