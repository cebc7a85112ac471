"""Compiled: the options of a choice within a step."""

from deckodds.kernels.compiling import called
from deckodds.kernels.records import NONE, Column
from deckodds.play.machine import counting as c
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.actions import is_possible
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import Deal, Instruction, Tables


@called
def has_it(game: Game) -> bool:
    return game.it != NONE and game.rows[game.it].zone == s.BATTLEFIELD


@called
def can_send(tables: Tables, game: Game, step: Instruction) -> bool:
    needs_it = step.to in (s.ATTACHED, t.EVOLVED) or step.do == t.COPY
    return (has_it(game) or not needs_it) and c.passes(tables, game, step.needs, game.it)


@called
def _likeness(game: Game, at: int) -> int:
    """Equal for permanents that nothing tells apart."""
    found = s.hash_of_row(game.rows[at])
    for other in range(game.size):
        if game.rows[other].zone == s.ATTACHED and game.rows[other].host == at:
            found += s.summand(1 + game.rows[other].card)
    return found


@called
def _can_pick(tables: Tables, game: Game, step: Instruction, at: int) -> bool:
    if not c.is_in(tables, game, at, s.BATTLEFIELD, step.among):
        return False
    for earlier in range(at):
        is_alike = game.rows[earlier].piece == game.rows[at].piece
        if is_alike and _likeness(game, earlier) == _likeness(game, at):
            return False
    return c.passes(tables, game, step.needs, at)


@called
def option_after(tables: Tables, deal: Deal, game: Game, step: Instruction, start: int) -> int:
    """The first place from `start` that gives an option, or NONE. It is an item, or else a row."""
    if step.do == t.BRANCH or step.source == s.LIBRARY:
        for at in range(max(start, step.items.start), step.items.stop):
            if step.do == t.BRANCH:
                if is_possible(tables, game, tables.options[at], 0):
                    return at
            elif c.unseen_copies(deal, game, tables.numbers[at]):
                return at
        return NONE
    for at in range(start, game.size):
        if step.do == t.PICK:
            if _can_pick(tables, game, step, at):
                return at
        elif c.is_in(tables, game, at, step.source, step.among):  # noqa: SIM102
            if c.find(game, step.source, c.kind_of(game.rows[at])) == at:
                return at
    return NONE


@called
def list_step_options(
    tables: Tables, deal: Deal, game: Game, step: Instruction, options: Column[int], found: int
) -> int:
    """Add them to the `found` options, and give the new number."""
    at = option_after(tables, deal, game, step, 0)
    while at != NONE:
        if step.do in (t.BRANCH, t.PICK):
            options[found] = at
        else:
            is_search = step.source == s.LIBRARY
            options[found] = tables.numbers[at] if is_search else c.kind_of(game.rows[at])
        found, at = found + 1, option_after(tables, deal, game, step, at + 1)
    return found
