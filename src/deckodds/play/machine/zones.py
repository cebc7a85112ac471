"""Compiled: counting cards in zones, and moving them."""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import clear_bytes
from deckodds.kernels.records import NONE, Span
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.paying import add_mana
from deckodds.play.machine.state import Game, Row
from deckodds.play.machine.tables import Deal, Tables

_ENTERS, _ANOTHER_ENTERS = t.event_number("enters"), t.event_number("another enters")


@called
def kind_of(row: Row) -> int:
    """What a set may have it as: a piece on the battlefield, and elsewhere a class."""
    return row.piece if row.zone == s.BATTLEFIELD else row.card


@called
def count(tables: Tables, game: Game, zone: int, among: int) -> int:
    """`among` is a set, or NONE for every card."""
    found = 0
    for at in range(game.size):
        if game.rows[at].zone == zone:
            found += 1 if among == NONE else tables.in_set[among + kind_of(game.rows[at])]
    return found


@called
def unseen_copies(deal: Deal, game: Game, card: int) -> int:
    left = deal.copies[card]
    for at in range(game.size):
        left -= (game.rows[at].card == card) & (game.rows[at].zone != s.LIBRARY)
    return left


@called
def find(game: Game, zone: int, kind: int) -> int:
    """A row of that kind: a tapped one, if there is any."""
    found = NONE
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == zone and kind_of(row) == kind:
            if row.is_tapped:
                return at
            found = at if found == NONE else found
    return found


@called
def passes(tables: Tables, game: Game, checks: Span) -> bool:
    for at in range(checks.start, checks.stop):
        check, found = tables.checks[at], int(game.lands_played)
        if check.zone != t.LANDS_PLAYED:
            found = count(tables, game, check.zone, check.counted)
        if not check.least <= found <= check.most:
            return False
    return True


@called
def new_row(game: Game, card: int, zone: int) -> int:
    at = 0
    while at < game.size and (game.rows[at].zone != s.LIBRARY or game.rows[at].held):
        at += 1
    if at == s.MOST_ROWS:
        game.is_full, at = True, at - 1
    game.size = max(game.size, at + 1)
    clear_bytes(game.rows[at], s.ROW_BYTES)
    game.rows[at].card, game.rows[at].zone = card, zone
    return at


@called
def take_unseen(game: Game, card: int) -> int:
    """The row of a card that leaves the unseen part of the library."""
    game.unseen -= 1
    return new_row(game, card, s.SEEN)


@called
def move(tables: Tables, game: Game, at: int, zone: int) -> None:
    """To anywhere but the battlefield."""
    row = game.rows[at]
    card, held = row.card, row.held
    game.tops -= row.zone == s.TOP
    game.face_down += (zone == s.FACE_DOWN) - (row.zone == s.FACE_DOWN)
    if row.zone == s.BATTLEFIELD:
        game.lands_left -= tables.pieces[row.piece].extra_lands
        for mana in range(game.pool.size):
            if game.pool.mana[mana].owner == at:
                game.pool.mana[mana].owner = NONE
    clear_bytes(row, s.ROW_BYTES)
    if card == NONE:
        return
    if card >= tables.shuffled and zone in (s.LIBRARY, s.TOP, s.BOTTOM):
        zone = s.EXILE  # A commander has no place in the list.
    row.card, row.zone, row.held = card if held or zone != s.LIBRARY else 0, zone, held
    game.unseen += zone == s.LIBRARY
    if zone == s.TOP:
        game.tops += 1
        row.order = game.tops


@called
def wait(game: Game, program: int) -> None:
    """Put some steps on the stack, to run after those that are there."""
    row = game.rows[new_row(game, NONE, s.STACK)]
    row.piece, row.order = program, game.waiting
    game.waiting += 1


@called
def set_off(tables: Tables, game: Game, piece: int, event: int, about: int) -> None:
    """Put a piece's triggers for an event on the stack."""
    triggers = tables.pieces[piece].triggers
    for at in range(triggers.start, triggers.stop):
        trigger = tables.triggers[at]
        if trigger.event == event and (about == NONE or tables.in_set[trigger.about + about]):
            wait(game, trigger.program)


@called
def announce(tables: Tables, game: Game, event: int, about: int) -> None:
    """Set off every permanent's triggers for an event."""
    for at in range(game.size if tables.events >> event & 1 else 0):
        if game.rows[at].zone == s.BATTLEFIELD:
            set_off(tables, game, game.rows[at].piece, event, about)


@called
def untap(tables: Tables, game: Game, at: int) -> None:
    game.rows[at].is_tapped = False
    add_mana(tables, game.pool, tables.pieces[game.rows[at].piece].units, at)


@called
def enter(tables: Tables, game: Game, at: int, piece: int, is_tapped: bool) -> None:
    """A row comes onto the battlefield."""
    row, own = game.rows[at], tables.pieces[piece]
    row.zone = s.SEEN
    is_ready = not (is_tapped or own.is_tapped) and passes(tables, game, own.untapped_if)
    set_off(tables, game, piece, _ENTERS, NONE)
    announce(tables, game, _ANOTHER_ENTERS, piece)
    row.zone, row.piece, row.is_tapped = s.BATTLEFIELD, piece, True
    game.lands_left += own.extra_lands
    if is_ready:
        untap(tables, game, at)
