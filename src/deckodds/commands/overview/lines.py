"""Writing a command's options as the command line that gives them."""

import os
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from deckodds.model.option_names import as_flags, flag, spell, switch

STANDARD_INPUT = "-"
_LONGEST_LIST = 400  # Characters. A longer text is not repeated in every command.
_SWITCHES = ("goldfish", "mulligans")  # The flags that can be turned off.


def deck_word(given: object, *, files: bool) -> str:
    """What stands for the deck in a command: its file, a short list, or else standard input."""
    if isinstance(given, os.PathLike):
        path = os.path.expanduser(os.fsdecode(given))  # noqa: PTH111 (Path.expanduser can raise.)
        return f"./{path}" if path.startswith("-") else path
    if not isinstance(given, str) or given.startswith("-"):
        return STANDARD_INPUT
    return given if files or len(given) <= _LONGEST_LIST else STANDARD_INPUT


def arguments(options: Mapping[str, Any]) -> str:
    """Options, given by their HTTP keys, as words for a POSIX shell."""
    return shlex.join(word for name, value in options.items() for word in _words(name, value))


def _words(name: str, value: Any) -> Iterator[str]:
    dashed = spell(flag(name), as_flags)
    if name in ("deck", "question"):
        # A space keeps a question from being taken for a flag or for a file.
        yield f" {value}" if name == "question" and value.startswith(("-", "@")) else value
    elif isinstance(value, bool):
        yield from [spell(switch(name, on=value), as_flags)] if value or name in _SWITCHES else []
    else:
        for text in _texts(name, value):
            yield from (dashed, text)


def _texts(name: str, value: Any) -> list[str]:
    """The value of each use of a flag. A setup may hold a table or a list in place of text."""
    if isinstance(value, Mapping):
        joint = ":" if name in ("keep", "bottom") else "="
        return [f"{key}{joint}{_text(each, name)}" for key, each in value.items()]
    if isinstance(value, list) and name != "turns":
        return [_text(each, name) for each in value]
    return [_text(value, name)]


def _text(value: Any, name: str) -> str:
    joint = {"turns": "..", "pile": "@"}.get(name, "; ")
    return joint.join(map(str, value)) if isinstance(value, list) else str(value)
