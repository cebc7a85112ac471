"""What the planner asks of a way of counting."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, Protocol

from deckodds.exact.forecast import Layer

Ways = dict[int, int]  # For each value of the formula, the number of deals that give it.

STATES_PER_CHUNK = 4096


class Table(Protocol):
    """A finished count, which may hold the answers for other sizes of pile too."""

    size: int  # Roughly the bytes held.

    def ways(self, sizes: Sequence[int]) -> Ways | None:
        """The deals of the machine's weighed piles, or None if these sizes are not covered."""


# A count in progress yields the work and the bytes that it is about to need, and a walk yields
# each layer as it comes to it.
Counting = Generator[tuple[float, float] | Layer, None, Table]


class Method(NamedTuple):
    name: str
    estimate: float  # Of its cost: only fit to compare with other estimates.
    start: Callable[[], Counting]


def multiplication_work(bits: int, other_bits: int) -> float:
    """The work of multiplying two integers, which CPython does by Karatsuba's method."""
    small, large = sorted((bits / 30 + 1, other_bits / 30 + 1))
    return float(large * (small if small < 70 else 70 * (small / 70) ** 0.585)) / 700
