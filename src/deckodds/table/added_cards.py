"""The cards that others shuffle into a deck as a game starts."""

from collections.abc import Iterable
from dataclasses import replace

from deckodds.model.cards import Card, DeckList, copies
from deckodds.model.errors import OptionError
from deckodds.model.game import ADDED_BY, Game
from deckodds.model.option_names import command, flag
from deckodds.table.deck import Deck


def with_added_cards(deck: Deck, game: Game) -> Deck:
    """A list that is past the game's size is taken to have them already."""
    added = _added(deck.main, game) if deck.size <= game.usual_size else []
    return replace(deck, main=(*deck.main, *added)) if added else deck


def check_added_cards(deck: DeckList, game: Game) -> None:
    """Refuse a changed list that has gained or lost a card which adds others."""
    own = [card for card in deck.main if ADDED_BY not in card.attributes]
    due = copies(_added(own, game))
    if copies(own) <= game.usual_size and due != copies(deck.main) - copies(own):
        raise OptionError(
            "This change moves a card that shuffles others into the deck.",
            f"Write out the changed list, and give it to {command('compare')} as {flag('other')}.",
        )


def _added(cards: Iterable[Card], game: Game) -> list[Card]:
    return [added for card in cards if card.count and (added := game.added(card))]
