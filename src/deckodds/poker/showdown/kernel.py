"""The compiled loop of simulated equity.

Each step is done for a batch of deals, in a loop with no branch that is hard to predict.
"""

from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.compiling import helper, kernel
from deckodds.kernels.random import State, stream, uniform, word
from deckodds.poker.kernel_helpers import index, long_suit, with_player
from deckodds.poker.multisets import Array

NO_CARD = 1 << 60  # The mask of entry 0, which every deal has used.

_BATCH = 1024
_SMALL_TABLE = 2048  # Up to this size, 16 random bits choose an entry, and few draws are wasted.


class Draws(NamedTuple):
    """Tables of cards to draw from, end to end.

    Each table seats the next few players of `order`, except the last three, which finish the board.
    """

    # [table]: first entry, entries, first place in `order`, players, is random, is weighted.
    tables: Array
    masks: Array
    keep: Array  # Walker's alias method: the chance that an entry stands, or else gives way to...
    alias: Array
    # [column, entry]: for each of its players, the holding's first place in `looks`. For a part
    # of the board, its ranks as an index into `joined` or `finished`, and its count of suits.
    holdings: Array
    order: Array
    looks: Array  # [4 * holding + suit]: its offset in `flush`, and in the low 8 bits its row.
    joined: Array  # [the board's first part, its second]: their multiset with the known ranks.
    finished: Array  # [that multiset, the third part]: where the board's strengths are in `plain`.
    board: int
    ranged: int  # How many tables come before the first random one...
    ranged_cards: int  # ...and the cards that they deal.
    plain: Array  # By the board's ranks and then the row, so that a deal's strengths lie together.
    flush: Array


@kernel
def play(
    tally: Array, draws: Draws, source: tuple[int, int], trials: int, most_attempts: int
) -> int:
    """Add the winners of each trial to the tally, and return the attempts that it took."""
    tables = draws.tables
    used, live = np.empty(_BATCH, np.int64), np.empty(_BATCH + 1, np.uint16)
    chosen, boards = np.empty((len(tables), _BATCH), np.uint32), np.empty((3, _BATCH), np.uint32)
    best, winners = np.empty(_BATCH, np.uint16), np.empty(_BATCH, np.uint16)
    own, halves = np.empty(_BATCH, np.uint16), np.empty(_BATCH, np.uint16)
    scratch = (live.copy(), np.empty(_BATCH, np.uint32), halves)
    state, attempts = stream(source[0], source[1]), 0
    while trials and attempts < most_attempts:
        attempts += _BATCH
        state, alive = _deal_ranges(state, draws, used, chosen, live, halves)
        dealt = live[: min(alive, trials)]
        for table in range(draws.ranged, len(tables)):
            state = _deal_random(state, draws, table, used, chosen[table], dealt, scratch)
        for at in range(len(dealt)):
            best[at] = winners[at] = 0
        _read_boards(boards, draws, chosen[-3:], dealt)
        for table in range(len(tables) - 3):
            for column in range(tables[table, 3]):
                _strengths(own, draws, boards, chosen[table], index(column), dealt)
                player = draws.order[tables[table, 2] + column]
                for at in range(len(dealt)):
                    best[at], winners[at] = with_player(best[at], winners[at], own[at], player)
        for at in range(len(dealt)):
            tally[winners[at]] += 1
        trials -= len(dealt)
    return attempts


@helper
def _deal_ranges(
    state: State, draws: Draws, used: Array, chosen: Array, live: Array, halves: Array
) -> tuple[State, int]:
    """Draw from each table of ranges for every deal, and list in `live` those with no clash.

    The masks are added up. A card that comes twice carries, which leaves too few bits set.
    """
    masks, alive = draws.masks, 0
    for slot in range(_BATCH):
        used[slot] = 0
    for table in range(draws.ranged):
        entries = chosen[table]
        start, size, _, _, _, is_weighted = draws.tables[table]
        if size == 1:
            entries[:] = start
        elif size <= _SMALL_TABLE and not is_weighted:
            state = _pick_small(state, start, size, entries, halves, _BATCH)
        else:
            state = _pick(state, draws, table, entries, _BATCH)
        for slot in range(_BATCH):
            used[slot] += masks[entries[slot]]
    for slot in range(_BATCH):
        halves[slot] = _bit_count(used[slot]) == draws.ranged_cards
        used[slot] |= NO_CARD
    for slot in range(_BATCH):
        live[index(alive)] = slot
        alive += halves[slot]
    return state, alive


