"""Compiled: a position as the network's inputs. Nothing here reads a card that is face down."""

from deckodds.kernels import vectors as v
from deckodds.kernels.compiling import called
from deckodds.kernels.memory import bit_count, clear_bytes, lowest_bit
from deckodds.kernels.records import NONE
from deckodds.play.machine import state as s
from deckodds.play.machine.counting import kind_of, tally
from deckodds.play.machine.state import Game
from deckodds.play.player import goals
from deckodds.play.player.records import HEADS, MOST_ACTIVE, Desk, Position, Setup, Task

# Where in a turn a position is.
TURN_OVER, BEFORE_A_CARD, AT_A_CHOICE = range(3)
BELOW_THE_TOP = s.ZONES  # Counted as a zone of its own.

_CARD_WORTH = 0.6  # To a player with no goal.
_TURNS, _TASKS, _NODES, _PIP_KINDS, _PAIRS = 8, 128, 48, 12, 512

# The first of each run of inputs. Those of counters follow.
_HEAD = 0
_TURN = _HEAD + HEADS
_TASK = _TURN + _TURNS
_SHORT = _TASK + _TASKS  # Of a target's mana, with each of four amounts of help.
_OFF_COLOUR = _SHORT + 4 * 8
_ON_COURSE = _OFF_COLOUR + 4 * 5  # Pairs of those, by the turns left.
_NODE = _ON_COURSE + 3 * _TURNS * 8 * 8
_POOL = _NODE + _NODES * 4
_LASTING = _POOL + 8
_POOL_PIPS = _LASTING + 4
_FLAGS = _POOL_PIPS + 2 * _PIP_KINDS
_NEXT_MANA = _FLAGS + 16
_STUCK = _NEXT_MANA + 16
_READY = _STUCK + 4
_ON_PIECES = _READY + 24  # Hashed pairs of a piece and what is on it.
FIRST_FREE_INPUT = _ON_PIECES + _PAIRS


@called
def look(desk: Desk, floor: int) -> None:
    """Put the game into the first frame, as the player knows it."""
    root = desk.frames[0]
    s.copy_game(root.game, desk.game)
    root.floor = floor
    for at in range(root.game.size if root.game.face_down else 0):
        if root.game.rows[at].zone == s.FACE_DOWN:
            root.game.rows[at].card = NONE


@called
def _add(position: Position, size: int, first: int, count: int) -> int:
    """Add a run of inputs, and give the new size. So what is learnt of 2 also serves for 3."""
    for nth in range(count):
        position.inputs[size + nth] = first + nth
    return size + max(count, 0)


@called
def _add_bits(position: Position, size: int, first: int, bits: int) -> int:
    while bits:
        size, bits = _add(position, size, first + lowest_bit(bits), 1), bits & bits - 1
    return size


@called
def _see_cards(setup: Setup, game: Game, desk: Desk, position: Position, size: int) -> int:
    facts, stride, tops = setup.facts, setup.facts.stride, game.tops
    clear_bytes(desk.counts, facts.counters_used)
    for at in range(game.size):
        row = game.rows[at]
        zone = BELOW_THE_TOP if row.zone == s.TOP and row.order < tops else row.zone
        bumps = facts.counted[zone * stride + 1 + kind_of(row)]
        for each in range(bumps.start, bumps.stop):
            counter = facts.bumps[each]
            count = desk.counts.of[counter.number]
            has_room = (count < counter.most) & (size < MOST_ACTIVE - 1)
            position.inputs[size] = counter.first + count
            desk.counts.of[counter.number] = count + has_room
            size += has_room
        if (row.counters or row.zone == s.ATTACHED) and size < MOST_ACTIVE - 1:
            pair = row.piece + (min(row.counters, 4) << 12)
            if row.zone == s.ATTACHED:
                pair = game.rows[row.host].piece + (1 + row.card << 16)
            size = _add(position, size, _ON_PIECES + (s.mixed(pair) >> 40) % _PAIRS, 1)
        is_spent = facts.evolves and row.zone == s.BATTLEFIELD and (row.is_tapped or not row.age)
        if is_spent and size < MOST_ACTIVE - 1:  # New, or used this turn.
            pair = row.piece + (1 + row.is_tapped << 28)
            size = _add(position, size, _ON_PIECES + (s.mixed(pair) >> 40) % _PAIRS, 1)
    return size


