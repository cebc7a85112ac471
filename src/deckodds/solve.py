"""From formulas to chances and distributions, by the method that the caller allows."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckodds.exact import planner
from deckodds.model import formula as f
from deckodds.model.deal import Counts, Deal
from deckodds.model.errors import BudgetError, QuestionError, Spot
from deckodds.model.results import Chance, Distribution
from deckodds.model.run import Budget, Run
from deckodds.simulate.sampling import Sampler

METHODS = ("auto", "exact", "simulate")

_ALLOWANCES = {"auto": (3, 512), "exact": (60, 2048), "simulate": (3, 512)}  # Seconds and MB.


class Given(NamedTuple):
    condition: f.Formula
    spot: Spot | None = None


class Solver:
    """Answers the formulas of one request, which share one budget."""

    def __init__(
        self,
        run: Run,
        *,
        method: str = "auto",
        seconds: float | None = None,
        special: Callable[[f.Formula, Deal, Budget, int | None], Counts | None] | None = None,
        sampler: Sampler | None = None,
    ) -> None:
        """`special` is the game's own counter, which gets the first try."""
        self._special = special
        self.sampler = sampler or Sampler(run)
        allowed, megabytes = _ALLOWANCES[method]
        self._method = method
        self._budget = Budget(seconds or allowed, megabytes, run)
        self._chances: dict[tuple[f.Formula, Deal], Chance] = {}

    def chance(self, condition: f.Formula, deal: Deal, given: Given | None = None) -> Chance:
        if given is None:
            if (condition, deal) not in self._chances:
                ways, total = self._count(condition, deal, skip=0)
                self._chances[condition, deal] = Chance(fraction=Fraction(ways.get(1, 0), total))
            return self._chances[condition, deal]
        below = self.chance_of_given(given, deal)
        both = self.chance(_both(given.condition, condition), deal)
        return Chance(fraction=both.fraction / below.fraction)

    def chance_of_given(self, given: Given, deal: Deal) -> Chance:
        chance = self.chance(given.condition, deal)
        if not chance.fraction:
            raise QuestionError(
                "This condition never holds, so there is no chance given it.",
                "Check its numbers and its place against the deck.",
                given.spot,
            )
        return chance

    def distribution(
        self, number: f.Formula, deal: Deal, given: Given | None = None, *, scale: int = 1
    ) -> Distribution:
        """The values of the formula, divided by `scale`."""
        if given is None:
            ways, _ = self._count(number, deal, skip=None)
        else:
            self.chance_of_given(given, deal)
            odd, _ = self._count(_odd_or_zero(given.condition, number), deal, skip=0)
            ways = {value // 2: count for value, count in odd.items()}
        return Distribution(ways={_divided(value, scale): count for value, count in ways.items()})

    def cases(
        self, conditions: list[f.Formula], deal: Deal, given: Given | None = None
    ) -> list[Chance]:
        """The chance that each condition is the first to hold, and last, that none does."""
        chances: list[Chance] = []
        covered = Fraction(0)
        for count in range(1, len(conditions) + 1):
            so_far = self.chance(f.any_of(conditions[:count]), deal, given).fraction
            chances.append(Chance(fraction=so_far - covered))
            covered = so_far
        return [*chances, Chance(fraction=1 - covered)]

    def _count(self, formula: f.Formula, deal: Deal, skip: int | None) -> Counts:
        try:
            counts = self._special(formula, deal, self._budget, skip) if self._special else None
            return counts or planner.count(formula, deal, self._budget, skip=skip)
        except BudgetError as error:
            more = "--method exact" if self._method == "auto" else "--budget SECONDS"
            fix = f"Allow more with {more}, or ask about fewer sets of cards or fewer places."
            raise BudgetError(error.message, fix) from None


# These two are cached so that each turn of a table brings the engine a formula it remembers.
@lru_cache(maxsize=8)
def _both(given: f.Formula, condition: f.Formula) -> f.Formula:
    return f.all_of([given, condition])


@lru_cache(maxsize=8)
def _odd_or_zero(given: f.Formula, number: f.Formula) -> f.Formula:
    """Twice the number plus one, which leaves 0 free to mean that the condition failed."""
    return f.choice(given, f.total([(2, number)], 1), f.constant(0))


def _divided(value: int, scale: int) -> int | Fraction:
    return Fraction(value, scale) if value % scale else value // scale
