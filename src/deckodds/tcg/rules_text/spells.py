"""The lines of an instant or a sorcery. They are played together or not at all."""

import re

from deckodds.cards.program import Way
from deckodds.cards.steps import does_something
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.grammar import gives_something
from deckodds.tcg.rules_text.permanents import read_line
from deckodds.tcg.rules_text.phrases import SYMBOLS, mana_cost
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.sentences.clauses import combined, mode_effects
from deckodds.tcg.rules_text.setting import Setting

_OPTIONAL = re.compile(
    r"(?:Buyback|Entwine|Rebound|Storm|Miracle|Replicate|Conspire|Splice|Overload|Casualty|Bargain"
    r"|Cipher|Harmonize|Flashback|Escape|Madness|Escalate|Gift|Demonstrate|Cleave|Awaken)\b"
    r"|As an additional cost to cast ~, you may"
)
_NO_EFFECT = re.compile(
    r"Devoid|Changeling|Split second|Spree|Tiered|~ can't be countered[^.]*\.|(?:Multik|K)icker.*"
)
_AFTERWARDS = re.compile(r" ?(?:(Exile) ~|Shuffle ~ into its owner's library)\.$")
_APART = re.compile(
    r"As an additional cost|When you cycle|.*ycling[ —]|[^.]*(?:Discard ~|~ from your \w+):"
    r"|~ costs|(?:Affinity|Suspend|Foretell|Plot|Transmute|Dredge|Cascade)\b|.*rather than pay ~"
)
_PRICED_MODE = re.compile(rf"(?:\+|• [^—]+ —) ({SYMBOLS}) — (.+)")
_JOIN_FORCES = re.compile(
    r"Starting with you, each player may pay any amount of mana\. "
    r"(.+), where X is the total amount of mana paid this way(.+)"
)
MOST_X = 6


def read_spell(lines: list[str], draft: Draft) -> list[Effect]:
    """Each way that the spell can resolve. The list is empty if it is only cast."""
    body, is_plain = [], False
    for line in lines:
        if _OPTIONAL.match(line):
            is_plain = True
        elif _APART.match(line):
            read_line(line, draft)
        elif not _NO_EFFECT.fullmatch(line):
            body.append(line)
    if priced := _priced_modes(lines, draft.setting):
        return priced
    text = " ".join(body)
    if last := _AFTERWARDS.search(text):
        text, draft.goes = text[: last.start()], "exile" if last[1] else "library"
    try:
        effects = [] if draft.is_spoilt else _resolving(text, draft.setting)
    except UnreadError:
        effects = []
    if not effects and matters(text):
        draft.leave_out(text)
    if is_plain and any(does_something(Way(steps=each.steps)) for each in effects):
        draft.assumes.append(assumed.PLAIN_CAST)
    if any(gives_something(each.steps) for each in effects):
        return effects
    for each in effects:
        draft.note(each._replace(assumes=()))
    return []


def _priced_modes(lines: list[str], setting: Setting) -> list[Effect]:
    """The ways to choose among modes that each have a cost, as spree has."""
    modes = []
    for found in filter(
        None,
        map(
            _PRICED_MODE.fullmatch,
            " ".join(lines).replace(" + {", "\n+ {").replace(" • ", "\n• ").split("\n"),
        ),
    ):
        cost, effects = mana_cost(found[1]), mode_effects(found[2], setting)
        price = Effect(more_mana=cost.generic, more_pips=cost.pips)
        # Whatever a mode needs, it can be paid for.
        modes.append(
            [price.then(each if each.steps else each._replace(needs=())) for each in effects]
        )
    return combined(modes, (1, 2, 3) if "Spree" in lines else (1,)) if modes else []


def _resolving(text: str, setting: Setting) -> list[Effect]:
    if not (shared := _JOIN_FORCES.fullmatch(text)):
        return effects_of(text, setting)
    assumes = (assumed.X_IS_SMALL, assumed.OPPONENTS_DECLINE)
    return [
        effect.then(Effect(assumes=assumes, more_mana=x))
        for x in range(1, MOST_X + 1)
        for effect in effects_of(re.sub(r"\bX\b", str(x), shared[1] + shared[2]), setting)
    ]
