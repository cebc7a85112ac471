"""Each command's keywords have a type in `keywords.pyi`, which only type checkers read."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return Any
