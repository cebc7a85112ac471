from fractions import Fraction

import pytest

from deckodds import ask
from deckodds.commands.bridge.split import split
from deckodds.table.deck import Deck


def test_equal_hands_have_one_row_for_both_ways_round(cli_json):
    data = cli_json("bridge", "split", 5)
    assert not data["ordered"]
    assert [(r["key"], r["fraction"], r["cases"]) for r in data["rows"]] == [
        ("3-2", "78/115", 20),
        ("4-1", "13/46", 10),
        ("5-0", "9/230", 2),
    ]
    assert data["rows"][0]["specific"]["fraction"] == "39/1150"


def test_unequal_hands_keep_their_order():
    found = split(4, vacant=(7, 11))
    west = ask(Deck.parse("4 trump", size=18), "trump", hand=7).distribution
    assert found.ordered
    assert {row.key: row.fraction for row in found.rows} == {
        f"{row.value}-{4 - row.value}": row.fraction for row in west
    }
    assert found.rows[1].any_order.fraction == west[1].fraction + west[3].fraction


def test_two_suits_are_not_independent(cli_json):
    data = cli_json("bridge", "split", 5, 6)
    both, either = (Fraction(data[key]["fraction"]) for key in ("both", "either"))
    assert (round(both, 4), round(either, 4)) == (Fraction("0.2475"), Fraction("0.7861"))
    rows = {row["key"]: row for row in data["rows"]}
    assert Fraction(rows["3-2 and 3-3"]["fraction"]) == both
    assert "specific" not in rows["3-2 and 4-2"]  # Long in both suits is rarer than one each.


def test_a_table_too_long_to_give_hand_by_hand_is_merged_and_says_so():
    found = split(9, 9, vacant="13 12 11")
    assert not found.ordered
    assert "any order" in found.notes[0]
    assert sum(row.fraction for row in found.rows) == 1
    assert {row.specific for row in found.rows} == {None}


def test_an_impossible_split_has_no_row():
    assert [row.key for row in split(4, vacant="1,13").rows] == ["1-3", "0-4"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("14", "from 1 to the limit of 13"),
        ("5 0", "from 1 to the limit of 13"),
        ("3-2", "a whole number"),
        ("5 --vacant 13", "two or three numbers"),
        ("5 --vacant 13,13,13,13", "two or three numbers"),
        ("5 --vacant 14,13", "limit of 13"),
        ("5 --vacant 13,", "a whole number"),
        ("5 4 --vacant 4,4", "9 missing cards cannot fit in 8 vacant places"),
    ],
)
def test_refusals(arguments, message, cli):
    outcome = cli("bridge", "split", *arguments.split())
    assert outcome.status == 2
    assert message in outcome.err


def test_named_cards_get_a_row_for_each_layout():
    rows = {row.key: row.fraction for row in split("QJ32").rows}
    assert (len(rows), sum(rows.values())) == (16, 1)
    assert rows["QJ-32"] == split(4).rows[1].specific.fraction
    assert len(split("432", vacant=(13, 13, 13)).rows) == 27


def test_low_cards_share_a_row():
    rows = {row.key: row for row in split("qxx", vacant=(7, 11)).rows}
    assert (rows["Qx-x"].cases, rows["void-Qxx"].cases) == (2, 1)
    assert sum(row.fraction for key, row in rows.items() if key[0] == "Q") == Fraction(7, 18)
    assert split("10").cards is None


def test_named_cards_are_of_one_suit_and_few():
    with pytest.raises(ValueError, match="second suit"):
        split("QJ32", 3)
    with pytest.raises(ValueError, match="Write x"):
        split("AKQJT987654")
