"""Compiled: a game. `advance` runs it until it needs something: see `receive` and `choose`.

The machine makes no choice and draws no random number, so a search can run it too.
"""

from deckodds.kernels.compiling import called
from deckodds.kernels.records import NONE, Column
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine import zones as z
from deckodds.play.machine.actions import list_actions, take_action
from deckodds.play.machine.paying import add_mana, empty_pool, pay
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import Deal, Instruction, Tables

# What the machine needs.
CHOICE = 0
CARD = 1  # An unseen card.
REVEALING = 2  # Leave to show the player the cards that are face down.
JUDGING = 3  # To be told what becomes of the opening hand.
FINISHED = 4

STOP = -1  # The option to do no more: to end the turn, or to choose no card.

_TURN_BEGINS = t.event_number("turn begins")


@called
def begin(tables: Tables, deal: Deal, game: Game) -> None:
    s.clear_game(game)
    game.at, game.unseen = deal.opening, deal.size
    for at in range(deal.held.start, deal.held.stop):
        card = tables.numbers[at]
        game.unseen -= card < tables.shuffled
        z.new_row(game, card, s.HAND if card < tables.shuffled else s.COMMAND)


@called
def _end_turn(tables: Tables, deal: Deal, game: Game) -> None:
    if game.turn == deal.last_turn:
        game.at = t.OVER_AT
        return
    mark = tables.turns[deal.first_turn + game.turn].mark
    game.turn += 1
    turn = tables.turns[deal.first_turn + game.turn]
    game.at, game.lands_left, game.lands_played = turn.program, tables.land_drops, 0
    game.groups_used, game.has_drawn, game.draws_barred = 0, False, False
    empty_pool(tables, game.pool)
    add_mana(tables, game.pool, turn.income, NONE)
    for at in range(game.size):
        row = game.rows[at]
        row.held |= mark if row.zone in (s.HAND, s.BATTLEFIELD, s.PAID) else 0
        if row.zone == s.BATTLEFIELD:
            game.lands_left += tables.pieces[row.piece].extra_lands
            z.untap(tables, game, at)
    z.announce(tables, game, _TURN_BEGINS, NONE)


@called
def _next_trigger(game: Game) -> None:
    game.waiting -= 1
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == s.STACK:
            row.order -= 1
            if row.order < 0:
                game.at, row.card, row.piece, row.zone, row.order = row.piece, 0, 0, s.LIBRARY, 0


@called
def _note_targets(tables: Tables, deal: Deal, game: Game) -> None:
    for at in range(deal.targets.start, deal.targets.stop):
        target = tables.targets[at]
        can_pay = pay(tables, game, target.price, 0, True) != NONE
        if can_pay and z.find(game, s.PAID, target.card) == NONE:
            z.new_row(game, target.card, s.PAID)


@called
def _send(tables: Tables, game: Game, at: int, step: Instruction) -> None:
    game.done += 1
    if step.to != s.BATTLEFIELD:
        z.move(tables, game, at, step.to)
        return
    z.enter(tables, game, at, tables.classes[game.rows[at].card].piece, step.is_tapped)
    tests = step.untapped_if
    if step.is_tapped and tests.stop != NONE and z.passes(tables, game, tests):
        z.untap(tables, game, at)


@called
def _send_all(tables: Tables, game: Game, source: int, to: int) -> None:
    for at in range(game.size):
        if game.rows[at].zone == source:
            z.move(tables, game, at, to)


@called
def _follow_rule(tables: Tables, game: Game, step: Instruction) -> None:
    spare = z.count(tables, game, s.HAND, step.among) - step.beyond
    spare = min(spare, z.count(tables, game, s.HAND, NONE) - step.number)
    for item in range(step.items.start, step.items.stop):
        for at in range(game.size if spare > 0 else 0):
            row = game.rows[at]
            if spare > 0 and row.zone == s.HAND and row.card == tables.numbers[item]:
                z.move(tables, game, at, step.to)
                spare -= 1


@called
def _has_choice(tables: Tables, deal: Deal, game: Game, step: Instruction) -> bool:
    if step.source == s.LIBRARY:
        for at in range(step.items.start, step.items.stop):
            if z.unseen_copies(deal, game, tables.numbers[at]):
                return True
        return False
    # In a mulligan, no more cards may be set aside than can be replaced.
    is_short = step.to == s.SEEN and z.count(tables, game, s.SEEN, NONE) >= game.unseen
    return not is_short and z.count(tables, game, step.source, step.among) > 0


