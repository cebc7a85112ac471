"""What a reader makes of one card."""

from typing import NamedTuple

from deckodds.cards.program import CardProgram, Step

GOING_SECOND = "going second"  # A note that setup steps can ask about.


class CardReading(NamedTuple):
    name: str
    program: CardProgram = CardProgram()
    steps: str = ""  # What was read, in words. Empty for a card that is only played.
    unread: tuple[str, ...] = ()  # The parts that could matter, and are not played.
    dormant: tuple[str, ...] = ()  # Those that would matter, but need combat or an opponent.
    assumes: tuple[str, ...] = ()
    unread_from: int = 0  # The least mana with which an unread part could come into play.
    setup: tuple[Step, ...] = ()  # Before the first turn. Steps that cards share run once.
