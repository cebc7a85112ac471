"""A Board: the player's hand, battlefield and mana. It is the first of a position's three parts."""

from typing import NamedTuple

from deckodds.play.compiled_parts import Checks
from deckodds.play.exact.counts import Cards, Counts


class Board(NamedTuple):
    turn: int  # Nothing is played on turn 0, which is the opening hand.
    hand: Cards  # In order, without the cards that can make no more difference there.
    steps: tuple[int, ...]  # Those still to run, by their numbers.
    play: tuple[int, ...]  # Pieces, in order.
    pool: Counts  # Of each unit of mana.
    waiting: int  # The commanders not yet played, and the targets not yet met.
    lands: Cards = ()  # Played this turn.
    extra_lands: int = 0  # That steps have allowed this turn.
    used: int = 0  # The groups played this turn.
    has_drawn: bool = False
    bans_draws: bool = False


def passes(checks: Checks, hand: Cards, play: tuple[int, ...], lands: Cards) -> bool:
    for among, counted, least, most, *_ in checks:
        things = play if among == "play" else hand if among == "hand" else lands
        count = sum([counted >> each & 1 for each in things])
        if count < least or (most is not None and count > most):
            return False
    return True
