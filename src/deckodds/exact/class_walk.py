"""The general walk: deal one class of cards at a time, to all piles at once.

A state's value is a polynomial whose powers are the cards that each pile has taken so far, so one
walk answers for every size of pile up to its capacity. Cost grows as the product of the piles'
sizes, which suits many classes and few piles.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import comb, prod
from typing import NamedTuple

from deckodds.exact.carried_totals import Carried, outcomes, wide_counters
from deckodds.exact.forecast import Layer
from deckodds.exact.machine import Advance, Cell, Machine, State, growth
from deckodds.exact.method import STATES_PER_CHUNK, Counting, Method, Ways, multiplication_work
from deckodds.exact.ordering import finishing_order
from deckodds.exact.packing import Packing, slices
from deckodds.exact.residuals import Node
from deckodds.model.deal import Pile, Pool

_MOST_BYTES = 2**20  # Totals are carried only while a polynomial stays this small.
_SHORT = 1024  # Bytes up to which one multiplication beats a shift for each term.
_SPARE_CAPACITY, _FEW_CLASSES = 16, 24


class Move(NamedTuple):
    """Ways of dealing a class that all change a state alike."""

    counts: tuple[int, ...]
    growth: int
    fits: int  # The slots of a polynomial that have room for it.
    apply: Callable[[int], int]
    work: float  # Of one application.


def class_walk(
    machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile], skip: int | None
) -> Method | None:
    used = {piles[index].pool for index in machine.weighed}
    if len(used) > 1 or pools[min(used)].replace:
        return None
    walk = _Walk(machine, min(used), pools[min(used)].size, [pile.size for pile in piles], skip)
    return Method("class walk", walk.estimate(), walk.run)


class _Walk:
    def __init__(
        self, machine: Machine, pool: int, deck: int, sizes: list[int], skip: int | None
    ) -> None:
        self.machine, self.skip, self.piles = machine, skip, machine.weighed
        self.classes = [each for each in machine.classes if each.pool == pool and each.touched]
        self.filler = deck - sum([each.copies for each in self.classes])
        self.capacities = [sizes[pile] for pile in self.piles]
        # Where the piles use up the deck, the last takes what is left and needs no variable.
        self.uses_up = sum(self.capacities) == deck
        self.variables = len(self.piles) - self.uses_up
        wide = wide_counters(machine, sizes, skip)
        if len(self.piles) == 1 and len(self.classes) <= _FEW_CLASSES and not wide:
            # Room for larger hands costs next to nothing here, and serves a table of turns.
            self.capacities = [max(self.capacities[0], min(_SPARE_CAPACITY, deck - 1))]
        lengths = [capacity + 1 for capacity in self.capacities[: self.variables]]
        most = prod([comb(deck, min(length - 1, deck // 2)) for length in lengths])
        size = (most.bit_length() // 8 + 1) * prod(lengths)
        self.slot_bytes = size // prod(lengths)
        self.carried: list[Carried] = []
        self.uncarried = 1
        for counter in wide:
            if size * counter.slots <= _MOST_BYTES:
                size *= counter.slots
                self.carried.append(counter)
            else:
                self.uncarried *= counter.slots
        self.ignoring = sum([counter.fields for counter in self.carried])
        self.packing = Packing([each.slots for each in self.carried] + lengths, self.slot_bytes)

    def estimate(self) -> float:
        moves = sum([self._count_moves(each.copies) for each in self.classes])
        return min(moves * self.uncarried * (1 + self.packing.size // 400), 1e200)

    def _count_moves(self, copies: int) -> int:
        boxed = prod([min(copies, room) + 1 for room in self.capacities[: self.variables]])
        return min(boxed, comb(copies + self.variables, self.variables))

    def run(self) -> Counting:
        machine, size = self.machine, self.packing.size
        masks = min(size * sum(self.packing.lengths), 1e200)
        yield min(masks / 2000, 1e200), masks
        order = finishing_order(machine, [each.touched for each in self.classes], self.ignoring)
        steps = [
            [
                Cell(pile, self.classes[index].effects[pile], self.classes[index].copies, room)
                for pile, room in zip(self.piles, self.capacities, strict=True)
            ]
            for index in order
        ]
        start, advances = machine.schedule(steps, self.ignoring)
        first = 1
        for variable, counter in enumerate(self.carried):
            if counter.overflows:
                first |= first << self.packing.shift(variable, counter.length)
        states = {start: first}
        for number, (index, cells, advance) in enumerate(zip(order, steps, advances, strict=True)):
            yield Layer(len(states), number, len(steps))
            count = self._count_moves(cells[0].copies)
            yield count * (3 + len(cells)), masks + count * 800
            touched = self.classes[index].touched & ~self.ignoring
            moves, everything = self._moves(cells)
            following: dict[State, int] = {}
            items = list(states.items())
            for at in range(0, len(items), STATES_PER_CHUNK):
                chunk = items[at : at + STATES_PER_CHUNK]
                idle = {state: value for state, value in chunk if not state[0].support & touched}
                active = [item for item in chunk if item[0] not in idle] if idle else chunk
                for move in [*moves, everything]:
                    sources = idle if move is everything else self._gather(active, move, advance)
                    held = len(states) + len(following) + len(sources)
                    filled = sum(map(int.bit_length, sources.values())) / (8 * size) * 0.75
                    work = (filled + len(sources) / 4) * move.work + len(active) * (
                        0.8 + size / 8000
                    )
                    yield work, masks + held * (size + 250)
                    for state, value in sources.items():
                        if value := move.apply(value):
                            following[state] = following.get(state, 0) + value
            states = following
        return self._table(states)

    def _gather(
        self, active: list[tuple[State, int]], move: Move, advance: Advance
    ) -> dict[State, int]:
        """Add up the states that a move takes to the same state, so as to multiply only once."""
        counts, grown, fits = move.counts, move.growth, move.fits
        dead = None if self.skip is None else self.machine.algebra.constant(self.skip)
        gathered: dict[State, int] = {}
        for (node, registers), value in active:
            if not fits or value & fits:
                state = advance(node, registers + grown, counts)
                if state[0] is not dead:
                    gathered[state] = gathered[state] + value if state in gathered else value
        return gathered

    def _moves(self, cells: list[Cell]) -> tuple[list[Move], Move]:
        """The distinct moves, and their sum, for states that do not care about the class."""
        terms = list(self._terms(cells))
        if len(self.packing.lengths) == len(cells) == 1 and self.packing.size <= _SHORT:
            return self._short_moves(cells, [ways for _, ways in terms])
        work = 1 + self.packing.size * len(self.packing.lengths) / 2500
        moves = []
        for counts, ways in terms:
            grown = growth(cells, counts)
            cost = work + multiplication_work(8 * self.packing.size, ways.bit_length())
            apply = partial(self._multiply, counts, [c.part_of(grown) for c in self.carried], ways)
            moves.append(Move(counts, grown & ~self.ignoring, 0, apply, cost))

        def everything(value: int) -> int:
            return sum(move.apply(value) for move in moves)

        return moves, Move((), 0, 0, everything, sum([move.work for move in moves]))

    def _short_moves(self, cells: list[Cell], ways: list[int]) -> tuple[list[Move], Move]:
        bits, whole = 8 * self.slot_bytes, (1 << 8 * self.packing.size) - 1
        powers = [count << bits * dealt for dealt, count in enumerate(ways)]
        enough = self.machine.saturation(cells[0])
        work = 0.3 + self.packing.size**2 / 40_000

        def move(dealt: int, factor: int) -> Move:
            grown, fits = growth(cells, (dealt,)), whole >> bits * dealt
            return Move((dealt,), grown, fits, lambda value: value * factor & whole, work)

        factors = [*powers[:enough], sum(powers[enough:])]
        return [move(dealt, factor) for dealt, factor in enumerate(factors)], move(0, sum(powers))

    def _terms(self, cells: list[Cell]) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each split of a class among the piles, and the ways to make it."""
        splits: list[tuple[tuple[int, ...], int, int]] = [((), 1, cells[0].copies)]
        for cell in cells[: self.variables]:
            splits = [
                ((*counts, dealt), ways * comb(left, dealt), left - dealt)
                for counts, ways, left in splits
                for dealt in range(min(left, cell.room) + 1)
            ]
        for counts, ways, left in splits:
            if not self.uses_up:
                yield counts, ways
            elif left <= cells[-1].room:
                yield (*counts, left), ways

    def _multiply(self, counts: Sequence[int], gains: Sequence[int], ways: int, value: int) -> int:
        packing, shift = self.packing, 0
        powers = [*gains, *counts[: self.variables]]
        for variable in reversed(range(len(powers))):
            if not (power := powers[variable]):
                continue
            length, step = packing.lengths[variable], packing.shift(variable, power)
            if variable < len(gains) and self.carried[variable].overflows:
                kept = value & packing.mask(variable, length - 1, length)
                if power < length - 1:
                    kept |= (value & packing.mask(variable, 0, length - 1 - power)) << step
                value = kept
            elif power < length:
                value &= packing.mask(variable, 0, length - power)
                shift += step
            else:
                return 0
        return (value * ways if ways > 1 else value) << shift

    def _table(self, states: dict[State, int]) -> "_Table":
        step = self.packing.strides[len(self.carried)]
        powers = [range(length) for length in reversed(self.packing.lengths[len(self.carried) :])]
        rows = [
            (node, taken[::-1], part)
            for (node, _), value in states.items()
            for taken, part in zip(product(*powers), slices(value, step), strict=False)
            if part
        ]
        return _Table(self, rows, len(rows) * (step + 150))


@dataclass
class _Table:
    walk: _Walk
    rows: list[tuple[Node, tuple[int, ...], int]]  # A residual, cards taken, and ways to take them.
    size: int

    def ways(self, sizes: Sequence[int]) -> Ways | None:
        walk = self.walk
        wanted = [sizes[pile] for pile in walk.piles]
        smaller = all(size <= most for size, most in zip(wanted, walk.capacities, strict=True))
        if wanted != walk.capacities and (walk.uses_up or not smaller):
            return None
        totals: dict[Node, int] = {}
        for node, taken, part in self.rows:
            left = walk.filler  # The cards that no counter weighs fill each pile up.
            for size, count in zip(wanted, taken, strict=False):
                if not 0 <= size - count <= left:
                    break
                part *= comb(left, size - count)
                left -= size - count
            else:
                totals[node] = totals.get(node, 0) + part
        ways: Ways = {}
        for node, packed in totals.items():
            if not walk.carried:
                ways[node.low] = ways.get(node.low, 0) + packed
                continue
            for event, count in outcomes(walk.carried, slices(packed, walk.slot_bytes)):
                value = walk.machine.algebra.given(node, event).low
                ways[value] = ways.get(value, 0) + count
        return ways
