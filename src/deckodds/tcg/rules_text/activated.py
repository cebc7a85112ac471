"""Abilities with a cost before a colon, and those that a card has in the hand."""

import re

from deckodds.cards.program import FREE, Ability, Condition, Cost, Step, Way
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.phrases import IDLE, SYMBOLS, condition_of, kinds_of, mana_cost
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.setting import Setting


def abilities_of(costs: str, text: str, setting: Setting) -> tuple[list[Ability], list[str]]:
    """An ability as one Ability for each choice that it leaves, and what they assume."""
    cost, taps, sacrifices, paid = FREE, False, False, Effect()
    for part in costs.split(", "):
        if part == "{T}" or re.fullmatch(r"\[?\+\d\]?", part):  # Loyalty is used once a turn too.
            taps = True
        elif part in ("Sacrifice ~", "Exile ~"):
            sacrifices = True
        elif re.fullmatch(SYMBOLS, part):
            cost = mana_cost(part)
        else:
            paid = paid.then(other_cost(part))
    if not taps and not sacrifices:
        raise UnreadError  # It could be used without end.
    text, _, limit = text.partition(" Activate only ")
    paid = paid.then(_limit(limit.removesuffix(".")))
    effects = [paid.then(effect) for effect in effects_of(text, setting)]
    abilities = [Ability(each.steps, cost, taps, sacrifices, each.needs) for each in effects]
    return abilities, [line for each in effects for line in each.assumes]


def other_cost(text: str) -> Effect:
    """A cost that is not mana, as the steps that pay it and what they need."""
    text = text[:1].lower() + text[1:]
    if re.fullmatch(r"pay \d life", text):
        return Effect(assumes=(assumed.LIFE,))
    if text == "tap an untapped creature you control":
        idle = Condition("play", (frozenset({"creature", IDLE}),), 1)
        return Effect(needs=(idle,), assumes=(assumed.FREE_CREATURE,))
    if found := re.fullmatch(rf"discard ({NUMBER}) cards?", text):
        return Effect((Step("discard", number(found[1])),))
    if (found := re.fullmatch(rf"sacrifice ({NUMBER}) (.+)", text)) and " and " not in text:
        count, kinds = number(found[1]), kinds_of(found[2])
        if not any("treasure" in kind for kind in kinds):  # A Treasure is played as mana.
            steps = (Step("sacrifice", cards=kinds),) * count
            return Effect(steps, (Condition("play", kinds, count),))
    raise UnreadError


def _limit(text: str) -> Effect:
    if text in ("", "as a sorcery", "during your turn"):
        return Effect()
    if text == "if ~ entered this turn or if you control a basic land":
        return Effect((), condition_of("you control a basic land"), (assumed.NOT_ON_ENTRY,))
    return Effect(needs=condition_of(text.removeprefix("if ")))


def ways_from_hand(line: str, setting: Setting) -> list[tuple[Way, Effect]]:
    """Cycling and its like. The list is empty if the line is no such ability."""
    if found := re.fullmatch(rf"({SYMBOLS}), Discard ~: (.+)", line):
        return _ways("discard", mana_cost(found[1]), effects_of(found[2], setting))
    if found := re.fullmatch(r"Exile ~ from your hand: (Add .+)", line):
        return _ways("exile", FREE, effects_of(found[1], setting))
    ways = []
    for part in line.split(", "):
        if not (found := re.fullmatch(rf"([\w ]*)[Cc]ycling ({SYMBOLS})", part)):
            return []
        kind = found[1][:1].upper() + found[1][1:]
        step = Step("search", cards=kinds_of(kind)) if kind else Step("draw")
        ways += _ways("cycle", mana_cost(found[2]), [Effect((step,))])
    return ways


def _ways(name: str, cost: Cost, effects: list[Effect]) -> list[tuple[Way, Effect]]:
    return [(Way("ability", e.steps, cost, needs=e.needs, name=name), e) for e in effects]
