"""Exact equity, match-up by match-up, over boards as multisets of ranks.

A match-up is counted as if flushes did not exist, and then corrected for each suit by the few
boards that give someone a flush in it. The first part depends only on the players' ranks, and a
correction only on those and on which of them are in the suit. So most match-ups of two ranges
share their parts, and each different part is counted once.
"""

from collections.abc import Callable, Iterator
from math import comb, prod
from typing import NamedTuple

import numpy as np

from deckodds.model.run import Budget
from deckodds.poker.cards import ALL_RANKS
from deckodds.poker.masks import as_grid, bits_of, winners
from deckodds.poker.multisets import STARTS, Array, multiset_of, rank_sets, ways_to_draw, with_more
from deckodds.poker.showdown.arrays import Joined, PotCounts, Seat, Showdown, alike_suits, limbs

NO_SUIT = -1

# Work, in the Budget's units of about a microsecond.
_PER_LOOKUP, _PER_PART, _PER_SEATING, _PER_BIG_WEIGHT = 0.0025, 0.15, 0.04, 0.4
_BATCH_WORK = 20_000
# A count of boards is below 2^22 and a limb below 2^20, so this many products fit in 63 bits.
_MOST_PARTS = 2**16


class Parts(NamedTuple):
    """A row for each part. `used` holds every card of some match-up that has that part."""

    weights: Array
    suits: Array
    used: Array
    rows: Array  # [part, player]
    offsets: Array  # [part, player]


PartCounts = Callable[[Showdown, Parts], Array]


def work_at_most(showdown: Showdown) -> float:
    """An upper bound on the work, found without listing the match-ups."""
    seats = showdown.seats
    work = _joining_work(showdown, prod(seat.size for seat in seats), len(seats))
    for suits in _suit_classes(showdown):
        parts = prod(_kinds(seat, suits)[1] for seat in seats)
        work += parts * _work_per_part(showdown, suits[0])
    return work


def batches(showdown: Showdown, budget: Budget) -> list[tuple[Parts]]:
    """The parts to count, in batches, or none if the ranges cannot be dealt together.

    All of the work is charged to the budget before any board is counted.
    """
    seats, kind = showdown.seats, _weight_type(showdown)
    order = sorted(range(len(seats)), key=lambda player: seats[player].size)
    joined = Joined.nobody(kind)
    for count, player in enumerate(order, 1):
        ways = len(joined.masks) * seats[player].size
        budget.hold(ways * (80 + 4 * count + (100 if kind is object else 0)))
        budget.spend(_joining_work(showdown, ways, count))
        joined = joined.plus(seats[player])
    if not len(joined.masks):
        return []
    joined = joined._replace(holdings=joined.holdings[:, np.argsort(order)])
    found: list[tuple[Parts]] = []
    for suits in _suit_classes(showdown):
        parts, each = _parts(showdown, joined, suits), _work_per_part(showdown, suits[0])
        budget.spend(len(parts.used) * each)
        size = max(1, min(_MOST_PARTS, int(_BATCH_WORK / each)))
        for start in range(0, len(parts.used), size):
            found.append((Parts(*(column[start : start + size] for column in parts)),))
    return found


def count_batch(job: tuple[Showdown, PartCounts], parts: Parts) -> PotCounts:
    showdown, counted = job
    counts = counted(showdown, parts)
    total = sum((limb @ counts).astype(object) << shift for shift, limb in limbs(parts.weights))
    return list(np.asarray(total))


def _weight_type(showdown: Showdown) -> type:
    """A part's weight is at most that of all match-ups, once for each suit."""
    most = 4 * prod(int(seat.weights.sum()) for seat in showdown.seats)
    return np.int64 if most < 2**63 else object


def _joining_work(showdown: Showdown, ways: int, players: int) -> float:
    big_weights = _PER_BIG_WEIGHT if _weight_type(showdown) is object else 0
    return ways * (_PER_SEATING * players + big_weights)


def _suit_classes(showdown: Showdown) -> Iterator[list[int]]:
    yield [NO_SUIT]
    for suits in alike_suits(showdown, ranges_too=False):
        if _on_board(showdown, suits[0]) + showdown.missing >= 3:
            yield suits


def _on_board(showdown: Showdown, suit: int) -> int:
    return (showdown.board >> 13 * suit & ALL_RANKS).bit_count()


def _work_per_part(showdown: Showdown, suit: int) -> float:
    missing = showdown.missing
    boards = float(comb(missing + 12, 12))
    if suit != NO_SUIT:  # Only some hands can use three or four of the suit.
        needs = range(max(0, 3 - _on_board(showdown, suit)), missing + 1)
        boards = sum(comb(12, more) * comb(missing - more + 12, 12) for more in needs) * 0.6
    return _PER_PART + _PER_LOOKUP * (boards * len(showdown.seats) + 2 * showdown.outcomes)


