"""Whether a call pays: the equity that it needs, and what it gains."""

import re
from fractions import Fraction
from typing import Any

from deckodds.model.frozen import Frozen
from deckodds.model.results import Chance
from deckodds.options import kinds

_AMOUNT = re.compile(
    r"[$€£]?((?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
)


class Amount(kinds.Kind):
    """Chips, blinds or money."""

    typed = "Number"
    metavar = "N"

    def parse(self, value: Any, source: kinds.Source) -> Fraction:
        if isinstance(value, Fraction) and 0 <= value < 10**15:
            return value
        is_number = isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15)
        match = (
            _AMOUNT.fullmatch(str(value).strip()) if is_number or isinstance(value, str) else None
        )
        if not match or match[1].startswith("0,"):
            raise source.refuse(value, "an amount from 0 up, such as 100 or 7.5")
        return Fraction(match[1].replace(",", ""))


class Call(Frozen):
    """The first player's call, after each other player has put in the bet. No more is bet."""

    pot: Fraction  # Before the bet.
    bet: Fraction
    players: int
    share: Chance

    @property
    def final_pot(self) -> Fraction:
        return self.pot + self.players * self.bet

    @property
    def break_even(self) -> Fraction:
        return self.bet / self.final_pot

    @property
    def value(self) -> Fraction:
        """The mean gain over folding. It is an estimate if the share is."""
        estimate = self.share.estimate
        return self._gain(Fraction(estimate.value) if estimate else self.share.fraction)

    @property
    def interval(self) -> tuple[float, float] | None:
        ends = self.share.interval
        return ends and (float(self._gain(Fraction(ends[0]))), float(self._gain(Fraction(ends[1]))))

    def _gain(self, share: Fraction) -> Fraction:
        return share * self.final_pot - self.bet
