"""From a Formula to a residual over counters: weighted sums of the cards in piles."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import gcd

from deckodds.exact import residuals as ops
from deckodds.exact.matching import FILLED, HOPELESS, Matcher
from deckodds.exact.residuals import Algebra, Node
from deckodds.model.cards import members
from deckodds.model.deal import Pile, Pool
from deckodds.model.formula import Apply, AtLeast, Count, Formula, Lookup, Match, Sum, enough_for
from deckodds.model.run import Budget

Term = tuple[int, int, int]  # A set of piles in one pool, a set of cards, and their weight.
Counter = tuple[Term, ...]

_OPERATORS = {
    "and": ops.ALL,
    "or": ops.ANY,
    "not": ops.NOT,
    "product": ops.PRODUCT,
    "min": ops.MIN,
    "max": ops.MAX,
    "if": ops.IF,
    "quotient": ops.QUOTIENT,
}
_FEW_ROLES = 3  # Up to here, Hall's seven inequalities are cheaper than a Matcher.
_STATE_BITS = 30
_WIDE = 2000  # Bits of registers.


@dataclass(frozen=True, slots=True)
class Counted:
    """A leaf that follows a counter: a test of `counter >= bound`, or else the counter's value."""

    counter: Counter
    bound: int | None


@dataclass(frozen=True, slots=True)
class Matched:
    """A leaf that follows a Matcher."""

    matcher: Matcher
    start: int
    roles: tuple[int, ...]
    piles: int


