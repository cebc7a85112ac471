"""Compiled: the best spells that a pool of mana could cast this turn, by a short search."""

from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.card_habits import (
    FEW_LANDS_WANTED,
    colour_gain,
    digging,
    lands_wanted,
    list_supply,
)
from deckodds.decide.play.simulated.goal import count_of, promise
from deckodds.decide.play.simulated.machine import is_allowed
from deckodds.decide.play.simulated.paying import (
    add_units,
    amount_due,
    can_pay,
    is_untapped,
    pay,
    units_in,
)
from deckodds.decide.play.simulated.records import Array, Book, Desk, State
from deckodds.decide.play.simulated.zones import passes
from deckodds.kernels.compiling import called

TARGET = 100.0  # The worth of being able to pay for a target, beside a mana's worth of spell.
_TREASURE = 0.6  # The cost of spending mana that would have lasted.
_FIRSTS = 4  # Spells that are tried as the first of a turn.


@called
def _goal_gain(book: Book, game: State, desk: Desk, action: int) -> float:
    """What an action is guessed to add to the goal's chance, counting the cards that it costs."""
    card, more = book.card[action], digging(book, game, desk)
    from_hand = 1 if book.source[action] == k.NONE else 0
    stays = (1 if book.enters[action] != k.NONE else 0) - book.sacrifices[action]
    more -= from_hand * book.dig[card]
    is_tutor = book.tutors_for[card] != book.no_members
    # To be worth its cards, a tutor need only find something: `promise` takes that for granted.
    before = promise(book, game, desk, more) * (0.9 if is_tutor else 1.0)
    for other in range(book.cards):
        desk.kept_hand[other] = game.hand[other]
        game.hand[other] *= 1 - book.empties_hand[action]
    was_held = game.hand[card]
    game.hand[card] = 0 if is_tutor else max(was_held - from_hand, 0)
    game.in_play[card] += stays
    for _ in range(book.discards[action]):  # The cards that count for the goal go last.
        worst = k.NONE
        for other in range(book.cards):
            use = 100 * book.is_counted[other] + book.dig[other] - game.hand[other]
            if game.hand[other] and (worst == k.NONE or use < desk.first):
                worst, desk.first = other, use
        game.hand[max(worst, 0)] -= 0 if worst == k.NONE else 1
    game.hand[card] = max(was_held, 1) if is_tutor else game.hand[card]
    more = (0 if book.empties_hand[action] else more) + (0 if is_tutor else book.digs[action])
    after = promise(book, game, desk, more)
    game.in_play[card] -= stays
    game.hand[card] = was_held
    for other in range(book.cards):
        game.hand[other] = desk.kept_hand[other]
    return after - before


@called
def _costs_a_needed_land(book: Book, game: State, desk: Desk, action: int) -> bool:
    """Whether it uses up a land in hand, as cycling does, and leaves too few to play."""
    card = book.card[action]
    is_replaced = book.lands_found[action] > 0 or book.ramp[action] > 0
    if book.source[action] != k.NONE or not book.is_land[card] or is_replaced:
        return False
    game.hand[card] -= 1
    is_needed: bool = lands_wanted(book, game, desk) > FEW_LANDS_WANTED
    game.hand[card] += 1
    return is_needed


@called
def _worth(book: Book, game: State, desk: Desk, action: int) -> float:
    """Of an action, apart from the mana that it gives this turn. Below 0, it does harm."""
    turns = book.last_turn - game.turn
    if book.targets and turns and _costs_a_needed_land(book, game, desk, action):
        return -10.0
    worth: float = book.worth[action]
    if book.ramp[action]:
        need = 1.0
        if book.plays_everything:  # Ramp is worth most while there is still much to ramp to.
            need = min(turns, 3) * (0.7 if game.turn < 5 else 0.2)
        worth += book.ramp[action] * need * min(turns, 1) * (1.0 if book.plays_everything else 3.0)
        if book.enters[action] != k.NONE:
            list_supply(book, game, desk, False)
            worth += 0.1 * colour_gain(book, desk, book.enters[action])
    if book.lands_found[action]:
        worth += book.lands_found[action] * (2.0 * lands_wanted(book, game, desk) - 0.2)
    if book.finds[action] != k.NONE and not count_of(
        book, game.library, book.among[book.finds[action]]
    ):
        worth = min(worth, book.score[action] - 0.01)
    if book.risks_goal[action]:
        gain = _goal_gain(book, game, desk, action)
        worth = worth + (0 if book.can_wait[action] else gain) if gain >= 0 else -10.0
    return worth


