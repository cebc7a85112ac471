"""Input that could pass for something else, and so give a plausible wrong number."""

import pytest

from deckodds import Deck, DeckOddsError, ask, draw
from deckodds.tcg.data import store
from tests.cards import CARDS, as_lines, card

YDK = "#main\n" + "8633261\n35844558\n" * 3 + "#extra\n9940036\n!side\n"
FETCH = "{T}, Sacrifice this: Search your library for a Swamp card, put it onto the battlefield."
POOL = "{T}: Add one mana of any type that a land you control could produce."
LANDS = [
    card("Mire", "Land", text=FETCH),
    card("Pool", "Land", text=POOL, produced_mana=list("WUBRG")),
    card("Tomb", "Land", text="Each land is a Swamp in addition to its other land types."),
]


@pytest.fixture
def cards(tmp_path):
    path = tmp_path / "cards.jsonl"
    path.write_text(as_lines([*CARDS, *LANDS]), encoding="utf-8")
    return path


def count(deck, question, **options):
    return ask(deck, f"{question} in card 1", size=40, **options).mean * 40


def said(deck, question, **options):
    reading = ask(deck, question, size=40, **options).reading
    return "\n".join([*reading.terms, *reading.deal])


@pytest.mark.parametrize(
    ("deck", "question", "options", "words"),
    [
        (YDK, "8633261 >= 1 and 35844557 >= 1", {}, 'Did you mean "35844558"'),
        (YDK, "9940036 >= 1", {}, "in the extra deck"),
        (YDK, "8633261+ 35844558", {}, "is a card"),
        (YDK, "x", {"tag": "x=8633261 35844558"}, "8633261; 35844558"),
        ("4 Ash", "ash and 3 >= 1", {}, "plain numbers"),
        ("4 Ash", "most(name) >= 2", {}, "most(name, not other)"),
        ("4 Ash", "distinct(not Ash)", {}, "distinct(not Ash and not other)"),
        ("4 Ash", "ash", {"tag": "x=2 Ash", "hold": "Ash"}, "Ash not #x"),
        ("4 Bolt #burn, cheap", "burn", {}, "#burn #cheap"),
        ("Commander\n1 Ash\n30 Forest", "forest", {}, "says Deck"),
        ("standard", "[rank == A]", {"size": None, "hand": 5}, "Write 14"),
        ("24 land and 4 bolt", "land", {}, "24 land, 4 bolt"),
        ("24 land 4 bolt", "land", {}, "24 land, 4 bolt"),
        ("24 land + 4 bolt", "land", {}, "24 land, 4 bolt"),
        ("24 land, -4 bolt", "land", {}, "24 land, 4 bolt"),
        ("24 land, 2.5 bolt", "land", {}, "24 land, 4 bolt"),
        ("land=24, bolt=4", "land", {}, "24 land, 4 bolt"),
    ],
)
def test_refusals(deck, question, options, words):
    with pytest.raises(DeckOddsError) as caught:
        ask(deck, question, **{"size": 40, **options})
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "name",
    ["Jinzo #7", "Level 4 monster", "Pikachu SVI 25", "Number 39: Utopia", "7 Colored Fish"],
)
def test_names_may_hold_numbers(name):
    found = Deck.parse(f"2 {name} #key // best, 3 land").main[0]
    assert (found.name, found.tags) == (name, ("key",))


def test_a_type_is_what_the_list_marks_and_what_data_shows(cards):
    assert count("20 Mountain, 4 land", "land") == pytest.approx(24)
    assert count("2 A #land, 3 B #lands, 4 C", "land") == pytest.approx(5)
    assert count("2 A #land, 4 C", "nonland") == count("2 A #land, 4 C", "[not land]")
    text = said("4 Spark #land, 2 Ridge", "land", cards=cards)
    assert "land: 6 cards" in text
    assert 'by card data: "Ridge"' in text
    assert 'card data does not: "Spark"' in text


