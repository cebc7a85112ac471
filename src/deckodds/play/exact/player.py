"""The exact solver for one problem, which can take one deck after another."""

from deckodds.model.errors import BudgetError
from deckodds.model.run import Budget
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.counts import Counts
from deckodds.play.exact.expectimax import TOO_LONG, Expectimax
from deckodds.play.exact.forecast import check_hands, check_reach
from deckodds.play.exact.survey import Survey, check_is_supported


class ExactPlayer:
    """With `forecasts`, it raises a BudgetError at once if the first deck is clearly too much."""

    def __init__(self, book: ClassedProblem, budget: Budget, *, forecasts: bool) -> None:
        check_is_supported(book)
        if forecasts:
            check_hands(book, budget)
        self._survey, self._budget, self._forecasts = Survey(book), budget, forecasts

    def with_deck(self, deck: Counts) -> Expectimax:
        """`deck` has the copies of each class."""
        play = Expectimax(self._survey, deck, self._budget)
        if self._forecasts:
            self._forecasts = False
            try:
                check_reach(play)
            except RecursionError:
                raise BudgetError(TOO_LONG) from None
        return play
