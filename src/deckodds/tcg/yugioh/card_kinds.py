"""Phrases that name kinds of card: `Level 4 or lower Warrior monster, except "X"`."""

import re
from collections.abc import Callable

from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.yugioh.card_text import NAME, names_in
from deckodds.tcg.yugioh.printed import ATTRIBUTES, FRAMES, ICONS, MONSTER_TYPES, Printed

CardTest = Callable[[Printed], bool]

# Words that compare a card with the one that its effect named first.
_RELATIONS: dict[str, Callable[[Printed, Printed], bool]] = {
    r"(?:with|but) a different (?:original )?name(?: (?:from|than) (?:that|the \w+) \w+)?": (
        lambda card, that: card.name != that.name
    ),
    r"with a different (?:original )?Attribute(?: (?:from|than) (?:that|the \w+) \w+)?": (
        lambda card, that: card.record.get("attribute") != that.record.get("attribute")
    ),
    r"with the same (?:original )?Attribute(?: as (?:that|the \w+) \w+)?": (
        lambda card, that: card.record.get("attribute") == that.record.get("attribute")
    ),
    r"with the same (?:original )?name(?: as (?:that|the \w+) \w+)?": (
        lambda card, that: card.name == that.name
    ),
    r"with an equal or higher Level than the (?:other )?\w+ monster": (
        lambda card, that: card.numbers.get("level", 0) >= that.numbers.get("level", 99)
    ),
    r"that has ATK less than or equal to that \w+ monster(?: in the GY)?": (
        lambda card, that: card.numbers.get("atk", 10**6) <= that.numbers.get("atk", 0)
    ),
    r"that mentions that \w+'s name": lambda card, that: that.name in card.mentions,
    r"whose name is (?:mentioned|listed) on that [\w ]+": (
        lambda card, that: any(map(card.is_called, that.mentions))
    ),
}
RELATION = re.compile("|".join(_RELATIONS))

_WORDS = sorted({*ATTRIBUTES, *MONSTER_TYPES, *FRAMES, *ICONS}, key=len, reverse=True)
_ONE = rf"(?:{NAME}|(?i:{'|'.join(_WORDS)})(?![\w-]))"
_OR = r"(?:,? (?:and/)?or |, )"
_LEVEL = rf"Level(?:/Rank)? (\d+(?:{_OR}\d+)*)(?: or (lower|higher))?"
_QUALIFIER = re.compile(rf"(?:{_LEVEL}|non-({_ONE})|({_ONE}(?:{_OR}{_ONE})*)|face-up|other) ")
_NOUN = re.compile(r"(?i:(monster|card|tuner|spells?/trap|spell|trap)(?: card)?)(?:s|\(s\))?")
_STAT = r"(\d+)(?: or (less|more))? (ATK or DEF|ATK/DEF|ATK|DEF)"

_ending: Shapes[Callable[[Found], CardTest]] = Shapes("(?P<rest>.+?),? %s")


def card_test(phrase: str, that: Printed | None = None) -> CardTest:
    """`that` is the card that the phrase may compare with. Raises UnreadError."""
    phrase = phrase.strip(", ")
    if found := re.fullmatch(r"(.+) \(except ([^)]+)\),? or 1 (.+)", phrase):
        return _any_of([card_test(f"{found[1]}, except {found[2]}"), card_test(found[3])])
    if found := re.fullmatch(r"(.+?),? except (?:an? |another )?(.+)", phrase):
        wanted, barred = card_test(found[1], that), card_test(found[2])
        return lambda card: wanted(card) and not barred(card)
    for pattern, holds in _RELATIONS.items():
        if that and (found := re.fullmatch(rf"(.+?),? {pattern}", phrase)):
            return _both(card_test(found[1], that), _related(holds, that))
    if found := re.fullmatch(rf"({NAME}),? or 1 (.+ that mentions) it", phrase):
        phrase = f"{found[1]} or 1 {found[2]} {found[1]}"
    if len(parts := re.split(r",? or 1 |, 1 ", phrase)) > 1:
        return _any_of([card_test(part) for part in parts])
    for ending, read in _ending.compiled:
        if found := ending.fullmatch(phrase):
            return _both(_plain(found["rest"]), read(found))
    return _plain(phrase)


def _related(holds: Callable[[Printed, Printed], bool], that: Printed) -> CardTest:
    return lambda card: holds(card, that)


def _both(first: CardTest, second: CardTest) -> CardTest:
    return lambda card: first(card) and second(card)


def _any_of(tests: list[CardTest]) -> CardTest:
    return lambda card: any(test(card) for test in tests)


@_ending(
    rf"that (?:mentions?|specifically lists the card) ({NAME}(?: or {NAME})*)(?: in its text)?"
)
def _mentioning(found: Found) -> CardTest:
    return lambda card: not card.mentions.isdisjoint(names_in(found[2]))


@_ending(rf"with {_STAT}(?:(?: and |/){_STAT})?")
def _with_points(found: Found) -> CardTest:
    def passes(card: Printed, points: str, bound: str | None, which: str) -> bool:
        values = [card.numbers.get(key.lower()) for key in re.findall("ATK|DEF", which)]
        results = [value is not None and _within(value, [int(points)], bound) for value in values]
        return any(results) if " or " in which else all(results)

    tests = [found.groups()[at : at + 3] for at in (1, 4) if found[at + 1]]
    return lambda card: all(passes(card, *each) for each in tests)


def _within(value: int, numbers: list[int], bound: str | None) -> bool:
    if bound is None:
        return value in numbers
    return value <= numbers[-1] if bound in ("lower", "less") else value >= numbers[-1]


def _plain(phrase: str) -> CardTest:
    """Qualifiers and their noun, or whole names, or two of those with `or` between them."""
    phrase = phrase.removeprefix("face-up ")
    if re.fullmatch(rf"{NAME}(?:{_OR}{NAME})*", phrase):
        return lambda card: any(map(card.is_called, names_in(phrase)))
    tests, at = [], 0
    while not (noun := _NOUN.match(phrase, at)) or (
        _QUALIFIER.match(phrase, at) and _goes_on(noun)
    ):
        if not (found := _QUALIFIER.match(phrase, at)):
            raise UnreadError
        tests.append(_qualifier(found))
        at = found.end()
    kinds = set(noun[1].lower().replace("spells", "spell").split("/")) - {"card"}
    tests += [lambda card: bool(kinds & card.type_line)] if kinds else []

    def passes(card: Printed) -> bool:
        return all(test(card) for test in tests)

    if rest := phrase[noun.end() :]:
        if not (other := re.fullmatch(r",? or (?:an? )?(\".*|.* (?:monster|card|Spell)s?)", rest)):
            raise UnreadError
        return _any_of([passes, _plain(other[1])])
    return passes


def _goes_on(noun: Found) -> bool:
    """Whether what looks like a noun is a qualifier, as in `Spellcaster` and `Tuner monster`."""
    return not re.match(r"$|,? or ", noun.string[noun.end() :])


def _qualifier(found: Found) -> CardTest:
    levels, bound, barred, words = found.groups()
    if levels:
        numbers = [int(each) for each in re.findall(r"\d+", levels)]
        return lambda card: (
            "level" in card.numbers and _within(card.numbers["level"], numbers, bound)
        )
    if barred:
        return lambda card: not _has(card, barred)
    return lambda card: not words or any(_has(card, each) for each in re.findall(_ONE, words))


def _has(card: Printed, word: str) -> bool:
    return card.is_of(names_in(word)[0]) if word[0] == '"' else word.lower() in card.words
