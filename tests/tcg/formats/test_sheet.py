import csv
import io
from fractions import Fraction

import pytest

from deckodds import Deck, DeckError
from deckodds.tcg.formats.columns import mana_value, number_in, type_tags
from tests.tcg.formats.reading import counts, noted, sizes, tags

ROWS = [
    ["Qty", "Card Name", "Type", "Mana Cost", "Category", "Set"],
    ["2", "Forest", "Basic Land — Forest", "", "", "M10"],
    ["1", "Forest", "Basic Land — Forest", "", "", "M11"],
    ["4", 'Henzie "Toolbox", Torre', "Creature", "{1}{B}{R/G}", "ramp, top end", "NCC"],
]


def saved(rows, delimiter=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [row[::-1] for row in ROWS],
        [[cell.upper() for cell in ROWS[0]], *ROWS[1:]],
        [["My deck", "", ""], [], ROWS[0], ["", ""], *ROWS[1:], ["7", "Total"]],
        [["", *row, ""] for row in [*ROWS[:2], ROWS[0], *ROWS[2:], ["7"]]],
    ],
    ids=["plain", "reversed", "upper", "title", "margins"],
)
def test_a_sheet_however_it_is_saved(rows, delimiter):
    forest, henzie = Deck.parse(saved(rows, delimiter)).main
    assert (forest.name, forest.count, forest.tags) == ("Forest", 3, ("basic", "land", "forest"))
    assert forest.attributes == {"mv": 0}
    assert (henzie.name, henzie.count) == ('Henzie "Toolbox", Torre', 4)
    assert henzie.tags == ("creature", "ramp", "top end")
    assert henzie.attributes == {"mv": 3, "mana_cost": "{1}{B}{R/G}"}


@pytest.mark.parametrize(
    "text",
    [
        "name,count,board\nA,4,main\nB,2,Sideboard\nC,1,maybeboard",
        "name,count,sideboard,maybeboard\nA,4,no,\nB,2,TRUE,\nC,1,,x",
        "name,count,tags\nA,4,\nB,2,Sideboard\nC,1,Maybeboard",
        "name,count\nA,4\nSideboard,\nB,2\nMaybeboard\nC,1",
    ],
)
def test_zones(text):
    assert sizes(Deck.parse(text)) == (4, 2, 0, 0)


def test_other_columns_are_attributes():
    deck = Deck.parse("Name;Count;CMC;Power Level;Colour;Type\nA;4,0;2;1,5;red;Hand trap")
    assert deck.main[0].attributes == {"mv": 2, "power_level": Fraction(3, 2), "colour": "red"}
    assert (tags(deck), deck.game) == ({"Hand trap": 4}, None)


def test_without_a_count_column_a_row_is_a_card():
    deck = Deck.parse("name,type\nA,Lands\nA,Lands")
    assert (counts(deck.main), tags(deck)) == ({"A": 2}, {"land": 2})
    assert noted(deck, "no count column")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,count\nA,4\n\nB,", "Line 4.*no count"),
        ("name,count\nA,2.5", "Line 2.*not a whole number"),
        ("count,name\n4,Kiki-Jiki, Mirror Breaker", "more cells"),
        ("count,name\n4,A\n2,", "Line 3.*no card name"),
        ('count,name\n4,"A\n2,B', "Line 2.*quotes"),
        ("name,stock\nA,4\nB,2", 'column "stock"'),
        ("#,name\n1,A\n2,B\n3,C", 'column "#"'),
        ("name,count,name,count\nA,1,B,2", "two columns"),
        ("name,count,board\nA,4,binder", "not a part of a deck"),
        ("name,count,sideboard\nA,4,1", "whether this row is shuffled"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DeckError, match=message):
        Deck.parse(text)


@pytest.mark.parametrize(
    ("cost", "types", "value"),
    [
        ("{X}{2/W}{U/P}{10}", "Sorcery", 13),
        ("2RR", "", 4),
        ("{1}{R} // {W}", "Instant // Instant", 3),
        ("{2}{R} // {1}{R}", "Creature — Giant // Instant — Adventure", 3),
        ("{1}{R} // {W}", "", None),
        ("", "Creature", None),
        ("cheap", "Creature", None),
    ],
)
def test_mana_values(cost, types, value):
    assert mana_value(cost, types) == value


def test_only_the_front_face_gives_types():
    assert type_tags("Instant // Land") == ["instant"]


@pytest.mark.parametrize(
    ("cell", "delimiter", "number"),
    [
        ("$1,200.75", ",", "1200.75"),
        ("1.200,75 €", ";", "1200.75"),
        ("2.5e-01", ",", "0.25"),
        ("1,200", ",", "1200"),
        ("0,125", ";", "0.125"),
        ("1.200", ";", None),
        ("1/2", ",", None),
    ],
)
def test_numbers(cell, delimiter, number):
    assert number_in(cell, delimiter) == (number and Fraction(number))
