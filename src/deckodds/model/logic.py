"""Taking conditions apart."""

from collections.abc import Sequence

from deckodds.model import formula as f


def conjuncts(condition: f.Formula) -> list[f.Formula]:
    """Conditions that all hold exactly when this one does."""
    return _pieces(condition, every=True, opposite=False)


def disjuncts(condition: f.Formula) -> list[f.Formula]:
    """Conditions of which some hold exactly when this one does."""
    return _pieces(condition, every=False, opposite=False)


def _pieces(condition: f.Formula, *, every: bool, opposite: bool) -> list[f.Formula]:
    found: list[f.Formula] = []
    seen, waiting = set(), [(condition, opposite)]
    while waiting:
        part, opposite = entry = waiting.pop()
        if entry in seen:
            continue
        seen.add(entry)
        joint, extreme = ("and", "min") if every != opposite else ("or", "max")
        match part:
            case f.Apply("not", (inner,)):
                waiting.append((inner, not opposite))
            case f.Apply(operator, parts) if operator == joint:
                waiting += [(each, opposite) for each in reversed(parts)]
            case f.AtLeast(f.Apply(operator, parts), bound) if operator == extreme:
                waiting += [(f.AtLeast(each, bound), opposite) for each in reversed(parts)]
            case _:
                found.append(f.negation(part) if opposite else part)
    return found


def first_to_hold(conditions: Sequence[f.Formula]) -> f.Formula:
    """The index of the first condition that holds, or their number if none does."""
    none = f.constant(len(conditions))
    indices = [f.choice(each, f.constant(at), none) for at, each in enumerate(conditions)]
    return f.Apply("min", (none, *indices))


def places_of(formula: f.Formula) -> set[int]:
    return {leaf.place for leaf in f.leaves(formula)}
