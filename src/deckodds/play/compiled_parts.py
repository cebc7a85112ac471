"""The parts of compiled rules: those of a card's program, with every word looked up."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from deckodds.cards import program as r

NOTHING = -1  # In the place of a piece, or a class.
OF_PIECES = ("play", "it")  # The conditions that count pieces. The others count classes.


class Check(NamedTuple):
    among: r.Among
    counted: int  # Pieces, classes or notes.
    least: int
    most: int | None
    weights: tuple[int, ...] = ()  # What each counts as, if that is not 1.
    is_distinct: bool = False  # Whether weights are sets of kinds, which count once each.
    where: "Checks" = ()


Checks = tuple[Check, ...]


class Price(NamedTuple):
    pips: tuple[tuple[int, int], ...]  # The units that can pay a kind of pip, and how many pips.
    generic: int
    payers: int  # The units that can pay any part of it.
    discounts: tuple[tuple[int, int], ...]  # Each piece that lowers `generic`, and by how much.
    less: Checks = ()
    # For a target, as in a Purchase.
    needs: Checks = ()
    card: int = NOTHING

    @property
    def total(self) -> int:
        return self.generic + sum(count for _, count in self.pips)


class Op(NamedTuple):
    """A Step."""

    kind: str
    number: int = 1
    takes: int = 0
    cards: int | None = None  # Classes or, for a step that names permanents, pieces.
    to: r.Zone = "hand"
    rest: r.Rest = "bottom"
    source: r.Zone = "hand"
    units: tuple[int, ...] = ()
    per: Check | None = None
    untapped_if: Checks | None = None
    creates: int = NOTHING  # A piece.
    needs: Checks = ()
    options: "tuple[Action, ...]" = ()
    note: int = 0  # Its bit, among the groups.

    @property
    def step(self) -> r.Step:
        """Enough of the Step to tell its moves."""
        return r.Step(*self[:7])


class Reaction(NamedTuple):
    """A Trigger."""

    event: str
    ops: tuple[Op, ...]
    about: int  # The pieces, or the classes, that set it off.


class Piece(NamedTuple):
    card: int  # NOTHING, if a step creates it.
    is_land: bool
    units: tuple[int, ...]  # If an ability taps it, these are its own, and there is at least one.
    untapped_if: Checks | None
    reactions: tuple[Reaction, ...]
    extra_lands: int
    grants: tuple[tuple[int, int], ...] = ()  # Some pieces, and the unit that they can make.

    def ops_on(self, event: str) -> tuple[Op, ...]:
        return tuple(op for each in self.reactions if each.event == event for op in each.ops)


class Action(NamedTuple):
    """A way to play a card, an ability of a piece, or an option of a step."""

    card: int
    kind: Literal["land", "spell", "ability"]
    price: Price
    ops: tuple[Op, ...]
    needs: Checks
    cards_needed: int
    draws: bool
    source: int = NOTHING  # The piece whose ability it is.
    enters: int = NOTHING
    taps: bool = False
    sacrifices: bool = False
    groups: int = 0
    no_draws: bool = False
    from_turn: int = 1
    name: str = ""
    is_ramp: bool = False
    comes_from: str = "hand"  # A way's `source`.
    goes: r.Zone = "graveyard"
    worth: float = 0


def within(ops: Iterable[Op]) -> Iterator[Op]:
    """The steps, and those of their options."""
    for op in ops:
        yield op
        yield from (inner for each in op.options for inner in within(each.ops))
