"""Compiled: playing a card, or using an ability."""

from deckodds.kernels.compiling import called
from deckodds.kernels.records import NONE, Column
from deckodds.play.machine import counting as c
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine import zones as z
from deckodds.play.machine.paying import mana_of, pay, settle
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import Action, Tables

_CAST = t.event_number("cast")


@called
def is_possible(tables: Tables, game: Game, action: Action, without: int) -> bool:
    """Whether its conditions hold, and the pool can pay for it without some mana."""
    if (action.draws and game.draws_barred) or not c.passes(tables, game, action.needs, game.it):
        return False
    if action.cards_needed and c.count(tables, game, s.HAND, NONE) < action.cards_needed:
        return False
    return pay(tables, game, action.price, without, True) != NONE


@called
def _is_playable(tables: Tables, game: Game, action: Action, at: int) -> bool:
    """`at` is the row of its card or its permanent."""
    row, zone = game.rows[at], game.rows[at].zone
    if not action.zones >> zone & 1 or (action.is_for_discards and not row.is_discarded):
        return False
    if (action.kind == t.LAND and game.lands_left <= 0) or (action.taps and row.is_tapped):
        return False
    if game.turn < action.from_turn or game.groups_used & action.groups:
        return False
    if action.no_draws and game.has_drawn:
        return False
    row.zone, game.it = zone if zone == s.BATTLEFIELD else s.BEING_PLAYED, at
    found = is_possible(tables, game, action, mana_of(game.pool, at) if action.taps else 0)
    row.zone, game.it = zone, NONE
    return found


@called
def list_actions(tables: Tables, game: Game, options: Column[int], found: int) -> int:
    """Add those that can be taken now to the `found` options, and give the new number."""
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == s.BATTLEFIELD:
            actions = tables.pieces[row.piece].abilities
        elif row.card != NONE and tables.classes[row.card].zones >> row.zone & 1:
            actions = tables.classes[row.card].ways
        else:
            continue
        for action in range(actions.start, actions.stop):
            is_new = found < len(options)
            for earlier in range(found):
                is_new &= options[earlier] != action
            if is_new and _is_playable(tables, game, tables.actions[action], at):
                options[found] = action
                found += 1
    return found


@called
def _row_for(tables: Tables, game: Game, action: Action) -> int:
    """Of several cards, it is the one whose chance to be played ends first."""
    is_plain = not (
        action.taps or action.needs.stop or action.price.less.stop or action.is_for_discards
    )
    if action.source != NONE and is_plain:
        return c.find(game, s.BATTLEFIELD, action.source)
    found, kind = NONE, action.card if action.source == NONE else action.source
    for at in range(game.size):
        row = game.rows[at]
        is_its = action.zones >> row.zone & 1 and c.kind_of(row) == kind
        is_better = is_its and (found == NONE or row.zone > game.rows[found].zone)
        if is_better and (is_plain or _is_playable(tables, game, action, at)):
            found = at
    return found


@called
def begin_steps(tables: Tables, game: Game, action: Action, without: int) -> int:
    """Pay for it, and go to its steps. It gives the mana that was paid."""
    paid = pay(tables, game, action.price, without, False)
    game.pool.ready &= ~without
    if game.pool.ready == game.pool.owed:  # No choice is left, and equal games now hash alike.
        settle(game)
    game.has_drawn |= action.draws
    game.at, game.done = action.program, 0
    return paid


@called
def take_action(tables: Tables, game: Game, number: int) -> int:
    """It gives the mana that was paid."""
    action = tables.actions[number]
    at = _row_for(tables, game, action)
    row = game.rows[at]
    row.zone, game.it = s.BEING_PLAYED if action.source == NONE else row.zone, at
    paid = begin_steps(tables, game, action, mana_of(game.pool, at) if action.taps else 0)
    row.is_tapped |= action.taps
    for other in range(game.size if tables.minds_discards and not action.is_for_discards else 0):
        game.rows[other].is_discarded = False
    if action.kind == t.LAND:
        game.lands_left -= 1
        game.lands_played += 1
    game.groups_used |= action.groups
    game.draws_barred |= action.no_draws
    game.it = at if action.source != NONE or action.enters != NONE else NONE
    for nth in range(tables.tally_count):
        if tables.tallies[nth].kind == action.kind:
            more = tables.in_set[tables.tallies[nth].counted + action.card]
            game.tallies[nth] = min(game.tallies[nth] + more, 100)
    if action.kind == t.SPELL:
        z.announce(tables, game, _CAST, action.card)
    if game.waiting:  # Those triggers resolve before the spell.
        z.wait(game, action.program, game.it)
        game.at = t.END_AT
    if action.enters != NONE:
        z.enter(tables, game, at, action.enters, False)
    elif action.sacrifices:
        z.move(tables, game, at, s.GRAVEYARD)
    return paid
