"""Simulated equity.

Each range is drawn by its weights, and a clash throws the whole deal back: redrawing only the later
player would favour the earlier one's blockers. To make clashes rare, small ranges are joined into
tables of deals that have none.
"""

from math import comb
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.compiling import helper, kernel
from deckodds.kernels.random import State, stream, uniform, word
from deckodds.model.errors import BudgetError
from deckodds.poker.lookup import (
    NO_CARDS,
    RANK_AT,
    SUIT_COUNT_AT,
    index,
    long_suit,
    lowest_bit,
    with_player,
)
from deckodds.poker.multisets import Array, multisets
from deckodds.poker.seating import can_be_dealt
from deckodds.poker.showdown import Joined, Seat, Showdown

_CHUNK_ATTEMPTS = 2**19
_USUAL_ATTEMPTS = 10**8
_PILOT_TRIALS, _NO_END = 1024, 2**62
# The largest join, and the attempts in which the pilot must succeed, as clashes get more common.
_EFFORTS = ((2**14, 10**5), (2**21, 10**7))
_BATCH = 512
_NOT_CARDS = -1 << 52


class Draws(NamedTuple):
    """Tables of deals, end to end. Each table seats the next few players of `order`."""

    # [table]: first deal, deals, first and last place in `order`, is random, is weighted.
    tables: Array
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


def sample_chunk(simulation: Simulation, seed: int, chunk: int, trials: int) -> Array:
    return _run(simulation.showdown, simulation.draws, (seed, chunk), trials, _NO_END)[0]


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
            tables.append([sum(len(each.masks) for each in joins), 0, place, 0, random[player], 0])
            joins.append(Joined.nobody(np.float64))
        joins[-1] = joins[-1].plus(seats[player])
        if not len(joins[-1].masks):
            return None
        tables[-1][1], tables[-1][3] = len(joins[-1].masks), place
        tables[-1][5] |= int(seats[player].weights.max() > 1)
    firsts = np.cumsum([0, *(seat.size for seat in seats)])[order]
    masks = np.concatenate([each.masks for each in joins])
    keep = np.concatenate([each.weights / each.weights.mean() for each in joins])
    alias = np.arange(len(masks), dtype=np.uint32)
    holdings = np.zeros((len(masks), max(each.holdings.shape[1] for each in joins)), np.uint16)
    for joined, (start, size, first, last, *_) in zip(joins, tables, strict=True):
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
    """Returns the attempts that it took.

    Each step is done for a batch of deals, in a loop with no branch that is hard to predict.
    """
    (plain, flush, after), tables = lookups, draws.tables
    used, live = np.empty(_BATCH, np.int64), np.empty(_BATCH + 1, np.uint16)
    chosen = np.empty((len(tables), _BATCH), np.uint32)
    boards = np.empty((3, _BATCH), np.uint16)
    best, winners = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    state, attempts = stream(source[0], source[1]), 0
    while trials and attempts < most_attempts:
        alive, attempts = _BATCH, attempts + _BATCH
        for slot in range(alive):
            used[slot], live[slot] = known[0] | known[3] | _NOT_CARDS, slot
            best[slot] = winners[slot] = 0
        for table in range(len(tables)):
            state, alive = _deal_hands(state, draws, table, used, chosen[table], live, alive)
        alive = min(alive, trials)
        state = _deal_boards(state, known, after, used, live[:alive], boards)
        for table in range(len(tables)):
            for place in range(tables[table, 2], tables[table, 3] + 1):
                column, player = index(place - tables[table, 2]), draws.order[place]
                for at in range(alive):
                    hand = draws.holdings[chosen[index(table), live[at]], column]
                    flushed = flush[index(draws.offsets[hand, boards[1, at]] + boards[2, at])]
                    strength = max(plain[draws.rows[hand], boards[0, at]], flushed)
                    best[at], winners[at] = with_player(best[at], winners[at], strength, player)
        for at in range(alive):
            tally[index(winners[at])] += 1
        trials -= alive
    return attempts


@helper
def _deal_hands(
    state: State, draws: Draws, table: int, used: Array, chosen: Array, live: Array, alive: int
) -> tuple[State, int]:
    """Draw from one table for each live deal. Those with no clash move to the front of `live`."""
    start, size, _, _, is_random, is_weighted = draws.tables[table]
    masks, keep, alias = draws.masks, draws.keep, draws.alias
    uneven, kept = 2**32 % size, 0
    for at in range(alive):
        slot = live[at]
        while True:
            state, bits = word(state)
            scaled = np.int64(bits >> np.uint64(32)) * size
            deal = index(start + (scaled >> 32))
            if is_weighted:
                state, chance = uniform(state)
                deal = index(deal if chance < keep[deal] else index(alias[deal]))
            # Lemire's method: the few numbers that would favour some deals count as a clash.
            fits = (used[slot] & masks[deal] == 0) & (scaled & 2**32 - 1 >= uneven)
            if fits | (is_random == 0):
                break
        used[slot] |= masks[deal]
        chosen[slot], live[index(kept)] = deal, slot
        kept += fits
    return state, kept


@helper
def _deal_boards(
    state: State,
    known: tuple[int, int, int, int],
    after: Array,
    used: Array,
    live: Array,
    boards: Array,
) -> State:
    """For each live deal, note the board's ranks, its long suit, and the ranks in that suit."""
    board, board_ranks, missing, _ = known
    board_suits, rest = NO_CARDS, board
    while rest:
        board_suits, rest = board_suits + SUIT_COUNT_AT[lowest_bit(rest)], rest & rest - 1
    cards = np.empty(16, np.uint8)
    for at in range(len(live)):
        free, count = ~used[live[at]], 0
        while count < missing:  # Ten numbers below 64 nearly always hold five free cards.
            state, bits = word(state)
            for shift in range(0, 60, 6):
                bit: Any = np.int64(bits) >> shift & 63
                cards[index(count)] = bit
                count, free = count + (free >> bit & 1), free & ~(1 << bit)
        whole, ranks, suit_counts = board, index(board_ranks), board_suits
        for card in range(missing):
            whole, suit_counts = whole | 1 << cards[card], suit_counts + SUIT_COUNT_AT[cards[card]]
            ranks = index(after[ranks, RANK_AT[cards[card]]])
        boards[0, at], (boards[1, at], boards[2, at]) = ranks, long_suit(whole, suit_counts)
    return state
