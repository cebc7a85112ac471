"""Sentences that are built of others: modes, conditions, costs and amounts."""

import re
from contextlib import suppress
from itertools import combinations, combinations_with_replacement

from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import NEVER, condition_of
from deckodds.tcg.rules_text.grammar import (
    as_one,
    conditional,
    effects_of,
    gives_something,
    shape,
)
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.phrases import (
    SYMBOLS,
    mana_cost,
)
from deckodds.tcg.rules_text.relevance import matters, needs_opponent
from deckodds.tcg.rules_text.setting import Setting

_MODES = {"one": (1,), "two": (2,), "three": (3,), "one or both": (1, 2), "up to one": (0, 1)}
_MODES |= dict.fromkeys(["one or more", "any number"], (1, 2, 3))
_HARM = re.compile(r"\b(?:sacrifice|discard|exile|return|lose|destroy|counter ~|put it|can't)\b")
_LABEL = re.compile(r"^[A-Z][\w' ,!-]+ — ")


def mode_effects(mode: str, setting: Setting) -> list[Effect]:
    """A mode that is not read is never chosen, unless it does nothing that counts."""
    text = _LABEL.sub("", mode)
    try:
        return effects_of(text, setting)
    except UnreadError:
        if not matters(text):
            return [Effect(needs=NEVER)]
        parts = {"dormant" if needs_opponent(text) else "unread": (text,)}
        return [Effect(needs=NEVER, **parts)]  # type: ignore[arg-type]


def combined(
    modes: list[list[Effect]], sizes: tuple[int, ...], *, repeats: bool = False
) -> list[Effect]:
    """Each way to choose some of the modes."""
    left_out, found = Effect(), []
    for each in (effect for mode in modes for effect in mode):
        left_out = left_out.then(Effect(unread=each.unread, dormant=each.dormant))
    usable = [mode for mode in modes if mode[0].needs != NEVER]
    choose = combinations_with_replacement if repeats else combinations
    for some in (
        some
        for size in sizes
        for some in choose(usable, size if repeats else min(size, len(usable)))
    ):
        effects = [left_out]
        for mode in some:
            effects = [first.then(second) for first in effects for second in mode]
        found += effects
    found.sort(key=lambda each: len(each.needs))  # Of ways that do the same, the easiest is kept.
    kept: dict[object, Effect] = {}
    for each in found:
        kept.setdefault((each.steps, each.more_mana, each.more_pips), each)
    return list(kept.values())


@shape(
    rf"choose ({'|'.join(sorted(_MODES, key=len, reverse=True))})"
    r"(?: —|\.( you may choose the same mode[^.]*\.)?"
    r"(?: if ([^.,]+?)(?: as you cast ~)?, you may choose both(?: instead)?\.)?) • (.+)"
)
def _modes(found: Found, setting: Setting) -> list[Effect]:
    modes = [mode_effects(mode, setting) for mode in found[4].split(" • ")]
    effects = combined(modes, _MODES[found[1].lower()], repeats=bool(found[2]))
    if found[3] and (test := condition_of(found[3], setting)) != NEVER:
        effects += [each.then(Effect(needs=test)) for each in combined(modes, (2,))]
    return effects


@shape(r"you may ([^.]+)\. (?:if|when) you do, (.+)")
def _if_you_do(found: Found, setting: Setting) -> list[Effect]:
    results = effects_of(found[2], setting)
    if not any(gives_something(each.steps) for each in results) and "draw" not in found[1]:
        return [Effect()]
    if mana := re.fullmatch(rf"pay ({SYMBOLS})", found[1]):
        return [as_one(results, mana_cost(mana[1]), may=True)]
    try:
        costs = other_costs(found[1], setting)
    except UnreadError:
        costs = effects_of(found[1], setting)
        if not all(each.steps and each.steps[0].kind == "draw" for each in costs):
            raise
    return [as_one([cost.then(result) for cost in costs for result in results], may=True)]


@shape(r"([^.]+)\. if ([^.,]+), (?:instead ([^.]+)|([^.]+) instead)")
def _instead(found: Found, setting: Setting) -> list[Effect]:
    plain, text = effects_of(found[1], setting), found[3] or found[4]
    with suppress(UnreadError):
        if (test := condition_of(found[2], setting)) == NEVER:
            return [each.then(_never(found[2], text)) for each in plain]
        other = effects_of(text, setting)
        # With other kinds of step, it may replace only a part of the sentence.
        if len({frozenset(step.kind for step in each[0].steps) for each in (plain, other)}) == 1:
            return conditional(test, other, plain)
    return [each.then(_left_out(found[2], text)) for each in plain]


def _left_out(condition: str, bonus: str) -> Effect:
    """A bonus whose condition is not read is never earned."""
    if _HARM.search(bonus):
        raise UnreadError
    part = (f"If {condition}, {bonus}",) * matters(bonus)
    return Effect(dormant=part) if needs_opponent(condition) else Effect(unread=part)


def _never(condition: str, text: str) -> Effect:
    is_lost = matters(text) and "kicked" not in condition
    return Effect(dormant=(f"If {condition}, {text}",) * is_lost)


@shape(r"(?:then )?if ([^.,]+), (?!.*\binstead\b)(.+)()")
@shape(r"(?:then )?if ([^.,]+), (?![^.]*\binstead\b)([^.]+)(?:\. otherwise, ([^.]+))?")
def _if(found: Found, setting: Setting) -> list[Effect]:
    test, otherwise = condition_of(found[1], setting), effects_of(found[3] or "", setting)
    if test == NEVER:
        return [each.then(_never(found[1], found[2])) for each in otherwise]
    return conditional(test, effects_of(found[2], setting), otherwise)


@shape(r"([^.]+)\. (\w[^.]+) instead if ([^.]+)")
def _instead_if(found: Found, setting: Setting) -> list[Effect]:
    return effects_of(f"{found[1]}. If {found[3]}, instead {found[2]}", setting)


@shape(r"(?:then )?if (?!you do)([^.,]+), (?![^.]*\binstead\b)([^.]+)")
def _bonus(found: Found, setting: Setting) -> list[Effect]:
    return [_left_out(found[1], found[2])]


@shape(r"([^.]+?) if ([^.,]+)")
def _only_if(found: Found, setting: Setting) -> list[Effect]:
    return effects_of(f"If {found[2]}, {found[1]}", setting)


@shape(r"(?:you may |you )?draw cards equal to (?P<count>[^.,]+)")
@shape(r"(?P<what>(?:you may |you )?(?:draw|create) an? [^.]+?) for each (?P<count>[^.,]+)")
@shape(r"for each (?P<count>[^.,]+), (?P<what>(?:you )?(?:draw|create) an? [^.]+)")
def _for_each(found: Found, setting: Setting) -> list[Effect]:
    what = re.sub(r"\ban? ", "X ", found.groupdict().get("what") or "draw a card", count=1)
    if re.fullmatch(r"(?:its|~'s) power", found["count"]) and setting.power is not None:
        return effects_of(what.replace("X ", f"{setting.power} "), setting)
    return effects_of(f"{what}, where X is {found['count']}", setting)


@shape(r"choose a creature type\. ([^.]+) of that type")
def _of_a_type(found: Found, setting: Setting) -> list[Effect]:
    kind = (*setting.creature_types, "human")[0].title()
    remark = Effect(assumes=(assumed.chosen("creature type", kind),))
    return [each.then(remark) for each in effects_of(f"{found[1]} of type {kind}", setting)]
