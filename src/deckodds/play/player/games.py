"""Compiled: whole games, from the shuffle to the last turn.

Only this code knows the shuffle, and the cards that are face down. A search is given a copy of the
game without them, so no choice can depend on a hidden card.
"""

from typing import Any

from deckodds.kernels.compiling import called, plain_kernel
from deckodds.kernels.memory import bit_count, clear_bytes, copy_bytes
from deckodds.kernels.records import NONE, Span
from deckodds.play.machine import running as r
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine import zones as z
from deckodds.play.machine.counting import count
from deckodds.play.machine.courses import KEEP_ALL, REPLACE_SOME
from deckodds.play.machine.paying import settle
from deckodds.play.player import goals, lessons, search, sight
from deckodds.play.player.dealing import SHUFFLE_BYTES, next_card
from deckodds.play.player.records import (
    MOST_COUNTED,
    MOST_WATCHED,
    Batch,
    Desk,
    Network,
    Outcome,
    Setup,
    Task,
)

STUCK_COST = 2  # To the score, for each turn that a spell is in hand for want of a colour.
NO_CHOICE = -2  # As the option of a snapshot.

_MOST_PLAYS = 300  # In one turn. Then it ends, whatever could follow.
# While learning, so many rolls make a choice random. A run of such choices finds whole new lines.
_STRAYS, _STRAYS_AGAIN = 2**32 * 4 // 100, 2**32 * 60 // 100


@called
def _meets(setup: Setup, task: Task, desk: Desk, formula: Span) -> bool:
    tables, work = setup.tables, desk.workings
    return goals.value_of(tables, setup.formulas, task.deal, desk.game, work, formula) != 0


@called
def _draw(task: Task, desk: Desk) -> int:
    return next_card(task.deal, desk.game, desk.shuffle)


@called
def _deal_hand(setup: Setup, task: Task, desk: Desk) -> None:
    tables, game, wanted = setup.tables, desk.game, task.deal.swapped_in
    desk.era, desk.work = desk.era + 1, desk.work + 4
    r.begin(tables, task.deal, game)
    while r.advance(tables, task.deal, game) == r.CARD:
        r.receive(tables, game, _draw(task, desk))
    while wanted != NONE and not count(tables, game, s.HAND, wanted):
        z.move(tables, game, game.size - 1, s.LIBRARY)
        z.move(tables, game, z.take_unseen(game, _draw(task, desk)), s.HAND)


@called
def _keep_a_hand(
    setup: Setup, net: Network, task: Task, desk: Desk, batch: Batch, number: int, outcome: Outcome
) -> None:
    game, root, is_forced = desk.game, desk.frames[0], batch.round != NONE
    round_, shuffle = batch.round if is_forced and not task.is_partial else 0, desk.shuffle
    while True:
        shuffle.seed = s.mixed(s.mixed(s.mixed(batch.seed) + number) + round_)
        shuffle.dealt = shuffle.size = 0
        _deal_hand(setup, task, desk)
        hand, is_last = task.rounds[round_], is_forced or round_ == task.last_round
        outcome.is_within = _meets(setup, task, desk, task.given)
        is_kept, has_rule = _meets(setup, task, desk, hand.rule), hand.rule.stop > hand.rule.start
        outcome.mulligans, outcome.hand, game.at, game.done = round_, hand.size, hand.program, 0
        outcome.by_rule = int(is_kept) if has_rule else NONE
        if task.is_partial and (is_forced or has_rule):
            chosen = batch.round if is_forced else KEEP_ALL if is_kept else REPLACE_SOME
            game.at = task.rounds[chosen].program
        if batch.foresight and outcome.is_within and (is_kept or is_last):
            s.copy_game(root.game, game)
            copy_bytes(root.shuffle, shuffle, SHUFFLE_BYTES)
            root.floor = 0
            search.search(setup, net, task, desk, batch.foresight)
            outcome.won, outcome.promise = root.value >= 1, root.value
            is_kept = has_rule or outcome.won
        elif is_forced or not (has_rule or is_last):
            sight.look(desk, 0)
            search.search(setup, net, task, desk, 0)
            outcome.promise = root.value
            is_kept = outcome.promise >= hand.bar
        if is_kept or is_last:
            return
        round_ += 1


