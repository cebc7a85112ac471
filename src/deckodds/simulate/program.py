"""An experiment as arrays, and the job that runs one chunk of its trials."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from deckodds.model import formula as f
from deckodds.model.deal import Deal
from deckodds.model.errors import LimitError
from deckodds.model.formula import conjuncts, first_to_hold, places_of
from deckodds.model.frozen import Frozen
from deckodds.model.guide import Guide
from deckodds.model.option_names import flag
from deckodds.simulate import kernel as k
from deckodds.simulate.assembly import Assembly
from deckodds.simulate.shoe import GuideTables, Shoe, Stretch
from deckodds.simulate.translation import Translator, Value

Hands = tuple[tuple[int, ...], ...]  # The cards of each place.

_LANES, _DECK_BYTES = 256, 2**23
_DECODING = 15  # The cost of an instruction, which its lanes share.
_CHUNK_COST, _CHUNK_BYTES = 25e6, 2**23
_CHUNKS = (500_000, 250_000, *(n * 10**power for power in range(5, -1, -1) for n in (5, 2, 1)))
_MOST_STAGES = 16  # Each filter moves all live registers, so there should not be many.
_MOST_VALUES = 200_000


class Program(Frozen):
    code: Any
    weights: Any
    data: Any
    registers: int
    deck: Any
    guide: GuideTables | None
    numbers: int
    places: list[list[Stretch]] | None  # Set if the deals themselves are wanted.
    cost: float  # Of a trial, in rough nanoseconds. Not timed, so the same on every machine.

    @property
    def chunk(self) -> int:
        """A round number of trials that take a moment, and little memory."""
        keeps_decks = self.guide is not None or self.places is not None
        size = 1 + 8 * self.numbers + 4 * len(self.deck) * keeps_decks
        most = max(1, min(_CHUNK_COST / self.cost, _CHUNK_BYTES / size))
        return max(trials for trials in _CHUNKS if trials <= most)


class TrialCounts(NamedTuple):
    met: int  # Trials that met the condition after `given`.
    hits: int  # Those of them that met the condition asked about.
    values: tuple[Counter[int], ...]  # Of each number, over the hits.

    def merged(self, later: "TrialCounts") -> "TrialCounts":
        for mine, more in zip(self.values, later.values, strict=True):
            mine.update(more)
            if len(mine) > _MOST_VALUES:
                raise LimitError(
                    f"This number is past the limit of {_MOST_VALUES:,} different values.",
                    f"Ask for the chance that it passes a bound, or use fewer {flag('trials')}.",
                )
        return TrialCounts(self.met + later.met, self.hits + later.hits, self.values)


def build(
    deal: Deal,
    *,
    given: f.Formula | None = None,
    condition: f.Formula | None = None,
    numbers: Sequence[f.Formula] = (),
    guide: Guide | None = None,
    show: bool = False,
    check: Callable[[], None] = lambda: None,
) -> Program:
    """The guide must cover every deal that meets `given`."""
    formulas = f.Apply("max", tuple(each for each in (given, condition, *numbers) if each))
    ordered = show or any(isinstance(leaf, f.Position) for leaf in f.leaves(formulas))
    code = Assembly(len(deal.pools[0].copies))
    shoe = Shoe(deal, guide, code, ordered=ordered)
    translator = Translator(deal, shoe, code, check)
    demands = conjuncts(given) if given else []
    if guide and len(guide.walks) > 1:
        branch = f.Lookup((0,), f.constant(0))  # Any leaf would do: only its identity matters.
        translator.define(branch, Value(0, len(guide.walks), code.result(k.BRANCH)))
        demands.append(f.compare(first_to_hold(guide.branches), "==", branch))
    _require(demands, translator, shoe, code)
    code.act(k.MARK)
    _require(conjuncts(condition) if condition else [], translator, shoe, code)
    for row, number in enumerate(numbers):
        code.act(k.RECORD, [translator.number(number)], row, cost=5)
    places = [shoe.stretches(place) for place in range(len(deal.places))] if show else None
    if show:
        code.act(k.SHOW)
    tables, deck = shoe.guide_tables(), shoe.deck()
    if guide is None:
        code.use_urn(deck)
    lines, weights, data, registers = code.arrays()
    return Program(
        code=lines,
        weights=weights,
        data=data,
        registers=registers,
        deck=deck,
        guide=tables,
        numbers=len(numbers),
        places=places,
        cost=code.cost + _DECODING * len(lines) / _lanes(shoe.width),
    )


def _lanes(width: int) -> int:
    return max(1, min(_LANES, _DECK_BYTES // (4 * width + 1)))


def _require(demands: list[f.Formula], translator: Translator, shoe: Shoe, code: Assembly) -> None:
    """Test first what needs the fewest new cards, and drop the failures before dealing more."""
    waiting: dict[frozenset[int], list[f.Formula]] = {}
    for demand in demands:
        waiting.setdefault(frozenset(places_of(demand)), []).append(demand)

    def new_cards(places: frozenset[int]) -> int:
        return sum(stop - start for _, start, stop in set().union(*map(shoe.undealt, places)))

    for stage in range(_MOST_STAGES):
        if not waiting:
            return
        if stage == _MOST_STAGES - 1 or len(waiting) > 200:
            now = list(waiting)
        else:
            first = min(waiting, key=new_cards)
            for place in sorted(first):
                shoe.stretches(place)
            now = [places for places in waiting if not new_cards(places)]
        parts = [part for places in now for part in waiting.pop(places)]
        held = translator.joined(True, map(translator.condition, parts))
        if held is not True:
            never = held is False
            code.act(k.FILTER, [code.result(k.CONSTANT, (), 0) if never else held], cost=1)


def _run(program: Program, seed: int, index: int, trials: int) -> tuple[int, int, Any, Any]:
    width = len(program.deck)
    lanes = min(_lanes(width), trials)
    if program.guide is None:
        decks, branches = np.tile(program.deck, lanes), np.empty(0, np.int64)
    else:
        decks, branches = np.empty((trials, width), np.uint32), np.empty(trials, np.int64)
        k.deal_by_guide(*program.guide, decks, branches, seed, 2 * index + 1)
    registers = np.zeros((program.registers, lanes), np.int64)
    numbers = np.empty((program.numbers, trials), np.int64)
    shown = np.empty((0 if program.places is None else trials, width), np.uint32)
    tables = (program.code, program.weights, program.data, decks.ravel(), branches)
    met, hits = k.run_lanes(*tables, width, registers, numbers, shown, seed, 2 * index, trials)
    return met, hits, numbers[:, :hits], shown[:hits]


def tallies(programs: Sequence[Program], seed: int, index: int, trials: int) -> list[TrialCounts]:
    """One chunk of each program, in independent trials."""
    found = []
    for number, program in enumerate(programs):
        met, hits, numbers, _ = _run(program, seed, index * len(programs) + number, trials)
        found.append(TrialCounts(met, hits, tuple(map(_histogram, numbers))))
    return found


def _histogram(values: Any) -> Counter[int]:
    if not len(values):
        return Counter()
    low = values.min()
    if values.max() - low < 2**16:
        counts = np.bincount(values - low)
        seen = np.flatnonzero(counts)
        seen, counts = seen + low, counts[seen]
    else:
        seen, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(seen.tolist(), counts.tolist(), strict=True)))


def hands(program: Program, seed: int, index: int, trials: int, most: int) -> list[Hands]:
    """The first deals of a chunk that meet the program's conditions."""
    return [
        tuple(
            tuple(card for start, stop in place for card in deck[start:stop])
            for place in program.places or ()
        )
        for deck in _run(program, seed, index, trials)[3][:most].tolist()
    ]
