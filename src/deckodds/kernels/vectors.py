"""Vectors of floats for kernels, which stay in registers. These functions exist only in kernels.

Each operation rounds once, in a fixed order, so every processor and browser gives the same bits.
"""

from collections.abc import Callable
from typing import Annotated, Any

from deckodds.kernels.compiling import lowered
from deckodds.kernels.records import LANES, Column, Float, Record


class Floats(Record):
    """A vector in memory."""

    lanes: Annotated[Column[Float], LANES]


class Vector:
    """A vector in registers."""


def _types() -> tuple[Any, Any]:
    from llvmlite import ir

    return ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)


def _address(builder: Any, floats: Any) -> Any:
    return builder.bitcast(floats, _types()[0].as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    floats, lanes = _types()
    first = builder.insert_element(floats(None), value, lanes.element(0))
    return builder.shuffle_vector(first, first, lanes(None))


def _folded(builder: Any, vector: Any, join: Callable[[Any, Any], Any]) -> Any:
    lanes, half = _types()[1], LANES
    while half := half // 2:
        others = lanes([lane ^ half for lane in range(LANES)])
        vector = join(vector, builder.shuffle_vector(vector, vector, others))
    return builder.extract_element(vector, lanes.element(0))


def _greatest(builder: Any, vector: Any) -> Any:
    return _folded(
        builder, vector, lambda a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b)
    )


def _if_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, test.type(None)), then, otherwise)


@lowered("vector", lambda builder, floats: builder.load(_address(builder, floats), align=4))
def load(floats: Floats) -> Vector:
    raise NotImplementedError


@lowered("", lambda builder, floats, vector: builder.store(vector, _address(builder, floats), 4))
def store(floats: Floats, vector: Vector) -> None:
    raise NotImplementedError


@lowered("vector", _spread)
def spread(value: float) -> Vector:
    """The same value in each lane."""
    raise NotImplementedError


@lowered("vector", lambda builder, one, other: builder.fadd(one, other))
def plus(one: Vector, other: Vector) -> Vector:
    raise NotImplementedError


@lowered("vector", lambda builder, one, other: builder.fsub(one, other))
def minus(one: Vector, other: Vector) -> Vector:
    raise NotImplementedError


@lowered("float", _greatest)
def greatest(vector: Vector) -> float:
    raise NotImplementedError


@lowered("vector", lambda builder, one, other: builder.fmul(one, other))
def times(one: Vector, other: Vector) -> Vector:
    raise NotImplementedError


@lowered("vector", _if_positive)
def if_positive(test: Vector, then: Vector, otherwise: Vector) -> Vector:
    raise NotImplementedError


@lowered("float", lambda builder, vector: _folded(builder, vector, builder.fadd))
def total(vector: Vector) -> float:
    raise NotImplementedError
