"""What a land counts as when lands alone are counted: one mana, with its conditions taken as met.

The grammar of rules text says what a land finds and which types it has. Its mana and its way of
entering are read more loosely here, since a land that the grammar cannot play must still count.
"""

import re
from dataclasses import dataclass
from typing import Literal

from deckodds.cards.program import Kinds, Step, is_of
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.faces import Face, faces_of
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.permanents import read_permanent
from deckodds.tcg.rules_text.phrases import kinds_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting
from deckodds.tcg.rules_text.wording import lines_of

Entry = Literal["untapped", "conditional", "tapped"]

_ENTRIES: tuple[Entry, ...] = ("untapped", "conditional", "tapped")
_ABILITY = re.compile(
    r'^[^"“:\n]*?(?P<cost>\{[^:\n"]*?|Sacrifice [^:\n"]*): Add (?P<rest>.*)', re.M
)
_ANY_COLOUR = re.compile(r"\bcolou?rs?\b|\bany type\b")
_ONLY_FOR = re.compile(r"Spend this mana only (?:to cast (?P<kinds>[^.]*?)\bspells?\b(?! with))?")
_TAPPED = re.compile(r"[^.\n]*\benters tapped\b[^.\n]*")
_CONDITION = re.compile(r"\b(?:unless|if|may)\b", re.I)
_MIRROR = re.compile(r"any (?P<what>colou?r|type) that an? (?P<kind>\w+) you control could produce")
_CHANGES = re.compile(
    r"Each (?:other )?land\b[^.]* (?:is|has)\b|\w+s you control (?:have|enter|are)\b"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Land:
    makes: frozenset[str]
    entry: Entry = "untapped"
    types: frozenset[str] = frozenset()  # Those that a fetch land can search for.
    finds: Kinds = ()
    restricted: tuple[tuple[Kinds, frozenset[str]], ...] = ()  # Mana for some spells only.
    has_conditions: bool = False  # Whether it makes its mana only under some condition.
    mirrors: Kinds = ()  # It can make what its controller's lands of these kinds can.
    mirrored: frozenset[str] = frozenset()  # The kinds of mana that it can copy that way.
    changes_others: bool = False
    chooses: bool = False  # Whether its colour is settled as it is played.
    is_spell: bool = False  # Whether the card has a face that is a spell.

    def mana_for(self, spell: frozenset[str] | None) -> frozenset[str]:
        """What it can pay towards a spell with these words; with None, towards some spell."""
        more = [mana for kinds, mana in self.restricted if spell is None or is_of(spell, kinds)]
        mana = self.makes.union(*more)
        return mana | {"S"} if mana and "snow" in self.types else mana


def land_of(record: Record) -> Land | None:
    faces = faces_of(record)
    produced = frozenset(record.get("produced_mana", ()))
    lands = [_face(face, produced) for face in faces if "land" in face.types]
    if not lands:
        return None
    return Land(
        makes=frozenset().union(*[land.makes for land in lands]),
        entry=min((land.entry for land in lands), key=_ENTRIES.index),
        types=faces[0].types,
        finds=lands[0].finds,
        restricted=tuple(each for land in lands for each in land.restricted),
        has_conditions=any(land.has_conditions for land in lands),
        mirrors=lands[0].mirrors,
        mirrored=lands[0].mirrored,
        changes_others=any(land.changes_others for land in lands),
        chooses=len({land.makes for land in lands}) > 1 or any(land.chooses for land in lands),
        is_spell=len(lands) < len(faces),
    )


def _face(face: Face, produced: frozenset[str]) -> Land:
    lines = lines_of(face)
    text = "\n".join(lines)
    draft = Draft(face.types, Setting())
    read_permanent(list(lines), draft)
    types = draft.traits | set(BASIC_TYPES if draft.chooses_basic_type else ())
    makes = {mana for kind, mana in BASIC_TYPES.items() if kind in types}
    restricted, has_conditions = [], False
    mirror = None
    abilities = list(_ABILITY.finditer(text))
    for ability in abilities:
        added = ability["rest"].split(". ")[0]
        if not _gains_mana(ability["cost"], added):
            continue
        if found := _MIRROR.search(added):
            mirror = found
            continue
        mana = set(re.findall(r"\{([WUBRGC])\}", re.sub(r"\{\d\}", "{C}", added)))
        if _ANY_COLOUR.search(added):
            mana |= produced & set("WUBRG") or set("WUBRG")
        has_conditions |= bool(
            re.search(r"Activate only|could produce|for each", ability["rest"])
            or re.search(r"\{[^T]", ability["cost"])
        )
        if only := _ONLY_FOR.search(ability["rest"]):
            restricted.append((_allowed(only["kinds"]), frozenset(mana)))
        else:
            makes |= mana
    fetch = _free_search(draft)
    is_late = "creature" in types or (fetch is not None and fetch.to == "tapped")
    mirrored = ""
    if mirror:
        mirrored = "WUBRGC" if mirror["what"] == "type" else "WUBRG"
    return Land(
        makes=frozenset(makes if abilities else makes | produced),
        entry="tapped" if is_late else _entry(text),
        finds=fetch.cards if fetch and isinstance(fetch.cards, tuple) else (),
        restricted=tuple(restricted),
        has_conditions=has_conditions,
        mirrors=(frozenset({mirror["kind"].lower()} - {"land"}),) if mirror else (),
        mirrored=frozenset(mirrored),
        changes_others=bool(_CHANGES.search(text)) and "reatures you control" not in text,
        chooses=draft.chooses_basic_type or bool(draft.setting.chosen_colour),
    )


def _gains_mana(cost: str, added: str) -> bool:
    """A land that turns one mana into another adds none, unlike one that turns one into two."""
    symbols = re.findall(r"\{([^TQE}]+)\}", cost)
    paid = sum(int(symbol) if symbol.isdecimal() else 1 for symbol in symbols)
    runs = re.findall(r"(?:\{\w\})+", added)
    return not paid or max((run.count("{") for run in runs), default=0) > paid


def _entry(text: str) -> Entry:
    sentences = _TAPPED.findall(text)
    if any(not _CONDITION.search(sentence) for sentence in sentences):
        return "tapped"
    return "conditional" if sentences else "untapped"


def _allowed(spells: str | None) -> Kinds:
    """The spells that restricted mana pays for. A chosen type allows any."""
    try:
        return () if spells is None else kinds_of(spells)
    except UnreadError:
        return ()


def _free_search(draft: Draft) -> Step | None:
    """The step by which a fetch land puts a land into play, for no mana."""
    for ability in draft.abilities:
        if ability.sacrifices and not ability.cost.total and len(ability.steps) == 1:
            step = ability.steps[0]
            if step.kind == "search" and step.to in ("play", "tapped"):
                return step
    return None
