"""Results, and the figures in them. Their attributes are the keys of their JSON."""

import math
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from deckodds.model import estimates, figures, lazy
from deckodds.model.estimates import Estimate, Estimator
from deckodds.model.frozen import Frozen
from deckodds.model.notes import respelt
from deckodds.model.option_names import Spelling, worded


class Keys(NamedTuple):
    """How a class's JSON differs from its fields. As `json`, it adds to those of the bases."""

    then: tuple[str, ...] = ()  # Fields and properties that come last, after any figure.
    if_any: tuple[str, ...] = ()  # Like those, but left out if they are None or empty.
    digits: tuple[str, ...] = ()  # Whole numbers as text, since they may be too large for a float.
    never: tuple[str, ...] = ()


class PlayedCard(Frozen):
    """What a card does when the deck is goldfished."""

    name: str
    steps: str  # As `effect=` takes them, or else a description.


class LeftOut(Frozen):
    """A part of a card that is not played."""

    name: str
    part: str
    needs_opponent: bool = False  # Or combat. Otherwise it could change the answer.


def unread_names(left_out: tuple[LeftOut, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.name for each in left_out if not each.needs_opponent))


NO_MULLIGAN, NOT_PLAYED = "with no mulligan", "counting draws alone"  # In a Reading's setting.


def going(*, second: bool) -> str:
    return "going second" if second else "going first"


class Reading(Frozen):
    """How a question was understood."""

    question: str  # In the question language, with every place spelt out.
    terms: tuple[str, ...] = ()  # What its names and places stand for.
    deal: tuple[str, ...] = ()  # The deck, and how it is dealt.
    game: str | None = None
    setting: tuple[str, ...] = ()  # What follows the question in a short answer: "going first".
    counts: str = ""  # In one sentence, how many cards its names stand for.
    played: tuple[PlayedCard, ...] | None = None  # None unless the deck is goldfished.
    left_out: tuple[LeftOut, ...] = ()
    mulligan_rate: "Chance | None" = None  # None without mulligans, as is `mean_hand`.
    mean_hand: float | None = None

    def __post_init__(self) -> None:
        _reword(self, worded)

    def __str__(self) -> str:
        """What JSON has under `reading`."""
        return self.question


class Result(Frozen):
    """What every command returns."""

    json = Keys(
        then=("notes",), never=("explain", "played", "left_out", "mulligan_rate", "mean_hand")
    )

    view: ClassVar[str]  # The module that shows it.

    notes: tuple[str, ...] = ()  # Remarks, which a terminal shows beside the answer.
    explain: bool = field(default=False, compare=False, repr=False)  # Whether it prints in full.

    def __post_init__(self) -> None:
        _reword(self, worded)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(lazy.load(lazy.services["json"])(self))

    def to_records(self) -> list[dict[str, Any]]:
        """The rows that `--csv` prints, as flat dicts. `pandas.DataFrame` takes the list."""
        return list(lazy.load(lazy.services["records"])(self))

    def __str__(self) -> str:
        """What the command line prints, with options named as Python's keywords."""
        return str(lazy.load(lazy.services["text"])(self))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """Notebooks show the text and the charts."""
        return dict(lazy.load(lazy.services["notebook"])(self))


class QuestionResult(Result):
    """A result that repeats its question as it was understood."""

    json = Keys(then=("reading", "details", "game"))

    reading: Reading

    @property
    def game(self) -> str | None:
        """The game whose rules were used, if any."""
        return self.reading.game

    @property
    def details(self) -> tuple[str, ...]:
        """What the question's names stand for, and how the deck was dealt."""
        return (*self.reading.terms, *self.reading.deal)

    @property
    def played(self) -> tuple[PlayedCard, ...] | Any:
        """With `goldfish=True`: what each card was read to do. Otherwise None."""
        return self.reading.played

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        """With `goldfish=True`: each part of a card that is not played."""
        return self.reading.left_out

    @property
    def unread(self) -> tuple[str, ...]:
        """With `goldfish=True`: cards that seem to make mana or find cards, but are not played."""
        return unread_names(self.left_out)

    @property
    def mulligan_rate(self) -> "Chance | Any":
        """With mulligans: the chance that the first hand is not kept whole. Otherwise None."""
        return self.reading.mulligan_rate

    @property
    def mean_hand(self) -> float | Any:
        """With mulligans: the mean number of cards kept. Otherwise None."""
        return self.reading.mean_hand


Worded = TypeVar("Worded", Reading, Result)


def spelt_for(interface: Spelling, value: Worded) -> Worded:
    """A copy of a result, or of a reading, whose texts name options as an interface does."""
    spelt = copy(value)
    _reword(spelt, lambda text: respelt(text, interface))
    for name, each in vars(value).items():
        if isinstance(each, Reading):
            vars(spelt)[name] = spelt_for(interface, each)
    return spelt


def _reword(value: Reading | Result, change: Callable[[str], str]) -> None:
    """Change each field that is a text, or a tuple of texts."""
    found = vars(value)
    for name, each in found.items():
        if isinstance(each, str):
            found[name] = change(each)
        elif type(each) is tuple and each and all(isinstance(line, str) for line in each):
            found[name] = tuple(map(change, each))


