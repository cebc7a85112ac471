from fractions import Fraction

import pytest

from deckodds import DeckOddsError
from deckodds.poker.ranges import read_range


@pytest.mark.parametrize(
    ("text", "combos", "same"),
    [
        ("AhKh", 1, "k♥A♥"),
        ("10h9h", 1, "Th9h"),
        ("AK", 16, "AKs, ako"),
        ("TT+", 30, "AA KK QQ JJ 1010"),
        ("99-66", 24, "66 – 99"),
        ("ATs+", 16, "AKs,AQs,AJs,A10s"),
        ("AT+", 64, "AK,AQ,AJ,AT,"),
        ("A9s-A6s", 16, "A6s,A7s,A8s,A9s"),
        ("JTs-76s", 20, "JTs,T9s,98s,87s,76s"),
        ("QQ+,KK,AhAd", 18, "QQ-AA"),
        ("T9s+", 4, "T9s"),
        ("AQs:0.75,22:0", 4, "AQs : 75%"),
        ("random", 1326, "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"),
    ],
)
def test_forms(text, combos, same):
    assert len(read_range(text).weights) == combos
    assert read_range(text).weights == read_range(same).weights


def test_weights_are_exact():
    assert set(read_range("AA:0.1,KK").weights.values()) == {Fraction(1, 10), 1}


def test_a_connector_and_better_says_how_it_was_read():
    assert "AKs-T9s" in read_range("T9s+").notes[0]
    assert not read_range("AKs+,T8s+,22+").notes


@pytest.mark.parametrize(
    ("text", "said", "marked"),
    [
        ("AA,Ax,KK", "Cannot read", "Ax"),
        ("AA,KK++", "Cannot read", "KK++"),
        ("AA,-KK", "Cannot read", "-KK"),
        ("AA,:0.5", "Cannot read", ""),
        ("15%", "Tools disagree", "15%"),
        ("AA,QQs", "no s or o", "QQs"),
        ("KK,AhAh", "used twice", "Ah"),
        ("AKs-76o", "differ", "AKs-76o"),
        ("AKs-75s", "No run", "AKs-75s"),
        ("AA-AK", "No run", "AA-AK"),
        ("AQs:75", "Did you mean 75%", "AQs:75"),
        ("AQs:0,75", "could be one weight", "AQs:0,75"),
        ("AQs:", "weight", "AQs:"),
        ("AQs:-1", "weight", "AQs:-1"),
        ("QQ+,AA:0.5", "one weight in", "AA:0.5"),
        ("AA:0.1234567890123456789", "18 digits", "AA:0.1234567890123456789"),
        ("AA:0", "no hands", None),
        (" , ", "no hands", None),
    ],
)
def test_refusals(text, said, marked):
    with pytest.raises(DeckOddsError, match=said) as caught:
        read_range(text)
    assert (caught.value.spot and str(caught.value.spot)) == marked
