"""What a player knows of the cards left in the deck, and what may come off it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations
from math import gcd, perm

from deckodds.play.exact.counts import Cards, Counts, minus, others, plus, samples
from deckodds.play.exact.meter import Meter

Odds = tuple[tuple[Counts, int], ...]
Merges = tuple[int, ...]  # For each class, the class that stands in for it.


class Library:
    """From the top: known cards, unseen ones in any order, and those put on the bottom.

    Equal libraries are one object, which remembers what has been made from it.
    """

    __slots__ = (
        "_chances",
        "_made",
        "_shelf",
        "bottom",
        "hidden",
        "less",
        "missing",
        "odds",
        "thinned",
        "top",
        "unseen",
    )

    def __init__(
        self,
        shelf: "Shelf",
        unseen: Counts,
        hidden: int,
        top: Cards,
        bottom: Cards,
        thinned: Counts,
        missing: int,
        odds: Odds,
    ) -> None:
        self._shelf, self.unseen, self.top = shelf, unseen, top
        self.hidden = hidden  # So many unseen cards are not in the deck: prized, or banished.
        self.bottom = bottom  # Left empty where nothing can bring them back or count them.
        # More unseen cards, of which `missing` are on the bottom. The player has seen which, but
        # has no choice left to make, so they need not be listed.
        self.thinned, self.missing = thinned, missing
        # Once known cards are shuffled in, not every unseen card is as likely to be hidden. Then
        # this has each thing that the unseen part may be, with its weight, in place of `unseen`.
        self.odds = odds
        self.less: dict[int, Library] = {}  # What `drawn` has found.
        self._chances: tuple[int, list[tuple[int, int]]] | None = None
        self._made: dict[object, Library] = {}

    def _with(self, top: Cards, bottom: Cards) -> "Library":
        return self._shelf.of(self.unseen, self.hidden, top, bottom, (), 0, self.odds)

    def merged(self, stand_ins: Merges) -> "Library":
        """With each class replaced by the one that stands in for it."""
        found = self._made.get(stand_ins)
        if found is None:
            shelf = self._shelf
            found = self._made[stand_ins] = shelf.of(
                shelf.join(self.unseen, stand_ins),
                self.hidden,
                self.top and tuple([stand_ins[card] for card in self.top]),
                self.bottom and tuple(sorted([stand_ins[card] for card in self.bottom])),
                self.thinned and shelf.join(self.thinned, stand_ins),
                self.missing,
                self.odds and shelf.odds((shelf.join(deck, stand_ins), n) for deck, n in self.odds),
            )
        return found

    def chances(self) -> tuple[int, list[tuple[int, int]]]:
        """The total weight, and each card that may be on top with its own.

        A card that comes from `thinned` is numbered after all the classes.
        """
        if self._chances is None:
            weights: Iterable[int] = self.unseen
            if self.top:
                return 1, [(self.top[0], 1)]
            if self.odds:
                self._shelf.meter.charge(len(self.odds) * 2)
                decks = [[count * ways for count in deck] for deck, ways in self.odds]
                weights = map(sum, zip(*decks, strict=True))
            elif pool := sum(self.thinned):
                weights = [count * pool for count in self.unseen]
                weights += [count * (pool - self.missing) for count in self.thinned]
            elif self.hidden and sum(self.unseen) <= self.hidden:
                weights = ()
            found = [(card, weight) for card, weight in enumerate(weights) if weight]
            self._chances = sum([weight for _, weight in found]), found
            self._shelf.meter.charge(2, 150 + 64 * len(found))
        return self._chances

    def drawn(self, card: int) -> "Library":
        """Once one of the cards of `chances` is off the top."""
        shelf, unseen, thinned = self._shelf, self.unseen, self.thinned
        if self.top:
            left = self._with(self.top[1:], self.bottom)
        elif self.odds:
            odds = ((minus(deck, [card]), ways * deck[card]) for deck, ways in self.odds)
            left = shelf.of((), 0, (), self.bottom, odds=shelf.odds(odds))
        else:
            if card < len(unseen):
                unseen = minus(unseen, (card,))
            else:
                thinned = minus(thinned, (card - len(unseen),))
            left = shelf.of(unseen, self.hidden, (), self.bottom, thinned, self.missing)
        self.less[card] = left
        return left

    def uncover(self, depth: int) -> tuple[Cards, int]:
        """The known cards among so many from the top, and the number of unseen ones."""
        known = self.top[:depth]
        unseen = sum(self.odds[0][0]) if self.odds else sum(self.unseen) - self.hidden
        return known, max(0, min(depth - len(known), unseen))

    def without(self, depth: int, unseen: Cards) -> "Library":
        """Once the top cards are off, if these were the unseen ones. It must have no `odds`."""
        return self._shelf.of(
            minus(self.unseen, unseen), self.hidden, self.top[depth:], self.bottom
        )

    def reveals(self, depth: int) -> Iterator[tuple[int, Cards, "Library"]]:
        """Each thing that so many cards from the top may be: its weight, they, and what is left."""
        (known, size), shelf = self.uncover(depth), self._shelf
        if not self.odds:
            for ways, cards in samples(self.unseen, size):
                yield ways, known + cards, self.without(depth, cards)
            return
        found: dict[Cards, list[tuple[Counts, int]]] = {}
        for deck, weight in self.odds:
            for ways, cards in samples(deck, size):
                shelf.meter.charge(3)
                found.setdefault(cards, []).append((minus(deck, cards), weight * ways))
        for cards, odds in found.items():
            left = shelf.of((), 0, self.top[depth:], self.bottom, odds=shelf.odds(odds))
            yield sum(ways for _, ways in odds), known + cards, left

    def arrangements(self, cards: Cards, *, to_bottom: bool) -> list["Library"]:
        """Each way to put some of these cards on top, and the rest on the bottom or away."""
        return [self.put(top, rest if to_bottom else ()) for top, rest in self._shelf.splits(cards)]

    def put(self, top: Cards = (), bottom: Cards = ()) -> "Library":
        if bottom and self._shelf.minds_bottom:
            return self._with(top + self.top, tuple(sorted(self.bottom + bottom)))
        return self._with(top + self.top, self.bottom) if top else self

    def banished(self, depth: int) -> "Library":
        size, shelf, top = self.uncover(depth)[1], self._shelf, self.top[depth:]
        if not self.odds:
            return shelf.of(self.unseen, self.hidden + size * shelf.minds_hidden, top, self.bottom)
        odds = (
            (minus(deck, cards), weight * ways)
            for deck, weight in self.odds
            for ways, cards in samples(deck, size)
        )
        return shelf.of((), 0, top, self.bottom, odds=shelf.odds(odds))

    def contents(self, more: Cards = ()) -> Iterable[tuple[Counts, int]]:
        """Each thing that the whole deck may be, with `more` added, and its weight."""
        known = self.top + self.bottom + more
        if self.odds:
            return [(plus(deck, known), ways) for deck, ways in self.odds]
        every = plus(self.unseen, known)
        hidden = min(self.hidden, sum(self.unseen))
        return ((minus(every, gone), ways) for ways, gone in samples(self.unseen, hidden))

    def shuffled(self, more: Cards = ()) -> "Library":
        """With these cards added. The player learns nothing of those that are hidden."""
        known = self.top + self.bottom + more
        if not known:
            return self
        if self.hidden or self.odds:
            return self._shelf.of((), odds=self._shelf.odds(self.contents(more)))
        return self._shelf.of(plus(self.unseen, known))


class Shelf:
    """Every library that a count has met."""

    def __init__(self, meter: Meter, classes: int, *, minds_hidden: bool, minds_bottom: bool):
        self.meter, self.minds_hidden, self.minds_bottom = meter, minds_hidden, minds_bottom
        self._work, self._bytes = 1.5 + classes / 12, 560 + 8 * classes
        self._libraries: dict[object, Library] = {}
        self._joins: dict[tuple[Counts, Merges], Counts] = {}
        self._splits: dict[Cards, list[tuple[Cards, Cards]]] = {}

    def of(
        self,
        unseen: Counts,
        hidden: int = 0,
        top: Cards = (),
        bottom: Cards = (),
        thinned: Counts = (),
        missing: int = 0,
        odds: Odds = (),
    ) -> Library:
        if odds and len(odds) == 1:
            unseen, odds = odds[0][0], ()
        key = (unseen, hidden, top, bottom, thinned, missing, odds)
        library = self._libraries.get(key)
        if library is None:
            library = self._libraries[key] = Library(self, *key)
            self.meter.charge(self._work + 2, self._bytes + 200 * len(odds))
        else:
            self.meter.unpaid += self._work
        return library

    def join(self, counts: Counts, stand_ins: Merges) -> Counts:
        found = self._joins.get((counts, stand_ins))
        if found is None:
            total = [0] * len(counts)
            for card, count in enumerate(counts):
                total[stand_ins[card]] += count
            found = self._joins[counts, stand_ins] = tuple(total)
            self.meter.charge(self._work, self._bytes / 2)
        return found

    def odds(self, decks: Iterable[tuple[Counts, int]]) -> Odds:
        """In lowest terms and in order, so that equal odds are equal tuples."""
        total: Counter[Counts] = Counter()
        for deck, ways in decks:
            self.meter.charge(self._work + 2)
            if ways:
                total[deck] += ways
        divisor = gcd(*total.values())
        return tuple(sorted((deck, ways // divisor) for deck, ways in total.items()))

    def splits(self, cards: Cards) -> list[tuple[Cards, Cards]]:
        """Each way to choose some of the cards in an order, with the others."""
        if cards not in self._splits:
            found = []
            for count in range(len(cards) + 1):
                self.meter.charge(min(perm(len(cards), count), 10**18) / 4)
                tops = dict.fromkeys(permutations(cards, count))
                self.meter.charge(len(tops), 200 * len(tops))
                found += [(top, others(cards, top)) for top in tops]
            self._splits[cards] = found
        return self._splits[cards]
