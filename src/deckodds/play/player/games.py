"""Compiled: whole games, from the shuffle to the last turn.

Only this code knows the shuffle, and the cards that are face down. A search is given a copy of the
game without them, so no choice can depend on a hidden card.
"""

from typing import Any

from deckodds.kernels.compiling import called, plain_kernel
from deckodds.kernels.memory import bit_count
from deckodds.kernels.records import NONE, Flag, Int64, Record, Span
from deckodds.play.machine import running as r
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.paying import settle
from deckodds.play.player import goals, search, sight
from deckodds.play.player.records import Desk, Network, Outcome, Setup, Task

STUCK_COST = 2  # To the score, for each turn that a spell is in hand for want of a colour.
TOO_MANY_CARDS = -1

_MOST_PLAYS = 300  # In one turn. Then it ends, whatever could follow.
_STRAYS = 0.06  # The share of choices that are random, while learning.
_TRUST_IN_OUTCOMES = 0.3  # The lambda of TD(lambda).
_KEEP_ALL, _REPLACE_SOME = 1, 2


class Batch(Record):
    """Which games to play, and how."""

    seed: Int64
    first: Int64
    round: Int64 = NONE  # If it is given, the hand of that round is dealt, and is kept.
    only_judges: Flag = False  # Whether a game ends once its hand has a value.
    sees_library: Flag = False


@called
def _look(desk: Desk, floor: int) -> None:
    """Give the search the game as the player knows it."""
    root = desk.frames[0]
    s.copy_game(root.game, desk.game)
    root.floor, root.dealt = floor, 0
    for at in range(root.game.size if root.game.face_down else 0):
        if root.game.rows[at].zone == s.FACE_DOWN:
            root.game.rows[at].card = NONE


@called
def _meets(setup: Setup, task: Task, desk: Desk, formula: Span) -> bool:
    tables, work = setup.tables, desk.workings
    return goals.value_of(tables, setup.formulas, task.deal, desk.game, work, formula) != 0


@called
def _deal_hand(setup: Setup, task: Task, desk: Desk, shuffle: int) -> int:
    game, dealt = desk.game, 0
    desk.era += 1
    r.begin(setup.tables, task.deal, game)
    while r.advance(setup.tables, task.deal, game) == r.CARD:
        card, dealt = search.next_card(task, game, shuffle, dealt)
        r.receive(setup.tables, game, card)
    return dealt


@called
def _shuffle(batch: Batch, number: int, round_: int) -> int:
    return s.mixed(s.mixed(s.mixed(batch.seed + 1) + batch.first + number) + round_) | 1


@called
def _open_game(
    setup: Setup, net: Network, task: Task, desk: Desk, batch: Batch, number: int, outcome: Outcome
) -> tuple[int, int]:
    """Deal hands until one is kept. It gives the shuffle, and how far it has been dealt."""
    game, is_forced = desk.game, batch.round != NONE
    round_ = batch.round if is_forced and not task.is_partial else 0
    while True:
        shuffle = _shuffle(batch, number, round_)
        dealt, hand = _deal_hand(setup, task, desk, shuffle), task.rounds[round_]
        outcome.is_within = _meets(setup, task, desk, task.given)
        is_kept, has_rule = _meets(setup, task, desk, hand.rule), hand.rule.stop > hand.rule.start
        outcome.mulligans, outcome.hand, game.at, game.done = round_, hand.size, hand.program, 0
        if task.is_partial and (is_forced or has_rule):
            chosen = batch.round if is_forced else _KEEP_ALL if is_kept else _REPLACE_SOME
            game.at = task.rounds[chosen].program
        is_last = is_forced or round_ == task.last_round
        if batch.sees_library and outcome.is_within and (is_kept or is_last):
            root = desk.frames[0]
            s.copy_game(root.game, game)
            root.floor, root.dealt = 0, dealt
            search.search(setup, net, task, desk, shuffle)
            is_kept = has_rule or root.value >= 1
            outcome.won = root.value >= 1
        elif is_forced or not (has_rule or is_last):
            _look(desk, 0)
            search.search(setup, net, task, desk, search.UNSEEN)
            outcome.promise = desk.frames[0].value
            is_kept = outcome.promise >= hand.bar
        if is_kept or is_last:
            return shuffle, dealt
        round_ += 1


