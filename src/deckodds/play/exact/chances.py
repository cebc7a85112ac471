"""The exact chance of a goal for a player who makes the best choices."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from deckodds.model import formula as f
from deckodds.model.run import Budget
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.player import ExactPlayer
from deckodds.play.problem import Case, Problem

if TYPE_CHECKING:
    from deckodds.play.exact.keep_values import MulliganSolver

# For a deck: the chance of the goal together with its condition, and of the condition alone.
Counter = Callable[[Sequence[int]], tuple[Fraction, Fraction]]


def chances_by_tier(
    problem: Problem, copies: Sequence[int], budget: Budget
) -> tuple[list[Fraction], Fraction]:
    """Like a Counter, for each tier of the goal from the best. The player takes no mulligans."""
    book = ClassedProblem(problem, copies, budget)
    player = ExactPlayer(book, budget, forecasts=True)
    return player.with_deck(book.counts(copies)).chances_by_tier()


def tiered(cases: Sequence[f.Formula]) -> f.Formula:
    """The goal of a player who prefers each case to all that follow it."""
    ranks = [f.total([(len(cases) - at, case)]) for at, case in enumerate(cases)]
    return f.Apply("max", tuple(ranks)) if len(ranks) > 1 else ranks[0]


def counter(
    problem: Problem, most: Sequence[int], budget: Budget, *, forecasts: bool = True
) -> Counter:
    """It serves every deck with at most these copies of each card.

    With `forecasts`, the first deck is refused at once if it is clearly past the budget.
    """
    book = ClassedProblem(problem, most, budget)
    if problem.mulligans:
        planner = _planner(book, budget, forecasts=forecasts)
        return lambda copies: problem.as_asked(*planner.chances(copies))
    player = ExactPlayer(book, budget, forecasts=forecasts)
    return lambda copies: problem.as_asked(*player.with_deck(book.counts(copies)).chances())


def counted(
    case: Case, budget: Budget
) -> tuple[Fraction, Fraction, tuple[Fraction, Fraction] | None]:
    """What a Counter gives and, with mulligans, their rate and the mean hand."""
    problem, copies = case
    if not problem.mulligans:
        return *counter(problem, copies, budget)(copies), None
    planner = _planner(ClassedProblem(problem, copies, budget), budget, forecasts=True)
    return *problem.as_asked(*planner.chances(copies)), planner.hands_kept()


def _planner(book: ClassedProblem, budget: Budget, *, forecasts: bool) -> "MulliganSolver":
    from deckodds.play.exact.keep_values import MulliganSolver  # This brings numpy.

    return MulliganSolver(book, budget, forecasts=forecasts)
