"""Several versions of a deck over one list of cards, so that a goal means the same in each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.cards import FILLER, Card
from deckodds.model.game import Game
from deckodds.model.names import fold, spelling
from deckodds.table.deck import Deck, tagged
from deckodds.table.prepared_deck import Prepared
from deckodds.tcg.formats.guessing import BASIC_LANDS

_LIST = "\0list"  # Marks the cards of the second list. No real attribute has this name.


class Joined(NamedTuple):
    """Two lists, as two sets of counts over the same cards."""

    deck: Deck  # With every card of both lists.
    game: Game
    first: list[int]  # Copies of each of its cards.
    second: list[int]

    def version(self, counts: Sequence[int]) -> Prepared:
        """The deck with these counts. Cards with no copies stay, so that a goal may name them."""
        cards = [replace(c, count=n) for c, n in zip(self.deck.main, counts, strict=True)]
        return Prepared(replace(self.deck, main=tuple(cards)), self.game)


def join(first: Prepared, second: Iterable[Card], tags: Iterable[tuple[str, str]]) -> Joined:
    """Merge two lists, and then add the tags, which may name cards of either."""
    marked = [replace(card, attributes={**card.attributes, _LIST: 1}) for card in second]
    both = tagged(replace(first.deck, main=(*first.deck.main, *marked)), tags, first.game)
    counts: dict[object, tuple[Card, list[int]]] = {}
    for card in both.main:
        plain = replace(card, attributes={k: v for k, v in card.attributes.items() if k != _LIST})
        key = (
            spelling(card.name),
            frozenset(map(fold, card.tags)),
            *sorted(plain.attributes.items()),
        )
        counts.setdefault(key, (plain, [0, 0]))[1][_LIST in card.attributes] += card.count
    cards = tuple(replace(card, count=sum(pair)) for card, pair in counts.values())
    one, other = ([pair[side] for _, pair in counts.values()] for side in (0, 1))
    listed = tuple(replace(card, count=count) for card, count in zip(cards, one, strict=True))
    return Joined(replace(both, main=cards, listed=listed), first.game, one, other)


def copy_limit(game: Game, cards: Sequence[Card]) -> int | None:
    """The most copies that a deck may hold of a name, given its cards in the list as it is.

    None means no limit. That includes a name that is already past the limit, like `24 land`.
    """
    name, words = fold(cards[0].name), {fold(word) for word in cards[0].name.split()}
    tags = {fold(tag) for card in cards for tag in card.tags}
    is_energy = "basicenergy" in tags or {"basic", "energy"} <= words
    if game.copy_limit is None or name in BASIC_LANDS or name == FILLER or is_energy:
        return None
    return None if sum(card.count for card in cards) > game.copy_limit else game.copy_limit
