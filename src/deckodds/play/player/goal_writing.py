"""Writing formulas as the nodes that `goals` evaluates."""

from collections.abc import Mapping, Sequence
from math import prod

from deckodds.kernels.records import Rows, Span
from deckodds.model import formula as f
from deckodds.model.errors import LimitError
from deckodds.play.machine.tables import MOST_CARDS
from deckodds.play.machine.writing import TableWriter
from deckodds.play.player import goals as g
from deckodds.play.problem import Window

_OPERATORS = {
    "and": g.AND,
    "or": g.OR,
    "not": g.NOT,
    "product": g.PRODUCT,
    "min": g.LEAST,
    "max": g.MOST,
    "if": g.IF,
    "quotient": g.QUOTIENT,
}
_ZONES = {"held": g.HELD, "play": g.IN_PLAY, "deck": g.IN_DECK}
_NOW = Window(0, MOST_CARDS)  # A place that is never closed, for a test of the hand as it is.
_LARGEST = 2**62


class FormulaWriter:
    def __init__(self, tables: TableWriter) -> None:
        self._tables = tables
        self._nodes, self._parts = Rows[g.Node](), Rows[g.Part]()

    def formulas(self) -> g.Formulas:
        return g.Formulas(nodes=self._nodes, parts=self._parts)

    def add(
        self,
        formula: f.Formula | None,
        windows: Sequence[Window] | None = None,
        marks: Mapping[int, int] | None = None,
    ) -> Span:
        """With no windows, every place of the formula is the hand as it is when it is tested."""
        start, nodes, sizes = len(self._nodes), dict[f.Formula, int](), dict[f.Formula, int]()
        for part in () if formula is None else f.parts_first(formula):
            sizes[part] = _size(part, [sizes[inner] for inner in f.parts_of(part)])
            if isinstance(part, f.Count | f.Match):
                window = _NOW if windows is None else windows[part.place]
                node = self._leaf(part, window, marks or {})
            else:
                node = self._operation(part, nodes)
            nodes[part] = self._nodes.add(node)
        return Span(start=start, stop=len(self._nodes))

    def _operation(self, part: f.Formula, nodes: Mapping[f.Formula, int]) -> g.Node:
        terms = part.terms if isinstance(part, f.Sum) else [(1, p) for p in f.parts_of(part)]
        parts = [g.Part(node=nodes[inner], factor=factor) for factor, inner in terms]
        if isinstance(part, f.Sum):
            kind, number = g.SUM, part.constant
        elif isinstance(part, f.AtLeast):
            kind, number = g.AT_LEAST, max(-_LARGEST, min(part.bound, _LARGEST))
        elif isinstance(part, f.Lookup):
            kind, number = g.LOOKUP, 0
            parts += [g.Part(node=0, factor=entry) for entry in part.table]
        else:
            assert isinstance(part, f.Apply)
            kind, number = _OPERATORS[part.operator], 0
        return g.Node(kind=kind, number=number, parts=self._parts.span(parts))

    def _leaf(self, leaf: f.Count | f.Match, window: Window, marks: Mapping[int, int]) -> g.Node:
        roles = leaf.roles if isinstance(leaf, f.Match) else (leaf.cards,)
        if len(roles) > g.MOST_ROLES:
            raise LimitError(f"A simulated has(...) may have {g.MOST_ROLES} roles, and no more.")
        rules, is_empty = self._tables.rules, window.first > window.last
        sets = [self._tables.cards(0 if is_empty else rules.classes_of(cards)) for cards in roles]
        return g.Node(
            kind=g.MATCH if isinstance(leaf, f.Match) else g.COUNT,
            parts=self._parts.span([g.Part(node=each, factor=1) for each in sets]),
            zone=_ZONES[window.zone],
            first=window.first,
            last=window.last,
            first_mark=marks.get(window.first - 1, 0),
            last_mark=marks.get(window.last, 0),
        )


def _size(part: f.Formula, parts: list[int]) -> int:
    """A bound on a part's value, which must fit in a machine's integer."""
    size = max(parts, default=MOST_CARDS)
    if isinstance(part, f.Sum):
        terms = zip(part.terms, parts, strict=True)
        size = abs(part.constant) + sum(abs(factor) * max(n, 1) for (factor, _), n in terms)
    elif isinstance(part, f.Lookup):
        size = max(map(abs, part.table))
    elif isinstance(part, f.AtLeast | f.Match):
        size = 1
    elif isinstance(part, f.Apply) and part.operator == "product":
        size = prod(parts)
    if size >= _LARGEST:
        message = "A number in this goal can pass 4e18, which is too large to simulate."
        raise LimitError(message, "Use smaller factors.")
    return size
