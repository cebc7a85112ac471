"""Rules text in one wording, whatever its year."""

import re
from functools import lru_cache

from deckodds.tcg.mana.faces import Face

_BASIC_MANA = re.compile(r"^\((\{T\}: Add [^()]*)\)$", re.M)  # A reminder of a land type's mana.
_REMINDER = re.compile(r" ?\([^()]*\)")
# Slips in card data that was typed, or has been through a spreadsheet.
_COST_WITHOUT_COLON = re.compile(r'^((?:\{|Sacrifice )[^:."\n]*?),? (?=Add )', re.M)
_HYBRID_WITHOUT_SLASH = re.compile(r"\{([WUBRG])([WUBRG])\}")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_ITSELF = re.compile(
    r"\b[Tt]his (?:land|creature|artifact|enchantment|permanent|spell|card|token|Aura|Equipment"
    r"|Vehicle|Spacecraft|Saga|Class|Siege|planeswalker)\b"
)
# A heading has no meaning in the rules, apart from these, which limit their ability.
_HEADING = re.compile(
    r"^(?!Boast|Exhaust|Forecast|Max speed|Solved|To solve|Companion|Choose|Power-up|Visit"
    r"|[IV, ]+ —)"
    r"[A-Z][\w' ,!?.-]{2,40} — (?=\S)",
    re.M,
)
_KEYWORDS = re.compile(r"(?!Partner with|Enchant|Protection|When|At )[^.:—•\"]+[,;] [^.:—•\"]+")
_ANY_PLAYER = re.compile(r"\b(?:[Tt]arget|[Ee]ach) player (?=search|reveals cards)[^.]*")
_AS_YOU = {"searches": "search", "puts": "put", "shuffles": "shuffle", "reveals": "reveal"}
_AS_YOU |= {"their": "your", "they": "you"}
_TODAY = (
    ("’", "'"),
    ("his or her", "their"),
    ("enters the battlefield", "enters"),
    ("enter the battlefield", "enter"),
    (" to your mana pool", ""),
    (" to their mana pool", ""),
    ("Sacrifice this:", "Sacrifice ~:"),
    ("shuffle your library", "shuffle"),
    ("Shuffle your library", "Shuffle"),
    ("shuffles their library", "shuffles"),
    ("Activate this ability only", "Activate only"),
    ("only any time you could cast a sorcery", "only as a sorcery"),
    ("converted mana cost", "mana value"),
    ("precombat main phase", "first main phase"),
    (" is put into a graveyard from the battlefield", " dies"),
    ("~ enters tapped. As it enters, c", "~ enters tapped.\nAs ~ enters, c"),
)
_UNDER_YOUR_CONTROL = re.compile(r"( with [\w ]+)? (enters?) under your control,")


@lru_cache(maxsize=1024)
def lines_of(face: Face) -> tuple[str, ...]:
    """One line for each ability and each mode, with `~` for the card and no reminder text."""
    text = _REMINDER.sub("", _BASIC_MANA.sub(r"\1", _mended(face.text)))
    for name in (face.name, face.name.split(", ")[0]):
        if name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
    text = _HEADING.sub("", _ITSELF.sub("~", text))
    for old, new in _TODAY:
        text = text.replace(old, new)
    text = _ANY_PLAYER.sub(_as_you, _UNDER_YOUR_CONTROL.sub(r" you control\1 \2,", text))
    lines = filter(None, map(str.strip, text.split("\n")))
    return tuple(each for line in lines for each in _keywords(line))


def with_modes(lines: list[str]) -> list[str]:
    """Each mode is joined to the line that offers it."""
    return "\n".join(lines).replace("\n•", " •").split("\n") if lines else []


def _keywords(line: str) -> list[str]:
    parts = re.split("[,;] ", line) if _KEYWORDS.fullmatch(line) else [line]
    return [part[:1].upper() + part[1:] for part in parts]


def _as_you(found: re.Match[str]) -> str:
    """The player who is chosen is you."""
    text = " ".join(_AS_YOU.get(word, word) for word in found[0].split()[2:])
    return text[0].upper() + text[1:] if found[0][0].isupper() else text


def _mended(text: str) -> str:
    if _QUOTED_CELL.fullmatch(text):
        text = text[1:-1].replace('""', '"')
    return _COST_WITHOUT_COLON.sub(r"\1: ", _HYBRID_WITHOUT_SLASH.sub(r"{\1/\2}", text))
