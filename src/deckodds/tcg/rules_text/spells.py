"""The lines of an instant or a sorcery. They are played together or not at all."""

import re

from deckodds.cards.program import Way
from deckodds.cards.steps import does_something
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.permanents import pass_over, read_line
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.wording import matters

_OPTIONAL = re.compile(
    r"(?:Kicker|Multikicker|Flashback|Buyback|Entwine|Retrace|Jump-start|Rebound|Storm|Madness"
    r"|Miracle|Replicate|Conspire|Escape|Splice|Overload|Harmonize|Casualty|Bargain|Cipher)\b"
    r"|Shuffle ~ into its owner's library"
)
_IF_KICKED = re.compile(r" ?If ~ was kicked, [^.]+\.")
_NO_EFFECT = re.compile(r"Devoid|Changeling|Split second|~ can't be countered[^.]*\.|Exile ~\.")
_APART = re.compile(
    r"As an additional cost|When you cycle|.*ycling[ —]|[^.]*(?:Discard ~|~ from your \w+):"
    r"|~ costs|(?:Convoke|Delve|Improvise|Affinity|Suspend|Foretell|Plot|Transmute|Dredge)\b"
)
_JOIN_FORCES = re.compile(
    r"Starting with you, each player may pay any amount of mana\. "
    r"(.+), where X is the total amount of mana paid this way(.+)"
)
_AS_YOURS = (
    ("Each player searches their", "Search your"),
    ("puts", "put"),
    ("shuffles", "shuffle"),
)
_MOST_X = 6


def read_spell(lines: tuple[str, ...], cost: str, draft: Draft) -> list[Effect]:
    """Each way that the spell can resolve. The list is empty if it is only cast."""
    body, is_plain = [], False
    for line in lines:
        if _OPTIONAL.match(line):
            is_plain = True
        elif _APART.match(line):
            if not read_line(line, draft):
                pass_over(line, draft)
        elif not _NO_EFFECT.fullmatch(line):
            body.append(line)
    modes = [" ".join(body)]
    if body[:1] == ["Choose one —"] and all(line.startswith("• ") for line in body[1:]):
        modes = [line[2:] for line in body[1:]]
    effects = []
    for mode in modes:
        try:
            found = _resolving(_IF_KICKED.sub("", mode).strip(), cost, draft.setting)
        except UnreadError:
            found = []
        if not matters(mode):  # It is worth reading only for what it creates.
            effects += [each for each in found if not each.x and any(s.creates for s in each.steps)]
        elif draft.is_spoilt or not any(does_something(Way(steps=e.steps)) for e in found):
            draft.unread.append(mode)
        else:
            effects += found
    if is_plain and any(does_something(Way(steps=each.steps)) for each in effects):
        draft.assumes.append(assumed.PLAIN_CAST)
    return effects


def _resolving(text: str, cost: str, setting: Setting) -> list[Effect]:
    """A spell with X is read once for each small value of it."""
    has_x, shares, assumes = "{X}" in cost, 0, [assumed.X_IS_SMALL]
    if shared := _JOIN_FORCES.fullmatch(text):
        text, shares = shared[1] + shared[2], 1
        for theirs, yours in _AS_YOURS:
            text = text.replace(theirs, yours)
        assumes.append(assumed.OPPONENTS_DECLINE)
    if not (has_x or shares) or not re.search(r"\bX\b", text):
        return effects_of(text, setting)
    if "earch your library" in text:  # Nobody pays more for X than the card that is found needs.
        text = text.replace("mana value X or less", "mana value X")
    return [
        effect.then(Effect(assumes=tuple(assumes), more_mana=x * shares, x=x))
        for x in range(0 if "mana value X" in text else 1, _MOST_X + 1)
        for effect in effects_of(re.sub(r"\bX\b", str(x), text), setting)
    ]