@called
def _decide(
    setup: Setup, net: Network, task: Task, desk: Desk, floor: int, is_learning: bool
) -> tuple[int, int]:
    """The option to take, and the floor that it leaves."""
    root = desk.frames[0]
    sight.look(desk, floor)
    search.list_options(setup, task, root)
    if root.count <= 1 and not is_learning:
        option = root.options[0] if root.count else r.STOP
        return option, search.floor_after(setup, desk.game, option)
    desk.rolls += 1
    roll = s.mixed(s.mixed(desk.shuffle.seed - desk.rolls)) >> 32 & 0xFFFFFFFF
    stray = root.options[roll % root.count]
    search.search(setup, net, task, desk, 0)
    has_strayed = is_learning and roll < (_STRAYS_AGAIN if desk.has_strayed else _STRAYS)
    desk.has_strayed = has_strayed and stray != r.STOP
    has_strayed &= stray != root.best
    lessons.hear_of_search(desk, root.value, has_strayed)
    if has_strayed:
        return stray, 0
    return root.best, search.floor_after(setup, desk.game, root.best)


@called
def _mana_left(setup: Setup, task: Task, desk: Desk) -> int:
    """What could still be made this turn, with no card given up. Mana that lasts is not counted."""
    frame, game = desk.frames[0], desk.frames[0].game
    sight.look(desk, 0)
    at = 1
    search.list_options(setup, task, frame)
    while at < frame.count:
        at += 1
        if setup.facts.actions[frame.options[at - 1]].adds_mana:
            r.choose(setup.tables, task.deal, game, frame.options[at - 1])
            r.advance(setup.tables, task.deal, game)
            search.list_options(setup, task, frame)
            at = 1
    free = game.pool.ready & ~game.pool.owed
    for mana in range(game.pool.size):
        free &= ~(setup.tables.units[game.pool.mana[mana].unit].lasts << mana)
    return bit_count(free)


@called
def _close_turn(
    setup: Setup, task: Task, desk: Desk, outcome: Outcome, positions: Any, turns: Any, spent: int
) -> None:
    game = desk.game
    search.prepare_to_stop(setup, task, game)
    stuck = sight.stuck_spells(setup, game) if task.plays_everything else 0
    cost = STUCK_COST * stuck
    outcome.score -= cost
    if not search.is_settled(task, game):
        lessons.note(setup, task, desk, positions, sight.TURN_OVER)
        lessons.hear_of_reward(desk, -1.0 * cost)
    if len(turns):
        turn = turns[game.turn - 1]
        turn.lands_played, turn.spent = game.lands_played, min(spent, s.MOST_MANA)
        turn.stuck, turn.waiting = min(stuck, 100), count(setup.tables, game, s.COMMAND, NONE)
        turn.mana = min(spent + _mana_left(setup, task, desk), s.MOST_MANA)
        turn.notes, formulas, work = game.groups_used, setup.formulas, desk.workings
        for at in range(MOST_WATCHED):
            value = goals.value_of(setup.tables, formulas, task.deal, game, work, task.watched[at])
            turn.watched[at] = min(value, MOST_COUNTED)


@called
def _note_gains(setup: Setup, game: s.Game, turns: Any, hand: int) -> int:
    """Record the cards that the hand has gained since it had `hand`, and give its size."""
    size = count(setup.tables, game, s.HAND, NONE) if len(turns) else 0
    if game.turn and size > hand:
        turn = turns[game.turn - 1]
        turn.gained = min(turn.gained + size - hand, MOST_COUNTED)
    return size