@called
def _see_readiness(setup: Setup, task: Task, game: Game, position: Position, size: int) -> int:
    """For a target that asks for cards on a permanent: how many each permanent still lacks.

    Chance alone may never find such a goal, so in early practice each step towards it has a worth.
    """
    tables, targets = setup.tables, task.deal.targets
    if targets.stop == targets.start or not tables.targets[targets.start].needs.stop:
        return size
    needs = tables.targets[targets.start].needs
    tests, line = (
        tables.checks[needs.start].where,
        tables.checks[min(needs.start + 1, needs.stop - 1)],
    )
    for at in range(game.size if tests.stop > tests.start else 0):
        row, lacking = game.rows[at], 0
        if row.zone == s.BATTLEFIELD and size < MOST_ACTIVE - 1:
            total = 0
            for each in range(tests.start, tests.stop):
                test = tables.checks[each]
                if test.zone == s.ATTACHED:
                    short = max(test.least - tally(tables, game, test, at), 0)
                    lacking, total = max(lacking, short), max(total, test.least)
            stage = tables.in_set[line.counted + row.piece] & 255
            steps = stage + (2 * (total - lacking) + (row.counters > 0)) * (stage > 0)
            position.known = max(position.known, task.lure * steps * position.is_chance)
            if lacking < total:
                pair = row.piece + (lacking + 1 + 8 * (row.counters > 0) << 32)
                size = _add(position, size, _ON_PIECES + (s.mixed(pair) >> 40) % _PAIRS, 1)
    return size


@called
def _see_pool(
    setup: Setup, game: Game, position: Position, size: int, phase: int
) -> tuple[int, int]:
    """It gives the new size, and the mana that will last."""
    free, lasting, once, twice = game.pool.ready & ~game.pool.owed, 0, 0, 0
    if phase != TURN_OVER:
        size = _add(position, size, _POOL, min(bit_count(free), 8))
        size = _add(position, size, setup.facts.first_step + game.at, 1)
        size = _add(position, size, _FLAGS, min(game.lands_left, 2))
        size = _add(position, size, _FLAGS + 2, min(game.done, 3))
        size = _add(position, size, _FLAGS + 5, min(game.waiting, 2))
        flags = game.has_drawn + 2 * game.draws_barred + 4 * (game.groups_used & 127)
        size = _add_bits(position, size, _FLAGS + 7, flags)
    while free:
        unit = setup.tables.units[game.pool.mana[lowest_bit(free)].unit]
        free &= free - 1
        lasting += unit.lasts
        if unit.lasts or phase != TURN_OVER:
            once, twice = once | unit.pays, twice | once & unit.pays
    kinds = once & (1 << _PIP_KINDS) - 1 | (twice & (1 << _PIP_KINDS) - 1) << _PIP_KINDS
    size = _add_bits(position, size, _POOL_PIPS, kinds)
    return _add(position, size, _LASTING, min(lasting, 4)), lasting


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
        found += _CARD_WORTH * (row.zone in (s.HAND, s.ASIDE, s.LENT_LONGER))
        found += setup.facts.pieces[row.piece].worth if row.zone == s.BATTLEFIELD else 0.0
    for at in range(pool.size):
        lasts = setup.tables.units[pool.mana[at].unit].lasts
        found += _CARD_WORTH * (lasts & (pool.ready & ~pool.owed) >> at)
    return found


@called
def _stuck(setup: Setup, game: Game, supply: v.Vector, mana: int) -> tuple[int, int]:
    """Of the spells in hand that so much mana is enough for: those that lack a colour, and the
    cost of the others."""
    stuck = ready = 0
    for at in range(game.size):
        row = game.rows[at]
        if row.zone in (s.HAND, s.COMMAND) and 0 < setup.facts.cards[row.card].cost <= mana:
            card = setup.facts.cards[row.card]
            is_stuck = _shortfall(card.demand, supply) > 0
            stuck, ready = stuck + is_stuck, ready + (not is_stuck) * card.cost
    return stuck, ready


@called
def _in_play(setup: Setup, game: Game) -> tuple[v.Vector, int]:
    """The supply of the battlefield, and its mana."""
    supply, mana = v.spread(0.0), 0
    for at in range(game.size):
        if game.rows[at].zone == s.BATTLEFIELD:
            piece = setup.facts.pieces[game.rows[at].piece]
            supply, mana = v.plus(supply, v.load(piece.supply)), mana + piece.mana
    return supply, mana


@called
def stuck_spells(setup: Setup, game: Game) -> int:
    """The spells in hand that could be cast on curve by now, but for the colours in play.

    Lands in hand count as mana, and ramp does not count past the turn, or holding back would pay.
    """
    supply, mana = _in_play(setup, game)
    for at in range(game.size):
        mana += game.rows[at].zone == s.HAND and setup.facts.cards[game.rows[at].card].is_due
    return _stuck(setup, game, supply, min(mana, game.turn))[0]


@called
def _is_coming(game: Game, at: int) -> bool:
    """Whether a card is in hand or the next to be drawn. What is learnt of one serves for both."""
    row = game.rows[at]
    return row.zone == s.HAND or (row.zone == s.TOP and row.order == game.tops)


