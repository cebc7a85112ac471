"""The odds of a dig, against a listing of every hand and every order."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from random import Random

import pytest

from deckodds.cards import dig_odds
from deckodds.cards.digs import Dig, Want, digs_in
from deckodds.cards.program import LANDS, Option, Step


def every_card(library):
    return [card for card, copies in enumerate(library) for _ in range(copies)]


def most_taken(hand, wants):
    """Try every way to give each card to a want, or to none."""
    choices = [[None, *(n for n, w in enumerate(wants) if w.cards >> card & 1)] for card in hand]
    return max(
        len(hand) - given.count(None)
        for given in product(*choices)
        if all(given.count(n) <= want.most for n, want in enumerate(wants))
    )


@pytest.mark.parametrize("seed", range(150))
def test_counting_matches_listing_every_hand(seed):
    random = Random(seed)
    library = [random.randint(0, 2) for _ in range(6)]
    cards = every_card(library)
    wants = [
        Want(random.getrandbits(6) & random.getrandbits(6), "", random.choice([1, 1, 2, 3]))
        for _ in range(random.randint(1, 5))
    ]
    seen = random.randint(0, min(5, len(cards)))
    hands = list(combinations(cards, seen))
    assert dig_odds.ways_to_take(wants, library, seen) == Counter(
        most_taken(hand, wants) for hand in hands
    )
    chance = Fraction(sum(0 in hand for hand in hands), len(hands))
    assert dig_odds.chance_among(library[0], seen, len(cards)) == chance
    if seen:
        values = [random.randint(0, 3) for _ in library]
        greatest = Counter(max(values[card] for card in hand) for hand in hands)
        assert dig_odds.ways_for_greatest(values, library, seen) == greatest


@pytest.mark.parametrize(("wanted", "hits"), list(product([1, 2, 3], range(5))))
def test_revealing_matches_listing_every_order(wanted, hits):
    orders, revealed, firsts = list(permutations(range(6))), 0, 0
    for order in orders:
        places = [at for at, card in enumerate(order, 1) if card < hits]
        revealed += places[wanted - 1] if wanted <= hits else len(order)
        firsts += any(order[at - 1] == 0 for at in places[:wanted])
    assert dig_odds.mean_revealed(wanted, hits, 6) == Fraction(revealed, len(orders))
    if hits:
        assert dig_odds.chance_among(1, min(wanted, hits), hits) == Fraction(firsts, len(orders))


def test_takings_under_a_condition_add_up():
    one = Step("may move", cards=LANDS, source="seen", to="attached")
    more = Step("if", options=(Option((Step("pick"), one)),))
    steps = [Step("take", 4, to="seen"), one, more, more, Step("take", 2, to="seen")]
    found = digs_in(steps, lambda kinds: Want(1, "land"))
    assert list(found) == [Dig(4, (Want(1, "land", 3),)), Dig(2, ())]