@helper
def _bit_count(mask: int) -> Any:
    """The compiler knows this pattern, and makes it one instruction."""
    bits = index(mask)
    bits -= bits >> index(1) & index(0x5555555555555555)
    bits = (bits & index(0x3333333333333333)) + (bits >> index(2) & index(0x3333333333333333))
    bits = bits + (bits >> index(4)) & index(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * index(0x0101010101010101) >> index(56))


@helper
def _deal_random(
    state: State,
    draws: Draws,
    table: int,
    used: Array,
    chosen: Array,
    live: Array,
    scratch: tuple[Array, Array, Array],
) -> State:
    """Draw from one table for each live deal, and again after each clash."""
    masks, (pending, entries, halves), waiting = draws.masks, scratch, len(live)
    start, size = draws.tables[table, 0], draws.tables[table, 1]
    if not masks[start]:  # A part of the board with no cards.
        chosen[:] = start
        return state
    for at in range(waiting):
        pending[at] = live[at]
    while waiting:
        state, kept = _pick_small(state, start, size, entries, halves, waiting), 0
        for at in range(waiting):
            slot, mask = pending[at], masks[entries[at]]
            fits = (used[slot] & mask) - 1 >> 63  # A comparison would compile to a branch.
            used[slot] |= mask & fits
            chosen[slot], pending[index(kept)] = entries[at], slot
            kept += fits + 1
        waiting = kept
    return state


@helper
def _pick_small(
    state: State, start: int, size: int, entries: Array, halves: Array, count: int
) -> State:
    """Like `_pick`, for a small table with no weights, with half the random bits."""
    words, uneven = halves.view(np.uint64), np.uint32(2**16 % size)
    for at in range((count + 3) // 4):
        state, words[at] = word(state)
    for at in range(count):
        scaled = np.uint32(halves[at] * np.uint32(size))
        entry = np.uint32(np.uint32(start) + (scaled >> np.uint32(16)))
        entries[at] = entry if np.uint32(scaled & np.uint32(2**16 - 1)) >= uneven else np.uint32(0)
    return state


@helper
def _pick(state: State, draws: Draws, table: int, entries: Array, count: int) -> State:
    """Lemire's method. The few numbers that would favour some entries give one that clashes."""
    start, size, _, _, _, is_weighted = draws.tables[table]
    keep, alias, uneven = draws.keep, draws.alias, index(2**32 % size)
    words = entries.view(np.uint64)
    for at in range((count + 1) // 2):
        state, words[at] = word(state)
    for at in range(count):
        scaled = index(entries[at]) * index(np.uint32(size))
        entries[at] = (index(start) + (scaled >> index(32))) * (scaled & index(2**32 - 1) >= uneven)
    for at in range(count if is_weighted else 0):
        state, chance = uniform(state)
        entries[at] += (chance >= keep[entries[at]]) * (alias[entries[at]] - entries[at])
    return state


@helper
def _read_boards(boards: Array, draws: Draws, parts: Array, dealt: Array) -> None:
    """For each deal, note the board's place in `plain`, its long suit, and the ranks in that."""
    masks, ranks, suits = draws.masks, draws.holdings[0], draws.holdings[1]
    joined, finished, known = draws.joined, draws.finished, draws.board
    for at in range(len(dealt)):
        a, b, c = parts[0, dealt[at]], parts[1, dealt[at]], parts[2, dealt[at]]
        whole, suit_counts = known | masks[a] | masks[b] | masks[c], suits[a] + suits[b] + suits[c]
        boards[0, at] = finished[joined[ranks[a], ranks[b]], ranks[c]]
        boards[1, at], boards[2, at] = long_suit(whole, suit_counts)


@helper
def _strengths(
    found: Array, draws: Draws, boards: Array, chosen: Array, column: int, dealt: Array
) -> None:
    plain, flush, holdings, looks = draws.plain, draws.flush, draws.holdings[column], draws.looks
    places, suits, suited = boards[0], boards[1], boards[2]
    for at in range(len(dealt)):
        look = looks[index(holdings[chosen[dealt[at]]] + suits[at])]
        flushed = flush[index((look >> index(8)) + suited[at])]
        found[at] = max(plain[index(places[at] + (look & index(255)))], flushed)


@kernel
def pair_off(keep: Array, alias: Array, start: int, stop: int) -> None:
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
