"""The reader of the TOML files that players write: setups, and known cards."""

import re
from typing import Any

from deckodds.model.errors import OptionError, Spot, line_spot
from deckodds.model.files import tidied
from deckodds.model.option_names import escape_marks
from deckodds.model.wording import quoted

_FENCE = re.compile(r"^ {0,9}```\w* *$", re.MULTILINE)  # Round text that is copied from a chat.
# The memory that tomllib takes grows with the square of a key's parts.
_MOST_PARTS = 16
_DOTTED = rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{_MOST_PARTS}}}"""


def read_toml(text: str, *, name: str, version: int, example: str) -> dict[str, Any]:
    """A file's table, without its `version` key, which may be anything from 1 up to `version`.

    Raises OptionError, in which the file is called `name`. `example` shows how to write one.
    """
    table = _table(_FENCE.sub("", tidied(text)), name, example)
    found, fix = table.pop("version", None), f"Make its first line version = {version}"
    if isinstance(found, str) and re.fullmatch("[0-9]{1,6}", found):
        found = int(found)
    if found is None:
        raise OptionError(f"{name} does not say its version.", fix)
    if type(found) is not int or not 1 <= found < 10**6:
        shown = quoted(found) if isinstance(found, str | float) else "that"
        raise OptionError(f"{name} does not say its version: {shown} is not one.", fix)
    if found > version:
        message = f"{name} is of version {found}, and this deckodds reads up to {version}."
        raise OptionError(message, "Upgrade deckodds.")
    return table


def _table(text: str, name: str, example: str) -> dict[str, Any]:
    import tomllib

    if long := re.search(_DOTTED, text):
        message = f"{name} has a key of more than {_MOST_PARTS} parts."
        raise OptionError(message, example, Spot(text, *long.span()))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise OptionError(f"{name} is not TOML. It nests too deeply.", example) from None
    except ValueError as problem:
        place = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", str(problem))
        spot = line_spot(text, int(place[1])) if place else None
        is_curly = re.search("[“”„‘]", str(spot or text.rstrip().rpartition("\n")[2]))
        fix = 'Use straight quotes, as in "text".' if is_curly else example
        message = f"{name} is not TOML. {escape_marks(str(problem)[:200])}."
        raise OptionError(message, fix, spot) from None
