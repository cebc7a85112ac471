"""The small parts of a sentence: numbers, costs, kinds of card and conditions."""

import re
from itertools import product

from deckodds.cards.phrases import CARD_TYPES, MOST_MANA_VALUE
from deckodds.cards.program import ANY, Condition, Cost, Kinds, Test, Traits
from deckodds.tcg.mana.costs import COLOURS, USUAL_X, read_cost
from deckodds.tcg.mana.faces import PERMANENTS
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text.setting import BASIC_TYPES

SYMBOLS = r"(?:\{[0-9WUBRGCS/P]+\})+"
NEGATED = ("land", "creature", "artifact", "basic", "legendary", "lair")  # As in "nonland".
IDLE = "idle"  # The trait of a creature that has no use of its own for tapping.
_ADJECTIVES = {"basic", "legendary", "snow", "colorless", "multicolored", *COLOURS.values()}
_WORDS = {*CARD_TYPES, *_ADJECTIVES, "permanent", *[f"non{word}" for word in NEGATED]}
_GROUPS = {"historic": ("artifact", "legendary", "saga")}
# At the start of a sentence these have a capital, as a subtype has.
_NOT_SUBTYPES = re.compile(
    r"non.*|other|the|each|all|face-down|kicked|commander|monocolored|outlaw"
)
_NOUN = re.compile(r" ?\b(?:cards?|spells?)\b", re.I)
_PLURALS = {"elves": "elf", "dwarves": "dwarf", "allies": "ally", "sorceries": "sorcery"}
_SINGULARS = ("plains", "locus", "fungus", "octopus", "pegasus", "cyclops", "homunculus", "urza's")


def traits_of(words: Traits) -> Traits:
    """The words, with those that follow from them, such as "permanent" and "nonland"."""
    words |= {"permanent"} if words & PERMANENTS else set()
    return words | {f"non{word}" for word in NEGATED if word not in words}


def cost_of(text: str) -> Cost | None:
    """The mana cost in a text, or None. X is 2, life pays for {W/P}, and {2/W} is paid in colour.

    >>> cost_of("1{W/U}G")
    Cost(pips=('G', 'WU'), generic=1)
    """
    costs = costs_of(text)
    return costs[0] if costs else None


def costs_of(text: str, x: int = USUAL_X) -> list[Cost]:
    """Each way to pay a cost, from the one that takes the least mana."""
    cost = read_cost(text, x)
    return [Cost(way.pips, way.lands - len(way.pips)) for way in cost.payments] if cost else []


def mana_cost(text: str) -> Cost:
    if (cost := cost_of(text)) is None:
        raise UnreadError
    return cost


def kinds_of(text: str) -> Kinds:
    """The kinds in words such as "a basic Plains, Island, or Swamp" or "artifacts"."""
    is_each_whole = len(_NOUN.findall(text)) > 1  # As in "basic land cards or Gate cards".
    text = re.sub(r"\b(non\w+), (?=non)", r"\1 ", _NOUN.sub("", text)).strip()
    if limit := re.fullmatch(r"(.*?) ?with mana value (\d)(?: or (less|greater))?", text):
        if is_each_whole:
            raise UnreadError  # The limit may be on the last kind alone.
        value = int(limit[2])
        least = 0 if limit[3] == "less" else value
        values = range(least, (MOST_MANA_VALUE if limit[3] == "greater" else value) + 1)
        return tuple(kind | {f"mv{n}"} for kind in kinds_of(limit[1]) for n in values)
    if text.endswith(" with a basic land type"):
        return tuple(frozenset({kind}) for kind in BASIC_TYPES)
    if text in ("", "a"):
        return ANY
    parts = re.split(r",? (?:or|and/or|and) |, ", text)
    options = [[_trait(w) for w in part.split() if w not in ("a", "an")] for part in parts]
    if not all(options):
        raise UnreadError
    first, last = options[0], options[-1]
    if not is_each_whole and not any(re.match("an? ", part) for part in parts[1:]):
        if len(first) > 1 and first[-1] != "land" and all(len(each) == 1 for each in options[1:]):
            # "Basic" goes with each of "basic Plains or Island".
            options[1:] = [[*(w for w in first if w in _ADJECTIVES), *o] for o in options[1:]]
        elif len(last) > 1 and all(len(each) == 1 for each in options[:-1]):
            # And "creature" with each of "red or green creature".
            is_shared = last[-1] in CARD_TYPES and first[0] not in CARD_TYPES
            options[:-1] = [[*each, last[-1]] if is_shared else each for each in options[:-1]]
    return tuple(
        frozenset(words)
        for option in options
        for words in product(*[_GROUPS.get(word, (word,)) for word in option])
    )


def _trait(word: str) -> str:
    lower = word.lower().replace("non-", "non")
    if lower not in _WORDS and lower not in _SINGULARS:
        lower = _PLURALS.get(lower, lower.removesuffix("s"))
    is_subtype = re.fullmatch(r"[A-Z][A-Za-z'-]+", word) and not _NOT_SUBTYPES.fullmatch(lower)
    if lower in _WORDS or lower in _GROUPS or is_subtype:
        return lower
    raise UnreadError


def condition_of(text: str, *, is_entering: bool = False) -> Test:
    """A condition such as "you control two or more other lands".

    A permanent that is entering is not counted, so only then can "other" be read.
    """
    if text == "you played a land this turn":
        return (Condition("lands played", least=1),)
    if held := re.fullmatch(rf"you have (?:no|exactly ({NUMBER})) cards in hand", text):
        count = number(held[1] or "no")
        return (Condition("hand", ANY, count, count),)
    if not (found := re.fullmatch(r"you control (.+)", text)):
        raise UnreadError
    what = found[1].replace("other ", "") if is_entering else found[1]
    if bound := re.fullmatch(rf"({NUMBER}) or (more|fewer) (.+)", what):
        count, kinds = number(bound[1]), kinds_of(bound[3])
        least, most = (count, None) if bound[2] == "more" else (0, count)
        return (Condition("play", kinds, least, most),)
    if what.startswith("no "):
        return (Condition("play", kinds_of(what[3:]), most=0),)
    if not re.match("an? ", what):
        raise UnreadError
    return tuple(Condition("play", kinds_of(part), 1) for part in re.split(" and (?=an? )", what))


def opposite(test: Test) -> Test:
    if len(test) != 1 or (test[0].least and test[0].most is not None):
        raise UnreadError
    only = test[0]
    if only.most is None:
        return (only._replace(least=0, most=only.least - 1),)
    return (only._replace(least=only.most + 1, most=None),)
