"""What an effect forbids for the turn: `you cannot Special Summon this turn, except Tuners`."""

import re

from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.card_kinds import card_test
from deckodds.tcg.yugioh.parts import Deed, Lock, Part, Scene

_AFTER = re.compile(
    r",? ?(?:for the rest of (?:this|the) turn(?: after (?:this \w+ resolves|activation))?"
    r"|(?<!during )this turn),?",
    re.IGNORECASE,
)
_WHOLE_TURN = re.compile(
    r",? ?(?:during )?the (?:same )?turn (?:that )?you activate "
    r"(?:this (?:card|effect)|(?:either|any) of (?:this card's|these) effects),?",
    re.IGNORECASE,
)
# The Extra Deck, Pendulum Summons and battles are never played.
_NO_MATTER = re.compile(
    r"[^,]*(?:cannot|can only)[^,]*(?:from (?:the|your) Extra Deck|\battack|Battle Phase"
    r"|as \w* ?[Mm]aterial"
    r"|(?:Fusion|Synchro|Xyz|Link|Pendulum|Ritual) Summon)[^,]*"
    r"(?:, except (?:(?! also | then ).)*)?"
)
_MATTERS = re.compile(r"draw|\badd|activate|Normal Summon|Special Summon(?!ed|[^,]* Extra Deck)")
_DEEDS: dict[str, tuple[Deed, ...]] = {
    r"Special Summon(?: (?:any |other )?monsters)?": ("Special Summon",),
    r"Normal Summon(?:/Set| or Set)?(?: monsters)?": ("Normal Summon",),
    r"Normal(?: Summon(?:/Set)?)? or Special Summon(?: monsters)?": (
        "Normal Summon",
        "Special Summon",
    ),
    r"draw (?:any )?cards by card effects": ("draw",),
    r"add cards from (?:the|your) Deck to (?:the|your) hand": ("draw", "add"),
    r"activate monster effects": ("monster effect",),
}


def read_lock(text: str, scene: Scene) -> Part:
    """Raises UnreadError for a lock that could matter and is not understood."""
    rule = " ".join(_WHOLE_TURN.sub(" ", _AFTER.sub(" ", text)).split())
    rule = re.sub(r",? except", ", except", rule)
    rule = re.sub(r"^until the end of [^,]*, (?=.*Extra Deck)", "", rule)
    rule = re.sub(r"(?<=Summon) or (?:conduct your Battle Phase|attack)", "", rule)
    if _NO_MATTER.fullmatch(rule) and not _MATTERS.search(rule):
        return Part()
    rule = re.sub(
        r"activate non-(\w+) monster effects", r"activate monster effects, except \1 monsters", rule
    )
    is_whole = bool(_WHOLE_TURN.search(text))
    for pattern, deeds in _DEEDS.items() if is_whole or _AFTER.search(text) else ():
        if found := re.fullmatch(rf"[Yy]ou cannot {pattern}(?:, except (.+))?", rule):
            spared = scene.passing(card_test(found[1])) if found[1] else 0
            words = f"{'that turn' if is_whole else 'afterwards'} you{rule[3:]}"
            return Part((words,), locks=tuple(Lock(deed, spared, is_whole) for deed in deeds))
    raise UnreadError
