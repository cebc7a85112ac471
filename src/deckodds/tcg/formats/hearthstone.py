"""Hearthstone deck codes, bare or as the game copies them.

A code holds only DBF ids, so each card is named by its id, in digits; card data can rename it
later. The game's clipboard lists names and costs in comments. Where their counts agree with the
code's, those are the cards, with the attribute `cost` and no id: the code is sorted by id and the
comments by cost, so nothing in the text pairs them.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckodds.model import limits
from deckodds.model.cards import Card, DeckList
from deckodds.model.errors import DeckOddsError
from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.tcg.formats import text as text_format
from deckodds.tcg.formats.builder import Gathered, numbered, refusal
from deckodds.tcg.formats.codes import decoded, is_only_mentioned, only_code
from deckodds.tcg.starts import QUESTS

_CODE = re.compile(r"(?<![A-Za-z0-9+])AAE[A-E][A-Za-z0-9+/]{8,}=*")
_COMMENT = re.compile(r"#(\s*)([0-9]{1,3})[xX]\s+\(([0-9]{1,3})\)\s+(\S.*)")


def read(text: str) -> DeckList:
    found, lines = Gathered(), list(numbered(text))
    if is_only_mentioned(lines, _CODE):
        return text_format.read(text)
    number, code = only_code(lines, _CODE, found)
    try:
        zones = _zones(_varints(decoded(code)))
    except DeckOddsError:
        raise
    except (ValueError, StopIteration):
        reason = "this Hearthstone code is cut short or damaged."
        raise refusal(number, code, reason, "Copy it again, on one line.") from None
    named = _commented(lines)
    for zone, cards in zones.items():
        if sorted(card.count for card in named[zone]) == sorted(card.count for card in cards):
            cards = _with_quests(named[zone], cards, found)
        elif named[zone]:
            found.notes.append(
                f"The comments do not agree with the code's {zone} deck, so only the code was read."
            )
        for card in cards:
            found.add(zone, card)
    titles = (line[3:].strip() for _, line in lines if line[:3] == "###" and code not in line)
    found.title = next(titles, found.title)
    return found.finish("hearthstone")


def _with_quests(named: list[Card], coded: list[Card], found: Gathered) -> list[Card]:
    """The comments' cards. In another language, a Quest is told by being one copy that costs 1."""
    names = {fold(card.name) for card in named}
    lost = [
        card.name for card in coded if card.name in QUESTS and fold(QUESTS[card.name]) not in names
    ]
    ones = [card for card in named if card.count == card.attributes["cost"] == 1]
    if lost and len(lost) == len(ones) == 1:
        return [replace(card, aliases=(lost[0],)) if card in ones else card for card in named]
    if lost:
        found.notes.append(
            "The comments do not show which card is the Quest, so only the code was read. "
            f"To keep their names, call it {quoted(QUESTS[lost[0]])} there."
        )
    return coded if lost else named


def _varints(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield value
            value = shift = 0
        elif shift > 35:
            break
    if shift:
        raise ValueError("a number does not end")


def _zones(numbers: Iterator[int]) -> dict[str, list[Card]]:
    _reserved, _version, _format, heroes = (next(numbers, 0) for _ in range(4))
    for _ in range(heroes):
        next(numbers)
    main = _cards(numbers, owned=False)
    has_sideboard = next(numbers, 0)  # Old codes end before this.
    if has_sideboard > 1:
        raise ValueError("more follows the cards")
    return {"main": main, "side": _cards(numbers, owned=True) if has_sideboard else []}


def _cards(numbers: Iterator[int], *, owned: bool) -> list[Card]:
    """Single cards, then pairs, then cards with a count. A sideboard's cards name their owner."""
    cards = []
    for copies in (1, 2, None):
        for _ in range(next(numbers)):
            cards.append(Card(str(next(numbers)), copies or next(numbers)))
            limits.CARDS.check(len(cards), "The deck")
            if owned:
                next(numbers)
    return cards


def _commented(lines: list[tuple[int, str]]) -> dict[str, list[Card]]:
    """The cards in the comments, where a sideboard is indented under its owner."""
    matches = [match for _, line in lines if (match := _COMMENT.fullmatch(line))]
    zones: dict[str, list[Card]] = {"main": [], "side": []}
    for match in matches:
        indent, count, cost, name = match.groups()
        zone = "side" if len(indent) > len(matches[0][1]) else "main"
        zones[zone].append(Card(" ".join(name.split()), int(count), (), {"cost": int(cost)}))
    return zones
