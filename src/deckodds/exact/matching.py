"""Can each role get a card of its own? Answered card by card, as the cards arrive.

A state is the set of ways that the cards so far can fill roles, as a bitset. A way says how many
of each role are filled, as a number in mixed radix.
"""

from collections.abc import Sequence
from math import prod

from deckodds.model.run import Budget

FILLED, HOPELESS = -1, -2


class Matcher:
    def __init__(self, needs: Sequence[int], budget: Budget) -> None:
        """`needs` says how many cards each distinct role takes."""
        self.ways = prod(need + 1 for need in needs)
        budget.hold(self.ways * (len(needs) + 100) // 4)
        self.cards = sum(needs)
        self._strides: list[int] = []
        self._short: list[int] = []  # For each role, the ways that leave it short.
        stride = 1
        for need in needs:
            period = stride * (need + 1)
            short = (1 << stride * need) - 1
            while period < self.ways:
                short |= short << period
                period *= 2
            self._strides.append(stride)
            self._short.append(short & (1 << self.ways) - 1)
            stride *= need + 1
        self._states = [1]
        self._numbers = {1: 0}
        self._steps: dict[tuple[int, int, int, int], int] = {}

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return len(self._states) * (120 + self.ways // 7) + len(self._steps) * 150

    def step(self, state: int, roles: int, count: int, later: int) -> int:
        """The state after `count` cards that fit `roles`, if later cards fit only `later`."""
        key = (state, roles, count, later)
        result = self._steps.get(key)
        if result is None:
            result = self._steps[key] = self._step(self._states[state], roles, count, later)
        return result

    def _step(self, ways: int, roles: int, count: int, later: int) -> int:
        for _ in range(min(count, self.cards)):
            before = ways
            for role, short in enumerate(self._short):
                if roles >> role & 1:
                    ways |= (before & short) << self._strides[role]
        if ways >> self.ways - 1:
            return FILLED
        for role, short in enumerate(self._short):
            if not later >> role & 1:
                ways &= ~short
        if not ways:
            return HOPELESS
        number = self._numbers.setdefault(ways, len(self._states))
        if number == len(self._states):
            self._states.append(ways)
        return number
