"""Once the opening hand is known, drawing a card means drawing it afterwards."""

from fractions import Fraction
from math import comb

import pytest

from deckodds import QuestionError, ask

DECK = "24 land, 4 bolt, 32 other"


def hits(least, copies, draws, cards=53):
    ways = [comb(copies, n) * comb(cards - copies, draws - n) for n in range(least, draws + 1)]
    return Fraction(sum(ways), comb(cards, draws))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("drawing a land by turn 3 given exactly 1 land in my opening hand", hits(1, 23, 2)),
        ("do I draw a land by t3 on the draw if I have only 1 land in opening", hits(1, 23, 3)),
        ("finding a land by turn 2 given exactly 2 lands", hits(1, 22, 1)),
        ("hitting a land in the first 3 turns given exactly 2 lands", hits(1, 22, 2)),
        ("a land drawn by turn 3 given exactly 2 lands", hits(1, 22, 2)),
        ("drawing lands by turn 3 given exactly 2 lands", hits(1, 22, 2)),
        ("not drawing a land by turn 4 given exactly 2 lands", 1 - hits(1, 22, 3)),
        ("drawing no lands by turn 4 given exactly 2 lands", 1 - hits(1, 22, 3)),
        ("drawing at least 2 lands by turn 4 given exactly 2 lands", hits(2, 22, 3)),
        ("drawing a land by turn 3 given no lands", hits(1, 24, 2)),
        ("drawing a land or bolt by turn 3 given only 2 lands and only 1 bolt", hits(1, 25, 2)),
        # The draw is one of the 31 spells left, and one spell in nine is a bolt.
        ("drawing a bolt by turn 2 given exactly 2 lands", Fraction(4, 36) * Fraction(31, 53)),
        ("having at least 3 lands by turn 3 given exactly 2 lands", hits(1, 22, 2)),
        ("hitting at least 3 lands by turn 3 given exactly 2 lands", hits(1, 22, 2)),
        ("at least 3 lands by turn 3 given exactly 2 lands", hits(1, 22, 2)),
        # Counting the known lands would make these certain, which nobody asks.
        ("a land by turn 3 given exactly 1 land", hits(1, 23, 2)),
        ("drawing a land by turn 4 given exactly 2 lands by turn 2", hits(1, 22, 2, cards=52)),
        ("drawing a land given exactly 2 lands", hits(1, 22, 1)),
        ("land >= 1 by turn 3 given land == 1", 1),
        ("drawing a land by turn 3", hits(1, 24, 9, cards=60)),
    ],
)
def test_which_cards_are_counted(question, expected):
    answer = ask(DECK, question)
    assert answer.fraction == expected
    assert ask(DECK, answer.reading.question, second="the draw" in question).fraction == expected


def test_each_row_of_a_table_counts_the_draws_so_far():
    rows = ask(DECK, "drawing a land given exactly 1 land in opening", turns="2..3").rows
    assert [row.play.fraction for row in rows] == [hits(1, 23, 1), hits(1, 23, 2)]


@pytest.mark.parametrize(
    ("question", "options", "chances"),
    [
        (
            "drawing at least 3 lands by turn 4 given exactly 2 lands",
            {},
            [hits(1, 22, 3), hits(3, 22, 3)],
        ),
        ("drawing a land by turn 3", {"hold": "2 land; 5 other"}, [hits(1, 22, 2), 1]),
        (
            "no bolt and only 7 lands in my opening hand and drawing a land by turn 2",
            {},
            [hits(7, 24, 7, cards=60) * hits(1, 17, 1), hits(7, 24, 7, cards=60)],
        ),
    ],
)
def test_a_count_that_may_include_the_hand_is_refused_with_each_reading(question, options, chances):
    with pytest.raises(QuestionError) as refusal:
        ask(DECK, question, **options)
    assert [ask(DECK, each, **options).fraction for each in refusal.value.suggestions] == chances
