"""What two hole cards are on a board, in the words that players use: a set, top pair, a gutshot.

From a straight up, a class is the category of the best five cards. Below that, only what the hole
cards add to the board counts, because a pair on the board belongs to everyone.
"""

from functools import cache

import numpy as np

from deckodds.poker.cards import ACE
from deckodds.poker.categories import Category, Ranking
from deckodds.poker.class_names import MADE
from deckodds.poker.masks import rank_counts, ranks_in
from deckodds.poker.multisets import Array


def classify(holes: Array, boards: Array, ranking: Ranking) -> tuple[Array, dict[str, Array]]:
    """For masks of hole cards and of boards: an index into MADE, and who has each draw.

    The two arrays are broadcast together. The boards all have one size, from three to five cards.
    """
    counts, straights = rank_counts(), _straights(ranking.lowest)
    own, shared = _by_suit(holes), _by_suit(boards)
    suits = [mine | theirs for mine, theirs in zip(own, shared, strict=True)]
    held, twice, thrice, all_four = _at_least(suits)
    (hole, pocket, _, _), (board, paired, _, _) = _at_least(own), _at_least(shared)
    highest = _highest()
    top = highest[board]
    second, matched = highest[board ^ top], hole & board
    straight = straights[held] > 0
    if ranking.best(Category.STRAIGHT, Category.THREE_OF_A_KIND) is not Category.STRAIGHT:
        straight &= thrice == 0
    tests = {
        "straight_flush": np.any([straights[suit] for suit in suits], axis=0),
        "four_of_a_kind": all_four > 0,
        "full_house": (thrice > 0) & (counts[twice] > 1),
        "flush": np.any([counts[suit] >= 5 for suit in suits], axis=0),
        "straight": straight,
        "set": pocket & board > 0,
        "trips": hole & paired > 0,
        "two_pair": counts[matched] == 2,
        "overpair": pocket > top,
        "top_pair": hole & top > 0,
        "middle_pair": (hole & second > 0) | (pocket > second),
        "weak_pair": matched | pocket > 0,
        "ace_high": hole >> ACE > 0,
        "nothing": np.True_,
    }
    made = np.select([tests[name] for name in MADE], list(np.arange(len(MADE), dtype=np.uint8)))
    is_drawing = sum(counts[suit] for suit in shared) < 5
    four_flush = [(counts[suit] == 4) & (mine > 0) for suit, mine in zip(suits, own, strict=True)]
    may_fill = is_drawing & (made > MADE.index("flush")) & (straights[held] == 0)
    fills = _fills(ranking.lowest)
    ranks = fills[held] * may_fill
    shared_too = np.flatnonzero((ranks > 0) & (fills[board] > 0))  # Few boards have four to a run.
    with_hole, without = (np.broadcast_to(each, ranks.shape)[shared_too] for each in (held, board))
    added = 1 << np.arange(ranking.lowest, 13)[:, None]
    ranks[shared_too] = (straights[with_hole | added] > straights[without | added]).sum(axis=0)
    return made, {
        "flush_draw": is_drawing & np.any(four_flush, axis=0),
        "open_ended": may_fill & (ranks >= 2),
        "gutshot": may_fill & (ranks == 1),
    }


def categories(hands: Array, made: Array) -> Array:
    """The Category of each mask of five to seven cards, given what `classify` made of it."""
    _, twice, thrice, _ = _at_least(_by_suit(hands))
    by_pairs = np.where(thrice > 0, Category.THREE_OF_A_KIND, np.minimum(rank_counts()[twice], 2))
    named = np.array([Category.__members__.get(name.upper(), 0) for name in MADE])
    return np.where(made <= MADE.index("straight"), named[made], by_pairs)


def _by_suit(masks: Array) -> list[Array]:
    return [ranks_in(masks, suit).astype(np.uint16) for suit in range(4)]


def _at_least(suits: list[Array]) -> list[Array]:
    """The ranks that are there at least once, twice, three times and four times."""
    a, b, c, d = suits
    return [
        a | b | c | d,
        (a | b) & (c | d) | a & b | c & d,
        a & b & (c | d) | c & d & (a | b),
        a & b & c & d,
    ]


@cache
def _straights(lowest: int) -> Array:
    """For each mask of ranks, the top rank of its best straight, or 0."""
    masks, tops = np.arange(2**13), np.zeros(2**13, np.uint8)
    for top in range(lowest + 3, 13):
        run = 0b11111 << top - 4 if top > lowest + 3 else 0b1111 << lowest | 1 << ACE
        tops[masks & run == run] = top
    return tops


@cache
def _fills(lowest: int) -> Array:
    """For each mask of ranks, how many ranks would give it a straight."""
    added = np.arange(2**13) | 1 << np.arange(lowest, 13)[:, None]
    return np.asarray((_straights(lowest)[added] > 0).sum(axis=0, dtype=np.uint8))


@cache
def _highest() -> Array:
    """For each mask of ranks, its highest bit alone."""
    return np.repeat([0, *(1 << np.arange(13))], [1, *(1 << np.arange(13))]).astype(np.uint16)
