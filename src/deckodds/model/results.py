"""Answers. Their attributes are the keys of their JSON."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from deckodds.model import figures, lazy


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a question was understood."""

    question: str  # In the question language, with every place spelt out.
    terms: tuple[str, ...] = ()  # What its names and places stand for.
    deal: tuple[str, ...] = ()  # The deck, and how it is dealt.
    game: str | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """What every command returns."""

    view: ClassVar[str]  # The module below `deckodds.report` that shows it.

    notes: tuple[str, ...] = ()  # Remarks on the input, which a terminal shows beside the answer.

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(lazy.load(lazy.services["json"])(self))

    def __str__(self) -> str:
        """What the command line prints."""
        return str(lazy.load(lazy.services["text"])(self))


@dataclass(frozen=True, kw_only=True)
class Chance:
    fraction: Fraction

    @property
    def method(self) -> str:
        return "exact"

    @property
    def probability(self) -> float:
        """The nearest float, except that only a certainty is 1 and only an impossibility 0."""
        if 0 < self.fraction < 1:
            return min(max(float(self.fraction), math.ulp(0)), math.nextafter(1, 0))
        return float(self.fraction)

    @property
    def odds(self) -> str:
        return figures.odds(self.fraction)

    def parts(self) -> dict[str, Any]:
        """The fields that make this chance, for building a row or an answer around it."""
        return {each.name: getattr(self, each.name) for each in fields(Chance)}

    def __repr__(self) -> str:
        label = "".join(f"{getattr(self, key)}: " for key in ("key", "value") if hasattr(self, key))
        return f"<{type(self).__name__} {label}{figures.percent(self.fraction)}, {self.method}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class ValueRow(Chance):
    value: int | Fraction


@dataclass(frozen=True, kw_only=True, repr=False)
class KeyRow(Chance):
    key: str


@dataclass(frozen=True, kw_only=True)
class Distribution:
    """The chance of each value that a number can take."""

    ways: Mapping[int | Fraction, int] = field(repr=False)

    @property
    def method(self) -> str:
        return "exact"

    @cached_property
    def distribution(self) -> tuple[ValueRow, ...]:
        total = sum(self.ways.values())
        return tuple(
            ValueRow(value=value, fraction=Fraction(self.ways[value], total))
            for value in sorted(self.ways)
        )

    @cached_property
    def at_least(self) -> tuple[ValueRow, ...]:
        """For each value, the chance of that or more."""
        rows, total = [], sum(self.ways.values())
        left = total
        for value in sorted(self.ways):
            rows.append(ValueRow(value=value, fraction=Fraction(left, total)))
            left -= self.ways[value]
        return tuple(rows)

    def chance_of_any(self) -> Chance:
        """For a count: the chance of at least one."""
        return Chance(fraction=1 - Fraction(self.ways.get(0, 0), sum(self.ways.values())))

    def spread(self) -> dict[str, Any]:
        """The fields that make this distribution, for building an answer around it."""
        return {each.name: getattr(self, each.name) for each in fields(Distribution)}

    def _moment(self, power: int) -> Fraction:
        weighted = sum(value**power * ways for value, ways in self.ways.items())
        return Fraction(weighted) / sum(self.ways.values())

    @property
    def mean_fraction(self) -> Fraction:
        return self._moment(1)

    @property
    def mean(self) -> float:
        return float(self.mean_fraction)

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self._moment(2) - self._moment(1) ** 2)


@dataclass(frozen=True, kw_only=True)
class TurnRow:
    turn: int
    play: Chance | Distribution
    draw: Chance | Distribution


@dataclass(frozen=True, kw_only=True)
class Answer(Result):
    """What `ask` returns."""

    view = "answers"

    reading: Reading
    sample_space: int | None = field(default=None, repr=False)  # Equally likely deals.
    given: Chance | None = None  # The chance of the condition after `given`.


@dataclass(frozen=True, kw_only=True, repr=False)
class ChanceAnswer(Chance, Answer):
    """The answer to a condition."""


@dataclass(frozen=True, kw_only=True)
class NumberAnswer(Distribution, Answer):
    """The answer to a number."""


@dataclass(frozen=True, kw_only=True, repr=False)
class CountAnswer(Chance, NumberAnswer):
    """The answer to a bare count: its distribution, and as a chance, that of at least one."""


@dataclass(frozen=True, kw_only=True)
class TurnsAnswer(Answer):
    rows: tuple[TurnRow, ...]


@dataclass(frozen=True, kw_only=True)
class CasesAnswer(Answer):
    rows: tuple[KeyRow, ...]
