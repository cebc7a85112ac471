"""A rule for keeping a Magic hand, by its lands and the cards that stand in for one."""

from collections.abc import Collection
from typing import NamedTuple

from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckOddsError
from deckodds.model.wording import plural
from deckodds.play.choices.hand_rules import dearest_first
from deckodds.play.problem import BottomOrder, BottomStep
from deckodds.tcg.mana.base import mana_base

HELPER_COSTS = (1, 2)
LANDS_KEPT = 3  # When cards go to the bottom.


class KeepRule(NamedTuple):
    least: int  # Lands.
    most: int
    with_helpers: int = 0  # If any: the least of lands and helpers together.
    helper_cost: int = 0  # A helper gives a land or mana, for so much mana or less.

    def __str__(self) -> str:
        least = max(self.least, self.with_helpers)
        lands = f"{least} to {self.most} lands" if least < self.most else plural(least, "land")
        if not self.with_helpers:
            return lands if least else f"up to {self.most} lands"
        gives = f"gives a land or mana for {self.helper_cost} mana or less"
        if least - self.least == 1:
            return f"{lands}, or {self.least or 'none'} with a card that {gives}"
        return f"{lands}, counting up to {least - self.least} of any card that {gives}"


def lands_of(catalog: Catalog) -> int:
    """The cards that can be played as lands that make mana. None are, if the list does not say."""
    try:
        if sources := mana_base(catalog).sources():
            return sources & catalog.of_deck(0)
    except DeckOddsError:
        pass
    marked = catalog.marked_type("land") or catalog.printed_tag("land")
    return marked.cards & catalog.of_deck(0) if marked and not marked.unsure else 0


def bottom_words(*, has_helpers: bool) -> str:
    last = ", sparing cheap sources of mana" * has_helpers
    return f"lands beyond {LANDS_KEPT}, then the dearest spell{last}"


def bottom_order(catalog: Catalog, lands: int, helpers: Collection[int] = ()) -> BottomOrder:
    """Of spells, those in more sets of `helpers` go later, so a landcycler outlasts a two-drop.

    Of lands, the commonest goes first, as it is the likeliest to have a twin in the hand.
    """
    ranking = [card for card in dearest_first(catalog) if not lands >> card & 1]
    ranking.sort(key=lambda card: sum(cards >> card & 1 for cards in helpers))
    ranking += sorted(members(lands), key=lambda card: -catalog.cards[card].count)
    return BottomOrder((BottomStep(lands, ((lands, LANDS_KEPT),)),), tuple(ranking))
