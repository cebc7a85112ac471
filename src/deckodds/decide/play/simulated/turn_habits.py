"""Compiled: what to play next in a turn, by looking ahead over the cards that the player knows.

Each land in hand is tried on a copy of the pool, and so is each spell as the first of a greedy
sequence. The land and the spell that start the best sequence are played, and then the player thinks
again. Spells that have yet to be drawn play no part. On the turn before a target is due, each land
is also judged by the lands that could follow it, in the hand or still to be drawn.
"""

from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.card_habits import (
    colour_gain,
    list_supply,
    loss_of,
)
from deckodds.decide.play.simulated.goal import count_of, value_of
from deckodds.decide.play.simulated.machine import is_playable
from deckodds.decide.play.simulated.paying import (
    add_units,
    list_wants,
    units_in,
)
from deckodds.decide.play.simulated.records import Book, Desk, State
from deckodds.decide.play.simulated.spell_sequences import (
    TARGET,
    add_mana_of,
    best_find,
    best_sequence,
    converted,
    list_candidates,
    targets_paid,
    worth_of_sequence,
)
from deckodds.decide.play.simulated.zones import passes
from deckodds.kernels.compiling import called

_NEXT_TURN = TARGET / 2  # The worth of being sure to pay for a target next turn.


@called
def _meets_a_need(book: Book, game: State, desk: Desk, piece: int) -> bool:
    """Whether a target needs a new colour from each land drop left, and a piece has one."""
    units, drops = book.yield_of[piece], book.last_turn - game.turn + 1
    for target in range(book.targets):
        price, missing, helps = book.target_price[target], 0, False
        for group in range(book.groups_from[price], book.groups_from[price + 1]):
            kind = book.group_kind[group]
            short = max(book.group_pips[group] - desk.pips_covered[kind], 0)
            missing += short
            for at in range(book.members_from[units], book.members_from[units + 1]):
                helps = helps or (short > 0 and book.pip_units[kind] >> book.member[at] & 1 == 1)
        if helps and missing >= drops and not game.hand[book.target_class[target]]:
            return True
    return False


@called
def _is_held_back(book: Book, game: State, piece: int) -> bool:
    """Whether all of a piece's abilities for mana wait on a condition that is not met."""
    is_held = False
    for action in range(book.abilities_from[piece], book.abilities_from[piece + 1]):
        if book.role[action] == k.CONVERTER:
            if passes(book, game, book.needs[action]):
                return False
            is_held = True
    return is_held


@called
def _sure_yield(book: Book, game: State, piece: int) -> int:
    """The list of units that a piece is good for, with no condition taken for granted."""
    units: int = book.units_of[piece] if _is_held_back(book, game, piece) else book.yield_of[piece]
    return units


@called
def _makes_nothing_yet(book: Book, game: State, piece: int) -> bool:
    """Whether a land that is played now would give no mana at all, for want of a condition."""
    game.play[piece] += 1
    is_idle = _is_held_back(book, game, piece)
    game.play[piece] -= 1
    units = book.units_of[piece]
    for at in range(book.members_from[units], book.members_from[units + 1]):
        is_idle = is_idle and book.usable >> book.member[at] & 1 == 0
    return is_idle


@called
def _add_for_next_turn(book: Book, game: State, desk: Desk, action: int) -> None:
    """Add to `desk.preview` the mana of what an action leaves in play."""
    piece, op = book.enters[action], book.finds[action]
    found = k.NONE if op == k.NONE else best_find(book, game, desk, op)
    for each in (piece, found):
        if each != k.NONE and (each == found or op == k.NONE):
            add_units(book, desk.preview, _sure_yield(book, game, each), 1)


@called
def _pays_with(book: Book, game: State, desk: Desk, card: int) -> bool:
    """Whether `desk.preview`, and a class of card played as a land, could pay for a target."""
    for action in range(book.actions_from[card], book.actions_from[card + 1]):
        if book.kind[action] == k.LAND:
            for unit in range(book.units):
                desk.trial[unit] = desk.preview[unit]
            add_mana_of(book, game, desk, desk.trial, action)
            if targets_paid(book, game, desk.trial):
                return True
    return False


