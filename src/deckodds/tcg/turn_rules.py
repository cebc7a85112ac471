"""What each game but Magic gives a player on a turn, and what it forbids."""

from collections.abc import Callable
from typing import NamedTuple

from deckodds.cards.program import Mana

SUPPORTER = "supporter"  # The group of Pokémon's Supporter cards, as in `once supporter`.

_MANA = Mana("C")
_MOST_CRYSTALS = 10


class TurnRules(NamedTuple):
    # The mana of a turn, given its number and whether the player goes second.
    income: Callable[[int, bool], tuple[Mana, ...]] | None = None
    delays_supporters: bool = False  # Whether the first player can play none on turn 1.
    assumes: str = ""  # What an answer that plays the deck should say of these rules.
    week: int = 7  # The turns that one player learns together, whichever of them are asked for.


def _crystals(turn: int, second: bool) -> tuple[Mana, ...]:
    coin = (_MANA._replace(lasts=True),) if second and turn == 1 else ()
    return (_MANA,) * min(turn, _MOST_CRYSTALS) + coin


def _ink(turn: int, second: bool) -> tuple[Mana, ...]:
    return (_MANA,) * turn


TURN_RULES = {
    "hearthstone": TurnRules(
        _crystals,
        assumes="Turn N has N mana, up to 10, and the second player has The Coin. "
        "The hand has no limit, and the hero power is not used.",
    ),
    "lorcana": TurnRules(
        _ink,
        assumes="Turn N has N ink, but no card leaves the hand to become ink. "
        "Songs are paid for, and not sung.",
    ),
    "pokemon": TurnRules(
        delays_supporters=True,
        week=3,
        assumes="No attack is used, so nothing is Knocked Out and no Prize card is taken. "
        "The opponent takes no mulligan.",
    ),
    "pocket": TurnRules(
        assumes="Basic Pokémon may be played, to a Bench of three. Nothing evolves or attacks."
    ),
}
