"""Finding the best deck: all at once, one by one, or where there are too many, by climbing."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from deckodds.decide.tuning.space import Point, Space
from deckodds.exact import planner
from deckodds.model.deal import Deal, Pool
from deckodds.model.errors import BudgetError
from deckodds.model.formula import Formula
from deckodds.model.run import WORK_PER_SECOND, Budget, ClockBudgetError, Run
from deckodds.play.exact.automaton import Lowered, card_classes, ignored_cards
from deckodds.play.exact.chances import Counter, counter
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.problem import Problem
from deckodds.simulate.workers import Workers

if TYPE_CHECKING:
    from deckodds.decide.tuning.all_at_once import Shortlist

MOST_POINTS = 10_000  # Of a curve or a heat map.

_FEW = 64  # So many decks are counted one by one sooner than numpy is imported.
_DECK_WORK = 1500  # What any deck costs, besides the work that is counted.
_BATCH_WORK = 100_000


class Dealt(NamedTuple):
    """A goal with no choices on the way to it."""

    formulas: tuple[Formula, ...]  # The goal with its condition, then that alone, if there is one.
    deal: Deal


def classes_of(
    goals: Sequence[Problem | Dealt], most: Sequence[int], budget: Budget
) -> tuple[list[int], int]:
    """The cards that are alike in any deck with at most these copies, and those that are blank."""
    classes, blank = [-1], -1
    for goal in goals:
        own, ignored = _classes_of(goal, most, budget)
        classes, blank = [a & b for a in classes for b in own if a & b], blank & ignored
    return classes, blank


def _classes_of(
    goal: Problem | Dealt, most: Sequence[int], budget: Budget
) -> tuple[list[int], int]:
    if isinstance(goal, Problem):
        book = ClassedProblem(goal, most, budget)
        return book.classes, book.ignored
    every = [
        sum(copies) for copies in zip(most, *[p.copies for p in goal.deal.pools[1:]], strict=True)
    ]
    lowered = [Lowered(formula, every, budget) for formula in goal.formulas]
    return card_classes(every, lowered), ignored_cards(every, lowered)


@dataclass(frozen=True)
class DeckJob:
    """All that a worker needs to judge a deck."""

    goals: tuple[Problem | Dealt, ...]  # For each side that is equally likely.
    most: tuple[int, ...]  # Copies of each card, in any deck.
    seconds: float  # For each deck.
    megabytes: int

    def counter(self, budget: Budget, *, forecasts: bool) -> Counter:
        counters = [self._counter(goal, budget, forecasts=forecasts) for goal in self.goals]

        def count(copies: Sequence[int]) -> tuple[Fraction, Fraction]:
            both, given = zip(*[each(copies) for each in counters], strict=True)
            return Fraction(sum(both), len(counters)), Fraction(sum(given), len(counters))

        return count

    def _counter(self, goal: Problem | Dealt, budget: Budget, *, forecasts: bool) -> Counter:
        if isinstance(goal, Problem):
            return counter(goal, self.most, budget, forecasts=forecasts)

        def count(copies: Sequence[int]) -> tuple[Fraction, Fraction]:
            first, *others = goal.deal.pools
            pool = Pool(tuple(copies), sum(copies), first.replace)
            deal = replace(goal.deal, pools=(pool, *others))
            found = [planner.count(each, deal, budget, skip=0) for each in goal.formulas]
            chances = [Fraction(ways.get(1, 0), total) for ways, total in found]
            return chances[0], chances[1] if chances[1:] else Fraction(1)

        return count


def judge_decks(task: DeckJob, decks: Sequence[Sequence[int]]) -> list[Fraction | None]:
    """None stands for a deck in which the goal's condition never holds."""
    count = task.counter(Budget(task.seconds * (len(decks) + 1), task.megabytes), forecasts=False)
    return [both / given if given else None for both, given in map(count, decks)]


