"""A question with the words taken out: integer expressions over counts of cards in places.

Conditions are formulas whose value is 0 or 1. A set of cards is a bit mask over a Catalog, and a
place is an index into a Deal's places, so one formula serves every hand size and turn.
Formulas compare by identity, which makes them cheap keys for caches.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Literal


@dataclass(frozen=True, slots=True, eq=False)
class Count:
    """How many of these cards are in a place."""

    cards: int
    place: int


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    """Whether a place holds a different card for each role. A role is a set of cards."""

    roles: tuple[int, ...]
    place: int


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """The cards dealt from a place, in order, up to the nth of these. That card must exist."""

    cards: int
    nth: int
    place: int


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    """A constant plus each formula times its coefficient."""

    terms: "tuple[tuple[int, Formula], ...]"
    constant: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class AtLeast:
    value: "Formula"
    bound: int


@dataclass(frozen=True, slots=True, eq=False)
class Lookup:
    """An entry of a table. The index must lie inside it on every deal.

    With weights of 2^rank, the index is a suit's holding, so any bridge evaluator is four of these.
    """

    table: tuple[int, ...]
    index: "Formula"


Operator = Literal["and", "or", "not", "product", "min", "max", "if", "quotient"]


@dataclass(frozen=True, slots=True, eq=False)
class Apply:
    """An operator on formulas. `and`, `or`, `not` and the first part of `if` take conditions.

    A quotient of two parts is rounded towards zero, and is 0 if the divisor is.
    """

    operator: Operator
    parts: "tuple[Formula, ...]"


_MIRROR = str.maketrans("<>", "><")

_Leaf = Count | Match | Position
Formula = _Leaf | Sum | AtLeast | Lookup | Apply


def constant(value: int) -> Formula:
    return Sum((), value)


def total(terms: Iterable[tuple[int, Formula]], plus: int = 0) -> Formula:
    """A Sum, with sums among its terms flattened."""
    flat: list[tuple[int, Formula]] = []
    for factor, term in terms:
        if isinstance(term, Sum):
            plus += factor * term.constant
            flat += [(factor * inner, part) for inner, part in term.terms if factor]
        elif factor:
            flat.append((factor, term))
    if len(flat) == 1 and flat[0][0] == 1 and not plus:
        return flat[0][1]
    return Sum(tuple(flat), plus)


def all_of(parts: Iterable[Formula]) -> Formula:
    return _joined("and", tuple(parts))


def any_of(parts: Iterable[Formula]) -> Formula:
    return _joined("or", tuple(parts))


def _joined(operator: Operator, parts: tuple[Formula, ...]) -> Formula:
    return parts[0] if len(parts) == 1 else Apply(operator, parts)


def negation(condition: Formula) -> Formula:
    return Apply("not", (condition,))


def choice(condition: Formula, then: Formula, otherwise: Formula) -> Formula:
    return Apply("if", (condition, then, otherwise))


def between(low: int, value: Formula, high: int) -> Formula:
    return all_of([AtLeast(value, low), negation(AtLeast(value, high + 1))])


def compare(left: Formula, comparison: str, right: Formula) -> Formula:
    """`left < right` and the like, in terms of AtLeast."""
    if isinstance(left, Sum) and not left.terms:
        left, comparison, right = right, comparison.translate(_MIRROR), left
    if isinstance(right, Sum) and not right.terms:
        value, bound = left, right.constant
    else:
        value, bound = total([(1, left), (-1, right)]), 0
    match comparison:
        case ">=":
            return AtLeast(value, bound)
        case ">":
            return AtLeast(value, bound + 1)
        case "<":
            return negation(AtLeast(value, bound))
        case "<=":
            return negation(AtLeast(value, bound + 1))
        case "==":
            return between(bound, value, bound)
    return negation(between(bound, value, bound))


def enough_for(roles: Sequence[int], place: int) -> list[Formula]:
    """Hall's conditions for a Match: each group of roles has as many cards as it needs."""
    needs, wanted = Counter(roles), dict[int, int]()
    for size in range(1, len(needs) + 1):
        for group in combinations(needs, size):
            cards = reduce(or_, group)
            wanted[cards] = max(wanted.get(cards, 0), sum([needs[role] for role in group]))
    return [AtLeast(Count(cards, place), need) for cards, need in wanted.items()]


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Apply):
        return formula.parts
    if isinstance(formula, AtLeast):
        return (formula.value,)
    if isinstance(formula, Lookup):
        return (formula.index,)
    if isinstance(formula, Sum):
        return tuple([term for _, term in formula.terms])
    return ()


