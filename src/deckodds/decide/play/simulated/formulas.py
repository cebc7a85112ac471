"""Writing a problem's formulas into its Book, as lists of nodes that each follow their parts."""

from collections.abc import Sequence
from math import prod

from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.tables import UNLIMITED, Tables
from deckodds.model import formula as f
from deckodds.model.errors import LimitError
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.problem import Window

_OPERATORS = {
    "and": k.AND,
    "or": k.OR,
    "not": k.NOT,
    "product": k.PRODUCT,
    "min": k.LEAST,
    "max": k.MOST,
    "if": k.IF,
    "quotient": k.QUOTIENT,
}
_ZONES = {"held": k.HELD_ZONE, "play": k.PLAY_ZONE, "deck": k.DECK_ZONE}
_NOW = Window(0, UNLIMITED)  # A place that is never closed, for a test of the hand as it is.


class Formulas:
    def __init__(self, tables: Tables, play: CompiledRules, deck_size: int) -> None:
        self._tables, self._play, self._deck_size = tables, play, deck_size
        # For each class that the goal counts: the most copies that can make a difference to it.
        self.caps: dict[int, int] = {}
        self.counted_in_deck: set[int] = set()

    def add(self, formula: f.Formula | None, windows: Sequence[Window] | None = None) -> int:
        """With no windows, every place of the formula is the hand as it is when it is tested."""
        if formula is None:
            return k.NONE
        order = _parts_first(formula)
        bounds: dict[f.Formula, int] = {}  # Above this, no part tells a count's values apart.
        for part in order:
            for inner in f.parts_of(part):
                bound = max(part.bound, 0) if isinstance(part, f.AtLeast) else UNLIMITED
                bounds[inner] = max(bounds.get(inner, 0), bound)
        nodes: dict[f.Formula, int] = {}
        sizes: dict[f.Formula, int] = {}
        for part in order:
            if isinstance(part, f.Count | f.Match):
                window = windows[part.place] if windows is not None else _NOW
                kind, number = self._leaf(part, window, bounds.get(part, UNLIMITED))
            else:
                kind, number = self._operation(part)
            sizes[part] = self._size(part, [sizes[inner] for inner in f.parts_of(part)])
            terms = part.terms if isinstance(part, f.Sum) else [(1, p) for p in f.parts_of(part)]
            for factor, inner in terms:
                self._tables.row(part_node=nodes[inner], part_factor=factor)
            self._tables.close("parts", "part_node")
            nodes[part] = self._tables.row(node_kind=kind, node_number=number)
        return self._tables.close("nodes", "node_kind")

    def _operation(self, part: f.Formula) -> tuple[int, int]:
        if isinstance(part, f.Sum):
            return k.SUM, part.constant
        if isinstance(part, f.AtLeast):
            return k.AT_LEAST, max(-(2**62), min(part.bound, 2**62))
        if isinstance(part, f.Lookup):
            return k.LOOKUP, self._tables.listed(part.table)
        assert isinstance(part, f.Apply)
        return _OPERATORS[part.operator], 0

    def _size(self, part: f.Formula, parts: list[int]) -> int:
        """A bound on a part's value, which must fit in a machine's integer."""
        size = max(parts, default=self._deck_size)
        if isinstance(part, f.Sum):
            terms = zip(part.terms, parts, strict=True)
            size = abs(part.constant) + sum(abs(factor) * max(n, 1) for (factor, _), n in terms)
        elif isinstance(part, f.Lookup):
            size = max(map(abs, part.table))
        elif isinstance(part, f.AtLeast | f.Match):
            size = 1
        elif isinstance(part, f.Apply) and part.operator == "product":
            size = prod(parts)
        if size >= 2**62:
            message = "A number in this goal can pass 4e18, which is too large to simulate."
            raise LimitError(message, "Use smaller factors.")
        return size

    def _leaf(self, leaf: f.Count | f.Match, window: Window, cap: int) -> tuple[int, int]:
        roles = leaf.roles if isinstance(leaf, f.Match) else ()
        if window.first > window.last or (isinstance(leaf, f.Match) and not roles):
            return k.SUM, int(isinstance(leaf, f.Match) and not roles)
        sets = [
            self._classes(cards)
            for cards in ((leaf.cards,) if isinstance(leaf, f.Count) else roles)
        ]
        for card in {card for each in sets for card in each} if window != _NOW else ():
            if window.zone == "deck":
                self.counted_in_deck.add(card)
            else:
                self.caps[card] = max(self.caps.get(card, 0), len(roles) or cap)
        targets = self._tables.columns["target_class"]
        is_target = len(sets[0]) == 1 and sets[0][0] in targets
        first, *_ = [self._tables.listed(each, anew=bool(roles)) for each in sets]
        return k.LEAF, self._tables.row(
            leaf_set=first,
            leaf_roles=len(roles),
            leaf_first=window.first,
            leaf_last=window.last,
            leaf_zone=_ZONES[window.zone],
            leaf_cap=cap,
            leaf_target=targets.index(sets[0][0]) if is_target else k.NONE,
        )

    def _classes(self, cards: int) -> list[int]:
        return [at for at, each in enumerate(self._play.classes) if each & cards]


def _parts_first(formula: f.Formula) -> list[f.Formula]:
    """Each part once, after all of its own parts."""
    order: dict[f.Formula, None] = {}
    waiting = [(formula, False)]
    while waiting:
        part, is_ready = waiting.pop()
        if is_ready:
            order.setdefault(part)
        elif part not in order:
            waiting += [(part, True), *((inner, False) for inner in f.parts_of(part))]
    return list(order)


def only_rises(formula: f.Formula) -> bool:
    """Whether no card can lower its value. It errs towards no."""
    return not any(
        isinstance(part, f.Lookup)
        or (isinstance(part, f.Apply) and part.operator not in ("and", "or", "min", "max"))
        or (isinstance(part, f.Sum) and any(factor < 0 for factor, _ in part.terms))
        for part in _parts_first(formula)
    )


def cards_in_play(formulas: Sequence[f.Formula], windows: Sequence[Window]) -> int:
    """The cards that the formulas count in play."""
    found = 0
    for leaf in (leaf for formula in formulas for leaf in f.leaves(formula)):
        if windows[leaf.place].zone == "play":
            for cards in f.card_sets([leaf]):
                found |= cards
    return found
