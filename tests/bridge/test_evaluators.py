import random
from math import comb, prod

import pytest

from deckodds import DeckOddsError, ask
from deckodds.bridge import evaluators
from deckodds.model.catalog import Catalog
from deckodds.model.standard import pack
from tests.listing import evaluate

CATALOG = Catalog([pack()])


def bridge(question, **options):
    return ask("standard", question, game="bridge", **options)


@pytest.mark.parametrize(
    ("text", "test"),
    [
        ("5xxx", lambda s: s[0] == 5),
        ("any 4432", lambda s: sorted(s) == [2, 3, 4, 4]),
        ("ANY 65XX", lambda s: 6 in s and 5 in s),
        ("xxxx - any 0xxx + 0xxx", lambda s: 0 not in s or s[0] == 0),
        ("any 5332-5xxx-x5xx", lambda s: sorted(s) == [2, 3, 3, 5] and 5 not in s[:2]),
    ],
)
def test_a_shape_counts_the_hands_that_fit_it(text, test):
    shapes = [shape for shape in evaluators.all_shapes() if test(shape)]
    hands = sum(prod(comb(13, length) for length in shape) for shape in shapes)
    assert bridge(f"shape({text})").fraction * comb(52, 13) == hands


@pytest.mark.parametrize("spots", [0, 1, 5, 9, 13])
def test_a_holding_value_is_the_table_however_many_spots_merge(spots):
    chance = random.Random(spots)
    by_kind = {}
    values = tuple(
        by_kind.setdefault((held >> spots, held.bit_count()), chance.randrange(-9, 99))
        for held in evaluators.HOLDINGS
    )
    formula = evaluators.holding_value(values, CATALOG, 1, 0)
    assert len(formula.index.terms if spots < 13 else [0]) == 14 - max(spots, 1)
    for held in chance.sample(evaluators.HOLDINGS, 300):
        hearts = [25 - bit for bit in range(13) if held >> bit & 1]
        assert evaluate(formula, [[0, 51, *hearts]]) == values[held]


@pytest.mark.parametrize(
    ("hand", "losers"),
    [("AKQ2.K.Q2.J98765", 6), ("A.AK.K2.AQJ98765", 2), (".AQ.Q32.KQ987654", 4)],
)
def test_losers(hand, losers):
    assert bridge("losers", hold=hand).mean == losers


def test_losers_in_one_suit():
    found = [bridge(f"losers({suit})", hold="AKQ2.K.Q2.J98765").mean for suit in "shdc"]
    assert found == [0, 1, 2, 3]


def test_top_honours_are_those_of_one_suit():
    hand = "AQT2.KJ3.432.432"
    assert [bridge(f"top{n}(spades)", hold=hand).mean for n in (2, 3, 4, 5)] == [1, 2, 2, 3]
    assert bridge("top4(♥)", hold=hand).mean == 2


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        ("shape(4-4-3-2)", 'Cannot read "4-4-3-2"'),
        ("shape(any 4433)", 'No hand of 13 cards is "4433"'),
        ("shape(4432 4333)", 'Cannot read "4333"'),
        ("shape(5xxx +)", 'Cannot read "+"'),
        ("shape(- 5xxx)", "Cannot read"),
        ("shape(north, 5xxx)", "Cannot read"),
        ("shape()", "missing"),
        ("losers in north+south", "hand of 13 cards"),
        ("top3(trumps)", "not a suit"),
    ],
)
def test_refusals(question, advice):
    with pytest.raises(DeckOddsError) as refusal:
        bridge(question)
    assert advice in str(refusal.value)


def test_a_holding_needs_a_single_pack():
    with pytest.raises(DeckOddsError, match="one of each card"):
        ask("standard*2", "losers", game="bridge")
