"""`deckodds deck`, which shows what was read from a list."""

from fractions import Fraction

from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.results import Result
from deckodds.model.run import Run
from deckodds.options.deal import DeckOptions
from deckodds.table.deck import Deck, catalog_of


class DeckResult(Result):
    view = "deckodds.commands.deck_view"

    deck: Deck
    game: str | None
    guessed: bool  # Whether the game was guessed from the list.
    tags: dict[str, int]  # The shuffled cards with each tag, most first.
    curve: dict[int | Fraction, int]  # The shuffled cards of each cost, lands apart.
    types: dict[str, int]  # The shuffled cards of each type, by the card data, most first.
    without_data: tuple[str, ...]  # Names that the curve and the types may have missed.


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
            types=_types(catalog),
            without_data=_without_data(catalog),
            notes=deck.notes,
        )


def _has_data(catalog: Catalog) -> bool:
    """Whether more is known than that the basic lands are lands."""
    tags = catalog.facts.tags
    return any(cards & ~tags.get("basic", 0) for cards in tags.values())


def _types(catalog: Catalog) -> dict[str, int]:
    kinds = catalog.data.types if catalog.data and _has_data(catalog) else ()
    counts = [(kind, catalog.copies(catalog.facts.tags.get(kind, 0))) for kind in kinds]
    return {kind: count for kind, count in sorted(counts, key=lambda item: -item[1]) if count}


def _without_data(catalog: Catalog) -> tuple[str, ...]:
    return tuple(dict.fromkeys(catalog.cards[i].name for i in members(catalog.facts.unknown)))


def _curve(catalog: Catalog) -> dict[int | Fraction, int]:
    costs = catalog.attribute("mv")
    # A spell with a land on its back still has a place on the curve.
    lands = catalog.facts.tags.get("land", 0) & costs.get(0, 0)
    lands |= catalog.tags["land"].cards if "land" in catalog.tags else 0
    if not any(cards & ~lands for cards in costs.values()):
        costs = catalog.attribute("cost")
    counts = {
        cost: catalog.copies(cards & ~lands)
        for cost, cards in costs.items()
        if not isinstance(cost, str) and cards & ~lands
    }
    return dict(sorted(counts.items()))
