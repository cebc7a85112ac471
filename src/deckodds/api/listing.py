"""`deckodds deck`."""

from dataclasses import dataclass
from fractions import Fraction

from deckodds.api.dealing import DeckOptions
from deckodds.api.deck import Deck, catalog_of
from deckodds.model.catalog import Catalog
from deckodds.model.results import Result
from deckodds.model.run import Run


@dataclass(frozen=True, kw_only=True)
class DeckResult(Result):
    view = "decks"

    deck: Deck
    game: str | None
    guessed: bool  # Whether the game was told from the list.
    tags: dict[str, int]  # The shuffled cards with each tag, most first.
    curve: dict[int | Fraction, int]  # The shuffled cards of each cost, lands apart.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DeckRequest(DeckOptions):
    """Show what was read from a deck list: its game, zones, cards, tags and curve."""

    examples = (
        "deck '24 land, 4 Lightning Bolt #burn mv=1' --size 60",
        "deck short --tag 'high=ace; king'",
    )

    def answer(self, run: Run) -> DeckResult:
        deck, game = self.prepared()
        catalog = catalog_of(deck)
        counts = [(tag.label, catalog.copies(tag.cards)) for tag in catalog.tags.values()]
        tags = dict(sorted(counts, key=lambda item: -item[1]))
        return DeckResult(
            deck=deck,
            game=game.name,
            guessed=bool(game.name) and self.game is None,
            tags=tags,
            curve=_curve(catalog),
            notes=deck.notes,
        )


def _curve(catalog: Catalog) -> dict[int | Fraction, int]:
    costs = catalog.attributes.get("mv") or catalog.attributes.get("cost", {})
    lands = catalog.tags["land"].cards if "land" in catalog.tags else 0
    counts = {
        cost: catalog.copies(cards & ~lands)
        for cost, cards in costs.items()
        if not isinstance(cost, str) and cards & ~lands
    }
    return dict(sorted(counts.items()))
