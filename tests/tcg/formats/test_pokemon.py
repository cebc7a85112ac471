from fractions import Fraction

import pytest

from deckodds import Deck, DeckError, OptionError, ask
from tests.tcg.formats.reading import counts, noted, tags

LIST = """{}
3 Charmander OBF 26 #basic
1 Charmander MEW 4 PH #basic
1 Lumineon V PR-SW 250
{}
2 Pokégear 3.0 SVI 186
1 Pokégear 3.0 UNB 182
{}
1 Basic {{R}} Energy SVE 2
1 Fire Energy 2
"""
ENGLISH = LIST.format("Pokémon: 3", "Trainer: 2", "Energy: 2")


@pytest.mark.parametrize(
    "headings",
    [
        ("Pokémon: 3", "Trainer: 2", "Energy: 2"),
        ("Pokemon (5)", "Trainers (3)", "Energy (2)"),
        ("##Pokémon - 5", "##Trainer Cards - 3", "##Energy - 2"),
        ("Pokémon : 3", "Dresseur : 2", "Énergie : 2"),
        ("Pokémon: 3", "Entrenador: 2", "Energía: 2"),
        ("Pokémon: 3", "Allenatore: 2", "Energia: 2"),
    ],
)
def test_headings_in_any_language(headings):
    deck = Deck.parse(LIST.format(*headings))
    assert tags(deck) == {"basic": 4, "pokemon": 5, "trainer": 3, "energy": 2}
    names = {"Charmander": 4, "Lumineon V": 1, "Pokégear 3.0": 3, "Basic Fire Energy": 2}
    assert counts(deck.main) == names
    assert (deck.game, len(deck.notes)) == ("pokemon", 1)


def test_a_name_covers_its_printings_and_a_printing_only_itself():
    deck = Deck(main=Deck.parse(ENGLISH).main)
    assert ask(deck, "charmander", hand=1).fraction == Fraction(4, 10)
    assert ask(deck, '"Charmander MEW 4"', hand=1).fraction == Fraction(1, 10)
    with pytest.raises(DeckError, match='"Charmander OBF 26" and "Charmander MEW 4"'):
        ask(deck, "energy", hold="Charmander")


def test_totals_are_checked_and_prose_is_reported():
    deck = Deck.parse(ENGLISH + "Total Cards: 60\nGood luck")
    assert noted(deck, "total as 60, but has 10 cards")
    assert noted(deck, 'line 12, "Good luck"')


def test_a_card_with_no_count_is_refused():
    with pytest.raises(DeckError, match=r"Line 4.*no count"):
        Deck.parse(ENGLISH.replace("1 Lumineon", "Lumineon"))


POCKET_SETS = [
    "A1 001",
    "A1 87",
    "A4a 20",
    "B1 121",
    "P-A 007",
    "A2b 111",
    "A3 1",
    "A3 2",
    "B2 3",
    "P-B 5",
]
POCKET = [f"2 Card{n} {printing}\n" for n, printing in enumerate(POCKET_SETS)]


@pytest.mark.parametrize(
    "text",
    [
        "".join(["Energy: Water\n", *POCKET]),
        "".join([*POCKET[:4], "\n", *POCKET[4:], "\nEnergy: Fire, Water"]),
        "".join(["Pokémon: 8\n", *POCKET[:4], "\nTrainer: 12\n", *POCKET[4:]]),
    ],
    ids=range(3),
)
def test_pocket_is_told_by_its_sets(text):
    deck = Deck.parse(text)
    assert (deck.game, counts(deck.main)) == ("pocket", {f"Card{n}": 2 for n in range(10)})
    assert ask(deck, "card4 >= 1", tag="basic=Card0; Card2").fraction == Fraction(16339, 38760)


def test_twenty_cards_with_no_sets_could_be_of_either_game():
    text = "Pokémon:\n" + "".join(f"2 Card{n} #basic\n" for n in range(10))
    with pytest.raises(OptionError, match="Pokémon TCG Pocket or Pokémon"):
        ask(text, "basic")
    assert [ask(text, "basic", game=game).mean for game in ("pocket", "pokemon")] == [5, 7]
