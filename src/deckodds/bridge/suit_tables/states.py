"""What each half of the pack must remember of its lengths and points, and which states meet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckodds.bridge.array_values import Evaluator
from deckodds.bridge.suit_tables.arrays import Array, classify, classify_rows, edges_of, stretches
from deckodds.bridge.suit_tables.costs import PER_CELL, PER_STEP, Account, steps_of
from deckodds.bridge.suit_tables.structure import Structure
from deckodds.bridge.suit_tables.suits import Suit
from deckodds.model import formula as f

_LENGTHS = 14
_LARGEST = 1 << 61
_DENSE = 1 << 25


class Lengths(NamedTuple):
    """A state is how many cards each pile has, and what the formula still needs of their suits."""

    states: list[Array]  # For each half, the state of each pair of its suits' lengths, or -1.
    meetings: tuple[Array, Array]  # Every two states that complete the piles, sorted by the first.
    kinds: Array  # By meeting. Those that give every test of lengths one value are of one kind.
    examples: list[Array]  # For each suit, its lengths in one meeting of each kind.


class Points(NamedTuple):
    states: list[Array]  # For each half, the state of each pair of its suits' points, or -1.
    kinds: Array  # For every two states. Those with the same totals are of one kind.
    totals: list[Array]  # Each total, by kind.


def _pay_for(tests: Sequence[f.Formula], cases: int, account: Account) -> None:
    """Charge for evaluating the tests in this many cases."""
    steps = steps_of(tests)
    account.spend(steps * (PER_STEP + cases * PER_CELL), steps * cases)


def _shape_table(structure: Structure, pile: int, account: Account) -> Array | None:
    """A pile's kind of shape by its lengths in each half, or -1 where it is not allowed."""
    tests = structure.by_pile[pile]
    if not (tests.required or tests.lengths):
        return None
    half = np.add.outer(np.arange(_LENGTHS), np.arange(_LENGTHS)).ravel()
    first, second = np.nonzero(np.add.outer(half, half) == structure.sizes[pile])
    lengths = [*np.divmod(first, _LENGTHS), *np.divmod(second, _LENGTHS)]
    _pay_for([*tests.required, *tests.lengths], len(first), account)
    evaluate = Evaluator(lambda count: lengths[structure.suit_of(count)])
    kinds = classify([evaluate(test) for test in tests.lengths], len(first))[0]
    for test in tests.required:
        kinds[evaluate(test) == 0] = -1
    table = np.full((len(half), len(half)), -1, np.int16)
    table[first, second] = kinds
    return table


def _length_kinds(structure: Structure, number: int, suit: Suit, account: Account) -> Array:
    _pay_for(structure.by_suit[number].lengths, len(suit.lengths), account)
    evaluate = Evaluator(lambda count: suit.lengths[:, count.place])
    values = [evaluate(test) for test in structure.by_suit[number].lengths]
    return classify(values, len(suit.lengths))[0]


class _Pairs:
    """The pairs of two suits' lengths that can be part of a deal."""

    def __init__(self, suits: Sequence[Suit], sizes: Sequence[int], is_second: bool) -> None:
        self._suits = suits
        first, second = (suit.lengths.astype(np.int16) for suit in suits)
        self.usable = np.ones((len(first), len(second)), bool)
        self.filled = np.zeros(self.usable.shape, np.int32)  # What the first half must then hold.
        self.columns: list[Array] = []
        for pile, size in enumerate(sizes):
            cards = np.add.outer(first[:, pile], second[:, pile])
            self.usable &= cards <= size
            self.filled = self.filled * (size + 1) + (size - cards if is_second else cards)

    def shapes(self, pile: int) -> Array:
        first, second = self._suits
        return np.asarray(first.lengths[:, pile, None] * _LENGTHS + second.lengths[:, pile])

    def tell_apart(self, pile: int, table: Array) -> None:
        """Two halves of a shape are alike if every other half completes them alike."""
        shapes = self.shapes(pile)
        self.usable &= table.max(axis=1)[shapes] >= 0
        self.columns.append(classify_rows(table)[0][shapes])

    def number(self) -> tuple[Array, tuple[Array, ...]]:
        """The state of each pair, and one pair in each state."""
        pairs = np.flatnonzero(self.usable)
        columns = [np.broadcast_to(c, self.usable.shape)[self.usable] for c in self.columns]
        numbers, examples = classify([self.filled[self.usable], *columns], len(pairs))
        states = np.full(self.usable.shape, -1)
        states[self.usable] = numbers
        return states, np.divmod(pairs[examples], states.shape[1])


