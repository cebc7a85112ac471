"""What a request says of mulligans and cards. Every question imports this, so it is kept light."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

BySize = tuple[tuple[int | None, str], ...]  # Rules. That for None is for every other size of hand.


class Habit(NamedTuple):
    """How a player mulligans."""

    keep: BySize = ()
    down_to: int | None = None
    bottom: BySize = ()
    keep_cards: str | None = None
    is_ordinary: bool = False  # Whether ordinary mulligans settle what the others leave open.


if TYPE_CHECKING:
    from deckodds.tcg.known_cards import KnownCards


class Hope(IntEnum):
    """How a player feels about a question coming true."""

    RISK = 0  # Screw, flood, or a card that nobody wants to draw.
    LACK = 1  # It holds only for want of some cards.
    WANTED = 2


class Playing(NamedTuple):
    effects: tuple[str, ...] = ()
    goldfish: bool = False
    known_cards: "KnownCards | None" = None  # The player's own.
    turn: int = 0  # The goal's last turn, if an option gives it.
    hope: Hope = Hope.WANTED
