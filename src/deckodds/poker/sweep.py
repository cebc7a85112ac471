"""Exact equity of two ranges, board by board.

On each board the hands are sorted by strength and passed once, with a running total of the second
player's weight, in all and for each card. What a hand beats is that total, less the totals of its
own two cards. So a board costs the sum of the ranges' sizes, and not their product.
"""

from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from deckodds.kernels.compiling import kernel
from deckodds.model.run import Budget
from deckodds.poker.lookup import NO_CARDS, RANK_AT, SUIT_COUNT_AT, long_suit, lowest_bit
from deckodds.poker.multisets import Array, multisets
from deckodds.poker.showdown import Seat, Showdown, Tally, alike_suits, limbs
from deckodds.poker.symmetry import distinct_deals
from deckodds.poker.tables import STRENGTHS

# Work, in the Budget's units of about a microsecond.
_TO_START, _PER_BOARD, _PER_HAND = 500, 0.4, 0.008
_BATCH_WORK = 20_000


class Sweep(NamedTuple):
    showdown: Showdown
    hands: Seat  # Of both players, each once, with the second player's weights.
    own_weights: Array  # The first player's.


def prepare(showdown: Showdown) -> Sweep:
    both = Seat(*map(np.concatenate, zip(*showdown.seats, strict=True)))
    _, first, places = np.unique(both.masks, return_index=True, return_inverse=True)
    weights = np.zeros((2, len(first)), both.weights.dtype)
    weights[np.repeat([0, 1], [seat.size for seat in showdown.seats]), places] = both.weights
    hands = Seat(both.masks[first], weights[1], both.rows[first], both.offsets[first])
    return Sweep(showdown, hands, weights[0])


def work(sweep: Sweep) -> float:
    showdown = sweep.showdown
    boards = comb(52 - (showdown.board | showdown.dead).bit_count(), showdown.missing)
    alike = prod(factorial(len(suits)) for suits in alike_suits(showdown, ranges_too=True))
    return _TO_START + boards / float(alike**0.93) * _work_per_board(
        sweep
    )  # Some have symmetries too.


def _work_per_board(sweep: Sweep) -> float:
    return _PER_BOARD + _PER_HAND * sweep.hands.size * len(limbs(sweep.hands.weights))


def batches(sweep: Sweep, budget: Budget) -> list[tuple[Array, Array]]:
    """Pays for all of the work first."""
    budget.spend(work(sweep))
    showdown, size = sweep.showdown, int(_BATCH_WORK / _work_per_board(sweep))
    classes = alike_suits(showdown, ranges_too=True)
    deals, copies = distinct_deals(showdown.missing, showdown.board | showdown.dead, classes)
    boards = deals | showdown.board
    return [(boards[at : at + size], copies[at : at + size]) for at in range(0, len(boards), size)]


def count_batch(sweep: Sweep, boards: Array, copies: Array) -> Tally:
    """A hand's sums stay below 2^22 boards, times 2^11 hands, times a limb of 2^24."""
    showdown, hands = sweep.showdown, sweep.hands
    own = sweep.own_weights.astype(object)
    beaten = not_ahead = met = 0
    for shift, limb in limbs(hands.weights):
        sums = np.zeros((hands.size, 3), np.int64)
        seat = (hands.masks, limb, hands.rows, hands.offsets)
        _sweep(sums, boards, copies, seat, showdown.plain, showdown.flush, multisets().after)
        more = own @ sums.astype(object) << shift
        beaten, not_ahead, met = beaten + more[0], not_ahead + more[1], met + more[2]
    return [0, beaten, met - not_ahead, not_ahead - beaten]


@kernel
def _sweep(
    sums: Array,
    boards: Array,
    copies: Array,
    seat: tuple[Array, Array, Array, Array],
    plain: Array,
    flush: Array,
    after: Array,
) -> None:
    """For each hand, add up the weight that is weaker, that is not stronger, and that it meets."""
    masks, weights, rows, offsets = seat
    end = len(masks)
    low, high = np.empty(end, np.uint8), np.empty(end, np.uint8)
    for hand in range(end):
        low[hand], high[hand] = lowest_bit(masks[hand]), lowest_bit(masks[hand] & masks[hand] - 1)
    # A bucket sort: a linked list of hands for each strength, and a bit for each list in use.
    heads, links = np.full(STRENGTHS, end, np.uint16), np.empty(end, np.uint16)
    in_use, by_card = np.zeros(STRENGTHS // 64 + 1, np.int64), np.zeros(52, np.int64)
    live = np.empty(end + 1, np.uint16)
    for at in range(len(boards)):
        board, times = boards[at], copies[at]
        ranks, suit_counts, rest = 0, NO_CARDS, board
        while rest:
            bit = lowest_bit(rest)
            ranks, suit_counts = after[ranks, RANK_AT[bit]], suit_counts + SUIT_COUNT_AT[bit]
            rest &= rest - 1
        suit, suited = long_suit(board, suit_counts)
        alive = 0
        for hand in range(end):
            live[alive] = hand
            alive += masks[hand] & board == 0
        for hand in live[:alive]:
            strength = max(plain[rows[hand], ranks], flush[offsets[hand, suit] + suited])
            links[hand], heads[strength] = heads[strength], hand
            in_use[strength >> 6] |= 1 << (strength & 63)
        total = done = 0
        by_card[:] = 0
        for word in range(len(in_use)):
            while in_use[word]:
                strength = 64 * word + lowest_bit(in_use[word])
                in_use[word] &= in_use[word] - 1
                hand, start, heads[strength] = heads[strength], done, end
                while hand != end:
                    sums[hand, 0] += times * (total - by_card[low[hand]] - by_card[high[hand]])
                    live[done], done, hand = hand, done + 1, links[hand]
                for hand in live[start:done]:
                    total += weights[hand]
                    by_card[low[hand]] += weights[hand]
                    by_card[high[hand]] += weights[hand]
                for hand in live[start:done]:  # The hand itself is taken off twice, once too often.
                    blocked = by_card[low[hand]] + by_card[high[hand]] - weights[hand]
                    sums[hand, 1] += times * (total - blocked)
        for hand in live[:done]:
            blocked = by_card[low[hand]] + by_card[high[hand]] - weights[hand]
            sums[hand, 2] += times * (total - blocked)
