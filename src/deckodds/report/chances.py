"""How a chance, a distribution and a table of turns are shown, wherever they appear."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from deckodds.model import figures
from deckodds.model.results import Chance, Distribution, TurnRow
from deckodds.report.blocks import Bar, Cell, Headline, Table

_LONGEST_FRACTION = 200  # In bits, which is about 60 digits.
_MOST_ROWS, _NEGLIGIBLE = 45, Fraction(1, 100_000)


def percent(chance: Chance) -> str:
    return figures.percent(chance.fraction)


def odds(chance: Chance) -> str:
    if chance.fraction in (0, 1):
        return "certain" if chance.fraction else "impossible"
    if chance.fraction * 2 == 1:
        return "evens"
    longer = figures.odds(min(chance.fraction, 1 - chance.fraction), ",")
    return f"{longer} {'against' if chance.fraction * 2 < 1 else 'on'}"


def exactness(fraction: Fraction) -> str:
    if fraction.denominator.bit_length() > _LONGEST_FRACTION:
        return "exact (--json has the long fraction)"
    return f"exact: {fraction}"


def headline(chance: Chance) -> Headline:
    return Headline(percent(chance), [odds(chance), exactness(chance.fraction)])


def chance_data(chance: Chance) -> dict[str, Any]:
    return {
        "method": chance.method,
        "probability": chance.probability,
        "odds": chance.odds,
        "fraction": figures.ratio(chance.fraction),
    }


def number(value: int | Fraction) -> int | float:
    return value if isinstance(value, int) else float(value)


def mean(values: Distribution) -> str:
    size = abs(values.mean_fraction)
    small = figures.rounded(values.mean_fraction, 3)
    return figures.decimals(values.mean_fraction, 2) if size >= 1 or not size else f"{small:g}"


def mean_headline(values: Distribution) -> Headline:
    spread = f"standard deviation {values.standard_deviation:.2f}"
    return Headline(f"mean {mean(values)}", [spread, exactness(values.mean_fraction)])


def distribution_data(values: Distribution) -> dict[str, Any]:
    return {
        "method": values.method,
        "mean": values.mean,
        "mean_fraction": figures.ratio(values.mean_fraction),
        "standard_deviation": values.standard_deviation,
        "distribution": [
            {"value": number(row.value), **chance_data(row)} for row in values.distribution
        ],
    }


def distribution_table(values: Distribution) -> Table:
    """A long table has each of its negligible tails on one row."""
    rows, at_least = values.distribution, values.at_least
    at_most = [1 - row.fraction for row in at_least[1:]] + [Fraction(1)]
    first, last = 0, len(rows) - 1
    if len(rows) > _MOST_ROWS:
        first = max(0, sum(chance < _NEGLIGIBLE for chance in at_most) - 1)
        last = min(last, sum(row.fraction >= _NEGLIGIBLE for row in at_least))
    tallest = max(row.fraction for row in rows)
    cells: list[list[Cell]] = []
    for at in range(first, last + 1):
        label, exactly = figures.plain(rows[at].value), rows[at].fraction
        chances = [figures.percent(each) for each in (at_least[at].fraction, at_most[at])]
        if at == first > 0:
            label, exactly, chances[0] = f"up to {label}", at_most[at], ""
        elif at == last < len(rows) - 1:
            label, exactly, chances[1] = f"from {label}", at_least[at].fraction, ""
        cells.append([label, figures.percent(exactly), *chances, Bar(float(exactly / tallest))])
    return Table(["value", "exactly", "at least", "at most", ""], cells)


def _side_data(side: Chance | Distribution) -> dict[str, Any]:
    return chance_data(side) if isinstance(side, Chance) else distribution_data(side)


def turns_data(rows: Sequence[TurnRow]) -> list[dict[str, Any]]:
    return [
        {"turn": row.turn, "play": _side_data(row.play), "draw": _side_data(row.draw)}
        for row in rows
    ]


def turns_table(rows: Sequence[TurnRow], title: str = "") -> Table:
    sides = [side for row in rows for side in (row.play, row.draw)]
    tallest = max([abs(s.mean) for s in sides if isinstance(s, Distribution)], default=0) or 1

    def cells(side: Chance | Distribution) -> list[Cell]:
        if isinstance(side, Chance):
            return [percent(side), Bar(side.probability)]
        return [f"mean {mean(side)}", Bar(abs(side.mean) / tallest)]

    body = [[str(row.turn), *cells(row.play), *cells(row.draw)] for row in rows]
    return Table(["turn", "on the play", "", "on the draw", ""], body, title)


def flattened(record: dict[str, Any]) -> dict[str, Any]:
    """For CSV: `{"play": {"odds": ...}}` becomes `play_odds`. Lists are left to JSON."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key}_{inner}": each for inner, each in flattened(value).items()}
        elif not isinstance(value, list):
            flat[key] = value
    return flat
