"""The worth of every way to keep every opening hand, for one deck after another."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import add

import numpy as np

from deckodds.model.run import Budget
from deckodds.play.exact.automaton import Goal, State
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.expectimax import Expectimax
from deckodds.play.exact.goal_table import GoalTable
from deckodds.play.exact.hand_list import Array, Hands, charge
from deckodds.play.exact.induction import Chooser, Options, Round, Splitter, Values
from deckodds.play.exact.player import ExactPlayer
from deckodds.play.fixed_choices import check_replaceable, steps_by_class


class MulliganSolver:
    """The best mulligans. What does not depend on the deck is worked out only once."""

    def __init__(self, book: ClassedProblem, budget: Budget, *, forecasts: bool = True) -> None:
        assert book.problem.mulligans
        self.book, self.mulligans, self._budget = book, book.problem.mulligans, budget
        problem = book.problem
        self._size = size = problem.hand
        drawn = 0 if problem.rules else sum(problem.draws)
        self._player = ExactPlayer(book, budget, forecasts=forecasts) if problem.rules else None
        self.hands = Hands(book.most, max(size, drawn), budget)
        self._splitter = Splitter(self.hands, size, budget)
        self._rules = {n: self.hands.verdicts(rule, size) for n, rule in book.rules.items()}
        kept = [size] if self.mulligans.partial else sorted(set(self.mulligans.sizes))
        self._kept = {each: self._options(each) for each in kept}
        self._splits: dict[range, tuple[Options, Array]] = {}
        self._tables: dict[Goal, tuple[GoalTable, Array, Array, Array]] = {}
        self._last: tuple[Chooser, list[Round]] | None = None

    def _options(self, size: int) -> Options:
        if order := self.mulligans.bottoms.get(size):
            return self._splitter.by_order(steps_by_class(order, self.book.classes), size)
        return self._splitter.options([size])[0]

    def judge(
        self, copies: Sequence[int], goal: Goal | None = None
    ) -> tuple[Chooser, dict[int, Values]]:
        """The judge of policies for a deck, and the worth of each option in each round.

        If `goal` is the given condition, an option is worth 1 where it meets that.
        """
        shuffled, size = self.book.counts(copies), self._size
        deck = tuple(map(add, shuffled, self.book.first))
        weights = self.hands.weights(deck, size)
        charge(self._budget, len(weights), len(self.mulligans.sizes), object)
        options, allowed = self._kept, None
        if goal and goal is self.book.given:
            values = {n: Values(self._is_given(n).astype(int), 1) for n in self._kept}
        elif self._player:
            values = self._played(self._player.with_deck(deck), deck, weights)
        else:
            values = self._tabulated(goal or self.book.goal, deck, weights)
        if self.mulligans.partial:
            sizes = range(size, max(0, 2 * size - sum(deck)) - 1, -1)
            split, order = self._partial_options(sizes)
            wins, total = self._splitter.after_replacing(values[size], deck, sizes)
            options, values = {size: split}, {size: Values(wins[order], total)}
            allowed = self._by_keep_cards(split, sum(deck))
        for each in values.values():
            charge(self._budget, len(each.wins), 3, each.wins.dtype)
        if any(self.book.first):
            weights = self.hands.weights_beside(self.book.first, shuffled, size)
        return Chooser(self.mulligans, options, self._rules, weights, allowed), values

    def _is_given(self, size: int) -> Array:
        """Whether each option keeps a hand that meets the given condition."""
        kept = self._kept[size].kept
        if not self.book.given:
            return np.ones(len(kept), dtype=bool)
        found: Array = self.hands.verdicts(self.book.given, size)[kept]
        return found

    def _by_keep_cards(self, options: Options, deck: int) -> Array | None:
        """Which options of a partial mulligan keep just the cards that the player names."""
        if (cards := self.mulligans.keep_cards) is None:
            return None
        check_replaceable(self._size, deck)
        seen = self.hands.counts[self._size]
        kept = seen * np.array([bool(each & cards) for each in self.book.classes])
        if (rule := self._rules.get(self._size)) is not None:
            kept = np.where(rule[:, None], seen, kept)
        charge(self._budget, len(options.hand) * seen.shape[1] / 2, 3)
        allowed: Array = (options.cards(self.hands) == kept[options.hand]).all(axis=1)
        return allowed

    def chances(self, copies: Sequence[int]) -> tuple[Fraction, Fraction]:
        """The chance of the goal under the best policy, and of its condition."""
        chooser, values = self.judge(copies)
        if not (condition := self.book.within or self.book.given):
            self._last = chooser, chooser.best(values)
            return chooser.follow(self._last[1], values)[0].chance, Fraction(1)
        _, wider = self.judge(copies, condition)
        # The goal must outweigh the tie-break by more than any chance's denominator.
        hands = int(chooser.weights.sum()) ** len(self.mulligans.sizes)
        weight = 2 * hands * max(each.total for each in values.values())
        both = {
            size: Values(wins.astype(object) * weight + wider[size].wins.astype(object), total)
            for size, (wins, total) in values.items()
        }
        rounds = chooser.best(both)
        self._last = chooser, rounds
        return chooser.follow(rounds, values)[0].chance, chooser.follow(rounds, wider)[0].chance

    def hands_kept(self) -> tuple[Fraction, Fraction]:
        """The mulligan rate and the mean hand of the policy that `chances` found last."""
        assert self._last
        chooser, rounds = self._last
        return chooser.hands_kept(rounds)

    def _partial_options(self, sizes: range) -> tuple[Options, Array]:
        if sizes not in self._splits:
            self._splits[sizes] = self._splitter.options(sizes)
        return self._splits[sizes]

    def _table(self, goal: Goal) -> tuple[GoalTable, Array, Array, Array]:
        """The table, the hand and row of every option in the order of the hands, and that order."""
        problem = self.book.problem
        reached = self.hands.states(goal, self._size)
        starts: list[State] = []
        rows = []
        for size, options in self._kept.items():
            states, which = reached[size]
            rows.append(which[options.kept] + len(starts))
            starts += states
        sizes = [problem.drawn_in(stage) for stage in problem.stages()]
        table = GoalTable(goal, starts, sizes, self.hands, self._budget)
        hand = np.concatenate([options.hand for options in self._kept.values()])
        order = np.argsort(hand, kind="stable")
        return table, hand[order], table.rows[np.concatenate(rows)][order], order

    def _tabulated(self, goal: Goal, deck: Sequence[int], weights: Array) -> dict[int, Values]:
        if goal not in self._tables:
            self._tables[goal] = self._table(goal)
        table, hand, row, order = self._tables[goal]
        possible = weights > 0
        left = np.array(deck) - self.hands.counts[self._size][possible]
        wanted = possible[hand]
        found = table.wins(left, (np.cumsum(possible) - 1)[hand[wanted]], row[wanted], self._budget)
        wins = np.zeros(len(hand), dtype=found.dtype)
        wins[order[wanted]] = found
        ends = np.cumsum([len(options.hand) for options in self._kept.values()])
        total = table.total(sum(deck) - self._size)
        parts = zip(self._kept, np.split(wins, ends[:-1]), strict=True)
        return {size: Values(part, total) for size, part in parts}

    def _played(self, play: Expectimax, deck: Sequence[int], weights: Array) -> dict[int, Values]:
        found = {}
        seen = self.hands.counts[self._size]
        for size, options in self._kept.items():
            wanted = np.flatnonzero((weights[options.hand] > 0) & self._is_given(size))
            self._budget.spend(len(wanted) * len(deck))
            kept = self.hands.counts[size][options.kept[wanted]]
            back = seen[options.hand[wanted]] - kept
            wins = np.zeros(len(options.hand), dtype=object)
            worths = list(map(play.worth, kept.tolist(), back.tolist()))
            scale = lcm(*{worth.denominator for worth in worths})
            wins[wanted] = [int(worth * scale) for worth in worths]
            found[size] = Values(wins, play.certain * scale)
        return found
