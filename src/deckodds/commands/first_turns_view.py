"""The view of `goldfish` for a game with no mana."""

from typing import Any

from deckodds.commands.first_turns import FirstTurnsResult
from deckodds.commands.goldfish_view import game_table, margins, span_of
from deckodds.model.results import Chance, Distribution
from deckodds.report import chances
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.charts import Data, Spec, label, lines, point
from deckodds.report.data import table_of


def blocks(result: FirstTurnsResult) -> list[Block]:
    rows = result.rows
    figures = [figure for row in rows for figure in row.figures.values()]
    odds = [each for each in figures if not isinstance(each, Distribution)]
    method = chances.method_with_no_bound(odds)
    cells = [
        [name, *(_cell(row.figures[key]) for row in rows)] for key, name in result.labels.items()
    ]
    return [
        Headline(span_of([row.turn for row in rows]), [method, *chances.within(odds)]),
        Line(", ".join(["as each turn ends, with no opponent", *result.setting]), brief=True),
        *(Line(line, quiet=True) for line in result.details),
        Table(["", *(f"turn {row.turn}" for row in rows)], cells, text_columns=[0]),
        *(Line(line, quiet=True) for line in (margins(figures), *result.assumptions)),
        *(game_table(number, game) for number, game in enumerate(result.games, 1)),
    ]


def _cell(figure: Chance | Distribution) -> str:
    return f"{figure.mean:.2f}" if isinstance(figure, Distribution) else chances.percent(figure)


def records(result: FirstTurnsResult) -> list[dict[str, Any]]:
    return table_of({"turn": row.turn, **row.figures} for row in result.rows)


def charts(shown: Data) -> list[Spec]:
    odds, means = [], []
    for row in shown["rows"]:
        for key, figure in row["figures"].items():
            place = {"x": row["turn"], "series": label(shown["labels"][key])}
            if "mean" in figure:
                mean = {"probability": figure["mean"], "interval": figure["mean_interval"]}
                means.append(point(mean, **place))
            else:
                odds.append(point(figure, **place))
    return [
        lines("Chances by turn", "", odds, x="turn", domain=[0, 1]),
        lines("Cards by turn", "", means, x="turn", y="mean", chance=False),
    ]