@called
def _play_game(
    setup: Setup,
    net: Network,
    task: Task,
    desk: Desk,
    outcome: Outcome,
    positions: Any,
    turns: Any,
    scores: Any,
    snapshots: Any,
) -> None:
    """Play from a kept hand."""
    tables, game, is_learning = setup.tables, desk.game, len(positions) > 0
    # A position is learnt from if a search would have asked for its value: if a choice led to it.
    was_chosen, floor, plays, spent, desk.rolls, desk.first_noted = True, 0, 0, 0, 0, desk.noted
    hand = 0
    while True:
        hand = _note_gains(setup, game, turns, hand)
        need, option = search.run(setup, task, game, desk), NO_CHOICE
        hand = _note_gains(setup, game, turns, hand)
        desk.work += 2
        if need == search.WON and task.within.stop == task.within.start:
            break
        if was_chosen and need == r.CHOICE:
            lessons.note(setup, task, desk, positions, sight.AT_A_CHOICE)
        is_endless = plays > _MOST_PLAYS and need == r.CHOICE and search.is_main(game)
        if need == search.WON or is_endless:
            option = r.STOP
        elif need == r.CHOICE:
            option, floor = _decide(setup, net, task, desk, floor, is_learning)
        if desk.shown < len(snapshots):
            s.copy_game(snapshots[desk.shown].game, game)
            snapshots[desk.shown].card = NONE
            snapshots[desk.shown].option, desk.shown = option, desk.shown + 1
        if need == r.FINISHED:
            break
        if option == NO_CHOICE:
            search.spare_the_best(setup, task, game)
            settle(game)
            if was_chosen:
                lessons.note(setup, task, desk, positions, sight.BEFORE_A_CARD)
            desk.era, floor, was_chosen = desk.era + 1, 0, False
            outcome.mulligans |= tables.instructions[game.at].do == t.REPLACE
            if need == r.CARD:
                card = _draw(task, desk)
                if 0 < desk.shown <= len(snapshots):
                    snapshots[desk.shown - 1].card = card
                r.receive(tables, game, card)
            else:
                r.reveal(tables, game)
            continue
        plays, was_chosen = plays + 1, True
        if search.is_main(game) and option == r.STOP:
            _close_turn(setup, task, desk, outcome, positions, turns, spent)
            plays, spent, was_chosen = 0, 0, False
        elif search.is_main(game):
            score = setup.facts.actions[option].score * (task.deal.last_turn + 1 - game.turn)
            outcome.score += score
            if len(scores):
                scores[tables.actions[option].card] += score
        lessons.hear_of_reward(desk, search.reward_of(setup, task, game, option))
        is_action = search.is_main(game)  # Or else it is the option of a step.
        paid = r.choose(tables, task.deal, game, option)
        if paid and not (is_action and setup.facts.actions[option].only_makes_mana):
            spent += paid
    outcome.won = need == search.WON or sight.holds(setup, task, game, desk)
    outcome.is_within = _meets(setup, task, desk, task.within)
    final = sight.known_worth(setup, game) if task.plays_everything else 1.0 * outcome.won
    lessons.set_targets(desk, positions, final)


@plain_kernel
def play_games(
    setups: Any,
    networks: Any,
    tasks: Any,
    desks: Any,
    batches: Any,
    picks: Any,
    outcomes: Any,
    positions: Any,
    turns: Any,
    scores: Any,
    hands: Any,
    snapshots: Any,
) -> int:
    """Play each of the `picks`, into `outcomes`. It gives the games played.

    The arrays after that are filled, unless they are empty: positions to learn from, each game's
    turns, the score of each class, the classes of each game's hand, and the game at each stop.
    """
    setup, net, desk, batch = setups[0], networks[0], desks[0], batches[0]
    desk.work = desk.noted = desk.first_noted = desk.shown = 0
    for number in range(len(outcomes)):
        task, outcome = tasks[picks[number].task], outcomes[number]
        clear_bytes(desk.shuffle, SHUFFLE_BYTES)
        desk.has_searched = desk.has_strayed = False
        _keep_a_hand(setup, net, task, desk, batch, picks[number].game, outcome)
        for at in range(hands.shape[1]):
            hands[number, at] = desk.game.rows[desk.game.size - 1 - at].card
        if outcome.is_within and not (batch.only_judges or batch.foresight):
            _play_game(setup, net, task, desk, outcome, positions, turns[number], scores, snapshots)
        outcome.has_searched = desk.has_searched
        for word in range(len(outcome.reached)):
            outcome.reached[word] = desk.shuffle.reached[word]
        if desk.game.is_full:
            return number
    return len(outcomes)
