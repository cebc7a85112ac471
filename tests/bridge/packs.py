"""Small packs of four suits, and seeded random conditions on their seats."""

import random
from collections import Counter
from itertools import combinations

from deckodds.model import formula as f
from deckodds.model.deal import Deal, Pool, Span
from tests.listing import evaluate


class Problem:
    """Seats are the first places. The last is the first seat and the third together."""

    def __init__(self, seed, *, ranks, seats=4, held=0):
        self.random = random.Random(seed)
        self.ranks, self.seats, cards = ranks, seats, 4 * ranks
        self.suits = [(1 << ranks) - 1 << ranks * suit for suit in range(4)]
        known = self.random.sample(range(cards), held)
        owned = [known[seat::seats] for seat in range(seats)]
        pools = [Pool(tuple(int(card not in known) for card in range(cards)), cards - held)]
        places, dealt = [], 0
        for own in owned:
            places.append((Span(0, dealt, dealt := dealt + ranks - len(own)),))
            if own:
                places[-1] += (Span(len(pools), 0, len(own)),)
                pools.append(Pool(tuple(int(card in own) for card in range(cards)), len(own)))
        self.owned = owned
        self.deal = Deal(tuple(pools), (*places, places[0] + places[min(2, seats - 1)]))

    def rank(self, rank):
        return sum(1 << self.ranks * suit + rank for suit in range(4))

    def number(self):
        pick = self.random
        place, suit = pick.randrange(self.seats + 1), pick.choice(self.suits)
        lengths = [f.Count(each, place) for each in self.suits]
        points = f.total([(2, f.Count(self.rank(0), place)), (1, f.Count(self.rank(1), place))])
        match pick.randrange(10):
            case 0 | 1:
                return points
            case 2 | 3:
                return f.Count(suit, place)
            case 4:
                return f.Count(suit & self.rank(pick.randrange(2)), place)
            case 5:
                return f.Apply(pick.choice(["min", "max"]), tuple(lengths))
            case 6:
                table = tuple(pick.randrange(-1, 3) for _ in range(2 * self.ranks + 2))
                aces = [f.Count(each & self.rank(0), place) for each in self.suits]
                indices = [f.total([(1, a), (2, n)]) for a, n in zip(aces, lengths, strict=True)]
                return f.total([(1, f.Lookup(table, index)) for index in indices])
            case 7:
                return f.total([(1, self.number()), (pick.choice([-1, 1, 2]), self.number())], -1)
            case 8:
                return f.Apply(pick.choice(["product", "quotient"]), (self.number(), points))
        return f.choice(self.condition(0), points, lengths[0])

    def condition(self, depth=2):
        pick = self.random
        if pick.random() < 0.05:
            roles = pick.choices([*self.suits[:2], self.rank(0)], k=pick.randint(1, 3))
            return f.Match(tuple(roles), pick.randrange(self.seats + 1))
        if not depth or pick.random() < 0.2:
            sign = pick.choice([">=", ">=", "<=", "<=", "==", "!="])
            return f.compare(self.number(), sign, f.constant(pick.choice([0, 1, 1, 2, 2, 3])))
        parts = [self.condition(depth - 1) for _ in range(pick.randint(2, 3))]
        joined = pick.choice([f.all_of, f.all_of, f.any_of])(parts)
        return f.negation(joined) if pick.random() < 0.2 else joined

    def question(self):
        """A formula, and the value to skip."""
        match self.random.randrange(5):
            case 0:
                return self.number(), None
            case 1:
                odd = f.total([(2, self.number())], 1)
                return f.choice(self.condition(), odd, f.constant(0)), 0
            case 2:
                return self.condition(), None
        return self.condition(), 0

    def every_deal(self):
        def fill(seat, left):
            if seat == self.seats:
                yield ()
                return
            for hand in combinations(left, self.ranks - len(self.owned[seat])):
                for rest in fill(seat + 1, [card for card in left if card not in hand]):
                    yield (tuple(sorted([*hand, *self.owned[seat]])), *rest)

        return fill(0, [card for card, copies in enumerate(self.deal.pools[0].copies) if copies])

    def value(self, formula, hands):
        return evaluate(formula, [*hands, hands[0] + hands[min(2, self.seats - 1)]])

    def by_listing(self, formula):
        return Counter(self.value(formula, hands) for hands in self.every_deal())
