"""A parsed question, before its names are looked up."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.model.errors import Spot
from deckodds.model.places import PlaceName


class TypedPlace(NamedTuple):
    name: PlaceName
    spot: Spot


class Term:
    """Something that may look at cards. The parser sets its place when it reaches one."""

    __slots__ = ("place", "spot")

    spot: Spot
    place: TypedPlace | None


class Number(Term):
    """A Term too, because a long number may be a card's passcode."""

    __slots__ = ("value",)

    def __init__(self, spot: Spot, value: int | Fraction) -> None:
        self.spot, self.place = spot, None
        self.value = value


class Name(Term):
    __slots__ = ("is_quoted", "kind", "text")

    def __init__(self, spot: Spot, text: str, kind: str = "", is_quoted: bool = False) -> None:
        self.spot, self.place = spot, None
        self.text = text
        self.kind = kind  # "name" or "tag", if the question says which.
        self.is_quoted = is_quoted


class Call(Term):
    """A function of the language, with parsed arguments; or a game's word, with `inside` alone."""

    __slots__ = ("arguments", "inside", "name")

    def __init__(
        self, spot: Spot, name: str, inside: Spot, arguments: "tuple[Syntax, ...]" = ()
    ) -> None:
        self.spot, self.place = spot, None
        self.name = name
        self.inside = inside
        self.arguments = arguments


class Bracket(Term):
    __slots__ = ("test",)

    def __init__(self, spot: Spot, test: "Syntax") -> None:
        self.spot, self.place = spot, None
        self.test = test


class Operation(NamedTuple):
    """`kind` is or, and, not, compare, sum, product or group.

    `signs` has a chain's comparisons, or the sign of each part of a sum.
    """

    spot: Spot
    kind: str
    parts: "tuple[Syntax, ...]"
    signs: tuple[str, ...] = ()


Syntax = Number | Name | Call | Bracket | Operation


def ungrouped(syntax: Syntax) -> Syntax:
    """What is inside any parentheses."""
    while isinstance(syntax, Operation) and syntax.kind == "group":
        syntax = syntax.parts[0]
    return syntax


class Side(NamedTuple):
    """A definition, or one side of `given`."""

    syntax: Syntax
    places: tuple[TypedPlace, ...]
    asks_how_many: bool = False  # Whether it starts with `number of`.
