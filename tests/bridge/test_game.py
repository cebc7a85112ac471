"""The patterns' figures are from The Official Encyclopedia of Bridge (1984)."""

from fractions import Fraction
from math import comb

import pytest

from deckodds import DeckOddsError, ask


def bridge(question, **options):
    return ask("standard", question, game="bridge", **options)


def test_balanced_is_three_patterns():
    assert bridge("balanced").probability * 100 == pytest.approx(21.5512 + 15.5168 + 10.5361, 1e-5)


@pytest.mark.parametrize(
    ("question", "fraction"),
    [
        ("15 <= hcp <= 17 and balanced in north", "3862151523/79376694950"),
        (
            "15 <= hcp <= 17 and balanced in north and hcp >= 8 and spades >= 4 in south",
            "1388477806128467/125678613396200060",
        ),
        (
            " and ".join(f"hcp == 10 in {seat}" for seat in ("north", "east", "south", "west")),
            "1029843622236/976531789622375",
        ),
    ],
)
def test_fractions_that_icepool_gives_too(question, fraction):
    assert bridge(question).fraction == Fraction(fraction)


def test_a_partnership_is_a_sum_or_a_union():
    union = bridge("hcp >= 25 in north+south").fraction
    assert bridge("hcp in north + hcp in south >= 25").fraction == union
    assert bridge("hcp in north+hcp in south >= 25").fraction == union
    assert bridge("hcp in north + south >= 25").fraction == union


def test_a_split_given_two_held_hands():
    hold = ["north=AQ32.K54.J98.762", "south=KJ54.A32.-.AKQJT9"]
    three_two = bridge("2..3 spades in east", hold=hold)
    assert three_two.fraction == Fraction(2 * comb(5, 2) * comb(21, 11), comb(26, 13))


def test_points_in_one_suit():
    assert bridge("hcp(spades)").mean == 2.5


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        ("hcp >= 15 in north and balanced", "balanced in north"),
        ("balanced in north+south", "hand of 13 cards"),
        ("hcp(north) >= 15", "hcp in north"),
        ("hcp in north+suoth", 'Did you mean "south"'),
        ("ace by turn 2", "in north"),
    ],
)
def test_refusals(question, advice):
    with pytest.raises(DeckOddsError) as refusal:
        bridge(question)
    assert advice in str(refusal.value)
