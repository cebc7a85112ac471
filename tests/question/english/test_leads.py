"""A question for another command names it, filled in."""

import shlex

import pytest

from deckodds import QuestionError, ask
from deckodds.cli.main import run
from tests.question.english.tables import MAGIC, TABLES

HAND = ["Forest", "Island", "Island", "Ember Jolt", "Moss Bear", "Mist Drake", "Deep Serpent"]
JOLT = '"Ember Jolt" >= 1'


def lead(question):
    with pytest.raises(QuestionError) as refusal:
        ask(question=question, **TABLES["magic"])
    return refusal.value


@pytest.mark.parametrize(
    ("question", "command", "options"),
    [
        (
            "should I keep forest, 2 islands, jolt, bear, drake, serpent on the draw",
            "mulligan",
            {"hold": HAND, "on_the_draw": True},
        ),
        ("5 lands and two serpents. should I take the mull", "mulligan", {}),
        ("is 24 lands enough", "tune", {"mana_base": True}),
        ("23 or 24 lands?", "tune", {"mana_base": True}),
        ("do I have enough blue and green sources for velka", "mana", {}),
        (
            "how many jolts do I need to see one by turn 3 40% of the time",
            "tune",
            {"goal": f"{JOLT} by turn 3", "vary": "Ember Jolt=1..4", "target": "40%"},
        ),
        (
            "I had no lands 3 out of the last 20 games, is the shuffler rigged",
            "luck",
            {"question": "land == 0", "hits": 3, "games": 20},
        ),
        ("how often does velka whiff", "hits", {"card": "Velka, Storm Herald"}),
        ("how often does velka hit 2 lands", "hits", {"card": "Velka, Storm Herald"}),
        ("velka odds of finding a land", "hits", {"card": "Velka, Storm Herald"}),
        ("how often does the velka trigger find a land", None, {}),
        ("odds of finding a jolt with my zebra", None, {}),
        ("how consistent is this deck", "overview", {}),
    ],
)
def test_advice_leads_to_its_command(question, command, options):
    error = lead(question)
    assert (error.command, error.options) == (command, options)


def test_a_hand_that_is_not_named_whole_is_not_dropped_in_silence():
    assert "name every card" in lead("should I keep 5 lands and two serpents").message


def test_a_change_leads_to_its_swap():
    assert "-1 Mist Drake" in lead("3 or 4 drakes?").options["swap"]
    error = lead("should I cut a serpent for a velka")
    assert error.options["swap"] == "-1 Deep Serpent; +1 Velka, Storm Herald"


def test_no_other_card_stands_in_for_one_that_the_list_lacks():
    error = lead("would adding a zebra in place of a jolt help me see creatures")
    assert error.command is None
    assert '"zebra"' in error.message


@pytest.mark.parametrize(
    "question",
    [
        "how many jolts do I need to see one by turn 3 40% of the time",
        "should I cut a serpent for a velka",
        "I had no lands 3 out of the last 20 games, is the shuffler rigged",
    ],
)
def test_the_line_runs_as_it_is_printed(question, tmp_path, capsys):
    (deck := tmp_path / "my deck.txt").write_text(MAGIC)
    assert run(["ask", str(deck), question, "--game", "magic"]) == 2
    line = capsys.readouterr().err.splitlines()[-1]
    assert run(shlex.split(line)[1:]) == 0
