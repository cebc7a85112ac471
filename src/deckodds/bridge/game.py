"""The four seats, and the words for a bridge hand."""

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.errors import QuestionError
from deckodds.model.game import Game, Word
from deckodds.model.standard import SUITS

SEATS = ("north", "east", "south", "west")


def suit_lengths(catalog: Catalog, place: int) -> list[f.Formula]:
    if not all(suit in catalog.tags for suit in SUITS):
        raise QuestionError("This needs the four suits.", "Ask it of the deck called standard.")
    return [f.Count(catalog.tags[suit].cards, place) for suit in SUITS]


def _balanced(catalog: Catalog, place: int, argument: str) -> f.Formula:
    """4-3-3-3, 4-4-3-2 or 5-3-3-2: suits of two to five cards, and no second doubleton."""
    lengths = suit_lengths(catalog, place)
    longer = f.total([(1, f.AtLeast(length, 3)) for length in lengths])
    return f.all_of([*(f.between(2, length, 5) for length in lengths), f.AtLeast(longer, 3)])


BRIDGE = Game(
    name="bridge",
    hand=13,
    has_turns=False,
    seats=SEATS,
    vocabulary=(Word("balanced", "condition", _balanced, sizes=range(13, 14)),),
)
