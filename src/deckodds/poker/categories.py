"""The categories of poker hand, and the orders that games put them in."""

from dataclasses import dataclass
from enum import IntEnum


class Category(IntEnum):
    """In the usual order, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    @property
    def key(self) -> str:
        return self.name.lower()


ROYAL_FLUSH = "royal_flush"  # Not a category, but the best part of one.


def spoken(key: str) -> str:
    return key.replace("_", " ")


def by_ranks(most: int, next_most: int = 0) -> Category:
    """What a hand makes of its two largest groups of one rank, with no regard to suits or runs."""
    if most >= 4:
        return Category.FIVE_OF_A_KIND if most > 4 else Category.FOUR_OF_A_KIND
    if most == 3:
        return Category.FULL_HOUSE if next_most >= 2 else Category.THREE_OF_A_KIND
    if most == 2:
        return Category.TWO_PAIR if next_most == 2 else Category.PAIR
    return Category.HIGH_CARD


@dataclass(frozen=True, slots=True)
class Ranking:
    """What beats what. Ranks count from 0 for a two to 12 for an ace."""

    lowest: int = 0  # The ace also plays just below this rank.
    order: tuple[Category, ...] = tuple(Category)  # Weakest first.

    def best(self, *categories: Category) -> Category:
        return max(categories, key=self.order.index)


def _swapped(order: tuple[Category, ...], one: Category, other: Category) -> tuple[Category, ...]:
    return tuple({one: other, other: one}.get(each, each) for each in order)


USUAL = Ranking()
SHORT = Ranking(4, _swapped(USUAL.order, Category.FLUSH, Category.FULL_HOUSE))
SHORT_TRIPS_HIGH = Ranking(4, _swapped(SHORT.order, Category.STRAIGHT, Category.THREE_OF_A_KIND))
