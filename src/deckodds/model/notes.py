"""Texts that say what they are for, so that no code needs to read them."""

from collections.abc import Sequence
from typing import Literal, Self

from deckodds.model.option_names import Message, Spelling, spell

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


class Abridged(Message):
    """A text with the shorter one, perhaps empty, that a short answer has in its place."""

    short: str

    def __new__(cls, text: str, short: str = "") -> Self:
        abridged = super().__new__(cls, text)
        abridged.short = short
        return abridged


def caveat(text: str) -> Abridged:
    """A remark that a short answer keeps whole, as a sentence."""
    return Abridged(text, f"{text[0].upper()}{text[1:].removesuffix('.')}.")


def short_form(text: str) -> str:
    return text.short if isinstance(text, Abridged) else text


def joined(separator: str, texts: Sequence[str]) -> Abridged:
    """Like `str.join`, for the texts and for their short forms."""
    return Abridged(separator.join(texts), separator.join(map(short_form, texts)))


def respelt(text: str, spelling: Spelling) -> str:
    """Like `spell`, but a text keeps its kind or its short form."""
    spelt = spell(text, spelling)
    if isinstance(text, Note):
        return Note(spelt, text.kind)
    return Abridged(spelt, text.short) if isinstance(text, Abridged) else spelt
