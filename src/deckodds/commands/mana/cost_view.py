"""The view of `mana --cost`."""

from deckodds.commands.mana.cost import SourcesResult
from deckodds.model.wording import plural
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.chances import percent
from deckodds.report.charts import Data, Spec, lines, point, with_level


def blocks(result: SourcesResult) -> list[Block]:
    rows: list[list[Cell]] = [
        [str(row.sources), percent(row), Bar(row.probability)] for row in result.rows
    ]
    deck = f"of {plural(result.lands, 'land')} in {result.size:,} cards"
    goal = f"{result.cost} on turn {result.turn}, {result.target * 100}% of the time"
    return [
        Headline(plural(result.sources, "source"), [deck, "exact"]),
        Line(f"the fewest that pay {goal}, given enough lands"),
        *[Line(line, quiet=True) for line in result.assumptions],
        Table(["sources", "chance", ""], rows, quiet=True),
    ]


def charts(shown: Data) -> list[Spec]:
    rows = [point(row, x=row["sources"]) for row in shown["rows"]]
    title = f"Paying {shown['cost']} on turn {shown['turn']}"
    subtitle = f"{shown['lands']} lands in {shown['size']} cards, given enough lands"
    return [with_level(lines(title, subtitle, rows, x="sources", zero=False), shown["target"])]
