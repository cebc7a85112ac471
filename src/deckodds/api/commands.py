"""Every command, and the address of its request. Nothing is imported until it is used."""

from typing import NamedTuple


class Command(NamedTuple):
    request: str
    summary: str


COMMANDS = {
    "ask": Command("deckodds.api.asking:AskRequest", "Answer a question about a deck."),
    "draw": Command("deckodds.api.drawing:DrawRequest", "The chance of drawing copies of a card."),
    "deck": Command("deckodds.api.listing:DeckRequest", "Show what was read from a deck list."),
}

# A command called "poker equity" is in the group "poker", whose summary goes here.
GROUPS: dict[str, str] = {}
