"""Costs that are not mana, as the steps that pay them and what they need."""

import re

from deckodds.cards.program import ANY, Condition, Step
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.phrases import ENERGY, IDLE, kinds_of
from deckodds.tcg.rules_text.setting import Setting


def other_costs(text: str, setting: Setting) -> list[Effect]:
    """Each way to pay, as in "discard a card or sacrifice a land"."""
    if tapped := re.fullmatch(rf"[Tt]ap ({NUMBER}) untapped (.+) you control", text):
        return [_tapping(number(tapped[1]), tapped[2], nth) for nth in (1, 2, 3)]
    verbs = "(?=discard|sacrifice|pay|exile|reveal)"
    found = []
    for choice in re.split(f" or {verbs}", text[:1].lower() + text[1:]):
        paid = Effect()
        for part in re.split(f" and {verbs}", choice):
            paid = paid.then(_cost(part, setting))
        found.append(paid)
    return found


def _tapping(count: int, what: str, nth: int) -> Effect:
    """A turn's second such cost needs twice the permanents, as the first are still tapped."""
    idle = Condition("play", tuple(kind | {IDLE} for kind in kinds_of(what)), count * nth)
    unused = Condition("noted", (frozenset({name := f"tap number {nth}"}),), most=0)
    return Effect((Step("note", name=name),), (idle, unused), (assumed.FREE_CREATURE,))


def _cost(text: str, setting: Setting) -> Effect:
    if re.fullmatch(r"pay (?:\d+ life|life equal to [^.]+)", text):
        return Effect(assumes=(assumed.LIFE,))
    if found := re.fullmatch(r"pay \{(\d)\}", text):
        return Effect(more_mana=int(found[1]))
    if found := re.fullmatch(rf"pay (?:({NUMBER}) )?((?:\{{E\}})+)", text):
        count = number(found[1] or "one") * found[2].count("E")
        spending = Step("move", count, cards=(ENERGY,), to="exile", source="play")
        return Effect((spending,), (Condition("play", (ENERGY,), count),))
    if text == "reveal your hand":
        return Effect()
    if text == "discard your hand":
        return Effect((Step("discard hand"),))
    if found := re.fullmatch(rf"mill ({NUMBER}) cards?", text):
        return Effect((Step("mill", number(found[1])),))
    if found := re.fullmatch(rf"(put|remove) ({NUMBER}) (\S+) counters? (?:on|from) ~", text):
        return _counters(number(found[2]), found[3], setting, is_put=found[1] == "put")
    if found := re.fullmatch(rf"discard ({NUMBER}) (.*cards?)", text):
        count, kinds = number(found[1]), kinds_of(found[2])
        if kinds == ANY:
            return Effect((Step("discard", count),))
        return Effect((Step("discard", count, cards=kinds),), (Condition("hand", kinds, count),))
    if found := re.fullmatch(
        rf"(exile|reveal) ({NUMBER}) (?:other )?(.*cards?) from your (hand|graveyard)", text
    ):
        count, kinds = number(found[2]), kinds_of(found[3])
        step = Step("move", count, cards=kinds, to="exile")
        needs = Condition("hand", kinds, count)
        if found[4] == "graveyard":
            step = step._replace(kind="spend", source="graveyard")
            needs = needs._replace(among="graveyard")
        return Effect((step,) * (found[1] == "exile"), (needs,))
    if found := re.fullmatch(
        rf"(sacrifice|return) ({NUMBER}|another)( other)? (.+?)"
        r"(?: you control to (?:its|their) owner's hand)?",
        text,
    ):
        is_other = found[2] == "another" or bool(found[3])
        count, kinds = 1 if found[2] == "another" else number(found[2]), kinds_of(found[4])
        if not all("treasure" in kind for kind in kinds) and " and " not in text:
            needs = Condition("play", kinds, count + is_other)
            return Effect((Step(found[1], cards=kinds),) * count, (needs,))
    raise UnreadError


def _counters(count: int, kind: str, setting: Setting, *, is_put: bool) -> Effect:
    if is_put and kind == "-0/-1":
        return Effect(assumes=(assumed.STAYS_ALIVE,))
    if kind != setting.counter:
        raise UnreadError
    if is_put:
        return Effect((Step("counter", count),))
    return Effect((Step("counter", -count),), (Condition("counters", least=count),))