@called
def _chance_next_turn(book: Book, game: State, desk: Desk, action: int) -> float:
    """Of paying for a target next turn, after a land and the sequence just found for it."""
    first = 0
    while first < desk.candidates and desk.candidate[first] != desk.first:
        first += 1
    if first < desk.candidates:
        worth_of_sequence(book, game, desk, first)
    for unit in range(book.units):
        desk.preview[unit] = game.pool[unit] * (book.lasting >> unit & 1)
    for piece in desk.met_piece[: desk.pieces_met]:
        add_units(book, desk.preview, _sure_yield(book, game, piece), game.play[piece])
    _add_for_next_turn(book, game, desk, action)
    for at in range(desk.candidates if first < desk.candidates else 0):
        for _ in range(desk.is_tried[at]):
            _add_for_next_turn(book, game, desk, desk.candidate[at])
    op = book.finds[action]
    land = book.enters[action] if op == k.NONE else best_find(book, game, desk, op)
    land = book.enters[action] if land == k.NONE else land
    game.play[land] += 1
    is_sure, outs = targets_paid(book, game, desk.preview) > 0, 0
    for card in desk.met_card[: desk.cards_met]:
        is_sure = is_sure or (game.hand[card] > 0 and _pays_with(book, game, desk, card))
    for card in range(0 if is_sure else book.cards):
        if book.is_land[card] and game.library[card] and _pays_with(book, game, desk, card):
            outs += game.library[card]
    game.play[land] -= 1
    return 1.0 if is_sure else outs / max(game.unseen, 1)


@called
def _cheapest_land(book: Book, game: State, desk: Desk) -> int:
    """The land in play that is least missed, or NONE."""
    back, least = k.NONE, 0.0
    for piece in desk.met_piece[: desk.pieces_met]:
        if game.play[piece] and book.is_land_piece[piece]:
            loss = loss_of(book, piece)
            if back == k.NONE or loss < least:
                back, least = piece, loss
    return back


@called
def _chance_after_bounce(book: Book, game: State, desk: Desk, action: int) -> float:
    """As `_chance_next_turn`, for a land that sends another back to the hand."""
    back = _cheapest_land(book, game, desk)
    game.play[back] -= 1
    game.hand[book.card_of[back]] += 1
    chance: float = _chance_next_turn(book, game, desk, action)
    game.hand[book.card_of[back]] -= 1
    game.play[back] += 1
    return chance


@called
def _has_a_choice(book: Book, card: int) -> bool:
    """Whether a class of card can be played as more than one land, as by choosing a colour."""
    lands = 0
    for action in range(book.actions_from[card], book.actions_from[card + 1]):
        lands += 1 if book.kind[action] == k.LAND else 0
    return lands > 1


@called
def _worth_of_land(book: Book, game: State, desk: Desk, action: int, lands: int) -> float:
    piece = book.enters[action]
    if book.returns_land[action] and not lands:
        return -1.0
    if book.bounces[action]:
        back = _cheapest_land(book, game, desk)
        if back == k.NONE:
            return -1.0
        if book.size_of[back] >= max(book.size_of[piece], 2.0):  # As for a second bounce land.
            return -0.5
    for unit in range(book.units):
        desk.preview[unit] = game.pool[unit]
    had = units_in(book, desk.preview, book.usable)
    game.hand[book.card[action]] -= 1
    game.lands_played += 1
    add_mana_of(book, game, desk, desk.preview, action)
    gives = units_in(book, desk.preview, book.usable) - had
    worth: float = TARGET * targets_paid(book, game, desk.preview)
    worth = max(worth, best_sequence(book, game, desk))
    if book.targets and game.turn + 1 == book.last_turn:
        if book.bounces[action]:
            worth += _NEXT_TURN * _chance_after_bounce(book, game, desk, action)
        elif not book.returns_land[action]:
            worth += _NEXT_TURN * _chance_next_turn(book, game, desk, action)
    later = min(book.last_turn - game.turn, 1)
    if _has_a_choice(book, book.card[action]):  # Pick a colour that the other lands in hand lack.
        list_supply(book, game, desk, True)
        worth += later * 0.1 * colour_gain(book, desk, piece)
    game.lands_played -= 1
    game.hand[book.card[action]] += 1
    if _makes_nothing_yet(book, game, piece):  # It can wait until no other land is left.
        return worth - 0.5
    found = (
        k.NONE if book.finds[action] == k.NONE else best_find(book, game, desk, book.finds[action])
    )
    list_supply(book, game, desk, False)
    worth += later * (0.3 * min(book.size_of[piece], 1.0) + book.ramp[action])
    worth += later * 0.05 * colour_gain(book, desk, piece if found == k.NONE else found)
    # A land that may enter tapped is best played when that costs nothing, or while it is untapped.
    worth += later * book.is_slow[action] * (0.5 if gives <= 0 else 0.25)
    worth += 2.0 if _meets_a_need(book, game, desk, piece if found == k.NONE else found) else 0.0
    worth += 0.02 * gives + book.worth[action]
    return float(worth)


