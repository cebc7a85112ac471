"""A deal of one ordinary pack, as a grid of ranks and suits."""

from dataclasses import dataclass
from typing import NamedTuple

from deckodds.model.cards import members
from deckodds.model.deal import Deal, Pile
from deckodds.poker.vocabulary import Grid

RANKS, SUITS = range(13), range(4)

Suits = tuple[int, ...]  # A set of cards: for each rank, a bit for each suit.

_MOST_PILES = 8


class Held(NamedTuple):
    """Cards that are known to lie in some places."""

    cards: int
    places: int


@dataclass(frozen=True)
class Layout:
    """Sets of cards are bit masks over a Catalog, and `places` has a bit for each place."""

    grid: Grid
    deck: int  # The cards that are shuffled.
    piles: tuple[Pile, ...]  # Those that are dealt from the deck.
    held: tuple[Held, ...]

    @property
    def missing(self) -> int:
        """How many cards the deck lacks, among four suits of the ranks that it has."""
        return sum([len(SUITS) - suits.bit_count() for suits in self.suits_of(self.deck) if suits])

    def suits_of(self, cards: int) -> Suits:
        suits = list(enumerate(self.grid.suits))
        return tuple(
            sum([1 << at for at, suit in suits if cards & rank & suit]) for rank in self.grid.ranks
        )

    def held_in(self, place: int) -> int:
        return sum([cards for cards, places in self.held if places >> place & 1])

    def piles_in(self, place: int) -> int:
        """A bit for each of the piles that are part of a place."""
        return sum([1 << at for at, pile in enumerate(self.piles) if pile.places >> place & 1])

    def size_of(self, piles: int) -> int:
        return sum([self.piles[at].size for at in members(piles)])

    def cards_in(self, place: int) -> int:
        return self.size_of(self.piles_in(place)) + self.held_in(place).bit_count()


def layout_of(grid: Grid, deal: Deal, places: set[int]) -> Layout | None:
    """The layout of just these places. None unless they are dealt from one pack, each card once."""
    piles, held, dealt = deal.only(places).piles(), [], []
    pools = {pile.pool: deal.pools[pile.pool] for pile in piles}
    cards = {at: sum(1 << i for i, n in enumerate(pools[at].copies) if n) for at in pools}
    cells = {
        (rank, suit)
        for each in cards.values()
        for rank in grid.ranks
        if rank & each
        for suit in grid.suits
        if rank & each & suit
    }
    is_plain = len(cells) == sum(pool.size for pool in pools.values())
    if not is_plain or len(grid.suits) > len(SUITS) or any(p.replace for p in pools.values()):
        return None
    for pile in piles:
        if pile.size == pools[pile.pool].size:
            held.append(Held(cards[pile.pool], pile.places))
        else:
            dealt.append(pile)
    if len({pile.pool for pile in dealt}) != 1 or len(piles) > _MOST_PILES:
        return None
    return Layout(grid, cards[dealt[0].pool], tuple(dealt), tuple(held))


def swapped(suits: Suits, one: int, other: int) -> Suits:
    """The same cards with two suits exchanged."""
    swap = {one: other, other: one}
    return tuple(sum(1 << swap.get(suit, suit) for suit in members(each)) for each in suits)
