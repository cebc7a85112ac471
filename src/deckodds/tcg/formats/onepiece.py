"""One Piece lists from OPTCGSim: `4xOP09-093`, split by lines, spaces or semicolons."""

import re
from collections.abc import Iterator

from deckodds.model.cards import DeckList
from deckodds.tcg.formats.gathering import numbered
from deckodds.tcg.formats.text import read_lines

_ENTRY = re.compile(
    r"(?<![^\s,;])([0-9]++) ?[x×] ?((?:[a-z]{2,3}[0-9]{2}|p)-[0-9]{3})(?:_[a-z]{1,2}[0-9])?\b", re.I
)


def read(text: str) -> DeckList:
    return read_lines(_entries(text))


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line as an inline list, without the suffixes that mark other art of the same card."""
    for number, line in numbered(text):
        if _ENTRY.match(line):
            line = _ENTRY.sub(lambda match: f";{match[1]} {match[2].upper()}", line)[1:]
            line = re.sub(r", ?;", ";", line)
        yield number, line
