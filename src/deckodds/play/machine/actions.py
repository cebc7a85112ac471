"""Compiled: playing a card, or using an ability."""

from deckodds.kernels.compiling import called
from deckodds.kernels.records import NONE, Column
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine import zones as z
from deckodds.play.machine.paying import mana_of, pay, settle
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import Action, Tables

_CAST = t.event_number("cast")


@called
def _is_playable(tables: Tables, game: Game, action: Action, at: int) -> bool:
    """`at` is the row of its card or its permanent."""
    row = game.rows[at]
    if (action.kind == t.LAND and game.lands_left <= 0) or (action.taps and row.is_tapped):
        return False
    if game.turn < action.from_turn or game.groups_used & action.groups:
        return False
    if (action.draws and game.draws_barred) or (action.no_draws and game.has_drawn):
        return False
    if action.needs.stop or action.cards_needed:
        zone = row.zone
        row.zone = zone if zone == s.BATTLEFIELD else s.SEEN  # A card is tested out of the hand.
        is_met = z.passes(tables, game, action.needs)
        is_met = is_met and z.count(tables, game, s.HAND, NONE) >= action.cards_needed
        row.zone = zone
        if not is_met:
            return False
    own = mana_of(game.pool, at) if action.taps else 0
    return pay(tables, game, action.price, own, True) != NONE


@called
def list_actions(tables: Tables, game: Game, options: Column[int], found: int) -> int:
    """Add those that can be taken now to the `found` options, and give the new number."""
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == s.BATTLEFIELD:
            actions = tables.pieces[row.piece].abilities
        elif row.zone in (s.HAND, s.COMMAND):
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
    if action.source == NONE:
        at = z.find(game, s.HAND, action.card)
        return z.find(game, s.COMMAND, action.card) if at == NONE else at
    for at in range(game.size if action.taps else 0):
        row = game.rows[at]
        is_its = row.zone == s.BATTLEFIELD and row.piece == action.source
        if is_its and _is_playable(tables, game, action, at):
            return at
    return z.find(game, s.BATTLEFIELD, action.source)


@called
def take_action(tables: Tables, game: Game, number: int) -> int:
    """It gives the mana that was paid."""
    action = tables.actions[number]
    at = _row_for(tables, game, action)
    own = mana_of(game.pool, at) if action.taps else 0
    paid = pay(tables, game, action.price, own, False)
    game.pool.ready &= ~own
    game.rows[at].is_tapped |= action.taps
    if game.pool.ready == game.pool.owed:  # No choice is left, and equal games now hash alike.
        settle(game)
    if action.kind == t.LAND:
        game.lands_left -= 1
        game.lands_played += 1
    game.groups_used |= action.groups
    game.has_drawn |= action.draws
    game.draws_barred |= action.no_draws
    game.at = action.program
    if action.kind == t.SPELL:
        z.announce(tables, game, _CAST, action.card)
    if game.waiting:  # Those triggers resolve before the spell.
        z.wait(game, action.program)
        game.at = t.END_AT
    if action.enters != NONE:
        z.enter(tables, game, at, action.enters, False)
    elif action.source == NONE or action.sacrifices:
        z.move(tables, game, at, s.GRAVEYARD)
    return paid