def parts_first(formula: Formula) -> list[Formula]:
    """Each part once, after all of its own parts."""
    order: dict[Formula, None] = {}
    waiting = [(formula, False)]
    while waiting:
        part, is_ready = waiting.pop()
        if is_ready:
            order.setdefault(part)
        elif part not in order:
            waiting += [(part, True), *((inner, False) for inner in parts_of(part))]
    return list(order)


def leaves(formula: Formula) -> Iterator[_Leaf]:
    """The parts that look at cards, each once."""
    seen, stack = {formula}, [formula]
    while stack:
        part = stack.pop()
        if isinstance(part, _Leaf):
            yield part
            continue
        for inner in parts_of(part):
            if inner not in seen:
                seen.add(inner)
                stack.append(inner)


def substituted(formula: Formula, changes: Mapping[Formula, Formula]) -> Formula:
    """The formula with some of its parts replaced. Parts that are shared stay so."""
    done, waiting = dict(changes), [formula]
    while waiting:
        part = waiting[-1]
        if part not in done and (first := [each for each in parts_of(part) if each not in done]):
            waiting += first
            continue
        if waiting.pop() not in done:
            done[part] = _with_parts(part, tuple([done[each] for each in parts_of(part)]))
    return done[formula]


def _with_parts(formula: Formula, parts: tuple[Formula, ...]) -> Formula:
    if parts == parts_of(formula):
        return formula
    if isinstance(formula, Apply):
        return Apply(formula.operator, parts)
    if isinstance(formula, AtLeast):
        return AtLeast(parts[0], formula.bound)
    if isinstance(formula, Lookup):
        return Lookup(formula.table, parts[0])
    assert isinstance(formula, Sum)
    factors = [factor for factor, _ in formula.terms]
    return Sum(tuple(zip(factors, parts, strict=True)), formula.constant)


def conjuncts(condition: Formula) -> list[Formula]:
    """Conditions that all hold exactly when this one does."""
    return _pieces(condition, every=True, opposite=False)


def disjuncts(condition: Formula) -> list[Formula]:
    """Conditions of which some hold exactly when this one does."""
    return _pieces(condition, every=False, opposite=False)


def _pieces(condition: Formula, *, every: bool, opposite: bool) -> list[Formula]:
    found: list[Formula] = []
    seen, waiting = set(), [(condition, opposite)]
    while waiting:
        part, opposite = entry = waiting.pop()
        if entry in seen:
            continue
        seen.add(entry)
        joint, extreme = ("and", "min") if every != opposite else ("or", "max")
        match part:
            case Apply("not", (inner,)):
                waiting.append((inner, not opposite))
            case Apply(operator, parts) if operator == joint:
                waiting += [(each, opposite) for each in reversed(parts)]
            case AtLeast(Apply(operator, parts), bound) if operator == extreme:
                waiting += [(AtLeast(each, bound), opposite) for each in reversed(parts)]
            case _:
                found.append(negation(part) if opposite else part)
    return found


def first_to_hold(conditions: Sequence[Formula]) -> Formula:
    """The index of the first condition that holds, or their number if none does."""
    none = constant(len(conditions))
    indices = [choice(each, constant(at), none) for at, each in enumerate(conditions)]
    return Apply("min", (none, *indices))


def places_of(formula: Formula) -> set[int]:
    return {leaf.place for leaf in leaves(formula)}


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


def only_rises(formula: Formula) -> bool:
    """Whether no card can lower its value. It errs towards no."""
    return not any(
        isinstance(part, Lookup)
        or (isinstance(part, Apply) and part.operator not in ("and", "or", "min", "max"))
        or (isinstance(part, Sum) and any(factor < 0 for factor, _ in part.terms))
        for part in parts_first(formula)
    )
