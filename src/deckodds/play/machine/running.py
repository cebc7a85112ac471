"""Compiled: a game. `advance` runs it until it needs something: see `receive` and `choose`.

The machine makes no choice and draws no random number, so a search can run it too.
"""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import clear_bytes
from deckodds.kernels.records import NONE, Column
from deckodds.play.machine import counting as c
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine import zones as z
from deckodds.play.machine.actions import begin_steps, list_actions, take_action
from deckodds.play.machine.choosing import can_send, has_it, list_step_options, option_after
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

_GO_ON = -1  # In the place of a need.
_MOST_AT_ONCE = 100  # Tokens, counters and lots of mana that a count can give.
_TURN_BEGINS = t.event_number("turn begins")


@called
def begin(tables: Tables, deal: Deal, game: Game) -> None:
    s.clear_game(game)
    game.at, game.unseen, game.it = deal.opening, deal.size, NONE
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
    for nth in range(tables.tally_count):
        game.tallies[nth] = 0
    empty_pool(tables, game.pool)
    add_mana(tables, game.pool, turn.income, NONE)
    for at in range(game.size):
        row = game.rows[at]
        row.held |= mark if row.zone == s.HAND or c.is_in_play(tables, row) else 0
        row.is_discarded = False
        row.age += row.zone in (s.BATTLEFIELD, s.ASIDE) and row.age < tables.oldest
        if row.zone >= s.FREE:
            row.zone = s.LENT if row.zone == s.LENT_LONGER else s.EXILE
        if row.zone == s.BATTLEFIELD:
            game.lands_left += tables.pieces[row.piece].extra_lands
            z.untap(tables, game, at)
    z.apply_grants(tables, game)
    z.announce(tables, game, _TURN_BEGINS, NONE)


@called
def _next_trigger(game: Game) -> None:
    game.waiting -= 1
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == s.STACK:
            row.order -= 1
            if row.order < 0:
                game.at, game.it = row.piece, row.host
                clear_bytes(row, s.ROW_BYTES)


@called
def _note_targets(tables: Tables, deal: Deal, game: Game) -> None:
    for at in range(deal.targets.start, deal.targets.stop):
        target = tables.targets[at]
        own = NONE if target.without == NONE else c.find(game, s.HAND, target.without)
        if own != NONE:
            game.rows[own].zone = s.BEING_PLAYED
        can_pay = c.passes(tables, game, target.needs, NONE)
        can_pay = can_pay and pay(tables, game, target.price, 0, True) != NONE
        if own != NONE:
            game.rows[own].zone = s.HAND
        if can_pay and c.find(game, s.PAID, target.card) == NONE:
            z.new_row(game, target.card, s.PAID)


@called
def _untap_if_due(tables: Tables, game: Game, at: int, step: Instruction) -> None:
    tests = step.untapped_if
    if step.is_tapped and tests.stop != NONE and c.passes(tables, game, tests, game.it):
        z.untap(tables, game, at)
        z.apply_grants(tables, game)


@called
def _send(tables: Tables, game: Game, at: int, step: Instruction) -> None:
    game.done += 1
    if game.rows[at].zone == s.BATTLEFIELD and step.to in (s.BATTLEFIELD, s.ATTACHED, t.EVOLVED):
        z.move(tables, game, at, s.EXILE)
        if game.rows[at].zone != s.EXILE:  # It was a token.
            return
    if step.to in (s.ATTACHED, t.EVOLVED) and not has_it(game):
        z.move(tables, game, at, s.GRAVEYARD)
    elif step.to == s.ATTACHED:
        z.attach(tables, game, at)
    elif step.to == t.EVOLVED:
        z.evolve(tables, game, at)
    elif step.to != s.BATTLEFIELD:
        z.move(tables, game, at, step.to)
    else:
        z.enter(tables, game, at, tables.classes[game.rows[at].card].piece, step.is_tapped)
        _untap_if_due(tables, game, at, step)


@called
def _move_all(tables: Tables, game: Game, source: int, to: int) -> None:
    for at in range(game.size):
        if game.rows[at].zone == source:
            z.move(tables, game, at, to)


@called
def _follow_rule(tables: Tables, game: Game, step: Instruction) -> None:
    spare = c.count(tables, game, s.HAND, NONE) - step.number
    for item in range(step.items.start, step.items.stop):
        for at in range(game.size if spare > 0 else 0):
            row = game.rows[at]
            is_next = spare > 0 and row.zone == s.HAND and row.card == tables.numbers[item]
            if is_next and c.passes(tables, game, step.needs, NONE):
                z.move(tables, game, at, step.to)
                spare -= 1


@called
def _wanted(tables: Tables, game: Game, step: Instruction) -> int:
    """A step's number. A count is taken before the step has changed anything."""
    if step.per.stop and not game.done:
        game.wanted = min(step.number * c.total(tables, game, step.per), _MOST_AT_ONCE)
    return game.wanted if step.per.stop else step.number


@called
def _take(tables: Tables, game: Game, step: Instruction, wanted: int) -> int:
    wanted = c.count(tables, game, s.SEEN, NONE) if step.do == t.REPLACE else wanted
    while True:
        if step.do == t.TAKE_UNTIL:
            wanted = 0 if c.count(tables, game, s.SEEN, step.among) else game.done + 1
        if game.done >= wanted or not game.tops:
            return CARD if game.done < wanted and game.unseen else _GO_ON
        for at in range(game.size):
            if game.rows[at].zone == s.TOP and game.rows[at].order == game.tops:
                _send(tables, game, at, step)
                break


