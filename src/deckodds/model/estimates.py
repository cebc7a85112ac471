"""Simulated figures, and their text, which has no more digits than the trials support."""

import math
from fractions import Fraction
from typing import NamedTuple, Protocol

from deckodds.model import figures

_MOST_PLACES = 10  # Smaller percentages get an exponent.


class Estimate(NamedTuple):
    """A simulated chance or mean, with its 95% interval."""

    value: float
    low: float
    high: float
    trials: int
    seed: int
    guided: bool = False  # Whether the trials came from an exactly counted part of the deals.
    lower_bound: bool = False  # Whether it is a simulated player's, whom the best play may beat.

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def times(self, factor: float) -> "Estimate":
        value, low, high = (factor * each for each in self[:3])
        return self._replace(value=value, low=low, high=high)

    def complement(self) -> "Estimate":
        """The chance of the opposite. Rounding must not turn a near miss into a certainty."""
        below = math.nextafter(1, 0)
        value = min(1 - self.value, below) if self.value else 1.0
        return self._replace(value=value, low=min(1 - self.high, below), high=1 - self.low)


class Estimator(Protocol):
    """Turns the tallies of one simulation into estimates."""

    def share(self, hits: int, of: int) -> Estimate: ...

    def mean(self, mean: float, variance: float, of: int, span: float) -> Estimate: ...


def places(margin: float) -> int:
    """The decimal place of the margin's first digit: the last one that says anything."""
    return -math.floor(math.log10(margin)) if margin > 0 else 15


def number(estimate: Estimate) -> str:
    return figures.decimals(Fraction(estimate.value), max(0, places(estimate.margin)))


def number_interval(estimate: Estimate) -> str:
    shown = max(0, places(estimate.margin))
    ends = _outwards(Fraction(estimate.low), Fraction(estimate.high), shown)
    return " to ".join(figures.decimals(end, shown) for end in ends)


def percent(estimate: Estimate) -> str:
    """With no hit, or no miss, there is only a bound."""
    shown = _percent_places(estimate)
    low, high = _outwards(100 * Fraction(estimate.low), 100 * Fraction(estimate.high), shown)
    value = Fraction(round(100 * Fraction(estimate.value) * 10**shown), 10**shown)
    if not value:
        return "<" + _percentage(high, shown)
    return ">" + _percentage(low, shown) if value >= 100 else _percentage(value, shown)


def percent_interval(estimate: Estimate) -> str:
    shown = _percent_places(estimate)
    ends = _outwards(100 * Fraction(estimate.low), 100 * Fraction(estimate.high), shown)
    return " to ".join(_percentage(end, shown) for end in ends)


def odds(estimate: Estimate, separator: str = "") -> str:
    """Misses to hits. With no hit, or no miss, these are the odds at the interval's other end."""
    nearer = min(estimate.value, 1 - estimate.value)
    chance = Fraction(nearer or 2 * estimate.margin)
    longer = (1 - chance) / chance
    if nearer:
        digits = places(estimate.margin / float(chance * (1 - chance)))
        figure = figures.rounded(longer, min(3, max(1, digits)))
    else:
        figure = figures.rounded(longer, 2, down=True)
    text = figures.large(int(figure), separator) if figure >= 100 else f"{figure:f}"
    text = text if nearer else f"over {text}"
    return f"{text} to 1" if estimate.value <= 0.5 else f"1 to {text}"


def _percent_places(estimate: Estimate) -> int:
    return max(0, places(100 * estimate.margin))


def _outwards(low: Fraction, high: Fraction, shown: int) -> tuple[Fraction, Fraction]:
    unit = Fraction(1, 10**shown)
    return math.floor(low / unit) * unit, math.ceil(high / unit) * unit


def _percentage(value: Fraction, shown: int) -> str:
    if value in (0, 100):
        return f"{value}%"
    if shown > _MOST_PLACES and value < Fraction(1, 10**6):
        digits = len(str(int(value * 10**shown)))
        return f"{figures.rounded(value, digits):.{digits - 1}e}%"
    return figures.decimals(value, shown) + "%"
