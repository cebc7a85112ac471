"""Lists as people really save them: odd headings, codes among words, and wrong encodings."""

import subprocess
import sys
from fractions import Fraction

import pytest

from deckodds import Deck, DeckError, ask
from tests.tcg.formats.reading import counts, noted, sizes, spells, tags

SIXTY = spells(36) + "24 Forest\n"
NINETY_NINE = spells(64, 1) + "35 Forest\n"
HEARTHSTONE = "AAECAQcCrwSRvAIOHLACkQP/A44FqAXUBaQG7gbnB+8HgrACiLACub8CAA=="
YDKE = "ydke://o6lXBaOpVwWjqVcF!!!"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("COMMANDER: 1 Some Legend\n99 Forest", (99, 0, 0, 1)),
        ("Commander: Boss, the Big\n99 Forest", (99, 0, 0, 1)),
        ("Commander: Boss\nSol Ring\nForest", (2, 0, 0, 1)),
        (f"Commander: Boss\n1 Boss\n{NINETY_NINE}", (99, 0, 0, 1)),
        ("99 Forest\nCommander: 1x Boss", (99, 0, 0, 1)),
        ("60 Island\nSideboard: 2 Opt", (60, 2, 0, 0)),
        ("60 Island\nSideboard: 2 Opt, 1 Fog\n3 Elf", (60, 6, 0, 0)),
        ("Sideboard: 2 Opt\n60 Island", (60, 2, 0, 0)),
        ("Companion: Cat\n4 Opt\n56 Island", (60, 1, 0, 0)),
        ("60 Island\nSideboard: 2 cards\n2 Opt", (60, 2, 0, 0)),
        ("デッキ\n60 山 (M21) 269\n\nサイドボード\n2 ショック (M21) 159", (60, 2, 0, 0)),
        ("統率者\n1 王 (M21) 1\n\nデッキ\n99 山 (M21) 269", (99, 0, 0, 1)),
        ("Колода\n60 Гора\nРезерв\n2 Шок", (60, 2, 0, 0)),
        ("mine.deck\n[general]\nconstructed\n[main]\n60 Island", (60, 0, 0, 0)),
        (f"{NINETY_NINE}\nSIDEBOARD:\n1 Opt\n\n1 Some Legend", (99, 1, 0, 1)),
        (f"{SIXTY}\nSIDEBOARD:\n1 Opt\n\n1 Fog", (60, 2, 0, 0)),
        (f"{SIXTY}\nPlanar Deck\n1 Naya\n1 Jund", (60, 0, 0, 0)),
        (f"{SIXTY}\n// Scheme Deck\n2 Plot", (60, 0, 0, 0)),
        (f"{SIXTY}Plane (1)\n1 Naya\nPhenomenon (1)\n1 Rift", (60, 0, 0, 0)),
        ("count,name,type\n60,Forest,Land\n1,Naya,Plane — Alara\n1,Plot,Scheme", (60, 0, 0, 0)),
        (f"{spells(56)}4 Jet #plane", (60, 0, 0, 0)),
        (f"{spells(36)}\n24 Forest\n\n1 Opt", (61, 0, 0, 0)),
        (f"{SIXTY}\n1 Island", (61, 0, 0, 0)),
        (f"24 Forest\n{spells(28)}\n{spells(9, name='Rock')}", (61, 0, 0, 0)),
        (f"{SIXTY}\n1 Opt", (60, 1, 0, 0)),
    ],
    ids=range(25),
)
def test_zones(text, expected):
    assert sizes(Deck.parse(text)) == expected


def test_a_type_may_share_a_line_with_its_card():
    assert tags(Deck.parse("Lands: 20 Forest\n4 Bog\nCreatures: 4 Elf")) == {
        "land": 24,
        "creature": 4,
    }
    assert tags(Deck.parse("[general]\n4 Opt\n[lands]\n2 Bog")) == {"general": 4, "land": 2}


def test_a_title_that_starts_with_a_number_is_not_taken_for_cards():
    deck = Deck.parse("Deck: 8 Rack\n4 Opt\n2 Fog")
    assert (deck.title, deck.size) == ("8 Rack", 6)


def test_a_comma_before_a_number_may_be_in_a_name():
    assert counts(Deck.parse("1 Big Apple, 3 a.m.\n59 Island").main)["Big Apple, 3 a.m."] == 1
    assert counts(Deck.parse("1 Go, 2 Go (ABC) 1\n59 Island").main)["Go, 2 Go"] == 1
    assert Deck.parse("24 land, 4 bolt\n6 opt").size == 34
    assert Deck.parse("4 Opt (XLN) 65, 4 Fog (M10) 1\n2 Bog").size == 10
    assert noted(Deck.parse("1 Go, 2 Go\n59 Island\n1 Opt"), "read as several cards")


