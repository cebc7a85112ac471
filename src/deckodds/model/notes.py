"""Remarks beside an answer. Each has a kind, so that no code needs to read its text."""

from typing import Literal, Self

from deckodds.model.option_names import Message

# "input" is about what the user gave, and is always shown. A plain string is of this kind.
# "method" is about how the answer was found, and waits for `explain`.
# "idle seed" says that a seed was not used, and "shell" is advice for a terminal. The page sends a
# seed of its own and has no shell, so it shows neither.
NoteKind = Literal["input", "method", "idle seed", "shell"]


class Note(Message):
    """A note's text, with its kind."""

    kind: NoteKind

    def __new__(cls, text: str, kind: NoteKind = "input") -> Self:
        note = super().__new__(cls, text)
        note.kind = kind
        return note


def kind_of(note: str) -> NoteKind:
    return note.kind if isinstance(note, Note) else "input"
