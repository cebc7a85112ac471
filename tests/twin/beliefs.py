"""A belief is the orders of the unseen cards that a player cannot tell apart, with weights."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import factorial, gcd


@cache
def shuffled(cards):
    return frozenset((order, 1) for order in set(permutations(cards)))


def without(cards, taken):
    rest = sorted(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def joined(cards, more):
    return tuple(sorted([*cards, *more]))


def belief_of(weights):
    divisor = gcd(*weights.values())
    return frozenset((order, weight // divisor) for order, weight in weights.items())


def moved(belief, change):
    found = Counter()
    for order, weight in belief:
        found[change(order)] += weight
    return belief_of(found)


@cache
def reshuffled(belief, more):
    """With more cards shuffled in. The player learns nothing by it."""
    found = Counter()
    for cards, weight in moved(belief, lambda order: joined(order, more)):
        for order, _ in shuffled(cards):
            found[order] += weight * factorial(len(cards)) // len(shuffled(cards))
    return belief_of(found)


def observing(belief, sight):
    """Each thing that the player may see: its chance, it, and the belief that it leaves."""
    split = defaultdict(dict)
    for order, weight in belief:
        split[sight(order)][order] = weight
    total = sum(weight for _, weight in belief)
    return [
        (Fraction(sum(orders.values()), total), seen, belief_of(orders))
        for seen, orders in split.items()
    ]


@cache
def uncovering(belief, depth):
    """The same for the top cards, which leave the deck."""
    return [
        (chance, seen, moved(orders, lambda order: order[depth:]))
        for chance, seen, orders in observing(belief, lambda order: order[:depth])
    ]