@called
def _has_choice(tables: Tables, deal: Deal, game: Game, step: Instruction) -> bool:
    # In a mulligan, no more cards may be set aside than can be replaced.
    is_mulligan = not game.turn and step.source == s.HAND and step.to == s.SEEN
    if is_mulligan and c.count(tables, game, s.SEEN, NONE) >= game.unseen:
        return False
    is_open = step.do == t.PICK or can_send(tables, game, step)
    return is_open and option_after(tables, deal, game, step, 0) != NONE


@called
def _carry_out(tables: Tables, deal: Deal, game: Game, step: Instruction) -> int:
    """Carry out a move of a step, or say what it needs."""
    wanted = _wanted(tables, game, step)
    if step.do in (t.TAKE, t.TAKE_UNTIL, t.REPLACE):
        return _take(tables, game, step, wanted)
    if step.do in (t.CHOOSE, t.PICK, t.COPY):
        if game.done < wanted and _has_choice(tables, deal, game, step):
            first = option_after(tables, deal, game, step, 0)
            if step.do != t.PICK or option_after(tables, deal, game, step, first + 1) != NONE:
                return CHOICE
            game.it, game.done = first, 1
        game.it = NONE if step.do == t.PICK and not game.done else game.it
    elif step.do in (t.ALL, t.FIRST):
        for item in range(step.items.start, step.items.stop if step.do == t.FIRST else 1):
            for at in range(game.size):
                is_next = game.done < wanted and game.rows[at].card == tables.numbers[item]
                if (is_next or step.do == t.ALL) and c.is_in(
                    tables, game, at, step.source, step.among
                ):
                    _send(tables, game, at, step)
    elif step.do == t.SHUFFLE:
        _move_all(tables, game, s.TOP, s.LIBRARY)
        _move_all(tables, game, s.BOTTOM, s.LIBRARY)
    elif step.do == t.LOOK_THROUGH:
        return REVEALING if game.face_down else _GO_ON
    elif step.do == t.ADD:
        for _ in range(wanted):
            add_mana(tables, game.pool, step.items, NONE)
    elif step.do == t.EXTRA_LAND:
        game.lands_left += wanted
    elif step.do == t.CREATE:
        for _ in range(wanted):
            at = z.new_row(game, NONE, s.SEEN)
            z.enter(tables, game, at, step.piece, step.is_tapped)
            _untap_if_due(tables, game, at, step)
    elif step.do == t.NOTE:
        game.groups_used |= 1 << wanted
    elif step.do == t.BY_RULE:
        _follow_rule(tables, game, step)
    elif step.do == t.COUNTER and has_it(game):
        counters = game.rows[game.it].counters + wanted
        game.rows[game.it].counters = min(max(counters, 0), _MOST_AT_ONCE)
    elif step.do == t.LEAVE and has_it(game):
        _send(tables, game, game.it, step)
    return _GO_ON


@called
def _step_on(game: Game) -> None:
    game.at, game.done, game.wanted = game.at + 1, 0, 0


@called
def advance(tables: Tables, deal: Deal, game: Game) -> int:
    """Run until something is needed, and say what."""
    while not game.is_full:
        step = tables.instructions[game.at]
        if step.do == t.END:
            game.at, game.it = t.MAIN_AT, NONE
            if game.waiting:
                _next_trigger(game)
        elif step.do == t.MAIN:
            if game.turn:
                _note_targets(tables, deal, game)
                return CHOICE
            _end_turn(tables, deal, game)
        elif step.do == t.BRANCH:
            first = option_after(tables, deal, game, step, 0)
            if first == NONE:
                _step_on(game)
            elif step.number:
                return CHOICE
            else:
                begin_steps(tables, game, tables.options[first], 0)
        elif step.do == t.JUDGE:
            return JUDGING
        elif step.do == t.OVER:
            return REVEALING if game.face_down and deal.minds_library else FINISHED
        else:
            need = _carry_out(tables, deal, game, step)
            if need != _GO_ON:
                return need
            _step_on(game)
    return FINISHED


@called
def receive(tables: Tables, game: Game, card: int) -> None:
    """Take in the unseen card that was needed. Settle the pool first, or the card tells on it."""
    _send(tables, game, z.take_unseen(game, card), tables.instructions[game.at])


@called
def reveal(tables: Tables, game: Game) -> None:
    _move_all(tables, game, s.FACE_DOWN, s.KNOWN)


@called
def list_options(tables: Tables, deal: Deal, game: Game, options: Column[int]) -> int:
    """Write the options of a choice, and give their number. STOP comes first, if it is one.

    The others are actions or, for a step, classes or pieces. To pick, they are rows.
    """
    step = tables.instructions[game.at]
    options[0], found = STOP, int(step.is_optional)
    if step.do == t.MAIN:
        return list_actions(tables, game, options, found)
    return list_step_options(tables, deal, game, step, options, found)


@called
def choose(tables: Tables, deal: Deal, game: Game, option: int) -> int:
    """Take an option, and give the mana that it cost."""
    step = tables.instructions[game.at]
    if step.do == t.MAIN and option != STOP:
        return take_action(tables, game, option)
    if step.do == t.MAIN:
        _end_turn(tables, deal, game)
    elif option == STOP:
        _step_on(game)
    elif step.do == t.BRANCH:
        return begin_steps(tables, game, tables.options[option], 0)
    elif step.do == t.PICK:
        game.it, game.done = option, 1
    elif step.do == t.COPY:
        z.copy(tables, game, option, step.is_tapped)
        game.done = 1
    elif step.source == s.LIBRARY:
        _send(tables, game, z.take_unseen(game, option), step)
    else:
        _send(tables, game, c.find(game, step.source, option), step)
    return 0
