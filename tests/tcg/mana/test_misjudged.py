"""A count of lands names the cards that it gets wrong."""

import pytest

from deckodds import ask, mana
from tests.cards import as_lines, card, two_faced

TAP = "{T}: Add {G}."
CARDS = [
    card("Idol", "Artifact", "{1}", TAP),
    card("Riddle", "Artifact", "{1}", "{T}: Add {G} for each riddle solved."),
    card("Bear", "Legendary Creature — Bear", "{1}{G}"),
    card("Well", "Land", text="{T}: Add {G}{G}."),
    card("Slow", "Land", text=f"Slow enters tapped unless you control a Cave.\n{TAP}"),
    card("Verge", "Land", text=f"{TAP}\n{{T}}: Add {{U}}. Activate only if you control a Cave."),
    card(
        "Bounce",
        "Land",
        text=f"When Bounce enters, return a land you control to its owner's hand.\n{TAP}",
    ),
    card("Frail", "Land", text=f"When you cast a spell, sacrifice Frail.\n{TAP}"),
    card("Sprout", "Land Creature — Forest"),
    card("Gate", "Land", text=f"Gate enters tapped.\nWhen Gate enters, scry 3.\n{TAP}"),
    two_faced("split", card("Now", "Sorcery", "{3}"), card("Then", "Instant", "{G}", "Aftermath")),
]


@pytest.fixture
def cards(tmp_path):
    (file := tmp_path / "cards.jsonl").write_text(as_lines(CARDS), encoding="utf-8")
    return file


@pytest.mark.parametrize(
    "name", ["Idol", "Riddle", "Well", "Slow", "Verge", "Bounce", "Frail", "Sprout"]
)
def test_the_card_is_named_first(cards, name):
    first, second, *_ = mana(f"20 Forest, 4 {name}, 4 Bear", cards=cards).assumptions
    assert first.endswith(f": {name}.")
    assert "goldfish=True" in second


@pytest.mark.parametrize("line", ["4 Gate", "4 Slow #tapped", "4 Well makes=G"])
def test_a_land_that_is_counted_rightly_is_not_named(cards, line):
    assert "goldfish" not in str(ask(f"20 Forest, {line}", "castable(G) by turn 1", cards=cards))


def test_timing_is_nothing_to_a_count_of_sources(cards):
    deck = "20 Forest, 4 Slow, 4 Verge"
    assert "misjudges: Verge." in str(ask(deck, "source(U)", cards=cards))


def test_the_commander_is_castable_by_that_word(cards):
    def chance(spell):
        deck = "20 Forest, 20 Island, 1 Bear"
        return ask(deck, f"castable({spell}) by turn 2", commander="Bear", cards=cards).fraction

    assert 0 < chance("commander") == chance("1G") < 1


def test_an_aftermath_half_is_not_cast_from_the_hand(cards):
    assert (
        ask("20 Forest, 1 Now // Then", "castable(Now // Then) by turn 2", cards=cards).fraction
        == 0
    )


ODD = [
    ("4 Multiversal Passage, 20 Forest", "source(G) >= 2", 0.8573, True),
    ("4 Fabled Passage, 20 Forest", "castable(4) by turn 4", 0.6318, False),
    ("4 Bountiful Landscape, 20 Forest", "castable(1) by turn 1", 0.9784, False),
    ("60 Dryad Arbor", "castable(G) by turn 1", 0, True),
    ("60 Phyrexian Tower", "castable(B) by turn 1", 0, False),
    ("60 Lotus Vale", "castable(G) by turn 1", 0, False),
    ("60 River of Tears", "castable(B) by turn 1", 1, False),
    ("60 Crumbling Vestige", "castable(G) by turn 1", 1, False),
    ("56 Eclipsed Realms, 4 Elf", "castable(Elf) by turn 1", 1, True),
    ("4 Infirmary Healer, 56 Forest", "sorcery", 0, True),
]


@pytest.mark.parametrize(("deck", "question", "right", "is_counted"), ODD)
def test_odd_cards_are_right_or_named(shared, deck, question, right, is_counted):
    result = ask(deck, question, size=60, cards=shared / "samples/cards/odd_cards.jsonl")
    if is_counted:
        assert float(result.fraction) == pytest.approx(right, abs=5e-5)
    else:
        assert f"misjudges: {deck.split(',')[0].split(' ', 1)[1]}." in str(result)


@pytest.mark.parametrize(("deck", "question", "right"), [row[:3] for row in ODD])
def test_odd_cards_are_right_when_played(shared, deck, question, right):
    cards = shared / "samples/cards/odd_cards.jsonl"
    result = ask(deck, question, size=60, cards=cards, goldfish=True)
    assert float(result.fraction) == pytest.approx(right, abs=5e-5)


def test_a_land_that_cannot_be_played_either_is_named_as_such(cards):
    lines = mana("20 Forest, 4 Frail, 4 Verge, 4 Bear", cards=cards).assumptions
    assert lines[2] == "It cannot read all the mana of these, so may give less: Frail."
