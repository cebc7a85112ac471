"""A formula cut into parts that look only at ranks, parts that look at suits, and the rest.

The parts are evaluated on arrays of deals. What joins them is the outline, which is evaluated once
for each different set of their values.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.poker.counting.layout import Layout
from deckodds.poker.vocabulary import StraightFlush

_MOST_ROLES = 4
_LARGEST = 2**20  # Of the value of a part.


class Needs(Flag):
    """What it takes to evaluate a formula."""

    NOTHING = 0
    RANKS = auto()
    SUITS = auto()
    RUNS = auto()  # A straight flush depends on the ranks and the suits together.
    PYTHON = auto()  # Arrays have no such operator, or cannot hold such values.


class Facts(NamedTuple):
    needs: Needs
    low: int  # The bounds mean nothing if it needs Python.
    high: int
    piles: int  # A bit for each pile that it looks at.


class UnsuitedError(Exception):
    """The formula cannot be counted by patterns of ranks and suits."""


class Outline:
    """`formula` has the value of the formula that was given, with whatever is certain folded.

    Its counts are only of dealt cards, and the `place` of each is a bit mask of the layout's piles.
    """

    def __init__(self, formula: f.Formula, layout: Layout) -> None:
        self._layout = layout
        self.facts: dict[f.Formula, Facts] = {}
        self._simple: dict[f.Formula, f.Formula] = {}
        self._counts: dict[tuple[int, int], f.Formula] = {}
        self._true = self._constant(1)
        self.formula = self._simplified(formula)
        found: dict[Needs, list[f.Formula]] = {each: [] for each in Needs}
        reached = [self.formula]
        for part in reached:
            needs = self.facts[part].needs
            if needs in (Needs.RANKS, Needs.SUITS) or isinstance(part, StraightFlush):
                found[needs].append(part)
            else:
                reached += [each for each in dict.fromkeys(f.parts_of(part)) if each not in reached]
        self.by_ranks, self.by_suits = found[Needs.RANKS], found[Needs.SUITS]
        self.runs = [part for part in found[Needs.RUNS] if isinstance(part, StraightFlush)]

    def hopeful(self, known: int, skip: int | None) -> f.Formula:
        """A condition on the ranks in the `known` piles. Where it fails, the value is `skip`."""
        match self.formula:
            case f.Apply("if", (condition, _, f.Sum((), otherwise))) if otherwise == skip:
                return self._may_be(condition, True, known, {})
            case f.Apply("and" | "or" | "not") | f.AtLeast() if skip == 0:
                return self._may_be(self.formula, True, known, {})
        return self._true

    def _may_be(
        self, part: f.Formula, truth: bool, known: int, seen: dict[object, f.Formula]
    ) -> f.Formula:
        """A condition that holds wherever the part could still have this truth value."""
        if (part, truth) in seen:
            return seen[part, truth]
        facts, operator = self.facts[part], isinstance(part, f.Apply) and part.operator
        if facts.needs in Needs.RANKS and not facts.piles & ~known:
            test = part if operator in ("and", "or", "not") else self._at_least(part, 1)
            found = test if truth else self._negation(test)
        elif isinstance(part, StraightFlush):
            found = self._may_be(self._straight(part), True, known, seen) if truth else self._true
        elif operator == "not":
            found = self._may_be(f.parts_of(part)[0], not truth, known, seen)
        elif operator in ("and", "or"):
            parts = [self._may_be(each, truth, known, seen) for each in f.parts_of(part)]
            found = self._junction("and" if (operator == "and") == truth else "or", parts)
        else:
            found = self._true
        seen[part, truth] = found
        return found

    def _straight(self, flush: StraightFlush) -> f.Formula:
        has = [
            self._at_least(self._count(each, flush.place), 1) for each in self._layout.grid.ranks
        ]
        runs = [self._junction("and", [has[rank] for rank in run]) for run in flush.runs]
        return self._junction("or", runs)

    def _simplified(self, formula: f.Formula) -> f.Formula:
        if formula not in self._simple:
            self._simple[formula] = self._rebuilt(formula)
        return self._simple[formula]

    def _rebuilt(self, formula: f.Formula) -> f.Formula:
        if isinstance(formula, StraightFlush):
            most = int(self._layout.cards_in(formula.place) >= 5 and bool(formula.runs))
            piles = self._layout.piles_in(formula.place)
            return self._noted(formula, Facts(Needs.RUNS, 0, most, piles))
        parts = [self._simplified(each) for each in f.parts_of(formula)]
        match formula:
            case f.Count(cards, place):
                return self._count(cards, place)
            case f.Match(roles, place) if len(set(roles)) <= _MOST_ROLES:
                return self._simplified(f.all_of(f.enough_for(roles, place)))
            case f.Sum(terms, plus):
                return self._total(zip([factor for factor, _ in terms], parts, strict=True), plus)
            case f.AtLeast(_, bound):
                return self._at_least(parts[0], bound)
            case f.Apply("not"):
                return self._negation(parts[0])
            case f.Apply("and" | "or" as operator):
                return self._junction(operator, parts)
            case f.Apply("min" | "max" as operator):
                pick = min if operator == "min" else max
                lows, highs = zip(*(self.facts[each][1:3] for each in parts), strict=True)
                return self._joined(f.Apply(operator, tuple(parts)), pick(lows), pick(highs))
            case f.Apply(operator):
                return self._joined(f.Apply(operator, tuple(parts)), None, None)
            case f.Lookup(table):
                return self._joined(f.Lookup(table, parts[0]), None, None)
        raise UnsuitedError

    def _count(self, cards: int, place: int) -> f.Formula:
        layout = self._layout
        dealt = self._dealt(cards & layout.deck, layout.piles_in(place))
        return self._total([(1, dealt)], (layout.held_in(place) & cards).bit_count())

    def _dealt(self, cards: int, piles: int) -> f.Formula:
        if (cards, piles) not in self._counts:
            deck, size = self._layout.deck, self._layout.size_of(piles)
            splits = any(f.splits([cards], rank & deck) for rank in self._layout.grid.ranks)
            low, high = max(0, size - (deck & ~cards).bit_count()), min(size, cards.bit_count())
            facts = Facts(Needs.SUITS if splits else Needs.RANKS, low, high, piles)
            self._counts[cards, piles] = self._noted(f.Count(cards, piles), facts)
        return self._counts[cards, piles]

    def _cancelled(self, terms: Iterable[tuple[int, f.Formula]]) -> list[tuple[int, f.Formula]]:
        """Counts of the same cards are joined: a hand less its hole cards is just the board."""
        weights, piles, others = Counter[tuple[int, int]](), Counter[tuple[int, int]](), []
        for factor, part in terms:
            if isinstance(part, f.Count):
                weights.update({(part.cards, pile): factor for pile in members(part.place)})
            else:
                others.append((factor, part))
        for (cards, pile), factor in weights.items():
            piles[factor, cards] |= 1 << pile
        return [(n, self._dealt(cards, each)) for (n, cards), each in piles.items()] + others

    def _total(self, terms: Iterable[tuple[int, f.Formula]], plus: int) -> f.Formula:
        flat = f.total(terms, plus)
        if isinstance(flat, f.Sum):
            flat = f.total(self._cancelled(flat.terms), flat.constant)
        if not isinstance(flat, f.Sum):
            return flat
        groups = self._grouped([part for _, part in flat.terms])
        if len(groups) > 1:
            sums = [self._sum(f.Sum(tuple(flat.terms[at] for at in group))) for group in groups]
            flat = f.Sum(tuple((1, each) for each in sums), flat.constant)
        return self._sum(flat)

    def _sum(self, formula: f.Sum) -> f.Formula:
        ends = [sorted(factor * end for end in self.facts[p][1:3]) for factor, p in formula.terms]
        low, high = (formula.constant + sum(each[at] for each in ends) for at in (0, 1))
        return self._joined(formula, low, high)

    def _at_least(self, value: f.Formula, bound: int) -> f.Formula:
        _, low, high, _ = self.facts[value]
        if isinstance(value, f.Sum) and len(value.terms) == 1 and value.terms[0][0] == 1:
            return self._at_least(value.terms[0][1], bound - value.constant)
        is_known = Needs.PYTHON not in self.facts[value].needs
        if is_known and not low < bound <= high:
            return self._constant(int(bound <= low))
        return self._joined(f.AtLeast(value, bound), 0, 1)

    def _negation(self, part: f.Formula) -> f.Formula:
        if not self.facts[part].needs:
            return self._constant(1 - self.facts[part].low)
        return self._joined(f.negation(part), 0, 1)

    def _junction(self, operator: f.Operator, parts: Sequence[f.Formula]) -> f.Formula:
        """Neighbours that need the same become one part, so that the outline has few."""
        decisive, kept = int(operator == "or"), list[f.Formula]()
        for part in parts:
            needs, low, _, _ = self.facts[part]
            if not needs and low == decisive:
                return part
            is_alike = type(part) is f.Apply and part.operator == operator
            if is_alike and needs not in (Needs.RANKS, Needs.SUITS):
                kept += f.parts_of(part)
            elif needs:
                kept.append(part)
        groups = self._grouped(kept)
        if len(groups) > 1:
            kept = [self._junction(operator, [kept[at] for at in group]) for group in groups]
        if len(kept) < 2:
            return kept[0] if kept else self._constant(1 - decisive)
        return self._joined(f.Apply(operator, tuple(kept)), 0, 1)

    def _grouped(self, parts: Sequence[f.Formula]) -> list[list[int]]:
        """The indices of the parts that need only ranks, of those for suits, and of each other."""
        groups: dict[object, list[int]] = {}
        for at, part in enumerate(parts):
            needs = self.facts[part].needs
            groups.setdefault(needs if needs in (Needs.RANKS, Needs.SUITS) else at, []).append(at)
        return list(groups.values())

    def _joined(self, formula: f.Formula, low: int | None, high: int | None) -> f.Formula:
        """Note what a formula needs, going by its parts. With no bounds, it needs Python."""
        needs, piles = Needs.NOTHING, 0
        for part in f.parts_of(formula):
            needs, piles = needs | self.facts[part].needs, piles | self.facts[part].piles
        if low is not None and low == high and Needs.PYTHON not in needs:
            return self._constant(low)
        if low is None or high is None or max(-low, high) > _LARGEST or Needs.PYTHON in needs:
            needs, low, high = needs | Needs.PYTHON, -_LARGEST, _LARGEST
        self.facts[formula] = Facts(needs, low, high, piles)
        return formula

    def _noted(self, formula: f.Formula, facts: Facts) -> f.Formula:
        if facts.low == facts.high:
            return self._constant(facts.low)
        self.facts[formula] = facts
        return formula

    def _constant(self, value: int) -> f.Formula:
        formula = f.constant(value)
        self.facts[formula] = Facts(Needs.NOTHING, value, value, 0)
        return formula
