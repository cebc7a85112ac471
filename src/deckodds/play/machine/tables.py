"""The rules and a deck as the machine reads them. It never changes these records.

A set is an offset into `in_set`, which has a byte for each class of card, or for each piece.
A kind of pip is a bit, and stands for the units of mana that can pay it.
"""

from typing import Annotated

from deckodds.cards.program import EVENTS
from deckodds.kernels.records import NONE, Column, Flag, Int8, Int16, Int32, Int64, Record, Span
from deckodds.play.machine.state import MOST_TALLIES

MOST_CLASSES, MOST_CARDS, MOST_PIP_KINDS = 1000, 10_000, 62

# Instructions. The first are the moves of `cards.steps`.
TAKE, TAKE_UNTIL, CHOOSE, FIRST, ALL, SHUFFLE, LOOK_THROUGH, ADD = range(8)
EXTRA_LAND, CREATE, BRANCH, NOTE, PICK, COUNTER, LEAVE, COPY = range(8, 16)
END = 20  # Of a program.
MAIN = 21  # The player may play a card, use an ability or end the turn.
JUDGE = 22  # The opening hand is kept or sent back.
BY_RULE = 23  # Cards leave the opening hand in an order that is given, while `needs` passes.
REPLACE = 24  # As many cards are drawn as were set aside.
OVER = 25
MAIN_AT, OVER_AT, END_AT = range(3)  # Where those instructions are.

LAND, SPELL, ABILITY = range(3)
# In the place of a zone: what a check counts, and where a step sends a card.
PLAYED, NOTED, TURN, IT, COUNTERS, AGE, EVOLVED = range(-7, 0)


def event_number(name: str) -> int:
    return list(EVENTS).index(name)


class Check(Record):
    zone: Int8
    is_distinct: Flag  # Whether the set's bytes are sets of kinds, which count once each.
    counted: Int32  # A set.
    least: Int32
    most: Int32
    where: Span
    notes: Int64  # For PLAYED, the number of its tally.


class Tally(Record):
    """A count of the lands or the spells that are played in a turn."""

    kind: Int8
    counted: Int32  # A set.


class Instruction(Record):
    do: Int8
    source: Int8 = 0
    to: Int8 = 0
    is_optional: Flag = False
    is_tapped: Flag = False  # Whether a permanent enters tapped, unless `untapped_if` then passes.
    untapped_if: Span = Span()
    number: Int32 = 0  # For NOTE, its bit. For BRANCH, whether the player chooses.
    per: Span = Span()  # The check whose count `number` is multiplied by, if there is one.
    needs: Span = Span()
    among: Int32 = NONE  # The set that it takes from. NONE has every card.
    items: Span = Span()  # Of `numbers`: units to add, or classes in order. Or of `options`.
    piece: Int16 = 0  # For CREATE.


class Price(Record):
    pips: Span  # Of `numbers`: the kind of each.
    generic: Int32
    generic_kind: Int8
    discounts: Int32  # A set, whose bytes are what each piece takes off. Or NONE.
    less: Span  # Of `checks`.


class Action(Record):
    """A way to play a card, an ability of a piece, or an option of a step."""

    kind: Int8
    card: Int16
    source: Int16  # The piece whose ability it is, or NONE.
    enters: Int16
    program: Int16
    price: Price
    needs: Span
    cards_needed: Int16
    from_turn: Int16
    groups: Int64
    taps: Flag
    sacrifices: Flag
    draws: Flag
    no_draws: Flag
    zones: Int32  # A bit for each that the card can be played from.
    is_for_discards: Flag


class Trigger(Record):
    event: Int8
    program: Int16
    about: Int32  # A set.


class Grant(Record):
    pieces: Int32  # A set.
    unit: Span  # Of `numbers`: the mana, for a piece that has none.
    widened: Int32  # Where `numbers` has what each unit becomes.


class Piece(Record):
    units: Span  # Of `numbers`.
    is_tapped: Flag  # Whether it always enters so.
    untapped_if: Span
    triggers: Span
    abilities: Span
    grants: Span
    extra_lands: Int16
    is_creature: Flag


class Class(Record):
    ways: Span
    zones: Int32  # Those of any of its ways.
    attaches: Flag  # Whether it is played by attaching it.
    piece: Int16  # What a step puts it into play as.


class Unit(Record):
    pays: Int64  # Kinds of pip.
    lasts: Flag


class Turn(Record):
    program: Int16
    income: Span  # Of `numbers`.
    mark: Int64  # The bit of `Row.held` that is set as it ends, or 0.


class Target(Record):
    card: Int16
    price: Price
    needs: Span
    without: Int16  # The class of which a copy is left out of the hand, or NONE.


class Tables(Record):
    shuffled: Int64  # The classes below this are the deck's. Then come commanders and targets.
    class_count: Int64
    land_drops: Int64
    events: Int64  # A bit for each event that some trigger waits for.
    oldest: Int64  # The greatest age that anything asks about.
    tally_count: Int64
    has_grants: Flag
    minds_discards: Flag
    classes: Annotated[Column[Class], MOST_CLASSES]
    pieces: Annotated[Column[Piece], 2000]
    actions: Annotated[Column[Action], 4000]
    options: Annotated[Column[Action], 2000]
    grants: Annotated[Column[Grant], 100]
    instructions: Annotated[Column[Instruction], 5000]
    triggers: Annotated[Column[Trigger], 1000]
    checks: Annotated[Column[Check], 4000]
    tallies: Annotated[Column[Tally], MOST_TALLIES]
    units: Annotated[Column[Unit], 127]
    turns: Annotated[Column[Turn], 4000]
    targets: Annotated[Column[Target], 1000]
    numbers: Annotated[Column[Int16], 50_000]
    in_set: Annotated[Column[Int8], 300_000]


class Place(Record):
    """A place in the list. A search takes those of a class with the highest `nth` first."""

    card: Int16
    nth: Int16


class Deal(Record):
    """One list, and how a game of it goes."""

    opening: Int16  # The program that deals the hand.
    last_turn: Int16
    first_turn: Int32  # The row of turn 0 among the turns.
    targets: Span
    held: Span  # Of `numbers`: the cards known to be in the hand, and the commanders.
    swapped_in: Int32  # The set of which a hand with none gets one, or NONE.
    minds_library: Flag  # Whether the goal counts cards there.
    size: Int32
    copies: Annotated[Column[Int16], MOST_CLASSES]
    places: Annotated[Column[Place], MOST_CARDS]
