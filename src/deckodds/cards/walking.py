"""Finding the parts of programs, which are nested tuples."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any, TypeVar, cast

from deckodds.cards.program import CardProgram

Part = TypeVar("Part")


def parts(value: object, kind: type[Part]) -> Iterator[Part]:
    """Every value of a type within it, however deep."""
    if isinstance(value, CardProgram):
        yield from _parts_of_card(value, cast(Hashable, kind))
    elif isinstance(value, tuple):
        if isinstance(value, kind):
            yield value
        for each in value:
            if each and isinstance(each, tuple):
                yield from parts(each, kind)


@lru_cache(maxsize=4096)
def _parts_of_card(program: CardProgram, kind: Any) -> tuple[Any, ...]:
    """A table compiles the same programs for each of its rows."""
    return tuple(parts(program[1:], kind))