@called
def _mana_left(setup: Setup, task: Task, desk: Desk) -> int:
    """What could still be made this turn, with no card given up. Mana that lasts is not counted."""
    frame = desk.frames[0]
    game, found, at = frame.game, 0, 0
    _look(desk, 0)
    while True:
        free = game.pool.ready & ~game.pool.owed
        for mana in range(game.pool.size):
            free &= ~(setup.tables.units[game.pool.mana[mana].unit].lasts << mana)
        found = max(found, bit_count(free))
        search.list_options(setup, task, frame)
        for at in range(1, frame.count + 1):
            if at == frame.count:
                return found
            if setup.facts.actions[frame.options[at]].adds_mana:
                break
        r.choose(setup.tables, task.deal, game, frame.options[at])
        r.advance(setup.tables, task.deal, game)


@called
def _note(
    setup: Setup, task: Task, desk: Desk, positions: Any, noted: int, first: int, phase: int
) -> int:
    """Keep a position to learn from, if there is room, and give the number kept."""
    if noted == len(positions) or noted - first == len(desk.lessons):
        return noted
    sight.see(setup, task, desk.game, desk, positions[noted], phase)
    lesson = desk.lessons[noted - first]
    lesson.searched, lesson.reward, lesson.is_searched, lesson.has_strayed = 0.0, 0.0, False, False
    return noted + 1


@called
def _set_targets(desk: Desk, positions: Any, first: int, noted: int, final: float) -> None:
    """TD(lambda), backwards from the end of a game. A random choice cuts what followed it off."""
    later = final
    for at in range(noted - 1, first - 1, -1):
        lesson, position = desk.lessons[at - first], positions[at]
        later += lesson.reward
        if lesson.is_searched:
            trust = 0.0 if lesson.has_strayed else _TRUST_IN_OUTCOMES
            later = trust * later + (1 - trust) * lesson.searched
        position.target = later if position.is_chance else later - position.known


