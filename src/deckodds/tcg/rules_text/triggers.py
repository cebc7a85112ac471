"""The lines that start with "when", "whenever" or "at", and a Saga's chapters."""

import re

from deckodds.cards.program import (
    ANY,
    LANDS,
    Ability,
    Condition,
    Kinds,
    Option,
    Step,
    Trigger,
    within,
)
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.activated import abilities_of
from deckodds.tcg.rules_text.adding import mana_in
from deckodds.tcg.rules_text.counts import condition_of
from deckodds.tcg.rules_text.draft import Draft, line
from deckodds.tcg.rules_text.grammar import as_one, conditional, once_a_turn
from deckodds.tcg.rules_text.phrases import MANA_SOURCE, kinds_of
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES

_ONCE = " This ability triggers only once each turn."
_CHAPTERS = ("I", "II", "III", "IV", "V", "VI")
_LABEL = r"(?:[A-Z][\w' ,!-]+ — )?"


def triggered(text: str, draft: Draft, *, is_once: bool = False) -> tuple[Step, ...]:
    """What follows a trigger's cause."""
    plain, setting = text.removesuffix(_ONCE), draft.setting._replace(is_spell=False)
    if found := re.fullmatch(r"if ([^.,]+), (.+)", plain):  # It is a condition on all the rest.
        effects = conditional(condition_of(found[1], setting), effects_of(found[2], setting))
        is_lost = matters(plain) and "kicked" not in found[1] and not effects[0].steps
        draft.dormant += [text] * is_lost
    else:
        effects = effects_of(plain, setting)
    if (is_once or plain != text) and any(each.steps for each in effects):
        effects = [once_a_turn(as_one(effects), setting.name)]
    effect = as_one([each if each.steps else each._replace(needs=()) for each in effects])
    draft.note(effect if effect.steps else effect._replace(assumes=()))
    return effect.steps


def _add(event: str, text: str, draft: Draft, kinds: Kinds = ANY, *, is_once: bool = False) -> None:
    steps = triggered(text, draft, is_once=is_once)
    for made in (step.creates for step in within(steps) if event == "another enters"):
        if (
            made
            and any(kind <= made.traits for kind in kinds)
            and not is_once
            and _ONCE not in text
        ):
            raise UnreadError  # It would set itself off without end.
    draft.triggers.append(Trigger(event, steps, kinds))


@line(r"When ~ enters, sacrifice it\. When you do, (.+)")
def _fetch_at_once(found: Found, draft: Draft) -> None:
    draft.abilities.append(Ability(triggered(found[1], draft), taps=False, sacrifices=True))


