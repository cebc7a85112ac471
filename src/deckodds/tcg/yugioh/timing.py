"""When an effect can be used, from the words before its colon."""

import re
from typing import Literal, NamedTuple

from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.conditions import read_condition
from deckodds.tcg.yugioh.parts import Lock, Part, Scene, in_turn

Summon = Literal["Normal Summon", "Tribute Summon", "Special Summon"]

_ASIDES = re.compile(r" ?\(Quick Effect\)| \(except during the Damage Step\)")
_SUMMONED = re.compile(
    r"(?:If|When) (?:this card is ((?:(?:Normal|Flip|Special|Tribute|Pendulum)(?:,? or|,)? "
    r")*)Summoned"
    r"(?: or flipped face-up|,? or (?:if|when) [^,]+)?|Summoned (this way))(?:,? and (.+))?"
)
_AT_WILL = re.compile(
    r"(?:once per turn,? ?)?(?:during (?:(?:your|the) Main Phase(?: 1)?|either player's turn),? ?)?"
    r"(?:(?:if|while) (.+))?",
    re.IGNORECASE,
)


class Timing(NamedTuple):
    event: Literal["at will", "activation", "summon"]
    ways: list[Part]  # In which its conditions can hold.
    summons: frozenset[Summon] = frozenset()  # Those that set it off.


def read_timing(condition: str, scene: Scene) -> Timing:
    """Raises UnreadError for any other trigger."""
    condition = _ASIDES.sub("", condition)
    if condition == "When this card is activated":
        return Timing("activation", [Part()])
    if condition == "At the start of your Main Phase 1":
        first = Lock("anything", before=True, after=False)
        return Timing("at will", [Part(("as the turn's first play",), locks=(first,))])
    if found := _SUMMONED.fullmatch(condition):
        how = "Special" if found[2] else found[1] or "Normal Special"
        summons: dict[Summon, bool] = {
            "Normal Summon": "Normal" in how,
            "Tribute Summon": "Normal" in how or "Tribute" in how,
            "Special Summon": "Special" in how,
        }
        causes = frozenset(summon for summon, is_cause in summons.items() if is_cause)
        return Timing("summon", read_conditions(found[3], scene), causes)
    if found := _AT_WILL.fullmatch(condition):
        return Timing("at will", read_conditions(found[1], scene))
    raise UnreadError


def read_conditions(text: str | None, scene: Scene) -> list[Part]:
    parts = [Part()]
    for each in re.split(r",? and (?=you |this card )", text) if text else ():
        parts = in_turn(parts, read_condition(each, scene))
    return parts