class _Figure(Frozen):
    """What a figure says of how it was found."""

    @property
    def _estimate(self) -> Estimate | None:
        raise NotImplementedError

    @property
    def method(self) -> str:
        return "simulated" if self._estimate else "exact"

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of a simulated figure."""
        return self._estimate and (self._estimate.low, self._estimate.high)

    @property
    def trials(self) -> int | None:
        return self._estimate and self._estimate.trials

    @property
    def seed(self) -> int | None:
        return self._estimate and self._estimate.seed

    @property
    def variance_reduction(self) -> bool:
        """Whether part of a simulated figure was counted exactly, to narrow its interval."""
        return bool(self._estimate and self._estimate.guided)

    @property
    def lower_bound(self) -> bool:
        """Whether this was simulated with a player whom the best play may beat."""
        return bool(self._estimate and self._estimate.lower_bound)


class Chance(_Figure):
    """A probability: an exact `fraction`, or else an `estimate` from a simulation."""

    json = Keys(if_any=("upper_bound",), never=("fraction", "estimate"))

    # None if simulated. `Any` stands for None, so that callers who count need not check for it.
    fraction: Fraction | Any = None
    estimate: Estimate | None = None
    # With `bound=True`: the chance for a player who sees the deck's order. Otherwise None.
    upper_bound: "Chance | Any" = None

    @property
    def _estimate(self) -> Estimate | None:
        return self.estimate

    @property
    def probability(self) -> float:
        """The nearest float, except that only a certainty is 1 and only an impossibility 0."""
        if self.estimate:
            return self.estimate.value
        if 0 < self.fraction < 1:
            return min(max(float(self.fraction), math.ulp(0)), math.nextafter(1, 0))
        return float(self.fraction)

    @property
    def odds(self) -> str:
        return estimates.odds(self.estimate) if self.estimate else figures.odds(self.fraction)

    def complement(self) -> "Chance":
        if self.estimate:
            return Chance(estimate=self.estimate.complement())
        return Chance(fraction=1 - self.fraction)

    def parts(self) -> dict[str, Any]:
        """The fields that make this chance, for building a row or an answer around it."""
        return {each.name: getattr(self, each.name) for each in fields(Chance)}

    def __repr__(self) -> str:
        label = "".join(f"{getattr(self, key)}: " for key in ("key", "value") if hasattr(self, key))
        shown = (
            estimates.percent(self.estimate) if self.estimate else figures.percent(self.fraction)
        )
        return f"<{type(self).__name__} {label}{shown}, {self.method}>"


class ValueRow(Chance):
    value: int | Fraction


class KeyRow(Chance):
    key: str


class Distribution(_Figure):
    """The chance of each value that a number can take.

    With a sample, `ways` are the trials that gave each value, and other values may be possible.
    """

    json = Keys(never=("ways", "sample"))

    ways: Mapping[int | Fraction, int] = field(repr=False)
    sample: Estimator | None = field(default=None, repr=False)

    @cached_property
    def _total(self) -> int:
        return sum(self.ways.values())

    def chance_of(self, ways: int) -> Chance:
        """The chance of an outcome that can happen in this many of the ways."""
        if self.sample:
            return Chance(estimate=self.sample.share(ways, self._total))
        return Chance(fraction=Fraction(ways, self._total))

    def _row(self, value: int | Fraction, ways: int) -> ValueRow:
        if self.sample:
            return ValueRow(value=value, estimate=self.sample.share(ways, self._total))
        return ValueRow(value=value, fraction=Fraction(ways, self._total))

    @cached_property
    def distribution(self) -> tuple[ValueRow, ...]:
        return tuple(self._row(value, self.ways[value]) for value in sorted(self.ways))

    @cached_property
    def at_least(self) -> tuple[ValueRow, ...]:
        """For each value, the chance of that or more."""
        rows, left = [], self._total
        for value in sorted(self.ways):
            rows.append(self._row(value, left))
            left -= self.ways[value]
        return tuple(rows)

    def chance_of_any(self) -> Chance:
        """For a count: the chance of at least one."""
        return self.chance_of(self._total - self.ways.get(0, 0))

    def spread(self) -> dict[str, Any]:
        """The fields that make this distribution, for building an answer around it."""
        return {each.name: getattr(self, each.name) for each in fields(Distribution)}

    def _moment(self, power: int) -> Fraction:
        weighted = sum(value**power * ways for value, ways in self.ways.items())
        return Fraction(weighted) / self._total

    @property
    def mean_fraction(self) -> Fraction | Any:
        """None if simulated."""
        return None if self.sample else self._moment(1)

    @property
    def mean(self) -> float:
        return float(self._moment(1))

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self._moment(2) - self._moment(1) ** 2)

    @cached_property
    def mean_estimate(self) -> Estimate | None:
        if self.sample is None:
            return None
        span = float(max(self.ways) - min(self.ways)) or 1
        return self.sample.mean(self.mean, self.standard_deviation**2, self._total, span)

    @property
    def mean_interval(self) -> tuple[float, float] | None:
        return self.mean_estimate and (self.mean_estimate.low, self.mean_estimate.high)

    @property
    def _estimate(self) -> Estimate | None:
        """In a result that is also a Chance, it is the chance's."""
        return self.mean_estimate