class Lowering:
    """Simplifies a formula for one arrangement of piles.

    Sizes matter only where a pile is a whole pool or is drawn with replacement, so the result
    usually serves every size of hand.
    """

    def __init__(self, pools: Sequence[Pool], piles: Sequence[Pile], budget: Budget) -> None:
        self.algebra = Algebra()
        self.leaves: dict[Node, Counted | Matched] = {}
        self._pools, self._piles, self._budget = pools, piles, budget
        self._by_meaning: dict[object, Node] = {}
        self._lowered: dict[Formula, Node] = {}
        self._copies: dict[tuple[int, int], int] = {}
        self._present = [sum([1 << i for i, n in enumerate(pool.copies) if n]) for pool in pools]
        self._known: dict[int, list[int]] = {}  # For each place, the pools wholly in it.
        self._unknown: dict[int, dict[int, int]] = {}  # For each place and pool, a set of piles.
        for index, pile in enumerate(piles):
            whole = is_whole(pools, pile)
            for place in members(pile.places):
                if whole:
                    self._known.setdefault(place, []).append(pile.pool)
                else:
                    by_pool = self._unknown.setdefault(place, {})
                    by_pool[pile.pool] = by_pool.get(pile.pool, 0) | 1 << index

    def lower(self, formula: Formula) -> Node:
        node = self._lowered.get(formula)
        if node is not None:
            return node
        if isinstance(formula, AtLeast):
            node = self._at_least(formula.value, formula.bound)
        elif isinstance(formula, Apply):
            node = self._apply(_OPERATORS[formula.operator], map(self.lower, formula.parts))
        elif isinstance(formula, Lookup):
            node = self.algebra.lookup(formula.table, self.lower(formula.index))
        elif isinstance(formula, Match):
            node = self._match(formula)
        else:
            node = self._total(*self._linear(formula))
        self._lowered[formula] = node
        return node

    def _apply(self, op: int, lowered: Iterable[Node]) -> Node:
        node = self.algebra.apply(op, list(lowered))
        if node.op == ops.ANY:
            return self._merge_sightings(node, [(part, part) for part in node.parts])
        if node.op == ops.ALL:
            negated = [(part, part.parts[0]) for part in node.parts if part.op == ops.NOT]
            return self._merge_sightings(node, negated)
        return node

    def _merge_sightings(self, node: Node, candidates: list[tuple[Node, Node]]) -> Node:
        """`a or b` asks for one card of a larger set, and `not a and not b` for none."""
        sightings = {part: seen for part, test in candidates if (seen := self.sighting(test))}
        if len(sightings) < 2:
            return node
        merged = self._test(_union([term for seen in sightings.values() for term in seen]), 1)
        if node.op == ops.ALL:
            merged = self.algebra.negation(merged)
        rest = [part for part in node.parts if part not in sightings]
        return self.algebra.junction(node.op, [merged, *rest])

    def sighting(self, node: Node) -> Counter:
        """The counter, if the node only asks whether any of its cards is there."""
        leaf = self.leaves.get(node)
        if isinstance(leaf, Counted) and leaf.bound == 1 and is_positive(leaf.counter):
            return leaf.counter
        return ()

    def _linear(self, formula: Formula) -> tuple[Counter, int, list[tuple[int, Node]]]:
        """A counter, a constant and other terms that add up to the formula."""
        weights: dict[tuple[int, int], int] = {}
        terms, plus = (formula.terms, formula.constant) if isinstance(formula, Sum) else (None, 0)
        others = []
        for factor, term in ((1, formula),) if terms is None else terms:
            if isinstance(term, Count):
                for pool in self._known.get(term.place, ()):
                    plus += factor * self._copies_in(pool, term.cards)
                for pool, piles in self._unknown.get(term.place, {}).items():
                    if cards := term.cards & self._present[pool]:
                        weights[piles, cards] = weights.get((piles, cards), 0) + factor
                continue
            node = self.lower(term)
            seen = self.sighting(node)
            if seen and self._bounds(seen)[1] == 1:  # "At least one" of one card is its count.
                weights[seen[0][:2]] = weights.get(seen[0][:2], 0) + factor
            else:
                others.append((factor, node))
        counter = tuple(sorted([(*key, weight) for key, weight in weights.items() if weight]))
        return counter, plus, others

    def _total(self, counter: Counter, plus: int, others: list[tuple[int, Node]]) -> Node:
        if counter:
            unit, counter = _in_lowest_terms(counter)
            others = [(unit, self._leaf(counter, None)), *others]
        return self.algebra.total(others, plus)

    def _at_least(self, formula: Formula, bound: int) -> Node:
        if isinstance(formula, Apply) and formula.operator in ("min", "max"):
            op = ops.ALL if formula.operator == "min" else ops.ANY
            return self._apply(op, [self._at_least(part, bound) for part in formula.parts])
        counter, plus, others = self._linear(formula)
        if others:
            return self.algebra.at_least(self._total(counter, plus, others), bound)
        return self._test(counter, bound - plus)

    def _test(self, counter: Counter, bound: int) -> Node:
        if not counter:
            return self.algebra.constant(int(bound <= 0))
        unit, counter = _in_lowest_terms(counter)
        if unit < 0:
            return self.algebra.negation(self._leaf(counter, bound // unit + 1))
        return self._leaf(counter, -(-bound // unit))

    def _leaf(self, counter: Counter, bound: int | None) -> Node:
        node = self._by_meaning.get((counter, bound))
        if node is not None:
            return node
        low, high, reach = self._bounds(counter)
        if bound is None:
            node = self.algebra.leaf(ops.VALUE, (2 * reach).bit_length(), low, high, bias=reach)
        elif low < bound <= high:
            node = self.algebra.leaf(ops.TEST, reach.bit_length(), 0, 1)
        else:
            return self.algebra.constant(int(bound <= low))
        self.leaves[node] = Counted(counter, bound)
        self._by_meaning[counter, bound] = node
        if self.algebra.width > _WIDE:  # Setting a machine up handles each leaf at that width.
            self._budget.hold(len(self.leaves) * self.algebra.width / 4)
            self._budget.spend(self.algebra.width / 80)
        return node

    def _bounds(self, counter: Counter) -> tuple[int, int, int]:
        """The least and the greatest value, and the most that a walk could add to its field."""
        low = high = reach = 0
        for piles, cards, weight in counter:
            pool = self._piles[piles.bit_length() - 1].pool
            if self._pools[pool].replace:
                most = sum([self._piles[index].size for index in members(piles)])
                reach += abs(weight) * most * cards.bit_count()
            else:
                most = self._copies_in(pool, cards)
                reach += abs(weight) * most * piles.bit_count()
            if weight > 0:
                high += weight * most
            else:
                low += weight * most
        return low, high, reach

    def _copies_in(self, pool: int, cards: int) -> int:
        count = self._copies.get((pool, cards))
        if count is None:
            count = self._copies[pool, cards] = self._pools[pool].copies_of(cards)
        return count

    def _match(self, match: Match) -> Node:
        """Roles that share no card are separate questions."""
        groups: list[tuple[int, dict[int, int]]] = []
        for role, need in Tally(match.roles).items():
            cards, needs = role, {role: need}
            for other in [group for group in groups if group[0] & role]:
                groups.remove(other)
                cards, needs = cards | other[0], other[1] | needs
            groups.append((cards, needs))
        return self._apply(ops.ALL, [self._fill(needs, match.place) for _, needs in groups])

    def _fill(self, needs: dict[int, int], place: int) -> Node:
        if len(needs) <= _FEW_ROLES:
            tests = enough_for(list(Tally(needs).elements()), place)
            return self._apply(ops.ALL, map(self.lower, tests))
        meaning = (frozenset(needs.items()), place)
        if meaning not in self._by_meaning:
            self._by_meaning[meaning] = self._matched(needs, place)
        return self._by_meaning[meaning]

    def _matched(self, needs: dict[int, int], place: int) -> Node:
        roles, unknown = tuple(needs), self._unknown.get(place, {})
        matcher = Matcher(list(needs.values()), self._budget)
        later = 0
        for pool in unknown:
            later |= roles_of(self._present[pool], roles)
        known = [
            (roles_of(1 << index, roles), self._pools[pool].copies[index])
            for pool in self._known.get(place, ())
            for index in members(self._present[pool])
        ]
        state = 0
        for fits, count, to_come in [*[(*each, -1) for each in known], (0, 0, later)]:
            state = matcher.step(state, fits, count, to_come)
            if state in (FILLED, HOPELESS):
                return self.algebra.constant(int(state == FILLED))
        node = self.algebra.leaf(ops.TEST, _STATE_BITS, 0, 1)
        self.leaves[node] = Matched(matcher, state, roles, sum(unknown.values()))
        return node


def is_whole(pools: Sequence[Pool], pile: Pile) -> bool:
    """Whether the pile is all of its pool, so that its contents are certain."""
    return pile.size == pools[pile.pool].size and not pools[pile.pool].replace


def is_positive(counter: Counter) -> bool:
    return min([weight for _, _, weight in counter]) > 0


def roles_of(cards: int, roles: Sequence[int]) -> int:
    return sum([1 << index for index, role in enumerate(roles) if role & cards])


def _union(terms: Iterable[Term]) -> Counter:
    by_piles: dict[int, int] = {}
    for piles, cards, _ in terms:
        by_piles[piles] = by_piles.get(piles, 0) | cards
    return tuple(sorted((piles, cards, 1) for piles, cards in by_piles.items()))


def _in_lowest_terms(counter: Counter) -> tuple[int, Counter]:
    """A unit, and the counter in that unit. A counter of negative weights turns positive."""
    weights = [weight for _, _, weight in counter]
    unit = gcd(*weights) * (-1 if max(weights) < 0 else 1)
    if unit == 1:
        return 1, counter
    return unit, tuple([(piles, cards, weight // unit) for piles, cards, weight in counter])
