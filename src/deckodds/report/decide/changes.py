"""How a change in a chance is shown."""

from fractions import Fraction

from deckodds.model import figures

_MOST_PLACES = 8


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
