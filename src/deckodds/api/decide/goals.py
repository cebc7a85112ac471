"""What `mulligan`, `tune` and `compare` share: a deck, a deal and a goal."""

from dataclasses import MISSING, dataclass

from deckodds.api import kinds
from deckodds.api.dealing import DealOptions
from deckodds.api.decide.options import PolicyOptions
from deckodds.api.posing import Posed
from deckodds.api.request import option
from deckodds.api.table import Table
from deckodds.model.places import spelt

EXACT_METHODS = kinds.Choice(("auto", "exact"))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GoalOptions(PolicyOptions, DealOptions):
    goal: str = option(
        kinds.QuestionText(),
        "The condition to make likely, or @FILE to read it from a file.",
        default=MISSING,
        positional=True,
    )

    def posed(self, table: Table) -> Posed:
        return Posed([self.goal], table, self.default_place(table), self.let)

    def idle_options(self, posed: Posed) -> tuple[str, ...]:
        """Notes on options that the goal makes no use of."""
        default = self.default_place(posed.table)
        if self.turn and default and all(use.name != default for use in posed.compiled.places):
            return (f"--turn changed nothing: no term is counted {spelt(default)}.",)
        if self.on_the_draw and not posed.uses_turns:
            return ("--on-the-draw changed nothing: no term is counted by turn.",)
        return ()
