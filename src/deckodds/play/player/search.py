"""Compiled: a depth-first search of one turn, with a transposition table.

It follows every play until a new card is needed or the turn ends, and there takes the network's
value. Where a step offers many cards, or the search has grown large, it follows only the options
that the network likes best.

Given the shuffle, the same search plays whole games, as a player who sees the library would.
"""

from deckodds.kernels.compiling import called
from deckodds.kernels.memory import bit_count, copy_bytes, lowest_bit
from deckodds.kernels.records import NONE
from deckodds.play.machine import running as r
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.paying import spare
from deckodds.play.machine.state import Game
from deckodds.play.player import network, sight
from deckodds.play.player.dealing import SHUFFLE_BYTES, next_card
from deckodds.play.player.records import DEEPEST, MEMORY, Desk, Frame, Memo, Network, Setup, Task
from deckodds.play.player.sight import holds

WON = 4 + r.FINISHED  # Beside the machine's needs.

CUT_OFF, _WORST = 2.0, -1e9  # Values.
_NEAR_MEMORY = 2**12  # Such a search keeps to the memos that the processor can hold.
_MISSED_DROP, _SLOW_LAND, _IDLE = 100.0, 0.5, 4.0
_GOAL_WIDTH, _SCORE_WIDTH, _HUNCH = 2, 1, 0.1


@called
def spare_the_best(setup: Setup, task: Task, game: Game) -> None:
    """Leave unspent the mana that lasts, and then that which the goal and the hand need."""
    pool, tables = game.pool, setup.tables
    spares = bit_count(pool.ready & ~pool.owed) if pool.owed else 0
    needed = kept = covered = 0
    for at in range(game.size if spares else 0):
        if game.rows[at].zone in (s.HAND, s.COMMAND, s.LENT, s.LENT_LONGER):
            needed |= setup.facts.cards[game.rows[at].card].pips
    untried = pool.ready
    while bit_count(kept) < spares:
        best, most, rest = NONE, NONE, untried
        while rest:
            at, rest = lowest_bit(rest), rest & rest - 1
            unit, owner = tables.units[pool.mana[at].unit], pool.mana[at].owner
            worth = 1000 * unit.lasts + 2 * bit_count(unit.pays) + 4 * bit_count(unit.pays & needed)
            worth += 16 * bit_count(unit.pays & ~covered & needed)
            worth += 32 * bit_count(unit.pays & ~covered & task.pips)
            if owner != NONE:
                abilities = tables.pieces[game.rows[owner].piece].abilities
                worth += abilities.stop > abilities.start
            if worth > most:
                best, most = at, worth
        untried &= ~(1 << best)
        if spare(tables, pool, kept | 1 << best):
            kept, covered = kept | 1 << best, covered | tables.units[pool.mana[best].unit].pays


@called
def prepare_to_stop(setup: Setup, task: Task, game: Game) -> None:
    for at in range(game.pool.size if game.pool.owed else 0):
        if setup.tables.units[game.pool.mana[at].unit].lasts:
            spare_the_best(setup, task, game)
            return


@called
def is_main(game: Game) -> bool:
    return game.at == t.MAIN_AT


@called
def run(setup: Setup, task: Task, game: Game, desk: Desk) -> int:
    """Like `advance`, but it notices a goal that is met for good."""
    need = r.advance(setup.tables, task.deal, game)
    if need == r.CHOICE and task.is_rising and is_main(game) and holds(setup, task, game, desk):
        return WON
    return need


@called
def reward_of(setup: Setup, task: Task, game: Game, option: int) -> float:
    if not task.plays_everything or option == r.STOP:
        return 0.0
    step, turns = setup.tables.instructions[game.at], max(task.horizon + 1 - game.turn, 1)
    if step.do == t.CHOOSE and step.source == s.BATTLEFIELD:
        return -1.0 * setup.facts.pieces[option].cost * turns
    return setup.facts.actions[option].reward * turns if is_main(game) else 0.0


@called
def floor_after(setup: Setup, game: Game, option: int) -> int:
    return setup.facts.actions[option].floor if is_main(game) and option != r.STOP else 0


@called
def is_settled(task: Task, game: Game) -> bool:
    """Whether ending the turn here needs no guess."""
    return game.turn >= task.horizon and not (game.face_down and task.deal.minds_library)


@called
def guess(setup: Setup, net: Network, task: Task, game: Game, desk: Desk, phase: int) -> float:
    desk.work += 1
    if phase == sight.TURN_OVER and is_settled(task, game):
        if not task.plays_everything:
            return 0.0 if task.is_rising else 1.0 * (holds(setup, task, game, desk))
        return sight.known_worth(setup, game)
    if phase == sight.BEFORE_A_CARD:
        spare_the_best(setup, task, game)
    elif phase == sight.TURN_OVER:
        prepare_to_stop(setup, task, game)
    sight.see(setup, task, game, desk, desk.position, phase)
    return network.value_of(net, desk.position)