@called
def _see_mana(
    setup: Setup, task: Task, game: Game, position: Position, size: int, drops: int, mana: int
) -> int:
    """What the targets lack: now, with an untapped land, with all lands in hand, and with ramp."""
    now, made = _in_play(setup, game)
    facts, mana = setup.facts, mana + made
    quick, lands, quick_mana, land_mana = now, now, 0, 0
    for at in range(game.size):
        if _is_coming(game, at) and facts.cards[game.rows[at].card].is_land:
            card = facts.cards[game.rows[at].card]
            lands, land_mana = v.plus(lands, v.load(card.supply)), land_mana + card.mana
            if not card.is_slow:
                quick, quick_mana = v.plus(quick, v.load(card.supply)), quick_mana + card.mana
    if task.plays_everything:
        mana += min(land_mana, 1)
        stuck, ready = _stuck(setup, game, lands, mana + 1)
        size = _add(position, size, _NEXT_MANA + min(mana, 15), 1)
        size = _add(position, size, _STUCK, min(stuck, 4))
        return _add(position, size, _READY, min(ready // 2, 12))
    targets, left = task.deal.targets, position.head // 3
    ramp, ramp_mana, land_mana = lands, 0, min(land_mana, drops)
    for at in range(game.size if targets.stop > targets.start else 0):
        if game.rows[at].zone == s.HAND and facts.cards[game.rows[at].card].cost >= 0:
            card = facts.cards[game.rows[at].card]
            if card.mana and card.cost <= mana + land_mana and not _shortfall(card.demand, lands):
                ramp, ramp_mana = v.plus(ramp, v.load(card.supply)), ramp_mana + card.mana
    for at in range(targets.start, min(targets.stop, targets.start + 2)):
        target = facts.targets[at]
        off_colour = _shortfall(target.demand, now)
        short = before = min(max(off_colour, target.cost - mana), 7)
        size = _add(position, size, _SHORT + short, 1)
        size = _add(position, size, _OFF_COLOUR, min(off_colour, 5))
        for help_ in range(1, 4):
            supply = quick if help_ == 1 else lands if help_ == 2 else ramp
            more = min(quick_mana, 1) if help_ == 1 else land_mana + ramp_mana * (help_ == 3)
            off_colour = _shortfall(target.demand, supply)
            less = min(max(off_colour, short - more), 7)
            pair = (((help_ - 1) * _TURNS + left) * 8 + before) * 8 + less
            size = _add(position, size, _SHORT + 8 * help_ + less, 1)
            size = _add(position, size, _OFF_COLOUR + 5 * help_, min(off_colour, 5))
            size = _add(position, size, _ON_COURSE + pair, 1)
            before = less if help_ == 2 else before
    return size


@called
def holds(setup: Setup, task: Task, game: Game, desk: Desk) -> bool:
    """Whether the goal is met now. It is worked out anew only if a card that it counts moved."""
    key = s.mixed(1 + game.turn + (desk.era << 16))
    for at in range(game.size):
        row = game.rows[at]
        if row.card != NONE and setup.facts.cards[row.card].is_counted:
            key += s.summand(row.zone + (row.card << 8) + s.mixed(row.held))
    if key != desk.goal_key:
        tables, work = setup.tables, desk.workings
        value = goals.value_of(tables, setup.formulas, task.deal, game, work, task.goal)
        desk.goal_key, desk.goal_holds = key, value != 0
    return desk.goal_holds


@called
def see(setup: Setup, task: Task, game: Game, desk: Desk, position: Position, phase: int) -> None:
    left = max(task.horizon - game.turn, 0)
    position.is_chance, position.head = not task.plays_everything, 3 * min(left, _TURNS - 1) + phase
    position.known = 0.0 if position.is_chance else known_worth(setup, game)
    size = _add(position, 0, _HEAD + position.head, 1)
    size = _add(position, size, _TURN + min(game.turn, _TURNS - 1), 1)
    size = _add(position, size, _TASK + task.number % _TASKS, 1)
    size, lasting = _see_pool(setup, game, position, size, phase)
    drops = left + (max(game.lands_left, 0) if phase != TURN_OVER else 0)
    size = _see_mana(setup, task, game, position, size, drops, lasting)
    if task.counts_cards and position.is_chance:
        holds(setup, task, game, desk)
        for node in range(min(task.goal.stop - task.goal.start, _NODES)):
            count = min(desk.workings.values[task.goal.start + node], 4, MOST_ACTIVE - 24 - size)
            size = _add(position, size, _NODE + 4 * node, count)
    size = _see_readiness(setup, task, game, position, size)
    position.size = _see_cards(setup, game, desk, position, size)