class Judge:
    """Exact chances of decks. The first is timed in counted work, to plan for the rest."""

    def __init__(self, task: DeckJob, first: Sequence[int], workers: Workers, run: Run) -> None:
        self.task, self.run, self._workers = task, run, workers
        budget = Budget(task.seconds, task.megabytes, run)
        count = task.counter(budget, forecasts=True)
        count(first)
        once, budget.seconds = budget.work, 2 * task.seconds
        if isinstance(goal := task.goals[0], Problem) and goal.mulligans and not goal.rules:
            count(first)  # This time, the goal table is there.
        self.work = (budget.work - once or once) + _DECK_WORK
        self._batch = max(1, int(max(_BATCH_WORK, 3 * (once - self.work)) / self.work))

    def chances(self, decks: Sequence[Sequence[int]]) -> list[Fraction | None]:
        found: list[Fraction | None] = []
        batches = ((decks[at : at + self._batch],) for at in range(0, len(decks), self._batch))

        def check() -> None:
            self.run.check("Trying decks", len(found) / len(decks))

        with closing(self._workers.map(judge_decks, self.task, batches, check)) as results:
            for result in results:
                found += result
        return found


class SearchResult(NamedTuple):
    ranked: list[tuple[Point, Fraction]]  # Best first.
    proven: bool
    tried: int
    scores: dict[Point, float]  # Of every deck, if they are few and all were tried.


class Search:
    def __init__(self, space: Space, judge: Judge, seconds: float) -> None:
        """`seconds` is the work that the whole search may take."""
        self._space, self._judge, self._work = space, judge, seconds * WORK_PER_SECOND
        self._affordable = int(self._work / judge.work)
        self._chances: dict[Point, Fraction | None] = {}

    def chances(self, points: Iterable[Point]) -> dict[Point, Fraction | None]:
        wanted = list(dict.fromkeys(points))
        new = [point for point in wanted if point not in self._chances]
        decks = list(map(self._space.copies, new))
        self._chances |= zip(new, self._judge.chances(decks) if new else (), strict=True)
        return {point: self._chances[point] for point in wanted}

    def run(self) -> SearchResult:
        count = self._space.count()
        if count > _FEW and (shortlist := self._swept(count)):
            self.chances(shortlist.runners)
            proven = self._confirm(shortlist.contenders)
            return SearchResult(self._ranked(), proven, count, shortlist.scores)
        if count > self._affordable:
            self._climb()
        else:
            self.chances(self._space.points())
        ranked, tried = self._ranked(), len(self._chances)
        scores = {point: float(chance) for point, chance in ranked}
        return SearchResult(
            ranked, tried == count, tried, scores if tried == count <= MOST_POINTS else {}
        )

    def _ranked(self) -> list[tuple[Point, Fraction]]:
        found = [(point, chance) for point, chance in self._chances.items() if chance is not None]
        return sorted(found, key=lambda each: self._space.rank(*each))

    def _swept(self, count: int) -> "Shortlist | None":
        task = self._judge.task
        if task.goals[1:] or not isinstance(goal := task.goals[0], Dealt):
            return None
        piles = goal.deal.piles()
        if not piles or goal.deal.pools[0].replace or any(pile.pool for pile in piles):
            return None
        from deckodds.decide.tuning.all_at_once import Sweep

        seconds = min(task.seconds, max(count * self._judge.work / WORK_PER_SECOND, 0.5))
        budget = Budget(seconds, task.megabytes, self._judge.run)
        try:
            sweep = Sweep(goal.formulas, piles, self._space, budget)
        except ClockBudgetError:
            raise  # Another search could give another answer, with nothing to say why.
        except BudgetError:
            return None
        if sweep.work > self._work:
            return None
        return sweep.shortlist(self._judge.run, with_scores=count <= MOST_POINTS)

    def _confirm(self, contenders: Sequence[Point]) -> bool:
        """Count the contenders exactly. False if there were too many to tell which is best."""
        waiting = iter(contenders[: max(self._affordable, _FEW)])
        while batch := list(islice(waiting, _FEW)):
            if 1 in self.chances(batch).values():
                return True  # Those still to come can only tie with it, and would lose the tie.
        return len(contenders) <= max(self._affordable, _FEW)

    def _climb(self) -> None:
        """Move to the best deck nearby until there is none better, or the work runs out."""
        here = next(self._space.points(nearest_first=True))
        self.chances([here])
        while len(self._chances) < self._affordable:
            new = [each for each in self._space.neighbours(here) if each not in self._chances]
            self.chances(new[: self._affordable - len(self._chances)])
            ranked = self._ranked()
            if not ranked or ranked[0][0] == here:
                return
            here = ranked[0][0]
