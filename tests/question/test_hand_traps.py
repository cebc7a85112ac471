"""Going second, hand traps are counted before the first draw."""

from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds import QuestionError, ask

DECK = "3 Veto #handtrap #trap\n9 Ghost #handtrap\n10 Opener #starter\n3 Pot\n15 Rock"
TABLE = {"game": "yugioh"}


def at_least(least, copies, cards):
    ways = [comb(copies, n) * comb(40 - copies, cards - n) for n in range(least, cards + 1)]
    return Fraction(sum(ways), comb(40, cards))


TWO = at_least(2, 12, 5)


@pytest.mark.parametrize(
    "deck",
    ["12 handtrap", "12 X #hand trap", "12 X #hand_trap", "12 X #Hand-Traps", "12 hand traps"],
)
def test_every_spelling(deck):
    answer = ask(deck, "2+ hand traps going second", size=40, **TABLE)
    assert (answer.fraction, answer.notes) == (TWO, ())


@pytest.mark.parametrize(
    ("question", "options", "expected"),
    [
        ("at least 2 hand traps on the draw", {}, TWO),
        ("going second, at least 2 hand traps in hand", {}, TWO),
        ("handtrap >= 2", {"second": True}, TWO),
        ("handtrap >= 2", {"second": True, "turn": 1}, TWO),
        ("wall", {"second": True, "let": "wall=2+ handtrap"}, TWO),
        ("has(handtrap, handtrap) going second", {}, TWO),
        ("2+ hand traps going second", {"effect": "pot: draw 2"}, TWO),
        ("no hand traps going second", {}, 1 - at_least(1, 12, 5)),
        ("a veto going second", {}, at_least(1, 3, 5)),
        ("a trap going second", {}, at_least(1, 3, 6)),
        ("has(trap) going second", {}, at_least(1, 3, 6)),
        ("a starter going second", {}, at_least(1, 10, 6)),
        ("2+ [not handtrap] going second", {}, at_least(2, 28, 6)),
        ("2+ hand traps by turn 1 going second", {}, at_least(2, 12, 6)),
        ("2+ hand traps going second", {"turn": 2}, at_least(2, 12, 7)),
    ],
)
def test_which_cards_are_counted(question, options, expected):
    assert ask(DECK, question, **TABLE, **options).fraction == expected


def test_the_sixth_card_may_be_the_starter_but_not_the_hand_trap():
    neither = Fraction(comb(18, 5), comb(40, 5)) * Fraction(25, 35)
    expected = at_least(1, 12, 5) + at_least(1, 10, 6) - 1 + neither
    assert ask(DECK, "a starter and a hand trap going second", **TABLE).fraction == expected
    assert ask(DECK, "has(handtrap, starter) going second", **TABLE).fraction == expected


@pytest.mark.parametrize(
    "question", ["has([starter or veto], handtrap)", "2+ [starter or handtrap]"]
)
def test_one_count_of_both_kinds_needs_a_place(question):
    with pytest.raises(QuestionError) as refusal:
        ask(DECK, question, second=True, **TABLE)
    assert refusal.value.suggestions == (f"{question} in opening", f"{question} by turn 1")


def test_a_table_counts_draws_from_the_second_turn():
    rows = ask(DECK, "2+ hand traps", turns="1..2", **TABLE).rows
    assert [row.draw.fraction for row in rows] == [TWO, at_least(2, 12, 7)]
    played = ask(DECK, "2+ hand traps", turns="1..1", effect="pot: draw 2", **TABLE)
    assert played.rows[0].draw.fraction == TWO


def test_the_overview_agrees():
    sections = deckodds.overview(DECK, **TABLE).sections
    results = {each.label or each.title: each.result for each in sections}
    assert results["Hand traps in five cards"].fraction == at_least(1, 12, 5)
    assert results["3 copies"].rows[0].draw.fraction == at_least(1, 3, 6)


def test_other_commands_agree():
    goal = "2+ hand traps going second"
    assert "47.72% before" in str(deckodds.compare(DECK, goal, swap="-1 Rock; +1 Ghost", **TABLE))
    assert "47.72%" in str(deckodds.luck(DECK, goal, hits=5, games=10, **TABLE))
    assert "as listed: 47.72%" in str(deckodds.tune(DECK, goal, vary="Ghost=9..10", **TABLE))
