"""The walk that deals one pile at a time, remembering how many cards of each class are gone.

It handles every deal, including replacement and several decks. Cost grows with the number of
classes that later piles still tell apart, so it suits few classes and many piles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import comb, lgamma, log, prod
from typing import NamedTuple

from deckodds.exact.carried_totals import wide_counters
from deckodds.exact.forecast import Layer
from deckodds.exact.machine import Advance, CardClass, Cell, Increment, Machine, growth
from deckodds.exact.method import STATES_PER_CHUNK, Counting, Method, Ways, multiplication_work
from deckodds.exact.ordering import finishing_order
from deckodds.exact.residuals import Node
from deckodds.model.deal import Pile, Pool, ways_to_deal
from deckodds.stats.hypergeometric import binomials

# The residual, the registers, the cards gone by class, the pile's free slots, and the cards that
# can still fill them.
Position = tuple[Node, int, int, int, int]

# A layer with more states than this outgrows the processor's cache, and keeps the garbage collector
# busy. Each of its states then costs this much work, apart from its moves.
_CROWDED, _CROWDED_STATE = 1 << 14, 2.5


class Group(NamedTuple):
    """Classes that this pile and all later ones treat alike."""

    copies: int
    effect: Increment
    joins: int | None  # The group that it is part of for the next pile, if that one needs to know.
    cards: int


class Stage(NamedTuple):
    pile: int
    size: int
    cards: int  # In the pool when the pile is dealt.
    replace: bool
    groups: list[Group]


@dataclass
class _Table:
    sizes: Sequence[int]
    counted: Ways
    size: int

    def ways(self, sizes: Sequence[int]) -> Ways | None:
        return dict(self.counted) if sizes == self.sizes else None


def pile_walk(
    machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile], skip: int | None
) -> Method:
    estimate, sizes = 0.0, [pile.size for pile in piles]
    wide = wide_counters(machine, sizes, skip)
    dealt = [0] * len(pools)
    for at, index in enumerate(machine.weighed):
        pool, size, _ = piles[index]
        copies = [sum(c.copies for c in group) for group in _groups(machine, pools, piles, at)]
        copies.remove(max(copies))  # The largest group takes whatever room is left.
        last = machine.weighed[at + 1 :] == [] or pools[pool].replace
        seen = dealt[pool] if last else dealt[pool] + size
        gone = min(prod([min(n, seen) + 1 for n in copies]), comb(seen + len(copies), seen))
        fields = 0
        for each in machine.classes:
            fields |= each.effects[index].touched
        # A total adds states only where the cards gone do not already fix it.
        totals = prod([each.slots for each in wide if each.fields & fields])
        moves = sum([min(n, size) + 1 for n in copies]) + 1
        slots = min(size, sum(copies)) // 2 + 1 if len(copies) > 1 else 1
        estimate += min(moves * max(gone, slots * totals), 1e200)
        dealt[pool] += 0 if pools[pool].replace else size
    return Method("pile walk", estimate, partial(_run, machine, pools, piles, skip))


def _groups(
    machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile], at: int
) -> list[list[CardClass]]:
    """The pool's classes, grouped by what they do from the at-th weighed pile on."""
    pool = piles[machine.weighed[at]].pool
    ahead = machine.weighed[at : at + 1 if pools[pool].replace else None]
    groups: dict[tuple[Increment, ...], list[CardClass]] = {}
    for each in machine.classes:
        if each.pool == pool:
            groups.setdefault(tuple([each.effects[pile] for pile in ahead]), []).append(each)
    return list(groups.values())


def stages_of(machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile]) -> list[Stage]:
    stages: list[Stage] = []
    joins: dict[int, int] = {}
    for at, index in reversed(list(enumerate(machine.weighed))):
        pool, size, _ = piles[index]
        if pools[pool].replace or (stages and piles[stages[-1].pile].pool != pool):
            joins = {}
        groups = _groups(machine, pools, piles, at)
        weighed = [group for group in groups if group[0].effects[index].touched]
        order = finishing_order(machine, [group[0].effects[index].touched for group in weighed])
        # Cards that do nothing here come last: by then most paths are decided.
        idle = [group for group in groups if not group[0].effects[index].touched]
        idle.sort(key=lambda group: sum(each.copies for each in group))
        groups = [weighed[number] for number in order] + idle
        before = [piles[other] for other in machine.weighed[:at] if piles[other].pool == pool]
        replace = pools[pool].replace
        cards = pools[pool].size - (0 if replace else sum([pile.size for pile in before]))
        dealt = [
            Group(
                sum([each.copies for each in group]),
                group[0].effects[index],
                joins.get(id(group[0])),
                sum([each.cards for each in group]),
            )
            for group in groups
        ]
        stages.append(Stage(index, size, cards, replace, dealt))
        joins = {id(each): number for number, group in enumerate(groups) for each in group}
    return stages[::-1]


def crowding_work(states: int) -> float:
    """What each state costs in a layer of this many, apart from its moves."""
    return _CROWDED_STATE if states > _CROWDED else 0


def cells_of(stages: Sequence[Stage]) -> list[Cell]:
    return [
        Cell(stage.pile, group.effect, stage.size if stage.replace else group.copies, stage.size)
        for stage in stages
        for group in stage.groups
    ]


