"""The worth of a position to a player who has several goals, each above all that follow it."""

from fractions import Fraction
from typing import Any

Number = int | Fraction


class Tiered:
    """The chance of ending on each goal. Worths compare by the first, then by the next, and so on.

    A plain number is a worth that is all in the first goal, so the two kinds mix.
    """

    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Number, ...]) -> None:
        self.parts = parts

    def _beside(self, other: Any) -> tuple[Number, ...]:
        return parts_of(other, len(self.parts))

    def __add__(self, other: Any) -> "Tiered":
        pairs = zip(self.parts, self._beside(other), strict=True)
        return Tiered(tuple([mine + more for mine, more in pairs]))

    __radd__ = __add__

    def __mul__(self, factor: int) -> "Tiered":
        return Tiered(tuple([part * factor for part in self.parts]))

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return any(self.parts)

    def __eq__(self, other: object) -> bool:
        return other is not None and self.parts == self._beside(other)

    def __hash__(self) -> int:
        return hash(self.parts if any(self.parts[1:]) else self.parts[0])

    def __lt__(self, other: Any) -> bool:
        return self.parts < self._beside(other)

    def __gt__(self, other: Any) -> bool:
        return self.parts > self._beside(other)


def parts_of(worth: Number | Tiered, tiers: int) -> tuple[Number, ...]:
    return worth.parts if isinstance(worth, Tiered) else (worth, *[0] * (tiers - 1))


def settled_worths(tiers: int, certain: int) -> list[Number | Tiered]:
    """By the value that the goal ends with: 0 for none of its tiers, and `tiers` for the first."""
    lower = [
        Tiered(tuple([certain * (at == tier) for at in range(tiers)])) for tier in range(1, tiers)
    ]
    return [0, *reversed(lower), certain]
