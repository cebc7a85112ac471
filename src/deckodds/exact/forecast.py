"""Foreseeing that a walk cannot finish, from the layers that it has dealt so far.

A walk's states multiply while its choices open up, and merge again as they are settled, so their
number peaks at the middle layer or later. A layer before the middle is then no larger than any up
to its mirror image. That is a rule of thumb, so only a quarter of what it gives is counted on.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

_TRUST = 0.25
_LAYERS = 3  # The cheapest of this many recent layers gives the work for each state.


class Layer(NamedTuple):
    """The step that a walk is about to take."""

    states: int
    number: int
    steps: int  # In the whole walk.


class Forecast:
    def __init__(self) -> None:
        self._marks: deque[tuple[float, int]] = deque(maxlen=_LAYERS + 1)

    def ahead(self, work: float, layer: Layer) -> float:
        """The least work that is still to come. `work` is all that the walk has done."""
        self._marks.append((work, layer.states))
        if len(self._marks) <= _LAYERS:
            return 0
        costs = [(end - start) / max(n, 1) for (start, n), (end, _) in pairwise(self._marks)]
        return _TRUST * min(costs) * layer.states * max(0, layer.steps - 2 * layer.number)
