"""Simulated equity.

Each range is drawn by its weights, and a clash throws the whole deal back: redrawing only the later
player would favour the earlier one's blockers. To make clashes rare, small ranges are joined into
tables of deals that have none.
"""

from math import comb
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.compiling import kernel
from deckodds.kernels.random import below, stream, uniform, word
from deckodds.model.errors import BudgetError
from deckodds.poker.lookup import (
    NO_CARDS,
    RANK_AT,
    SUIT_COUNT_AT,
    long_suit,
    lowest_bit,
    with_player,
)
from deckodds.poker.multisets import Array, multisets
from deckodds.poker.seating import can_be_dealt
from deckodds.poker.showdown import Joined, Seat, Showdown

_CHUNK_ATTEMPTS = 2**19
_USUAL_ATTEMPTS = 10**8
_PILOT_TRIALS, _NO_END = 200, 2**62
# The largest join, and the attempts in which the pilot must succeed, as clashes get more common.
_EFFORTS = ((2**14, 2_000), (2**21, 10**7))
_NOT_CARDS = -1 << 52


class Draws(NamedTuple):
    """Tables of deals, end to end. Each table seats the next few players of `order`."""

    tables: Array  # [table]: first deal, deals, first place in `order`, last, whether it is random.
    masks: Array
    keep: Array  # Walker's alias method: the chance that a deal stands, or else gives way to...
    alias: Array
    holdings: Array  # [deal, place in the table]: an index into `rows` and `offsets`.
    order: Array
    rows: Array
    offsets: Array


class Simulation(NamedTuple):
    showdown: Showdown
    draws: Draws
    attempts: float  # For each trial.

    @property
    def chunk(self) -> int:
        return max(1, int(_CHUNK_ATTEMPTS / self.attempts / len(self.draws.tables)))

    @property
    def affordable(self) -> int:
        """The trials that take a few seconds."""
        return int(float(f"{_USUAL_ATTEMPTS / self.attempts:.0e}"))


def prepare(showdown: Showdown) -> Simulation | None:
    """None if the ranges cannot be dealt together."""
    for largest, most_attempts in _EFFORTS:
        if (draws := _draws(showdown, largest)) is None:
            return None
        tally, attempts = _run(showdown, draws, (0, 0), _PILOT_TRIALS, most_attempts)
        if tally.sum() == _PILOT_TRIALS:
            break
        if not tally.any() and can_be_dealt([s.masks.tolist() for s in showdown.seats]) is False:
            return None
    if not tally.any():
        raise BudgetError(
            f"These ranges could not be dealt together in {attempts:,} attempts.",
            "They want the same few cards. Widen some, or leave out a player.",
        )
    assert draws is not None
    return Simulation(showdown, draws, attempts / int(tally.sum()))


def sample_chunk(simulation: Simulation, seed: int, index: int, trials: int) -> Array:
    return _run(simulation.showdown, simulation.draws, (seed, index), trials, _NO_END)[0]


def _run(
    showdown: Showdown, draws: Draws, source: tuple[int, int], trials: int, most_attempts: int
) -> tuple[Array, int]:
    tally = np.zeros(showdown.outcomes, np.int64)
    known = (showdown.board, showdown.board_ranks, showdown.missing, showdown.dead)
    lookups = (showdown.plain, showdown.flush, multisets().after)
    return tally, _sample(tally, draws, known, lookups, source, trials, most_attempts)


def _is_random(seat: Seat, showdown: Showdown) -> bool:
    """Such a player has the same number of hands whatever the others hold, so can go last."""
    known = showdown.board | showdown.dead
    for other in showdown.seats:
        known |= int(other.masks[0]) if other.size == 1 else 0
    every = comb(52 - known.bit_count(), 2)
    return bool(np.count_nonzero(seat.masks & known == 0) == every and seat.weights.max() == 1)


