"""A short order in which to put cards on the bottom, that loses as little as can be found."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from deckodds.play.exact.hand_list import Array

_NOISE = 1e-12
_EFFORT = 30_000_000  # Cells looked at in trying other orders.


class Spare(NamedTuple):
    """The copies of a class of card that go to the bottom once so many are kept."""

    card: int
    beyond: int


class Study(NamedTuple):
    """Some hands, and every way to keep part of each, in the order of the hands."""

    hands: Array  # Counts by class.
    shares: Array
    starts: Array  # Of each hand's options.
    kept: Array  # For each option, counts by class.
    worths: Array  # For each option, its share of the goal's chance.

    def owners(self) -> Array:
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.kept)))

    def without_repeats(self) -> "Study":
        """Of a hand's options that keep the same counts, only the best."""
        owners = self.owners()
        order = np.lexsort((-self.worths, *self.kept.T, owners))
        rows = np.column_stack([owners, self.kept])[order]
        is_first = np.ones(len(order), dtype=bool)
        is_first[1:] = (rows[1:] != rows[:-1]).any(axis=1)
        best = np.sort(order[is_first])
        starts = np.flatnonzero(np.diff(owners[best], prepend=-1))
        return self._replace(starts=starts, kept=self.kept[best], worths=self.worths[best])


def given_up(hands: Array, order: Sequence[Spare], size: int) -> Array:
    """The cards that each hand keeps. If the order runs out, a hand keeps too many."""
    left, owed = np.array(hands, order="F"), hands.sum(axis=1) - size
    for card, beyond in order:
        given = np.minimum(np.maximum(left[:, card] - beyond, 0), owed)
        left[:, card] -= given
        owed -= given
    return left


def spare_order(study: Study, size: int, counted: Sequence[bool]) -> list[Spare]:
    """A greedy order, bettered by small changes. `counted` says which classes the goal counts."""
    order = _greedy(study, size, counted)
    if not order:
        return order
    owners, effort = study.owners(), 0
    # Random weights hash each hand to one number. A clash could worsen the advice, not a figure.
    weights = np.random.default_rng(0).integers(2**40, size=len(counted))
    codes = study.kept @ weights

    def worth(order: Sequence[Spare]) -> float:
        chosen = codes == (given_up(study.hands, order, size) @ weights)[owners]
        return float(study.worths[chosen].sum()) if chosen.sum() == len(study.hands) else -1

    best, improved = worth(order), True
    while improved:
        improved = False
        for other in _changes(order, study.hands.max(axis=0).tolist()):
            effort += len(codes) + len(study.hands) * len(other) + 5000
            if effort > _EFFORT:
                break
            if (found := worth(other)) > best + (-_NOISE if len(other) < len(order) else _NOISE):
                order, best, improved = other, found, True
                break
    return order


def _changes(order: list[Spare], most: Sequence[int]) -> Iterator[list[Spare]]:
    """Each order that differs by one step: left out, made to keep more cards, or moved."""
    for at in range(len(order)):
        yield order[:at] + order[at + 1 :]
    for at, (card, beyond) in enumerate(order):
        rest = order[:at] + order[at + 1 :]
        for other in (beyond - 1, beyond + 1):
            if 0 <= other < most[card]:
                yield [*rest[:at], Spare(card, other), *rest[at:]]
        for place in range(len(order)):
            if place != at:
                yield [*rest[:place], order[at], *rest[place:]]


def _greedy(study: Study, size: int, counted: Sequence[bool]) -> list[Spare]:
    """An order whose next step is always the one that loses least for each card put back."""
    order, left, worths, owners = list[Spare](), study.hands, study.worths, study.owners()
    while (owed := left.sum(axis=1) - size).any():
        costs, now = {}, np.maximum.reduceat(worths, study.starts).sum()
        for card, most in enumerate(left[owed > 0].max(axis=0).tolist()):
            for beyond in range(most):
                given = np.clip(left[:, card] - beyond, 0, owed)
                allowed = study.kept[:, card] <= (left[:, card] - given)[owners]
                lost = now - np.maximum.reduceat(worths * allowed, study.starts).sum()
                fired = max(float((given * study.shares).sum()), np.finfo(float).tiny)
                costs[Spare(card, beyond)] = (round(lost / fired, 9), counted[card], -fired)
        order.append(min(costs, key=costs.__getitem__))
        left = given_up(left, order[-1:], size)
        worths = worths * (study.kept[:, order[-1].card] <= left[owners, order[-1].card])
    return order
