"""Standard streams that are closed, or whose encoding lacks some characters."""

import codecs
import io
import os
import sys
import unicodedata
from pathlib import Path

_PLAIN = dict(zip("♠♥♦♣‘’“”–—−×", "SHDC''\"\"---x", strict=True))


def prepare() -> None:
    codecs.register_error("deckodds.plain", _plainly)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Without this, what is printed to a closed standard error would go among the results.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="deckodds.plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    """A letter with no accent keeps columns in line, and still names its card."""
    base = unicodedata.normalize("NFD", character)[0]
    return _PLAIN.get(character) or (
        base if base.isalpha() and base.isascii() else ascii(character)[1:-1]
    )
