"""Reading the user's files, writing a file whole or not at all, and the cache folder."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from deckodds.model import limits
from deckodds.model.errors import DeckOddsError, OptionError
from deckodds.model.wording import quoted

# What players' programs save. Offered every encoding, chardet takes some `Pokémon` for `Pokťmon`.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030"),
)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]|\x1b\[[0-9;]{0,20}m")
_WIDE_NUMBER = re.compile(r'(?<![^\s,;:"(=x×])ｘ?[０-９]+ｘ?(?![^\s,;")x×])')  # Not within a name.
_FENCE_OR_COMMENT = re.compile(r"^ {0,9}(?:```|//).*", re.MULTILINE)


def read_text(path: str | os.PathLike[str], error: type[DeckOddsError] = OptionError) -> str:
    """The text of a user's file. Raises `error` if it cannot be read or is not text."""
    if not isinstance(path, str | os.PathLike):
        raise error(f"{quoted(path)} is not the path of a file.", "Give text or a Path.")
    try:
        with Path(path).expanduser().open("rb") as stream:
            return read_stream(stream, quoted(path), error)
    except (OSError, ValueError, RuntimeError) as problem:
        if isinstance(problem, DeckOddsError):
            raise
        reason = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot read {quoted(path)}: {reason}.", "Check the path.") from None


def read_stream(stream: BinaryIO, name: str, error: type[DeckOddsError] = OptionError) -> str:
    """Like `read_text`, for an open stream that messages call `name`."""
    raw = stream.read(limits.FILE_BYTES.most + 1)
    limits.FILE_BYTES.check(len(raw), f"The file {name}")
    if (encoding := encoding_of(raw, len(raw))) is None:
        raise error(f"{name} is not a text file.", "Export or save it as plain text or CSV.")
    return _with_plain_line_ends(re.sub("[\ufeff\0]", "", raw.decode(encoding, "replace")))


def encoding_of(raw: bytes, most: int) -> str | None:
    """The codec for these bytes, going by the first `most` of them. None if they are not text."""
    import chardet

    found = chardet.detect(
        raw, max_bytes=max(most, 1), include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"]


def tidied(text: str) -> str:
    """Text without garbled letters, odd spaces, full-width numbers or invisible marks."""
    if not text.isascii():
        import ftfy

        text = _ODD_SPACE.sub(" ", ftfy.fix_encoding(text))
        text = _WIDE_NUMBER.sub(lambda number: unicodedata.normalize("NFKC", number[0]), text)
    return _with_plain_line_ends(_INVISIBLE.sub("", text))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_fences(text: str) -> str:
    """The text with a chat's code fences, and lines of `//` comment, left blank."""
    return _FENCE_OR_COMMENT.sub("", text)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path`, if the block ends without an exception."""
    scratch = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def cache_folder() -> Path:
    """The folder for compiled code, tables and card data. It may be missing or read-only."""
    if chosen := os.environ.get("DECKODDS_CACHE"):
        # Unlike Path.expanduser, this does not raise where there is no such home.
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    from platformdirs import user_cache_path

    return user_cache_path("deckodds", appauthor=False)
