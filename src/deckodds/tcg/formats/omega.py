"""YGO Omega's codes: two counts and then the passcodes, deflated, in base64.

The first count is of the main and extra decks together, and the second of the side deck.
"""

import re
import struct
import zlib
from dataclasses import replace

from deckodds.model.cards import DeckList
from deckodds.tcg.formats import text as text_format
from deckodds.tcg.formats.builder import Gathered, numbered
from deckodds.tcg.formats.codes import decoded, is_only_mentioned, only_code
from deckodds.tcg.formats.ydk import card_with_passcode

_CODE = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40,}=*")
_MOST_BYTES = 4096
_SMALLEST_DECK = 40


def read(text: str) -> DeckList:
    found, lines = Gathered(), list(numbered(text))
    first = _CODE.search(text)
    if not (first and passcodes_in(first[0])) or is_only_mentioned(lines, _CODE):
        return text_format.read(text)
    main, side = passcodes_in(only_code(lines, _CODE, found)[1]) or ((), ())
    for zone, passcodes in (("main", main), ("side", side)):
        for passcode in passcodes:
            found.add(zone, card_with_passcode(passcode))
    return replace(found.finish("yugioh"), mixes_extra=len(main) > _SMALLEST_DECK)


def passcodes_in(code: str) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """Those of each count, or None if this is no such code. The deck's cover may follow them."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(decoded(code), _MOST_BYTES)
        first, second = data[:2]
        passcodes = struct.unpack_from(f"<{first + second}I", data, 2)
    except (ValueError, zlib.error, struct.error):
        return None
    return (passcodes[:first], passcodes[first:]) if inflater.eof and first else None
