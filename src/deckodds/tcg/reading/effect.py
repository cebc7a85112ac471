"""What a sentence was read as."""

from typing import NamedTuple

from deckodds.cards.program import Step, Test


class Effect(NamedTuple):
    """One way to carry out some text. Text that leaves a choice to the player has several."""

    steps: tuple[Step, ...] = ()
    needs: Test = ()
    assumes: tuple[str, ...] = ()
    more_mana: int = 0  # What a spell costs beyond its printed cost.
    x: int | None = None  # The X that the text was read with, if it has one.

    def then(self, other: "Effect") -> "Effect":
        return Effect(
            self.steps + other.steps,
            self.needs + other.needs,
            self.assumes + other.assumes,
            self.more_mana + other.more_mana,
            self.x if other.x is None else other.x,
        )


def doing(*steps: Step) -> list[Effect]:
    return [Effect(steps)]
