"""Remembered counts, which save time but never change what a budget can afford.

A series is the counts that one budget makes of one question, such as the rows of a table of turns.
Each count may use what the earlier ones of its series left, so its cost depends on those alone.
The process keeps the results and costs of recent series. A budget that asks for the same counts in
the same order gets those results at once, and is charged those costs.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple

from deckodds.model.deal import Counts, Pile
from deckodds.model.run import Budget

# Takes the piles, what the last count left (or None) and a budget. Gives the counts, and what it
# leaves for the next.
Counter = Callable[[Sequence[Pile], Any, Budget], tuple[Counts, Any]]

_MOST_SERIES = 16  # In one budget, and in the process.
_MOST_BYTES = 2**21  # Of the results of a series that the process keeps.


class _Step(NamedTuple):
    piles: Sequence[Pile]
    counts: Counts
    work: float
    foreseen: float  # With less than this left, the count would have been given up.


@dataclass
class _Series:
    recalled: Sequence[_Step]  # The steps of an earlier series, for as long as this one follows it.
    size: int = 0  # Roughly the bytes of the results so far.
    steps: list[_Step] = field(default_factory=list)
    left: Any = None  # By the last count that was really made.

    def recall(self, piles: Sequence[Pile], budget: Budget) -> _Step | None:
        if len(self.steps) < len(self.recalled):
            step = self.recalled[len(self.steps)]
            if step.piles == piles and budget.affords(max(step.work, step.foreseen)):
                budget.spend(step.work)
                return step
        return None

    def count(self, counter: Counter, piles: Sequence[Pile], budget: Budget) -> _Step:
        if self.recalled:
            # The steps so far are paid for but were never made, and this one needs what they leave.
            free = Budget(math.inf, budget.megabytes, budget.run)
            for step in self.steps:
                _, self.left = counter(step.piles, self.left, free)
            self.recalled = ()
        before = budget.foreseen = budget.work
        counts, self.left = counter(piles, self.left, budget)
        return _Step(piles, counts, budget.work - before, budget.foreseen - before)


_recent: dict[Hashable, tuple[_Step, ...]] = {}
_lock = Lock()


def count_in_series(
    key: Hashable, counter: Counter, piles: Sequence[Pile], budget: Budget
) -> Counts:
    """The counts for these piles. `key` must hold all else that decides them, or their cost."""
    # A count that fails may leave its tables half made, so the series is put back only on success.
    series: _Series = budget.paid_for.pop(key, None) or _Series(_recent.get(key, ()))
    step = series.recall(piles, budget) or series.count(counter, piles, budget)
    series.size += 300 + len(step.counts.ways) * (120 + step.counts.total.bit_length() // 7)
    if series.size < _MOST_BYTES:
        series.steps.append(step)
        with _lock:
            _keep(_recent, key, tuple(series.recalled or series.steps))
    _keep(budget.paid_for, key, series)
    return Counts(dict(step.counts.ways), step.counts.total)


def _keep(kept: dict[Hashable, Any], key: Hashable, value: object) -> None:
    """Store a value as the newest, and drop the oldest if there are too many."""
    kept.pop(key, None)
    kept[key] = value
    if len(kept) > _MOST_SERIES:
        del kept[next(iter(kept))]


def forget() -> None:
    """Drop the counts that the process remembers."""
    with _lock:
        _recent.clear()
