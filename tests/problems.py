"""Random small deals and formulas, from a seed."""

import random

from deckodds.model import formula as f
from deckodds.model.deal import Deal, Pool, Span


def random_pool(rng, kinds, size, replace=False):
    cards = rng.choices(range(kinds), k=size)
    return Pool(tuple(cards.count(kind) for kind in range(kinds)), size, replace)


def random_deal(rng, kinds):
    """Place 0 is all of the first pool, in order, where the pool is not drawn with replacement."""
    style = rng.choice(["one pile", "one pile", "piles", "piles", "used up", "replace", "pools"])
    if style == "replace":
        pools, lengths = [random_pool(rng, kinds, rng.randint(1, 5), replace=True)], [4]
    elif style == "pools":
        pools = [random_pool(rng, kinds, size) for size in (4, 3, rng.randint(1, 2))]
        lengths = [4, 3, 0]
    else:
        pools = [random_pool(rng, kinds, rng.randint(4, 6))]
        lengths = [pools[0].size]
    places = [(Span(0, 0, lengths[0]),)]
    if style == "one pile":
        places.append((Span(0, 0, rng.randint(1, lengths[0])),))
    elif style == "used up":
        cuts = [0, *sorted(rng.sample(range(1, lengths[0]), rng.randint(1, 3))), lengths[0]]
        places += [(Span(0, *cuts[at : at + 2]),) for at in range(len(cuts) - 1)]
    else:
        for _ in range(rng.randint(1, 3)):
            spans = [
                Span(pool, *sorted(rng.sample(range(length + 1), 2)))
                for pool, length in enumerate(lengths)
                if length and (pool == 0 or rng.random() < 0.5)
            ]
            if style == "pools" and rng.random() < 0.5:
                spans.append(Span(2, 0, pools[2].size))
            places.append(tuple(spans))
    return Deal(tuple(pools), tuple(places))


class Formulas:
    def __init__(self, rng, kinds, deal):
        self.rng, self.kinds, self.deal = rng, kinds, deal

    def cards(self):
        if self.rng.random() < 0.3:
            return 1 << self.rng.randrange(self.kinds)
        return self.rng.randrange(1, 1 << self.kinds)

    def place(self):
        return self.rng.randrange(1, len(self.deal.places))

    def count(self):
        return f.Count(self.cards(), self.place())

    def position(self):
        cards, pool = self.cards(), self.deal.pools[0]
        copies = sum(n for kind, n in enumerate(pool.copies) if cards >> kind & 1)
        if pool.replace or not copies:
            return self.count()
        return f.Position(cards, self.rng.randint(1, copies), 0)

    def number(self, depth):
        rng = self.rng
        style = rng.choice(
            ["count", "count", "points", "signed", "position", *"abcdef"[: 6 * depth]]
        )
        if style in ("count", "position"):
            return getattr(self, style)()
        if style in ("points", "signed"):
            weights = [1, 2, 3, 4] if style == "points" else [-4, -2, -1, 1, 2]
            terms = [(rng.choice(weights), self.count()) for _ in range(rng.randint(1, 3))]
            return f.total(terms, rng.randint(-1, 1))
        parts = [self.anything(depth - 1) for _ in range(rng.randint(2, 3))]
        if style == "a":
            return f.choice(self.condition(depth - 1), parts[0], parts[1])
        if style == "e":
            return f.Apply("quotient", tuple(parts[:2]))
        if style == "f":
            index = f.total([(1, self.count()), (2, self.count())])
            return f.Lookup(tuple(rng.randint(-1, 3) for _ in range(28)), index)
        if style == "b":
            return f.total([(rng.choice([1, 1, 2, -1]), part) for part in parts])
        return f.Apply(rng.choice(["min", "max", "product"]), tuple(parts))

    def condition(self, depth):
        rng = self.rng
        style = rng.choice(["seen", "bound", "bound", "compare", "has", *"aaaab"[: 5 * depth]])
        comparison = rng.choice([">=", ">=", ">", "<", "<=", "==", "!="])
        if style == "seen":
            return f.AtLeast(self.count(), 1)
        if style == "bound":
            return f.compare(self.number(depth), comparison, f.constant(rng.randint(0, 5)))
        if style == "compare":
            return f.compare(self.anything(max(0, depth - 1)), comparison, self.number(0))
        if style == "has":
            roles = [self.cards() for _ in range(rng.randint(1, 5))]
            return f.Match(tuple(roles + roles[: rng.randint(0, 1)]), self.place())
        if style == "b":
            return f.negation(self.condition(depth - 1))
        parts = [self.condition(depth - 1) for _ in range(rng.randint(2, 3))]
        return rng.choice([f.all_of, f.any_of])(parts)

    def sightings(self, depth):
        if not depth:
            return f.AtLeast(f.Count(self.cards(), 1), 1)
        parts = [self.sightings(depth - 1) for _ in range(self.rng.randint(1, 3))]
        parts = [f.negation(part) if self.rng.random() < 0.3 else part for part in parts]
        return self.rng.choice([f.all_of, f.any_of])(parts)

    def anything(self, depth):
        return self.rng.choice([self.number, self.condition])(depth)


def random_problem(seed):
    rng = random.Random(seed)
    kinds = rng.randint(2, 6)
    deal = random_deal(rng, kinds)
    formulas = Formulas(rng, kinds, deal)
    if rng.random() < 0.1:
        return formulas.sightings(2), deal
    return formulas.anything(rng.randint(0, 2)), deal
