"""What a card's text leaves to the rest of its deck."""

from typing import NamedTuple

from deckodds.tcg.data.magic import LAND_TYPES

BASIC_TYPES = {kind.lower(): mana for kind, mana in LAND_TYPES.items()}


class Setting(NamedTuple):
    colours: str = "WUBRG"  # All five, from the one that the deck's spells need most.
    identity: str = "WUBRG"  # The commanders' colours.
    has_commander: bool = False
    is_multiplayer: bool = False
    creature_types: tuple[str, ...] = ()  # From the commonest.
    land_types: tuple[str, ...] = tuple(BASIC_TYPES)  # The basic ones that the deck has.
    chosen_colour: str = ""  # For the card being read, once its text has asked for a choice.
    chosen_type: str = ""
