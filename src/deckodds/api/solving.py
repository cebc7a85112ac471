"""The options that say how an answer may be found."""

from dataclasses import dataclass
from functools import partial

from deckodds.api import kinds
from deckodds.api.request import Request, option
from deckodds.api.table import Table
from deckodds.model.run import Run
from deckodds.solve import METHODS, Solver


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MethodOptions(Request):
    method: str = option(
        kinds.Choice(METHODS), "auto counts for about 3 s, and exact for 60 s.", default="auto"
    )
    budget: float | None = option(kinds.Seconds(), "The work that exact counting may take.")

    def solver(self, run: Run, table: Table) -> Solver:
        counter = table.layout.game.counter
        special = partial(counter, table.catalog) if counter else None
        return Solver(run, method=self.method, seconds=self.budget, special=special)
