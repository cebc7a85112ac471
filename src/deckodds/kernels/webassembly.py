"""Calling kernels in a browser, which has no numba.

`deckodds.site.building.kernel_library` compiles them ahead of time, into a library with one entry
for each kernel and the types of its arguments. An entry takes the address of an array of 64-bit
words. It reads the arguments there, and overwrites them with the number of results and the results.
"""

import ctypes
import hashlib
from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from deckodds.model.errors import NeedsInstallError

Function = TypeVar("Function", bound=Callable[..., Any])

LIBRARY = Path(__file__).with_name("kernels.wasm")


def unchanged(function: Function) -> Function:
    """For a function that only kernels call: the library has it inside them."""
    return function


def kernel(function: Function) -> Function:
    @wraps(function)
    def call(*arguments: Any) -> Any:
        entry = getattr(_library(), entry_name(function, arguments), None)
        if entry is None:
            raise NeedsInstallError("This simulation is too large for the browser.")
        return _run_entry(entry, arguments)

    return cast(Function, call)


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


def entry_name(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    """Arguments of other types give another name, so an entry never misreads its memory."""
    types = f"{function.__module__} {_type_of(arguments)}"
    return f"{function.__name__}_{hashlib.sha256(types.encode()).hexdigest()[:12]}"


def _type_of(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_type_of, value))})"
    if isinstance(value, np.ndarray):
        return f"{_layout_of(value.dtype)}[{value.ndim}]"
    if isinstance(value, int | np.integer):
        return "bool" if isinstance(value, bool) else "int"
    raise TypeError(f"A kernel cannot take a {type(value).__name__} in a browser.")


@cache
def _layout_of(dtype: np.dtype[Any]) -> str:
    """A record's description lists its padding too."""
    return hashlib.sha256(repr(dtype.descr).encode()).hexdigest() if dtype.names else dtype.name


def _run_entry(entry: Callable[[Any], int], arguments: tuple[Any, ...]) -> Any:
    """What the kernel returns: None, a whole number, or a tuple of them."""
    copies: list[tuple[Any, Any]] = []
    words = list(_words(arguments, copies))
    memory = (ctypes.c_int64 * len(words))(*words)
    if entry(memory):
        raise MemoryError  # Of the errors that numba checks for, no other can arise in a kernel.
    for array, copy in copies:
        if array.flags.writeable:
            array[...] = copy
    results = memory[1 : 1 + memory[0]]
    return tuple(results) if len(results) > 1 else results[0] if results else None


def _words(value: Any, copies: list[tuple[Any, Any]]) -> Iterator[int]:
    """A value as numba passes it. An array that is not in C's order is passed as a copy that is."""
    if isinstance(value, tuple):
        for each in value:
            yield from _words(each, copies)
    elif isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            copies.append((value, np.ascontiguousarray(value)))
            value = copies[-1][1]
        yield from (0, 0)  # Nothing owns its memory, so the kernel counts no references to it.
        yield from (value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
    else:
        yield int(value)
