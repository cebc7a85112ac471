"""The text of a log: its lines, their cells, and the numbers in them."""

import csv
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from deckodds.model.errors import OptionError
from deckodds.model.option_names import flag
from deckodds.model.wording import quoted

_LONGEST_LINE = 20_000
_WORDS = dict.fromkeys(("yes", "y", "true", "hit"), True)
_WORDS |= dict.fromkeys(("no", "n", "false", "miss"), False)
# A sheet's 1.20E+01 is a number. Its 1E+01 is not taken for one, as it may be a rounded 12.
_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,18}(?:\.[0-9]{1,18})?|[0-9]e\+00|[0-9]\.[0-9]{2,18}e\+0[0-2])"
)
_GAMES = re.compile(
    r"([0-9]{1,18}|[1-9][0-9]{0,2}([, '’])[0-9]{3}(?:\2[0-9]{3})?)(?:\.00?)?"
    r"(?: (?:game|hand|time)s?)?",
    re.I,
)
# A game's number, or a sheet's error such as #N/A, must not pass for a comment.
_REMARK = re.compile(r"^(?:#(?![0-9]|N/A|[A-Z/0]+[!?])|//|```|sep=.$).*|\s#\s.*")
_QUOTED_CELL = re.compile(r'(?<![^,;\t\r\n])"[^"]*(?:""[^"]*)*"(?![^,;\t\r\n])')
_BREAK_IN_CELL = "\0"


class Row(NamedTuple):
    number: int
    text: str
    games: int = 1
    is_cell: bool = False  # Whether it stood under a header.


def refusal(number: int, text: str, problem: str, fix: str) -> OptionError:
    return OptionError(f"{flag('log')}, line {number:,}, {quoted(text)}: {problem}", fix)


def plain(text: str) -> bool | Fraction | None:
    """The number, or the yes or no, that the text is. None if it is anything else."""
    word = text.strip('" ').lower()
    return Fraction(word) if _NUMBER.fullmatch(word) else _WORDS.get(word)


def games_in(text: str) -> int | None:
    """The number in `15`, `1,269` or `15 games`. None if it is no whole number."""
    match = _GAMES.fullmatch(text)
    return int(re.sub("[^0-9]", "", match[1])) if match else None


def cells_of(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def lines_of(text: str) -> Iterator[Row]:
    """Those that are not blank or comments. A quoted cell of several lines stays in its row."""

    def on_one_line(cell: re.Match[str]) -> str:
        return re.sub(r"\r\n?|\n", _BREAK_IN_CELL, cell[0])

    number = 1
    for raw in _QUOTED_CELL.sub(on_one_line, text.replace("\ufeff", "")).splitlines():
        line = raw.replace(_BREAK_IN_CELL, "; ")
        if len(line) > _LONGEST_LINE:
            raise refusal(number, line, "this is past the limit of 20,000 characters.", "")
        line = _REMARK.sub("", normalize("NFKC", line).strip(" "))
        if line.strip(' \t,;"'):
            yield Row(number, line)
        number += 1 + raw.count(_BREAK_IN_CELL)
