"""When nobody would cast a spell: with nothing to counter, or into their own permanents."""

import re

from deckodds.cards.program import Condition, Kinds
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.rules_text import assumed

_OPPONENTS_SPELL: Kinds = (frozenset({"opposing spell"}),)  # No permanent is one.
_CREATURES: Kinds = (frozenset({"creature"}),)
_NOUNS = "creature|artifact|enchantment|planeswalker|land|permanent"

_ANSWER = re.compile(
    r"Counter target|Exile all other spells"
    r"|(?:Copy|Exile|Return|Choose|Change the target of|Gain control of|You may choose new targets"
    r" for) (?:up to \w+ |any number of )?target (?:instant or sorcery |\w+ )?"
    r"(?:spell|ability)s?\b(?! or (?:nonland |creature|permanent))"
)
_WIPE = re.compile(
    r"(?:(?:[Dd]estroy|[Ee]xile|[Rr]eturn|Put|shuffles|sacrifices) (?:all|each)|damage to each"
    r"|-1/-1 counters? on each|Each player sacrifices \w+"
    r"|(?P<plain>\b[Aa]ll|\b[Ee]ach(?! player)|Non-\w+)) "
    rf"(?P<what>(?:[\w,-]+ ){{0,3}}?(?:{_NOUNS})s?\b(?:(?:, and|,| and) (?:{_NOUNS})s?\b)*)"
    r"(?=(?P<rest>[^.]*))"
)
_SPARES_YOURS = re.compile(
    r"you don't control|opponents? controls?|player controls|^ cards?\b|attacking|blocking"
    r"|opponent and|votes|chosen this way|^ (?:you control )?(?:gets? \+|gains?|have|has|can't)"
)
_KEEPS_ONE = re.compile(r"Each player chooses [^.]*creature[^.]*, then sacrifices the rest")
_SWEEPS = re.compile(r"(?:Destroy|Exile) all (?!.*(?:you don't control|opponents control))")
_ON_YOUR_CREATURE = re.compile(r"^[^.]*?[Tt]arget creature (?:you control|gets \+|gains)")
_AT_THEIRS = re.compile(
    rf"(?![^.]*(?:up to|you control|graveyard))[^.:]*\b[Tt]arget (?:[\w,]+ ){{0,2}}?(?:{_NOUNS})\b"
)
_ON_ENTRY = re.compile(r"When ~ enters, (?:if you cast it(?: from your hand)?, |(?!if ))(.+)")


def restraint(lines: tuple[str, ...], *, is_permanent: bool) -> Effect:
    """What a face needs before it is cast. One that has modes is held only if each of them is."""
    if is_permanent:
        texts = [found[1] for line in lines if (found := _ON_ENTRY.fullmatch(line))]
        return next(filter(None, map(_wipe, texts)), Effect())
    modes = [line[2:] for line in lines if line.startswith("• ")] or ["\n".join(lines)]
    needs = [_answer(mode) or _wipe(mode) or _trick(mode) or _removal(mode) for mode in modes]
    if any(not need and not _SWEEPS.match(mode) for need, mode in zip(needs, modes, strict=True)):
        return Effect()
    return min(filter(None, needs), key=_rank, default=Effect())


def _rank(mode: Effect) -> tuple[int, bool]:
    """Of several modes, removal is the first that can be cast, and then a wipe of creatures."""
    need = mode.needs[0]
    return -1 if need.among == "turn" else need.least, mode.needs[0].kinds != _CREATURES


def _answer(text: str) -> Effect | None:
    if not any(map(_ANSWER.match, text.split("\n"))):
        return None
    return Effect(needs=(Condition("play", _OPPONENTS_SPELL, 1),), assumes=(assumed.NO_ANSWERS,))


def _trick(text: str) -> Effect | None:
    needs = (Condition("play", _CREATURES, 1),)
    return Effect(needs=needs) if _ON_YOUR_CREATURE.match(text) else None


def _removal(text: str) -> Effect | None:
    needs = (Condition("turn", least=2),)
    return Effect(needs=needs, assumes=(assumed.HAS_TARGET,)) if _AT_THEIRS.match(text) else None


def _wipe(text: str) -> Effect | None:
    text = _KEEPS_ONE.sub("Destroy all creatures", text)
    for found in (each for line in text.split("\n") for each in _WIPE.finditer(line)):
        what, rest = found["what"], found["rest"]
        is_harm = not found["plain"] or re.match(r" gets? -", rest)
        if is_harm and not (_SPARES_YOURS.search(rest) or _SPARES_YOURS.search(what)):
            nouns = re.findall(rf"\b({_NOUNS})s?\b", what)
            spared = {"nonland"} if "nonland" in what or "permanent" in what else set()
            kinds = tuple(frozenset({noun, *spared}) for noun in nouns)
            return Effect(needs=(Condition("play", kinds, most=0),), assumes=(assumed.NO_WIPES,))
    return None
