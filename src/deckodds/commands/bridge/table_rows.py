"""The rows that `bridge table` and `bridge split` both show."""

from collections.abc import Mapping, Sequence

from deckodds.commands.bridge.table import Row
from deckodds.model.results import Chance
from deckodds.report.blocks import Bar, Cell, Table
from deckodds.report.chances import percent


def rows_table(rows: Sequence[Row], key: str, further: Mapping[str, str]) -> Table:
    """`key` heads the first column, and `further` gives the headers of the rows' other figures."""
    shown = {name: header for name, header in further.items() if getattr(rows[0], name) is not None}
    tallest = max(row.probability for row in rows)
    cells: list[list[Cell]] = [
        [
            row.key,
            percent(row),
            *(_figure(getattr(row, name)) for name in shown),
            Bar(row.probability / tallest),
        ]
        for row in rows
    ]
    return Table([key, "chance", *shown.values(), ""], cells)


def _figure(value: Chance | int) -> str:
    return percent(value) if isinstance(value, Chance) else f"{value:,}"