@called
def _consider(book: Book, game: State, desk: Desk, action: int, reach: int) -> None:
    """Add an action to the candidates, which are kept in the order that a sequence tries them."""
    if book.can_wait[action] and game.turn < book.last_turn and not book.has_stages:
        return
    due = amount_due(book, game, book.price[action])
    if due > reach or not is_allowed(book, game, action):
        return
    worth = _worth(book, game, desk, action)
    gives = book.members_from[book.adds[action] + 1] - book.members_from[book.adds[action]]
    if worth < 0 and (book.role[action] != k.RITUAL or worth <= -10):
        return
    rank = worth + (1000.0 if gives and gives >= due and worth >= 0 else 0.0)
    at = desk.candidates
    while at and desk.candidate_rank[at - 1] < rank:
        desk.candidate[at] = desk.candidate[at - 1]
        desk.candidate_due[at] = desk.candidate_due[at - 1]
        desk.candidate_worth[at] = desk.candidate_worth[at - 1]
        desk.candidate_rank[at] = desk.candidate_rank[at - 1]
        at -= 1
    desk.candidate[at], desk.candidate_worth[at], desk.candidate_rank[at] = action, worth, rank
    desk.candidate_due[at] = due
    desk.candidates += 1


@called
def list_candidates(book: Book, game: State, desk: Desk, reach: int) -> None:
    desk.candidates = 0
    for card in desk.met_card[: desk.cards_met]:
        if game.hand[card]:
            for action in range(book.actions_from[card], book.actions_from[card + 1]):
                if book.least_due[action] <= reach:
                    _consider(book, game, desk, action, reach)
    for piece in desk.met_piece[: desk.pieces_met]:
        for action in range(book.abilities_from[piece], book.abilities_from[piece + 1]):
            if book.least_due[action] <= reach:
                _consider(book, game, desk, action, reach)


@called
def converted(book: Book, game: State, desk: Desk, pool: Array, action: int) -> bool:
    """Use a Signet or the like on a pool, if that loses no mana."""
    source, price, op = book.source[action], book.price[action], book.program[action]
    if not is_untapped(book, pool, source) or not passes(book, game, book.needs[action]):
        return False
    times = 1 if book.per[op] == k.NONE else count_of(book, game.play, book.per[op])
    gives = book.members_from[book.among[op] + 1] - book.members_from[book.among[op]]
    had = units_in(book, pool, book.usable)
    add_units(book, pool, book.units_of[source], -1)
    left = units_in(book, pool, book.usable) - amount_due(book, game, price)
    if left + times * gives < had or not can_pay(book, game, pool, price):
        add_units(book, pool, book.units_of[source], 1)
        return False
    pay(book, game, desk, pool, price)
    add_units(book, pool, book.among[op], times)
    return True


@called
def _convert_all(book: Book, game: State, desk: Desk, pool: Array) -> None:
    for at in range(book.converters):
        action = book.converter[at]
        while pool[book.converter_unit[at]]:
            if not converted(book, game, desk, pool, action):
                break


@called
def best_find(book: Book, game: State, desk: Desk, op: int) -> int:
    """The piece that a search for a land would most likely bring."""
    best, most, among = k.NONE, -1.0, book.among[op]
    list_supply(book, game, desk, True)
    for at in range(book.members_from[among], book.members_from[among + 1]):
        card = book.member[at]
        if game.library[card]:
            gain = colour_gain(book, desk, book.piece_of[card])
            if gain > most:
                best, most = book.piece_of[card], gain
    return best


