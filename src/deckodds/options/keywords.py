"""The types of the keywords that several Python functions share.

Each class here has the options of the request class that it is named after. A command's own
keywords are beside its request. A test keeps the two in step. None stands for an option left out.
"""

import os
from collections.abc import Mapping, Sequence, Set
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from deckodds.table.deck import Deck

if TYPE_CHECKING:
    from concurrent.futures import Executor

DeckLike: TypeAlias = Deck | str | os.PathLike[str]
Texts: TypeAlias = str | Sequence[str]
Cards: TypeAlias = str | Sequence[str] | Set[str]
Span: TypeAlias = str | range | Sequence[int]
Probability: TypeAlias = float | Fraction | str
Pile: TypeAlias = int | str | tuple[int, DeckLike]
Method: TypeAlias = Literal["auto", "exact", "simulate"] | str


class WorkerKeywords(TypedDict, total=False):
    workers: int | None
    cluster: str | None
    executor: "Executor | None"


class MethodKeywords(WorkerKeywords, total=False):
    method: Method | None
    budget: float | None
    trials: int | None
    precision: Probability | None
    seed: int | None


class BoundKeywords(MethodKeywords, total=False):
    bound: bool | None


class DeckKeywords(TypedDict, total=False):
    size: int | None
    tag: Texts | Mapping[str, Cards] | None
    game: str | None
    commander: Texts | None
    cards: str | os.PathLike[str] | None
    setup: str | os.PathLike[str] | None


class DealKeywords(DeckKeywords, total=False):
    hand: int | None
    turn: int | None
    on_the_draw: bool | None
    second: bool | None
    pile: Texts | Mapping[str, Pile] | None
    hold: Texts | Mapping[str, Cards] | None
    gone: str | Sequence[Cards] | None
    replace: bool | None
    no_redraw: bool | None
    let: Texts | Mapping[str, str] | None


class MulliganKeywords(TypedDict, total=False):
    keep: Texts | Mapping[int, str] | Mapping[int | None, str] | None
    down_to: int | None
    bottom: Texts | None
    keep_cards: Cards | None
    mulligans: bool | None


class PlayKeywords(MulliganKeywords, total=False):
    effect: Texts | None
    known_cards: str | os.PathLike[str] | None


class PolicyKeywords(PlayKeywords, total=False):
    goldfish: bool | None
