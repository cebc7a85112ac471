"""The rows of bridge's tables."""

from dataclasses import dataclass
from fractions import Fraction

from deckodds.bridge.theory.breaks import Break, Lengths
from deckodds.bridge.theory.hands import written
from deckodds.model.results import Chance, KeyRow


@dataclass(frozen=True, kw_only=True, repr=False)
class Row(KeyRow):
    """A chance, with whichever further figures its table has."""

    missing: int | None = None  # The cards of the suit that the hidden hands hold.
    count: int | Fraction | None = None  # The hands that fit; or, in `counts`, the odds to 1.
    cases: int | None = None
    specific: Chance | None = None  # The chance of one case, where all are equally likely.
    any_order: Chance | None = None  # The chance of these lengths, whichever hand has which.
    at_least: Chance | None = None
    at_most: Chance | None = None
    both: Chance | None = None
    either: Chance | None = None


@dataclass(frozen=True, kw_only=True)
class CountRow:
    key: str
    count: int


def split_key(lengths: Lengths) -> str:
    return " and ".join(map(written, lengths))


def break_row(patterns: Lengths, found: Break, *, alike: bool, missing: int | None = None) -> Row:
    """`alike` says that the break's cases are equally likely."""
    return Row(
        key=split_key(patterns),
        fraction=found.chance,
        missing=missing,
        cases=found.cases,
        specific=Chance(fraction=found.chance / found.cases) if alike else None,
    )