@called
def _follow(setup: Setup, task: Task, desk: Desk, depth: int, option: int, sees: bool) -> int:
    """Take an option in the next frame, and run to the next need."""
    frame, child = desk.frames[depth], desk.frames[depth + 1]
    desk.work += 1
    s.copy_game(child.game, frame.game)
    child.floor = floor_after(setup, frame.game, option)
    if sees:
        copy_bytes(child.shuffle, frame.shuffle, SHUFFLE_BYTES)
    if sees and option == r.STOP:
        prepare_to_stop(setup, task, child.game)
    r.choose(setup.tables, task.deal, child.game, option)
    return _run_frame(setup, task, desk, child, sees)


@called
def _run_frame(setup: Setup, task: Task, desk: Desk, frame: Frame, sees: bool) -> int:
    while True:
        need = run(setup, task, frame.game, desk)
        if not sees or need not in (r.CARD, r.REVEALING):
            return need
        if need == r.CARD:
            r.receive(setup.tables, frame.game, next_card(task.deal, frame.game, frame.shuffle))
        else:
            r.reveal(setup.tables, frame.game)
        frame.floor = 0


@called
def _value_at(setup: Setup, net: Network, task: Task, game: Game, desk: Desk, need: int) -> float:
    if need == WON:
        return 1.0
    if need == r.FINISHED:
        return _WORST if game.is_full else 1.0 * (holds(setup, task, game, desk))
    phase = sight.AT_A_CHOICE if need == r.CHOICE else sight.BEFORE_A_CARD
    return guess(setup, net, task, game, desk, phase)


@called
def list_options(setup: Setup, task: Task, frame: Frame) -> None:
    """Those that the order of plays allows. An odd floor says that mana is still to be used."""
    game, kept = frame.game, 0
    frame.count = r.list_options(setup.tables, task.deal, game, frame.options)
    frame.can_build = False
    for at in range(frame.count if is_main(game) else 0):
        frame.options[kept] = option = frame.options[at]
        if option == r.STOP:
            kept += not frame.floor & 1 or task.counts_cards
        else:
            facts = setup.facts.actions[option]
            is_allowed = not (task.skips_ramp and facts.is_ramp)
            kept += is_allowed and facts.rank >= frame.floor & ~1
            frame.can_build |= is_allowed and facts.builds
    frame.count = kept if is_main(game) else frame.count
    step = setup.tables.instructions[game.at]
    is_kept = step.to in (s.HAND, s.BATTLEFIELD, s.FREE, s.ATTACHED, t.EVOLVED)
    is_gift = step.source in (s.LIBRARY, s.SEEN) and is_kept
    if task.plays_everything and is_gift and frame.count > 1 and frame.options[0] == r.STOP:
        frame.count -= 1  # With no goal, no card is turned down.
        frame.options[0] = frame.options[frame.count]


@called
def _offer(frame: Frame, option: int, value: float) -> None:
    if value > frame.value + 1e-6:
        frame.value, frame.best = value, option


@called
def _takes_for_the_goal(setup: Setup, game: Game, option: int) -> bool:
    step = setup.tables.instructions[game.at]
    if step.do != t.CHOOSE or option == r.STOP or step.source in (s.HAND, s.BATTLEFIELD):
        return False
    is_taken = step.to in (s.HAND, s.TOP, s.BATTLEFIELD, t.EVOLVED)
    return is_taken and setup.facts.cards[option].is_counted


@called
def _keep_the_best(
    setup: Setup, net: Network, task: Task, desk: Desk, depth: int, width: int
) -> None:
    """Look one step ahead, and keep only the best few of the options that need a further search."""
    frame, child, kept = desk.frames[depth], desk.frames[depth + 1].game, 0
    for at in range(frame.next, frame.count):
        option = frame.options[at]
        need = _follow(setup, task, desk, depth, option, False)
        value = _value_at(setup, net, task, child, desk, need)
        value += reward_of(setup, task, frame.game, option)
        if need != r.CHOICE:
            _offer(frame, option, value)
            continue
        # Taking a card that the goal counts is worth a look, whatever has been learnt so far.
        value += _HUNCH * task.is_rising * _takes_for_the_goal(setup, frame.game, option)
        place, kept = kept, kept + 1
        while place and frame.ranks[place - 1] < value:
            frame.options[place] = frame.options[place - 1]
            frame.ranks[place] = frame.ranks[place - 1]
            place -= 1
        frame.options[place], frame.ranks[place] = option, value
    frame.next, frame.count = 0, min(kept, width)


