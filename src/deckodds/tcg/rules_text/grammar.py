"""Reading a text sentence by sentence. The kinds of sentence are listed in `sentences`."""

import re
from collections.abc import Callable, Sequence

from deckodds.cards.program import FREE, Condition, Cost, Option, Step, Test, Zone, within
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.rules_text.counts import NEVER, count_of
from deckodds.tcg.rules_text.setting import Setting

shape = Shapes[Callable[[Found, Setting], list[Effect]]](
    r"(?i)(?:%s)(?:\.?$|[.,] then |\. |,? and |, |(?<=\.\") )"
)

YOU = r"(?:you may |you |target player |each player (?:may )?)?"
THEM = r"(?:it|them|that card|those cards|the cards?|the revealed cards?)"
PLACE = r"(?:onto the battlefield(?: tapped)?|into your (?:hand|graveyard))"
COUNTED = 97  # While a text is read, this number stands for an X that some count gives.

_MOST_CHOICES, _MOST_STEPS = 32, 24
_WHERE_X = re.compile(r"(?<!mana), where X is ((?:[^.,]|, (?=\w+,|or |and ))+)")
_NUMBERED = {"draw", "token", "mill", "scry", "surveil", "look", "take", "search", "add", "counter"}


def effects_of(text: str, setting: Setting) -> list[Effect]:
    """Each way to carry out the whole of a text. Raises UnreadError if any of it fits no shape."""
    if "•" in text or " mana " in text or not (where := _WHERE_X.search(text)):
        return _sentences(text, 0, setting, set())
    is_known = re.fullmatch(r"(?:the number of )?opponents?(?: you have)?", where[1])
    value = setting.opponents if is_known else COUNTED
    plain = re.sub(r"\bX\b(?!/)", str(value), text.replace(where[0], ""))
    effects = _sentences(plain, 0, setting, set())
    if str(COUNTED) not in repr(effects):
        return effects
    amount, _, more = where[1].partition(" plus ")
    if more not in ("", "one"):
        raise UnreadError
    return [_with_count(each, count_of(amount, setting), bool(more)) for each in effects]


def _with_count(effect: Effect, count: Condition, has_one_more: bool) -> Effect:
    steps: list[Step] = []
    for step in effect.steps:
        if step.number == COUNTED and step.kind in _NUMBERED:
            steps += [step._replace(number=1, per=count), *[step._replace(number=1)] * has_one_more]
        else:
            steps.append(step)
    if str(COUNTED) in repr(steps) or (has_one_more and steps[0].kind != "draw"):
        raise UnreadError
    return effect._replace(steps=tuple(steps))


def _sentences(text: str, at: int, setting: Setting, failed: set[int]) -> list[Effect]:
    """The first shape that fits here, and after which the rest can be read."""
    if at == len(text):
        return [Effect()]
    for pattern, build in () if at in failed else shape.compiled:
        if found := pattern.match(text, at):
            try:
                return _joined(
                    build(found, setting), _sentences(text, found.end(), setting, failed)
                )
            except UnreadError:
                continue
    failed.add(at)
    raise UnreadError


def _joined(firsts: list[Effect], rests: list[Effect]) -> list[Effect]:
    """A condition on one sentence must not hold back the others."""
    if any(each.steps for each in rests) and any(e.needs and e.steps for e in firsts):
        firsts = [as_one(firsts)]
    if any(each.steps for each in firsts) and any(e.needs and e.steps for e in rests):
        rests = [as_one(rests)]
    effects = list(dict.fromkeys(first.then(rest) for first in firsts for rest in rests))
    if not 0 < len(effects) <= _MOST_CHOICES or len(effects[0].steps) > _MOST_STEPS:
        raise UnreadError
    return effects


def _remarks(effects: Sequence[Effect]) -> Effect:
    found = Effect()
    for each in effects:
        found = found.then(Effect(assumes=each.assumes, unread=each.unread, dormant=each.dormant))
    return found


def as_one(effects: Sequence[Effect], cost: Cost = FREE, *, may: bool = False) -> Effect:
    """Some ways to carry out a text, as steps in which the choice is made as they run."""
    if len(effects) == 1 and not (may or effects[0].needs):
        return effects[0]
    options = [
        Option(each.steps, each.needs, cost._replace(generic=cost.generic + each.more_mana))
        for each in effects
    ]
    options = list(dict.fromkeys([*options, *[Option()] * may]))
    step = Step("choose" if options[1:] else "if", options=tuple(options))
    return _remarks(effects)._replace(steps=(step,) * any(each.steps for each in options))


def conditional(
    test: Test, effects: list[Effect], otherwise: Sequence[Effect] = (Effect(),)
) -> list[Effect]:
    if test in ((), NEVER):
        return list(otherwise) if test else effects
    first, second = as_one(effects), as_one(otherwise)
    options = (Option(first.steps, test), *[Option(second.steps)] * bool(second.steps))
    steps = (Step("if", options=options),) * bool(first.steps or second.steps)
    return [_remarks([first, second])._replace(steps=steps)]


def once_a_turn(effect: Effect, name: str) -> Effect:
    name = f"use of {name}"
    unused = Condition("noted", (frozenset({name}),), most=0)
    return Effect((Step("note", name=name),), (unused,)).then(effect)


def gives_something(steps: Sequence[Step]) -> bool:
    """Whether the steps do more than give things up."""
    idle = ("discard", "discard hand", "sacrifice", "return", "note", "leave", "choose", "if")
    return any(step.kind not in idle for step in within(steps))


def destination(text: str) -> Zone:
    if "battlefield" in text:
        return "tapped" if text.endswith("tapped") else "play"
    if "library" in text:
        return "top" if "top" in text else "bottom"
    return "hand" if text.endswith("hand") else "graveyard"
