"""The lines of a permanent, each by the first shape that fits it whole."""

import re

from deckodds.cards.program import Condition, Step, Trigger, within
from deckodds.cards.walking import parts

# isort: off
from deckodds.tcg.rules_text import entering, statics, triggers, activated  # noqa: F401
from deckodds.tcg.rules_text.draft import Draft, line
from deckodds.tcg.rules_text.grammar import gives_something
from deckodds.tcg.rules_text.relevance import is_drawback, matters

_LEVEL = re.compile(r"LEVEL \d|STATION \d|\d+\+ \||.*: Level \d")
_ULTIMATE = re.compile(r"\[?[−–-](\d+)\]?:")

line(r'([^:"]+): (.+)')(activated.read_activated)  # It is the plainest shape, so comes last.


def read_permanent(lines: list[str], draft: Draft, loyalty: int | None = None) -> None:
    is_locked = False  # Whether the lines from here on need a level, which it never has.
    if loyalty and draft.setting.counter == "loyalty":
        draft.triggers.append(Trigger("enters", (Step("counter", loyalty),)))
    # A choice is made before the abilities that refer to it are read.
    for text in sorted(lines, key=lambda text: not text.startswith("As ~ enters, choose")):
        is_locked |= bool(_LEVEL.match(text))
        if (cost := _ULTIMATE.match(text)) and loyalty and int(cost[1]) > loyalty + 2:
            draft.dormant += [text] * matters(text)  # It has to live through several turns.
        elif is_locked:
            _pass_over(text, draft)
        else:
            read_line(text, draft)
    triggers.finish_saga(draft)
    if draft.untaps_itself and draft.abilities and not draft.never_untaps:
        draft.unread += [text for text in lines if "Untap ~" in text]
    _settle_counters(lines, draft)
    if not any(ability.sacrifices for ability in draft.abilities):
        deaths = [each.steps for each in draft.triggers if each.event.endswith("dies")]
        if any(map(gives_something, deaths)):
            draft.dormant += [
                t for t in lines if re.match(r"When[^,]* (?:dies?|leaves)\b", t) and matters(t)
            ]


def _settle_counters(lines: list[str], draft: Draft) -> None:
    """Counters are kept only if they are used, and a card whose counters never come is named."""
    rules = (*draft.abilities, *draft.triggers, *draft.setup)
    steps = [step for step in parts(rules, Step) if step.kind == "counter"]
    is_used = any(each.among == "counters" for each in parts(rules, Condition))
    has_use = any(s.kind not in ("counter", "if", "leave") for s in parts(rules, Step))
    if steps and not (has_use or draft.chapters or "land" in draft.traits):
        draft.abilities, draft.triggers = [], []
    elif is_used and not any(step.number >= 0 for step in steps):
        for text in lines:
            if f"{draft.setting.counter} counter" in text and matters(text):
                draft.leave_out(text, " ".join(t for t in lines if "counter" in t))
    elif not is_used:
        draft.abilities = [
            a for a in draft.abilities if {s.kind for s in within(a.steps)} != {"counter"}
        ]
    if not any(step.source == "attached" for step in parts(rules, Step)) and not any(
        each.among == "attached" for each in parts(rules, Condition)
    ):  # Nothing uses the card that it hides.
        draft.triggers = [t for t in draft.triggers if all(s.to != "attached" for s in t.steps)]


def _pass_over(text: str, draft: Draft) -> None:
    draft.is_spoilt |= is_drawback(text)
    if matters(text):
        draft.leave_out(text)


def read_line(text: str, draft: Draft) -> None:
    """Add a line to the draft, if it can be read whole."""
    if kind := draft.setting.chosen_type:
        text = text.replace("of the chosen type", f"of type {kind.title()}")
    if not line.read(text, draft):
        _pass_over(text, draft)
