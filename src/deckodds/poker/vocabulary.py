"""The categories as formulas over counts of cards, which every engine can answer."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.errors import QuestionError
from deckodds.poker.cards import ACE
from deckodds.poker.categories import ROYAL_FLUSH, SHORT, Category, Ranking

OR_BETTER = "_or_better"

# Whoever has the first of these also has the second, so a test for either needs only the second.
_IMPLIES = (
    (Category.FIVE_OF_A_KIND, Category.FOUR_OF_A_KIND),
    (Category.STRAIGHT_FLUSH, Category.FLUSH),
    (Category.FOUR_OF_A_KIND, Category.THREE_OF_A_KIND),
    (Category.FULL_HOUSE, Category.THREE_OF_A_KIND),
    (Category.THREE_OF_A_KIND, Category.PAIR),
    (Category.TWO_PAIR, Category.PAIR),
)
_FIX = "Use the deck standard or short, or give each card a suit and rank=2 to rank=14 (the ace)."


@dataclass(frozen=True, slots=True, eq=False)
class HandTest(f.Apply):
    """An ordinary formula that also says what it means, for poker's own counter."""

    place: int
    categories: frozenset[Category]
    royal: bool


@dataclass(frozen=True, slots=True, eq=False)
class StraightFlush(f.Apply):
    """An ordinary formula that says: the place holds, in one suit, all the ranks of some run."""

    place: int
    runs: tuple[tuple[int, ...], ...]


class Grid(NamedTuple):
    """The cards of each rank and of each suit, as bit masks over a Catalog."""

    ranks: tuple[int, ...]  # From the two to the ace.
    suits: tuple[int, ...]
    ranking: Ranking

    @property
    def has_low_ace(self) -> bool:
        return self.ranking.lowest + 4 < ACE  # With five ranks or fewer it would add nothing.

    @property
    def runs(self) -> tuple[tuple[int, ...], ...]:
        """The ranks of each straight, from the lowest up."""
        runs = [tuple(range(low, low + 5)) for low in range(self.ranking.lowest, ACE - 3)]
        return ((ACE, *runs[0][:4]), *runs) if self.has_low_ace else tuple(runs)


@lru_cache(maxsize=8)
def grid_of(catalog: Catalog) -> Grid:
    by_rank, by_suit = (catalog.attributes.get(key, {}) for key in ("rank", "suit"))
    ranks = tuple(by_rank.get(rank, 0) for rank in range(2, 15))
    if lacking := catalog.everything & ~(sum(ranks) & sum(by_suit.values())):
        message = f"A poker hand needs a rank and a suit for {catalog.describe(lacking)}."
        raise QuestionError(message, _FIX)
    lowest = {
        next((rank for rank, cards in enumerate(ranks) if cards & catalog.of_deck(deck)), 0)
        for deck in range(len(catalog.decks))
    }
    if len(lowest) > 1:
        message = "These decks start at different ranks, so they differ on what a straight is."
        raise QuestionError(message, "Ask about each deck by itself.")
    ranking = SHORT if lowest == {SHORT.lowest} else Ranking(lowest.pop())
    return Grid(ranks, tuple(by_suit.values()), ranking)


def categories_meant(word: str, ranking: Ranking) -> tuple[Category, ...]:
    """The categories that a word such as `flush` or `flush_or_better` covers, weakest first."""
    name = word.removesuffix(OR_BETTER)
    category = Category.STRAIGHT_FLUSH if name == ROYAL_FLUSH else Category[name.upper()]
    return ranking.order[ranking.order.index(category) :] if name != word else (category,)


def hand_test(word: str, catalog: Catalog, place: int, argument: str) -> f.Formula:
    order = grid_of(catalog).ranking.order
    meant, (holds, royal) = categories_meant(word, grid_of(catalog).ranking), _holds(catalog, place)

    def any_held(categories: tuple[Category, ...]) -> f.Formula:
        implied = {one for one, other in _IMPLIES if other in categories}
        return f.any_of(holds[each] for each in categories if each not in implied)

    parts = [royal if word == ROYAL_FLUSH else any_held(meant)]
    if better := order[order.index(meant[-1]) + 1 :]:
        parts.append(f.negation(any_held(better)))
    return HandTest("and", tuple(parts), place, frozenset(meant), word == ROYAL_FLUSH)


@lru_cache(maxsize=32)
def _holds(catalog: Catalog, place: int) -> tuple[dict[Category, f.Formula], f.Formula]:
    """For each category, and for a royal flush, the condition that some of the cards make it.

    The result is cached, so that all the words of a question share these formulas.
    """
    grid = grid_of(catalog)
    counts = [f.Count(cards, place) for cards in grid.ranks if cards]
    groups = {size: [f.AtLeast(count, size) for count in counts] for size in range(2, 6)}
    runs = grid.runs

    def straights(among: int) -> list[f.Formula]:
        has = [f.AtLeast(f.Count(cards & among, place), 1) for cards in grid.ranks]
        return [f.all_of(has[rank] for rank in run) for run in runs]

    def either(parts: list[f.Formula]) -> f.Formula:
        return f.any_of(parts) if parts else f.AtLeast(f.constant(0), 1)

    def straight_flush(start: int) -> f.Formula:
        tests = either([each for suit in suited for each in suit[start:]])
        return StraightFlush("or", (tests,), place, runs[start:])

    suited = [straights(suit) for suit in grid.suits]
    two_pair = f.AtLeast(f.total((1, each) for each in groups[2]), 2)
    trips = f.any_of(groups[3])
    holds = {
        Category.HIGH_CARD: f.AtLeast(f.constant(1), 1),
        Category.PAIR: f.any_of(groups[2]),
        Category.TWO_PAIR: two_pair,
        Category.THREE_OF_A_KIND: trips,
        Category.STRAIGHT: either(straights(catalog.everything)),
        Category.FLUSH: f.any_of(f.AtLeast(f.Count(suit, place), 5) for suit in grid.suits),
        Category.FULL_HOUSE: f.all_of([trips, two_pair]),
        Category.FOUR_OF_A_KIND: f.any_of(groups[4]),
        Category.STRAIGHT_FLUSH: straight_flush(0),
        Category.FIVE_OF_A_KIND: f.any_of(groups[5]),
    }
    return holds, straight_flush(-1)
