"""What an audit counts in each deal, and what a fair deal gives.

A measure puts a deal's hands, or its suits, into classes. These are dependent: one hand's long
spades are another's short ones. So theory is the joint distribution of a whole deal's classes. It
is small to count, since the two sides are independent once North-South's 26 cards are known.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from math import comb, prod
from operator import sub

from deckodds.bridge.boards import SUIT_CARDS
from deckodds.bridge.evaluators import Shape, all_shapes
from deckodds.bridge.game import SEATS
from deckodds.bridge.records.entries import Hands
from deckodds.bridge.theory import hands as theory
from deckodds.model.frozen import Frozen

_BASE = 5  # A tally is a number with a digit for each class, so that tallies add.
_DIGITS: list[int] = [_BASE**at for at in range(10)]
_SPADES, _HEARTS, _DIAMONDS, _CLUBS = SUIT_CARDS
_ACES = sum(1 << 13 * suit for suit in range(4))
_TOP_2, _TOP_3, _TOP_4 = _ACES * 0b11, _ACES * 0b111, _ACES * 0b1111

_Tallies = Mapping[int, int]  # The ways to get each tally.


class Measure(Frozen):
    name: str
    title: str
    classes: tuple[str, ...]
    classify: Callable[[Hands], Iterable[int]]
    count: Callable[[], _Tallies]
    focus: str  # The share in which a bias is quoted,
    focused: tuple[int, ...]  # and the classes that make it up.

    def deals_by_tally(self) -> dict[tuple[int, ...], int]:
        """Of all deals, how many put so many hands or suits in each class."""
        digits = _DIGITS[: len(self.classes)]
        return {
            tuple([tally // digit % _BASE for digit in digits]): ways
            for tally, ways in self.count().items()
        }


def _over_sides(cases: Iterable[tuple[int, _Tallies, _Tallies]]) -> _Tallies:
    """Each case is a number of ways to deal North-South's cards, and then each side's tallies."""
    total: defaultdict[int, int] = defaultdict(int)
    for sets, ours, theirs in cases:
        for (tally, ways), (more, choices) in product(ours.items(), theirs.items()):
            total[tally + more] += sets * ways * choices
    return total


def _over_shapes(tally: Callable[[Shape, Shape], int]) -> _Tallies:
    """For a measure that depends on partners' shapes, and treats all suits alike."""
    sides, tallies = theory.by_pattern(26), {}
    for lengths in sides:
        found = tallies[lengths] = Counter[int]()
        for first in all_shapes():
            if ways := prod(map(comb, lengths, first)):
                found[tally(first, tuple(map(sub, lengths, first)))] += ways
    return _over_sides(
        (sets, tallies[ours], tallies[theory.pattern_of([13 - n for n in ours])])
        for ours, sets in sides.items()
    )


def _lengths(hand: int) -> tuple[int, ...]:
    return (
        (hand & _SPADES).bit_count(),
        (hand & _HEARTS).bit_count(),
        (hand & _DIAMONDS).bit_count(),
        (hand & _CLUBS).bit_count(),
    )


def _points(hand: int) -> int:
    """High-card points: an ace is in all four of these sets of cards, and a jack in one."""
    return (
        (hand & _ACES).bit_count()
        + (hand & _TOP_2).bit_count()
        + (hand & _TOP_3).bit_count()
        + (hand & _TOP_4).bit_count()
    )


_COMMON = ("4-3-3-3", "4-4-3-2", "5-3-3-2", "5-4-2-2", "6-3-2-2", "5-4-3-1")
_PATTERNS = (*_COMMON, "other singleton", "other void", "a suit of 7+")


@cache
def _pattern_class(lengths: tuple[int, ...]) -> int:
    pattern = theory.pattern_of(lengths)
    rare = "a suit of 7+" if pattern[0] > 6 else "other singleton" if pattern[3] else "other void"
    name = theory.written(pattern)
    return _PATTERNS.index(name if name in _COMMON else rare)


def _tally_patterns(first: Shape, second: Shape) -> int:
    return _DIGITS[_pattern_class(first)] + _DIGITS[_pattern_class(second)]


_POINTS = ("0-3", "4-6", "7-8", "9-11", "12-13", "14-16", "17-19", "20+")
_POINT_FLOORS = [int(name.rstrip("+").split("-")[0]) for name in _POINTS]


@cache
def _point_class(points: int) -> int:
    return bisect_right(_POINT_FLOORS, points) - 1


@cache
def _points_of_side(honours: tuple[int, ...]) -> _Tallies:
    found: Counter[int] = Counter()
    total = theory.points_of(honours)
    for first, ways in theory.by_honours(13, honours, 26 - sum(honours)):
        points = theory.points_of(first)
        found[_DIGITS[_point_class(points)] + _DIGITS[_point_class(total - points)]] += ways
    return found


def _count_points() -> _Tallies:
    return _over_sides(
        (ways, _points_of_side(ours), _points_of_side(tuple(4 - n for n in ours)))
        for ours, ways in theory.by_honours(26)
    )


_SPLITS = ("3-3", "4-2", "5-1 or 6-0", "3-2", "4-1 or 5-0", "2-2", "3-1 or 4-0", "3 or fewer")


@cache
def _split_class(first: int, second: int) -> int:
    if first + second < 4:
        return len(_SPLITS) - 1
    name = theory.written(theory.pattern_of((first, second)))
    return next(at for at, names in enumerate(_SPLITS) if name in names)


def _classify_splits(hands: Hands) -> Iterator[int]:
    for north, east, south, west in zip(*map(_lengths, hands), strict=True):
        yield _split_class(north, south) if north + south < 7 else _split_class(east, west)


def _tally_splits(first: Shape, second: Shape) -> int:
    suits = zip(first, second, strict=True)
    return sum([_DIGITS[_split_class(one, other)] for one, other in suits if one + other < 7])


def _strongest(hands: Hands) -> list[int]:
    """Ties are broken by the cards and never by the seat, so each seat's chance is a quarter."""
    return [hands.index(max(zip(map(_points, hands), hands, strict=True))[1])]


MEASURES = (
    Measure(
        name="patterns",
        title="The pattern of each hand",
        classes=_PATTERNS,
        classify=lambda hands: [_pattern_class(_lengths(hand)) for hand in hands],
        count=lambda: _over_shapes(_tally_patterns),
        focus="balanced hands",
        focused=(0, 1, 2),
    ),
    Measure(
        name="points",
        title="High-card points in each hand",
        classes=_POINTS,
        classify=lambda hands: [_point_class(_points(hand)) for hand in hands],
        count=_count_points,
        focus="hands of 7 to 13 points",
        focused=(2, 3, 4),
    ),
    Measure(
        name="splits",
        title="How each suit splits on the side that has fewer of it",
        classes=_SPLITS,
        classify=_classify_splits,
        count=lambda: _over_shapes(_tally_splits),
        focus="suits split 3-3, 3-2 or 2-2",
        focused=(0, 3, 5),
    ),
    Measure(
        name="seats",
        title="The seat with the most points",
        classes=SEATS,
        classify=_strongest,
        count=lambda: {_DIGITS[seat]: theory.DEALS // 4 for seat in range(4)},
        focus="one seat is strongest",
        focused=(0,),
    ),
)
