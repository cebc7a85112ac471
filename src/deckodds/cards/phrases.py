"""Costs, mana, kinds of card and conditions, in words."""

import re
from collections.abc import Iterable
from itertools import groupby

from deckodds.cards.program import ANY, Condition, Cost, Kinds, Mana, Test

MOST_MANA_VALUE = 16  # The highest that a trait such as "mv3" goes.
CARD_TYPES = frozenset(
    ["land", "creature", "artifact", "enchantment", "planeswalker", "battle", "instant", "sorcery"]
)

_NUMBERS = {
    "lands played": "lands played this turn",
    "spells cast": "spells cast this turn",
    "turn": "turns",
    "counters": "counters on it",
    "age": "turns since it came",
}
_PLACES = {"play": " in play", "seen": " taken", "attached": " attached to it", "it": " as it"}
_MEASURES = {"power1": "point of power", "artifact": "card type", "plains": "basic land type"}
_MEASURES |= {f"devotion1-{c}": f"{c} pip" for c in ("white", "blue", "black", "red", "green")}
_VALUE = re.compile(r"mv[0-9]+")


def cost_in_words(cost: Cost) -> str:
    pips = "".join(pip if len(pip) == 1 else f"{{{'/'.join(pip)}}}" for pip in cost.pips)
    less = "".join(f" less 1 for each {count_in_words(each)}" for each in cost.less)
    return f"{cost.generic if cost.generic or not pips else ''}{pips}{less}"


def mana_in_words(mana: Iterable[Mana]) -> str:
    parts = []
    for each, run in groupby(mana):
        count = len(list(run))
        limited = (
            each.restricted and f"{each.restricted} for {kinds_in_words(each.only_for)} spells"
        )
        text = " or ".join(filter(None, [each.colours, limited]))
        text += " that keeps until spent" if each.lasts else ""
        parts.append(text if count == 1 else f"{count} {text}")
    return " and ".join(parts) or "nothing"


def kinds_in_words(kinds: Kinds) -> str:
    def words(kind: frozenset[str]) -> str:
        order = sorted(kind, key=lambda word: (word != "basic", word in CARD_TYPES, word))
        makers = [f"that makes {word[-1].upper()}" for word in order if word.startswith("makes-")]
        named = [_spelt(word) for word in order if not word.startswith(("makes-", "name:"))]
        return " ".join(named + makers) or "any card"

    values = sorted(int(word[2:]) for kind in kinds for word in kind if _VALUE.fullmatch(word))
    plain = [frozenset(word for word in kind if not _VALUE.fullmatch(word)) for kind in kinds]
    text = " or ".join(dict.fromkeys(map(words, plain)))
    if not values:
        return text
    if values[0] < values[-1] == MOST_MANA_VALUE:
        return f"{text} of mana value {values[0]} or more"
    return f"{text} of mana value {values[-1]}{' or less' if values[0] < values[-1] else ''}"


def _spelt(trait: str) -> str:
    if power := re.fullmatch(r"power(\d)(-?)", trait):
        return f"power {power[1]} or {'less' if power[2] else 'more'}"
    return re.sub(r"^(named-|cost(?=\d))", lambda word: f"{word[0].strip('-')} ", trait)


def made_in_words(traits: frozenset[str]) -> str:
    """A permanent that no card stands for, by its first trait that is a name."""
    return min((word[5:] for word in traits if word.startswith("name:")), default="permanent")


def needs_in_words(test: Test) -> str:
    return " and ".join(map(_condition, test))


def count_in_words(count: Condition) -> str:
    """What a condition counts."""
    if count.among in _NUMBERS:
        return _NUMBERS[count.among]
    what = "card" if count.kinds == ANY else kinds_in_words(count.kinds)
    if count.by != "cards":
        what = next(
            (_MEASURES[word] for word in count.kinds[0] if word in _MEASURES), f"kind of {what}"
        )
        what = what.replace("point of", "point of the greatest") if count.by == "kinds" else what
    where = f" with {needs_in_words(count.where)}" if count.where else ""
    return f"{what}{_PLACES.get(count.among, f' in {count.among}')}{where}"


def _condition(condition: Condition) -> str:
    bound = f"{condition.least}+" if condition.most is None else f"at most {condition.most}"
    bound = f"exactly {condition.most}" if condition.least == condition.most else bound
    if condition.among == "noted":
        return f"{'' if condition.least else 'no '}{kinds_in_words(condition.kinds)} this turn"
    if condition.among == "turn" and condition.most is None:
        return f"turn {condition.least} or later"
    if condition.among == "age" and condition.most == 0:
        return "its first turn"
    counted = count_in_words(condition)
    return f"{bound} {re.sub(r'^card (?!type)', 'cards ', counted)}"