@called
def _choose_land(book: Book, game: State, desk: Desk) -> int:
    options = lands = 0
    for card in desk.met_card[: desk.cards_met]:
        lands += game.in_play[card] * book.is_land[card]
        if game.hand[card]:
            for action in range(book.actions_from[card], book.actions_from[card + 1]):
                if book.kind[action] == k.LAND and is_playable(book, game, action):
                    desk.options[options] = action
                    options += 1
    best: int = desk.options[0] if options else k.STOP
    if options == 0 or (options == 1 and not book.returns_land[best]):
        return best
    list_wants(book, game, desk)
    list_candidates(book, game, desk, units_in(book, game.pool, book.usable) + 2 + book.reach)
    best, most = k.STOP, -0.9
    for at in range(options):
        worth = _worth_of_land(book, game, desk, desk.options[at], lands)
        if worth > most:
            best, most = desk.options[at], worth
    return best


@called
def _worth_of_converter(book: Book, game: State, desk: Desk, action: int) -> float:
    """Below 0 if it would lose mana."""
    list_wants(book, game, desk)
    for unit in range(book.units):
        desk.preview[unit] = game.pool[unit]
    if not converted(book, game, desk, desk.preview, action):
        return -1.0
    worth = 100.0 * units_in(book, desk.preview, book.usable)
    for kind in range(book.pip_kinds):
        supplied = units_in(book, desk.preview, book.pip_units[kind])
        worth += desk.pip_weight[kind] * min(supplied, desk.pips_wanted[kind])
    return worth


@called
def _choose_converter(book: Book, game: State, desk: Desk) -> int:
    """A fetch land, or the ability that turns mana into the most mana, of the best colours."""
    best, most = k.STOP, -1.0
    for piece in desk.met_piece[: desk.pieces_met]:
        for action in range(book.abilities_from[piece], book.abilities_from[piece + 1]):
            role = book.role[action]
            if role not in (k.CONVERTER, k.FETCH) or not is_playable(book, game, action):
                continue
            if role == k.CONVERTER:
                worth = _worth_of_converter(book, game, desk, action)
                best, most = (action, worth) if worth > most else (best, most)
            elif count_of(book, game.library, book.among[book.finds[action]]):
                return action
    return best


@called
def choose_play(book: Book, game: State, desk: Desk) -> int:
    if not book.plays_everything and value_of(book, game, desk, book.goal):
        return k.WON if book.is_rising else k.STOP
    action = _choose_land(book, game, desk) if game.lands_left > 0 else k.STOP
    if action == k.STOP:
        action = _choose_converter(book, game, desk)
    if action != k.STOP:
        return action
    mana = units_in(book, game.pool, book.usable)
    if mana == 0 and not book.has_free_actions:
        return k.STOP
    list_candidates(book, game, desk, mana + book.reach)
    if desk.candidates == 0:
        return k.STOP
    list_wants(book, game, desk)
    for unit in range(book.units):
        desk.preview[unit] = game.pool[unit]
    best_sequence(book, game, desk)
    first: int = desk.first
    return first
