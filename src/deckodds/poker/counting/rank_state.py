"""What decides a hand's category, as it is dealt rank by rank: the ace, then from the lowest up.

Whatever can no longer matter is forgotten, so that more hands look the same.
"""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from deckodds.poker.categories import Category, Ranking, by_ranks


class RanksInARow(NamedTuple):
    """Progress towards a straight, among all of a hand's cards or those of one suit."""

    length: int = 0  # The ranks in a row up to the last one dealt, at most 4.
    has_ace: bool = False
    made: bool = False

    def after(self, present: bool, room: int, is_ace: bool, in_line: bool) -> "RanksInARow":
        length = self.length + 1 if present and in_line else 0
        has_ace = (self.has_ace or (present and is_ace)) and length + room >= 4
        hopeful = length + room + has_ace >= 5
        made = self.made or length >= 5
        still_matters = hopeful and (has_ace or not made)
        return RanksInARow(min(length, 4) if still_matters else 0, has_ace, made)

    @property
    def reaches_the_ace(self) -> bool:
        return self.length == 4 and self.has_ace


class Progress(NamedTuple):
    """A hand that is partly dealt."""

    room: int  # The cards still to come.
    groups: tuple[int, int]  # The sizes of the two largest groups of one rank.
    run: RanksInARow
    # For each watched suit, its number of cards and its run, or None once no flush can come.
    suits: tuple[tuple[int, RanksInARow] | None, ...]


class Outcome(NamedTuple):
    category: Category
    royal: bool


def started(size: int, watched: int, *, is_flush: bool) -> Progress:
    """A hand that matters only as a flush need not follow straights, so it starts with one."""
    return Progress(size, (0, 0), RanksInARow(made=is_flush), ((0, RanksInARow()),) * watched)


@lru_cache(maxsize=2**16)
def advanced(
    hand: Progress, cards: tuple[int, ...], rank: tuple[bool, bool]
) -> tuple[Progress, tuple[float, ...]]:
    """The hand with one more rank, and for each watched suit, the cards that a flush still needs.

    `cards` are those of the rank, in all and in each watched suit. `rank` says whether it is the
    ace, and whether it is just below the next in a straight.
    """
    room = hand.room - cards[0]
    most, next_most, _ = sorted((*hand.groups, cards[0]), reverse=True)
    groups = (min(most, 5), 2 if next_most >= 2 and most < 4 else 0)
    run = hand.run.after(cards[0] > 0, room, *rank)
    if run.made or by_ranks(*groups) > Category.FLUSH:
        run = RanksInARow(made=run.made and by_ranks(*groups) < Category.FLUSH)
    suits = tuple(
        (min(5, suit[0] + more), suit[1].after(more > 0, room, *rank))
        if suit and suit[0] + more + room >= 5
        else None
        for suit, more in zip(hand.suits, cards[1:], strict=True)
    )
    return Progress(room, groups, run, suits), tuple(5 - suit[0] if suit else inf for suit in suits)


@lru_cache(maxsize=2**12)
def outcome(hand: Progress, seen: tuple[bool, ...], ranking: Ranking) -> Outcome:
    """The category of a finished hand, counting flushes only in the suits that are `seen`."""
    flushes = [suit[1] for suit, counts in zip(hand.suits, seen, strict=True) if suit and counts]
    royal = any(run.reaches_the_ace for run in flushes)
    found = [by_ranks(*hand.groups)]
    if hand.run.made or hand.run.reaches_the_ace:
        found.append(Category.STRAIGHT)
    if flushes:
        found.append(Category.FLUSH)
    if royal or any(run.made for run in flushes):
        found.append(Category.STRAIGHT_FLUSH)
    return Outcome(ranking.best(*found), royal)
