"""What the next card of the board can do for a hand."""

from collections import Counter
from collections.abc import Sequence

from deckodds.poker.categories import Category, by_ranks
from deckodds.poker.strength import Variant, best_hand

_GROUPS = (Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND)


def is_the_boards(
    category: Category, card: int, hole: Sequence[int], board: Sequence[int], variant: Variant
) -> bool:
    """Whether the card lifts a hand to this category only as it would lift anybody's."""
    if category in _GROUPS:
        return all(card >> 2 != own >> 2 for own in hole)
    shared = [*board, card]
    if variant.hole_cards != 2:
        return False
    if len(shared) == 5:
        return best_hand((), shared, variant).strength.category is category
    return by_ranks(max(Counter(each >> 2 for each in shared).values())) is category


def standing(
    hole: Sequence[int], rivals: Sequence[Sequence[int]], board: Sequence[int], variant: Variant
) -> str:
    own = best_hand(hole, board, variant).strength
    best = max(best_hand(rival, board, variant).strength for rival in rivals)
    return "ahead" if own > best else "level" if own == best else "behind"