def test_a_generic_list_opens_no_cache(monkeypatch):
    monkeypatch.delattr(store, "read")
    assert count("11 land, 4 bolt #burn", "[land or burn]") == pytest.approx(15)


def test_the_legend_counts_each_deck_and_what_is_gone(cards):
    options = {"pile": {"opp": (7, "9 Ridge, 9 Bear")}, "cards": cards, "gone": ["land"]}
    text = said("17 land", "land in opening > land in opp", **options)
    assert "land: 16 cards (1 gone), and 9 cards in the deck of opp" in text


def test_headings():
    deck = Deck.parse("Lands\n24 Mountain\n\n20 Spark\nInstants and Sorceries\n16 Opt")
    assert deck.main[2].tags == ("Instants and Sorceries",)
    assert any("also tags the 20 cards" in note for note in deck.notes)


def test_lands_that_depend_on_others(cards):
    deck = "1 Swamp, 4 Mire, 2 Pool, 3 Forest"
    assert count(deck, "source(U)", cards=cards) == 0
    assert count(deck, "[source(B) and not basic]", cards=cards) == pytest.approx(6)
    assert "source(B): 2 cards" in said(deck, "source(B)", cards=cards, gone="Swamp")
    assert "may be too high" in said(deck, "castable(BB)", cards=cards)
    assert "may be too high" not in said(deck, "castable(B)", cards=cards)
    assert "other lands is not counted: Tomb" in said("1 Tomb", "source(B)", cards=cards)


def test_cards_may_be_lists_and_pick_their_copies():
    assert count("4 A, 3 B", "x", tag={"x": ["A", "2 B"]}) == pytest.approx(6)
    assert "x: 2 cards;" in said("4 A", "x", tag="x=2 A", gone="A not #x").replace("\n", ";")


def test_a_lists_own_other_has_a_name():
    assert ask("36 other, 4 Ash", "most(name) >= 2").probability == 1


def test_draw_takes_the_games_size():
    games = [None, "commander", "hearthstone", "onepiece", "bridge", "yugioh"]
    assert [draw(game=game).size for game in games] == [60, 99, 30, 50, 52, 40]


def test_what_cannot_be_a_list_is_refused():
    with pytest.raises(DeckOddsError, match="not the path"):
        Deck.read(None)
    with pytest.raises(DeckOddsError, match="200,000 lines"):
        Deck.parse("#\n" * 300_000)


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("hcp(spades and hearts) >= 5", {}, "spades or hearts"),
        ("hcp", {"hold": "north=AK32.K54.J98"}, "four parts"),
        ("hcp", {"hold": "north=AKxx.Kxx.Jxx.xxx"}, "four parts"),
        ("hcp", {"gone": "As"}, 'hold="west=As"'),
        ("pair >= 2", {"game": "poker"}, "two_pair"),
        ("flush in a+b", {"game": "poker", "pile": ["a=2", "b=5"], "hold": "AhKh"}, "which pile"),
    ],
)
def test_refusals_on_the_standard_deck(question, options, words):
    with pytest.raises(DeckOddsError) as caught:
        ask("standard", question, **{"game": "bridge", **options})
    assert words in str(caught.value)


def test_a_partnership_by_its_initials():
    answer = ask("standard", "hcp >= 25 in ns", game="bridge")
    assert answer.reading.question == "hcp >= 25 in north+south"


@pytest.mark.parametrize("hand", ["SAQ32 HK54 DJ98 C762", "♠AK32 ♥Q54 ♦J108 ♣762", "As Ks Qh Jd"])
def test_hands_by_suit(hand):
    size = 4 if hand.startswith("As") else 13
    assert ask("standard", "hcp", hand=size, hold=hand).mean == 10


def test_piles_of_a_built_in_deck_need_no_opening_hand():
    piles = {f"p{seat}": 5 for seat in range(10)}
    assert ask("standard", "ace in p9", game="poker", pile=piles).mean == pytest.approx(5 / 13)
