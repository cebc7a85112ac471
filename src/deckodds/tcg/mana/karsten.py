"""The sources of one colour that a cost needs, by Frank Karsten's standard, counted exactly.

He asks for the coloured pips on curve, given enough lands, (89 + mana value)% of the time, from a
player who takes London mulligans by a fixed rule on the number of lands.
"""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb

from deckodds.model.frozen import Frozen

HAND = 7
USUAL_LANDS = {40: 17, 60: 25, 80: 35, 99: 41}

_SPELLS_KEPT = 4  # Spells go to the bottom only while more than three are left.
# For each hand in turn: the cards put on the bottom, and the fewest and most lands that are kept.
_HANDS = [(0, 2, 5), (1, 2, 4), (2, 2, 4), (3, 0, 4)]
_FREE_HAND = (0, 3, 5)


class Need(Frozen):
    size: int
    lands: int
    value: int  # The mana value, which is also the turn.
    pips: int
    draws: int  # After the opening hand, by that turn.
    free_mulligan: bool

    @property
    def target(self) -> Fraction:
        return Fraction(min(89 + self.value, 99), 100)

    def fewest_sources(self) -> int | None:
        """The fewest sources that meet the target. None if no kept hand has enough lands."""
        if self.chance(self.lands) is None:
            return None
        counts = range(self.lands + 1)
        return bisect_left(counts, True, key=lambda n: (self.chance(n) or 0) >= self.target)

    def chance(self, sources: int) -> Fraction | None:
        """The chance of having the pips, given enough lands. None if there never are enough."""
        enough = _weight(self, self.lands)
        return _weight(self, sources) / enough if enough else None

    def kept_hands(self) -> Iterator[tuple[Fraction, int, int]]:
        """The chance of getting to each hand, its lands, and how many of them go to the bottom."""
        steps = [_FREE_HAND, *_HANDS] if self.free_mulligan else _HANDS
        reached, hands = Fraction(1), comb(self.size, HAND)
        for bottomed, fewest, most in steps:
            kept = 0
            for lands in range(HAND + 1):
                lost = min(bottomed, max(0, _SPELLS_KEPT - (HAND - lands)))
                if fewest <= lands - lost <= most:
                    kept += comb(self.lands, lands) * comb(self.size - self.lands, HAND - lands)
                    yield reached, lands, lost
            reached *= 1 - Fraction(kept, hands)


def _weight(need: Need, sources: int) -> Fraction:
    """A number proportional to the chance of having both the lands and the pips."""
    others, spells = need.lands - sources, need.size - need.lands

    @cache
    def hands(lands: int, lost: int) -> int:
        total = 0
        for good in range(lands + 1):
            ways = comb(sources, good) * comb(others, lands - good) * comb(spells, HAND - lands)
            if ways:
                left = (sources - good, others - (lands - good), spells - (HAND - lands))
                pips = need.pips - min(good, lands - lost)  # Other lands go to the bottom first.
                total += ways * _draws(*left, need.draws, pips, need.value - (lands - lost))
        return total

    return sum((reach * hands(lands, lost) for reach, lands, lost in need.kept_hands()), Fraction())


def _draws(sources: int, others: int, spells: int, draws: int, pips: int, lands: int) -> int:
    """The sets of draws with at least `pips` sources among at least `lands` lands."""
    return sum(
        comb(sources, good) * comb(others, drawn - good) * comb(spells, draws - drawn)
        for drawn in range(max(0, lands), draws + 1)
        for good in range(max(0, pips), drawn + 1)
    )
