"""Typed records for kernels. One class gives both the types that mypy checks and the memory layout.

A kernel gets a record by its address, and finds each field at a fixed offset. That is much quicker
than passing many arrays. The price is that each column has a fixed capacity.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, cast, dataclass_transform, get_args

import numpy as np

from deckodds.model.errors import LimitError

Item = TypeVar("Item")

# All are signed: numba takes the sum of a signed and an unsigned number to be a float.
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Flag = Annotated[bool, np.bool_]
Float = Annotated[float, np.float32]

NONE = -1  # In the place of any index.
LANES = 32  # The floats in a vector.


class Column(Generic[Item]):
    """An array. In a record, annotate it with its capacity: `Annotated[Column[Int16], 100]`."""

    def __getitem__(self, index: int) -> Item:
        raise NotImplementedError

    def __setitem__(self, index: int, value: Item) -> None:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


@dataclass_transform(kw_only_default=True)
class Record:
    """In Python, an instance only holds values for `packed`. A field that is left out is zero."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)


class Span(Record):
    """Some rows of a column."""

    start: Int32 = 0
    stop: Int32 = 0


class Rows(list[Item], Column[Item]):
    """A column while it is written."""

    def add(self, item: Item) -> int:
        self.append(item)
        return len(self) - 1

    def span(self, items: Sequence[Item]) -> Span:
        self.extend(items)
        return Span(start=len(self) - len(items), stop=len(self))


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    if isinstance(kind, type):
        fields = [(name, dtype_of(each)) for name, each in kind.__annotations__.items()]
        return np.dtype(fields, align=True)
    inner, detail = get_args(kind)
    return np.dtype((dtype_of(get_args(inner)[0]), (detail,)) if get_args(inner) else detail)


def zeros(kind: type[Item], count: int = 1) -> Any:
    """An array of records, which kernels take."""
    return np.zeros(count, dtype_of(cast(Any, kind)))


def packed(records: Sequence[Record]) -> Any:
    """The same records as an array. Raises LimitError if a column is past its capacity."""
    array = zeros(type(records[0]), len(records))
    _fill(array, records)
    return array


def joined(arrays: Sequence[Any]) -> Any:
    """A copy of some arrays of records, as one. Their bytes copy far quicker than their fields."""
    return np.concatenate([each.view(np.uint8) for each in arrays]).view(arrays[0].dtype)


def _fill(array: Any, items: Sequence[Any]) -> None:
    if array.ndim > 1:
        for row, column in zip(array, items, strict=True):
            if len(column or ()) > len(row):
                fix = "Use a shorter goal, fewer effects or a smaller deck."
                raise LimitError("This is too large to simulate with the player's choices.", fix)
            if column:
                _fill(row[: len(column)], column)
    elif array.dtype.names:
        for name in array.dtype.names:
            _fill(array[name], [getattr(item, name, 0) for item in items])
    else:
        array[:] = items