def _kinds(seat: Seat, suits: list[int]) -> tuple[Array, int]:
    """A number for each [suit, holding], and how many different numbers there are.

    Holdings get the same number if they have the same ranks, and the same ones in the suit.
    """
    looks = seat.rows.astype(np.int64)[None, :]
    if suits != [NO_SUIT]:
        looks = looks << 32 | seat.offsets[:, suits].T
    kinds, numbers = np.unique(looks, return_inverse=True)
    return numbers.reshape(looks.shape), len(kinds)


def _parts(showdown: Showdown, joined: Joined, suits: list[int]) -> Parts:
    ways = len(joined.masks)
    chosen = np.arange(len(suits) * ways)
    weights = np.tile(joined.weights, len(suits))
    if ways > 1:
        chosen, weights = _merged(showdown, joined, suits, weights)
    suit, way = np.array(suits, np.int64)[chosen // ways], chosen % ways
    seated = list(zip(showdown.seats, joined.holdings[way].T, strict=True))
    return Parts(
        weights,
        suit,
        joined.masks[way] | showdown.board | showdown.dead,
        np.column_stack([seat.rows[own] for seat, own in seated]),
        np.column_stack([seat.offsets[own, suit] for seat, own in seated]),
    )


def _merged(
    showdown: Showdown, joined: Joined, suits: list[int], weights: Array
) -> tuple[Array, Array]:
    """One example of each different part, and the weight of all that are like it."""
    keys, span = np.zeros(len(weights), np.int64), 1
    for seat, own in zip(showdown.seats, joined.holdings.T, strict=True):
        kinds, count = _kinds(seat, suits)
        keys, span = keys * np.int64(count) + kinds[:, own].ravel(), span * count
        # Renumbering keeps the keys small, however many players there are.
        if span > 2 * len(keys):
            present, keys = np.unique(keys, return_inverse=True)
            span = len(present)
    totals, examples = np.zeros(span, weights.dtype), np.full(span, -1)
    np.add.at(totals, keys, weights)
    examples[keys] = np.arange(len(keys))
    return examples[examples >= 0], totals[examples >= 0]


def part_counts(showdown: Showdown, parts: Parts) -> Array:
    """[part, outcome]: its boards. A correction takes back what they gave without the flushes."""
    counts = np.zeros((len(parts.used), showdown.outcomes), np.int64)
    boards = {suit: _boards_of(showdown, suit) for suit in set(parts.suits.tolist())}
    for tally, suit, used, rows, offsets in zip(counts, *parts[1:], strict=True):
        free = as_grid(~used)
        outside = free.sum(axis=0) - (0 if suit == NO_SUIT else free[suit])
        ways = ways_to_draw(outside, boards[suit][0].others)
        for suited, others, ranks in boards[suit]:
            weights = ways[STARTS[others] : STARTS[others + 1]]
            if suit == NO_SUIT:
                _add(tally, showdown.plain[rows].take(ranks, axis=1), weights)
                continue
            flushes = showdown.flush[offsets[:, None] | suited]
            taken = (used & ~showdown.board) >> 13 * suit & ALL_RANKS
            kept = np.flatnonzero((suited & taken == 0) & flushes.any(axis=0))
            if len(kept):
                strengths = showdown.plain[rows].take(ranks[kept], axis=1)
                _add(tally, strengths, -weights)
                _add(tally, np.maximum(strengths, flushes[:, kept, None]), weights)
    return counts


class _Boards(NamedTuple):
    """The finished boards that have one number of cards in a suit."""

    suited: Array  # Each set of ranks that such a board may have in the suit.
    others: int  # How many cards come from outside the suit.
    ranks: Array  # [suited, multiset of the others]: the whole board's multiset.


def _boards_of(showdown: Showdown, suit: int) -> list[_Boards]:
    """The boards with three or more of the suit, fewest first. With no suit, all boards."""
    known, missing = np.full(1, showdown.board_ranks), showdown.missing
    if suit == NO_SUIT:
        return [_Boards(known, missing, with_more(known, missing))]
    (masks, starts), shown = rank_sets(), showdown.board >> 13 * suit & ALL_RANKS
    found = []
    for more in range(max(0, 3 - shown.bit_count()), missing + 1):
        added = masks[starts[more] : starts[more + 1]]
        added = added[added & shown == 0]
        ranks = with_more(known, more)[0, multiset_of(bits_of(added, more)) - STARTS[more]]
        found.append(_Boards(added | shown, missing - more, with_more(ranks, missing - more)))
    return found


def _add(tally: Array, strengths: Array, ways: Array) -> None:
    """`strengths` is [player, ranks in the suit, other ranks], and `ways` is for the last axis."""
    if len(strengths) == 2:
        won = np.count_nonzero(strengths[0] > strengths[1], axis=0) @ ways
        lost = np.count_nonzero(strengths[0] < strengths[1], axis=0) @ ways
        tally[1:] += (won, lost, strengths.shape[1] * ways.sum() - won - lost)
        return
    outcomes = strengths[0] if len(strengths) == 1 else winners(strengths)
    # The sums are whole numbers below 2^22, which floats hold exactly.
    weights = np.tile(ways.astype(np.float64), len(outcomes))
    tally += np.bincount(outcomes.ravel(), weights, len(tally)).astype(np.int64)