@called
def _cost_of_stopping(setup: Setup, task: Task, frame: Frame) -> float:
    """Where the score hardly cares, a player with no goal plays lands, slow ones first, uses fetch
    lands, and casts permanents. One who only wants mana plays lands, before it has learnt why."""
    game, missed, slow = frame.game, 0.0, _IDLE * frame.can_build * task.plays_everything
    if task.is_rising and not task.counts_cards and game.lands_left > 0:
        for at in range(game.size):
            if game.rows[at].zone == s.HAND and setup.facts.cards[game.rows[at].card].is_due:
                return _HUNCH
    for at in range(game.size if task.plays_everything else 0):
        row = game.rows[at]
        if row.zone == s.HAND and setup.facts.cards[row.card].is_land:
            card = setup.facts.cards[row.card]
            missed = max(missed, (_MISSED_DROP if card.is_due else 1) * (game.lands_left > 0))
            slow += _SLOW_LAND * card.is_slow * card.is_due
        elif row.zone == s.BATTLEFIELD and not row.is_tapped:
            slow += _IDLE * setup.facts.pieces[row.piece].is_fetch
    return missed + slow


@called
def _open(
    setup: Setup, net: Network, task: Task, desk: Desk, depth: int, sees: bool, limit: int
) -> None:
    frame = desk.frames[depth]
    list_options(setup, task, frame)
    frame.next, frame.value, frame.best = 0, _WORST, frame.options[0]
    step = setup.tables.instructions[frame.game.at]
    desk.has_searched |= step.do == t.CHOOSE and step.source == s.LIBRARY
    if sees:
        return
    width = _SCORE_WIDTH if task.plays_everything else _GOAL_WIDTH
    if is_main(frame.game):
        width = frame.count
        if frame.count and frame.options[0] == r.STOP:
            frame.next = 1
            value = guess(setup, net, task, frame.game, desk, sight.TURN_OVER)
            _offer(frame, r.STOP, value - _cost_of_stopping(setup, task, frame))
    width = 1 if desk.work > limit else width
    if frame.count - frame.next > width + (width > 1):
        _keep_the_best(setup, net, task, desk, depth, width)


@called
def _memo(desk: Desk, frame: Frame, sees: bool) -> Memo:
    return desk.memory[frame.key >> 32 & (MEMORY if sees else _NEAR_MEMORY) - 1]


@called
def _recall(desk: Desk, frame: Frame, sees: bool) -> bool:
    frame.key = s.hash_of(frame.game) + s.mixed(frame.floor + (sees * frame.shuffle.dealt << 16))
    memo = _memo(desk, frame, sees)
    frame.value, frame.best = memo.value, memo.option
    return memo.key == frame.key and memo.era == desk.era


@called
def search(setup: Setup, net: Network, task: Task, desk: Desk, foresight: int) -> None:
    """Find the value of the first frame and, if it is at a choice, the best option.

    With `foresight`, it knows the frame's shuffle, and is CUT_OFF after so many positions.
    """
    root, depth, sees = desk.frames[0], 0, foresight > 0
    need = _run_frame(setup, task, desk, root, sees)
    if need != r.CHOICE:
        root.value = _value_at(setup, net, task, root.game, desk, need)
        return
    if _recall(desk, root, sees):
        return
    limit = desk.work + (foresight or task.breadth)
    _open(setup, net, task, desk, 0, sees, limit)
    while depth >= 0:
        frame, child = desk.frames[depth], desk.frames[depth + 1]
        if frame.next < frame.count and (task.plays_everything or frame.value < 1):
            option = frame.options[frame.next]
            frame.next += 1
            frame.reward = reward_of(setup, task, frame.game, option)
            need = _follow(setup, task, desk, depth, option, sees)
            if sees and (desk.work > limit or depth + 2 == DEEPEST):
                root.value = CUT_OFF
                return
            if need != r.CHOICE or depth + 2 == DEEPEST:
                child.value = _value_at(setup, net, task, child.game, desk, need)
            elif not _recall(desk, child, sees):
                depth += 1
                _open(setup, net, task, desk, depth, sees, limit)
                continue
            _offer(frame, option, frame.reward + child.value)
        else:
            memo = _memo(desk, frame, sees)
            memo.key, memo.era = frame.key, desk.era
            memo.value, memo.option = frame.value, frame.best
            depth -= 1
            if depth >= 0:
                above = desk.frames[depth]
                _offer(above, above.options[above.next - 1], above.reward + frame.value)
