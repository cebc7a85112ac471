"""The faces of a Magic card that can be played from the hand, and the words that describe it."""

import re
from fractions import Fraction
from typing import NamedTuple

from deckodds.model.cards import Attribute, Facts
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.costs import COLOURS, read_cost

_FRONT_ONLY = ("transform", "flip", "meld", "reversible_card", "battle", "prepare")
PERMANENTS = {"land", "creature", "artifact", "enchantment", "planeswalker", "battle"}


class Face(NamedTuple):
    name: str
    cost: str
    types: frozenset[str]  # Every word of its type line, in lower case.
    text: str
    power: str = ""
    loyalty: str = ""


def faces_of(record: Record) -> list[Face]:
    """Those that can be played from the hand. An aftermath half is cast from the graveyard."""
    front, *others = printed_faces(record)
    return [front, *[face for face in others if not face.text.startswith("Aftermath")]]


def printed_faces(record: Record) -> list[Face]:
    parts = record.get("card_faces") or _unflattened(record)
    faces = [
        Face(
            part.get("name") or record["name"],
            part.get("mana_cost", ""),
            frozenset(re.findall(r"\w[\w'’-]*", part.get("type_line", "").lower())),
            part.get("oracle_text", ""),
            part.get("power", ""),
            part.get("loyalty", ""),
        )
        for part in parts
    ]
    # Without a layout, a back face with no cost of its own is one that the front turns into.
    turns = "layout" not in record and "transform" in faces[0].text.lower() and not faces[-1].cost
    return faces[:1] if turns or record.get("layout") in _FRONT_ONLY else faces


def _unflattened(record: Record) -> list[Record]:
    """Some files join the fields of two faces with `//`, and do not give the layout."""
    types = record.get("type_line", "").split(" // ")
    text = record.get("oracle_text", "")
    if "transform" in text.lower():
        types = types[:1]
    if len(types) == 1:
        return [record | {"type_line": types[0]}]
    names, costs = record["name"].split(" // "), record.get("mana_cost", "").split(" // ")
    texts = text.split(" // ") if text.count(" // ") == len(types) - 1 else [text] * len(types)
    return [
        {
            "name": names[min(at, len(names) - 1)],
            "mana_cost": costs[at] if at < len(costs) else "",
            "type_line": kind,
            "oracle_text": texts[at],
        }
        for at, kind in enumerate(types)
    ]


def facts_of(record: Record) -> Facts:
    faces = printed_faces(record)
    extras = {"adventure", "omen"}  # Until it is cast, such a card is only its main face.
    tags = {word for face in faces for word in (face.types & extras or face.types)}
    tags |= {"kindred"} if "tribal" in tags else set()
    tags |= {"permanent"} if tags & PERMANENTS else set()
    tags |= set() if "land" in tags else {"nonland"}
    front = (record.get("card_faces") or [record])[0]
    counted = faces if record.get("layout") == "split" else faces[:1]
    costs = [read_cost(face.cost or "0") for face in counted]
    colours = record.get("colors", front.get("colors"))
    if colours is None:
        colours = {colour for cost in costs if cost for colour in cost.colours}
    tags |= {COLOURS[colour] for colour in colours if colour in COLOURS}
    tags |= {"multicolored", "multicoloured"} if len(colours) > 1 else set()
    tags |= set() if colours else {"colorless", "colourless"}
    attributes: dict[str, Attribute] = {}
    if (given := record.get("cmc", front.get("cmc"))) is not None:
        value = Fraction(str(given))
        attributes["mv"] = value.numerator if value.denominator == 1 else value
    elif all(costs):
        attributes["mv"] = sum(cost.value for cost in costs if cost)
    return Facts(tuple(sorted(tags)), attributes)
