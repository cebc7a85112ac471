"""The sets of cards that some formulas tell apart."""

from collections.abc import Iterable

from deckodds.model.formula import Formula, Match, leaves


def card_sets(formulas: Iterable[Formula]) -> set[int]:
    return {
        cards
        for formula in formulas
        for leaf in leaves(formula)
        for cards in (leaf.roles if isinstance(leaf, Match) else (leaf.cards,))
    }


def splits(sets: Iterable[int], cards: int) -> bool:
    """Whether any of the sets has some of these cards, and not all."""
    return any(each & cards not in (0, cards) for each in sets)
