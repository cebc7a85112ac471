import numpy as np
import pytest
from scipy import stats

from deckodds.model import estimates
from deckodds.stats.intervals import Sample, wilson


def test_wilson_agrees_with_scipy():
    assert wilson(40, 300) == pytest.approx(
        tuple(stats.binomtest(40, 300).proportion_ci(method="wilson"))
    )


def test_coverage_holds_for_a_handful_of_hits():
    low, high = np.array([wilson(hits, 1000) for hits in range(80)]).T
    for chance in np.geomspace(1e-5, 0.03, 300):
        covered = (low <= chance) & (chance <= high)
        assert stats.binom.pmf(range(80), 1000, chance)[covered].sum() > 0.92


@pytest.mark.parametrize(
    ("hits", "trials", "shown", "interval"),
    [
        (40, 100, "40%", "30% to 50%"),
        (399_512, 10**6, "39.95%", "39.85% to 40.05%"),
        (0, 10**6, "<0.0004%", "0% to 0.0004%"),
        (10**6, 10**6, ">99.9996%", "99.9996% to 100%"),
    ],
)
def test_an_estimate_shows_only_the_digits_that_it_has(hits, trials, shown, interval):
    estimate = Sample(trials, 1).share(hits, trials)
    assert (estimates.percent(estimate), estimates.percent_interval(estimate)) == (shown, interval)
