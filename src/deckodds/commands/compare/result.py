"""What `compare` returns for a goal."""

from collections.abc import Mapping
from fractions import Fraction

from deckodds.model.frozen import Frozen
from deckodds.model.results import Chance, Keys, QuestionResult


class Contrast(Frozen):
    """A chance in the first list, and in the second."""

    json = Keys(then=("difference",), if_any=("difference_interval", "difference_fraction"))

    before: Chance
    after: Chance
    # If it is simulated: the 95% interval of the difference.
    difference_interval: tuple[float, float] | None = None

    @property
    def difference_fraction(self) -> Fraction | None:
        if self.before.estimate or self.after.estimate:
            return None
        return Fraction(self.after.fraction - self.before.fraction)

    @property
    def difference(self) -> float:
        exact = self.difference_fraction
        return self.after.probability - self.before.probability if exact is None else float(exact)


class ContrastRow(Frozen):
    turn: int
    play: Contrast
    draw: Contrast


class CompareResult(Contrast, QuestionResult):
    view = "deckodds.commands.compare.view"

    changes: Mapping[str, int]
    rows: tuple[ContrastRow, ...]
    list: str  # The second list, as text.
    cautions: tuple[str, ...] = ()  # What must be read with the headline.
