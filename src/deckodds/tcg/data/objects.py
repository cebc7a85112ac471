"""Streaming the objects of a JSON file: an array, one a line, or a reply that lists them."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO, TextIO, cast

from deckodds.model.errors import DeckError
from deckodds.model.files import encoding_of
from deckodds.model.limits import Limit

CARD_DATA_BYTES = Limit(2**30, "1 GB")

_SAMPLE, _CHUNK, _LONGEST_OBJECT = 2**17, 2**20, 2**25
_BETWEEN = re.compile(r"[\s,\ufeff]*(?:(?:```|//).*[\s,]*)*")  # Code fences and comments too.
_FIX = "Card data is its service's JSON: an array of cards, or a card a line, gzipped or not."


def objects_in(stream: BinaryIO, name: str) -> Iterator[dict[str, Any]]:
    """The stream must be seekable. A file that stops short is refused when its end is reached."""
    try:
        for each in _Reader(_as_text(stream), name).objects():
            listed = each.get("data")
            yield from (
                (x for x in listed if isinstance(x, dict)) if type(listed) is list else [each]
            )
    except (OSError, EOFError, zlib.error, UnicodeError) as problem:
        raise DeckError(f"Cannot read {name}: {problem}.", _FIX) from None


def _as_text(stream: BinaryIO) -> TextIO:
    is_zipped = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    if is_zipped:
        stream = cast(BinaryIO, gzip.GzipFile(fileobj=stream, mode="rb"))
    encoding = encoding_of(stream.read(2 * _SAMPLE), _SAMPLE)
    stream.seek(0)
    if encoding is None:
        raise UnicodeError("it is not text")
    # JSON whose first cards are plain ASCII is UTF-8 further on.
    return cast(TextIO, codecs.getreader(encoding.replace("ascii", "utf-8"))(stream))


class _Reader:
    def __init__(self, text: TextIO, name: str) -> None:
        self._text, self._name = text, name
        self._buffer, self._at, self._read, self._lines = "", 0, 0, 0

    def objects(self) -> Iterator[dict[str, Any]]:
        in_array = False
        while mark := self._next_mark():
            if mark == "{":
                yield self._object()
            elif mark == ("]" if in_array else "["):
                in_array, self._at = not in_array, self._at + 1
            else:
                raise self._refusal("this is not a card in JSON", self._at)
        if in_array:
            raise self._refusal("the file stops before the end of its array", self._at)

    def _next_mark(self) -> str:
        while True:
            gap = _BETWEEN.match(self._buffer, self._at)
            self._at = gap.end() if gap else self._at
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def _object(self) -> dict[str, Any]:
        while True:
            try:
                found, self._at = _DECODER.raw_decode(self._buffer, self._at)
            except (ValueError, RecursionError):
                if len(self._buffer) - self._at > _LONGEST_OBJECT or not self._read_more():
                    raise self._refusal("this JSON is broken or cut short", self._at) from None
            else:
                return dict(found)

    def _read_more(self) -> bool:
        more = self._text.read(max(_CHUNK, len(self._buffer) - self._at))
        self._read += len(more)
        CARD_DATA_BYTES.check(self._read, f"The card data in {self._name}")
        self._lines += self._buffer.count("\n", 0, self._at)
        self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _refusal(self, problem: str, at: int) -> DeckError:
        line = self._lines + self._buffer.count("\n", 0, at) + 1
        return DeckError(f"Line {line:,} of {self._name}: {problem}.", _FIX)


_DECODER = json.JSONDecoder()
