"""Setting up the standard streams, which may be closed or have a small character set."""

import codecs
import io
import os
import sys
import unicodedata
from pathlib import Path

_PLAIN = dict(zip("♠♥♦♣‘’“”–—−×", "SHDC''\"\"---x", strict=True)) | {"±": "+/-"}


def prepare() -> None:
    """A file or a pipe gets UTF-8. A terminal gets stand-ins for characters that it lacks."""
    codecs.register_error("deckodds.plain", _replace_with_stand_ins)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Without this, what is printed to a closed standard error would go among the results.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="deckodds.plain")


def _replace_with_stand_ins(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    """ASCII for a character: a look-alike, the letter without its accent, or else an escape."""
    base = unicodedata.normalize("NFD", character)[0]
    return _PLAIN.get(character) or (
        base if base.isalpha() and base.isascii() else ascii(character)[1:-1]
    )
