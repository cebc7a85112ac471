"""Compiled: the mana pool.

Paying does not yet choose which mana is spent. Each pip is matched to one mana, and a later cost
may move it to any other that was there at the time. So a turn's costs are paid in the best way with
no search. The choice is final once the pool is settled, as it must be before a new card is seen.
"""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import bit_count, lowest_bit
from deckodds.kernels.records import NONE, Span
from deckodds.play.machine.counting import total
from deckodds.play.machine.state import BATTLEFIELD, MOST_MANA, Game, Pool
from deckodds.play.machine.tables import Price, Tables

_ON_TRIAL = MOST_MANA + 1  # As `before`: a pip that may yet be taken back.


@called
def add_mana(tables: Tables, pool: Pool, units: Span, owner: int) -> None:
    for at in range(units.start, min(units.stop, units.start + MOST_MANA - pool.size)):
        mana = pool.mana[pool.size]
        mana.unit, mana.owner = tables.numbers[at], owner
        pool.ready |= 1 << pool.size
        pool.size += 1


@called
def mana_of(pool: Pool, owner: int) -> int:
    found = 0
    for at in range(pool.size):
        found |= (pool.mana[at].owner == owner) << at
    return found


@called
def _able(tables: Tables, pool: Pool, pip: int, before: int) -> int:
    found = 0
    for at in range(min(before, pool.size)):
        found |= (tables.units[pool.mana[at].unit].pays >> pip & 1) << at
    return found


@called
def _match(tables: Tables, pool: Pool, pip: int, before: int, among: int) -> bool:
    """Find mana for a pip, moving other pips along if need be: an augmenting path."""
    reached = waiting = 0
    via, found = NONE, _able(tables, pool, pip, before) & among
    while not found & ~pool.owed:
        reached |= found
        waiting |= found
        while found:
            pool.mana[lowest_bit(found)].via = via
            found &= found - 1
        if not waiting:
            return False
        via = lowest_bit(waiting)
        waiting &= waiting - 1
        found = _able(tables, pool, pool.mana[via].pip, pool.mana[via].before) & among & ~reached
    at = lowest_bit(found & ~pool.owed)
    pool.owed |= 1 << at
    while via != NONE:
        pool.mana[at].pip, pool.mana[at].before = pool.mana[via].pip, pool.mana[via].before
        at, via = via, pool.mana[via].via
    pool.mana[at].pip, pool.mana[at].before = pip, before
    return True


@called
def spare(tables: Tables, pool: Pool, wanted: int) -> bool:
    """Move pips so that none of some mana is owed, if that can be done."""
    while wanted & pool.owed:
        at = lowest_bit(wanted & pool.owed)
        if not _match(tables, pool, pool.mana[at].pip, pool.mana[at].before, pool.ready & ~wanted):
            return False
        pool.owed &= ~(1 << at)
    return True


@called
def _generic(tables: Tables, game: Game, price: Price) -> int:
    generic = price.generic - total(tables, game, price.less)
    for at in range(game.size if price.discounts != NONE else 0):
        if game.rows[at].zone == BATTLEFIELD:
            generic -= tables.in_set[price.discounts + game.rows[at].piece]
    return max(generic, 0)


@called
def pay(tables: Tables, game: Game, price: Price, without: int, is_trial: bool) -> int:
    """The mana that a price takes, or NONE if the pool, less some mana, cannot pay it."""
    pool, pips = game.pool, price.pips.stop - price.pips.start
    due, among = pips + _generic(tables, game, price), pool.ready & ~without
    if bit_count(among) - bit_count(pool.owed) < due or not spare(tables, pool, without):
        return NONE
    if not due:
        return 0
    for nth in range(due):
        pip = tables.numbers[price.pips.start + nth] if nth < pips else price.generic_kind
        if not _match(tables, pool, pip, _ON_TRIAL, among):
            due = NONE
            break
    for at in range(pool.size):
        if pool.mana[at].before == _ON_TRIAL:
            pool.mana[at].before = pool.size
            pool.owed &= ~((is_trial or due == NONE) << at)
    return due


@called
def settle(game: Game) -> None:
    """Spend the mana that is owed, as it is now matched."""
    pool = game.pool
    pool.ready &= ~pool.owed
    while pool.owed:
        owner = pool.mana[lowest_bit(pool.owed)].owner
        pool.owed &= pool.owed - 1
        if owner != NONE:
            game.rows[owner].is_tapped = True


@called
def empty_pool(tables: Tables, pool: Pool) -> None:
    """Only the unspent mana that lasts is kept."""
    kept = 0
    for at in range(pool.size):
        if (pool.ready & ~pool.owed) >> at & 1 and tables.units[pool.mana[at].unit].lasts:
            pool.mana[kept].unit, pool.mana[kept].owner = pool.mana[at].unit, NONE
            kept += 1
    pool.size, pool.ready, pool.owed = kept, (1 << kept) - 1, 0
