"""Bits and bytes for kernels, as single instructions. These functions exist only in kernels."""

from typing import Any

from deckodds.kernels.compiling import lowered
from deckodds.kernels.records import Record


def _copy(builder: Any, target: Any, source: Any, size: Any) -> None:
    from numba.core import cgutils

    cgutils.raw_memcpy(builder, target, source, size, 1)


def _clear(builder: Any, record: Any, size: Any) -> None:
    from numba.core import cgutils

    cgutils.memset(builder, record, size, 0)


def _word(builder: Any, record: Any, index: Any) -> Any:
    return builder.load(builder.gep(builder.bitcast(record, index.type.as_pointer()), [index]))


def _lowest(builder: Any, mask: Any) -> Any:
    from llvmlite import ir

    return builder.cttz(mask, ir.IntType(1)(0))


@lowered("", _copy)
def copy_bytes(target: Record, source: Record, size: int) -> None:
    raise NotImplementedError


@lowered("", _clear)
def clear_bytes(record: Record, size: int) -> None:
    raise NotImplementedError


@lowered("int", _word)
def word_of(record: Record, index: int) -> int:
    """Eight bytes of a record."""
    raise NotImplementedError


@lowered("int", _lowest)
def lowest_bit(mask: int) -> int:
    """The position of the lowest bit that is set."""
    raise NotImplementedError


@lowered("int", lambda builder, mask: builder.ctpop(mask))
def bit_count(mask: int) -> int:
    raise NotImplementedError
