"""Compiled: counting cards in zones, and testing conditions."""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import bit_count
from deckodds.kernels.records import NONE, Span
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.state import Game, Row
from deckodds.play.machine.tables import Check, Deal, Tables


@called
def kind_of(row: Row) -> int:
    """What a set may have it as: a piece on the battlefield, and elsewhere a class."""
    return row.piece if row.zone == s.BATTLEFIELD else row.card


@called
def is_in(tables: Tables, game: Game, at: int, zone: int, among: int) -> bool:
    """`among` is a set, or NONE for every card. Only what is attached to "it" is ATTACHED."""
    row = game.rows[at]
    if row.zone != zone or (zone == s.ATTACHED and row.host != game.it):
        return False
    return among == NONE or tables.in_set[among + kind_of(row)] != 0


@called
def count(tables: Tables, game: Game, zone: int, among: int) -> int:
    found = 0
    for at in range(game.size):
        found += is_in(tables, game, at, zone, among)
    return found


@called
def is_in_play(tables: Tables, row: Row) -> bool:
    """As a goal sees it."""
    is_attached = row.zone == s.ATTACHED and tables.classes[row.card].attaches
    return is_attached or row.zone in (s.BATTLEFIELD, s.PAID)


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
        if (
            row.zone == zone
            and kind_of(row) == kind
            and (zone != s.ATTACHED or row.host == game.it)
        ):
            if row.is_tapped:
                return at
            found = at if found == NONE else found
    return found


@called
def _own_count(tables: Tables, game: Game, check: Check, it: int) -> int:
    """A count of anything but the cards in a zone."""
    if check.zone == t.PLAYED:
        return game.tallies[check.notes]
    if check.zone == t.NOTED:
        return bit_count(game.groups_used & check.notes)
    if check.zone == t.TURN:
        return game.turn
    if it == NONE:
        return 0
    own, found = game.rows[it], 0
    if check.zone in (t.COUNTERS, t.AGE):
        return own.counters if check.zone == t.COUNTERS else own.age
    if check.zone == t.IT and own.zone == s.BATTLEFIELD:
        found = tables.in_set[check.counted + own.piece] & 255
    for at in range(game.size if check.zone == s.ATTACHED else 0):
        if game.rows[at].zone == s.ATTACHED and game.rows[at].host == it:
            weight = tables.in_set[check.counted + game.rows[at].card] & 255
            found = found | weight if check.is_distinct else found + weight
    return bit_count(found) if check.is_distinct else found


@called
def tally(tables: Tables, game: Game, check: Check, it: int) -> int:
    if check.zone < 0 or check.zone == s.ATTACHED:
        return _own_count(tables, game, check, it)
    found = 0
    for at in range(game.size):
        if game.rows[at].zone == check.zone:
            weight = tables.in_set[check.counted + kind_of(game.rows[at])] & 255
            for inner in range(check.where.start, check.where.stop if weight else 0):
                test = tables.checks[inner]
                weight *= test.least <= _own_count(tables, game, test, at) <= test.most
            found = found | weight if check.is_distinct else found + weight
    return bit_count(found) if check.is_distinct else found


@called
def total(tables: Tables, game: Game, checks: Span) -> int:
    """The sum of some counts, each up to its `most`."""
    found = 0
    for at in range(checks.start, checks.stop):
        found += min(tally(tables, game, tables.checks[at], game.it), tables.checks[at].most)
    return found


@called
def passes(tables: Tables, game: Game, checks: Span, it: int) -> bool:
    for at in range(checks.start, checks.stop):
        check = tables.checks[at]
        if not check.least <= tally(tables, game, check, it) <= check.most:
            return False
    return True
