"""Sentences that change nothing in a game with no opponent."""

import re

from deckodds.cards.program import (
    Condition,
)
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.grammar import (
    shape,
)
from deckodds.tcg.rules_text.phrases import (
    kinds_of,
)
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.setting import Setting

_THING = r"(?:(?:up to \w+ |another |any number of )?target|that|those|each|enchanted|equipped) "
_IDLE = re.compile(
    r"(?:(?:if|unless) [^,]+, |otherwise, |until [^,]+, |for each [^,]+, |then )*"
    r"(?:you may (?:have )?)?"
    r"(?:(?:you |target player )?(?:gains?|loses?) [^.]*life\b|you get |you have no maximum"
    r"|proliferate|prevent |regenerate |goad |amass |bolster |populate|support "
    r"|the ring tempts|attach |look at (?:target|the top card of target)|round |transform ~"
    r"|cast spells this turn as though|(?:manifest|cloak) |(?:tap|untap) (?:it|that creature|them)"
    r"|(?:each|target|an|that) (?:opponent|other player)\b|(?:its|that \w+'s) (?:controller|owner)"
    rf"|(?:~|it|they|[\w -]+ (?:you|your opponents) controls?|{_THING}[\w ,-]+?) "
    r"(?:also |each )?(?:deals?|gets?|gains?|can't|blocks?|fights?|becomes?|phases? out)\b"
    rf"|(?:destroy|exile|tap|tap or untap|untap) (?:up to )?(?:\w+ )?target "
    r"|return (?:up to \w+ )?target [^.]* to (?:its|their) owner'?s'? hands?"
    r"|exile (?:all|each opponent's) [\w ]*graveyards?|exile all cards from [\w' ]*graveyards?"
    r"|(?:put|distribute) [^.]* counters? (?:on|among) (?!~|it\b)|create (?!.*\bcopy))",
    re.I,
)
_NOT_IDLE = re.compile(
    r"\b(?:instead|(?:attack|block)ing|sacrifice|discard|mill|your hand|control of"
    r"|return (?:it|that|them|those)"
    r"|you (?:draw|create|add)|(?:and|then) (?:draw|create|scry|surveil)"
    r"|(?:all|each) (?:\w+ )?lands?"
    r"|damage to each (?:other )?creature|(?:exile|destroy|return) [^.]*you control)\b",
    re.I,
)
_AIMED = re.compile(r"\btarget (?!player|opponent)(?![^.]*(?:you control|graveyard))", re.I)
_AT_YOURS = re.compile(r"\btarget creature(?: you control| gets \+| gains)", re.I)


@shape(r"[^.,]+?")
@shape(r'(?:[^."]|"[^"]*")+(?=\.|$|(?<=\.") )')
def _idle(found: Found, setting: Setting) -> list[Effect]:
    text = found[0].rstrip(". ,")
    if not _IDLE.match(text) or _NOT_IDLE.search(text) or matters(text):
        raise UnreadError
    if re.search(r"you lose [^.]*life|damage to you\b|poison counter|^lose \w+ life", text, re.I):
        return [Effect(assumes=(assumed.LIFE,))]
    is_needed = not re.search(r"up to|any number|you may", text, re.I)
    if is_needed and _AT_YOURS.search(text):
        return [Effect(needs=(Condition("play", kinds_of("creature"), 1),))]
    if is_needed and _AIMED.search(text):
        return [Effect(needs=(Condition("turn", least=2),), assumes=(assumed.HAS_TARGET,))]
    return [Effect()]
