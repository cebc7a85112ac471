"""best(N, attribute, cards), against sorting every hand."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from deckodds import QuestionError, ask

DECK = "4 elf mv=1 #creature #best, 8 bear mv=2 #creature, 14 ox mv=3 #creature, 33 miss"


@pytest.mark.parametrize("seed", range(30))
def test_it_matches_sorting_every_hand(seed):
    rng = random.Random(seed)
    values = ["-2", "-0.5", "0", "1", "1.5", "3", "7"]
    kinds = [(rng.randint(1, 3), rng.choice(values), not at or at % 3 > 0) for at in range(5)]
    deck = "\n".join(
        f"{count} card{at} worth={value}{' #hit' * is_hit}"
        for at, (count, value, is_hit) in enumerate(kinds)
    )
    cards = [(Fraction(value), is_hit) for count, value, is_hit in kinds for _ in range(count)]
    taken, hand, takes_any = rng.randint(1, 5), rng.randint(1, 4), rng.random() < 0.3
    sums = Counter(
        sum(sorted((value for value, is_hit in each if is_hit or takes_any), reverse=True)[:taken])
        for each in combinations(cards, hand)
    )
    found = ask(deck, f"best({taken}, worth{'' if takes_any else ', hit'})", hand=hand)
    assert {row.value: row.fraction for row in found.distribution} == {
        value: Fraction(ways, sums.total()) for value, ways in sums.items()
    }


def test_its_reading_asks_the_same_and_a_tag_may_share_its_name():
    found = ask(DECK, "BEST(2, mv, creature) >= 5 and best by turn 3")
    assert found.reading.question == "best(2, mv, creature) >= 5 by turn 3 and best >= 1 by turn 3"
    assert ask(DECK, found.reading.question).fraction == found.fraction


def test_it_can_be_simulated_and_be_a_goal():
    goal, rules = "best(2, mv, creature) >= 6", {"keep": "creature >= 3", "bottom": "miss"}
    for options in ({}, rules):
        found = ask(DECK, goal, method="simulate", trials=20_000, seed=1, **options)
        assert found.probability == pytest.approx(ask(DECK, goal, **options).probability, abs=0.012)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("best(mv)", r"like best\(2, mv\)"),
        ("best(mv, creature)", "a whole number"),
        ("best(0, mv, creature)", "from 1 up"),
        ("best(2, mv)", 'no mv for "miss"'),
        ("best(2, name)", "not a number"),
    ],
)
def test_refusals(question, words):
    with pytest.raises(QuestionError, match=words):
        ask(DECK, question)
