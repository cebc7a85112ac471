"""Random numbers for kernels: xoshiro256++, by Blackman and Vigna.

The state is a tuple, so that it stays in registers. Each draw returns the next state first:

    state = stream(seed, index)
    state, card = below(state, 52)
"""

from typing import Any

import numpy as np

from deckodds.kernels.compiling import helper

State = tuple[Any, Any, Any, Any]

_U = np.uint64
_GOLDEN = _U(0x9E3779B97F4A7C15)
_LOW_HALF = _U(0xFFFFFFFF)


@helper
def _mixed(value: Any) -> Any:
    """The output function of SplitMix64, which is one to one."""
    value = (value ^ value >> _U(30)) * _U(0xBF58476D1CE4E5B9)
    value = (value ^ value >> _U(27)) * _U(0x94D049BB133111EB)
    return value ^ value >> _U(31)


@helper
def stream(seed: int, index: int) -> State:
    """A different start for each pair, scattered over a period of 2^256, so that none overlap."""
    first = _mixed(_U(seed) + _GOLDEN)
    second = _mixed(_mixed(_U(index) + _GOLDEN) + first)
    third = _mixed(first + second + _GOLDEN)
    fourth = _mixed(second + third + _GOLDEN)
    return _mixed(first + fourth), second, third, fourth


@helper
def word(state: State) -> tuple[State, Any]:
    """64 random bits, unsigned."""
    a, b, c, d = state
    total = a + d
    bits = (total << _U(23) | total >> _U(41)) + a
    c ^= a
    d ^= b
    return (a ^ d, b ^ c, c ^ b << _U(17), d << _U(45) | d >> _U(19)), bits


@helper
def below(state: State, bound: int) -> tuple[State, int]:
    """A whole number from 0 up to, but not including, a bound of 1 to 2^32, with no bias.

    Lemire's method: scale 32 bits, and draw again for the few that would favour some results.
    """
    size = _U(bound)
    while True:
        state, bits = word(state)
        scaled = (bits >> _U(32)) * size
        rest = scaled & _LOW_HALF
        if rest >= size or rest >= _U(2**32) % size:
            return state, np.int64(scaled >> _U(32))  # type: ignore[return-value]


@helper
def uniform(state: State) -> tuple[State, float]:
    """A multiple of 2^-53 from 0 up to, but not including, 1."""
    state, bits = word(state)
    return state, np.int64(bits >> _U(11)) * 2.0**-53
