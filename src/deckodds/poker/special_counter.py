"""Poker's counter: it chooses among the methods in `counting`, or leaves a question alone."""

from collections import Counter

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.deal import Counts, Deal, ways_to_deal
from deckodds.model.errors import BudgetError, QuestionError
from deckodds.model.run import Budget, ClockBudgetError
from deckodds.poker.counting.layout import Layout, layout_of
from deckodds.poker.counting.rank_walk import RankWalk
from deckodds.poker.vocabulary import HandTest, grid_of

_FEW_MISSING = 4  # With more cards than this out of the pack, its suits have little symmetry.


def count(
    catalog: Catalog, formula: f.Formula, deal: Deal, budget: Budget, skip: int | None
) -> Counts | None:
    """The number of deals that give each value of the formula, except the value `skip`."""
    walk = RankWalk.of(catalog, formula, deal)
    layout = None if walk and walk.is_short else _layout(catalog, formula, deal)
    if layout and (ways := _count_with_arrays(formula, layout, budget, skip)) is not None:
        kept = {value: deals for value, deals in ways.items() if value != skip}
        return Counts(kept, ways_to_deal(deal.pools, layout.piles))
    return walk.count(budget, skip) if walk else None


def _layout(catalog: Catalog, formula: f.Formula, deal: Deal) -> Layout | None:
    """None unless the formula tells all cards apart: on less, the general engine is quick."""
    try:
        grid = grid_of(catalog)
    except QuestionError:  # These are not playing cards.
        return None
    is_of_hands = any(isinstance(part, HandTest) for part in f.parts_first(formula))
    if is_of_hands or f.card_sets([formula]) >= {*grid.ranks, *grid.suits} - {0}:
        return layout_of(grid, deal, f.places_of(formula))
    return None


def _count_with_arrays(
    formula: f.Formula, layout: Layout, budget: Budget, skip: int | None
) -> Counter[int] | None:
    """Patterns have an allowance of their own, so that a try takes nothing from other methods."""
    # These bring numpy.
    from deckodds.poker.counting.board_listing import count_by_listing
    from deckodds.poker.counting.outline import UnsuitedError
    from deckodds.poker.counting.patterns import count_by_patterns

    if layout.missing > _FEW_MISSING and (ways := count_by_listing(formula, layout, budget)):
        return ways
    allowance = Budget(budget.seconds, budget.megabytes, budget.run)
    allowance = budget.paid_for.setdefault((count_by_patterns, budget.seconds), allowance)
    try:
        return count_by_patterns(formula, layout, allowance, skip)
    except ClockBudgetError:
        raise
    except (BudgetError, UnsuitedError):
        return None
