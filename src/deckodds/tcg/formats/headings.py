"""The lines of a text list that are not cards: `Sideboard`, `Lands (24)`, `// 12 Creatures`."""

import re
from typing import NamedTuple

from deckodds.model.names import fold
from deckodds.tcg.formats import outside
from deckodds.tcg.formats.words import names_types, zone_called

_HEADING = re.compile(
    r"(?P<open>[\W_]*)(?:(?P<before>[0-9]{1,6}) )?(?P<word>[^\W\d_](?:[^\W\d]|[ &/+'’.,-])*?)"
    r"(?P<close>[\W_]*)(?:(?P<after>[0-9]{1,6})(?i: cards?| distinct)?[\W_]*)?"
)
_ABOUT = ("about", "metadata", "quest", "shop", "duel")
# Cards and decks have these names too, so as headings they need a colon, brackets or a count.
_ALSO_NAMES = ("avatar", "conspiracy", "dungeon", "don", "outside", "planes", "reserve", "schemes")
_NEVER_NAMES = ("maindeck", "mainboard", "sideboard", "sidedeck", "extradeck", "maybeboard")
_TITLE = re.compile(
    r"(?:(?://|#) ?(?:deck ?)?name\b ?[:=]?|(?:deck|(?:deck ?)?name) ?[:=]) ?(?![0-9]+x? )(.+)",
    re.I,
)
_HINT = re.compile(r"[#/ ]*(sideboard|maybeboard|side deck|extra deck)", re.IGNORECASE)
_CARD = re.compile(r"[0-9]+x? (?!(?:cards?|distinct|total)\b)[^\W\d]", re.IGNORECASE)
_FIELD = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):|AUTHOR:", re.IGNORECASE)  # XMage's own
_PLAINLY_NO_CARD = re.compile(
    r"(?:https?://|www\.)\S+$|(?:format|author|creator|player|date|source|event|notes?) ?: "
    r"|(?:deck )?(?:created|built|exported|generated|shared) (?:by|with|from|on|via|using)\b"
    r"|(?:grand )?total(?: cards)?\W*[0-9]+(?: cards)?\W*$|[0-9]+ cards (?:in )?total$|sep=.$",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    word: str
    stated: int | None  # The number of cards, or of lines, that it claims.
    zone: str | None
    comment: bool  # Written as a comment, so perhaps only a remark.
    marked: bool  # Has a count, a colon or brackets, as no card's name would.

    @property
    def known(self) -> bool:
        return bool(self.zone or names_types(self.word) or self.tokens)

    @property
    def tokens(self) -> bool:
        return fold(self.word) in ("token", "tokens")


def read_heading(line: str, game: str | None = None) -> Heading | None:
    """The line as a heading, or None. It may start with a count only if it cannot be a card."""
    match = _HEADING.fullmatch(line) if len(line) <= 60 else None
    if not match:
        return None
    word, opening, close = match["word"], match["open"].strip(), match["close"].strip()
    comment = opening.startswith(("#", "//"))
    if word.lower().endswith(" cards") and zone_called(word[:-6]):
        word = word[:-6]
    leads = comment or fold(word) in _NEVER_NAMES
    if (match["before"] and not leads) or (match["after"] and word.lower().endswith(" x")):
        return None
    stated = match["before"] or match["after"]
    about = fold(word) in _ABOUT and (opening == "[" or line.lower() == "about")
    marked = close[:1] in (":", "(", "[") or opening[:1] in ("[", "=") or opening[:2] == "**"
    zone = "about" if about else zone_called(word)
    if not marked and fold(word) in _ALSO_NAMES:
        zone = None
    zone = outside.zone_called(word, game) or zone
    return Heading(word, int(stated) if stated else None, zone, comment, marked)


def heading_before_a_card(line: str, game: str | None) -> tuple[Heading, str] | None:
    """The two parts of `Sideboard: 2 Opt`, `Lands: 24 Forest` or `Commander: Atraxa`."""
    word, colon, rest = line.replace("\uff1a", ":").partition(":")
    heading = read_heading(f"{word}:", game) if colon and rest else None
    if not heading or heading.comment or not heading.known or fold(word) == "sb":
        return None
    if heading.zone == "main":
        return None  # `Deck: 8 Rack` is a title.
    rest = rest.strip()
    if _CARD.match(rest):
        return heading, rest
    takes_a_name = heading.zone in ("commander", "companion") or outside.zone_called(word, game)
    return (heading, rest) if takes_a_name and rest[:1].isalpha() else None


def title_in(line: str) -> str | None:
    match = _TITLE.fullmatch(line)
    return match[1].strip() if match else None


def hinted_zone(line: str) -> str | None:
    """The zone with which a comment or a category starts, as `// Sideboard ideas` does."""
    hint = _HINT.match(line) if line.startswith(("#", "/")) or line.endswith((":", ")")) else None
    return zone_called(hint[1]) if hint else None


def is_furniture(line: str) -> bool:
    """Whether a line is only layout: a row of dashes, an empty row, or a field such as AUTHOR:."""
    return not line.strip('-=_*~`,;"—– ') or bool(_FIELD.match(line))


def is_plainly_no_card(line: str) -> bool:
    return bool(_PLAINLY_NO_CARD.match(line))
