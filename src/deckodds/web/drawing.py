"""A result in every form that the page shows or offers for download."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from deckodds.model.notes import kind_of
from deckodds.model.results import Result
from deckodds.report import readings, render
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.web.controls import as_controls, for_page

_ABOUT_A_DECK = ("ask", "mana", "goldfish", "mulligan", "tune", "compare")
_LEADING_DETAILS = 3


def drawable(command: str, result: Result) -> dict[str, Any]:
    data = render.as_dict(result)
    blocks = render.blocks_of(result, partial(as_controls, command))
    blocks = [b for b in blocks if not (isinstance(b, Line) and kind_of(b.text) == "shell")]
    if command in _ABOUT_A_DECK:
        blocks = _figures_first(blocks)
    return {
        "data": data,
        "notes": _for_players(command, result.notes),
        "blocks": [_plain(command, block) for block in blocks],
        "charts": render.charts_of(result, data),
        "csv": render.as_csv(result),
    }


def in_brief(command: str, result: Result) -> dict[str, Any]:
    """One of several readings: its figure and its words, or else all of it."""
    notes = _for_players(command, render.notes_of(result))
    if found := readings.brief(result, partial(as_controls, command)):
        return {"figure": found[0], "words": for_page(command, found[1]), "notes": notes}
    return drawable(command, result)


def _for_players(command: str, notes: Iterable[str]) -> list[str]:
    """The page gives a seed of its own, and has no shell."""
    kept = [note for note in notes if kind_of(note) not in ("idle seed", "shell")]
    return [for_page(command, note) for note in kept]


def _figures_first(blocks: list[Block]) -> list[Block]:
    """All but the first few details move below the figures, which they would push off a screen."""
    tables = [(at, each) for at, each in enumerate(blocks) if isinstance(each, Table)]
    figures = [at for at, table in tables if len(table.text_columns) < len(table.headers)]
    if not figures:
        return blocks
    stop = next((at for at, _ in tables if at > figures[-1]), len(blocks))
    lead = enumerate(blocks[: figures[0]])
    moved = [at for at, each in lead if isinstance(each, Line) and each.quiet][_LEADING_DETAILS:]
    kept = [each for at, each in enumerate(blocks[:stop]) if at not in moved]
    return [*kept, *(blocks[at] for at in moved), *blocks[stop:]]


def _plain(command: str, block: Block) -> dict[str, Any]:
    if isinstance(block, Line):
        block = replace(block, text=for_page(command, block.text))
    elif isinstance(block, Headline):
        block = replace(block, beside=[for_page(command, each) for each in block.beside])
    fields = asdict(block).items()
    plain = {key: list(each) if isinstance(each, range) else each for key, each in fields}
    del plain["brief"]
    return {"kind": type(block).__name__, **plain}
