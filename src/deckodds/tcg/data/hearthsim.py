"""Names, types and costs from HearthSim's packages, where the `hearthstone` extra is installed."""

import mmap
import re
from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

_ENTITY = re.compile(rb'<Entity CardID="[^"]*" ID="([0-9]+)"')


def definitions(numbers: Iterable[str]) -> dict[str, tuple[str, str, int]]:
    """Only the wanted cards are parsed: the packages' own loader takes all 100 MB of them."""
    if not (find_spec("hearthstone") and find_spec("hearthstone_data")):
        return {}
    from defusedxml.ElementTree import fromstring
    from hearthstone.enums import CardType, GameTag
    from hearthstone_data import get_carddefs_path

    path, found = Path(get_carddefs_path()), {}
    starts = _starts(path)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        for number in starts.keys() & numbers:
            start = starts[number]
            entity = fromstring(text[start : text.find(b"</Entity>", start)] + b"</Entity>")
            tags = {int(tag.get("enumID", 0)): tag for tag in entity.findall("Tag")}
            kind, cost = (
                int(tags[tag].get("value", 0)) if tag in tags else 0
                for tag in (GameTag.CARDTYPE, GameTag.COST)
            )
            if GameTag.CARDNAME in tags and (name := tags[GameTag.CARDNAME].findtext("enUS")):
                kinds = {each.value: each.name.lower() for each in CardType}
                found[number] = (name, kinds.get(kind, "unknown"), cost)
    return found


@lru_cache(maxsize=1)
def _starts(path: Path) -> dict[str, int]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        return {match[1].decode(): match.start() for match in _ENTITY.finditer(text)}
