"""Guesses at what a refused question meant, from common slips. Each must still be tried."""

import re
from collections.abc import Iterator
from functools import cache

from deckodds.model.errors import Spot
from deckodds.question.cursor import N

_END = r"(?=\s+(?:and|or|but|given|in|by|on|going|before|within)\b|\s*[,)?]|\s*$)"
_TURN = r"(?:turn\s*|t)([0-9]+)"
_START = r"(^|\b(?:and|or|of)\s+)"

# Each is a pattern, and what to put in its place.
_SLIPS = (
    (r"&&", " and "),
    (r"\|\|", " or "),
    (r"\|", " or "),
    (r"\|", " given "),
    (r"!(?!=|\s*$)", " not "),
    (r"=>", ">="),
    (r"=<", "<="),
    (r"<>", "!="),
    (r"([<>!=])\s+=|(=)==", r"\1\2="),
    (r"^\s*(?:p|pr|prob)\s*\((.*)\)\s*$", r"\1"),
    (r"\bplus\b|;", " and "),
    (r",\s*or\b", " or"),
    (r"(?<=\w)\s*/\s*(?=[^\W\d])", " or "),
    (r"\b(?:by|on)\s+(?:turn\s*|t)0\b", "in opening"),
    (r"\bby\s+([0-9]+)\b", r"by turn \1"),
    (r"\bat\s+(?=turn\b|t[0-9])", "by "),
    (rf"{_START}(?:an?\s+)?{_TURN}\s+(?!and\b|or\b)(.+?){_END}", r"\1\3 on turn \2"),
    (rf"^\s*((?:by|on)\s+{_TURN}|in\s[^,]*?\bhand),?\s+(.+?)(?=\s+given\b|[?\s]*$)", r"\3 \1"),
    (rf"(?<!\bby )(?<!\bon )(?<=\S )\b{_TURN}\b", r"by turn \1"),
    (rf"\b(?:(?:i\s+)?can\s+)?(?:cast|casting|play|playing)\s+(.+?){_END}", r"castable(\1)"),
    (rf"\b(?:(?:i\s+)?can\s+)?(?:cast|casting|play|playing)\s+(.+?){_END}", r"\1"),
    (rf"\b(?:(?:i\s+)?can\s+)?attack(?:ing)?\s+with\s+(.+?){_END}", r"attack(\1)"),
    (r"^(.+?)\s+(?:can\s+attack|attacks|attacking)\b(?!\s*\(|\s+with)", r"attack(\1)"),
    (r"^(.+?)\s+(?:is\s+)?castable\b(?!\s*\()", r"castable(\1)"),
    (r"\b(?:(?:i|you)\s+)?(?:never|(?:do|did)n['’]?t)\b", "not"),
    (rf"\b({N})-?\s+or\s+({N})([- ]drops?)\b", r"[\1\3 or \2\3]"),
    (r"\bland\s+drops?\b", "lands"),
    (rf"\b({N})\s+mana\b", r"\1 lands"),
    (r"\b(?:points|pts)\b", "hcp"),
    (r"\b(?:an?\s+)?(?:pair\s+of|pocket)\b", "2"),
    (rf"\ball\s+({N})\b", r"at least \1"),
    (r"^(.+?)\s+(?:is\s+|are\s+)?not\s+(prized|in\b)", r"no \1 \2"),
    (r"==?\s*([0-9]+)\s+or\s+more\b|>=\s*([0-9]+)\s+or\s+more\b", r">= \1\2"),
    (r"(\w+)\s*==?\s*([0-9]+)\s*(?:-|\.\.|to)\s*([0-9]+)", r"\2 to \3 \1"),
    (r"(\w+)\s*==?\s*([0-9]+)\s+or\s+([0-9]+)", r"\2 or \3 \1"),
    (r"(\w+)\s*(>=?\s*[0-9]+)\s+and\s+(<=?\s*[0-9]+)", r"\1 \2 and \1 \3"),
    (rf"(\w+)\s+([0-9]+)\+{_END}", r"\2+ \1"),
    (r"\bmore\s+(\w+)\s+than\s+(\w+)", r"\1 > \2"),
    (r"\b(?:fewer|less)\s+(\w+)\s+than\s+(\w+)", r"\1 < \2"),
    (r"\b(?:different|distinct|unique)\s+(\w+)", r"distinct(\1)"),
    (r"\b(?:an?\s+)?duplicates?\b", "most(name) >= 2"),
    (r"\b(?:mana[ _]?)?screw(?:ed)?\b", "at most 2 lands by turn 4"),
    (r"\b(?:mana[ _]?)?flood(?:ed)?\b", "at least 7 lands by turn 6"),
    (r"\s+(?:and|or|given)\s*$", ""),
    (r"(?:[<>]=?|==)\s*$", ">= 1"),
)


@cache
def _compiled_slips() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), instead) for pattern, instead in _SLIPS]


def repairs(text: str, spot: Spot | None) -> Iterator[str]:
    """The text with one kind of slip mended, for each kind that it has near the spot."""
    for pattern, instead in _compiled_slips():
        for match in pattern.finditer(text):
            if spot is None or (match.start() <= spot.stop + 1 and spot.start <= match.end() + 1):
                yield pattern.sub(instead, text)
                break
    for mark in "\"'":
        if spot and str(spot) == mark:
            yield text + mark
            yield spot.replaced("")


def in_brackets(attribute: Spot) -> list[str]:
    """Guesses for `creature and mv <= 2`, where an attribute is compared outside brackets."""
    text, before = attribute.text, attribute.text[: attribute.start]
    test = re.match(r"\s*(?:[<>=!]=?)\s*[\w.]+", text[attribute.stop :])
    guesses = []
    if test:
        stop = attribute.stop + test.end()
        kind = re.search(r"\w+\s+and\s+$", before, re.IGNORECASE) if len(before) < 600 else None
        for start in (*([kind.start()] if kind else []), attribute.start):
            guesses.append(f"{text[:start]}[{text[start:stop]}]{text[stop:]}")
    return [*guesses, attribute.replaced(f"sum({attribute})")]


def omissions(spot: Spot) -> Iterator[str]:
    """The text without a word of the spot, or without all of it: the last resort."""
    words = str(spot).split()
    if 1 < len(words) <= 4 and all(word.isalpha() for word in words):
        yield spot.replaced(" ".join(words[:-1]))
        yield spot.replaced(" ".join(words[1:]))
    if words and not {"not", "no", "without"} & set(str(spot).lower().split()):
        yield spot.replaced("")