@called
def advance(tables: Tables, deal: Deal, game: Game) -> int:
    """Run until something is needed, and say what."""
    while not game.is_full:
        step = tables.instructions[game.at]
        if step.do == t.END:
            game.at = t.MAIN_AT
            if game.waiting:
                _next_trigger(game)
            continue
        if step.do == t.MAIN:
            if game.turn:
                _note_targets(tables, deal, game)
                return CHOICE
            _end_turn(tables, deal, game)
            continue
        if step.do in (t.TAKE, t.REPLACE):
            wanted = step.number if step.do == t.TAKE else z.count(tables, game, s.SEEN, NONE)
            for at in range(game.size if game.tops and game.done < wanted else 0):
                if game.rows[at].zone == s.TOP and game.rows[at].order == game.tops:
                    _send(tables, game, at, step)
                    break
            if game.done < wanted and game.tops:
                continue
            if game.done < wanted and game.unseen:
                return CARD
        elif step.do == t.CHOOSE:
            if game.done < step.number and _has_choice(tables, deal, game, step):
                return CHOICE
        elif step.do == t.ALL:
            _send_all(tables, game, step.source, step.to)
        elif step.do == t.SHUFFLE:
            _send_all(tables, game, s.TOP, s.LIBRARY)
            _send_all(tables, game, s.BOTTOM, s.LIBRARY)
        elif step.do == t.LOOK_THROUGH:
            if game.face_down:
                return REVEALING
        elif step.do == t.ADD:
            times = 1 if step.among == NONE else z.count(tables, game, s.BATTLEFIELD, step.among)
            for _ in range(times):
                add_mana(tables, game.pool, step.items, NONE)
        elif step.do == t.EXTRA_LAND:
            game.lands_left += step.number
        elif step.do == t.CREATE:
            for _ in range(step.number):
                z.enter(tables, game, z.new_row(game, NONE, s.SEEN), step.piece, step.is_tapped)
        elif step.do == t.BY_RULE:
            _follow_rule(tables, game, step)
        elif step.do == t.JUDGE:
            return JUDGING
        else:
            return REVEALING if game.face_down and deal.minds_library else FINISHED
        game.at, game.done = game.at + 1, 0
    return FINISHED


@called
def receive(tables: Tables, game: Game, card: int) -> None:
    """Take in the unseen card that was needed. Settle the pool first, or the card tells on it."""
    _send(tables, game, z.take_unseen(game, card), tables.instructions[game.at])


@called
def reveal(tables: Tables, game: Game) -> None:
    _send_all(tables, game, s.FACE_DOWN, s.EXILE)


@called
def list_options(tables: Tables, deal: Deal, game: Game, options: Column[int]) -> int:
    """Write the options of a choice, and give their number. STOP comes first, if it is one.

    The others are actions or, for a step, classes or pieces.
    """
    step = tables.instructions[game.at]
    options[0], found = STOP, int(step.is_optional)
    if step.do == t.MAIN:
        return list_actions(tables, game, options, found)
    if step.source == s.LIBRARY:
        for at in range(step.items.start, step.items.stop):
            options[found] = tables.numbers[at]
            found += z.unseen_copies(deal, game, tables.numbers[at]) > 0
        return found
    for at in range(game.size):
        kind = z.kind_of(game.rows[at])
        if game.rows[at].zone == step.source and tables.in_set[step.among + kind]:
            options[found] = kind
            found += z.find(game, step.source, kind) == at
    return found


@called
def choose(tables: Tables, deal: Deal, game: Game, option: int) -> int:
    """Take an option, and give the mana that it cost."""
    step = tables.instructions[game.at]
    if step.do == t.MAIN and option != STOP:
        return take_action(tables, game, option)
    if step.do == t.MAIN:
        _end_turn(tables, deal, game)
    elif option == STOP:
        game.at, game.done = game.at + 1, 0
    elif step.source == s.LIBRARY:
        _send(tables, game, z.take_unseen(game, option), step)
    else:
        _send(tables, game, z.find(game, step.source, option), step)
    return 0
