import random
import subprocess
import sys

import pytest

from deckodds import Deck, DeckError, DeckOddsError
from tests.tcg.formats.reading import counts, noted, sizes, spells, tags

SIXTY = spells(36) + "24 Forest\n"
NINETY_NINE = spells(64, 1) + "35 Forest\n"


@pytest.mark.parametrize(
    "line",
    [
        "4x Fire // Ice",
        "4 x Fire // Ice",
        "4X Fire // Ice",
        "4× Fire // Ice",
        "4xFire // Ice",
        "x4 Fire // Ice",
        "Fire // Ice x4",
        "Fire // Ice 4x",
        "- 4 Fire // Ice",
        "4\tFire // Ice",
        "Fire // Ice\t4",
        "4;Fire // Ice;;",
        '"Fire // Ice",4',
        "4\u00a0Fire // Ice\u200b",
        "4 Fire // Ice (PLST) EMA-195 *F*",
        "4x Fire // Ice (mh2) 290 *E* ^Have,#37d67a^",
        "4 [MH2:290] Fire // Ice",
        "4 [MH2#290] Fire // Ice",
        "    4 [] Fire // Ice",
        "4 Fire // Ice|MH2|1",
        "4 Fire // Ice <retro> [MH2] (F)",
    ],
)
def test_ways_to_write_a_line(line):
    deck = Deck.parse(f"2 Island\n{line}\n")
    assert counts(deck.main) == {"Island": 2, "Fire // Ice": 4}
    assert tags(deck) == {}


def test_a_capital_x_is_a_name_unless_every_line_has_it():
    assert "X Marks the Spot" in counts(Deck.parse("1 X Marks the Spot\n2 Island").main)
    assert counts(Deck.parse("1 X Opt\n2 X Island").main) == {"Opt": 1, "Island": 2}


def test_headings_are_singular_tags():
    deck = Deck.parse(
        "Commander (1)\n1 Boss\nLands (3)\n2 Forest\n\n1 Bog\nSorceries\n2 Rite\n"
        "Card Draw:\n4 Opt\nSideboard\nCreatures (1)\n1 Bear\nInstants (1)\n1 Fog"
    )
    assert tags(deck) == {"land": 3, "sorcery": 2, "Card Draw": 4}
    assert sizes(deck) == (9, 2, 0, 1)


def test_a_heading_may_lead_with_its_count():
    deck = Deck.parse("6 LANDS\n4 Forest\n2 Bog\n4 CREATURES\n4 Bear\nSIDEBOARD\n1 Fog")
    assert (sizes(deck), tags(deck)) == ((10, 1, 0, 0), {"land": 6, "creature": 4})
    assert Deck.parse("8 lands\n4 Bolt\n4 Shock").size == 16
    assert Deck.parse("24 lands\n20 creatures\n16 spells").size == 60


@pytest.mark.parametrize("heading", ["2 Sideboard", "# Sideboard cards", "--- SIDEBOARD (2) ---"])
def test_ways_to_head_a_sideboard(heading):
    assert sizes(Deck.parse(f"Deck: Mine\n4 Maindeck\n4 Opt\n{heading}\n2 Fog")) == (4, 2, 0, 0)


def test_a_comment_that_is_nearly_a_heading_is_reported():
    assert noted(Deck.parse("4 Opt\n// Sideboard ideas\n2 Fog"), "below line 2")


@pytest.mark.parametrize(
    ("below", "expected"),
    [
        ("// Sideboard ideas\n5 Fog", (60, 5, 0, 0)),
        ("Sideboard (against control):\n5 Fog", (60, 5, 0, 0)),
        ("# Maybeboard, if I can afford them\n5 Fog", (60, 0, 0, 0)),
        ("// Sideboard & Maybeboard\n5 Fog", (60, 5, 0, 0)),
        ("Sideboard\n10 Fog\nLands\n5 Cave", (60, 15, 0, 0)),
        ("// Sideboard ideas\n20 Fog", (80, 0, 0, 0)),
    ],
)
def test_the_size_tells_whether_a_doubtful_line_ends_the_deck(below, expected):
    assert sizes(Deck.parse(f"{spells(36)}24 Forest\n{below}")) == expected


def test_a_heading_with_the_wrong_count_is_reported():
    deck = Deck.parse("Land (40)\n38 Forest\nCreature (2)\n2 Bear")
    assert tags(deck) == {"land": 38, "creature": 2}
    assert noted(deck, 'Line 1, "Land (40)", has 38 cards under it')