def _draws(showdown: Showdown, largest: int) -> Draws | None:
    seats = showdown.seats
    random = [_is_random(seat, showdown) for seat in seats]
    order = sorted(range(len(seats)), key=lambda player: (random[player], seats[player].size))
    joins: list[Joined] = []
    tables: list[list[int]] = []
    for place, player in enumerate(order):
        if not joins or random[player] or len(joins[-1].masks) * seats[player].size > largest:
            tables.append([sum(len(each.masks) for each in joins), 0, place, 0, random[player]])
            joins.append(Joined.nobody(np.float64))
        joins[-1] = joins[-1].plus(seats[player])
        if not len(joins[-1].masks):
            return None
        tables[-1][1], tables[-1][3] = len(joins[-1].masks), place
    firsts = np.cumsum([0, *(seat.size for seat in seats)])[order]
    masks = np.concatenate([each.masks for each in joins])
    keep = np.concatenate([each.weights / each.weights.mean() for each in joins])
    alias = np.arange(len(masks), dtype=np.uint32)
    holdings = np.zeros((len(masks), max(each.holdings.shape[1] for each in joins)), np.uint16)
    for joined, (start, size, first, last, _) in zip(joins, tables, strict=True):
        holdings[start : start + size, : last + 1 - first] = (
            joined.holdings + firsts[first : last + 1]
        )
        _pair_off(keep, alias, start, start + size)
    everyone = Seat(*map(np.concatenate, zip(*seats, strict=True)))
    return Draws(
        np.array(tables),
        masks,
        keep,
        alias,
        holdings,
        np.array(order),
        everyone.rows,
        everyone.offsets,
    )


@kernel
def _pair_off(keep: Array, alias: Array, start: int, stop: int) -> None:
    """Turn weights with a mean of 1 into an alias table: each light entry borrows from a heavy."""
    heavy = start
    for scanned in range(start, stop):
        light = scanned
        while light <= scanned and keep[light] < 1:
            while heavy < stop and keep[heavy] < 1:
                heavy += 1
            if heavy == stop:
                return
            alias[light] = heavy
            keep[heavy] -= 1 - keep[light]
            light = heavy


@kernel
def _sample(
    tally: Array,
    draws: Draws,
    known: tuple[int, int, int, int],
    lookups: tuple[Array, Array, Array],
    source: tuple[int, int],
    trials: int,
    most_attempts: int,
) -> int:
    """Returns the attempts that it took."""
    tables, masks, keep, alias, holdings, order, rows, offsets = draws
    (board, board_ranks, missing, dead), (plain, flush, after) = known, lookups
    board_suits, rest = NO_CARDS, board
    while rest:
        board_suits, rest = board_suits + SUIT_COUNT_AT[lowest_bit(rest)], rest & rest - 1
    state = stream(source[0], source[1])
    chosen, cards = np.empty(len(tables), np.uint32), np.empty(6, np.uint8)
    attempts = 0
    while trials and attempts < most_attempts:
        attempts += 1
        used, table = board | dead | _NOT_CARDS, 0
        while table < len(tables):
            state, deal = below(state, tables[table, 1])
            deal += tables[table, 0]
            state, chance = uniform(state)
            deal = deal if chance < keep[deal] else alias[deal]
            if not used & masks[deal]:
                used, chosen[table], table = used | masks[deal], deal, table + 1
            elif not tables[table, 4]:
                break
        if table < len(tables):
            continue
        before, count = used, 0
        while count < missing:
            state, bits = word(state)
            sixes: Any = np.int64(bits >> np.uint64(4)) | 1 << 60
            while count < missing and sixes > 1:
                bit, sixes = sixes & 63, sixes >> 6
                cards[count] = bit
                count, used = count + (~used >> bit & 1), used | 1 << bit
        ranks, suit_counts = board_ranks, board_suits
        for bit in cards[:missing]:
            ranks, suit_counts = after[ranks, RANK_AT[bit]], suit_counts + SUIT_COUNT_AT[bit]
        suit, suited = long_suit(board | used ^ before, suit_counts)
        best = winners = 0
        for table in range(len(tables)):
            for place in range(tables[table, 2], tables[table, 3] + 1):
                hand = holdings[chosen[table], place - tables[table, 2]]
                strength = max(plain[rows[hand], ranks], flush[offsets[hand, suit] + suited])
                best, winners = with_player(best, winners, strength, order[place])
        tally[winners] += 1
        trials -= 1
    return attempts
