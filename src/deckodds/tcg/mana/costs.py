"""Mana costs: `{2}{W}{W/U}`, or as players type them, `2WW`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

MANA = "WUBRGCS"  # The colours, colourless and snow.
USUAL_X = 2  # On curve.

_SYMBOL = re.compile(r"\s*(?:\{([^{}]*)\}|([0-9]+|[A-Z]))\s*")
_PIP = re.compile(rf"(2/)?([{MANA}](?:/[{MANA}])?)(/P)?")
_MOST_SYMBOLS, _MOST_WAYS = 32, 64

COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}


class Payment(NamedTuple):
    """One way to pay. Each pip is the kinds of mana that will do for it."""

    pips: tuple[str, ...]
    lands: int  # For the pips and the generic part together.


@dataclass(frozen=True, slots=True)
class Cost:
    text: str
    value: int  # The mana value.
    colours: frozenset[str]
    payments: tuple[Payment, ...]  # The first takes the fewest lands.
    x: int | None  # What each X is paid with, if it has one.

    @property
    def lands(self) -> int:
        return self.payments[0].lands


def read_cost(text: str, x: int = USUAL_X) -> Cost | None:
    """The cost in a text, or None if it is not one. Life pays for Phyrexian mana.

    `x` is paid for each X, which adds nothing to the mana value.
    """
    matches = list(_SYMBOL.finditer(text.upper()))
    if not 0 < len(matches) <= _MOST_SYMBOLS or "".join(m[0] for m in matches) != text.upper():
        return None
    symbols = [match[1] or match[2] or "" for match in matches]
    generic, by_life, pips, or_two = 0, 0, [], Counter[str]()
    for symbol in symbols:
        pip = _PIP.fullmatch(symbol)
        if re.fullmatch("[0-9]{1,7}", symbol):
            generic += int(symbol)
        elif pip and pip[3]:
            by_life += 1
        elif pip and pip[1]:
            or_two[pip[2]] += 1
        elif pip:
            pips.append(pip[2].replace("/", ""))
        elif symbol not in ("X", "Y", "Z"):
            return None
    payments = []
    for in_colour in product(*[range(count, -1, -1) for count in or_two.values()]):
        chosen = [pip for pip, count in zip(or_two, in_colour, strict=True) for _ in range(count)]
        lands = generic + x * symbols.count("X") + len(pips) + 2 * or_two.total() - len(chosen)
        payments.append(Payment(tuple(sorted(pips + chosen)), lands))
        if len(payments) > _MOST_WAYS:
            return None
    return Cost(
        text="".join(f"{{{symbol}}}" for symbol in symbols),
        value=generic + by_life + len(pips) + 2 * or_two.total(),
        colours=frozenset("".join(symbols)) & frozenset("WUBRG"),
        payments=tuple(payments),
        x=x if "X" in symbols else None,
    )