def test_comments_are_tags_only_where_they_sort_the_list():
    deck = Deck.parse("// 2 Lands\n2 Forest\n//Ramp\n1 Sol Ring\n\n1 Opt\n// Sideboard\n1 Fog")
    assert (tags(deck), sizes(deck)) == ({"land": 2, "Ramp": 1}, (4, 1, 0, 0))
    assert tags(Deck.parse("// my deck\n2 Forest")) == {}
    assert tags(Deck.parse("# Lands\n2 Forest #land\n4 Bolt #burn")) == {"land": 2, "burn": 4}
    misplaced = Deck.parse("// SPELLS\n2 Forest\n1 Opt\n// LAND\n1 Bog")
    assert tags(misplaced) == {}
    assert noted(misplaced, "not made tags")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{SIXTY}\n{spells(15)}", (60, 15, 0, 0)),
        (f"{SIXTY}\n{spells(3)}", (60, 3, 0, 0)),
        (f"{SIXTY}\n{spells(15)}".replace("\n", "\n\n"), (60, 15, 0, 0)),
        (f"{spells(36)}\n24 Forest\n\n{spells(15)}", (60, 15, 0, 0)),
        (f"Spells (36)\n{spells(36)}Lands (24)\n24 Forest\n\n{spells(15)}", (60, 15, 0, 0)),
        (f"{spells(23, 1)}17 Forest\n\n{spells(20, 1)}", (40, 20, 0, 0)),
        (f"{NINETY_NINE}\n1 Boss", (99, 0, 0, 1)),
        (f"Commander\n1 Boss\n\n{NINETY_NINE}", (99, 0, 0, 1)),
        (f"{spells(45)}\n15 Forest", (60, 0, 0, 0)),
        (f"{spells(40)}\n{spells(20, name='Dual')}", (60, 0, 0, 0)),
        (f"{spells(50, 1)}35 Forest\n\n{spells(15, 1, 'Rock')}", (100, 0, 0, 0)),
        (f"{SIXTY}\n1 Opt\nSideboard\n2 Fog", (61, 2, 0, 0)),
        ("24 land\n\n4 bolt", (28, 0, 0, 0)),
    ],
    ids=range(13),
)
def test_what_a_blank_line_means(text, expected):
    assert sizes(Deck.parse(text)) == expected


def test_a_doubtful_blank_line_is_reported():
    deck = Deck.parse(f"{spells(40, 3)}\n{spells(14, 1, 'Fusion')}")
    assert deck.size == 54
    assert noted(deck, "14 cards after the last blank line")


def test_a_yugioh_list_of_names():
    main, extra = spells(42, 3), spells(15, 1, "Fusion")
    assert sizes(Deck.parse(f"{main}\n{extra}")) == (42, 15, 0, 0)
    deck = Deck.parse(f"{main}\n{extra}\n{spells(12, 3, 'Spare')}")
    assert (sizes(deck), deck.game) == ((42, 12, 15, 0), "yugioh")
    assert Deck.parse(f"Monsters\n{spells(30, 3)}Traps\n{spells(10, 2, 'Pit')}").game == "yugioh"


def test_categories_in_brackets():
    deck = Deck.parse(
        "1x Boss (abc) 1 [Commander{top}]\n1x Bog (abc) 2 *F* [Lands,ETB]\n"
        "1x Opt (abc) 3 [Maybeboard{noDeck}{noPrice},Draw]\n1x Fog (abc) 4 [Sideboard]\n"
        "1x Elf (abc) 5 [Cut{noDeck}]\n1x Raise (abc) 6 [Tokens]\n1x Blink (abc) 7 [ETB]"
    )
    assert (sizes(deck), tags(deck)) == ((3, 1, 0, 1), {"land": 1, "ETB": 2, "Tokens": 1})
    assert noted(deck, 'Left out 2 cards outside the deck: "Opt" and "Elf"')


def test_tokens_are_in_the_deck_only_if_it_needs_them():
    assert Deck.parse(f"{SIXTY}Tokens\n3 Goblin\nMaybeboard\n1 Opt").size == 60
    assert tags(Deck.parse(f"{spells(56)}Tokens (4)\n4 Raise")) == {"Tokens": 4}


def test_the_fields_of_forge_and_xmage():
    forge = Deck.parse("[metadata]\nName=Elves\nDeck Type=x\n[Main]\n4 Elf|M10\n[Planes]\n1 Naya")
    assert (forge.title, counts(forge.main), forge.game) == ("Elves", {"Elf": 4}, "magic")
    xmage = Deck.parse("NAME:Elves\n4 [M10:1] Elf\nSB: 1 [M10:2] Fog\nLAYOUT MAIN:(1,5)|([M10:1])")
    assert (xmage.title, sizes(xmage)) == ("Elves", (4, 1, 0, 0))
    assert Deck.parse("About\nName Elves\n4 Elf").size == 4


def test_lines_that_are_plainly_not_cards_get_a_note():
    deck = Deck.parse(f"Green Stompy\n\n{SIXTY}-----\nTotal: 60\nhttps://example.com/deck")
    assert (deck.size, deck.title) == (60, "Green Stompy")
    assert noted(deck, 'line 14, "Total: 60"')
    assert noted(deck, 'line 1, "Green Stompy"')
    assert noted(Deck.parse("4 Opt\nland"), 'line 2, "land"')


