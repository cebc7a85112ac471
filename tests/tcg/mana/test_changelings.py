from fractions import Fraction
from math import comb

import pytest

from deckodds import QuestionError, ask
from tests.cards import as_lines, card

CARDS = [
    card("Mimic", "Creature — Shapeshifter", "{B}", "Flash, changeling"),
    card("Odd Trick", "Kindred Instant — Shapeshifter", "{B}", "Changeling\nDraw a card."),
    card("Mimic Maker", "Sorcery", "{B}", "Make a token with changeling."),
    card("Raider", "Creature — Goblin Zorp", "{R}"),
    card("Live Blade", "Artifact Creature — Equipment Golem", "{2}"),
]
DECK = "4 Mimic, 1 Odd Trick, 2 Mimic Maker, 3 Raider, 6 Live Blade, 44 Swamp"


@pytest.fixture
def cards(tmp_path):
    path = tmp_path / "cards.jsonl"
    path.write_text(as_lines(CARDS), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("question", "copies"),
    [
        ("goblin >= 1", 8),
        ("any elves", 5),
        ("a zorp", 8),
        ("a golem", 11),
        ("[goblin and creature] >= 1", 7),
        ("a non-goblin creature", 6),
        ("an equipment", 6),
        ("a creature", 13),
    ],
)
def test_a_changeling_has_every_creature_type_and_no_other(cards, question, copies):
    expected = 1 - Fraction(comb(60 - copies, 7), comb(60, 7))
    assert ask(DECK, question, cards=cards).fraction == expected


def test_a_word_that_is_no_type_is_still_unknown(cards):
    with pytest.raises(QuestionError, match="No card or tag"):
        ask(DECK, "ramp >= 1", cards=cards)
