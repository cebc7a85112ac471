"""What `ask` returns, for each kind of question."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Generic, TypeVar

from deckodds.model.frozen import Frozen
from deckodds.model.results import Chance, Distribution, KeyRow, Keys, QuestionResult

if TYPE_CHECKING:  # The standard TypeVar takes a default only from Python 3.13.
    import typing_extensions

    Figure = typing_extensions.TypeVar("Figure", covariant=True, default=Chance | Distribution)
else:
    Figure = TypeVar("Figure", covariant=True)


class TurnRow(Frozen, Generic[Figure]):
    """A chance or a distribution by one turn, on the play and on the draw."""

    turn: int
    play: Figure
    draw: Figure


class Answer(QuestionResult):
    """What `ask` returns."""

    view = "deckodds.commands.ask_view"
    json = Keys(if_any=("sample_space", "given"), digits=("sample_space",))

    sample_space: int | None = field(default=None, repr=False)  # Equally likely deals.
    given: Chance | None = None  # The chance of the condition after `given`.


class ChanceAnswer(Chance, Answer):
    """The answer to a condition."""


class NumberAnswer(Distribution, Answer):
    """The answer to a number."""


class CountAnswer(Chance, NumberAnswer):
    """The answer to a bare count: its distribution, and as a chance, that of at least one."""


class TurnsAnswer(Answer):
    """The answer with `turns=`: a row for each turn."""

    rows: tuple[TurnRow, ...]


class PointsRow(KeyRow):
    """A case of a game that counts points."""

    json = Keys(then=("mean_hcp",), never=("hcp",))

    hcp: Distribution | None  # In the deals of this case. None if it has none.

    @property
    def mean_hcp(self) -> float | None:
        return self.hcp.mean if self.hcp else None


class Overlap(Chance):
    """The chance that a deal fits two cases, of which the first takes precedence."""

    first: str
    second: str


class CasesAnswer(Answer):
    """The answer with `case=`: a row for each case, and a last one called "none"."""

    json = Keys(if_any=("example", "overlaps", "hcp_of"))

    rows: tuple[KeyRow, ...]
    example: Mapping[str, str] | None = None  # A deal that fits no case, by seat.
    overlaps: tuple[Overlap, ...] | None = None  # None if they were not worked out.
    hcp_of: str | None = None  # The seats whose points the rows have.
