"""95% intervals for what a simulation finds. They need no scipy, whose import takes a second."""

import math
from dataclasses import dataclass

from deckodds.model.estimates import Estimate

Z = 1.959963984540054

# Wilson's lower end is too high after a few hits. These are the Poisson means that give so many
# hits, or more, 5% of the time: the repair of Brown, Cai and DasGupta.
_FEW_HITS = {0: 0.0, 1: 0.05129, 2: 0.35536, 3: 0.81769}


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The interval for a chance. With no hit, it runs from 0 to about 3.8 / trials."""
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    margin = Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    low, high = centre - margin, centre + margin
    if hits in _FEW_HITS:
        low = min(low, _FEW_HITS[hits] / trials)
    if trials - hits in _FEW_HITS:
        high = max(high, 1 - _FEW_HITS[trials - hits] / trials)
    return max(low, 0.0), min(high, 1.0)


def mean_margin(variance: float, count: int, span: float) -> float:
    """Half the interval for the mean of `count` values that have this variance among them.

    The values lie about `span` apart at most. One that far out may have been missed altogether,
    so the margin is never 0, even if all the values seen are the same.
    """
    freedom = max(1, count - 1)
    student = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    return max(student * math.sqrt(max(variance, 0) / freedom), span * Z**2 / (count + Z**2))


@dataclass(frozen=True)
class Sample:
    """One simulation's trials and seed, which every estimate from it carries."""

    trials: int
    seed: int
    guided: bool = False

    def share(self, hits: int, of: int) -> Estimate:
        """`of` is fewer than the trials where only some of them count."""
        return Estimate(hits / of, *wilson(hits, of), self.trials, self.seed, self.guided)

    def mean(self, mean: float, variance: float, of: int, span: float) -> Estimate:
        margin = mean_margin(variance, of, span)
        return Estimate(mean, mean - margin, mean + margin, self.trials, self.seed, self.guided)


def ratio(top: Estimate, bottom: Estimate) -> Estimate:
    """One chance over another, from independent trials. The bottom must have a hit.

    On a log scale the errors add like those of a difference, each side by itself.
    """
    value = top.value / bottom.value
    low, high = 0.0, top.high / bottom.low
    if top.value:
        down = math.hypot(math.log(top.value / top.low), math.log(bottom.high / bottom.value))
        up = math.hypot(math.log(top.high / top.value), math.log(bottom.value / bottom.low))
        low, high = value * math.exp(-down), value * math.exp(up)
    return Estimate(value, low, high, top.trials, top.seed, top.guided or bottom.guided)
