"""Plain text lists: a card a line, under optional headings. Arena and Moxfield export these."""

import re

from deckodds.model import limits
from deckodds.model.cards import ZONES, Card, DeckList, merged
from deckodds.model.errors import DeckError
from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.question.card_lists import split_entries
from deckodds.tcg.formats.lines import read_card

_HEADINGS = {
    "deck": "main",
    "main": "main",
    "maindeck": "main",
    "mainboard": "main",
    "side": "side",
    "sideboard": "side",
    "sidedeck": "side",
    "extra": "extra",
    "extradeck": "extra",
    "commander": "commander",
    "commanders": "commander",
    "companion": "companion",
    "about": "about",
}
_HEADING = re.compile(r"[\W_]*([A-Za-z ]{1,20}?)[\W\d]*")


def read(text: str) -> DeckList:
    zones: dict[str, list[Card]] = {zone: [] for zone in (*ZONES, "companion")}
    zone, title, counted = "main", "", False
    uncounted: list[tuple[int, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        heading = None if line[:1].isdigit() else _HEADING.fullmatch(line[:60])
        if heading and fold(heading[1]) in _HEADINGS:
            zone = _HEADINGS[fold(heading[1])]
        elif zone == "about":
            title = line.removeprefix("Name ") or title
        elif line and not line.startswith(("#", "//")):
            for entry in split_entries(line):
                try:
                    card, has_count = read_card(entry.removeprefix("SB:").strip())
                except DeckError as error:
                    message = f"Line {number}, {quoted(line)}: {error.message}"
                    raise DeckError(message, error.fix) from None
                zones["side" if line.startswith("SB:") else zone].append(card)
                limits.CARDS.check(len(zones[zone]), "The deck")
                counted |= has_count
                uncounted += [] if has_count else [(number, entry)]
    if counted and uncounted:
        number, entry = uncounted[0]
        raise DeckError(
            f"Line {number}, {quoted(entry)}, has no count: it could be a card or a heading.",
            "Put 1 before a card, or # before anything else.",
        )
    in_side = {card.name for card in zones["side"]}  # Arena lists a companion twice.
    zones["side"] += [card for card in zones.pop("companion") if card.name not in in_side]
    main, side, extra, commander = (merged(zones[zone]) for zone in ZONES)
    return DeckList(main=main, side=side, extra=extra, commander=commander, title=title)
