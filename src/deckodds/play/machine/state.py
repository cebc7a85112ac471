"""The state of one game. Copying, clearing and hashing follow from its fields, whatever they are.

Each card that has left the unseen part of the library is a row, and so is each token and each
trigger that waits. A row's zone says where it is. The library is the deck, less the rows.
"""

from typing import Annotated

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import clear_bytes, copy_bytes, word_of
from deckodds.kernels.records import NONE, Column, Flag, Int8, Int16, Int64, Record, dtype_of

MOST_ROWS, MOST_TALLIES = 1000, 16
MOST_MANA = 62  # In one turn. Any more is lost. Sets of mana are bit masks.

# Zones.
LIBRARY = 0  # Among the unseen cards. Such a row is free to be used again.
HAND, BATTLEFIELD, GRAVEYARD, COMMAND = 1, 2, 3, 4
TOP, BOTTOM = 5, 6  # Of the library.
SEEN = 7  # Taken from the library, while a step decides where it goes.
FACE_DOWN = 8  # Out of the library, and not known to the player.
KNOWN = 9  # The same, once the player can tell what it is.
PAID = 10  # A target that the player has been able to pay for.
STACK = 11
BEING_PLAYED = 12
ATTACHED, UNDER = 13, 14  # A permanent.
EXILE, ASIDE, FREE, LENT_LONGER, LENT = range(15, 20)  # As in `cards.program`.
ZONES = 20


class Row(Record):
    card: Int16  # Its class, or NONE.
    piece: Int16  # On the battlefield, what it is there. On the stack, its first instruction.
    zone: Int8
    is_tapped: Flag
    order: Int16  # On top of the library, and on the stack: the highest came last.
    held: Int64  # A bit for each turn that the goal looks at, if it was held as that turn ended.
    host: Int16  # The row that it is attached to or under, or whose trigger it is.
    counters: Int8
    age: Int8  # In turns, as far as any condition tells them apart.
    is_discarded: Flag


class Mana(Record):
    """One mana in the pool, and the pip that it is set to pay, if it is owed."""

    owner: Int16  # The row of the permanent that makes it, or NONE.
    unit: Int8
    pip: Int8
    before: Int8  # That pip can be paid only by the mana that came before this index.
    via: Int8  # Scratch, while pips are moved to other mana.


class Pool(Record):
    size: Int64
    ready: Int64
    owed: Int64  # Of the mana that is ready.
    mana: Annotated[Column[Mana], MOST_MANA]


class Game(Record):
    groups_used: Int64
    at: Int16  # The instruction that is running.
    done: Int16  # The cards that it has moved.
    wanted: Int16  # Those that it is to move, where that depends on a count.
    it: Int16  # The row that steps and conditions mean by that word, or NONE.
    turn: Int16
    unseen: Int16
    tops: Int16
    face_down: Int16
    waiting: Int16  # Triggers.
    lands_left: Int16
    lands_played: Int8
    tallies: Annotated[Column[Int8], MOST_TALLIES]  # Of this turn's plays.
    has_drawn: Flag
    draws_barred: Flag
    is_full: Flag  # Whether it needed more rows than there are.
    pool: Pool
    size: Int64
    rows: Annotated[Column[Row], MOST_ROWS]


_OFFSETS = {name: place[1] for name, place in (dtype_of(Game).fields or {}).items()}
_WORDS, _ROWS_AT = _OFFSETS["pool"] // 8, _OFFSETS["rows"]
ROW_BYTES = dtype_of(Row).itemsize
_ODD = 0x2545F4914F6CDD1D


@called
def copy_game(target: Game, source: Game) -> None:
    copy_bytes(target, source, _ROWS_AT + source.size * ROW_BYTES)


@called
def clear_game(game: Game) -> None:
    clear_bytes(game, _ROWS_AT)


@called
def mixed(value: int) -> int:
    value *= _ODD
    return (value ^ value >> 32 & 0xFFFFFFFF) * _ODD


@called
def summand(value: int) -> int:
    """For a hash that is a sum. Sums of `mixed` values are often equal, as for 1 + 3 and 2 + 2."""
    return mixed(mixed(value) + _ODD) if value else 0


@called
def hash_of_row(row: Row) -> int:
    found = 0
    for word in range(ROW_BYTES // 8):
        found = found * _ODD + word_of(row, word)
    return summand(found)


@called
def hash_of(game: Game) -> int:
    """The same for any order of the rows, and for any way of setting mana to pay the same pips."""
    found, pool = hash_of_row(game.rows[game.it]) if game.it != NONE else 0, game.pool
    for word in range(_WORDS):
        found = mixed(found + word_of(game, word))
    for at in range(game.size):
        row = game.rows[at]
        own = hash_of_row(row)
        has_host = row.zone in (ATTACHED, UNDER, STACK) and row.host != NONE
        found += summand(own + hash_of_row(game.rows[row.host])) if has_host else own
    for at in range(pool.size):
        mana = pool.mana[at]
        if pool.ready >> at & 1:
            found += summand(-1 - mana.unit - (at << 8 if pool.owed else 0))
        if pool.owed >> at & 1:
            found += summand(-1 - (mana.pip << 24) - (mana.before << 16))
    return found
