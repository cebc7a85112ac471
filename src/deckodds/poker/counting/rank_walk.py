"""Counting questions about categories rank by rank, where the general engine goes card by card.

A "walk" goes through the ranks, deals the cards of each to all piles, and remembers of each hand
only what decides its category. The first walk ignores suits, and so misses flushes. Each later walk
"watches" a few suits: it follows only the deals that can give a flush in all of them. These correct
the first walk's counts by inclusion and exclusion.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, product, repeat
from math import comb, inf, prod
from operator import add, le
from typing import NamedTuple

from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.deal import Counts, Deal, Pile, size_of, ways_to_deal
from deckodds.model.evaluate import value_of
from deckodds.model.run import Budget
from deckodds.poker.cards import ACE
from deckodds.poker.categories import Category
from deckodds.poker.counting.rank_state import Outcome, Progress, advanced, outcome, started
from deckodds.poker.vocabulary import Grid, HandTest, grid_of

_MOST_TOTALS, _MOST_HANDS, _MOST_WATCHED = 4, 4, 2
_WORK_PER_STEP, _WORK_PER_SUM = 2.5, 0.15
_STATE_BYTES, _MOVE_BYTES = 600, 80

Numbers = tuple[int, ...]
Total = tuple[tuple[int, int, int], ...]  # A weighted count: factor, cards and place for each term.
# What one rank adds: cards to each pile, then amounts to each total, then for each hand its cards
# in all and in each watched suit.
Options = dict[Numbers, int]
_Step = tuple[Numbers, Numbers, list[Numbers], int]  # An option in those parts, and its ways.


@dataclass(frozen=True)
class _Problem:
    grid: Grid
    deal: Deal
    hands: Numbers  # The places whose category is asked.
    totals: tuple[Total, ...]
    flushed: Numbers = ()  # The hands, by index, that must be flushes for a deal to matter.


class _State(NamedTuple):
    dealt: Numbers
    totals: Numbers
    hands: tuple[Progress, ...]


@dataclass(frozen=True)
class RankWalk:
    """A question about only the categories of a few hands, and a few counts of cards."""

    formula: f.Formula
    leaves: dict[f.Formula, Total]  # A hand's test has an empty total.
    problem: _Problem

    @classmethod
    def of(cls, catalog: Catalog, formula: f.Formula, deal: Deal) -> "RankWalk | None":
        leaves = {leaf: _as_total(leaf) for leaf in _leaves(formula, set())}
        hands = tuple(sorted({leaf.place for leaf in leaves if isinstance(leaf, HandTest)}))
        totals = tuple(dict.fromkeys(each for each in leaves.values() if each))
        if not all(total or isinstance(leaf, HandTest) for leaf, total in leaves.items()):
            return None
        if not 0 < len(hands) <= _MOST_HANDS or len(totals) > _MOST_TOTALS:
            return None
        if _most_flushes(deal, hands) > _MOST_WATCHED:
            return None
        problem = _Problem(grid_of(catalog), deal.only(f.places_of(formula)), hands, totals)
        return cls(formula, leaves, problem)

    @property
    def is_short(self) -> bool:
        """Whether only one pile is left to chance, where a walk is quick and needs no numpy."""
        deal = self.problem.deal
        return sum(pile.size < deal.pools[pile.pool].size for pile in deal.piles()) < 2

    def count(self, budget: Budget, skip: int | None) -> Counts:
        problem, hands = self.problem, self.problem.hands
        if skip == 0 and len(hands) > 1 and problem not in budget.paid_for:
            problem = replace(problem, flushed=tuple(map(hands.index, _flushed(self.formula))))
        if problem not in budget.paid_for:  # The rows of one answer share this count.
            budget.paid_for[problem] = _outcomes(problem, budget)
        # The walk finds the values of whole hand tests and totals, not of the counts inside them.
        # Each gets a stand-in that has no parts, so that `value_of` asks for its value.
        stand_ins: dict[f.Formula, f.Formula] = {leaf: f.Count(0, 0) for leaf in self.leaves}
        outline, ways = f.substituted(self.formula, stand_ins), Counter[int]()
        for (outcomes, amounts), number in budget.paid_for[problem].items():
            values = {}
            for leaf, total in self.leaves.items():
                if isinstance(leaf, HandTest):
                    category, royal = outcomes[hands.index(leaf.place)]
                    value = int(category in leaf.categories and (royal or not leaf.royal))
                else:
                    value = amounts[problem.totals.index(total)]
                values[stand_ins[leaf]] = value
            budget.spend(len(values))
            ways[value_of(outline, values.__getitem__)] += number
        kept = {value: number for value, number in ways.items() if value != skip}
        return Counts(kept, ways_to_deal(problem.deal.pools, problem.deal.piles()))


def _leaves(formula: f.Formula, seen: set[f.Formula]) -> Iterator[f.Formula]:
    seen.add(formula)
    if isinstance(formula, HandTest | f.Match | f.Position) or _as_total(formula):
        yield formula
        return
    for part in f.parts_of(formula):
        if part not in seen:
            yield from _leaves(part, seen)


def _flushed(formula: f.Formula) -> list[int]:
    """The places that must hold a flush for the formula to hold."""
    if isinstance(formula, HandTest):
        is_flush = formula.categories <= {Category.FLUSH, Category.STRAIGHT_FLUSH}
        return [formula.place] if is_flush else []
    is_joint = isinstance(formula, f.Apply) and formula.operator == "and"
    return [place for part in f.parts_of(formula) for place in _flushed(part)] if is_joint else []


def _as_total(formula: f.Formula) -> Total:
    """Empty unless the formula is a count, or a sum of counts with no constant."""
    if isinstance(formula, f.Count):
        return ((1, formula.cards, formula.place),)
    if not isinstance(formula, f.Sum) or formula.constant:
        return ()
    terms = [(n, each.cards, each.place) for n, each in formula.terms if isinstance(each, f.Count)]
    return tuple(terms) if len(terms) == len(formula.terms) else ()


def _most_flushes(deal: Deal, hands: Numbers) -> int:
    """The most suits that can have a flush in one deal."""
    large = sum(1 << place for place in hands if size_of(deal.places[place]) >= 5)
    return sum(pile.size for pile in deal.piles() if pile.places & large) // 5


def _outcomes(problem: _Problem, budget: Budget) -> dict[tuple[tuple[Outcome, ...], Numbers], int]:
    grid, piles = problem.grid, problem.deal.piles()
    order = (ACE, *range(grid.ranking.lowest, ACE))
    found: Counter[tuple[tuple[Outcome, ...], Numbers]] = Counter()
    walks: dict[object, dict[_State, int]] = {}  # Suits with the same cards share one walk.
    for size in range(_most_flushes(problem.deal, problem.hands) + 1):
        for watched in combinations(grid.suits, size):
            ranks = [_options(problem, piles, grid.ranks[rank], watched, budget) for rank in order]
            if (key := tuple(frozenset(each.items()) for each in ranks)) not in walks:
                walks[key] = _Walk(problem, piles, size, budget).over(ranks)
            budget.spend(len(walks[key]) * len(problem.hands) * 2**size)
            for state, ways in walks[key].items():
                for seen in product((False, True), repeat=size):
                    outcomes = tuple([outcome(each, seen, grid.ranking) for each in state.hands])
                    found[outcomes, state.totals] += ways * (-1) ** seen.count(False)
    return {key: ways for key, ways in found.items() if ways}


def _options(
    problem: _Problem, piles: list[Pile], cards: int, watched: Numbers, budget: Budget
) -> Options:
    """The ways to deal the cards of one rank."""
    pools, sizes = problem.deal.pools, [pile.size for pile in piles]
    width = len(piles) + len(problem.totals) + len(problem.hands) * (1 + len(watched))
    options: Options = {(0,) * width: 1}
    for card, number in product(members(cards), {pile.pool for pile in piles}):
        pool, own = pools[number], [at for at, pile in enumerate(piles) if pile.pool == number]
        copies = pool.copies[card]
        whole = not pool.replace and sum(sizes[at] for at in own) == pool.size
        # Each entry also counts the copies that are left, for the next pile.
        growing = {(option, copies): ways for option, ways in options.items()}
        for at in own if copies else ():
            effect = _effect(problem, piles, at, card, watched)
            before, growing = growing, Counter()
            budget.spend(len(before) * 2 * _WORK_PER_STEP)
            for (option, left), ways in before.items():
                room = sizes[at] - option[at]
                for taken in range((room if pool.replace else min(room, left)) + 1):
                    more = tuple([a + taken * b for a, b in zip(option, effect, strict=True)])
                    if pool.replace:
                        growing[more, left] += ways * copies**taken * comb(more[at], taken)
                    else:
                        growing[more, left - taken] += ways * comb(left, taken)
        options = Counter()
        for (option, left), ways in growing.items():
            if not (whole and left):
                options[option] += ways
    return options


def _effect(problem: _Problem, piles: list[Pile], at: int, card: int, watched: Numbers) -> Numbers:
    """What one copy of a card adds to an option, if it goes to this pile."""
    inside = piles[at].places
    totals = [
        sum(factor * (cards >> card & inside >> place & 1) for factor, cards, place in total)
        for total in problem.totals
    ]
    hands = [
        suit >> card & inside >> place & 1 for place in problem.hands for suit in (-1, *watched)
    ]
    return (*(int(other == at) for other in range(len(piles))), *totals, *hands)


class _Walk:
    """One pass through the ranks.

    Most ranks can be dealt in the same ways, so each state gets a number, and the moves from it
    are worked out once and kept.
    """

    def __init__(self, problem: _Problem, piles: list[Pile], watched: int, budget: Budget) -> None:
        self._budget = budget
        deal, self._problem, self._watched = problem.deal, problem, watched
        self._sizes = tuple(pile.size for pile in piles)
        self._cards = sum(self._sizes)
        self._ordered = [at for at, pile in enumerate(piles) if deal.pools[pile.pool].replace]
        hands = tuple(
            started(size_of(deal.places[place]), watched, is_flush=at in problem.flushed)
            for at, place in enumerate(problem.hands)
        )
        self._states = [_State((0,) * len(piles), (0,) * len(problem.totals), hands)]
        self._numbers: dict[_State, int] = {}
        self._kept = 0

    def over(self, ranks: list[Options]) -> dict[_State, int]:
        """The deals in which each watched suit makes a flush in some hand."""
        ways, last = {0: 1}, 0.0
        known: dict[object, dict[int, list[tuple[int, int]]]] = {}
        for number, options in enumerate(ranks):
            rank = (number == 0, number > 0 or self._problem.grid.has_low_ace)
            moves = known.setdefault((rank, frozenset(options.items())), {})
            fitting = cache(partial(self._fitting, options))
            before, ways = ways, defaultdict(int)
            new = [self._states[state].dealt for state in before if state not in moves]
            work = sum(map(len, map(fitting, new))) * len(self._problem.hands) * _WORK_PER_STEP
            # While the work doubles from rank to rank, the later ranks cost more than this one.
            is_growing = work > 2 * last and number < len(ranks) // 2
            self._budget.foresee(2 * work if is_growing else work)
            last = work
            for state, value in before.items():
                if state not in moves:
                    moves[state] = self._moves(state, fitting(self._states[state].dealt), rank)
                for after, times in moves[state]:
                    ways[after] += value * times
            self._budget.spend(sum(len(moves[each]) for each in before) * _WORK_PER_SUM)
        found = {self._states[state]: value for state, value in ways.items()}
        return {state: value for state, value in found.items() if state.dealt == self._sizes}

    def _fitting(self, options: Options, dealt: Numbers) -> list[_Step]:
        self._budget.spend(len(options) * _WORK_PER_STEP)
        cut, span = len(dealt) + len(self._problem.totals), 1 + self._watched
        return [
            (
                now,
                option[len(dealt) : cut],
                [option[at : at + span] for at in range(cut, len(option), span)],
                ways * prod(comb(now[at], dealt[at]) for at in self._ordered),
            )
            for option, ways in options.items()
            if all(map(le, now := tuple(map(add, dealt, option)), self._sizes))
        ]

    def _moves(
        self, number: int, steps: list[_Step], rank: tuple[bool, bool]
    ) -> list[tuple[int, int]]:
        _, totals, hands = self._states[number]
        self._budget.spend(len(steps) * len(hands) * _WORK_PER_STEP)
        flushed = self._problem.flushed
        self._budget.hold(len(self._states) * _STATE_BYTES + self._kept * _MOVE_BYTES)
        moves = []
        for dealt, amounts, cards, ways in steps:
            moved, needs = zip(*map(advanced, hands, cards, repeat(rank)), strict=True)
            if flushed and any(min(needs[hand], default=inf) == inf for hand in flushed):
                continue
            if sum(map(min, zip(*needs, strict=True))) <= self._cards - sum(dealt):
                state = _State(dealt, tuple(map(add, totals, amounts)), moved)
                after = self._numbers.setdefault(state, len(self._states))
                if after == len(self._states):
                    self._states.append(state)
                moves.append((after, ways))
        self._kept += len(moves)
        return moves