def test_without_counts_each_line_is_a_card():
    deck = Deck.parse("land\nland\nConspiracy\nCard 1\nCard 2")
    assert counts(deck.main) == {"land": 2, "Conspiracy": 1, "Card 1": 1, "Card 2": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Sol Ring\n4 Opt", "Line 1.*could be a card"),
        ("4 Opt\nForest (10)\n4 Fog", "Line 2.*could be a card"),
        ("4 Opt\n\n-2 Fog", "Line 3.*whole number"),
        ("2.5 Fog", "whole number"),
        ("1. Opt\n2. Fog", "whole number"),
        ("| Qty | Name |\n| 4 | Opt |", "Line 1"),
        ("Forest 20\nOpt 4", "could be a count"),
        ("4\tOpt\tInstant", "header row"),
        ("4 Opt\nTokens\n1 Goblin", "Line 2.*5 cards with these"),
        ('{"cards": []}', "JSON"),
        ("https://example.com/decks/1", "web address"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DeckError, match=message):
        Deck.parse(text)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("24 Forest, 36 other", None),
        (SIXTY.replace("\n", " #mine\n"), None),
        (spells(60), None),
        (spells(99, 1), None),
        ("36 Forest\n1 Sol Ring\n62 other", None),
        (SIXTY, "magic"),
        ("4 Opt (XLN) 65\n4 Fog (M10) 1", "magic"),
        (spells(64) + "35 Forest", "magic"),
        (f"Commander\n1 Boss\nDeck\n{spells(35, 1)}24 Forest", "brawl"),
        (NINETY_NINE, "commander"),
        (spells(98, 1) + "1 Command Tower", "commander"),
        (spells(60, name="Hero - Brave"), "lorcana"),
        (spells(60, 3, "Ace - Raye"), None),
        (f"Main Deck:\n{spells(40, 3)}Extra Deck:\n1 Dragon", "yugioh"),
        ("Leader\n1 Zoro (OP01-001)\nCharacter (4)\n4 Nami (OP01-016)", "onepiece"),
    ],
    ids=range(15),
)
def test_a_game_is_guessed_only_where_it_is_clear(text, game):
    deck = Deck.parse(text)
    assert deck.game == game
    assert noted(deck, "game=NAME") == (game is not None)


def test_a_commander_must_be_marked():
    unmarked = Deck.parse(f"1 Boss\n{NINETY_NINE}")
    assert unmarked.size == 100
    assert noted(unmarked, "commander=NAME")
    for mark in ("1 Boss *CMDR*", "SB: 1 Boss", "1 Boss #!Commander"):
        assert counts(Deck.parse(f"{mark}\n{NINETY_NINE}").commander) == {"Boss": 1}


def test_a_plain_list_loads_no_other_reader():
    script = (
        "import sys, deckodds; deckodds.Deck.parse('4 Opt\\n2 Fog');"
        "print([name for name in ('csv', 'xml', 'defusedxml') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_damaged_lists_give_a_deck_or_a_refusal():
    lists = [
        "About\nName X\nDeck\nLands (2)\n2 Bog (ABC) 1 [A,B] #c mv=1\n\nSB: 1 [A:1] Fog",
        'name,count,type,mana cost\n"A, b",4,Land — Bog,{1}{G}\nSideboard\nC,1,,',
        '<deck><section name="Main"><card qty="4">Opt</card></section></deck>',
        "Pokémon: 1\n4 Mew ex MEW 151\nEnergy: 1\n2 Basic {P} Energy SVE 5\nTotal: 6",
        "# 2x (1) Imp\nAAECAQcCrwSRvAIOHLACkQP/A44FqAXUBaQG7gbnB+8HgrACiLACub8CAA==",
        "#main\n12345\n!side\n678",
        "ydke://CDfpAQg36QE=!!!",
        "1xOP01-001 4xOP01-016",
    ]
    pieces = [*'\n\t,;"#[]()0²=\0{!|*<', "", "9" * 5000, "\nTokens\n", "\nAbout\n", *lists]
    rng, read = random.Random(1), 0
    for _ in range(3000):
        text = rng.choice(lists)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice((0, 1, 9)) :]
        try:
            read += Deck.parse(text).size > 0
        except DeckOddsError:
            continue
    assert 300 < read < 2700


def test_notes_name_keywords_in_python_and_are_not_repeated_beside_an_answer(cli_json):
    text = "".join(f"1 Card {n}\n" for n in range(70)) + "30 Forest\n"
    assert Deck.parse(text).notes == (
        "The game was guessed from the list: commander. game=NAME overrides it.",
        "No commander is marked, so all 100 cards are shuffled. Take it out with commander=NAME.",
    )
    assert cli_json("deck", text)["notes"] == [
        "100 cards are shuffled. If one of them is a commander, give --commander NAME."
    ]
