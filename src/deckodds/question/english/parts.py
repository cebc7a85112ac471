"""The parts of a sentence."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from deckodds.model.errors import QuestionError, Spot
from deckodds.model.wording import quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Part:
    spot: Spot = field(default=Spot("", 0, 0), kw_only=True, compare=False)
    says: str = field(default="", kw_only=True)  # What it was taken to mean, if that is not plain.

    @property
    def words_before(self) -> str:
        return self.spot.text[: self.spot.start].lower()


@dataclass(frozen=True)
class Noun(Part):
    """What is counted. A `term` or a `number` is anything else that the formal language knows."""

    test: str  # As it goes between brackets.
    kind: Literal["card", "kind", "adjective", "ending", "any", "commander", "term", "number"]
    cards: int = 0  # Those that may pass.
    is_compound: bool = False
    is_hand: bool = False  # Whether it describes the opening hand, as `lander` does.
    others: "tuple[Noun, ...]" = ()  # What else it could mean.
    tag: tuple[str, str] | None = None  # A tag that the list lacks, with its cards.
    or_else: "tuple[Part, ...] | None" = None  # Its meaning in English, where a tag has its name.

    @property
    def text(self) -> str:
        return f"[{self.test}]" if self.is_compound else self.test

    @property
    def is_plural(self) -> bool:
        said = str(self.spot).lower()
        return said.endswith("s") and (self.kind != "card" or said not in self.test.lower())


@dataclass(frozen=True)
class Fact(Part):
    """A whole condition, such as `screwed`. Its text may depend on the turn, 0 for the opener."""

    text: str | Callable[[int], str]
    turn: int | None = None  # The turn that it is about, if none is said.
    is_placed: bool = False  # Whether the text has its own places.
    is_hand: bool = False
    other: str = ""  # What else it could mean.
    given: str = ""  # What it takes for granted.
    is_loose: bool = False  # Whether it gives way to the player's own count of lands.


@dataclass(frozen=True)
class Amount(Part):
    """A sign with no values, as in `or more`, belongs to a number that stands apart from it."""

    sign: Literal[
        ">=", "<=", "==", "!=", "..", "or", "bare", "nth", "any", "none", "all", "both", "only"
    ]
    values: tuple[int, ...] = ()
    is_new: bool = False  # Whether it counts beyond what is known, as `2 more` does.
    has_list: bool = False  # Whether `of` follows it.
    is_strict: bool = False  # Whether it was `more than` the whole number before, or the like.

    def read_as(self, sign: Literal[">=", "=="]) -> "Amount":
        """A bare number gets the sign. Any other amount keeps its own."""
        return replace(self, sign=sign) if self.sign == "bare" else self


@dataclass(frozen=True)
class Time(Part):
    """Which cards are looked at. A `place` has its text, and in poker another for a whole hand."""

    kind: Literal[
        "opening", "hand", "by", "on", "turn", "curve", "cards", "top", "draws", "next", "place"
    ]
    number: int = 0
    text: str = ""
    whole: str = ""
    leads: bool = False  # Whether it is about what follows it, as `north has` is.

    @property
    def turn(self) -> int:
        return self.number if self.kind in ("by", "on", "turn") else 0


@dataclass(frozen=True)
class Cue(Part):
    """Any other word that matters: a verb, a join, a negation, or a setting of the deal."""

    kind: str
    value: Any = None


@dataclass(frozen=True)
class Group(Part):
    """What stands in parentheses."""

    parts: tuple[Part, ...]


Meaning = Part | tuple[Part, ...]
# By pattern of words. In a pattern, # is a number and @ an ordinal, which a function is given.
Phrasebook = Mapping[str, Meaning | Callable[..., Meaning | None]]

AND, OR, COMMA, NOT = Cue("join", "and"), Cue("join", "or"), Cue("join", ","), Cue("not")
ANY, NONE, OPENING = Amount("any"), Amount("none"), Time("opening")
ASKING = ("ask", "mean", "position")  # The kinds of Cue that open a question.


def verb(kind: str) -> Cue:
    return Cue("verb", kind)


def setting(option: str, value: object, words: str = "") -> Cue:
    """An option of the command. `words` would set it again in another question."""
    return Cue("option", (option, value, words))


def is_cue(part: Part | None, *kinds: str) -> bool:
    return isinstance(part, Cue) and part.kind in kinds


def is_subject(part: Part | None) -> bool:
    return isinstance(part, Noun | Fact | Group)


def flat(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from flat(part.parts) if isinstance(part, Group) else [part]


def misplaced(part: Part, fix: str = "") -> QuestionError:
    fix = fix or "Ask one thing, as in: at least 2 lands by turn 3."
    if not str(part.spot):
        return QuestionError("The words are known, but not how they go together.", fix)
    return QuestionError(f"{quoted(part.spot)} is not understood here.", fix, part.spot)


class Choices:
    """One way through the points at which a sentence could be read in several ways."""

    def __init__(self, made: Mapping[object, int]) -> None:
        self.made = dict(made)
        self.sizes: dict[object, int] = {}

    def __call__(self, key: object, *ways: T) -> T:
        """One of the ways, likeliest first. Points that share a key are read alike."""
        self.sizes.setdefault(key, len(ways))
        return ways[self.made.setdefault(key, 0)]

    def next_ones(self) -> Iterator["Choices"]:
        """Those that differ from this at one point."""
        for key, size in self.sizes.items():
            if self.made[key] + 1 < size:
                yield Choices(self.made | {key: self.made[key] + 1})
