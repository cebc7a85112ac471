"""Flesh and Blood lists from FaBrary and FaB DB: a hero, arena cards, then `3x Strike (red)`."""

import re
from collections.abc import Iterator

from deckodds.model.cards import DeckList
from deckodds.tcg.formats import text as text_format
from deckodds.tcg.formats.builder import numbered

_PITCH = re.compile(r"\((?:red|yellow|blue)\)", re.IGNORECASE)
_SITES_OWN = re.compile(
    r"(?:format|class): |made with love|see the full deck|deck build - via", re.IGNORECASE
)
_COUNT_IN_BRACKETS = re.compile(r"^[(\[]([0-9]{1,3})[)\]] ")
_ARENA = re.compile(r"(weapons?|equipment): ([^0-9].*)", re.IGNORECASE)


def read(text: str) -> DeckList:
    if not _PITCH.search(text):
        return text_format.read(text)  # Other games have heroes too.
    return text_format.read_lines(_lines(text), "fab")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in numbered(text):
        if arena := _ARENA.fullmatch(line):
            yield from ((number, f"{arena[1]}: 1 {name}") for name in arena[2].split(", "))
        elif not _SITES_OWN.match(line):
            yield number, _COUNT_IN_BRACKETS.sub(r"\1 ", line)
