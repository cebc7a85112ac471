"""Names for sets of cards, in the question language, so that advice can be typed back in."""

from collections.abc import Iterable
from functools import reduce
from operator import and_

from deckodds.model.cards import members, union
from deckodds.model.catalog import Catalog
from deckodds.question.lexer import typed


class Labels:
    def __init__(self, catalog: Catalog, sets: Iterable[tuple[str, int]], present: int) -> None:
        """`sets` are those that the player named. Only the `present` cards need be told apart."""
        self._catalog, self._present = catalog, present
        self.named = {cards & present: text for text, cards in reversed(list(sets))}
        self.named.pop(0, None)
        self._known = {
            tag.cards & present: self._word(tag.label, "tag") for tag in catalog.tags.values()
        }
        self._known |= {cards: self._name(cards) for cards in catalog.same_name(present)}
        self._known |= self.named

    def is_word(self, cards: int) -> bool:
        return cards in self._known

    def of(self, cards: int) -> str:
        return self._known.get(cards) or f"[{self._test(cards)}]"

    def _test(self, cards: int) -> str:
        parts = [each for each in self.named if not each & ~cards]
        if union(parts) == cards:
            return " or ".join(map(self._inner, parts[::-1]))
        for sets in (self.named, self._known):
            if test := self._as_intersection(cards, list(sets)):
                return test
        return " or ".join(map(self._name, self._catalog.same_name(cards)))

    def _as_intersection(self, cards: int, sets: list[int]) -> str:
        """The cards as a test like `a and not b` over these sets, or "" if there is none."""
        masks = {each: each for each in sets if not cards & ~each}
        masks |= {each: ~each for each in sets if not cards & each}
        if reduce(and_, masks.values(), self._present) != cards:
            return ""
        for each in list(masks)[::-1]:
            others = [mask for key, mask in masks.items() if key != each]
            if others and reduce(and_, others, self._present) == cards:
                del masks[each]
        return " and ".join(
            f"not {self._inner(key)}" if mask < 0 else self._inner(key)
            for key, mask in masks.items()
        )

    def _inner(self, cards: int) -> str:
        text = self._known[cards]
        return f"({text[1:-1]})" if text.startswith("[") else text

    def _name(self, cards: int) -> str:
        return self._word(self._catalog.cards[next(members(cards))].name, "name")

    def _word(self, label: str, kind: str) -> str:
        is_ambiguous = len(self._catalog.own_meanings(label)) > 1
        return f"{kind}:{typed(label)}" if is_ambiguous else typed(label)
