"""Compiled: a position as the network's inputs. Nothing here reads a card that is face down."""

from deckodds.kernels import vectors as v
from deckodds.kernels.compiling import called
from deckodds.kernels.memory import bit_count, clear_bytes, lowest_bit
from deckodds.play.machine import state as s
from deckodds.play.machine.state import Game
from deckodds.play.machine.zones import kind_of
from deckodds.play.player import goals
from deckodds.play.player.records import HEADS, MOST_ACTIVE, Desk, Position, Setup, Task

# Where in a turn a position is.
TURN_OVER, BEFORE_A_CARD, AT_A_CHOICE = range(3)
BELOW_THE_TOP = s.ZONES  # Counted as a zone of its own.

_CARD_WORTH = 0.6  # To a player with no goal.
_TURNS, _TASKS, _NODES, _PIP_KINDS = 8, 128, 48, 12

# The first of each run of inputs. Those of counters follow.
_HEAD = 0
_TURN = _HEAD + HEADS
_TASK = _TURN + _TURNS
_SHORT = _TASK + _TASKS  # Of a target's mana, with each of three amounts of help.
_OFF_COLOUR = _SHORT + 3 * 8
_ON_COURSE = _OFF_COLOUR + 3 * 5  # Pairs of those, by the turns left.
_NODE = _ON_COURSE + 2 * _TURNS * 8 * 8
_POOL = _NODE + _NODES * 4
_LASTING = _POOL + 8
_POOL_PIPS = _LASTING + 4
_FLAGS = _POOL_PIPS + 2 * _PIP_KINDS
_NEXT_MANA = _FLAGS + 16
_STUCK = _NEXT_MANA + 16
_READY = _STUCK + 4
FIRST_FREE_INPUT = _READY + 24


@called
def _add(position: Position, input_: int) -> None:
    position.inputs[position.size] = input_
    position.size += position.size < MOST_ACTIVE - 1


@called
def _add_count(position: Position, first: int, count: int, most: int) -> None:
    """A count is as many inputs, so that what is learnt of 2 also serves for 3."""
    for nth in range(min(count, most)):
        _add(position, first + nth)


@called
def _see_cards(setup: Setup, game: Game, desk: Desk, position: Position) -> None:
    facts = setup.facts
    clear_bytes(desk.counts, facts.counters_used)
    for at in range(game.size):
        row = game.rows[at]
        zone = BELOW_THE_TOP if row.zone == s.TOP and row.order < game.tops else row.zone
        bumps = facts.counted[zone * facts.stride + 1 + kind_of(row)]
        for each in range(bumps.start, bumps.stop):
            number = facts.bumps[each]
            counter, count = facts.counters[number], desk.counts.of[number]
            if count < counter.most:
                _add(position, counter.first + count)
                desk.counts.of[number] = count + 1


@called
def _see_pool(setup: Setup, game: Game, position: Position, phase: int) -> int:
    """It gives the mana that will last."""
    free, lasting, once, twice = game.pool.ready & ~game.pool.owed, 0, 0, 0
    if phase != TURN_OVER:
        _add_count(position, _POOL, bit_count(free), 8)
    while free:
        unit = setup.tables.units[game.pool.mana[lowest_bit(free)].unit]
        free &= free - 1
        lasting += unit.lasts
        if unit.lasts or phase != TURN_OVER:
            once, twice = once | unit.pays, twice | once & unit.pays
    _add_count(position, _LASTING, lasting, 4)
    kinds = once & (1 << _PIP_KINDS) - 1 | (twice & (1 << _PIP_KINDS) - 1) << _PIP_KINDS
    while kinds:
        _add(position, _POOL_PIPS + lowest_bit(kinds))
        kinds &= kinds - 1
    if phase != TURN_OVER:
        _add(position, setup.facts.first_step + game.at)
        _add_count(position, _FLAGS, game.lands_left, 2)
        _add_count(position, _FLAGS + 2, game.done, 3)
        _add_count(position, _FLAGS + 5, game.waiting, 2)
        flags = game.has_drawn + 2 * game.draws_barred + 4 * (game.groups_used & 127)
        while flags:
            _add(position, _FLAGS + 7 + lowest_bit(flags))
            flags &= flags - 1
    return lasting


@called
def _shortfall(demand: v.Floats, supply: v.Vector) -> int:
    """By Hall's theorem, the pips that some sources cannot pay."""
    return max(int(v.greatest(v.minus(v.load(demand), supply))), 0)


