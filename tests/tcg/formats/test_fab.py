import pytest

from deckodds import Deck, ask
from tests.tcg.formats.reading import counts, sizes, tags

CARDS = [(f"Strike no{n}", "red" if n < 11 else "yellow" if n < 14 else "blue") for n in range(19)]
CARDS.append(("Strike no0", "blue"))


def lines(form):
    return "".join(form.format(*card) for card in CARDS)


FABRARY = (
    "Name: Test deck\nHero: Example, the Bold\nFormat: Classic Constructed\n\n"
    "Arena cards\n1x Iron Hat\n1x Long Blade\n\nDeck cards\n"
    + lines("3x {} ({})\n")
    + "\nMade with love at the FaBrary\nSee the full deck @ https://fabrary.net/decks/EXAMPLE\n"
)
FAB_DB = (
    "Deck build - via https://fabdb.net :\n\nClass: Brute\nHero: Example, the Bold\n"
    "Weapons: Long Blade\nEquipment: Iron Hat\n\n" + lines("[3] {} ({})\n")
)


@pytest.mark.parametrize("text", [FABRARY, FAB_DB, FAB_DB.replace("[3]", "(3)")], ids=range(3))
def test_the_hero_and_arena_cards_are_apart(text):
    deck = Deck.parse(text)
    assert (sizes(deck), deck.game, len(deck.notes)) == ((60, 0, 2, 1), "fab", 1)
    assert counts(deck.commander) == {"Example, the Bold": 1}
    assert tags(deck) == {"red": 33, "yellow": 9, "blue": 18}


@pytest.mark.parametrize(
    "text", [FABRARY, lines("3 {} ({})\n"), "n,name\n" + lines("3,{} ({})\n")], ids=range(3)
)
def test_a_name_counts_every_pitch_and_a_whole_name_one(text):
    words = ("strike_no0", '"Strike no0 (blue)"', "blue", "[pitch >= 2]")
    assert [ask(text, word, hand=60).mean for word in words] == [6, 3, 18, 27]


def test_a_few_coloured_names_make_no_game():
    deck = Deck.parse("3 Potion (red)\n3 Potion (blue)")
    assert (deck.game, counts(deck.main)) == (None, {"Potion (red)": 3, "Potion (blue)": 3})
