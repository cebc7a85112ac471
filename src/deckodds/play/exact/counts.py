"""Sets of cards, as the copies of each class or as the class of each card."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import comb
from random import Random

Counts = tuple[int, ...]  # Copies of each class.
Cards = tuple[int, ...]  # The class of each card.


def samples(counts: Counts, size: int) -> Iterator[tuple[int, Cards]]:
    """Each way to take so many cards: its weight, and the cards in order of class."""
    classes = [card for card, count in enumerate(counts) if count]

    def fill(
        first: int, wanted: int, left: int, ways: int, taken: Cards
    ) -> Iterator[tuple[int, Cards]]:
        for at in range(first, len(classes)):
            card = classes[at]
            left -= counts[card]
            for count in range(max(1, wanted - left), min(wanted, counts[card]) + 1):
                more, cards = ways * comb(counts[card], count), taken + (card,) * count
                if count == wanted:
                    yield more, cards
                else:
                    yield from fill(at + 1, wanted - count, left, more, cards)
            if left < wanted:
                break

    if size <= 0:
        return iter([] if size else [(1, ())])
    return fill(0, size, sum(counts), 1, ())


class Samples:
    """The different ways to take so many cards, each as likely to be picked as any other."""

    def __init__(self, counts: Counts, size: int) -> None:
        self._size = size
        self._classes = [(card, count) for card, count in enumerate(counts) if count]
        self._ways = [[1] + [0] * size]  # To take each number, from the first few classes.
        for _, count in self._classes:
            ways = self._ways[-1]
            self._ways.append([sum(ways[max(0, n - count) : n + 1]) for n in range(size + 1)])
        self.count = self._ways[-1][size] if size >= 0 else 0

    def pick(self, rng: Random) -> Cards:
        index, wanted = rng.randrange(self.count), self._size
        cards: list[int] = []
        for (card, _), ways in zip(self._classes[::-1], self._ways[-2::-1], strict=True):
            while index >= ways[wanted]:
                index -= ways[wanted]
                wanted -= 1
                cards.append(card)
        return tuple(cards[::-1])


def spread(counts: Iterable[int]) -> Cards:
    return tuple([card for card, count in enumerate(counts) for _ in range(count)])


def plus(counts: Counts, cards: Iterable[int]) -> Counts:
    more = list(counts)
    for card in cards:
        more[card] += 1
    return tuple(more)


def minus(counts: Counts, cards: Iterable[int]) -> Counts:
    fewer = list(counts)
    for card in cards:
        fewer[card] -= 1
    return tuple(fewer)


def only(counts: Counts, classes: int) -> Counts:
    return tuple([count * (classes >> card & 1) for card, count in enumerate(counts)])


def joined(cards: Cards, more: Iterable[int]) -> Cards:
    return tuple(sorted([*cards, *more]))


def others(cards: Sequence[int], taken: Iterable[int]) -> Cards:
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def first_alike(keys: Iterable[Hashable]) -> tuple[int, ...]:
    """For each key, where the first that equals it stands."""
    first: dict[Hashable, int] = {}
    return tuple([first.setdefault(key, at) for at, key in enumerate(keys)])