@called
def _play_game(
    setup: Setup,
    net: Network,
    task: Task,
    desk: Desk,
    shuffle: int,
    dealt: int,
    outcome: Outcome,
    positions: Any,
    noted: int,
    turns: Any,
    scores: Any,
    frames: Any,
) -> int:
    """Play from a kept hand. It gives the positions noted so far, or else the frames filled."""
    tables, game, root = setup.tables, desk.game, desk.frames[0]
    first, is_learning, wants_note, option = noted, len(positions) > 0, True, r.STOP
    floor = plays = spent = shown = 0
    while True:
        need = search.run(setup, task, game, desk)
        if need == search.WON and task.within.stop == task.within.start:
            break
        if shown < len(frames):
            s.copy_game(frames[shown].game, game)
            frames[shown].best, shown = NONE - 1, shown + 1
        if need == r.FINISHED:
            break
        if need in (r.CARD, r.REVEALING):
            search.spare_the_best(setup, task, game)
            settle(game)
            if wants_note and is_learning:
                noted = _note(setup, task, desk, positions, noted, first, sight.BEFORE_A_CARD)
            desk.era, floor, wants_note = desk.era + 1, 0, False
            if need == r.REVEALING:
                r.reveal(tables, game)
            else:
                card, dealt = search.next_card(task, game, shuffle, dealt)
                outcome.mulligans |= tables.instructions[game.at].do == t.REPLACE
                r.receive(tables, game, card)
            continue
        was_main = search.is_main(game)
        if is_learning and wants_note and option != r.STOP:
            noted = _note(setup, task, desk, positions, noted, first, sight.AT_A_CHOICE)
        _look(desk, floor)
        search.list_options(setup, task, root)
        option = root.options[0]
        if need == search.WON or (plays > _MOST_PLAYS and was_main) or not root.count:
            option = r.STOP
        elif is_learning or root.count > 1:
            dice = (
                s.mixed(s.mixed(shuffle - desk.lessons[0].is_searched - plays - 1000 * dealt)) >> 32
                & 0xFFFFFFFF
            )
            stray = root.options[dice % root.count]
            search.search(setup, net, task, desk, search.UNSEEN)
            option = root.best if root.value > -1e8 or not was_main else r.STOP
            if noted > first:
                lesson = desk.lessons[noted - first - 1]
                if not lesson.is_searched:
                    lesson.searched, lesson.is_searched = root.value + lesson.reward, True
                if dice < _STRAYS * 2**32 and stray != option:
                    option, lesson.has_strayed = stray, True
        if noted > first:
            desk.lessons[noted - first - 1].reward += search.reward_of(setup, task, game, option)
        floor, plays, wants_note = search.floor_after(setup, game, option), plays + 1, True
        if 0 < shown <= len(frames):
            frames[shown - 1].best = option
        if was_main and option == r.STOP:
            search.prepare_to_stop(setup, task, game)
            if is_learning and not search.is_settled(task, game):
                noted = _note(setup, task, desk, positions, noted, first, sight.TURN_OVER)
            if task.plays_everything:
                cost = STUCK_COST * sight.stuck_spells(setup, game)
                outcome.score -= cost
                if noted > first and not search.is_settled(task, game):
                    desk.lessons[noted - first - 1].reward -= cost
            if len(turns):
                turn = turns[game.turn - 1]
                turn.played_a_land, turn.spent = game.lands_played > 0, min(spent, s.MOST_MANA)
                turn.mana = min(spent + _mana_left(setup, task, desk), s.MOST_MANA)
            plays, spent, wants_note = 0, 0, False
        elif was_main:
            facts = setup.facts.actions[option]
            score = facts.score * (task.deal.last_turn + 1 - game.turn)
            outcome.score += score
            if len(scores):
                scores[tables.actions[option].card] += score
        paid = r.choose(tables, task.deal, game, option)
        spent += paid if paid and not setup.facts.actions[option].only_makes_mana else 0
    outcome.won = need == search.WON or sight.holds(setup, task, game, desk)
    outcome.is_within = _meets(setup, task, desk, task.within)
    final = sight.known_worth(setup, game) if task.plays_everything else 1.0 * outcome.won
    _set_targets(desk, positions, first, noted, final)
    return shown if len(frames) else noted


@plain_kernel
def play_games(
    setups: Any,
    networks: Any,
    tasks: Any,
    desks: Any,
    batches: Any,
    outcomes: Any,
    positions: Any,
    turns: Any,
    scores: Any,
    hands: Any,
    frames: Any,
) -> int:
    """Play a game for each of `outcomes`, taking the tasks in turn.

    The arrays after that are filled, unless they are empty: positions to learn from, each game's
    turns, the score of each class, the classes of each game's hand, and a frame for each time that
    a game stopped. It gives the number of positions, or of frames, or TOO_MANY_CARDS.
    """
    setup, net, desk, batch, noted = setups[0], networks[0], desks[0], batches[0], 0
    for number in range(len(outcomes)):
        task, outcome = tasks[(batch.first + number) % len(tasks)], outcomes[number]
        shuffle, dealt = _open_game(setup, net, task, desk, batch, number, outcome)
        for at in range(hands.shape[1]):
            hands[number, at] = desk.game.rows[desk.game.size - 1 - at].card
        if outcome.is_within and not (batch.only_judges or batch.sees_library):
            noted = _play_game(
                setup,
                net,
                task,
                desk,
                shuffle,
                dealt,
                outcome,
                positions,
                noted,
                turns[number],
                scores,
                frames,
            )
        if desk.game.is_full:
            return TOO_MANY_CARDS
    return noted
