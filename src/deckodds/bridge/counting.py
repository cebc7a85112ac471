"""Bridge's own counter: the general engine while that is quick, and then the tables of suits."""

from deckodds.exact import planner
from deckodds.model.catalog import Catalog
from deckodds.model.deal import Counts, Deal
from deckodds.model.errors import BudgetError
from deckodds.model.formula import Count, Formula, leaves
from deckodds.model.run import WORK_PER_SECOND, Budget
from deckodds.model.standard import SUITS

_IMPORT_SECONDS = 0.1  # The tables need numpy.


def count_seats(
    catalog: Catalog, formula: Formula, deal: Deal, budget: Budget, skip: int | None
) -> Counts | None:
    if not all(suit in catalog.tags for suit in SUITS):
        return None
    suits = [catalog.tags[suit].cards for suit in SUITS]
    seconds = min(_patience(suits, formula, budget), budget.seconds / 4)
    trial = Budget(seconds, budget.megabytes, budget.run)
    try:
        return planner.count(formula, deal, trial, skip=skip)
    except BudgetError:
        pass
    finally:
        budget.spend(min(trial.work, seconds * WORK_PER_SECOND))
    from deckodds.bridge.counter.structure import UnsuitedError, structure_of
    from deckodds.bridge.counter.tables import Tables

    try:
        return Tables(structure_of(suits, formula, deal, skip), budget).counts()
    except UnsuitedError:
        return None


def _patience(suits: list[int], formula: Formula, budget: Budget) -> float:
    """The seconds of work that the general engine gets first."""
    looks = list(leaves(formula))
    places = len({leaf.place for leaf in looks})
    if places > 2 and all(
        isinstance(leaf, Count) and len({(leaf.cards & suit).bit_count() for suit in suits}) == 1
        for leaf in looks
    ):
        return 0.4  # With points alone it has only five kinds of card to deal.
    if budget.work > _IMPORT_SECONDS * WORK_PER_SECOND:
        return 0.005  # The request is no longer a quick one, and may have many more counts to do.
    return _IMPORT_SECONDS if places == 1 else 0.02
