"""A card's program in words, for a player to check: those of `effect`, where it has them."""

from collections.abc import Iterable
from itertools import groupby

from deckodds.cards.phrases import cost_in_words, kinds_in_words, mana_in_words, needs_in_words
from deckodds.cards.program import ANY, EVENTS, Ability, CardProgram, Mana, Permanent, Step, Way
from deckodds.cards.steps import in_words

OTHER_COSTS = (
    "other cost",
    "discounted",
    "evoke",
    "prototype",
    "warp",
    "plot",
    "foretell",
    "suspend",
)
_MOST_SHOWN = 3  # Of a card's ways, or its abilities.


def described(program: CardProgram, setup: tuple[Step, ...] = ()) -> str:
    """Empty for a basic land, and for a spell that is only cast."""
    if {"basic", "land"} <= program.traits and all(
        way.permanent and way.permanent.untapped_if == () for way in program.ways
    ):
        return ""
    ways = list(dict.fromkeys(filter(None, map(_way, filter(_is_told, program.ways)))))
    if len(ways) > _MOST_SHOWN:
        ways[2:] = [f"{len(ways) - 2} more ways"]
    first = [f"before turn 1: {', '.join(in_words(setup[:1]))}"] if setup else []
    return "; ".join(filter(None, ["; or ".join(ways), *first]))


def _is_told(way: Way) -> bool:
    """Not a way that only follows from another card, or from the card's other ways."""
    return way.source != "free" and not way.name.startswith("from exile")


def _way(way: Way) -> str:
    parts = in_words(way.steps) + (_permanent(way.permanent) if way.permanent else [])
    if way.kind == "spell" and not way.permanent and _is_ritual(way.steps):
        parts = [_makes(way.steps[0].mana)]
    if not (parts or way.cost.less or way.source != "hand" or way.name in OTHER_COSTS):
        return "a land that makes no mana" if way.kind == "land" else ""
    cost = [f"cost {cost_in_words(way.cost)}"] if way.cost.total or way.kind == "spell" else []
    needs = [f"needs {needs_in_words(way.needs)}"] if way.needs else []
    needs += [f"from turn {way.from_turn}"] if way.from_turn > 1 else []
    return (f"{way.name}: " if way.name else "") + ", ".join(cost + needs + parts)


def _is_ritual(steps: tuple[Step, ...]) -> bool:
    mana = steps[0].mana if steps else ()
    return steps == (Step("add", mana=mana),) and all(each == Mana(each.colours) for each in mana)


def _makes(mana: Iterable[Mana]) -> str:
    return ", ".join(f"makes {mana_in_words(run)}" for _, run in groupby(mana))


def _permanent(permanent: Permanent) -> list[str]:
    parts = [_makes(permanent.makes)] if permanent.makes else []
    if permanent.makes or any(ability.taps for ability in permanent.abilities):
        if "creature" in permanent.traits and "land" not in permanent.traits:
            parts += [] if permanent.untapped_if is None else ["haste"]
        elif permanent.untapped_if is None:
            is_tapped = not permanent.traits & {"creature", "enchantment"}
            parts.append("enters tapped" if is_tapped else "from the next turn")
        elif permanent.untapped_if:
            parts.append(f"enters untapped only with {needs_in_words(permanent.untapped_if)}")
    parts += in_words(permanent.steps_on("enters"))
    abilities = [f"({_ability(each)})" for each in permanent.abilities]
    if len(abilities) > _MOST_SHOWN:
        abilities[2:] = [f"and {len(abilities) - 2} more abilities"]
    parts += abilities
    for event, steps, kinds in permanent.triggers:
        when = EVENTS[event].words.format(kinds_in_words(kinds)).replace("any card ", "")
        parts += [f"{' then '.join(in_words(steps))} {when}"] if when else []
    parts += [f"extra land {permanent.extra_lands} each turn"] if permanent.extra_lands else []
    for kinds, mana in permanent.grants:
        parts.append(f"each {kinds_in_words(kinds)} can make {mana_in_words([mana])}")
    for kinds, less in permanent.discounts:
        change = f"{less} less" if less > 0 else f"{-less} more"
        parts.append(f"{'all' if kinds == ANY else kinds_in_words(kinds)} spells cost {change}")
    return parts


def _ability(ability: Ability) -> str:
    costs = [f"pay {cost_in_words(ability.cost)}"] if ability.cost.total else []
    costs += ["tap"] if ability.taps else []
    costs += ["sacrifice it"] if ability.sacrifices else []
    costs += [f"with {needs_in_words(ability.needs)}"] if ability.needs else []
    return f"{', '.join(costs) or 'any time'}: {', '.join(in_words(ability.steps))}"
