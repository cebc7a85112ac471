"""The text, JSON, CSV and charts of `bridge table`."""

from collections.abc import Sequence

from deckodds.bridge.theory.breaks import most_even
from deckodds.bridge.theory.hands import written
from deckodds.commands.bridge.table import AnyTable, CountRow, Row
from deckodds.commands.bridge.table_rows import rows_table
from deckodds.model import figures
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.chances import odds, percent
from deckodds.report.charts import Data, Spec, bars, by_key, distribution, point

_NUMBERS = {
    "hcp": "points",
    "length": "cards",
    "partnership": "points",
    "fit": "cards",
    "losers": "losers",
}
_CASES = "A case says which hand has which cards."
_LEGENDS = {
    "patterns": "A case says which suit has which length.",
    "splits": f"3-2 includes 2-3. {_CASES}",
    "three-hands": f"4-3-1 is in any order. {_CASES}",
    "residues": "Between two hidden hands of 13 cards. 3-2 includes 2-3.",
    "losers": "A suit has a loser for each card that it lacks of A, AK or AKQ, by its length.",
    "counts": "Auctions have a given dealer, and include the deal that is passed out.",
}
_COUNTS = {
    "hands": "hands",
    "deals": "deals",
    "auctions": "auctions",
    "auctions-uncontested": "auctions, one side silent",
    "odds-against-four-complete-suits": "four complete suits",
    "odds-against-yarborough": "a Yarborough, in a named hand",
    "odds-against-two-named-yarboroughs": "Yarboroughs in two named hands",
}

_MOST_CHARTED = 15
_UNITS = {"hcp": "points", "partnership": "points", "losers": "losers"}


def blocks(result: AnyTable) -> list[Block]:
    beside = ["exact"]
    if result.mean_fraction is not None:
        beside.insert(0, f"mean {figures.decimals(result.mean_fraction, 2)}")
    legend = [Line(_LEGENDS[result.table])] if result.table in _LEGENDS else []
    return [Headline(result.title, beside), *legend, _table(result)]


def _table(result: AnyTable) -> Table:
    if result.table == "counts":
        cells = [[_COUNTS[row.key], _count(row)] for row in result.rows]
        return Table(["", "number, or odds"], cells, text_columns=[0])
    rows = [row for row in result.rows if isinstance(row, Row)]
    if result.table in _NUMBERS:
        further = {"at_least": "at least", "at_most": "at most"}
        return rows_table(rows, _NUMBERS[result.table], further)
    if result.table == "residues":
        return _residues(rows)
    cases = {"cases": "cases", "specific": "each case"}
    if result.table == "patterns":
        return rows_table(rows, "pattern", {**cases, "count": "hands"})
    return _by_missing(rows, rows_table(rows, "split", cases))


def _count(row: Row | CountRow) -> str:
    return odds(row) if isinstance(row, Row) else f"{row.count:,}"


def _residues(rows: Sequence[Row]) -> Table:
    cells = []
    for row in rows:
        suits = row.key.split("-")
        splits = [written(most_even(int(cards), 2)) for cards in suits]
        chances = [percent(each) for each in (row.both, row.either) if each]
        cells.append([" and ".join(suits), " and ".join(splits), *chances])
    return Table(["missing", "splits", "both", "at least one"], cells)


def _by_missing(rows: Sequence[Row], table: Table) -> Table:
    """The number of missing cards is shown where it changes."""
    firsts = [
        "" if before and before.missing == row.missing else str(row.missing)
        for before, row in zip([None, *rows], rows, strict=False)
    ]
    cells = [[first, *rest] for first, rest in zip(firsts, table.rows, strict=True)]
    return Table(["missing", *table.headers], cells)


def charts(shown: Data) -> list[Spec]:
    name, title, rows = shown["table"], shown["title"], shown["rows"]
    if name == "counts":
        return []
    if "mean" in shown:
        values = [{**row, "value": int(row["key"])} for row in rows]
        return [distribution(title, f"mean {shown['mean']:.2f}", values, _UNITS.get(name, "cards"))]
    if name == "residues":
        sides = {"both": "both suits", "either": "at least one"}
        points = [point(row[k], x=row["key"], series=s) for row in rows for k, s in sides.items()]
        return [bars(title, "", points, x="cards missing", sideways=True)]
    if name == "patterns":
        return [by_key(title, f"The {_MOST_CHARTED} commonest", rows[:_MOST_CHARTED])]
    likeliest = {row["missing"]: row for row in sorted(rows, key=lambda row: row["probability"])}
    in_order = [likeliest[missing] for missing in sorted(likeliest)]
    return [by_key(title, "The likeliest split of each number", in_order)]
