"""How a change in a chance is shown, and figures that are made from others."""

from collections.abc import Iterable
from fractions import Fraction

from deckodds.model import figures
from deckodds.model.results import Chance
from deckodds.report.chances import method_of

_MOST_PLACES = 8


def is_bound(chance: Chance) -> bool:
    return bool(chance.estimate and chance.estimate.lower_bound)


def method_with_no_bound(chances: Iterable[Chance]) -> str:
    """For a difference or a ratio of lower bounds, which is not one itself."""
    return method_of(
        Chance(estimate=each.estimate._replace(lower_bound=False)) if each.estimate else each
        for each in chances
    )


def points(difference: Fraction) -> str:
    """In percentage points, with a sign, and with enough decimals to show that it is not 0."""
    if not difference:
        return "0"
    size = abs(difference) * 100
    sign = "+" if difference > 0 else "-"
    places = max(2, -figures.rounded(size, 1).adjusted())
    return sign + (
        figures.decimals(size, places)
        if places <= _MOST_PLACES
        else f"{figures.rounded(size, 2):.1e}"
    )
