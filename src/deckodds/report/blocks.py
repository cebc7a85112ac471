"""What a result looks like, in terms that any display can draw. All strings are plain text.

A view gives the blocks of two answers at once. The short one leaves out all that is `quiet`. The
whole one, for `explain` and the page, leaves out the `brief` blocks, which stand in for quiet ones.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Headline:
    """The figure that was asked for, and the lesser figures beside it."""

    figure: str
    beside: Sequence[str] = ()
    quiet: bool = False
    brief: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    quiet: bool = False  # Only in the whole answer.
    brief: bool = False  # Only in the short answer.


@dataclass(frozen=True, slots=True)
class Bar:
    share: float  # The bar's length, from 0 to 1 of the column's width.


Cell = str | Bar


@dataclass(frozen=True, slots=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    text_columns: Sequence[int] = ()  # These are aligned left and may wrap. The rest are figures.
    quiet: bool = False
    brief: bool = False


Block = Headline | Line | Table


def chosen(blocks: Iterable[Block], *, explain: bool) -> list[Block]:
    """The blocks of the whole answer, or of the short one."""
    return [block for block in blocks if not (block.brief if explain else block.quiet)]


def quietly(blocks: Iterable[Block]) -> list[Block]:
    """These blocks, for the whole answer only."""
    return [replace(block, quiet=True) for block in blocks if not block.brief]
