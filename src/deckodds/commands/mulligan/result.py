"""What `mulligan` returns."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from deckodds.model.frozen import Frozen
from deckodds.model.results import Chance, Keys, QuestionResult


class Spare(Frozen):
    """Cards to put on the bottom after a mulligan."""

    cards: str
    beyond: int  # Keep this many of them, and put back only the extra copies.


class CardAdvice(Frozen):
    """In a partial mulligan: keep these copies of a card if any of the rules holds."""

    cards: str
    first: int
    last: int
    keep: tuple[str, ...]


class PolicyRow(Frozen):
    """What to keep after a given number of mulligans."""

    mulligans: int  # Those taken before this hand.
    size: int
    reached: Chance
    kept: Chance | Any  # None for a partial mulligan that is simulated.
    chance: Chance
    keep: tuple[str, ...]  # Keep it if any of these holds.
    bottom: tuple[Spare, ...]
    cards: tuple[CardAdvice, ...]


class HandRow(Frozen):
    """The verdict on the held hand, if it is seen after so many mulligans."""

    json = Keys(if_any=("difference", "difference_interval"))

    mulligans: int
    size: int
    decision: str
    keep: Chance
    mulligan: Chance | None
    put_back: Mapping[str, int]
    # If it is simulated: the lead of keeping, after any price, and its 95% interval.
    difference: float | None = None
    difference_interval: tuple[float, float] | None = None


class MulliganResult(Chance, QuestionResult):
    view = "deckodds.commands.mulligan.view"
    json = Keys(
        if_any=("by_keep", "card_price", "difference_intervals", "shorthand", "hand", "hold")
    )

    kind: str
    never: Chance
    by_rules: Chance | Any  # None for a partial mulligan that is simulated.
    by_keep: Chance | None  # Under the player's own rules.
    policy: tuple[PolicyRow, ...]
    hand: Mapping[str, int] | None = None
    hold: tuple[HandRow, ...] = ()
    card_price: float | None = None
    # If it is simulated: the 95% interval of each of those chances, less the policy's.
    difference_intervals: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    shorthand: Mapping[str, str] = field(default_factory=dict)  # Words for long sets in the rules.
