"""The view of `poker classes`."""

from typing import Any

from deckodds.commands.poker import board_view
from deckodds.commands.poker.classes import ClassesResult, ClassRow
from deckodds.model.wording import plural, shortened
from deckodds.poker.categories import spoken
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.chances import percent
from deckodds.report.charts import Data, Spec, bars, point
from deckodds.report.data import data_of, flattened

_LONGEST_RANGE = 40  # In a row of the table. JSON, CSV and `keep` give it whole.


def blocks(result: ClassesResult) -> list[Block]:
    rows = [row for row in result.rows if row.combos]
    tallest = max(row.probability for row in rows)

    def cells(row: ClassRow) -> list[Cell]:
        return [
            spoken(row.key),
            f"{row.combos:,}",
            percent(row),
            Bar(row.probability / tallest),
            *([percent(row.or_better)] if row.or_better else []),
            shortened(row.range, _LONGEST_RANGE),
        ]

    combos = plural(result.combos, "combo")
    headline = Headline(combos, ["exact"])
    if kept := result.kept:
        headline = Headline(f"{percent(kept)} kept", [f"{kept.combos:,} of {combos}", "exact"])
    made = [cells(row) for row in rows if row.or_better]
    found: list[Block] = [
        headline,
        Line(f"{board_view.setting(result)}; range {shortened(result.range, 120)}"),
        Table(["made hand", "combos", "share", "", "or better", "hands"], made, "", [0, 5]),
    ]
    if draws := [cells(row) for row in rows if not row.or_better]:
        found.append(Table(["draw, besides", "combos", "share", "", "hands"], draws, "", [0, 4]))
    if kept:
        names = ", ".join(spoken(name).replace("+", " or better") for name in kept.key.split(","))
        found += [Line(f"Kept ({names}):"), Line(kept.range or "no hands")]
    return found


def records(result: ClassesResult) -> list[dict[str, Any]]:
    rows = [*result.rows, *([result.kept] if result.kept else [])]
    return [
        flattened(data_of(row) | {"or_better": row.or_better.probability if row.or_better else ""})
        for row in rows
    ]


def charts(shown: Data) -> list[Spec]:
    subtitle = f"{shown['range']}\non {' '.join(shown['board'])}"
    found = []
    for title, is_made in (("Made hands", True), ("Draws", False)):
        rows = [
            point(row, x=f"{spoken(row['key'])} ({row['combos']:,})")
            for row in shown["rows"]
            if row["combos"] and bool(row["or_better"]) == is_made
        ]
        if rows:
            found.append(bars(title, subtitle, rows, x="", y="share of the range", sideways=True))
    return found
