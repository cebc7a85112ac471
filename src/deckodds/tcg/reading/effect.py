"""What a sentence was read as."""

from operator import add
from typing import NamedTuple

from deckodds.cards.program import Step, Test


class Effect(NamedTuple):
    """One way to carry out some text. Text that leaves a choice to the player has several."""

    steps: tuple[Step, ...] = ()
    needs: Test = ()
    assumes: tuple[str, ...] = ()
    more_mana: int = 0  # What a spell costs beyond its printed cost.
    more_pips: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # Parts of the text that are left out, as in a CardReading.
    dormant: tuple[str, ...] = ()

    def then(self, other: "Effect") -> "Effect":
        return Effect._make(map(add, self, other))


def doing(*steps: Step) -> list[Effect]:
    return [Effect(steps)]
