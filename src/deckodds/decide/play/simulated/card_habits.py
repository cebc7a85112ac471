"""Compiled: which card to take, keep or give up, by rules of thumb."""

from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.goal import promise
from deckodds.decide.play.simulated.machine import list_options
from deckodds.decide.play.simulated.paying import add_units, list_wants, units_in
from deckodds.decide.play.simulated.records import Book, Desk, State
from deckodds.decide.play.simulated.zones import meet
from deckodds.kernels.compiling import called

FEW_LANDS_WANTED = 0.1  # Where there are already more than the dearest cost needs.

_HAND_WEIGHT = 0.02  # What a card's general use counts for, beside the chance of the goal.
_AVERAGE_USE = 0.45  # The general use of a card that is drawn at random.


@called
def list_supply(book: Book, game: State, desk: Desk, with_hand: bool) -> None:
    """Note the pips wanted, and how many of each the permanents, and lands in hand, could pay."""
    list_wants(book, game, desk)
    for unit in range(book.units):
        desk.supply[unit] = 0
    for piece in desk.met_piece[: desk.pieces_met]:
        if game.play[piece]:
            add_units(book, desk.supply, book.yield_of[piece], game.play[piece])
    for card in desk.met_card[: desk.cards_met if with_hand else 0]:
        if game.hand[card] and book.is_land[card]:
            add_units(book, desk.supply, book.yield_of[book.piece_of[card]], game.hand[card])
    for kind in range(book.pip_kinds):
        desk.pips_supplied[kind] = units_in(book, desk.supply, book.pip_units[kind])
    _cover_pips(book, desk)


@called
def _cover_pips(book: Book, desk: Desk) -> None:
    """Share out the supply, so that a land of two colours covers a pip of only one of them."""
    for kind in range(book.pip_kinds):
        desk.pips_covered[kind] = 0
    for unit in range(book.units):
        for _ in range(desk.supply[unit]):
            best = k.NONE
            for kind in range(book.pip_kinds):
                is_short = desk.pips_covered[kind] < desk.pips_wanted[kind]
                is_rarer = best == k.NONE or desk.pips_supplied[kind] < desk.pips_supplied[best]
                if book.pip_units[kind] >> unit & 1 and is_short and is_rarer:
                    best = kind
            if best == k.NONE:
                break
            desk.pips_covered[best] += 1


@called
def colour_gain(book: Book, desk: Desk, piece: int) -> float:
    """What one more of a piece does for the colours wanted. Call `list_supply` first."""
    gain, units = 0.0, book.yield_of[piece]
    for kind in range(book.pip_kinds):
        for at in range(book.members_from[units], book.members_from[units + 1]):
            if book.pip_units[kind] >> book.member[at] & 1:
                spare = desk.pips_supplied[kind] - desk.pips_wanted[kind]
                need = 0.5 if desk.pips_covered[kind] < desk.pips_wanted[kind] else 0.1
                gain += desk.pip_weight[kind] * (1.0 if spare < 0 else need / (1 + spare))
                gain += 0.05 * book.pip_share[kind] / (1 + desk.pips_supplied[kind]) ** 2
                break
    return gain


@called
def lands_wanted(book: Book, game: State, desk: Desk) -> float:
    """From 0 to 1: how much one more land in the hand would help."""
    in_hand = in_play = 0
    for card in desk.met_card[: desk.cards_met]:
        in_hand += game.hand[card] * book.is_land[card]
        in_play += game.in_play[card] * max(book.is_land[card], book.ramp_of[card])
    if in_hand >= book.last_turn - game.turn + game.lands_left:
        return 0.0
    if in_hand + in_play >= book.mana_wanted + 1:
        return FEW_LANDS_WANTED
    want: float = max(1.0 - 0.3 * in_hand, 0.15) if in_hand + in_play >= 3 else 1.0
    return want


@called
def _general_use(book: Book, game: State, desk: Desk, card: int) -> float:
    """From about 0 to 1: what one more of a card is good for, besides counting for the goal."""
    if not book.has_mana:
        return float(0.01 * (book.dig[card] + book.is_counted[card]))
    if book.is_land[card]:
        gain = colour_gain(book, desk, book.piece_of[card])
        return lands_wanted(book, game, desk) + 0.4 * gain / (1 + gain)
    use = 0.0
    for action in range(book.actions_from[card], book.actions_from[card + 1]):
        price = book.price[action]
        wait = max(book.pips[price] + book.generic[price] - game.turn - 2, 0)
        worth = 0.5 if book.plays_everything else 0.1 + 0.1 * min(book.digs[action], 3)
        if book.ramp[action] > 0 and game.turn + 1 < book.last_turn:
            worth = 0.7
        use = max(use, worth / (1 + 0.25 * wait))
    return use


