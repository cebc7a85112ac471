"""One Piece and Gundam lists like OPTCGSim's: `4xOP09-093`, split by lines, spaces or `;`."""

import re
from collections.abc import Iterator

from deckodds.model import limits
from deckodds.model.cards import DeckList
from deckodds.model.wording import quoted
from deckodds.tcg.formats.builder import numbered, refusal
from deckodds.tcg.formats.text import read_lines

_ENTRY = re.compile(
    r"(?<![^\s,;])([0-9]+) ?[x×] ?((?:[a-z]{2,3}[0-9]{2}|[pr])-[0-9]{3})(?:_[a-z]{1,2}[0-9])?\b",
    re.I,
)
_BROKEN = re.compile(r"[0-9] ?[x×] ?[a-z]{1,3}[0-9-]|[a-z][0-9]{2}-[0-9]|^[ ,;]*[0-9]", re.I)


def read(text: str) -> DeckList:
    return read_lines(_entries(text))


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """An entry at a time, without the suffixes that mark other art of the same card."""
    for number, line in numbered(text):
        if not _ENTRY.match(line):
            yield number, line
            continue
        pieces = _ENTRY.split(line)
        limits.CARDS.check(len(pieces) // 3, "The deck")
        for count, card, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if _BROKEN.search(rest):
                reason = f"{quoted(rest.strip())} is not a count and a card's number."
                raise refusal(number, line, reason, "Write each card like 4xOP09-093.")
            yield number, f"{count} {card.upper()} {rest.strip(' ,;')}"
