"""Poker's counter: it gives a question to the rank walk or to patterns, or leaves it alone."""

from contextlib import suppress

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.deal import Counts, Deal, ways_to_deal
from deckodds.model.errors import BudgetError, QuestionError
from deckodds.model.run import Budget, ClockBudgetError
from deckodds.poker.counting.layout import layout_of
from deckodds.poker.counting.rank_walk import RankWalk
from deckodds.poker.vocabulary import Grid, HandTest, grid_of


def count(
    catalog: Catalog, formula: f.Formula, deal: Deal, budget: Budget, skip: int | None
) -> Counts | None:
    """The number of deals that give each value of the formula, except the value `skip`."""
    walk = RankWalk.of(catalog, formula, deal)
    if not (walk and walk.is_short) and (
        found := by_patterns(catalog, formula, deal, budget, skip)
    ):
        return found
    return walk.count(budget, skip) if walk else None


def _tells_all_apart(formula: f.Formula, grid: Grid) -> bool:
    """Whether it looks at every rank and suit. On any less, the general engine is quick."""
    is_of_hands = any(isinstance(part, HandTest) for part in f.parts_first(formula))
    return is_of_hands or f.card_sets([formula]) >= {*grid.ranks, *grid.suits} - {0}


def by_patterns(
    catalog: Catalog, formula: f.Formula, deal: Deal, budget: Budget, skip: int | None
) -> Counts | None:
    """None if the question does not suit patterns, or they would cost too much.

    Patterns have an allowance of their own, so that trying them takes nothing from other methods.
    """
    try:
        grid = grid_of(catalog)
    except QuestionError:  # The cards are not playing cards.
        return None
    layout = (
        layout_of(grid, deal, f.places_of(formula)) if _tells_all_apart(formula, grid) else None
    )
    if layout is None:
        return None
    from deckodds.poker.counting.outline import UnsuitedError
    from deckodds.poker.counting.patterns import count_by_patterns  # This brings numpy.

    allowance = Budget(budget.seconds, budget.megabytes, budget.run)
    allowance = budget.paid_for.setdefault((by_patterns, budget.seconds), allowance)
    with suppress(UnsuitedError):
        try:
            ways = count_by_patterns(formula, layout, allowance, skip)
        except ClockBudgetError:
            raise
        except BudgetError:
            return None
        kept = {value: deals for value, deals in ways.items() if value != skip}
        return Counts(kept, ways_to_deal(deal.pools, layout.piles))
    return None
