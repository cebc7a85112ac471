"""Reading the user's files, writing a file whole or not at all, and the cache folder."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from deckodds.model import limits
from deckodds.model.errors import DeckOddsError, OptionError
from deckodds.model.wording import quoted

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_KANA = "[\u3041-\u30fc]{2}"
_CONTROL = "[\x01-\x08\x0e-\x19]"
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
    text = decode(raw)
    if text is None:
        raise error(f"{name} is not a text file.", "Export or save it as plain text or CSV.")
    return text


def decode(raw: bytes) -> str | None:
    """UTF-8, UTF-16 or a Windows code page, with any line ending. None if it is not text."""
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if raw.startswith(mark)][:1]
    if not encodings and b"\0" in raw[:200]:  # UTF-16 with no mark: half the bytes are 0.
        encodings = ["utf-16-be" if raw[0::2].count(0) > raw[1::2].count(0) else "utf-16-le"]
        if raw.count(0) < len(raw) // 4 or raw.startswith(b"PK"):
            return None
    for encoding in encodings or ("utf-8", "cp932", "cp1252", "cp1250"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding == "cp932" and not re.search(_KANA, text):
            continue  # Western accents would pass for Chinese characters.
        if encoding == "cp1250" and re.search(_CONTROL, text):
            continue
        if "\0" not in text:
            return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return None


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
