from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from deckodds.stats.clustered import Fit, holm

# Two observations a trial, which usually agree.
WAYS = {(2, 0, 0): 5, (0, 2, 0): 3, (1, 1, 0): 1, (1, 0, 1): 1}


def test_p_values_are_those_of_listing_every_batch():
    fit = Fit(WAYS, 4, batches=40_000, seed=[1])
    assert fit.expected == [Fraction(24, 5), Fraction(14, 5), Fraction(2, 5)]
    chances = Counter()
    for batch in product(WAYS, repeat=4):
        chances[tuple(map(sum, zip(*batch, strict=True)))] += prod(map(WAYS.get, batch)) / 10**4

    def statistic(counts):
        return sum((n - mean) ** 2 / mean for n, mean in zip(counts, fit.expected, strict=True))

    for counts in chances:
        exact = sum(p for other, p in chances.items() if statistic(other) >= statistic(counts))
        assert fit.p_value(counts) == pytest.approx(exact, abs=0.01)
    assert fit.p_value((0, 0, 8)) == 1 / 40_001


def test_a_coin_needs_the_textbook_bias():
    # (1.96 + 0.84) standard errors of 0.005.
    fit = Fit({(1, 0): 1, (0, 1): 1}, 10_000, batches=9_999, seed=[1])
    reach = [fit.detectable([0], upwards=up, level=0.05, power=0.8) for up in (False, True)]
    assert reach == pytest.approx([0.486, 0.514], abs=0.001)


def test_three_tosses_can_show_nothing():
    fit = Fit({(1, 0): 1, (0, 1): 1}, 3, batches=999, seed=[1])
    assert fit.detectable([0], upwards=True, level=0.05, power=0.8) is None


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]
