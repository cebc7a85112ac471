"""A card as far as it has been read."""

from dataclasses import dataclass, field

from deckodds.tcg.yugioh.card_text import Effect
from deckodds.tcg.yugioh.effects import ReadEffect
from deckodds.tcg.yugioh.parts import Part, in_turn
from deckodds.tcg.yugioh.printed import Printed


@dataclass
class ReadCard:
    card: Printed
    effects: dict[int, ReadEffect] = field(default_factory=dict)  # By their place in the text.
    activation: int | None = None  # The place of what a Spell or a Trap does as it is activated.
    on_arrival: Part = field(default_factory=Part)  # What any Summon or activation must keep to.
    without_tribute: list[Part] = field(default_factory=list)
    activations: int = 0  # How many a turn allows, if there is a limit.
    returns: bool = False  # To the hand, as the turn ends.
    unread: list[Effect] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)  # Unread rules that keep it off the field.

    def restrict(self, places: list[int], part: Part) -> None:
        for at in places:
            if effect := self.effects.get(at):
                self.effects[at] = effect._replace(parts=in_turn(effect.parts, [part]))

    def give_up(self, places: list[int]) -> None:
        """Some effects are not played after all."""
        self.unread += [self.card.effects[at] for at in places if self.effects.pop(at, None)]
