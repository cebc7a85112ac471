"""Compiled: moving cards, and what that sets off."""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import clear_bytes
from deckodds.kernels.records import NONE
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.counting import passes
from deckodds.play.machine.paying import add_mana, mana_of
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import Grant, Tables

_ENTERS, _ANOTHER_ENTERS = t.event_number("enters"), t.event_number("another enters")
_DIES, _ANOTHER_DIES = t.event_number("dies"), t.event_number("another dies")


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
def wait(game: Game, program: int, it: int) -> None:
    """Put some steps on the stack, to run after those that are there."""
    row = game.rows[new_row(game, NONE, s.STACK)]
    row.piece, row.order, row.host = program, game.waiting, it
    game.waiting += 1


@called
def set_off(tables: Tables, game: Game, piece: int, it: int, event: int, about: int) -> None:
    """Put a piece's triggers for an event on the stack."""
    triggers = tables.pieces[piece].triggers
    for at in range(triggers.start, triggers.stop):
        trigger = tables.triggers[at]
        if trigger.event == event and (about == NONE or tables.in_set[trigger.about + about]):
            wait(game, trigger.program, it)


@called
def announce(tables: Tables, game: Game, event: int, about: int) -> None:
    """Set off every permanent's triggers for an event."""
    for at in range(game.size if tables.events >> event & 1 else 0):
        if game.rows[at].zone == s.BATTLEFIELD:
            set_off(tables, game, game.rows[at].piece, at, event, about)


@called
def _place(tables: Tables, game: Game, at: int, zone: int) -> None:
    row = game.rows[at]
    card, held = row.card, row.held
    is_discarded = tables.minds_discards and row.zone == s.HAND and zone == s.GRAVEYARD
    game.tops -= row.zone == s.TOP
    game.face_down += (zone == s.FACE_DOWN) - (row.zone == s.FACE_DOWN)
    clear_bytes(row, s.ROW_BYTES)
    if card == NONE:
        return
    if card >= tables.shuffled and zone in (s.LIBRARY, s.TOP, s.BOTTOM):
        zone = s.EXILE  # A commander has no place in the list.
    row.card, row.zone, row.held = card if held or zone != s.LIBRARY else 0, zone, held
    row.is_discarded = is_discarded
    game.unseen += zone == s.LIBRARY
    if zone == s.TOP:
        game.tops += 1
        row.order = game.tops


@called
def _give_up(tables: Tables, game: Game, at: int) -> None:
    """A permanent's mana stays in the pool, and its land drops go."""
    game.lands_left -= tables.pieces[game.rows[at].piece].extra_lands
    for mana in range(game.pool.size):
        if game.pool.mana[mana].owner == at:
            game.pool.mana[mana].owner = NONE


@called
def move(tables: Tables, game: Game, at: int, zone: int) -> None:
    """To anywhere but the battlefield. A permanent takes along what is attached to it."""
    piece, was_in_play = game.rows[at].piece, game.rows[at].zone == s.BATTLEFIELD
    if was_in_play:
        _give_up(tables, game, at)
        game.it = NONE if game.it == at else game.it
    _place(tables, game, at, zone)
    for other in range(game.size if was_in_play else 0):
        row = game.rows[other]
        if row.host == at and row.zone in (s.ATTACHED, s.UNDER):
            _place(tables, game, other, zone)
        elif row.host == at and row.zone == s.STACK:
            row.host = NONE
    if was_in_play and zone == s.GRAVEYARD:
        set_off(tables, game, piece, NONE, _DIES, NONE)
        announce(tables, game, _ANOTHER_DIES, piece)


@called
def _grant(tables: Tables, game: Game, grant: Grant, at: int) -> None:
    row, pool = game.rows[at], game.pool
    if row.zone != s.BATTLEFIELD or row.is_tapped or not tables.in_set[grant.pieces + row.piece]:
        return
    if not mana_of(pool, at) and (row.age or not tables.pieces[row.piece].is_creature):
        add_mana(tables, pool, grant.unit, at)
    for mana in range(pool.size):
        if pool.mana[mana].owner == at:
            pool.mana[mana].unit = tables.numbers[grant.widened + pool.mana[mana].unit]


@called
def apply_grants(tables: Tables, game: Game) -> None:
    """To do so again changes nothing."""
    for giver in range(game.size if tables.has_grants else 0):
        if game.rows[giver].zone == s.BATTLEFIELD:
            grants = tables.pieces[game.rows[giver].piece].grants
            for grant in range(grants.start, grants.stop):
                for at in range(game.size):
                    _grant(tables, game, tables.grants[grant], at)


@called
def untap(tables: Tables, game: Game, at: int) -> None:
    game.rows[at].is_tapped = False
    add_mana(tables, game.pool, tables.pieces[game.rows[at].piece].units, at)


@called
def _become(tables: Tables, game: Game, at: int, piece: int, is_tapped: bool) -> None:
    row, own = game.rows[at], tables.pieces[piece]
    row.zone = s.SEEN
    is_ready = not (is_tapped or own.is_tapped) and passes(tables, game, own.untapped_if, NONE)
    row.zone, row.piece, row.is_tapped = s.BATTLEFIELD, piece, True
    game.lands_left += own.extra_lands
    if is_ready:
        untap(tables, game, at)
    apply_grants(tables, game)


@called
def enter(tables: Tables, game: Game, at: int, piece: int, is_tapped: bool) -> None:
    """A row comes onto the battlefield."""
    row = game.rows[at]
    game.tops -= row.zone == s.TOP
    row.zone, row.order, row.host, row.age, row.is_discarded = s.SEEN, 0, 0, 0, False
    set_off(tables, game, piece, at, _ENTERS, NONE)
    announce(tables, game, _ANOTHER_ENTERS, piece)
    _become(tables, game, at, piece, is_tapped)


@called
def copy(tables: Tables, game: Game, piece: int, is_tapped: bool) -> None:
    """The permanent that is "it" becomes another piece, and enters as that if it came this turn."""
    _give_up(tables, game, game.it)
    if not game.rows[game.it].age:
        set_off(tables, game, piece, game.it, _ENTERS, NONE)
    _become(tables, game, game.it, piece, is_tapped)


@called
def attach(tables: Tables, game: Game, at: int) -> None:
    _place(tables, game, at, s.ATTACHED)
    game.rows[at].host = game.it


@called
def evolve(tables: Tables, game: Game, at: int) -> None:
    """A card goes on top of "it", and is then "it"."""
    old, counters = game.it, game.rows[game.it].counters
    _give_up(tables, game, old)
    _place(tables, game, old, s.UNDER)
    game.rows[old].host = old * (game.rows[old].zone == s.UNDER)
    for other in range(game.size):
        if game.rows[other].host == old and game.rows[other].zone in (s.ATTACHED, s.UNDER, s.STACK):
            game.rows[other].host = at
    game.it, game.rows[at].counters = at, counters
    enter(tables, game, at, tables.classes[game.rows[at].card].piece, False)
