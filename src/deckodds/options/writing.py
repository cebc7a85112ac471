"""The option that saves a changed list."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from deckodds.model.errors import OptionError
from deckodds.model.files import replacing
from deckodds.model.option_names import flag
from deckodds.model.wording import quoted
from deckodds.options import kinds
from deckodds.options.request import Request, option

Changed = TypeVar("Changed", bound=Any)


class NewFile(kinds.Kind):
    typed = "File"
    metavar = "FILE"

    def __init__(self, *endings: str, replaces: bool = True) -> None:
        self._endings, self._replaces = endings, replaces

    def parse(self, value: Any, source: kinds.Source) -> Path:
        if not isinstance(value, str | os.PathLike) or "\0" in str(value):
            raise source.refuse(value, "the path of a file")
        path = Path(os.path.expanduser(value))  # noqa: PTH111 (Path.expanduser can raise.)
        if self._endings and path.suffix.lower() not in self._endings:
            raise source.refuse(value, f"a name that ends with {self._endings[0]}")
        if not path.name:
            raise source.refuse(value, "the path of a file")
        if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises for a long name.)
            message = f"{source.flag}: there is no folder {quoted(path.parent)}."
            raise OptionError(message, "Make it first.")
        if not self._replaces and os.path.lexists(path):
            message = f"{source.flag}: there is already a file {quoted(path)}."
            raise OptionError(message, "Choose a new name.")
        return path


def save(text: str, path: Path, name: str) -> None:
    """`name` is the option that gave the path."""
    try:
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8")
    except OSError as error:
        message = f"{flag(name)} cannot write {quoted(path)}: {error.strerror}."
        raise OptionError(message, "Choose another file.") from None


class WriteOption(Request):
    write: Path | None = option(
        NewFile(replaces=False), "Save the changed list in this new file.", reach="local"
    )

    def written(self, result: Changed) -> Changed:
        if self.write is None:
            return result
        save(result.list, self.write, "write")
        return replace(result, notes=(*result.notes, f"The list is in {quoted(self.write)}."))
