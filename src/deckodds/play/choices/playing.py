"""What a request says about playing cards. Every question imports this, so it imports nothing."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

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
