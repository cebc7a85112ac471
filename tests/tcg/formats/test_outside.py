"""The exports of Riftbound, Star Wars Unlimited, Digimon, Marvel Snap and One Piece."""

import base64
import json

import pytest

from deckodds import Deck, DeckError, OptionError, ask
from tests.tcg.formats.reading import counts, noted, sizes, spells, tags

UNITS = spells(39, 3, "Unit")
FIELDS = "1 Hill\n1 Dale\n1 Ford\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Legend:\n1 Boss\n\nChampion:\n1 Hero\n\nMainDeck:\n{UNITS}\nBattlefields:\n{FIELDS}\n"
        "Runes:\n12 Order Rune\n\nSideboard:\n2 Spare",
        f"Legend\n1 Boss\nChampion\n1 Hero\nMain Deck\n{UNITS}Sideboard\n2 Spare\n"
        f"Rune Pool (12)\n7 Calm Rune\n5 Mind Rune\nBattlefields (3)\n{FIELDS}",
        f"1 Boss\n\n1 Hero\n\n{UNITS}\n{FIELDS}\n12 Order Rune\n\n2 Spare",
        f"1 Boss\n1 Hero\n2 Hero\n{spells(37, 3)}{FIELDS}12 Order Rune\n2 Spare",
    ],
    ids=range(4),
)
def test_riftbound(text):
    deck = Deck.parse(text)
    assert (deck.game, sizes(deck)) == ("riftbound", (39, 2, 15, 2))
    assert counts(deck.commander) == {"Boss": 1, "Hero": 1}


def test_riftbound_codes():
    codes = ["OGN-001-1", "OGN-002-1", *[f"OGN-1{n // 3:02}-{1 + n % 2}" for n in range(39)]]
    codes += ["OGN-291-1", "OGN-292-1", "OGN-293-1", *["OGN-214-1"] * 12]
    deck = Deck.parse(" ".join(codes))
    assert (sizes(deck), counts(deck.main)["OGN-100"]) == ((39, 0, 15, 2), 3)
    with pytest.raises(DeckError, match="in that order"):
        Deck.parse(" ".join(reversed(codes)))


def test_a_champion_among_the_forty_is_pointed_out(cli_json):
    text = f"Legend:\n1 Boss\nDeck:\n{UNITS}1 Hero\nRunes:\n12 Order Rune"
    assert "Chosen Champion" in cli_json("deck", text)["notes"][0]
    assert cli_json("deck", text, "--commander", "Hero")["size"] == 39


@pytest.mark.parametrize("word", ["Legends", "Base", "Runes", "Champion", "Eggs", "Battlefields"])
def test_in_another_game_these_headings_are_still_tags(word):
    deck = Deck.parse(f"{word}:\n1 Thing\nLegend:\n1 Hero\nLands:\n58 Forest")
    assert (deck.size, tags(deck)[word]) == (60, 1)


def test_a_game_that_is_given_takes_its_cards_out(cli_json):
    listing = cli_json("deck", f"Base:\n1 Camp\nUnits:\n{spells(50, 3)}", "--game", "swu")
    assert (listing["size"], listing["zones"]["commander"]) == (50, 1)


def test_star_wars_unlimited():
    cards = spells(47, 3).replace(" Spell", " | Spell")
    melee = f"Leaders\n1 | Boss | Of All\n\nBase\n1 | Camp\n\nDeck\n3 | Ace | Bold Pilot\n{cards}"
    plain = f"Leader:\n1 Boss\n\nBase:\n1 Camp\n\nMain Deck:\n3 Ace\n{spells(47, 3)}"
    sheet = "count,name,type\n1,Boss,Leader\n1,Camp,Base\n3,Ace,Unit\n47,Troop,Unit"
    for text in (melee, plain, sheet):
        deck = Deck.parse(text)
        assert (deck.game, sizes(deck)) == ("swu", (50, 0, 0, 2))
        assert ask(deck, "ace", hand=1).fraction * 50 == 3
    assert ask(melee, "ace_bold_pilot", hand=1).fraction * 50 == 3


EGGS = [(4, "Tinymon", "BT5-001"), (1, "Weemon", "EX4-004")]
DIGIMON = [(4, "Bigmon", f"BT5-0{n}") for n in range(20, 31)]
DIGIMON += [(4, "Firstmon (X Antibody)", "EX1-001"), (2, "Kid", "ST15-08")]


@pytest.mark.parametrize(
    "form",
    ["{0} {1} {2}", "{2} {1} {0}", "{0} ({2})", "{0} {1}   (DCG) ({2})", "{0}x{2}", "{1} {2} {0}"],
)
def test_digimon_eggs_are_told_by_their_numbers(form):
    deck = Deck.parse("\n".join(form.format(*card) for card in DIGIMON[:5] + EGGS + DIGIMON[5:]))
    assert (deck.game, sizes(deck)) == ("digimon", (50, 0, 5, 0))
    assert noted(deck, "EX4-004")
    assert ask(deck, '"ST15-08"', hand=1).fraction * 50 == 2


