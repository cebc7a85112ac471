from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

from deckodds.bridge.theory.breaks import both_and_either, lies, most_even


def by_listing(missing, vacant):
    """Put the missing cards in the vacant places in every way."""
    places = [hand for hand, room in enumerate(vacant) for _ in range(room)]
    suits = [suit for suit, cards in enumerate(missing) for _ in range(cards)]
    found = defaultdict(Counter)
    for owners in permutations(places, len(suits)):
        held = Counter(zip(suits, owners, strict=True))
        lengths = [[held[s, hand] for hand in range(len(vacant))] for s in range(len(missing))]
        found[tuple(map(tuple, lengths))][owners] += 1
    return found


@pytest.mark.parametrize(
    ("missing", "vacant"),
    [
        ([4], [4, 4]),
        ([5], [2, 6]),
        ([3], [0, 5]),
        ([4], [3, 1, 4]),
        ([3, 2], [3, 5]),
        ([3, 3], [3, 3]),
        ([2, 3], [2, 3, 2]),
    ],
)
def test_lies_are_those_of_listing(missing, vacant):
    listed = by_listing(missing, vacant)
    total = sum(cases.total() for cases in listed.values())
    found = list(lies(missing, vacant))
    assert {lie.lengths: (lie.cases, {lie.specific}) for lie in found} == {
        lengths: (len(cases), {Fraction(ways, total) for ways in cases.values()})
        for lengths, cases in listed.items()
    }
    even = [list(most_even(cards, len(vacant))) for cards in missing]
    hits = Counter()
    for lengths, cases in listed.items():
        suits = [sorted(suit)[::-1] == best for suit, best in zip(lengths, even, strict=True)]
        hits.update(both=all(suits) * cases.total(), either=any(suits) * cases.total())
    assert both_and_either(found) == tuple(Fraction(hits[k], total) for k in ("both", "either"))
