"""Simulated equity.

Each player's hand is drawn by the weights of the range. If two hands clash (share a card), the
whole deal starts again, because redrawing only the later hand would bias the deal by seat order.
To make clashes rare, small ranges are first joined into tables of deals that have none.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

import numpy as np

from deckodds.model.cards import members
from deckodds.model.errors import BudgetError
from deckodds.poker.masks import NO_CARDS, RANK_AT, SUIT_COUNT_AT
from deckodds.poker.multisets import STARTS, Array, multiset_of, subsets, with_more
from deckodds.poker.showdown.arrays import Joined, Seat, Showdown
from deckodds.poker.showdown.kernel import NO_CARD, Draws, pair_off, play

_CHUNK_DRAWS = 2**22
_USUAL_ATTEMPTS = 10**8
_PILOT_TRIALS, _NO_END = 1024, 2**62
# A short pilot run measures how often hands clash. Each effort is the size of the largest joined
# table, and the attempts that the pilot gets. The second is tried only if the first falls short.
_EFFORTS = ((2**14, 10**5), (2**21, 10**7))

_MOST_STEPS = 2_000_000


class _Table(NamedTuple):
    entries: Joined
    first: int = 0  # The place of its first player in the order of seating.
    is_random: bool = True


class Simulation(NamedTuple):
    showdown: Showdown
    draws: Draws
    attempts: float  # For each trial.

    @property
    def chunk(self) -> int:
        return max(1, int(_CHUNK_DRAWS / self.attempts / len(self.draws.tables)))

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
            "They need the same few cards. Widen some, or leave out a player.",
        )
    assert draws is not None
    return Simulation(showdown, draws, attempts / int(tally.sum()))


def sample_chunk(simulation: Simulation, seed: int, chunk: int, trials: int) -> Array:
    return _run(simulation.showdown, simulation.draws, (seed, chunk), trials, _NO_END)[0]


def _run(
    showdown: Showdown, draws: Draws, source: tuple[int, int], trials: int, most_attempts: int
) -> tuple[Array, int]:
    tally = np.zeros(showdown.outcomes, np.int64)
    return tally, play(tally, draws, source, trials, most_attempts)


def _is_random(seat: Seat, showdown: Showdown) -> bool:
    """Whether the player may hold any two cards, all equally likely.

    Such a player has as many hands whatever the others hold, so can be dealt last and redrawn.
    """
    known = showdown.board | showdown.dead
    for other in showdown.seats:
        known |= int(other.masks[0]) if other.size == 1 else 0
    every = comb(52 - known.bit_count(), 2)
    return bool(np.count_nonzero(seat.masks & known == 0) == every and seat.weights.max() == 1)


def _draws(showdown: Showdown, largest: int) -> Draws | None:
    seats = showdown.seats
    random = [_is_random(seat, showdown) for seat in seats]
    order = sorted(range(len(seats)), key=lambda player: (random[player], seats[player].size))
    firsts = np.cumsum([0, *(seat.size for seat in seats)])
    tables: list[_Table] = []
    for place, player in enumerate(order):
        size = seats[player].size
        if not tables or random[player] or len(tables[-1].entries.masks) * size > largest:
            tables.append(_Table(Joined.nobody(np.float64), place, random[player]))
        entries = tables[-1].entries.plus(seats[player])
        if not len(entries.masks):
            return None
        entries.holdings[:, -1] = 4 * (entries.holdings[:, -1] + int(firsts[player]))
        tables[-1] = tables[-1]._replace(entries=entries)
    parts, joined, finished = _board_parts(showdown)
    everyone = Seat(*map(np.concatenate, zip(*seats, strict=True)))
    stacked = _stacked([*tables, *map(_Table, parts)])
    different, rows = np.unique(everyone.rows, return_inverse=True)
    ranged = [table for table in tables if not table.is_random]
    return Draws(
        *stacked,
        order=np.array(order, np.int64),
        looks=(everyone.offsets << 8 | rows.astype(np.uint32)[:, None]).ravel(),
        joined=joined,
        finished=finished * np.uint32(len(different)),
        board=showdown.board,
        ranged=len(ranged),
        ranged_cards=sum(int(table.entries.masks[0]).bit_count() for table in ranged),
        plain=showdown.plain[different].T.ravel(),
        flush=showdown.flush,
    )


def _board_parts(showdown: Showdown) -> tuple[list[Joined], Array, Array]:
    """The rest of the board in three parts, and what their ranks add up to.

    No part has more than two cards, so that its table stays in the processor's nearest cache.
    """
    bits, missing = np.arange(52, dtype=np.int64), showdown.missing
    free = bits[(showdown.board | showdown.dead) >> bits & 1 == 0]
    known = NO_CARDS + SUIT_COUNT_AT[bits[showdown.board >> bits & 1 == 1]].sum()
    sizes = [min(2, max(0, missing - dealt)) for dealt in (0, 2, 4)]
    parts = []
    for size, suits in zip(sizes, (known, 0, 0), strict=True):
        cards = free[subsets(len(free), size)]
        ranks = multiset_of(RANK_AT[cards]) - STARTS[size]
        holdings = np.column_stack([ranks, suits + SUIT_COUNT_AT[cards].sum(axis=1)])
        parts.append(Joined((1 << cards).sum(axis=1), np.ones(len(cards)), holdings))
    joined = with_more(with_more(np.array([showdown.board_ranks]), sizes[0])[0], sizes[1])
    finished = with_more(np.arange(STARTS[6 - sizes[2]]), sizes[2])
    return parts, np.ascontiguousarray(joined, np.uint16), np.ascontiguousarray(finished, np.uint32)


def _stacked(tables: list[_Table]) -> tuple[Array, Array, Array, Array, Array]:
    """The first five fields of Draws."""
    clash = Joined.nobody(np.float64)._replace(masks=np.array([NO_CARD]))
    joins = [clash, *(table.entries for table in tables)]
    masks = np.concatenate([each.masks for each in joins])
    keep = np.concatenate([each.weights / each.weights.mean() for each in joins])
    alias = np.arange(len(masks), dtype=np.uint32)
    holdings = np.zeros((max(each.holdings.shape[1] for each in joins), len(masks)), np.uint16)
    headers, start = [], 1
    for entries, first, is_random in tables:
        size, width = entries.holdings.shape
        holdings[:width, start : start + size] = entries.holdings.T
        if is_weighted := entries.weights.min() < entries.weights.max():
            pair_off(keep, alias, start, start + size)
        headers.append((start, size, first, width, is_random, is_weighted))
        start += size
    return np.array(headers, np.int64), masks, keep, alias, holdings


def can_be_dealt(ranges: Sequence[Sequence[int]]) -> bool | None:
    """Each range is a list of masks of two cards. None if a short search does not settle it."""
    cards = [reduce(or_, hands) for hands in ranges]
    for count in range(1, len(ranges) + 1):
        if any(reduce(or_, some).bit_count() < 2 * count for some in combinations(cards, count)):
            return False
    needs = sorted((_needs(hands, 2 * len(ranges)) for hands in ranges), key=len)
    later = [0] * (len(needs) + 1)  # The cards that matter to the players from here on.
    for at in reversed(range(len(needs))):
        later[at] = reduce(or_, needs[at], later[at + 1])
    taken, steps = {0}, 0
    for at, masks in enumerate(needs):
        steps += len(taken) * len(masks)
        if steps > _MOST_STEPS:
            return None
        taken = {
            (used | mask) & later[at + 1] for used in taken for mask in masks if not used & mask
        }
    return bool(taken)


def _needs(hands: Sequence[int], dealt: int) -> list[int]:
    """The masks of cards of which a player must get one, to be dealt a hand.

    If a card pairs with more cards than the other players can take, that card alone is enough.
    """
    partners = Counter(card for hand in hands for card in members(hand))
    enough = [1 << card for card, count in partners.items() if count >= dealt - 1]
    return enough + [hand for hand in hands if not hand & sum(enough)]
