"""The view of `mana DECK`."""

from dataclasses import asdict
from typing import Any

from deckodds.api.tcg.mana_results import ManaResult, SpellRow
from deckodds.model.wording import plural
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.chances import chance_data, flattened, method_of, percent


def _method(result: ManaResult) -> str:
    return method_of(side for row in result.rows for side in (row.on_curve, row.given_lands))


def _cells(row: SpellRow) -> list[Cell]:
    chances = [percent(row.on_curve), percent(row.given_lands)]
    bar = Bar(row.given_lands.probability)
    return [row.name, row.cost, str(row.turn), *chances, bar, row.short or ""]


def blocks(result: ManaResult) -> list[Block]:
    headers = ["spell", "cost", "turn", "on curve", "given lands", "", "short of"]
    found: list[Block] = [
        Headline(f"{plural(len(result.rows), 'spell')} on curve", ["worst first", _method(result)]),
        *[Line(line, quiet=True) for line in result.details],
        Table(headers, [_cells(row) for row in result.rows], text_columns=[0, 1, 6]),
    ]
    if result.colours:
        rows = [
            [row.mana, str(row.sources), str(row.wanted or ""), row.wanted_by or ""]
            for row in result.colours
        ]
        title = "Sources, and the number that Karsten's standard wants"
        found.append(Table(["mana", "sources", "wanted", "for"], rows, title, text_columns=[0, 3]))
    return found + [Line(line, quiet=True) for line in result.assumptions]


def _row_data(row: SpellRow) -> dict[str, Any]:
    return {
        "name": row.name,
        "cost": row.cost,
        "turn": row.turn,
        "on_curve": chance_data(row.on_curve),
        "given_lands": chance_data(row.given_lands),
        "short": row.short,
    }


def data(result: ManaResult) -> dict[str, Any]:
    return {
        "game": result.game,
        "lands": result.lands,
        "rows": [_row_data(row) for row in result.rows],
        "colours": [asdict(row) for row in result.colours],
        "details": list(result.details),
        "assumptions": list(result.assumptions),
    }


def records(result: ManaResult) -> list[dict[str, Any]]:
    return [flattened(_row_data(row)) for row in result.rows]
