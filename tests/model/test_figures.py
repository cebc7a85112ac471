from fractions import Fraction

import pytest

from deckodds.model import figures
from deckodds.model.results import Chance


@pytest.mark.parametrize(
    ("chance", "percent", "odds"),
    [
        (Fraction(0), "0%", "1 to 0"),
        (Fraction(1), "100%", "0 to 1"),
        (Fraction(38962, 97527), "39.95%", "1.50 to 1"),
        (Fraction(9, 11), "81.82%", "1 to 4.50"),
        (Fraction(7, 97527), "0.00718%", "13931 to 1"),
        (1 - Fraction(7, 97527), "99.9928%", "1 to 13931"),
        (1 - Fraction(1, 10**7), "99.999990%", "1 to 9999999"),
        (Fraction(4, 635013559600), "6.30e-10%", "158753389899 to 1"),
        (Fraction(1, 10**5000), "1.00e-4998%", "1.000e5000 to 1"),
        (1 - Fraction(1, 10**5000), ">99.99999999%", "1 to 1.000e5000"),
    ],
    ids=range(10),
)
def test_percent_and_odds(chance, percent, odds):
    assert (figures.percent(chance), figures.odds(chance)) == (percent, odds)


def test_only_certainty_has_probability_one():
    tiny = Fraction(1, 10**5000)
    assert 0 < Chance(fraction=tiny).probability < Chance(fraction=1 - tiny).probability < 1
