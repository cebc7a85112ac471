"""The exact odds of a dig. A library is the copies of each of the deck's cards."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb

from deckodds.cards.digs import Want
from deckodds.model.cards import members

# Each way to share the cards taken so far among the wants, as the room that each has left.
Rooms = frozenset[tuple[int, ...]]


def ways_to_take(wants: Sequence[Want], library: Sequence[int], seen: int) -> dict[int, int]:
    """By the most cards that can be taken: how many sets of `seen` cards allow that many.

    That is the size of a largest matching of cards to wants. Cards that suit the same wants are
    dealt together, and a want is forgotten once its last card is dealt, so that states merge.

    >>> ways_to_take([Want(0b01, "land")], [2, 3], 2)
    {0: 3, 1: 7}
    """
    classes = Counter[int]()
    for at, copies in enumerate(library):
        classes[sum(1 << n for n, want in enumerate(wants) if want.cards >> at & 1)] += copies
    misses = classes.pop(0, 0)
    states = Counter({(frozenset({tuple(want.most for want in wants)}), 0, 0): 1})
    with_card = cache(_with_card)
    while classes:
        suited = min(classes, key=lambda each: each & -each)
        copies, dealt = classes.pop(suited), Counter[tuple[Rooms, int, int]]()
        is_open = [any(each >> n & 1 for each in classes) for n in range(len(wants))]
        for (rooms, drawn, taken), ways in states.items():
            for count in range(min(copies, seen - drawn) + 1):
                # A card that finds no room now can never add to a later matching either.
                if count and (after := with_card(rooms, suited)):
                    rooms, taken = after, taken + 1
                left = frozenset(tuple(map(int.__mul__, room, is_open)) for room in rooms)
                dealt[left, drawn + count, taken] += ways * comb(copies, count)
        states = dealt
    found = Counter[int]()
    for (_, drawn, taken), ways in states.items():
        found[taken] += ways * comb(misses, seen - drawn)
    return {taken: ways for taken, ways in sorted(found.items()) if ways}


def _with_card(rooms: Rooms, suited: int) -> Rooms:
    return frozenset(
        (*room[:want], room[want] - 1, *room[want + 1 :])
        for room in rooms
        for want in members(suited)
        if room[want]
    )


def ways_for_greatest(values: Sequence[int], library: Sequence[int], seen: int) -> dict[int, int]:
    """By value: how many sets of `seen` cards have that as the greatest of their cards' values."""
    found, lower = {}, 0
    for value in sorted(set(values)):
        copies = sum(each for own, each in zip(values, library, strict=True) if own <= value)
        found[value], lower = comb(copies, seen) - lower, comb(copies, seen)
    return {value: ways for value, ways in found.items() if ways}


def chance_among(copies: int, seen: int, size: int) -> Fraction:
    """That `seen` of `size` cards hold at least one of some copies."""
    return 1 - Fraction(comb(size - copies, seen), comb(size, seen))


def mean_revealed(wanted: int, hits: int, size: int) -> Fraction:
    """The cards that are turned over to find so many hits. They cut the misses into equal runs."""
    return Fraction(size) if wanted > hits else Fraction(wanted * (size + 1), hits + 1)
