"""Names, types, tribes and costs from HearthSim's packages, which are the `hearthstone` extra."""

import mmap
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import unescape
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from deckodds.model.names import fold
from deckodds.tcg.data.carried import carried_first
from deckodds.tcg.data.records import Record

_ENTITY = re.compile(rb'<Entity CardID="[^"]*" ID="([0-9]+)"')
_NAME = re.compile(rb"<enUS>([^<]*)")  # An entity's first text is its name.


class Definition(NamedTuple):
    name: str
    kind: str
    cost: int | None  # None where cards of this name differ.
    tribes: tuple[str, ...]  # "all" stands for every tribe.
    is_quest: bool


def definitions(keys: Iterable[str]) -> dict[str, Definition]:
    found = _records("hearthstone", keys).items()
    return {key: Definition(**each)._replace(tribes=(*each["tribes"],)) for key, each in found}


@carried_first
def _records(game: str, keys: Iterable[str]) -> dict[str, Record]:
    found = _installed(keys).items()
    return {key: each._asdict() | {"tribes": list(each.tribes)} for key, each in found}


def _installed(keys: Iterable[str]) -> dict[str, Definition]:
    """By DBF id, or by a name on whose type and tribes all collectible cards agree.

    Only the wanted cards are parsed: the packages' own loader takes all 100 MB of them.
    """
    if not (find_spec("hearthstone") and find_spec("hearthstone_data")):
        return {}
    from hearthstone_data import get_carddefs_path

    path, found = Path(get_carddefs_path()), {}
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        for key in keys:
            starts = _starts(path).get(fold(key), [])
            read = [_read(text[at : text.find(b"</Entity>", at)]) for at in starts]
            cards = {card for card, is_collectible in read if is_collectible or key.isdigit()}
            if len({(card.kind, card.tribes) for card in cards}) == 1:
                card = cards.pop()
                found[key] = card._replace(cost=None) if cards else card
    return found


def _read(entity: bytes) -> tuple[Definition, bool]:
    from defusedxml.ElementTree import fromstring
    from hearthstone.enums import CardSet, CardType, GameTag

    tags = {int(t.get("enumID", 0)): t for t in fromstring(entity + b"</Entity>").findall("Tag")}
    kind, cost, card_set, is_collectible = (
        int(tags[tag].get("value", 0)) if tag in tags else 0
        for tag in (GameTag.CARDTYPE, GameTag.COST, GameTag.CARD_SET, GameTag.COLLECTIBLE)
    )
    name = tags[GameTag.CARDNAME].findtext("enUS", "") if GameTag.CARDNAME in tags else ""
    kinds = {each.value: each.name.lower() for each in CardType}
    is_portrait = card_set == CardSet.HERO_SKINS  # It may have the name of a card.
    values = {tag: int(each.get("value", 0)) for tag, each in tags.items()}
    tribes = _tribes(values) if kind == CardType.MINION else ()
    is_quest = any(values.get(tag) for tag in (GameTag.QUEST, GameTag.QUESTLINE))
    definition = Definition(name, kinds.get(kind, ""), cost, tribes, is_quest)
    return definition, bool(is_collectible) and not is_portrait


def _tribes(tags: Mapping[int, int]) -> tuple[str, ...]:
    """One tag has a minion's first tribe. Any other tribe has a tag of its own."""
    from hearthstone.enums import GameTag, Race
    from hearthstone.utils import CARDRACE_TAG_MAP

    first = tags.get(GameTag.CARDRACE)
    races = {race.name for race, tag in CARDRACE_TAG_MAP.items() if tags.get(tag)}
    races |= {race.name for race in Race if race == first}
    return tuple(sorted(name.lower().replace("mechanical", "mech") for name in races))


@lru_cache(maxsize=1)
def _starts(path: Path) -> dict[str, list[int]]:
    starts: dict[str, list[int]] = {}
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        for match in _ENTITY.finditer(text):
            name = _NAME.search(text, match.end())
            if name and not (key := fold(unescape(name[1].decode()))).isdigit():
                starts.setdefault(key, []).append(match.start())
            starts[match[1].decode()] = [match.start()]
    return starts