def test_digimon_eggs_that_are_marked_or_in_doubt():
    main = "".join(f"{count} {name} {number}\n" for count, name, number in DIGIMON)
    for eggs in ("// Egg Deck\n3 Oddmon P-148", "3 Oddmon P-148 #egg", "3 Oddmon P-148"):
        assert sizes(Deck.parse(f"// Digimon DeckList\n{main}{eggs}")) == (50, 0, 3, 0)
    with pytest.raises(DeckError, match="2 cards over 50"):
        Deck.parse(main.replace("ST15-08", "P-100") + "2 Oddmon P-148")
    numbers = [number for count, _, number in EGGS + DIGIMON for _ in range(count)]
    assert sizes(Deck.parse(json.dumps(["Exported from a site", *numbers]))) == (50, 0, 5, 0)
    assert Deck.parse("4 Fighter BT1-001\n47 Rival BT1-030").game is None


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def test_marvel_snap():
    comments = "# (1) Ant Hero\n# (6) Big One\n#\n"
    long = encoded(json.dumps({"Cards": [{"CardDefId": "AntHero"}, {"CardDefId": "BigOne"}]}))
    short = encoded("AntHr7,BgOn6")
    for code in (long, short, encoded('{"Cards":[]}'), ""):
        deck = Deck.parse(f"{comments}{code}\n#\n# To use this deck, copy it.")
        assert [(card.name, card.attributes["cost"]) for card in deck.main] == [
            ("Ant Hero", 1),
            ("Big One", 6),
        ]
        assert deck.game == "snap"
    assert counts(Deck.parse(long).main) == {"AntHero": 1, "BigOne": 1}
    assert noted(Deck.parse(f"# (1) Ant Hero\n{long}"), "do not agree")
    with pytest.raises(DeckError, match="not their names"):
        Deck.parse(f"# (1) Ant Hero\n{short}")
    with pytest.raises(DeckError, match="cut short"):
        Deck.parse(long[:-9])
    assert counts(Deck.parse("# (1) early plays\n4 Opt").main) == {"Opt": 4}


@pytest.mark.parametrize("at", [0, 6, 13])
def test_a_one_piece_leader_may_stand_anywhere(at):
    lines = [*(f"4 OP01-0{n} Name" for n in range(10, 22)), "2 OP01-030 Name"]
    lines.insert(at, "1 OP01-001 Boss")
    deck = Deck.parse("\n".join(lines))
    assert (deck.size, counts(deck.commander)) == (50, {"OP01-001 Boss": 1})
    assert ask(deck, '"OP01-030"', hand=1).fraction * 50 == 2


FIFTY = spells(48, 3, "Trooper") + "2 Key Plan\n"


@pytest.mark.parametrize(
    "heading",
    ["// Leader and Base", "# Leader & Base", "Leader/Base:", "// Leaders and Bases (2)"],
)
@pytest.mark.parametrize("deck", ["\n// Ground Units\n", "// Units\n", "\n"])
def test_a_comment_or_a_joined_heading_is_a_zone(heading, deck):
    text = f"// Test deck\n//\n{heading}\n1\tCaptain, First\n1\tOutpost\n{deck}{FIFTY}"
    found = Deck.parse(f"{text}\n// Sideboard\n3\tSpare")
    assert (sizes(found), found.game) == ((50, 3, 0, 2), "swu")
    assert round(ask(found, '"Key Plan" >= 1').probability, 4) == 0.2278


@pytest.mark.parametrize(
    ("game", "apart"),
    [
        ("digimon", "// Egg Deck\n4 Egg"),
        ("swu", "# Base\n1 Outpost"),
        ("gundam", "# Resources\n10 Ore"),
    ],
)
def test_a_comment_is_a_zone_once_the_game_is_given(game, apart):
    assert ask(f"{apart}\n\n{FIFTY}", "key_plan in card 1", game=game).probability == 2 / 50


def test_comments_end_a_games_own_zones():
    runes = "6 Chaos Rune\n6 Mind Rune\n"
    text = f"// Legend\n1 Boss\n// Runes\n{runes}// Battlefields\n{FIELDS}// Units\n{UNITS}"
    assert sizes(Deck.parse(text)) == (39, 0, 15, 1)


@pytest.mark.parametrize("rest", [f"Battlefields:\n{FIELDS}Runes:\n12 Mind Rune\n", ""])
def test_a_legend_and_a_champion_on_their_headings_lines(rest):
    deck = Deck.parse(f"Legend: Hero, the Bright\nChampion: Hero, Young\n{rest}Main:\n{UNITS}")
    assert (deck.size, deck.game, len(deck.notes)) == (39, "riftbound", 1)
    assert counts(deck.commander) == {"Hero, the Bright": 1, "Hero, Young": 1}


def numbers(form, prefix):
    return "".join(
        form.format(4 if n else 2, f"{prefix}01-{n + 10:03}", f"Suit {n}") for n in range(13)
    )


@pytest.mark.parametrize(
    ("form", "resources"),
    [
        ("{} {} {}\n", "\n# Resource\n10 R-001 Resource"),
        ("{}x {}_p1\n", "// Resource Deck\n10x R-001"),
        ("{}x{} ", "10xR-001"),
        ("{0} {2} ({1})\n", "10 Resource"),
        ("{1} x{0}\n", ""),
    ],
)
def test_gundam_shuffles_no_resources(form, resources):
    deck = Deck.parse(numbers(form, "GD") + resources)
    assert (sizes(deck), deck.game) == ((50, 0, 10 if resources else 0, 0), "gundam")
    assert round(ask(deck, '"GD01-010" >= 1').probability, 4) == 0.1918


def test_a_list_that_fits_two_games_asks_which():
    text = numbers("{}x{}\n", "ST")
    with pytest.raises(OptionError, match=r'(?s)Gundam or One Piece.*game="gundam" or game="one'):
        ask(text, '"ST01-010" by turn 1')
    seen = [
        ask(text, 'number of "ST01-010" + "ST01-011"', turn=1, game=g).mean
        for g in ("gundam", "onepiece")
    ]
    assert seen == pytest.approx([6 * 6 / 50, 5 * 6 / 50])
    assert Deck.parse(f"1xST01-001\n{text}").game == "onepiece"
    assert Deck.parse(f"{text}10xR-001").game == "gundam"