@pytest.mark.parametrize("line", ["4  (GRN) 259", "4 [GRN:259]", "4 (grn) 259 *F*", "4 (GRN)"])
def test_a_line_with_no_name_is_refused(line):
    with pytest.raises(DeckError, match=r"Line 1.*no card name"):
        Deck.parse(f"{line}\n56 Island (GRN) 261")


def test_a_code_of_another_game_is_not_a_card():
    with pytest.raises(DeckError, match="looks like a deck code"):
        Deck.parse("# My deck\nCEBAIAIFB4WDANQIAEAQGDAUDAQSIJZUAIAQCBIFAEAQCBAA")


@pytest.mark.parametrize(("code", "size"), [(HEARTHSTONE, 30), (YDKE, 3)])
@pytest.mark.parametrize("form", ["{} My Deck", "# {}", "#{}", "// {}", "Code: {}", "`{}`"])
def test_a_code_may_stand_among_words(code, size, form):
    deck = Deck.parse(form.format(code))
    assert (deck.size, deck.title) == (size, "My Deck" if "My" in form else "")


def test_a_name_after_a_link_and_a_code_in_a_lists_comment():
    assert Deck.parse(f"{YDKE}My+Deck").title == "My Deck"
    for code in (HEARTHSTONE, YDKE):
        assert counts(Deck.parse(f"# from {code}\n2 Imp").main) == {"Imp": 2}


POKEMON = "Pokémon: 4\n4 Flabébé FLI 83\n\nTrainer: 4\n4 Boss’s Plan PAL 1\n"


@pytest.mark.parametrize(
    "encodings", [["cp1252"], ["latin-1"], ["mac-roman"], ["latin-1", "latin-1"]], ids=str
)
def test_text_that_was_opened_in_the_wrong_encoding(encodings):
    text = POKEMON
    for encoding in encodings:
        text = text.encode().decode(encoding)
    assert Deck.parse(text) == Deck.parse(POKEMON)


def test_letters_that_are_lost_are_reported():
    deck = Deck.parse(POKEMON.replace("é", "\ufffd"))
    assert (deck.game, tags(deck)["pokemon"]) == ("pokemon", 4)
    assert noted(deck, "wrong encoding")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("ショック", "cp932"),
        ("Šťastný", "cp1250"),
        ("Séance à l’été", "cp1252"),
        ("Æther", "cp1252"),
        ("Negação", "cp1252"),
        ("Błyskawica", "cp1250"),
        ("Молния", "cp1251"),
    ],
)
def test_code_pages(tmp_path, name, encoding):
    (tmp_path / "deck").write_bytes(f"4 {name}\n2 Island".encode(encoding))
    assert counts(Deck.read(tmp_path / "deck").main)[name] == 4


def test_a_polish_list_answers_to_its_names(tmp_path):
    (tmp_path / "deck").write_bytes("4 Błyskawica\n20 Góra\n36 Żółw\n".encode("cp1250"))
    assert ask(tmp_path / "deck", "Błyskawica >= 1").fraction == Fraction(38962, 97527)


def test_a_name_that_was_misread_by_an_accent_still_answers(tmp_path):
    """In a file this short, nothing tells û in Windows-1252 from ű in Windows-1250."""
    (tmp_path / "deck").write_bytes("4 Nazgûl\n56 Island".encode("cp1252"))
    assert ask(tmp_path / "deck", "Nazgûl >= 1").fraction == Fraction(38962, 97527)


@pytest.mark.parametrize("name", ["Negação", "IRMÃ", "Séance à l’été", "Ｎｏ．３９ 希望"])
def test_real_words_are_not_mended(name):
    assert counts(Deck.parse(f"4 {name}\n2 Island").main) == {name: 4, "Island": 2}


@pytest.mark.parametrize(
    "text",
    [
        "count,name\n４,Opt\n２０,Island",
        'name;qty\nOpt;"４"\nIsland;２０',
        "４ Opt\n２０ｘ Island",
        "Opt ×４\nIsland ｘ２０",
    ],
)
def test_full_width_digits_are_counts(text):
    assert counts(Deck.parse(text).main) == {"Opt": 4, "Island": 20}


def test_a_typed_list_loads_no_library_for_encodings():
    script = (
        "import sys, deckodds; deckodds.ask('4 Opt, 56 Fog', 'opt')"
        "; print({'chardet', 'ftfy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("line", ["\x1b[1;32m24 Forest\x1b[0m", "24 Forest\0"])
def test_what_a_terminal_or_an_export_leaves_in_a_line(tmp_path, line):
    (tmp_path / "deck").write_text(f"{spells(36, 1)}{line}\n")
    assert counts(Deck.read(tmp_path / "deck").main)["Forest"] == 24


def test_a_count_that_a_spreadsheet_shows_with_an_exponent():
    assert counts(Deck.parse("count,name\n2.40E+01,Forest").main) == {"Forest": 24}
    with pytest.raises(DeckError, match="not a whole number"):
        Deck.parse("count,name\n2.45E+01,Forest")
