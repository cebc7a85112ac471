"""The small parts of a sentence: numbers, costs, kinds of card and conditions."""

import re
from itertools import product

from deckodds.cards.phrases import CARD_TYPES, MOST_MANA_VALUE
from deckodds.cards.program import ANY, Cost, Kinds, Traits
from deckodds.model.names import fold
from deckodds.tcg.mana.costs import COLOURS, USUAL_X, read_cost
from deckodds.tcg.mana.faces import PERMANENTS
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text.setting import BASIC_TYPES

SYMBOLS = r"(?:\{[0-9WUBRGCS/P]+\})+"
NEGATED = ("land", "creature", "artifact", "basic", "legendary", "lair", "token", "commander")
KEYWORDS = ("defender", "flying")  # Those that conditions ask about.
IDLE = "idle"  # The trait of a creature or an artifact that has no use of its own for tapping.
MANA_SOURCE = "mana source"  # That of a permanent that taps for mana.
ENERGY = frozenset({"energy", "name:energy"})  # An energy counter is played as a token.
MOST_POWER = 8  # Any more counts as this.
_ADJECTIVES = {"basic", "legendary", "snow", "colorless", "multicolored", *COLOURS.values()}
_WORDS = {
    *CARD_TYPES,
    *_ADJECTIVES,
    "permanent",
    "token",
    "commander",
    *[f"non{word}" for word in NEGATED],
}
_GROUPS = {
    "historic": ("artifact", "legendary", "saga"),
    "outlaw": ("assassin", "mercenary", "pirate", "rogue", "warlock"),
}
# At the start of a sentence these have a capital, as a subtype has.
_NOT_SUBTYPES = re.compile(
    r"non.*|other|the|each|all|face-down|kicked|monocolored|enchanted|equipped|(?:un)?tapped"
)
_NOUN = re.compile(r" ?\b(?:cards?|spells?)\b", re.I)
_QUALIFIED = re.compile(
    r"(.*?) ?\b(with power \d or (?:greater|less)|with mana cost \{0\} or \{1\}|of type \w+"
    r"|named .+"
    rf"|with (?:{'|'.join(KEYWORDS)}))"
)
_PLURALS = {"elves": "elf", "dwarves": "dwarf", "allies": "ally", "sorceries": "sorcery"}
_SINGULARS = ("plains", "locus", "fungus", "octopus", "pegasus", "cyclops", "homunculus", "urza's")


def traits_of(words: Traits) -> Traits:
    """The words, with those that follow from them, such as "permanent" and "nonland"."""
    words |= {"permanent"} if words & PERMANENTS else set()
    return words | {f"non{word}" for word in NEGATED if word not in words}


def power_traits(power: str) -> set[str]:
    """Such as "power2" for a power of 2 or more, and "power2-" for 2 or less."""
    if not power.isdecimal():
        return set()
    bounds = range(MOST_POWER + 1)
    return {f"power{n}" for n in bounds if 0 < n <= int(power)} | {
        f"power{n}-" for n in bounds if n >= int(power)
    }


def named(name: str) -> str:
    return f"named-{fold(name)}"


def cheaper_than(value: int) -> Kinds:
    return tuple(frozenset({"nonland", f"mv{n}"}) for n in range(min(value, MOST_MANA_VALUE + 1)))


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
    if limit := re.fullmatch(r"(.*?) ?with mana value (\d+)(?: or (less|greater))?", text):
        if is_each_whole:
            raise UnreadError  # The limit may be on the last kind alone.
        if (value := int(limit[2])) > MOST_MANA_VALUE:
            raise UnreadError
        least = 0 if limit[3] == "less" else value
        values = range(least, (MOST_MANA_VALUE if limit[3] == "greater" else value) + 1)
        return tuple(kind | {f"mv{n}"} for kind in kinds_of(limit[1]) for n in values)
    if more := _QUALIFIED.fullmatch(text):
        if is_each_whole:
            raise UnreadError
        return tuple(kind | {trait} for kind in kinds_of(more[1]) for trait in _qualities(more[2]))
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
            nouns = {*CARD_TYPES, "permanent"}
            is_shared = last[-1] in nouns and not nouns & {first[0], last[0]}
            options[:-1] = [[*each, last[-1]] if is_shared else each for each in options[:-1]]
    return tuple(
        frozenset(words)
        for option in options
        for words in product(*[_GROUPS.get(word, (word,)) for word in option])
    )


def each_kind_of(text: str) -> list[str]:
    """The parts of "an Elf card, a Cave card, and/or a Saga card", of which each is taken."""
    joint = r",? and(?:/or)? (?:an?|up to one) "
    return re.split(f"{joint}|, an? ", text) if re.search(joint, text) else [text]


def _qualities(text: str) -> list[str]:
    """The traits of which a card must have one."""
    if power := re.fullmatch(r"with power (\d) or (greater|less)", text):
        return [f"power{power[1]}{'-' * (power[2] == 'less')}"]
    if text == "with mana cost {0} or {1}":
        return ["cost0", "cost1"]
    return [named(text[6:]) if text.startswith("named") else text.split()[-1].lower()]


def _trait(word: str) -> str:
    if re.fullmatch(r"[Nn]on-[A-Z]\w+|non(?:white|blue|black|red|green)", word):
        return word.lower().replace("non-", "non")  # A deck gives such a trait to its other cards.
    lower = word.lower().replace("non-", "non")
    if lower not in _WORDS and lower not in _SINGULARS:
        lower = _PLURALS.get(lower, lower.removesuffix("s"))
    is_subtype = re.fullmatch(r"[A-Z][A-Za-z'-]+", word) and not _NOT_SUBTYPES.fullmatch(lower)
    if lower in _WORDS or lower in _GROUPS or is_subtype:
        return lower
    raise UnreadError
