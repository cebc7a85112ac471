"""Exact tallies, by whichever method is less work."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from deckodds.model import lazy
from deckodds.model.run import Budget
from deckodds.poker.multisets import Array
from deckodds.poker.showdown import by_board, by_matchup
from deckodds.poker.showdown.arrays import PotCounts, Showdown, set_up
from deckodds.poker.variants import Variant
from deckodds.simulate.workers import Workers

_FEW_MATCHUPS = 16
# In units of work. Starting a pool of threads takes longer than a small count. Loading numba
# takes a second, and compiling five more: two players are spared that for longer.
_WORTH_THREADS, _WORTH_NUMBA, _WORTH_NUMBA_FOR_TWO = 20_000, 60_000, 250_000
# A script that asks many small questions also moves to the kernels, after this much work in all.
_WORTH_NUMBA_IN_ALL = 1_000_000

_work_done: defaultdict[str, float] = defaultdict(float)  # It never changes an answer.


def exact_tally(showdown: Showdown, budget: Budget, workers: Workers) -> PotCounts:
    """The weight of each outcome. All are 0 if the ranges cannot be dealt together.

    If the work is past the budget, the BudgetError comes before any board is counted.
    """
    if sweep := _cheaper_sweep(showdown):
        return list(showdown.seats[0].weights.astype(object) @ _swept(sweep, budget, workers))
    before = budget.work
    batches = by_matchup.batches(showdown, budget)
    counts = _compiled_or(by_matchup.part_counts, showdown, budget, before)
    total = _summed(by_matchup.count_batch, (showdown, counts), batches, budget, workers)
    return list(total) if batches else [0] * showdown.outcomes


def tallies_by_hand(showdown: Showdown, budget: Budget, workers: Workers) -> list[PotCounts]:
    """For two players: the outcomes of each hand of the first, without that hand's own weight."""
    sweep = by_board.prepare(showdown)
    return list(by_board.evened_out(sweep, _swept(sweep, budget, workers)).tolist())


def _swept(sweep: by_board.Sweep, budget: Budget, workers: Workers) -> Array:
    before = budget.work
    batches = by_board.batches(sweep, budget)
    sums = _compiled_or(by_board.hand_sums, sweep.showdown, budget, before)
    return _summed(by_board.count_batch, (sweep, sums), batches, budget, workers)


def _summed(
    job: Callable[..., Any],
    shared: Any,
    batches: Sequence[tuple[Any, ...]],
    budget: Budget,
    workers: Workers,
) -> Array:
    if workers.are_local and (budget.work < _WORTH_THREADS or len(batches) < 2):
        workers = Workers(threads=1)
    total, done = np.zeros((), object), 0

    def check() -> None:
        budget.run.check("Counting boards", done / len(batches))

    for counts in workers.map(job, shared, batches, check):
        total, done = total + np.array(counts, object), done + 1
    return total


def _compiled_or(
    function: Callable[..., Array], showdown: Showdown, budget: Budget, before: float
) -> Any:
    """The function, or its compiled twin if that is loaded or would now repay the wait.

    `before` is what the budget had spent before this count was charged to it.
    """
    module = f"{function.__module__}_kernel"
    _work_done[module] += budget.work - before
    is_long = budget.work > (_WORTH_NUMBA if len(showdown.seats) > 2 else _WORTH_NUMBA_FOR_TWO)
    is_repaid = is_long or _work_done[module] > _WORTH_NUMBA_IN_ALL
    if module in sys.modules or is_repaid:
        return lazy.load(f"{module}:{function.__name__}")
    return function


def _cheaper_sweep(showdown: Showdown) -> by_board.Sweep | None:
    if len(showdown.seats) != 2 or showdown.seats[0].size * showdown.seats[1].size <= _FEW_MATCHUPS:
        return None
    prepared = by_board.prepare(showdown)
    if showdown.missing <= 2:  # Sweeping these few boards takes less time than weighing it up.
        return prepared
    return prepared if by_board.work(prepared) < by_matchup.work_at_most(showdown) else None


def endings(
    hole: Sequence[int], board: Sequence[int], dead: Sequence[int], variant: Variant
) -> PotCounts:
    """For each strength, the ways to finish the board that give it to one known hand."""
    showdown = set_up([{tuple(hole): 1}], board, dead, variant)
    return exact_tally(showdown, Budget(60, 512), Workers(threads=1))