@called
def digging(book: Book, game: State, desk: Desk) -> int:
    """The cards that those in hand are guessed to show."""
    total = 0
    for card in desk.met_card[: desk.cards_met]:
        total += game.hand[card] * book.dig[card]
    return total


@called
def _appeal(book: Book, game: State, desk: Desk, card: int, more: int) -> float:
    """The worth of the hand with one more of a card. Call `list_supply` first."""
    if book.tutors_for[card] != book.no_members:
        meet(desk, card)
    game.hand[card] += 1
    chance = promise(book, game, desk, more + book.dig[card])
    game.hand[card] -= 1
    weight = 1.0 if book.plays_everything else _HAND_WEIGHT
    return chance + weight * _general_use(book, game, desk, card)


@called
def _worth_as_land(book: Book, game: State, desk: Desk, card: int, op: int) -> float:
    """The worth of a card that goes straight into play."""
    piece = book.piece_of[card]
    gain = colour_gain(book, desk, piece)
    worth = book.size_of[piece] + (0.5 * gain if book.size_of[piece] < 1 else gain)
    worth += 0.5 if book.to[op] == k.TO_PLAY and book.untapped_if[piece] != k.NONE else 0.0
    game.in_play[card] += 1
    chance = promise(book, game, desk, 0)
    game.in_play[card] -= 1
    found: float = chance + _HAND_WEIGHT * worth
    return found


@called
def loss_of(book: Book, piece: int) -> float:
    """What it costs to take a piece out of play. One that would come back tapped costs more."""
    loss: float = 10 * book.size_of[piece] + (0.5 if book.untapped_if[piece] == k.NONE else 0.0)
    return loss


@called
def _worth_of_option(book: Book, game: State, desk: Desk, option: int, more: int) -> float:
    op = game.at
    kind, to = book.op[op], book.to[op]
    weight = 1.0 if book.plays_everything else _HAND_WEIGHT
    if kind in (k.ARRANGE, k.SET_ASIDE):
        more += game.seen_cards if kind == k.SET_ASIDE else 0
        if option == k.STOP:
            return 0.0
        game.hand[option] -= 1 if kind == k.SET_ASIDE else 0
        more -= book.dig[option] if kind == k.SET_ASIDE else 0
        gain = _appeal(book, game, desk, option, more) - promise(book, game, desk, more + 1)
        gain -= weight * _AVERAGE_USE * book.has_mana
        game.hand[option] += 1 if kind == k.SET_ASIDE else 0
        if kind == k.SET_ASIDE:
            return float(-gain)
        return 1 / (1 + gain) if gain > 0 else -1.0  # The best card must go on top last.
    if option == k.STOP:
        return promise(book, game, desk, more) - 1e-9
    if kind == k.REMOVE:
        return -loss_of(book, option) - 0.1 * colour_gain(book, desk, option)
    if kind == k.GIVE_UP:
        game.hand[option] -= 1
        left = promise(book, game, desk, more - book.dig[option])
        left -= weight * _general_use(book, game, desk, option)
        game.hand[option] += 1
        return left
    if to in (k.TO_PLAY, k.TO_TAPPED):
        return _worth_as_land(book, game, desk, option, op)
    if to == k.TO_GRAVEYARD:
        game.library[option] -= 1 if kind == k.SEARCH else 0
        left = promise(book, game, desk, more)
        game.library[option] += 1 if kind == k.SEARCH else 0
        return left - 2e-9
    return _appeal(book, game, desk, option, more)


@called
def choose_card(book: Book, game: State, desk: Desk) -> int:
    options = list_options(book, game, desk)
    best: int = desk.options[0]
    if options == 1:
        return best
    if book.has_mana:
        list_supply(book, game, desk, True)
    more, most = digging(book, game, desk), 0.0
    for at in range(options):
        worth = _worth_of_option(book, game, desk, desk.options[at], more)
        if at == 0 or worth > most:
            best, most = desk.options[at], worth
    return best