def length_states(structure: Structure, suits: Sequence[Suit], account: Account) -> Lengths:
    sizes = structure.sizes
    cells = sum(len(suits[at].lengths) * len(suits[at + 1].lengths) for at in (0, 2))
    account.spend(cells * 6 * len(sizes) * PER_CELL)
    halves = [_Pairs(suits[:2], sizes, False), _Pairs(suits[2:], sizes, True)]
    tables = {
        p: t for p in range(len(sizes)) if (t := _shape_table(structure, p, account)) is not None
    }
    for pile, table in tables.items():
        halves[0].tell_apart(pile, table)
        halves[1].tell_apart(pile, table.T)
    kinds = [_length_kinds(structure, number, suit, account) for number, suit in enumerate(suits)]
    for half, first, second in zip(halves, kinds[::2], kinds[1::2], strict=True):
        half.columns += [first[:, None], second]
    states, examples = zip(*[half.number() for half in halves], strict=True)
    filled = [half.filled[pair] for half, pair in zip(halves, examples, strict=True)]
    meetings = _equal_pairs(filled[0], filled[1], account)
    shapes = [
        table[tuple(halves[at].shapes(pile)[examples[at]][meetings[at]] for at in (0, 1))]
        for pile, table in tables.items()
    ]
    allowed = np.ones(len(meetings[0]), bool)
    for shape in shapes:
        allowed &= shape >= 0
    meetings = meetings[0][allowed], meetings[1][allowed]
    lengths = [examples[at // 2][at % 2][meetings[at // 2]] for at in range(4)]
    columns = [shape[allowed] for shape in shapes]
    columns += [kind[length] for kind, length in zip(kinds, lengths, strict=True)]
    numbers, one_each = classify(columns, len(meetings[0]))
    shown = [suit.lengths[length[one_each]] for suit, length in zip(suits, lengths, strict=True)]
    return Lengths(list(states), meetings, numbers, shown)


def _equal_pairs(first: Array, second: Array, account: Account) -> tuple[Array, Array]:
    """The indices of every two equal numbers, one from each sorted array."""
    starts = np.searchsorted(second, first, "left")
    sizes = np.searchsorted(second, first, "right") - starts
    cells = int(sizes.sum(dtype=np.int64))
    account.spend(50 * cells * PER_CELL, 18 * cells)
    one = np.repeat(np.arange(len(first)), sizes)
    return one, np.arange(cells) + (starts - edges_of(one, len(first))[:-1])[one]


def point_states(structure: Structure, suits: Sequence[Suit], account: Account) -> Points:
    shapes = [(len(suits[at].by_points.T), len(suits[at + 1].by_points.T)) for at in (0, 2)]
    cells, totals = sum(rows * columns for rows, columns in shapes), len(structure.totals)
    account.spend(cells * (10 + 8 * totals) * PER_CELL, cells * (5 + 2 * totals))
    usable = [np.ones(shape, bool) for shape in shapes]
    columns: list[list[Array]] = [[], []]
    for at, total in enumerate(structure.totals.values()):
        sums = [np.add.outer(suits[s].points[at], suits[s + 1].points[at]) for s in (0, 2)]
        for own, other in ((0, 1), (1, 0)):
            low, high = int(sums[other].min()), int(sums[other].max())
            usable[own] &= sums[own] >= _whole(total.least) - high
            usable[own] &= sums[own] <= _whole(total.most) - low
            sums[own] = sums[own].clip(_whole(total.floor) - high, _whole(total.ceiling) - low)
            columns[own].append(sums[own])
    states, values, counts = [], [], []
    for keep, own_columns in zip(usable, columns, strict=True):
        kept = [column[keep] for column in own_columns]
        numbers, examples = classify(kept, int(keep.sum()))
        states.append(np.full(keep.shape, -1))
        states[-1][keep] = numbers
        values.append([column[examples] for column in kept])
        counts.append(len(examples))
    return Points(states, *_sums(values[0], values[1], (counts[0], counts[1]), account))


def _whole(bound: float) -> int:
    return int(min(max(bound, -_LARGEST), _LARGEST))


def _sums(
    first: list[Array], second: list[Array], shape: tuple[int, int], account: Account
) -> tuple[Array, list[Array]]:
    """The kind of every two states' totals, and the totals of each kind.

    Several totals are packed into one 64-bit word, so that one pass adds them all.
    """
    cells = shape[0] * shape[1]
    words: list[list[Array]] = []
    span = _LARGEST
    for pair in zip(first, second, strict=True) if cells else ():
        parts = [column - column.min() for column in pair]
        width = int(parts[0].max()) + int(parts[1].max()) + 1
        if span * width >= _LARGEST:
            words.append(parts)
            span = width
        else:
            words[-1] = [word * width + part for word, part in zip(words[-1], parts, strict=True)]
            span *= width
    if len(words) == 1 and span <= _DENSE:
        account.spend(cells * 3 * PER_CELL, cells + span / 4)
        kinds, examples = _classify_sums(words[0][0], words[0][1], span)
    else:
        account.spend(cells * 40 * len(words) * PER_CELL, cells * (6 + len(words)))
        kinds, examples = classify([np.add.outer(*word).ravel() for word in words], cells)
    one, other = np.divmod(examples, max(1, shape[1]))
    totals = [left[one] + right[other] for left, right in zip(first, second, strict=True)]
    return kinds.reshape(shape), totals


def _classify_sums(first: Array, second: Array, span: int) -> tuple[Array, Array]:
    """As `classify`, for every sum of one from each, without holding the sums all at once."""
    examples = np.zeros(span, np.int64)  # Counted from 1, so that untouched pages cost nothing.
    for some in stretches(len(first), len(second)):
        sums = np.add.outer(first[some], second).ravel()
        examples[sums] = np.arange(len(sums)) + (some.start * len(second) + 1)
    present = np.flatnonzero(examples)
    ranks = np.zeros(span, np.min_scalar_type(len(present)))
    ranks[present] = np.arange(len(present))
    kinds = np.empty((len(first), len(second)), ranks.dtype)
    for some in stretches(len(first), len(second)):
        kinds[some] = ranks.take(np.add.outer(first[some], second))
    return kinds, examples[present] - 1