def _run(
    machine: Machine, pools: Sequence[Pool], piles: Sequence[Pile], skip: int | None
) -> Counting:
    yield len(machine.weighed) ** 2 * len(machine.classes) / 4, 0
    stages = stages_of(machine, pools, piles)
    cells = cells_of(stages)
    (root, registers), advances = machine.schedule([[cell] for cell in cells])
    steps = enumerate(zip(cells, advances, strict=True))
    dealer = _Dealer(machine, max(pool.size for pool in pools).bit_length(), skip)
    bits = ways_to_deal(tuple(pools), [piles[stage.pile] for stage in stages]).bit_length()
    states: dict[Position, int] = {(root, registers, 0, 0, 0): 1}
    ways: Ways = {}
    for stage in stages:
        whole = stage.cards**stage.size if stage.replace else comb(stage.cards, stage.size)
        ways = {value: count * whole for value, count in ways.items()}
        states = {(*state[:3], stage.size, stage.cards): count for state, count in states.items()}
        for number in range(len(stage.groups)):
            step, (cell, advance) = next(steps)
            yield Layer(len(states), step, len(cells))
            is_last = number == len(stage.groups) - 1
            moves = 1 if is_last else min(cell.copies, cell.room) + 1
            longest = max(states.values(), default=0).bit_length()
            factor = _longest_factor(cell, max([state[3] for state in states], default=0), stage)
            work = moves * (0.9 + multiplication_work(longest * 2 // 3, factor // 2))
            items, following = list(states.items()), dict[Position, int]()
            crowding = crowding_work(len(items))
            chunk = int(STATES_PER_CHUNK * 8 / (work + crowding)) + 1
            for at in range(0, len(items), chunk):
                sources = items[at : at + chunk]
                held = len(states) + len(following) + (len(sources) + 2) * moves
                # A pile that is part full leaves fewer moves.
                share = sum([min(moves, state[3] + 1) for state, _ in sources]) / moves
                yield share * work + len(sources) * crowding, held * (300 + bits / 7) + dealer.size
                dealer.deal(sources, stage, number, cell, advance, following)
            longest = max(following.values(), default=0).bit_length()
            fill = multiplication_work(longest, max(0, bits - longest))
            yield len(following) / 5 + min(len(following), stage.size) * fill, dealer.size
            states = dealer.retire(following, stage, ways)
    return _Table([pile.size for pile in piles], ways, len(ways) * (100 + bits // 7))


def _longest_factor(cell: Cell, slots: int, stage: Stage) -> int:
    """The bits in the most ways to deal some of a group to these free slots."""
    if stage.replace:
        return min(cell.copies, cell.room * (cell.copies.bit_length() + 1))
    dealt = min(slots, cell.copies // 2)
    ways = lgamma(cell.copies + 1) - lgamma(dealt + 1) - lgamma(cell.copies - dealt + 1)
    return int(ways / log(2))


class _Dealer:
    """The cards gone are one integer: a field for each of this pile's groups, which is shifted out
    when the group is dealt, and above them a field for each of the next pile's.
    """

    def __init__(self, machine: Machine, field_bits: int, skip: int | None) -> None:
        self._bits = field_bits
        self._dead = None if skip is None else machine.algebra.constant(skip)
        self._rows: dict[tuple[int, int], list[int]] = {}
        self.size = 0

    def _row(self, cards: int, most: int) -> list[int]:
        row = self._rows.get((cards, most))
        if row is None:
            if self.size > 2**24:
                self._rows.clear()
                self.size = 0
            row = self._rows[cards, most] = binomials(cards, most)
            self.size += len(row) * (40 + row[len(row) // 2].bit_length() // 7)
        return row

    def deal(
        self,
        sources: list[tuple[Position, int]],
        stage: Stage,
        number: int,
        cell: Cell,
        advance: Advance,
        following: dict[Position, int],
    ) -> None:
        group, bits, dead = stage.groups[number], self._bits, self._dead
        field = (1 << bits) - 1
        unit = 0
        if group.joins is not None:
            unit = 1 << bits * (len(stage.groups) - number - 1 + group.joins)
        base, slope = growth([cell], [0]), cell.effect.gain - cell.effect.loss
        touched = cell.effect.touched
        for (node, registers, gone, slots, cards), count in sources:
            taken = gone & field
            gone = (gone >> bits) + taken * unit
            left = group.copies - taken
            cards -= left
            if stage.replace:
                least, most, row = 0 if cards else slots, slots, self._row(slots, slots)
            else:
                least, most, row = slots - cards, min(slots, left), self._row(left, stage.size)
            matters = node.support & touched
            for dealt in range(least if least > 0 else 0, most + 1):
                now, held = node, registers
                if matters:
                    now, held = advance(node, registers + base + dealt * slope, (dealt,))
                    if now is dead:
                        continue
                ways = count * row[dealt]
                if stage.replace:
                    ways *= left**dealt
                state = (now, held, gone + dealt * unit, slots - dealt, cards)
                following[state] = following.get(state, 0) + ways

    def retire(self, states: dict[Position, int], stage: Stage, ways: Ways) -> dict[Position, int]:
        """Move decided states into `ways`, filling up the pile in closed form. Return the rest."""
        decided: dict[tuple[int, int, int], int] = {}
        for state in [state for state in states if not state[0].support]:
            key = (state[0].low, state[3], state[4])
            decided[key] = decided.get(key, 0) + states.pop(state)
        for (value, slots, cards), count in decided.items():
            fills = cards**slots if stage.replace else self._row(cards, stage.size)[slots]
            ways[value] = ways.get(value, 0) + count * fills
        return states