@line(r"When ~ enters, if you cast it(?: from your hand)?, (.+)")
@line(r"When you cast ~, (.+)")
def _on_cast(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(Effect(triggered(found[1], draft)))


@line(r"When(?:ever)? ~ enters( or attacks| or dies| or leaves the battlefield| and [^,]+)?, (.+)")
def _on_entry(found: Found, draft: Draft) -> None:
    _add("enters", found[2], draft)
    if found[1] in (" or dies", " or leaves the battlefield", " and when you sacrifice it"):
        _add("dies", found[2], draft)
    elif found[1] == " and at the beginning of your upkeep":
        _add("turn begins", found[2], draft)
    elif found[1] and matters(found[2]):
        draft.leave_out(f"{found[1].split(' ', 2)[2].capitalize()}: {found[2]}")


@line(r"When ~ enters untapped, (.+)")
def _on_untapped_entry(found: Found, draft: Draft) -> None:
    """It is in play by now, and is one of the lands that its own condition counts."""
    if draft.untapped_if is None:
        raise UnreadError
    test = tuple(each._replace(least=each.least + 1) for each in draft.untapped_if)
    (effect,) = conditional(test, [Effect(triggered(found[1], draft))])
    draft.triggers.append(Trigger("enters", effect.steps))


@line(r"When (?:~ dies|~ leaves the battlefield|you sacrifice ~), (.+)")
def _on_death(found: Found, draft: Draft) -> None:
    _add("dies", found[1], draft)


@line(
    r"Whenever (~ or )?(an?|another|one or more) (?:other )?([^,]+?)( you control)?( with [^,]+)? "
    r"(enters?|dies?), (.+)"
)
def _on_another(found: Found, draft: Draft) -> None:
    kinds, event = (
        kinds_of(found[3] + (found[5] or "")),
        "enters" if "enter" in found[6] else "dies",
    )
    if re.search(
        r"\b(?:it|its|that|those)\b(?! card| into| onto| this)", found[7].split(". ")[0]
    ) and matters(found[0]):
        raise UnreadError  # It is about the other permanent.
    text = re.sub(r"\bon it\b", "on that creature", found[7])
    _add(f"another {event}", text, draft, kinds)
    is_own = found[2] in ("a", "an") or (found[2] != "another" and " other " not in found[0])
    if found[1] or (is_own and any(kind <= draft.traits for kind in kinds)):
        _add(event, text, draft)


@line(r"When you play another land, (.+)")
def _on_another_land(found: Found, draft: Draft) -> None:
    _add("another enters", found[1], draft, LANDS)


@line(
    r"Whenever (?:you cast|a player casts) (?:or copy )?(an?|(?:your|their) (?:first|second)) "
    r"(.*?spell(?: with [^,]+?| of type \w+)?)(?: each turn| during your turn)?, (.+)"
)
def _on_each_cast(found: Found, draft: Draft) -> None:
    kinds, text = kinds_of(found[2]), found[3]
    if re.search(r"\b(?:that spell|that player|its mana)", text):
        raise UnreadError
    if not found[1].endswith("second"):
        _add("cast", text, draft, kinds, is_once=found[1].endswith("first"))
    elif kinds == ANY:
        second = (Condition("spells cast", least=2, most=2),)
        (effect,) = conditional(second, [Effect(triggered(text, draft))])
        draft.triggers.append(Trigger("cast", effect.steps))
    else:
        raise UnreadError


@line(
    r"At the beginning of (?:your|each player's|each of your|each|the) "
    r"(upkeep|draw step|first main phase|end step)s?, (.+)"
)
def _each_turn(found: Found, draft: Draft) -> None:
    text = re.sub(r"^(if ~ is untapped, )?that player (add|draw)s", r"\2", found[2])
    steps = triggered(text, draft)
    is_lost = any(not mana.lasts for step in within(steps) for mana in step.mana)
    is_timed = any(step.to == "lent" or step.kind == "discard hand" for step in within(steps))
    is_lost |= is_timed and found[1] == "end step"
    if (is_lost and found[1] != "first main phase") or (
        "this turn" in text and found[1] == "end step"
    ):
        raise UnreadError
    draft.triggers.append(Trigger("turn begins", steps))
    if steps and (
        found[1] == "end step" or any(s.kind not in ("add", "draw", "token") for s in steps)
    ):
        draft.assumes.append(assumed.AFTER_DRAW)


@line(r"When you cycle ~, (.+)")
def _on_cycling(found: Found, draft: Draft) -> None:
    draft.on_cycling += triggered(found[1], draft)


@line(
    r"Whenever (?:enchanted \w+ is tapped|(?:you tap|a player taps) an? ([\w ]+)) for mana, "
    r"(?:its controller adds|that player adds|add) (?:an additional )?([^.]+)\."
)
def _more_mana(found: Found, draft: Draft) -> None:
    text = re.sub(
        r"that \w+ produced", "that land produced", found[2].replace("one additional", "one")
    )
    effect = as_one(mana_in(text, draft.setting))
    (step,) = effect.steps
    if found[1]:
        if step.per or step.options:
            raise UnreadError
        is_land = found[1].lower() in ("land", *BASIC_TYPES)
        kinds = tuple(kind if is_land else kind | {MANA_SOURCE} for kind in kinds_of(found[1]))
        step = step._replace(per=Condition("play", kinds))
    draft.triggers.append(Trigger("turn begins", (step,)))
    draft.note(effect.then(Effect(assumes=(assumed.NEXT_TURN,))))


@line(rf"((?:[IV]+, )*[IV]+) — {_LABEL}(.+)")
def _chapter(found: Found, draft: Draft) -> None:
    numbers = [_CHAPTERS.index(each) + 1 for each in found[1].split(", ") if each in _CHAPTERS]
    draft.chapters |= dict.fromkeys(numbers, ())
    if gained := re.fullmatch(r'~ gains "([^:"]+): (.+)"', found[2]):
        reached = (Condition("counters", least=numbers[0]),) * (numbers[0] > 1)
        for each in abilities_of(gained[1], gained[2], draft) if matters(gained[2]) else ():
            draft.abilities.append(each._replace(needs=each.needs + reached))
    else:
        draft.chapters |= dict.fromkeys(numbers, triggered(found[2], draft))


def finish_saga(draft: Draft) -> None:
    """Its counters say which chapter comes next."""
    if not (any(draft.chapters.values()) or (draft.chapters and draft.abilities)):
        return
    last, lore = max(draft.chapters), Step("counter")
    chapters = draft.chapters | {last: (*draft.chapters[last], Step("leave", to="graveyard"))}
    later = tuple(
        Option(steps, (Condition("counters", least=at, most=at),))
        for at, steps in chapters.items()
        if at > 1 and steps
    )
    draft.triggers.append(Trigger("enters", (lore, *chapters.get(1, ()))))
    draft.triggers.append(Trigger("turn begins", (lore, Step("if", options=later))))
