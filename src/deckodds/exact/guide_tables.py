"""The pile walk with its layers kept, so that deals can be drawn from what it counts.

Its weights are floats, since they only steer a simulation.
"""

from functools import lru_cache
from itertools import accumulate
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from deckodds.exact.forecast import Forecast, Layer
from deckodds.exact.machine import Advance, Cell, Machine, growth
from deckodds.exact.pile_walk import Position, Stage, cells_of, crowding_work, stages_of
from deckodds.model.deal import Deal
from deckodds.model.errors import BudgetError
from deckodds.model.formula import Formula, leaves
from deckodds.model.guide import Filling, Walk
from deckodds.model.run import Budget

_SMALLEST = 1e-250  # Below this chance, what a float rounds to 0 could matter.
_BATCH = 2_000  # Edges between two looks at the budget.


class _Layer(NamedTuple):
    """The edges that deal one group, in the order of their sources."""

    nodes: int
    source: list[int]
    dealt: list[int]
    target: list[int]
    chance: list[float]


def record(condition: Formula, deal: Deal, budget: Budget) -> Walk:
    """The walk through the deals that meet a condition, which must have no Position.

    If the walk has no fillings, the condition is certain or impossible.
    """
    pools, piles = deal.pools, deal.piles()
    deposit = 10 * sum(1 for _ in leaves(condition))  # So that a hopeless Machine is not built.
    budget.spend(deposit)
    machine = Machine(condition, pools, piles, budget)
    size = len(piles) * (len(piles) + 10) * len(machine.classes) / 4 + len(pools[0].copies)
    budget.spend(500 + 20 * len(machine.nodes) + size - deposit)
    if not machine.root.support:
        return Walk(float(machine.root.low))
    stages = stages_of(machine, pools, piles)
    cells = cells_of(stages)
    (root, registers), advances = machine.schedule([[cell] for cell in cells])
    steps, forecast = enumerate(zip(cells, advances, strict=True)), Forecast()
    recorder = _Recorder(machine, max(pool.size for pool in pools).bit_length(), budget)
    states: list[Position] = [(root, registers, 0, 0, 0)]
    for stage in stages:
        states = [(*state[:3], stage.size, stage.cards) for state in states]
        for number in range(len(stage.groups)):
            step, (cell, advance) = next(steps)
            budget.foresee(forecast.ahead(budget.work, Layer(len(states), step, len(cells))))
            states = recorder.deal(states, stage, number, cell, advance)
    if not states:
        return Walk(0.0)
    fillings = [Filling(each.pile, tuple(g.cards for g in each.groups)) for each in stages]
    everything = (1 << len(pools[0].copies)) - 1
    fillings += [
        Filling(at, (everything,)) for at in range(len(piles)) if at not in machine.weighed
    ]
    return _conditioned(recorder.layers, len(states), tuple(fillings))


class _Recorder:
    """Its states are those of the pile walk, but it drops the failures and keeps the successes."""

    def __init__(self, machine: Machine, field_bits: int, budget: Budget) -> None:
        self._machine, self._bits, self._budget = machine, field_bits, budget
        self.layers: list[_Layer] = []
        self._edges = 0

    def deal(
        self, states: list[Position], stage: Stage, number: int, cell: Cell, advance: Advance
    ) -> list[Position]:
        group, bits, algebra = stage.groups[number], self._bits, self._machine.algebra
        unit = 0
        if group.joins is not None:
            unit = 1 << bits * (len(stage.groups) - number - 1 + group.joins)
        base, slope = growth([cell], [0]), cell.effect.gain - cell.effect.loss
        layer, following = _Layer(len(states), [], [], [], []), dict[Position, int]()
        moves, before = 0, algebra.work
        self._budget.spend(len(states) * crowding_work(len(states)))
        for source, (node, registers, gone, slots, cards) in enumerate(states):
            taken = gone & (1 << bits) - 1
            gone, left = (gone >> bits) + taken * unit, group.copies - taken
            least, chances = _chances(left, cards, slots, stage.replace)
            for dealt, chance in enumerate(chances, least):
                now, held = node, registers
                if node.support & cell.effect.touched:
                    now, held = advance(node, registers + base + dealt * slope, (dealt,))
                    if now is algebra.false:
                        continue
                state = (now, held, gone + dealt * unit, slots - dealt, cards - left)
                layer.source.append(source)
                layer.dealt.append(dealt)
                layer.target.append(following.setdefault(state, len(following)))
                layer.chance.append(chance)
            moves += len(chances) + 1
            if moves + algebra.work - before > _BATCH:
                self._pay(moves, algebra.work - before)
                moves, before = 0, algebra.work
        self._pay(moves + 40, algebra.work - before)
        self.layers.append(layer)
        return list(following)

    def _pay(self, moves: int, rewriting: int) -> None:
        self._edges += moves
        width = self._machine.algebra.width
        self._budget.spend((moves + rewriting / 3) * (1 + width / 4000))
        self._budget.hold(self._edges * (120 + width / 7) + self._machine.size)


@lru_cache(maxsize=1024)
def _chances(wanted: int, cards: int, slots: int, replace: bool) -> tuple[int, list[float]]:
    """The fewest wanted cards that the slots can get, and the chance of each number from there."""
    others = cards - wanted
    if not wanted or not others:
        return slots if wanted else 0, [1.0]
    if replace:
        least, steps = 0, [(slots - n) * wanted / ((n + 1) * others) for n in range(slots)]
    else:
        least = max(0, slots - others)
        steps = [
            (slots - n) * (wanted - n) / ((n + 1) * (others - slots + n + 1))
            for n in range(least, min(slots, wanted))
        ]
    logs = list(accumulate(map(log, steps), initial=0.0))
    peak = max(logs)
    weights = [exp(each - peak) for each in logs]
    whole = sum(weights)
    return least, [weight / whole for weight in weights]


def _conditioned(layers: list[_Layer], ends: int, fillings: tuple[Filling, ...]) -> Walk:
    """Weigh each edge by the chance of success beyond it. Every success ends in one last node."""
    start = last = sum(layer.nodes for layer in layers)
    success: Any = np.ones(ends)
    # The last node leads to itself, which serves the piles that the condition does not weigh.
    parts: list[tuple[Any, ...]] = [([1], [0], [last], [1.0])]
    for layer in reversed(layers):
        source, dealt, target = (np.array(each, np.int64) for each in layer[1:4])
        weight = np.array(layer.chance) * success[target]
        success = np.bincount(source, weight, layer.nodes)
        target = np.minimum(target + start, last)
        source, dealt, target, weight = (x[weight > 0] for x in (source, dealt, target, weight))
        edges = np.bincount(source, minlength=layer.nodes)
        parts.append((edges, dealt, target, _running(weight / success[source], edges)))
        start -= layer.nodes
    if success[0] < _SMALLEST:
        raise BudgetError("This is too rare to draw from.")
    edges, dealt, target, so_far = (np.concatenate(each) for each in zip(*parts[::-1], strict=True))
    first = np.concatenate([[0], np.cumsum(edges)])
    return Walk(min(float(success[0]), 1.0), fillings, first, dealt, target, so_far)


def _running(chances: Any, edges: Any) -> Any:
    """Running totals within each node. One total over all nodes would lose the small chances."""
    first = np.cumsum(edges) - edges
    for step in range(1, int(edges.max())):
        at = first[edges > step] + step
        chances[at] += chances[at - 1]
    return chances