@called
def known_worth(setup: Setup, game: Game) -> float:
    """What a player with no goal has in store: mana for later turns, and cards."""
    found, pool = 0.0, game.pool
    for at in range(game.size):
        row = game.rows[at]
        found += _CARD_WORTH * (row.zone == s.HAND)
        found += setup.facts.pieces[row.piece].worth if row.zone == s.BATTLEFIELD else 0.0
    for at in range(pool.size):
        lasts = setup.tables.units[pool.mana[at].unit].lasts
        found += _CARD_WORTH * (lasts & (pool.ready & ~pool.owed) >> at)
    return found


@called
def stuck_spells(setup: Setup, game: Game) -> int:
    """The spells in hand that the battlefield has enough mana for, but not the colours."""
    facts, supply, mana, stuck = setup.facts, v.spread(0.0), 0, 0
    for at in range(game.size):
        if game.rows[at].zone == s.BATTLEFIELD:
            piece = facts.pieces[game.rows[at].piece]
            supply, mana = v.plus(supply, v.load(piece.supply)), mana + piece.mana
    for at in range(game.size):
        row = game.rows[at]
        if row.zone in (s.HAND, s.COMMAND) and 0 < facts.cards[row.card].cost <= mana:
            stuck += _shortfall(facts.cards[row.card].demand, supply) > 0
    return stuck


@called
def _see_mana(
    setup: Setup, task: Task, game: Game, position: Position, drops: int, mana: int
) -> None:
    """What the targets, or else the hand, lack: now, with the lands in hand, and with its ramp."""
    facts, now, lands, ramp = setup.facts, v.spread(0.0), v.spread(0.0), v.spread(0.0)
    more_lands = more_ramp = 0
    for at in range(game.size):
        row = game.rows[at]
        if row.zone == s.BATTLEFIELD:
            piece = facts.pieces[row.piece]
            now, mana = v.plus(now, v.load(piece.supply)), mana + piece.mana
        elif row.zone == s.HAND:
            card = facts.cards[row.card]
            if card.is_land:
                lands, more_lands = v.plus(lands, v.load(card.supply)), more_lands + card.mana
            elif card.mana:
                ramp, more_ramp = v.plus(ramp, v.load(card.supply)), more_ramp + card.mana
    lands = v.plus(now, lands)
    left = position.head // 3
    for at in range(
        task.deal.targets.start, min(task.deal.targets.stop, task.deal.targets.start + 2)
    ):
        target, supply, made, before = facts.targets[at], now, mana, 0
        for help_ in range(3):
            off_colour = _shortfall(target.demand, supply)
            short = min(max(off_colour, target.cost - made), 7)
            _add(position, _SHORT + 8 * help_ + short)
            _add_count(position, _OFF_COLOUR + 5 * help_, off_colour, 5)
            if help_:
                _add(
                    position, _ON_COURSE + (((help_ - 1) * _TURNS + left) * 8 + before) * 8 + short
                )
            supply = v.plus(lands, ramp) if help_ else lands
            made, before = made + (more_ramp if help_ else min(more_lands, drops)), short
    if task.plays_everything:
        mana, stuck, ready = mana + min(more_lands, 1), 0, 0
        for at in range(game.size):
            row = game.rows[at]
            if row.zone in (s.HAND, s.COMMAND) and 0 < facts.cards[row.card].cost <= mana + 1:
                is_stuck = _shortfall(facts.cards[row.card].demand, lands) > 0
                stuck, ready = stuck + is_stuck, ready + (not is_stuck) * facts.cards[row.card].cost
        _add(position, _NEXT_MANA + min(mana, 15))
        _add_count(position, _STUCK, stuck, 4)
        _add_count(position, _READY, ready // 2, 12)


@called
def see(setup: Setup, task: Task, game: Game, desk: Desk, position: Position, phase: int) -> None:
    left = max(task.horizon - game.turn, 0)
    position.size, position.is_chance = 0, not task.plays_everything
    position.known = 0.0 if position.is_chance else known_worth(setup, game)
    position.head = 3 * min(left, _TURNS - 1) + phase
    _add(position, _HEAD + position.head)
    _add(position, _TURN + min(game.turn, _TURNS - 1))
    _add(position, _TASK + task.number % _TASKS)
    lasting = _see_pool(setup, game, position, phase)
    drops = left + (max(game.lands_left, 0) if phase != TURN_OVER else 0)
    _see_mana(setup, task, game, position, drops, lasting)
    if task.counts_cards and position.is_chance:
        goal = task.goal
        goals.value_of(setup.tables, setup.formulas, task.deal, game, desk.workings, goal)
        for node in range(min(goal.stop - goal.start, _NODES)):
            _add_count(position, _NODE + 4 * node, desk.workings.values[goal.start + node], 4)
    _see_cards(setup, game, desk, position)
