"""Adds up small amounts of work and memory, and charges the budget for them in batches."""

from collections.abc import Callable

from deckodds.model.run import Budget

_BATCH = 4000  # Units of work between two looks at the budget.


class Meter:
    def __init__(self, budget: Budget, held_elsewhere: Callable[[], int]) -> None:
        self.budget, self._held_elsewhere = budget, held_elsewhere
        self.unpaid, self._bytes = 0.0, 0.0

    @property
    def work(self) -> float:
        return self.budget.work + self.unpaid

    def charge(self, work: float, held: float = 0) -> None:
        self.unpaid += work
        self._bytes += held
        if self.unpaid > _BATCH:
            self.settle()

    def settle(self) -> None:
        work, self.unpaid = self.unpaid, 0
        self.budget.spend(min(work, 1e18))
        self.budget.hold(self._bytes + self._held_elsewhere())
