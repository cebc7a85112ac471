"""The distinct deals in some files, and an account of every entry that was not used."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from deckodds.bridge import records
from deckodds.bridge.boards import FullDeal
from deckodds.bridge.records.entries import Fault, Hands
from deckodds.model.errors import DeckError, Spot
from deckodds.model.frozen import Frozen
from deckodds.model.option_names import switch
from deckodds.model.run import Run
from deckodds.model.wording import plural, quoted
from deckodds.options import kinds

_FORMATS = (
    'A PBN file has [Deal "N:..."] tags, and a LIN file has md|...| entries. From a script, use '
    "printpbn, printoneline or printcompact."
)


class DealText(NamedTuple):
    name: str | None  # None if it was given as text.
    text: str


class DealFile(kinds.FileText):
    """A file's text, with its name for messages. Python may give a deal instead."""

    def parse(self, value: Any, source: kinds.Source) -> Any:
        if isinstance(value, FullDeal):
            return DealText(None, str(value))
        name = str(value) if source.files or isinstance(value, os.PathLike) else None
        return DealText("standard input" if name == "-" else name, super().parse(value, source))


class Skipped(Frozen):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line:,}: {self.reason}"


class Gathered(NamedTuple):
    deals: list[Hands]
    repeats: int
    skipped: list[Skipped]


def gather(files: Sequence[DealText], *, skip_damaged: bool, run: Run) -> Gathered:
    # A deal that is replayed with the seats turned is no fresh evidence about the shuffle.
    distinct: dict[frozenset[int], Hands] = {}
    read, skipped = 0, []
    for number, file in enumerate(files):
        name = file.name or (f"text {number + 1}" if len(files) > 1 else "the text")
        empty = True
        for at, (line, text, found) in enumerate(records.entries(file.text)):
            empty = False
            if at % 2000 == 0:
                run.check("Reading deals", number / len(files))
            if not isinstance(found, Fault):
                distinct.setdefault(frozenset(found), found)
                read += 1
                continue
            skipped.append(Skipped(file=name, line=line, reason=found.reason))
            if found.damaged and not skip_damaged:
                fix = f"Correct it, or leave out such deals with {switch('skip_unreadable')}."
                spot = Spot(text, 0, len(text))
                raise DeckError(f"Cannot read the deal in {skipped[-1]}.", fix, spot)
        if empty:
            raise _no_deals(file, name)
    if not distinct:
        others = f" ({plural(len(skipped) - 1, 'more is', 'more are')} left out too)"
        reason = f"{skipped[0]}{others if len(skipped) > 1 else ''}."
        raise DeckError("There is no whole deal to test.", reason)
    return Gathered(list(distinct.values()), read - len(distinct), skipped)


def _no_deals(file: DealText, name: str) -> DeckError:
    if file.name is None and file.text.strip().lower().endswith((".pbn", ".lin")):
        fix = "Give the file's contents or, in Python, a pathlib.Path."
        return DeckError(f"{quoted(file.text)} is a file's name, not deals.", fix)
    return DeckError(f"There are no deals in {name}.", _FORMATS)
