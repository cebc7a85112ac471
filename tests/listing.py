"""The specification of every count: list each order of the cards, and evaluate the formula."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod

from deckodds.model.formula import AtLeast, Count, Lookup, Match, Position, Sum

OPERATORS = {
    "and": all,
    "or": any,
    "not": lambda parts: not parts[0],
    "product": prod,
    "min": min,
    "max": max,
    "if": lambda parts: parts[1] if parts[0] else parts[2],
    "quotient": lambda parts: int(Fraction(*parts)) if parts[1] else 0,
}


def can_fill(roles, cards):
    return not roles or any(
        roles[0] >> card & 1 and can_fill(roles[1:], cards[:at] + cards[at + 1 :])
        for at, card in enumerate(cards)
    )


def evaluate(formula, places):
    """`places` holds the cards of each place, in order."""
    match formula:
        case Count(cards, place):
            return sum(cards >> card & 1 for card in places[place])
        case Match(roles, place):
            return int(can_fill(roles, places[place]))
        case Position(cards, nth, place):
            return [at for at, card in enumerate(places[place], 1) if cards >> card & 1][nth - 1]
        case Sum(terms, constant):
            return constant + sum(factor * evaluate(term, places) for factor, term in terms)
        case Lookup(table, index):
            return table[evaluate(index, places)]
        case AtLeast(value, bound):
            return int(evaluate(value, places) >= bound)
    return int(OPERATORS[formula.operator]([evaluate(part, places) for part in formula.parts]))


def orders(pool, length):
    """Each sequence of the first cards of a shuffle, and how often it occurs."""
    cards = [card for card, copies in enumerate(pool.copies) for _ in range(copies)]
    return Counter(product(cards, repeat=length) if pool.replace else permutations(cards, length))


def chances_by_listing(formula, deal):
    spans = [span for place in deal.places for span in place]
    shuffles = [
        orders(pool, max([span.stop for span in spans if span.pool == number], default=0)).items()
        for number, pool in enumerate(deal.pools)
    ]
    ways = Counter()
    for dealt in product(*shuffles):
        places = [
            [card for pool, start, stop in place for card in dealt[pool][0][start:stop]]
            for place in deal.places
        ]
        ways[evaluate(formula, places)] += prod(count for _, count in dealt)
    return {value: Fraction(count, ways.total()) for value, count in ways.items()}