@called
def add_mana_of(book: Book, game: State, desk: Desk, pool: Array, action: int) -> None:
    """Add the mana that an action would give at once."""
    piece, op = book.enters[action], book.finds[action]
    add_units(book, pool, book.adds[action], 1)
    has_test = piece != k.NONE and book.untapped_if[piece] > k.ALWAYS
    if has_test and passes(book, game, book.untapped_if[piece]):
        add_units(book, pool, book.units_of[piece], 1)
    is_late = op == k.NONE or (book.to[op] == k.TO_TAPPED and book.test[op] == k.NONE)
    found = k.NONE if is_late else best_find(book, game, desk, op)
    if found != k.NONE:
        is_ready = book.to[op] == k.TO_PLAY and passes(book, game, book.untapped_if[found])
        game.play[found] += 1
        if is_ready or passes(book, game, book.test[op]):
            add_units(book, pool, book.units_of[found], 1)
        game.play[found] -= 1
    if piece != k.NONE and book.converters:
        game.play[piece] += 1
        _convert_all(book, game, desk, pool)
        game.play[piece] -= 1


@called
def targets_paid(book: Book, game: State, pool: Array) -> int:
    paid = 0
    for target in range(book.targets):
        if not game.hand[book.target_class[target]]:
            paid += can_pay(book, game, pool, book.target_price[target])
    return paid


@called
def _try(book: Book, game: State, desk: Desk, at: int) -> bool:
    """Pay for a candidate out of `desk.trial`, if that can be done."""
    action, pool = desk.candidate[at], desk.trial
    source, price = book.source[action], book.price[action]
    copies = game.hand[book.card[action]] if source == k.NONE else game.play[source]
    if desk.is_tried[at] >= (1 if book.groups[action] else copies):
        return False
    if book.taps[action]:
        if not is_untapped(book, pool, source):
            return False
        add_units(book, pool, book.units_of[source], -1)
    if not can_pay(book, game, pool, price):
        if book.taps[action]:
            add_units(book, pool, book.units_of[source], 1)
        return False
    pay(book, game, desk, pool, price)
    desk.is_tried[at] += 1
    return True


@called
def worth_of_sequence(book: Book, game: State, desk: Desk, first: int) -> float:
    """The worth of playing one candidate from `desk.preview`, and then the best that still fit.

    `desk.mana_left` gets the mana that is left over, or NONE if the first cannot be played.
    """
    pool = desk.trial
    for unit in range(book.units):
        pool[unit] = desk.preview[unit]
    for at in range(desk.candidates):
        desk.is_tried[at] = 0
    left, lasting = units_in(book, pool, book.usable), units_in(book, pool, book.lasting)
    worth, paid, at, following = 0.0, 0, first, 0
    while at < desk.candidates:
        action = desk.candidate[at]
        is_wanted = at == first or desk.candidate_worth[at] >= 0 or book.targets > paid
        if is_wanted and desk.candidate_due[at] <= left and _try(book, game, desk, at):
            if lasting:
                worth -= _TREASURE * (lasting - units_in(book, pool, book.lasting))
            add_mana_of(book, game, desk, pool, action)
            had, left = left - desk.candidate_due[at], units_in(book, pool, book.usable)
            lasting = units_in(book, pool, book.lasting) if book.lasting else 0
            paid = max(paid, targets_paid(book, game, pool))
            worth += desk.candidate_worth[at]
            following = 0 if left > had else following
        elif at == first and not desk.is_tried[at]:
            desk.mana_left = k.NONE
            return 0.0
        elif at == following:
            following += 1
        at = following
    desk.mana_left = left
    return worth + TARGET * paid


@called
def best_sequence(book: Book, game: State, desk: Desk) -> float:
    """The worth of the turn's best spells. `desk.first` gets the first of them, or STOP."""
    most, desk.first, tries = 0.0, k.STOP, _FIRSTS
    mana = units_in(book, desk.preview, book.usable)
    for at in range(desk.candidates):
        is_ritual = book.role[desk.candidate[at]] == k.RITUAL
        if (tries > 0 or is_ritual) and desk.candidate_due[at] <= mana:
            worth = worth_of_sequence(book, game, desk, at)
            if worth > most + 1e-9:
                most, desk.first = worth, desk.candidate[at]
            if desk.mana_left != k.NONE:  # With no target, the best that use all the mana will do.
                tries = 0 if desk.mana_left == 0 and not book.targets else tries - 1
    return most
