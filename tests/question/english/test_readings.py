"""Whole sentences get every reading that a player could mean, and no other."""

from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from deckodds import QuestionError, ask
from tests.question.english.tables import TABLES, lines_of

EXAMPLES = Path(__file__).parents[3] / "examples"


def answers(question, table):
    try:
        return [ask(question=question, **table)]
    except QuestionError as refusal:
        if not refusal.readings:
            raise
        return refusal.readings


def figure(answer):
    return [row.fraction for row in getattr(answer, "distribution", ())] or answer.fraction


def miss(cards, outs, draws):
    return Fraction(comb(cards - outs, draws), comb(cards, draws))


@pytest.mark.parametrize(("table", "line"), list(lines_of("readings.txt")), ids=str)
def test_a_sentence_has_just_its_readings(table, line):
    english, *twins = line.split(" | ")
    if twins[0].startswith("REFUSED"):
        with pytest.raises(QuestionError) as refusal:
            answers(english, TABLES[table])
        assert f"REFUSED {refusal.value.spot}" == twins[0]
        return
    expected = [
        figure(ask(question=twin.removesuffix(" !"), second=twin[-1] == "!", **TABLES[table]))
        for twin in twins
    ]
    assert list(map(figure, answers(english, TABLES[table]))) == expected
    assert not {0, 1} & {each for each in expected if isinstance(each, Fraction)}


@pytest.mark.parametrize(
    ("table", "question", "chance"),
    [
        ("magic", "no lands twice in a row", miss(60, 24, 7) ** 2),
        ("magic", "at least one no-lander in a best of 3", 1 - (1 - miss(60, 24, 7)) ** 3),
        ("magic", "if I go up to 5 drakes, odds of one in my opener", 1 - miss(60, 5, 7)),
        ("magic", "38 cards left with 3 jolts in there, odds to topdeck one", Fraction(3, 38)),
        ("magic", "30 cards in deck, 2 jolts and 1 drake left, I see 3 cards", 1 - miss(30, 3, 3)),
        ("magic", "30 cards left with 3 outs, and I draw 2", 1 - miss(30, 3, 2)),
        ("magic", "44 cards left, 4 jolts still in there, I get 2 draws", 1 - miss(44, 4, 2)),
        ("pokemon", "how often do I mulligan", miss(60, 10, 7)),
        ("poker", "flush draw on the flop, chance to hit by the river", 1 - miss(47, 9, 2)),
        ("poker", "oesd on the turn, how often do I get there", Fraction(8, 46)),
        ("poker", "aces on the flop", 1 - miss(52, 4, 3)),
        ("poker", "haven't had aces in 100 hands, how unlucky", Fraction(220, 221) ** 100),
        ("poker", "9h8h on Kh 6h 2c, odds of a flush by the river", 1 - miss(47, 9, 2)),
    ],
)
def test_a_sentence_can_bring_its_own_deck_or_several_games(table, question, chance):
    assert ask(question=question, **TABLES[table]).fraction == chance


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("a jolt by turn 2", 'Took "jolt" to mean Ember Jolt.'),
        ("mana screw", 'Took "mana screw" to mean 2 or fewer lands by turn 4.'),
        ("a Mist Drake by turn 3 so I can race", 'Passed over "so I can race".'),
    ],
)
def test_an_answer_says_how_words_were_taken(question, note):
    assert note in ask(question=question, **TABLES["magic"]).notes


@pytest.mark.parametrize(
    ("question", "twin"),
    [
        ("turn 2 bear", "moss_bear by turn 2 and castable(moss_bear) by turn 2"),
        ("can I cast a drake on curve", "mist_drake by turn 3 and castable(mist_drake) by turn 3"),
        ("4 mana for velka on turn 4", "castable(velka_storm_herald) by turn 4"),
        ("double blue by turn 2", "castable(UU) by turn 2"),
    ],
)
def test_casting_takes_the_card_and_its_mana(question, twin):
    table = TABLES["magic"] | {"goldfish": False}
    assert ask(question=question, **table).fraction == ask(question=twin, **table).fraction


def test_rules_text_shows_a_role_that_the_list_does_not_tag():
    table = {"deck": EXAMPLES / "river.txt", "cards": EXAMPLES / "river-cards.jsonl"}
    answer = ask(question="a fetch land in my opening hand", **table)
    assert answer.fraction == Fraction(7, 40)
    assert any("Wandering Path" in note for note in answer.notes)
