"""The view of `poker table`, for spans of suits and ranks."""

from fractions import Fraction
from typing import Any

from deckodds.commands.poker.table import FrequencyGrid
from deckodds.commands.poker.table_view import dealing, extras
from deckodds.model.wording import plural
from deckodds.poker.categories import spoken
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.charts import Data, Spec, lines, on_a_log_scale


def blocks(result: FrequencyGrid) -> list[Block]:
    labels, across = [cell.label for cell in result.cells], len(result.suits)
    rows = [
        [str(ranks), *labels[at * across : (at + 1) * across]]
        for at, ranks in enumerate(result.ranks)
    ]
    examples = dict(zip(labels, result.cells, strict=True))
    legend = [
        [label, examples[label].description]
        for label in sorted(examples, key=lambda label: (label[1:].zfill(3), label))
    ]
    return [
        Headline(f"{plural(len(result.cells), 'deck')} by order of rarity", ["exact"]),
        Line(", ".join([dealing(result), *extras(result)])),
        Table(["ranks \\ suits", *map(str, result.suits)], rows),
        Table(["", "order, among the hands that occur"], legend, text_columns=[1]),
    ]


def records(result: FrequencyGrid) -> list[dict[str, Any]]:
    return [
        {"suits": cell.suits, "ranks": cell.ranks, "total": cell.total, **cell.counts}
        | {"order": cell.description}
        for cell in result.cells
    ]


def charts(shown: Data) -> list[Spec]:
    """One chart as the suits change and one as the ranks do, if there is a span of them.

    The other of the two stays as near to a standard deck's number as the grid allows.
    """
    specs = []
    for across, other, usual in (("suits", "ranks", 13), ("ranks", "suits", 4)):
        fixed = min(shown[other], key=lambda value: abs(value - usual))
        rows = [
            {"x": cell[across], "series": spoken(hand), "y": chance}
            for cell in shown["cells"]
            if cell[other] == fixed
            for hand, count in cell["counts"].items()
            if count != "0" and (chance := float(Fraction(int(count), int(cell["total"]))))
        ]
        if len(shown[across]) > 1 and rows:
            title = f"Hands as the {across} change"
            hands = [spoken(hand) for hand in shown["cells"][0]["counts"]]
            spec = lines(
                title, f"{shown['cards']} cards, {fixed} {other}", rows, x=across, series=hands
            )
            specs.append(on_a_log_scale(spec, rows, "y") | {"height": 340})
    return specs
