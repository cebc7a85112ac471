"""Polynomials in several variables, packed into one integer.

Each coefficient has a slot of whole bytes, wide enough that none carries into the next.
Multiplying by a monomial is then a mask, a shift and a small multiplication.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul


class Packing:
    def __init__(self, lengths: Sequence[int], slot_bytes: int) -> None:
        """`lengths` is the number of slots along each variable, innermost first."""
        self.lengths = tuple(lengths)
        *self.strides, self.size = accumulate(lengths, mul, initial=slot_bytes)  # In bytes.
        self._masks: dict[tuple[int, int, int], int] = {}

    def shift(self, variable: int, power: int) -> int:
        return 8 * self.strides[variable] * power

    def mask(self, variable: int, start: int, stop: int) -> int:
        """The slots in which the variable's power is from `start` up to `stop`."""
        stop = max(start, stop)
        mask = self._masks.get((variable, start, stop))
        if mask is None:
            stride, length = self.strides[variable], self.lengths[variable]
            period = (b"\0" * (start * stride) + b"\xff" * ((stop - start) * stride)).ljust(
                length * stride, b"\0"
            )
            mask = int.from_bytes(period * (self.size // len(period)), "little")
            self._masks[variable, start, stop] = mask
        return mask


def slices(packed: int, step: int) -> list[int]:
    """The integer cut into pieces of `step` bytes, lowest first, up to the last that is not 0."""
    raw = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(raw[at : at + step], "little") for at in range(0, len(raw), step)]
