from fractions import Fraction

import pytest

from deckodds import ask
from deckodds.model import estimates


@pytest.mark.parametrize("trials", [1, 2, 5, 10, 1000])
def test_odds_with_no_hit_claim_no_more_than_the_interval(trials):
    found = ask("1 a, 9999 b", "a >= 1", hand=1, method="simulate", trials=trials, seed=1).estimate
    word, figure, *_ = estimates.odds(found).split()
    shortest = (1 - found.high) / found.high
    assert (found.value, word) == (0, "over")
    assert 0.9 * shortest < Fraction(figure) <= shortest
