import json
import random

import pytest

from deckodds import Deck, DeckError, DeckOddsError
from tests.tcg.formats.reading import counts, noted, sizes, tags


def archidekt(name, quantity, *categories, **more):
    card = {"oracleCard": {"name": name}}
    return {"quantity": quantity, "categories": list(categories) or None, "card": card, **more}


def board(**cards):
    return {name: {"quantity": count, "card": {"name": name}} for name, count in cards.items()}


ARCHIDEKT = {
    "name": "Mine",
    "deckFormat": 3,
    "categories": [
        {"name": "Cut", "includedInDeck": False},
        {"name": "Sideboard", "includedInDeck": True},
    ],
    "cards": [
        archidekt("Boss", 1, "Commander"),
        archidekt("Forest", 90, "Lands"),
        archidekt("Forest", 7),
        archidekt("Rock", 2, "Ramp", "Maybeboard"),
        archidekt("Fog", 1, "Sideboard", "Ramp"),
        archidekt("Elf", 1, "Cut", "Ramp"),
        archidekt("Old", 1, "Ramp", deletedAt="2025-01-01"),
    ],
}
BOARDS = {
    "mainboard": board(Forest=97, Rock=2),
    "sideboard": board(Fog=1),
    "companions": board(Fog=1),
    "commanders": board(Boss=1),
    "maybeboard": board(Elf=1),
}
ABOUT = {"name": "Mine", "main": {"name": "Boss"}, "authorTags": {"Rock": ["Ramp"]}}
MOXFIELD_2 = ABOUT | BOARDS
MOXFIELD_3 = ABOUT | {"boards": {key: {"cards": cards} for key, cards in BOARDS.items()}}
SWUDB = {
    "metadata": {"name": "Mine"},
    "leader": {"id": "SOR_010", "count": 1},
    "secondleader": None,
    "base": {"id": "SOR_020", "count": 1},
    "deck": [{"id": f"SOR_1{n:02}", "count": 2} for n in range(25)],
    "sideboard": [{"id": "SOR_200", "count": 3}],
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("export", [ARCHIDEKT, MOXFIELD_2, MOXFIELD_3], ids=range(3))
def test_magic_exports(export, indent):
    deck = Deck.parse(json.dumps(export, indent=indent))
    assert (deck.title, deck.game, sizes(deck)) == ("Mine", "commander", (99, 1, 0, 1))
    assert (counts(deck.main), tags(deck)["Ramp"]) == ({"Forest": 97, "Rock": 2}, 2)
    assert noted(deck, 'outside the deck: "Elf"')


def test_an_export_says_when_it_is_brawl():
    for export in (ARCHIDEKT | {"deckFormat": 20}, MOXFIELD_3 | {"format": "historicBrawl"}):
        assert Deck.parse(json.dumps(export)).game == "brawl"


def test_swudb():
    deck = Deck.parse(json.dumps(SWUDB))
    assert (deck.title, deck.game, sizes(deck)) == ("Mine", "swu", (50, 3, 0, 2))
    assert Deck.parse(f"```json\n// mine\n{json.dumps(SWUDB, indent=1)}\n```") == deck


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(SWUDB, indent=1)[:-9], r"Line \d+: the JSON is broken"),
        ('{"mainboard": {"a": {"quantity": 1}}}', "no name"),
        (json.dumps({"mainboard": board(Opt=-1)}), '"Opt" has no whole number'),
        ('{"a":' * 100_000, "too deep"),
        ('["Opt"]', "not a deck from"),
    ],
    ids=range(5),
)
def test_refusals(text, message):
    with pytest.raises(DeckError, match=message):
        Deck.parse(text)


def test_any_value_in_any_place_gives_a_deck_or_a_refusal():
    rng, read = random.Random(1), 0

    def damaged(value):
        if rng.random() < 0.03:
            return rng.choice([None, True, 1.5, "", "\ud800", [], [[]], {}, {"a": 1}])
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items()}
        return [damaged(each) for each in value] if isinstance(value, list) else value

    for export in [ARCHIDEKT, MOXFIELD_2, MOXFIELD_3, SWUDB] * 150:
        try:
            read += Deck.parse(json.dumps(damaged(export))).size > 0
        except DeckOddsError:
            continue
    assert 100 < read < 550


def scryfall(name, count):
    digest = {"object": "card_digest", "name": name}
    return {"count": count, "raw_text": f"{count} {name.lower()}", "card_digest": digest}


def test_scryfall():
    unmatched = {"count": 2, "raw_text": "2 Homebrew", "card_digest": None}
    empty = {"count": 1, "raw_text": "", "card_digest": None}
    entries = {
        "commanders": [scryfall("Boss", 1)],
        "nonlands": [scryfall("Shock", 4), unmatched, empty],
        "lands": [scryfall("Mountain", 54)],
        "outside": [scryfall("Pet", 1)],
        "maybeboard": [scryfall("Fog", 3)],
    }
    deck = Deck.parse(json.dumps({"name": "Mine", "entries": entries}))
    assert counts(deck.main) == {"Shock": 4, "Homebrew": 2, "Mountain": 54}
    assert (sizes(deck), deck.title, deck.game) == ((60, 1, 0, 1), "Mine", "magic")
    plain = {"entries": {"mainboard": [scryfall("Shock", 4)], "sideboard": [scryfall("Fog", 1)]}}
    assert sizes(Deck.parse(json.dumps(plain))) == (4, 1, 0, 0)
