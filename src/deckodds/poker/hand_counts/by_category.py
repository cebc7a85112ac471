"""The number of hands in each category, for any pack, without listing them.

With w wild cards in a hand, every category needs w fewer of the natural (not wild) cards. Hands are
first counted by their groups of one rank. Flushes and straight flushes are then moved out of those
counts, by inclusion and exclusion over the suits that have one. Ten cards allow three such suits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

from deckodds.poker.categories import Category, by_ranks
from deckodds.poker.hand_counts.pack import Pack
from deckodds.poker.hand_counts.straights import straight_sets

Groups = tuple[int, ...]  # The sizes of a hand's groups of one rank, largest first.


class HandCounts(NamedTuple):
    counts: dict[Category, int]
    royal_flushes: int


def count_hands(pack: Pack, cards: int) -> HandCounts:
    """Each hand of 5 to 10 cards counts once, under the best five in the usual order."""
    counts, royal_flushes = dict.fromkeys(Category, 0), 0
    for wilds in range(min(cards, pack.wild_cards) + 1):
        ways = comb(pack.wild_cards, wilds)
        natural = _with_wilds(pack, cards - wilds, wilds)
        royal_flushes += ways * natural.royal_flushes
        for category, count in natural.counts.items():
            counts[category] += ways * count
    return HandCounts(counts, royal_flushes)


def with_wild_cards(groups: Groups, wilds: int) -> Category:
    """The category by groups alone. Wild cards do best by joining the largest group."""
    most, next_most, *_ = (*groups, 0, 0)
    return by_ranks(most + wilds, next_most)


def partitions(cards: int, largest: int) -> Iterator[Groups]:
    if not cards:
        yield ()
    for first in range(min(cards, largest), 0, -1):
        for rest in partitions(cards - first, first):
            yield (first, *rest)


def _with_wilds(pack: Pack, cards: int, wilds: int) -> HandCounts:
    """The ways to choose the natural cards that go with this many wild ones."""
    total = comb(pack.size - pack.wild_cards, cards)
    if wilds >= 4:
        return HandCounts({Category.FIVE_OF_A_KIND: total}, 0)
    everything = _by_groups(pack, cards, wilds, 0, [pack.natural_ranks])
    straight_flushes = _straight_flushes(pack, cards, wilds, royal=False)
    counts = everything.copy()
    counts.subtract(straight_flushes)
    counts[Category.STRAIGHT_FLUSH] = straight_flushes.total()
    # Below a full house, all that is left is a flush until it is shown to be something else.
    counts[Category.FLUSH] = sum(counts.pop(each, 0) for each in Category if each < Category.FLUSH)
    straights = straight_sets(pack.ranks, pack.wild, need=5 - wilds)
    for groups in partitions(cards, 3):
        category = with_wild_cards(groups, wilds)
        if category < Category.FLUSH:
            orders = factorial(len(groups)) // prod(map(factorial, Counter(groups).values()))
            ways = orders * _suits_without_flush(pack.suits, pack.decks, groups, 5 - wilds)
            rank_sets = comb(pack.natural_ranks, len(groups))
            runs = straights.get((len(groups), 0), 0)
            counts[Category.STRAIGHT] += runs * ways
            counts[category] += (rank_sets - runs) * ways
            counts[Category.FLUSH] -= rank_sets * ways
    return HandCounts(dict(counts), _straight_flushes(pack, cards, wilds, royal=True).total())


def _straight_flushes(pack: Pack, cards: int, wilds: int, *, royal: bool) -> Counter[Category]:
    """The straight flushes, counted under the category that their groups alone would give.

    Hands that also have five of a kind are left out, because that is the better hand.
    """
    found: Counter[Category] = Counter()
    need = 5 - wilds
    for suits in range(1, min(pack.suits, cards // need) + 1):
        choices = (-1) ** (suits + 1) * comb(pack.suits, suits)
        sets = straight_sets(pack.ranks, pack.wild, need=need, sets=suits, royal=royal)
        for (single, shared), ways in sets.items():
            if single + 2 * shared <= cards:
                ranks = [pack.natural_ranks - single - shared, single, shared]
                for category, count in _by_groups(pack, cards, wilds, suits, ranks).items():
                    found[category] += choices * ways * count
    del found[Category.FIVE_OF_A_KIND]
    return found


def _by_groups(
    pack: Pack, cards: int, wilds: int, watched: int, ranks: Sequence[int]
) -> Counter[Category]:
    """Hands by their groups alone, where `ranks[n]` ranks appear in n given watched suits."""
    # Polynomials in the number of cards, packed in integers. None has a term above size^cards.
    width = ((pack.size + 1) ** cards).bit_length()
    modulus = 1 << width * (cards + 1)
    others = pow(1 + (1 << width), (pack.suits - watched) * pack.decks, modulus)
    some = pow(1 + (1 << width), pack.decks, modulus) - 1
    kinds = [(others * some**n % modulus, count) for n, count in enumerate(ranks) if count]

    def at_most(size: int, but_one: int = 0) -> int:
        """No group is above `size`, except for exactly one of `but_one` cards if that is given."""
        none, one = 1, 0
        for ways, count in kinds:
            small = ways % (1 << width * (size + 1))
            large = ways & (1 << width) - 1 << width * but_one
            rest = pow(small, count - 1, modulus)
            one = (one * small + none * count * large) * rest % modulus
            none = none * small * rest % modulus
        return int((one if but_one else none) >> width * cards)

    caps = {size: at_most(size) for size in (1, 2, 3, 4, cards)}
    pair, trips = at_most(1, 2), at_most(1, 3)
    found: Counter[Category] = Counter()
    for groups, count in (
        ((1,), caps[1]),
        ((2,), pair),
        ((2, 2), caps[2] - caps[1] - pair),
        ((3,), trips),
        ((3, 2), caps[3] - caps[2] - trips),
        ((4,), caps[4] - caps[3]),
        ((5,), caps[cards] - caps[4]),
    ):
        found[with_wild_cards(groups, wilds)] += count
    return found


@lru_cache(maxsize=4096)
def _suits_without_flush(suits: int, decks: int, groups: Groups, need: int) -> int:
    """The ways to choose the cards of these groups, with fewer than `need` in every suit."""
    total = 0
    for watched in range(min(suits, sum(groups) // need) + 1):
        ways: Counter[tuple[int, ...]] = Counter({(0,) * watched: 1})
        for size in groups:
            before, ways = ways, Counter()
            for taken in product(range(min(size, decks) + 1), repeat=watched):
                if sum(taken) <= size:
                    choices = comb((suits - watched) * decks, size - sum(taken))
                    choices *= prod(comb(decks, each) for each in taken)
                    for lengths, count in before.items():
                        longer = (min(need, a + b) for a, b in zip(lengths, taken, strict=True))
                        ways[tuple(longer)] += count * choices
        total += (-1) ** watched * comb(suits, watched) * ways[(need,) * watched]
    return total
