"""`deckodds deck`."""

from dataclasses import dataclass

from deckodds.api.dealing import DeckOptions
from deckodds.api.deck import Deck, catalog_of
from deckodds.model.results import Result
from deckodds.model.run import Run


@dataclass(frozen=True, kw_only=True)
class DeckResult(Result):
    view = "decks"

    deck: Deck
    game: str | None
    tags: dict[str, int]  # The shuffled cards with each tag, most first.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DeckRequest(DeckOptions):
    """Show what was read from a deck list: its zones, cards, tags and attributes."""

    examples = (
        "deck '24 land, 4 Lightning Bolt #burn mv=1' --size 60",
        "deck short --tag 'high=ace; king'",
    )

    def answer(self, run: Run) -> DeckResult:
        deck, game = self.prepared()
        catalog = catalog_of(deck)
        counts = [(tag.label, catalog.copies(tag.cards)) for tag in catalog.tags.values()]
        tags = dict(sorted(counts, key=lambda item: -item[1]))
        return DeckResult(deck=deck, game=game.name, tags=tags, notes=deck.notes)
