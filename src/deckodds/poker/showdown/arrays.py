"""A showdown as arrays: what each player may hold, and the cards that are known.

On a board, a holding's strength is the greater of `plain[its row, the board's ranks]` and
`flush[its offset for the board's long suit + the board's ranks in that suit]`. That one form serves
hold'em, whose offsets are the hole cards of each suit, and Omaha, whose hands get tables of their
own. The long suit is the one with three or more cards on the board.
"""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from deckodds.poker.cards import ALL_RANKS, mask_of
from deckodds.poker.masks import CARD_MASKS
from deckodds.poker.multisets import STARTS, Array, multiset_of, rank_sets
from deckodds.poker.shapes import Hand, Weights, whole_weights
from deckodds.poker.strength_tables import STRENGTHS, Tables, tables, with_subsets
from deckodds.poker.variants import Variant

# The weight of each outcome. With several players, an outcome has a bit for each one who shares
# the pot. With one, it is the hand's strength.
PotCounts = list[int]

SUIT_SHIFTS = 13 * np.arange(4, dtype=np.int64)

_LIMB = 20  # Bits of a weight that are used at once. The sum over 1,326 hands fits in 31 bits.


class Seat(NamedTuple):
    """One player's possible holdings."""

    masks: Array
    weights: Array  # Python's integers, unless they are all small.
    rows: Array
    offsets: Array  # [holding, suit]

    @property
    def size(self) -> int:
        return len(self.masks)


class Showdown(NamedTuple):
    seats: tuple[Seat, ...]
    plain: Array
    flush: Array
    board: int
    board_ranks: int  # As a multiset.
    dead: int  # A mask. It includes the cards that a short deck lacks.

    @property
    def missing(self) -> int:
        """The board cards still to come."""
        return 5 - self.board.bit_count()

    @property
    def outcomes(self) -> int:
        return 1 << len(self.seats) if len(self.seats) > 1 else STRENGTHS


def set_up(
    ranges: Sequence[Weights], board: Sequence[int], dead: Sequence[int], variant: Variant
) -> Showdown:
    """The caller has removed hands that hold a board or dead card. An Omaha range is one hand."""
    found = tables(variant.ranking)
    plain, flush = found.plain, found.flush
    seats = [_seat(each) for each in ranges]
    if variant.plays_two:
        hands = [next(iter(each)) for each in ranges]
        plain = np.array([_omaha_plain(hand, found) for hand in hands])
        suits = chain.from_iterable(seat.offsets[0].tolist() for seat in seats)
        flush = np.concatenate([_omaha_flush(ranks, found) for ranks in suits])
        offsets = (np.arange(4 * len(seats), dtype=np.uint32) << 13).reshape(-1, 1, 4)
        seats = [
            seat._replace(rows=np.full(1, at, np.uint16), offsets=offsets[at])
            for at, seat in enumerate(seats)
        ]
    ranks = int(multiset_of(np.array([board], np.int64) >> 2)[0])
    absent = mask_of([*dead, *range(4 * variant.ranking.lowest)])
    return Showdown(tuple(seats), plain, flush, mask_of(board), ranks, absent)


def _seat(weights: Weights) -> Seat:
    cards = np.array(list(weights), np.int64)
    masks = CARD_MASKS[cards].sum(axis=1)
    whole = whole_weights(weights)
    return Seat(
        masks,
        np.array(whole, np.int64 if max(whole) < 2**48 else object),
        multiset_of(cards[:, :2] >> 2),  # An Omaha hand gets a row of its own instead.
        (masks[:, None] >> SUIT_SHIFTS & ALL_RANKS).astype(np.uint32),
    )


def _omaha_plain(hand: Hand, found: Tables) -> Array:
    rows = multiset_of(np.array(list(combinations(hand, 2))) >> 2)
    best: Array = found.both_play[rows, : STARTS[6]].max(axis=0)
    return best


def _omaha_flush(ranks: int, found: Tables) -> Array:
    """For each set of board cards in a suit, the best flush of three with two of these."""
    table = np.zeros(2**13, np.uint16)
    if ranks.bit_count() < 2:
        return table
    masks, starts = rank_sets()
    pairs, threes = masks[starts[2] : starts[3]], masks[starts[3] : starts[4]]
    table[threes] = found.flush[threes | pairs[pairs & ~ranks == 0, None]].max(axis=0)
    return with_subsets(table)


def limbs(weights: Array) -> list[tuple[int, Array]]:
    """Weights of any size as a sum of shifted arrays, whose entries are below 2^20."""
    shifts = range(0, int(weights.max()).bit_length(), _LIMB)
    return [(shift, (weights >> shift & 2**_LIMB - 1).astype(np.int64)) for shift in shifts]


def alike_suits(showdown: Showdown, *, ranges_too: bool) -> list[list[int]]:
    """Classes of suits that can be exchanged without changing the known cards, or the ranges."""

    def swapped(masks: Array, one: int, other: int) -> Array:
        difference = (masks >> 13 * one ^ masks >> 13 * other) & ALL_RANKS
        return np.asarray(masks ^ difference << 13 * one ^ difference << 13 * other)

    def alike(one: int, other: int) -> bool:
        known = (showdown.board, showdown.dead)
        if any((cards >> 13 * one ^ cards >> 13 * other) & ALL_RANKS for cards in known):
            return False
        return not ranges_too or all(
            dict(zip(seat.masks.tolist(), seat.weights.tolist(), strict=True))
            == dict(
                zip(swapped(seat.masks, one, other).tolist(), seat.weights.tolist(), strict=True)
            )
            for seat in showdown.seats
        )

    classes: list[list[int]] = []
    for suit in range(4):
        if home := next((each for each in classes if alike(each[0], suit)), None):
            home.append(suit)
        else:
            classes.append([suit])
    return classes


class Joined(NamedTuple):
    """The ways to give some players holdings that share no card."""

    masks: Array
    weights: Array
    holdings: Array  # [way, player]: an index into the player's Seat.

    @classmethod
    def nobody(cls, kind: type) -> "Joined":
        """`kind` is the type that the products of weights are kept in."""
        return cls(np.zeros(1, np.int64), np.ones(1, kind), np.zeros((1, 0), np.uint16))

    def plus(self, seat: Seat) -> "Joined":
        ways, own = np.nonzero(self.masks[:, None] & seat.masks == 0)
        return Joined(
            self.masks[ways] | seat.masks[own],
            self.weights[ways] * seat.weights.astype(self.weights.dtype)[own],
            np.column_stack([self.holdings[ways], own.astype(np.uint16)]),
        )
