"""The view of `draw`."""

from dataclasses import replace

from deckodds.commands.draw import CopiesRow, DrawResult, Target
from deckodds.model import figures
from deckodds.model.notes import Abridged
from deckodds.model.wording import plural
from deckodds.report import chances
from deckodds.report.blocks import Bar, Block, Cell, Line, Table
from deckodds.report.chances import percent
from deckodds.report.charts import Data, Spec, by_turn, distribution


def blocks(result: DrawResult) -> list[Block]:
    success = f"at least {result.at_least:,} of {plural(result.copies, 'copy', 'copies')}"
    opening = "opening" if result.seen == result.hand else "first"
    fresh = ", ".join(f"{percent(each)} in {each.hands}" for each in result.fresh_hands)
    found: list[Block] = [
        chances.headline(result),
        Line(f"{success} in the {opening} {result.seen:,} of {plural(result.size, 'card')}"),
        Line(f"{figures.large(result.sample_space)} equally likely hands", quiet=True),
        _copies_table(result.rows),
        Line(
            Abridged(
                f"With replacement (binomial), it would be {percent(result.with_replacement)}. "
                "That is not how cards are drawn."
            )
        ),
        Line(
            Abridged(
                f"At least once over fresh hands of {result.seen:,}, "
                f"each from a full shuffle: {fresh}."
            )
        ),
    ]
    if result.target:
        found.insert(2, Line(_target_text(result.target)))
    if result.turns:
        turns = chances.turns_table(result.turns, f"{success.capitalize()}, by turn")
        found.append(replace(turns, quiet=not result.turns_were_asked))
    return found


def _copies_table(rows: tuple[CopiesRow, ...]) -> Table:
    tallest = max(row.exactly.probability for row in rows)
    cells: list[list[Cell]] = [
        [
            str(row.copies),
            *map(percent, (row.exactly, row.at_least, row.at_most)),
            Bar(row.exactly.probability / tallest),
            percent(row.at_least_with_replacement),
        ]
        for row in rows
    ]
    return Table(
        ["copies", "exactly", "at least", "at most", "", Abridged("at least, if replaced")], cells
    )


def _target_text(target: Target) -> str:
    wanted = f"{figures.plain(target.wanted * 100)}%"
    if target.copies is None or target.chance is None:
        return f"No number of copies reaches {wanted}: too few cards are seen."
    copies = plural(target.copies, "copy", "copies")
    return f"The fewest that reach {wanted}: {copies}, with {percent(target.chance)}."


def charts(shown: Data) -> list[Spec]:
    copies = f"{shown['copies']:,} in a deck of {shown['size']:,}"
    rows = [{**row["exactly"], "value": row["copies"]} for row in shown["rows"]]
    specs = [distribution(f"Copies among {shown['seen']:,} cards", copies, rows, "copies drawn")]
    if shown["turns"]:
        specs.append(by_turn(shown["turns"], f"at least {shown['at_least']:,} of {copies}"))
    return specs
