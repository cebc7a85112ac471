"""What a card's text leaves to the rest of its deck, and to the rest of the card."""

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
    spell_type: str = "creature"  # The commonest.
    library: frozenset[str] = frozenset()  # Its folded names.
    uses_graveyard: bool = False
    # Of the face that is being read.
    name: str = ""
    is_spell: bool = False  # Whether it is an instant or a sorcery.
    generic: int = 0  # In its cost.
    power: int | None = None
    counter: str = ""  # The one kind that it keeps count of.
    kicks: int = 0
    chosen_colour: str = ""  # Once its text has asked for a choice.
    chosen_type: str = ""

    @property
    def opponents(self) -> int:
        return 3 if self.is_multiplayer else 1
