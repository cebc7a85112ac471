"""What `tune` returns for a goal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from deckodds.model.results import Chance, Keys, QuestionResult


@dataclass(frozen=True, kw_only=True, repr=False)
class Build(Chance):
    """One deck that was tried, and its chance."""

    json = Keys(then=("difference_interval",), if_any=("difference_interval",))

    counts: Mapping[str, int]
    size: int
    fill: int | None = None  # The cards that make up the size.
    difference_interval: tuple[float, float] | None = None  # If simulated: from the best deck.


@dataclass(frozen=True, kw_only=True)
class Margin:
    """The best deck with a copy more or fewer. None where there is no such deck."""

    name: str
    fewer: Chance | None
    more: Chance | None


@dataclass(frozen=True, kw_only=True)
class CurvePoint:
    counts: Mapping[str, int]
    probability: float


@dataclass(frozen=True, kw_only=True, repr=False)
class SwapRow(Chance):
    json = Keys(then=("difference", "difference_interval"), if_any=("difference_interval",))

    remove: tuple[str, ...]  # Any one of these.
    add: tuple[str, ...]
    difference: float
    difference_interval: tuple[float, float] | None = None  # If it is simulated.


@dataclass(frozen=True, kw_only=True)
class TuneResult(QuestionResult):
    view = "deckodds.commands.tune.view"
    json = Keys(
        if_any=("target", "reached", "swaps", "difference_interval"), digits=("decks", "tried")
    )

    best: Build
    proven: bool
    current: Chance | None
    decks: int
    tried: int
    varied: tuple[str, ...] = ()
    fill: str | None = None
    target: Fraction | None = None
    reached: bool | None = None
    runners_up: tuple[Build, ...] = ()
    margins: tuple[Margin, ...] = ()
    points: tuple[CurvePoint, ...] = field(default=(), repr=False)
    swaps: tuple[SwapRow, ...] | None = None
    cautions: tuple[str, ...] = ()  # What must be read with the headline.
    # If simulated: the best deck's lead over the list as it is.
    difference_interval: tuple[float, float] | None = None
