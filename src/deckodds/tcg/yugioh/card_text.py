"""A card's text, cut into effects. Official text has the form `CONDITION: COST; ACTION.`

Names in quotes may hold any punctuation, so theirs is masked while the text is read.
"""

import re
from typing import NamedTuple

_MARKS = " .,:;()/"
_MASKS = "".join(chr(0xE000 + at) for at in range(len(_MARKS) + 1))  # The last is for a quote.
_MASK = str.maketrans(_MARKS + '"', _MASKS)
_UNMASK = str.maketrans(_MASKS, _MARKS + '"')

NAME = r'"[^"]+"'
BULLET = "●"

_OLD_WORDS = (
    (r"\bGraveyard", "GY"),
    (r"(?<=[a-z])-Type\b", ""),
    (r"\b(Spell|Trap|Spell/Trap) Card(?=s?\b)", r"\1"),
    (r"\bSpell or Trap\b", "Spell/Trap"),
    (r"\b(Tuner) monster", r"\1"),
    (r"\bmin\. ", "min "),
    (r"\bmax\. ", "max "),
    (r"\s+", " "),
)
_FROM_HAND = re.compile(
    r"discard this card|this card (?:\(?from|in|is in) your hand|reveal this card"
    r"|this card and \d[^;]* (?:from|in) your hand",
    re.IGNORECASE,
)
_LISTED_EFFECTS = re.compile(
    rf"You can only use (?:1|each) of [\w ]+ effects of [^.]*\. (?={BULLET})"
)
_PENDULUM = re.compile(r"\[ ?Pendulum Effect ?\](.*?)(?:\[ ?(Monster Effect|Flavor Text) ?\](.*))?")
# A full stop ends a sentence, but for one that a bullet or a remark in brackets follows.
_END = re.compile(
    rf"(?<=\.) (?![{BULLET}(])|(?<=\.\)) (?!{BULLET})|(?<=\.) (?=\(Quick|\(This card)"
)


class Effect(NamedTuple):
    """One sentence, with any bullets that follow it. A part that it lacks is empty."""

    text: str
    condition: str
    cost: str
    action: str
    bullets: tuple[str, ...]

    @property
    def is_optional(self) -> bool:
        return (self.cost or self.action).startswith("You can ")

    @property
    def is_from_hand(self) -> bool:
        """Whether it uses the card while that is in the hand."""
        return bool(_FROM_HAND.search(self.text))


def masked(text: str, own_name: str) -> str:
    """The text in today's words, on one line."""
    text = text.replace("“", '"').replace("”", '"').replace("’", "'")
    text = text.replace(f'"{own_name}"', f'"{own_name.translate(_MASK)}"')
    text = re.sub(NAME, lambda name: f'"{name[0][1:-1].translate(_MASK)}"', text)
    for old, new in _OLD_WORDS:
        text = re.sub(old, new, text)
    return text.strip()


def unmasked(text: str) -> str:
    return text.translate(_UNMASK)


def names_in(text: str) -> list[str]:
    """What a masked text has in quotes."""
    return [unmasked(name[1:-1]) for name in re.findall(NAME, text)]


def halves(text: str) -> tuple[str, str]:
    """A card's Pendulum Effect, if it has one, and the rest of its text."""
    found = _PENDULUM.fullmatch(text)
    if not found:
        return "", text
    return found[1].strip(" -"), found[3].strip() if found[2] == "Monster Effect" else ""


def effects_in(text: str) -> list[Effect]:
    if found := _LISTED_EFFECTS.search(text):  # Those bullets are whole effects.
        text = text[: found.end()] + text[found.end() :].replace(f"{BULLET} ", "")
    text = re.sub(rf"( You can only [^.]*\.)( {BULLET}.*)", r"\2\1", text)  # These are not.
    return [effect_of(sentence) for sentence in _END.split(text) if sentence]


def effect_of(sentence: str) -> Effect:
    head, *bullets = (part.strip() for part in sentence.split(BULLET))
    condition, _, rest = head.partition(": ") if ": " in head else ("", "", head)
    cost, _, action = rest.partition(";") if ";" in rest else ("", "", rest)
    return Effect(sentence, condition, cost, action.strip().removesuffix("."), tuple(bullets))
