"""How names are compared: case, accents, spaces and punctuation do not matter."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from deckodds.model.wording import listed, quoted

_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc")
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "`": None, "\u02bc": None, "\ufe0f": None}
)
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
# Symbols stay, because they tell cards apart: Strike and Strike+, Nidoran♀ and Nidoran♂.
_ASCII_NOISE = re.compile(r"[^a-z0-9+<=>$^|~]+")


@lru_cache(maxsize=2**15)
def fold(name: str) -> str:
    """The key under which a name is looked up: `Kodama's Reach` and `kodamas_reach` share one."""
    if name.isascii():
        return _ASCII_NOISE.sub("", name.lower()) or name
    text = name.replace("´", "").replace("®", "").replace("™", "")
    text = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    text = text.translate(_SUIT_LETTERS).translate(_PLAIN_LETTERS)
    return "".join(c for c in text if unicodedata.category(c)[0] not in "PZC") or name


def spelling(name: str) -> str:
    """A stricter key that keeps punctuation, for the rare names that differ by nothing else."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def nearest(name: str, known: Mapping[str, str]) -> list[str]:
    """The names closest to a mistyped one. `known` maps folded names to how they are shown."""
    from difflib import get_close_matches

    key = fold(name)[:80]
    keys = get_close_matches(key, known, n=3, cutoff=0.7)
    if len(key) >= 3:
        keys += [other for other in known if key in other][:4]
    return list(dict.fromkeys(known[other] for other in keys))[:4]


def did_you_mean(name: str, known: Mapping[str, str]) -> str:
    """A suggestion, or nothing where no name is close."""
    names = nearest(name, known)
    return f"Did you mean {listed(map(quoted, names), 'or')}?" if names else ""
