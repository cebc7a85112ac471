"""Imports on first use, so that a command pays only for the code it runs."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

# Results print themselves with code from a layer above them. The top package says where it is.
services: dict[str, str] = {}


def load(address: str) -> Any:
    """The object at `package.module:name`."""
    module, _, name = address.partition(":")
    return getattr(import_module(module), name)


def exporter(
    namespace: dict[str, Any], homes: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, for public names that live in the given modules."""

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        namespace[name] = load(f"{homes[name]}:{name}")
        return namespace[name]

    return get, lambda: sorted(homes)
