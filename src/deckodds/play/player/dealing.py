"""Compiled: the shuffle, which is an endless series of places in the list.

A draw takes the next place whose card is in the library. So lists that differ in a few places get
nearly the same games, and shuffling the library gives a player who sees it no second chance.
"""

from typing import Annotated

from deckodds.kernels.compiling import called
from deckodds.kernels.records import Column, Int16, Int64, Record, dtype_of
from deckodds.play.machine.counting import unseen_copies
from deckodds.play.machine.state import Game, mixed
from deckodds.play.machine.tables import Deal

PLACE_BITS = 128


class Shuffle(Record):
    seed: Int64
    dealt: Int64  # How far along the series it is.
    size: Int64
    reached: Annotated[Column[Int64], PLACE_BITS // 64]  # A bit for each place so far, wrapped.
    drawn: Annotated[Column[Int16], 40]  # The first places that were taken.


SHUFFLE_BYTES = dtype_of(Shuffle).itemsize


@called
def next_card(deal: Deal, game: Game, shuffle: Shuffle) -> int:
    """Of a class's places, as many count as it has unseen cards: first, those not yet drawn."""
    while True:
        shuffle.dealt += 1
        bits = mixed(mixed(shuffle.seed + shuffle.dealt)) >> 32 & 0xFFFFFFFF
        at = bits * deal.size >> 32
        shuffle.reached[at % PLACE_BITS >> 6] |= 1 << (at & 63)
        place, drawn, before, is_drawn = deal.places[at], 0, 0, False
        for earlier in range(shuffle.size):
            other = deal.places[shuffle.drawn[earlier]]
            if other.card == place.card:
                drawn, before = drawn + 1, before + (other.nth < place.nth)
                is_drawn |= other.nth == place.nth
        rank = deal.copies[place.card] - drawn + before if is_drawn else place.nth - before
        if rank < unseen_copies(deal, game, place.card):
            if not is_drawn and shuffle.size < len(shuffle.drawn):
                shuffle.drawn[shuffle.size], shuffle.size = at, shuffle.size + 1
            return place.card
