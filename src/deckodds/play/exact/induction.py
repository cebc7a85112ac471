"""The best way to mulligan, found backwards from the last hand, and the worth of any other way."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, comb, lcm
from typing import NamedTuple

import numpy as np

from deckodds.model.run import Budget
from deckodds.play.exact.hand_list import Array, Hands, charge
from deckodds.play.fixed_choices import ClassStep
from deckodds.play.problem import Mulligans


class Options(NamedTuple):
    """Every way to keep some cards of every hand, in the order of the hands."""

    hand: Array
    size: Array  # Of the part kept.
    kept: Array  # Its index among the hands of that size.
    starts: Array  # Of each hand's options.

    def cards(self, hands: Hands) -> Array:
        """The part kept, as counts by class."""
        cards = np.zeros((len(self.hand), hands.counts[0].shape[1]), dtype=np.int16)
        for size in np.unique(self.size).tolist():
            cards[self.size == size] = hands.counts[size][self.kept[self.size == size]]
        return cards

    def best(self, wins: Array) -> Array:
        return np.maximum.reduceat(wins, self.starts)

    def first(self, wanted: Array) -> Array:
        """The first wanted option of each hand."""
        return np.minimum.reduceat(
            np.where(wanted, np.arange(len(wanted)), len(wanted) - 1), self.starts
        )


class Values(NamedTuple):
    """Chances, as integers over one total."""

    wins: Array
    total: int


class Round(NamedTuple):
    """What a policy does with one of the hands that may be drawn in turn."""

    size: int
    keeps: Array  # For each hand.
    picks: Array  # For each hand, an option.


class Outcome(NamedTuple):
    """How a round goes, for a player who gets to it."""

    kept: Fraction
    chance: Fraction  # Of the goal, with later rounds.


class Splitter:
    """Splits each full hand into cards kept and cards sent back."""

    def __init__(self, hands: Hands, size: int, budget: Budget) -> None:
        self._hands, self._size, self._budget = hands, size, budget
        self._joined: dict[int, Array] = {}

    def _join(self, kept: int) -> Array:
        """The hand that each part kept makes with each part sent back; -1 if there is none."""
        if kept not in self._joined:
            hands, back = self._hands, self._size - kept
            charge(self._budget, len(hands.counts[kept]) * len(hands.counts[back]), 12)
            joined: Array = np.arange(len(hands.counts[kept]))[:, None]
            for cards in range(1, back + 1):
                before = joined[:, hands.parent[cards]]
                plus = hands.plus[kept + cards - 1]
                joined = np.where(before < 0, -1, plus[before, hands.last[cards]])
            self._joined[kept] = joined
        return self._joined[kept]

    def options(self, sizes: Sequence[int]) -> tuple[Options, Array]:
        """The options, and where each is among the valid splits taken size by size."""
        parts = []
        for size in sizes:
            joined = self._join(size)
            kept, _ = valid = np.nonzero(joined >= 0)
            parts.append((joined[valid], np.full(len(kept), size), kept))
        hand, size_kept, kept = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(hand, kind="stable")
        starts = np.searchsorted(hand[order], np.arange(len(self._hands.counts[self._size])))
        return Options(hand[order], size_kept[order], kept[order], starts), order

    def by_order(self, steps: Sequence[ClassStep], size: int) -> Options:
        """The one option of each hand, for a player who has an order for the bottom."""
        hands = self._hands
        charge(self._budget, hands.counts[self._size].size, len(steps) + size)
        left = hands.counts[self._size].copy()
        for classes, floors in steps:
            spare = left.sum(axis=1) - size
            for among, stay in floors:
                spare = np.minimum(spare, left[:, among].sum(axis=1) - stay)
            for card in classes:
                given = np.clip(spare, 0, left[:, card])
                left[:, card] -= given
                spare -= given
        kept, so_far = np.zeros(len(left), dtype=np.intp), left.cumsum(axis=1)
        for nth in range(size):
            kept = hands.plus[nth][kept, (so_far <= nth).sum(axis=1)]
        each = np.arange(len(left))
        return Options(each, np.full(len(left), size), kept, each)

    def after_replacing(self, final: Values, deck: Sequence[int], sizes: Sequence[int]) -> Values:
        """The worth of each split, size by size, from that of each hand that it may become.

        Replacements cannot be the cards sent back. So count the ways to fill up the cards kept,
        less the ways that use one card sent back, then another, and so on.
        """
        hands, full, left = self._hands, self._size, sum(deck) - self._size
        total = lcm(*[comb(left, full - size) for size in sizes])
        most = final.total * total * comb(sum(deck), min(full, sum(deck) // 2)) * full
        kind = np.int64 if most < 2**63 else object
        filled, found = final.wins.astype(kind), {}
        above: list[Array] = []
        for kept in range(full, min(sizes) - 1, -1):
            if kept < full:
                plus = hands.plus[kept]
                more = np.maximum(np.array(deck) - hands.counts[kept], 0) * (plus >= 0)
                filled = (more.astype(kind) * filled[plus]).sum(axis=1) // (full - kept)
            row = [filled[:, None]]
            for back in range(1, full - kept + 1):
                parent, last = hands.parent[back], hands.last[back]
                charge(self._budget, len(filled) * len(parent), 2, kind)
                using = above[back - 1][hands.plus[kept][:, last], parent]
                row.append(row[-1][:, parent] - using)
            found[kept] = row[-1][self._join(kept) >= 0] * (total // comb(left, full - kept))
            above = row
        return Values(np.concatenate([found[size] for size in sizes]), final.total * total)


class Chooser:
    """Judges policies for one deck."""

    def __init__(
        self,
        mulligans: Mulligans,
        options: Mapping[int, Options],
        rules: Mapping[int, Array],
        weights: Array,
        allowed: Array | None = None,
    ) -> None:
        """`rules` says which hands the player keeps, and `weights` the ways to draw each hand.

        In a partial mulligan, `allowed` may say which options the player's rules leave.
        """
        self._allowed = allowed
        self.options, self.weights = options, weights
        self._mulligans, self._rules = mulligans, rules
        self._ways = weights.astype(object)
        self._total = int(self._ways.sum())

    def best(self, values: Mapping[int, Values]) -> list[Round]:
        """The best policy within the player's own rules. Where nothing is lost, it keeps."""
        rounds: list[Round] = []
        later: Fraction | None = None
        for size in reversed(self._mulligans.sizes):
            options, (wins, total) = self.options[size], values[size]
            rule = self._rules.get(size)
            if self._allowed is not None:
                wins = np.where(self._allowed, wins, -1)
            elif self._mulligans.partial and rule is not None:
                wins = np.where((options.size == size) == rule[options.hand], wins, -1)
            best = options.best(wins)
            if later is None:
                keeps = np.ones(len(best), dtype=bool)
            else:
                keeps = best >= ceil(later * total) if rule is None else rule
            rounds.append(Round(size, keeps, options.first(wins == best[options.hand])))
            later = self._outcome(rounds[-1], values[size], later or Fraction(0)).chance
        return rounds[::-1]

    def follow(self, rounds: Sequence[Round], values: Mapping[int, Values]) -> list[Outcome]:
        outcomes = [Outcome(Fraction(1), Fraction(0))]
        for each in reversed(rounds):
            outcomes.append(self._outcome(each, values[each.size], outcomes[-1].chance))
        return outcomes[:0:-1]

    def never(self, values: Mapping[int, Values]) -> Fraction:
        """The chance for a player who keeps every card of the first hand."""
        size = self._mulligans.sizes[0]
        whole = Round(size, self.weights >= 0, self.options[size].starts)
        return self.follow([whole], values)[0].chance

    def hands_kept(self, rounds: Sequence[Round]) -> tuple[Fraction, Fraction]:
        """The chance of taking a mulligan, and the mean size of the hand that is kept."""
        first = rounds[0]
        if self._mulligans.partial:
            replaces = self.options[first.size].size[first.picks] < first.size
            return self.share(replaces), Fraction(first.size)
        mean = Fraction(0)
        for each in reversed(rounds):
            mean += self.share(each.keeps) * (each.size - mean)
        return 1 - self.share(first.keeps), mean

    def share(self, hands: Array) -> Fraction:
        return Fraction(int(self._ways[hands].sum()), self._total)

    def _outcome(self, each: Round, values: Values, later: Fraction) -> Outcome:
        kept = self.share(each.keeps)
        wins = int(
            np.dot(self._ways[each.keeps], values.wins[each.picks[each.keeps]].astype(object))
        )
        return Outcome(kept, Fraction(wins, values.total * self._total) + (1 - kept) * later)
