"""A list of kinds of sentence, each a pattern with the function that reads it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

Reader = TypeVar("Reader")
Found = re.Match[str]


class UnreadError(Exception):
    """Some words fit no shape of the grammar, so the ability that has them is not played."""


class Shapes(Generic[Reader]):
    """As a decorator, it adds one. Patterns go into the `frame`, and compile when needed."""

    def __init__(self, frame: str = "%s") -> None:
        self._frame, self._readers = frame, dict[str, Reader]()

    def __call__(self, pattern: str) -> Callable[[Reader], Reader]:
        return lambda reader: self._readers.setdefault(pattern, reader)

    def read(self: "Shapes[Callable[[Found, Any], None]]", line: str, into: object) -> bool:
        """Give a line to the first shape that fits it whole, and can read it."""
        for pattern, build in self.compiled:
            if found := pattern.fullmatch(line):
                with suppress(UnreadError):
                    build(found, into)
                    return True
        return False

    @cached_property
    def compiled(self) -> list[tuple[re.Pattern[str], Reader]]:
        return [(re.compile(self._frame % each), read) for each, read in self._readers.items()]
