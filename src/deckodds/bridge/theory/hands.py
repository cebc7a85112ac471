"""How many hands have each pattern, length, point count and number of losers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from deckodds.bridge.evaluators import loser_values

Pattern = tuple[int, ...]  # Lengths, the longest first.

HANDS = comb(52, 13)
DEALS = factorial(52) // factorial(13) ** 4
SPOT_CARDS = 36  # Those below the jack.


def pattern_of(lengths: Sequence[int]) -> Pattern:
    return tuple(sorted(lengths, reverse=True))


def written(lengths: Sequence[int]) -> str:
    return "-".join(map(str, lengths))


def arrangements(pattern: Pattern) -> int:
    """The ways to say which suit, or which hand, has which of these lengths."""
    return factorial(len(pattern)) // prod(map(factorial, Counter(pattern).values()))


def by_pattern(cards: int = 13) -> dict[Pattern, int]:
    """The sets of this many cards: 13 for a hand, 26 for a partnership."""
    return {
        pattern: arrangements(pattern) * prod(comb(13, length) for length in pattern)
        for pattern in combinations_with_replacement(range(13, -1, -1), 4)
        if sum(pattern) == cards
    }


def by_length() -> dict[int, int]:
    """Hands, by their length in one named suit."""
    return {length: comb(13, length) * comb(39, 13 - length) for length in range(14)}


def by_best_fit() -> Counter[int]:
    """A partnership's sets of 26 cards, by their longest suit."""
    found: Counter[int] = Counter()
    for pattern, ways in by_pattern(26).items():
        found[pattern[0]] += ways
    return found


def points_of(honours: Sequence[int]) -> int:
    """From the numbers of jacks, queens, kings and aces."""
    return sum(points * held for points, held in enumerate(honours, 1))


def by_honours(
    cards: int, honours: Sequence[int] = (4, 4, 4, 4), spots: int = SPOT_CARDS
) -> Iterator[tuple[tuple[int, ...], int]]:
    """The sets of this many cards out of those given, by their jacks, queens, kings and aces."""
    for held in product(*[range(copies + 1) for copies in honours]):
        if 0 <= cards - sum(held) <= spots:
            yield held, prod(map(comb, honours, held)) * comb(spots, cards - sum(held))


def by_points(cards: int = 13) -> Counter[int]:
    found: Counter[int] = Counter()
    for honours, ways in by_honours(cards):
        found[points_of(honours)] += ways
    return found


def by_losers() -> Counter[int]:
    suit = Counter((held.bit_count(), losers) for held, losers in enumerate(loser_values()))
    hands: Mapping[tuple[int, int], int] = {(0, 0): 1}
    for _ in range(4):
        longer: Counter[tuple[int, int]] = Counter()
        for ((cards, losers), ways), ((length, more), holdings) in product(
            hands.items(), suit.items()
        ):
            if cards + length <= 13:
                longer[cards + length, losers + more] += ways * holdings
        hands = longer
    return Counter({losers: ways for (cards, losers), ways in hands.items() if cards == 13})


def yarborough_deals(players: int) -> int:
    """The deals that give each of so many named players no card above a nine."""
    low = prod(comb(32 - 13 * seat, 13) for seat in range(players))
    return low * prod(comb(52 - 13 * seat, 13) for seat in range(players, 4))
