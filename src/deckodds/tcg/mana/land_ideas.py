"""Which lands are only for mana, which of those a deck might try, and what wants more of them."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from deckodds.cards.program import is_of
from deckodds.model.names import fold
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.faces import faces_of
from deckodds.tcg.mana.lands import land_of
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.deck import identity_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting
from deckodds.tcg.rules_text.wording import lines_of

_MOST_IDEAS, _OF_ONE_CYCLE = 12, 2
_FOR_MANA = re.compile(
    r"(?![^:]*\bcreature\b)[^:]*: (?:Add [^.]*|Search your library for [^.]*)\."
    r"(?: ~ deals 1 damage to you\.)?(?: (?:Activate|Then if) [^.]*\.)?"
    r"|.*\benters tapped\b[^:]*|When ~ enters, you gain 1 life\."
)
_LANDFALL = re.compile(r"(?i)whenever (?:you play a land|a land (?:you control )?enters)")
_SPEED = {"untapped": 2, "conditional": 1, "tapped": -1}


def is_only_for_mana(record: Record) -> bool:
    """Whether the score sees all that the land does, so that it may be cut for that."""
    face, *others = faces_of(record)
    if others or "land" not in face.types or face.types & {"creature", "artifact", "gate"}:
        return False
    return all(map(_FOR_MANA.fullmatch, lines_of(face))) and not read_card(record, Setting()).unread


def has_landfall(record: Record) -> bool:
    return any(_LANDFALL.search(face.text) for face in faces_of(record))


def ideas(records: Iterable[Record], colours: str, taken: Container[str]) -> list[str]:
    """The names of the likeliest lands for some colours. `taken` has folded names to leave out."""
    found: dict[str, tuple[int, str]] = {}
    for record in records:
        name = record["name"]
        if fold(name) in taken or name.startswith("A-") or set(identity_of(record)) - set(colours):
            continue
        if (land := land_of(record)) and not land.restricted and is_only_for_mana(record):
            fetched = {
                mana
                for kind, mana in BASIC_TYPES.items()
                if is_of(frozenset({kind, "basic", "land"}), land.finds)
            }
            if (made := len((land.makes | fetched) & set(colours))) > 1:
                cycle = re.sub(r"\{\w\}|[A-Z]\w+", "", " ".join(lines_of(faces_of(record)[0])))
                found[name] = min(made, 3) + 2 * _SPEED[land.entry] - 3 * land.has_conditions, cycle
    names, cycles = [], Counter[str]()
    for name in sorted(found, key=lambda name: (-found[name][0], name)):
        cycles[cycle := found[name][1]] += 1
        names += [name] * (cycles[cycle] <= _OF_ONE_CYCLE)
    return names[:_MOST_IDEAS]
