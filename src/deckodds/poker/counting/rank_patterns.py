"""Listing the ranks of every deal, pile by pile, and tallying them by shape and by outcome."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import comb
from typing import NamedTuple

import numpy as np

from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.model.run import Budget
from deckodds.poker.counting.arrays import Evaluation, tallied
from deckodds.poker.counting.layout import RANKS, Layout
from deckodds.poker.counting.outline import Outline, UnsuitedError
from deckodds.poker.counting.shapes import IMPOSSIBLE, MOST_COLUMNS, Shapes
from deckodds.poker.multisets import Array, ranks_of_size
from deckodds.poker.vocabulary import StraightFlush

_CHUNK, _ROWS_IN_CHUNK = 2**17, 2**11
_MOST_MULTISETS = 150_000  # Of one pile, which may so have eight cards.
_ROW_BYTES = 250
# Work for one operation, and for each pattern in it. For each pattern that is kept, and each of its
# last pile's ranks. For each straight that is marked, and for each new move between shapes.
_CALL, _OPERATION, _KEPT, _RANK, _MARK, _MOVE = 2, 0.00004, 0.015, 0.012, 0.5, 6


class _Multisets(NamedTuple):
    """All the ranks that a pile could have. The last axis of each array is the multiset."""

    counts: Array  # By rank.
    ranks: Array  # The different ranks, padded to one length.
    amounts: Array  # How many cards each of those has, or 0 for padding.
    present: Array  # A bit for each rank.


class _Patterns(NamedTuple):
    """The ranks of the piles dealt so far. The last axis of each array is the pattern."""

    multisets: dict[int, Array]  # By pile.
    shapes: Array
    columns: Array  # By rank.


class _Chunk(NamedTuple):
    """Some of the patterns that the next pile makes, without those that cannot matter."""

    rows: Array  # The earlier pattern of each,
    multisets: Array  # and the next pile's multiset.
    codes: Array
    tried: int

    def only(self, kept: Array) -> "_Chunk":
        return _Chunk(self.rows[kept], self.multisets[kept], self.codes[kept], self.tried)


class RankPatterns:
    def __init__(
        self, layout: Layout, outline: Outline, shapes: Shapes, skip: int | None, budget: Budget
    ) -> None:
        if any(comb(pile.size + 12, 12) > _MOST_MULTISETS for pile in layout.piles):
            raise UnsuitedError
        self._layout, self._outline, self._shapes = layout, outline, shapes
        self._skip, self._budget = skip, budget
        copies = tuple(suits.bit_count() for suits in layout.suits_of(layout.deck))
        self._piles = [_multisets(pile.size, copies) for pile in layout.piles]
        self._counted = cache(self._count_by_multiset)
        self.last = Evaluation(outline.by_ranks, outline.facts, outline.hopeful(-1, skip))
        # Each straight flush has a mark for each straight that its place could hold at once.
        self.marks: dict[StraightFlush, range] = {}
        for each in outline.runs:
            cards = layout.cards_in(each.place)
            start = sum(map(len, self.marks.values()))
            self.marks[each] = range(start, start + min(cards - 4, len(each.runs)))
        if shapes.mark << sum(map(len, self.marks.values())) > MOST_COLUMNS:
            raise UnsuitedError

    def tally(self) -> Counter[tuple[int, int]]:
        """How many patterns have each shape and each code of the parts that look only at ranks."""
        columns = np.array(self._shapes.first_columns, np.int64)[:, None]
        patterns = _Patterns({}, np.array([self._shapes.first], np.int64), columns)
        waiting = list(range(len(self._piles)))
        while len(waiting) > 1:
            pile, evaluation = self._most_telling(patterns, waiting)
            waiting.remove(pile)
            least = min(len(self._piles[each].present) for each in waiting)
            patterns = self._dealt(patterns, pile, evaluation, least)
            if not len(patterns.shapes):
                return Counter()
        found = Counter[int]()
        for chunk, shapes in self._shaped(patterns, waiting[0], self.last, 0):
            bound = len(self._shapes) * self.last.codes
            keys, counts = tallied(shapes * self.last.codes + chunk.codes, bound)
            found.update(dict(zip(keys.tolist(), counts.tolist(), strict=True)))
        return Counter({divmod(key, self.last.codes): count for key, count in found.items()})

    def _most_telling(self, patterns: _Patterns, waiting: list[int]) -> tuple[int, Evaluation]:
        """The pile that rules out most of a sample. Among equals, the largest costs least now."""
        piles, ranked = self._layout.piles, []
        for pile in waiting:
            known = sum(1 << each for each in (*patterns.multisets, pile))
            hopeful = self._outline.hopeful(known, self._skip)
            evaluation = Evaluation((), self._outline.facts, hopeful)
            chunk = next(self._chunks(patterns, pile, evaluation))
            share = round(10 * len(chunk.rows) / chunk.tried)
            ranked.append((share, -piles[pile].size, pile, evaluation))
        return min(ranked)[2:]

    def _dealt(
        self, patterns: _Patterns, pile: int, evaluation: Evaluation, following: int
    ) -> _Patterns:
        parts, held = [(np.zeros(0, np.intp),) * 3], 0
        for chunk, found in self._shaped(patterns, pile, evaluation, following):
            parts.append((chunk.rows, chunk.multisets, found))
            held += len(found)
            self._budget.hold(held * _ROW_BYTES)
        rows, multisets, shapes = map(np.concatenate, zip(*parts, strict=True))
        earlier = {at: each[rows] for at, each in patterns.multisets.items()}
        columns = self._columns(patterns, pile, rows, multisets)
        return _Patterns(earlier | {pile: multisets}, shapes.astype(np.int64), columns)

    def _columns(self, patterns: _Patterns, pile: int, rows: Array, multisets: Array) -> Array:
        gained = self._piles[pile].counts.take(multisets, axis=1).astype(np.int64)
        return patterns.columns.take(rows, axis=1) + gained * self._shapes.units[pile]

    def _shaped(
        self, patterns: _Patterns, pile: int, evaluation: Evaluation, following: int
    ) -> Iterator[tuple[_Chunk, Array]]:
        """Each chunk's possible patterns, and their shapes.

        `following` is the fewest multisets of a later pile, or 0 for the last. Chunks are fair
        samples, so the first ones show whether the budget can pay for the rest, and for that pile.
        """
        own, budget = self._piles[pile], self._budget
        everything, unit = len(patterns.shapes) * len(own.present), self._shapes.units[pile]
        tried, kept, done = 0, 0, 0.0
        for chunk in self._chunks(patterns, pile, evaluation):
            tried += chunk.tried
            if not len(chunk.rows):
                continue
            moves, shapes = self._shapes.moves, patterns.shapes[chunk.rows]
            for ranks, amounts in zip(own.ranks, own.amounts, strict=True):
                at = ranks[chunk.multisets] * len(patterns.shapes) + chunk.rows
                columns = patterns.columns.take(at)
                shapes = self._shapes.added(shapes, columns, amounts[chunk.multisets], unit)
            if not (possible := shapes != IMPOSSIBLE).all():
                chunk = chunk.only(possible)
                shapes = shapes[possible]
            work = len(possible) * (_KEPT + _RANK * len(own.ranks))
            work += 0 if following else _MARK * self._mark(patterns, pile, chunk, shapes)
            budget.spend(work + _MOVE * (self._shapes.moves - moves))
            kept, done = kept + len(shapes), done + work
            rest = (everything - tried) * (done / tried + evaluation.operations * _OPERATION)
            later = everything * kept / tried * following * self.last.operations * _OPERATION
            budget.foresee(rest + later)
            yield chunk, shapes

    def _chunks(self, patterns: _Patterns, pile: int, evaluation: Evaluation) -> Iterator[_Chunk]:
        """Each chunk takes every nth pattern and every nth multiset."""
        size, multisets = len(patterns.shapes), len(self._piles[pile].present)
        row_step = -(-size // _ROWS_IN_CHUNK)
        set_step = min(multisets, -(-multisets * size // (row_step * _CHUNK)))
        for start in range(row_step * set_step):
            rows = np.arange(start // set_step, size, row_step)
            sets = np.arange(start % set_step, multisets, set_step)
            tried = len(rows) * len(sets)
            self._budget.spend(evaluation.operations * (_CALL + tried * _OPERATION))
            chosen = {at: each[rows] for at, each in patterns.multisets.items()}
            chosen[pile] = sets[:, None]
            codes, hopeful = evaluation.on(partial(self._count, chosen))
            kept, codes = (np.broadcast_to(x, (len(sets), len(rows))) for x in (hopeful, codes))
            each_row = np.broadcast_to(rows, kept.shape)[kept]
            each_set = np.repeat(sets, np.count_nonzero(kept, axis=1))
            yield _Chunk(each_row, each_set, codes[kept], tried)

    def _count(self, multisets: dict[int, Array], count: f.Count) -> Array:
        first, *rest = [
            self._counted(at, count.cards)[multisets[at]] for at in members(count.place)
        ]
        return sum(rest, first)

    def _count_by_multiset(self, pile: int, cards: int) -> Array:
        ranks = [rank for rank in RANKS if self._layout.grid.ranks[rank] & cards]
        return np.asarray(self._piles[pile].counts[ranks].sum(axis=0, dtype=np.int8))

    def _mark(self, patterns: _Patterns, pile: int, chunk: _Chunk, shapes: Array) -> int:
        """Mark, in `shapes`, the ranks of each straight that could be a straight flush.

        Return the number of those straights.
        """
        straights = [self._straights(each, patterns, pile, chunk) for each in self.marks]
        some = np.flatnonzero(np.any(straights, axis=0))
        columns = self._columns(patterns, pile, chunk.rows[some], chunk.multisets[some])
        marked = 0
        for (flush, marks), found in zip(self.marks.items(), straights, strict=True):
            runs = found[some]
            for mark in marks:
                if not len(at := np.flatnonzero(runs)):
                    break
                lowest = runs[at] & -runs[at]
                runs[at] ^= lowest
                marked += len(at)
                unit, own = self._shapes.mark << mark, shapes[some[at]]
                for ranks in np.array(flush.runs)[np.frexp(lowest)[1] - 1].T:
                    own = self._shapes.added(own, columns[ranks, at], 1, unit)
                    columns[ranks, at] += unit
                shapes[some[at]] = own
        return marked

    def _straights(
        self, flush: StraightFlush, patterns: _Patterns, pile: int, chunk: _Chunk
    ) -> Array:
        """For each pattern, a bit for each of the runs whose ranks are all in the place."""
        layout = self._layout
        held = layout.suits_of(layout.held_in(flush.place))
        present = np.full(len(chunk.rows), sum(1 << rank for rank in RANKS if held[rank]), np.int16)
        for at in members(layout.piles_in(flush.place)):
            own = chunk.multisets if at == pile else patterns.multisets[at][chunk.rows]
            present |= self._piles[at].present.take(own)
        return _runs_within(flush.runs).take(present)


@cache
def _runs_within(runs: Sequence[Sequence[int]]) -> Array:
    """For each set of ranks, a bit for each run in it."""
    sets, masks = np.arange(2**13), [sum(1 << rank for rank in run) for run in runs]
    bits = [(sets & mask == mask).astype(np.int16) << at for at, mask in enumerate(masks)]
    return np.array(sum(bits), np.int16)


def _multisets(size: int, copies: Sequence[int]) -> _Multisets:
    cards = ranks_of_size(size)
    counts = np.array([(cards == rank).sum(axis=1) for rank in RANKS], np.int8)
    counts = counts[:, (counts <= np.array(copies)[:, None]).all(axis=0)]
    ranks = np.argsort(counts == 0, axis=0, kind="stable")[:size]
    present = ((counts > 0) << np.arange(13)[:, None]).sum(axis=0).astype(np.int16)
    return _Multisets(counts, ranks, np.take_along_axis(counts, ranks, axis=0), present)
