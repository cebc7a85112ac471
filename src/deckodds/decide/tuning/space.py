"""The decks that a search may try."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, permutations
from typing import NamedTuple

from deckodds.model.frozen import Frozen

Point = tuple[int, ...]  # The copies on each axis, and last, the size of the deck.


class Axis(NamedTuple):
    card: int  # It stands for all of a set of cards that the goal cannot tell apart.
    counts: range
    known: int = 0  # Copies in its count that do not vary: held, gone, or shared with another.


class Space(Frozen):
    axes: tuple[Axis, ...]
    sizes: range
    fill: Axis  # It takes up the difference.
    rest: tuple[int, ...]  # The shuffled copies of each card that does not vary.
    fixed: int  # The cards of the list that do not vary, shuffled or not.
    listed: Point  # The deck as it is now, which may be out of range.
    target: Fraction | None = None

    @property
    def ranges(self) -> list[range]:
        return [*[axis.counts for axis in self.axes], self.sizes]

    def filler(self, point: Point) -> int:
        return point[-1] - self.fixed - sum(point[:-1])

    def __contains__(self, point: Point) -> bool:
        within = all(count in counts for count, counts in zip(point, self.ranges, strict=True))
        return within and self.filler(point) in self.fill.counts

    def copies(self, point: Point) -> tuple[int, ...]:
        return self._shuffled([*point[:-1], self.filler(point)])

    def most(self) -> tuple[int, ...]:
        """The most copies of each card in any deck that is in range, or one card from it."""
        counts = [axis.counts[-1] + 1 for axis in (*self.axes, self.fill)]
        return self._shuffled(counts)

    def _shuffled(self, counts: Sequence[int]) -> tuple[int, ...]:
        copies = list(self.rest)
        for axis, count in zip((*self.axes, self.fill), counts, strict=True):
            if count != axis.known and axis.card >= 0:
                copies[axis.card] += count - axis.known
        return tuple(copies)

    def count(self) -> int:
        """The number of decks."""
        ways = [1]  # Of each total, above the least.
        for axis in self.axes:
            sums, width = [0, *accumulate(ways)], len(axis.counts)
            ways = [
                sums[min(total + 1, len(ways))] - sums[max(total + 1 - width, 0)]
                for total in range(len(ways) + width - 1)
            ]
        least, sums = self.fixed + sum(axis.counts[0] for axis in self.axes), [0, *accumulate(ways)]

        def below(total: int) -> int:
            return sums[min(max(total, 0), len(ways))]

        return sum(
            below(size - least - self.fill.counts[0] + 1)
            - below(size - least - self.fill.counts[-1])
            for size in self.sizes
        )

    def points(self, *, nearest_first: bool = False) -> Iterator[Point]:
        """Every deck. The first can be made one that is near the list as it is."""
        later = [self.fill.counts] + [axis.counts for axis in self.axes[::-1]]
        least = list(accumulate(counts[0] for counts in later))[::-1]
        most = list(accumulate(counts[-1] for counts in later))[::-1]

        def ordered(counts: range, now: int) -> Sequence[int]:
            return sorted(counts, key=lambda n: abs(n - now)) if nearest_first else counts

        def rest(at: int, room: int) -> Iterator[Point]:
            if at == len(self.axes):
                yield ()
                return
            for count in ordered(self.axes[at].counts, self.listed[at]):
                if least[at + 1] <= room - count <= most[at + 1]:
                    yield from ((count, *tail) for tail in rest(at + 1, room - count))

        for size in ordered(self.sizes, self.listed[-1]):
            if least[0] <= size - self.fixed <= most[0]:
                yield from ((*counts, size) for counts in rest(0, size - self.fixed))

    def fullest(self) -> Point:
        """A deck with as many as it can have of each varied card, the first ones first."""
        highest = tuple(counts[-1] for counts in self.ranges)
        return next(replace(self, listed=highest).points(nearest_first=True))

    def covered(self, axis: int) -> range:
        """The counts that an axis has in some deck."""
        others = [each.counts for at, each in enumerate((*self.axes, self.fill)) if at != axis]
        least = self.sizes[0] - self.fixed - sum(counts[-1] for counts in others)
        most = self.sizes[-1] - self.fixed - sum(counts[0] for counts in others)
        counts = self.axes[axis].counts
        return range(max(counts[0], least), min(counts[-1], most) + 1)

    def neighbours(self, point: Point) -> list[Point]:
        """The decks in range that are one card away, or one card more and another."""
        moves = [{at: step} for at in range(len(point)) for step in (1, -1)]
        for one, other in permutations(range(len(point)), 2):
            moves += [{one: 1, other: -1}]
        moves += [
            {at: step, len(point) - 1: step} for at in range(len(self.axes)) for step in (1, -1)
        ]
        near = [tuple(n + move.get(at, 0) for at, n in enumerate(point)) for move in moves]
        return [each for each in near if each in self]

    def cost(self, point: Point) -> int:
        """What to minimise when reaching a target: the varied copies, or else the deck's size."""
        return sum(point[:-1]) if self.axes else point[-1]

    def distance(self, point: Point) -> int:
        return sum(abs(count - now) for count, now in zip(point, self.listed, strict=True))

    def rank(self, point: Point, chance: Fraction) -> tuple[bool, int, Fraction, int, Point]:
        """Lower is better. Of equal decks, the one that changes the list least comes first."""
        reaches = self.target is not None and chance >= self.target
        return not reaches, self.cost(point) * reaches, -chance, self.distance(point), point
