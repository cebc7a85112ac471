import json
import subprocess
import sys
from math import comb
from pathlib import Path

import pytest

from deckodds import poker


def test_published_counts(cli_json):
    """Each line of the file names its source."""
    for line in Path(__file__).with_name("published_counts.jsonl").read_text().splitlines():
        case = json.loads(line)
        table = cli_json("poker", "table", *case["options"].split())
        counts = {row["hand"]: int(row["count"]) for row in table["rows"]}
        assert int(table["total"]) == case["total"] == sum(counts.values())
        assert {hand: counts[hand] for hand in case["counts"]} == case["counts"]


def test_one_joker():
    table = poker.frequencies(jokers=1)  # The counts are OEIS A053080.
    counts = [13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]
    assert [row.count for row in table.rows] == counts
    assert table.royal_flush.count == 4 * (1 + 5)
    assert table.departures == (("two_pair", "three_of_a_kind"),)
    assert table.rows[-1].or_better.fraction == 1
    assert "two pair is rarer than three of a kind" in str(table)


def test_one_suit_and_five_ranks():
    assert poker.frequencies(suits=1).order_by_rarity == ("straight_flush", "flush")
    table = poker.frequencies(ranks=5)
    assert (table.counts["straight"], table.royal_flush.count) == (4**5 - 4, 4)


def test_a_huge_deck():
    table = poker.frequencies(suits=20, ranks=100, cards=10, jokers=2, decks=3)
    assert table.total == comb(6002, 10) == sum(table.counts.values())
    assert min(table.counts.values()) > 0


def test_a_wild_rank_is_named_from_the_deck():
    assert poker.frequencies(wild="deuces").counts == poker.frequencies(wild=[2, "2"]).counts
    assert poker.frequencies(wild="t").counts == poker.frequencies(wild=10).counts
    assert poker.frequencies(wild="7").counts != poker.frequencies(wild="2").counts


def test_the_grid_shows_where_a_flush_becomes_rarer_than_a_full_house(cli_json, cli):
    grid = cli_json("poker", "table", "--suits", "4", "--ranks", "11..14")
    rarer = [["flush", "full_house"] in cell["departures"] for cell in grid["cells"]]
    assert rarer == [True, True, False, False]
    assert grid["cells"][2]["counts"]["flush"] == "5108"
    assert grid["cells"][2]["total"] == "2598960"
    assert (
        "too few cards" in cli("poker", "table", "--suits", "1..2", "--ranks", 5, "--cards", 7).out
    )


@pytest.mark.parametrize("arguments", ["--cards 7", "--suits 1..3"])
def test_explain_says_where_there_is_no_product(cli, arguments):
    outcome = cli("poker", "table", "--explain", *arguments.split())
    assert (outcome.status, "only for five cards" in outcome.err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--ranks 4", "from 5"),
        ("--cards 11", "limit of 10"),
        ("--suits 1 --ranks 5 --cards 6", "cannot deal 6"),
        ("--ranks 9 --wild 2", "6 to 10, J, Q, K and A"),
        ("--suits 1..100 --ranks 5..100", "1,000 rows"),
        ("--ranks 5..1000 --cards 10", "Narrow"),
    ],
)
def test_refusals(cli, arguments, said):
    outcome = cli("poker", "table", *arguments.split())
    assert outcome.status == 2
    assert said in outcome.err


def test_the_table_imports_nothing_heavy():
    script = (
        "import sys; from deckodds import poker; str(poker.frequencies(cards=7));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
