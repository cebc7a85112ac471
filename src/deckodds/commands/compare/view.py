"""The view of `compare`."""

from typing import Any

from deckodds.commands.ask_view import reading_lines
from deckodds.commands.compare.result import CompareResult, Contrast
from deckodds.model.notes import Abridged, short_form
from deckodds.model.results import Chance
from deckodds.model.wording import shortened
from deckodds.report import chances
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.chances import CANNOT_TELL, is_bound, method_with_no_bound, points, signed
from deckodds.report.charts import Data, Spec, lines, point, side_by_side
from deckodds.report.data import table_of

_LONGEST_PLAN = 600
_NO_BOUND = (
    "Each simulated chance is a lower bound. A difference is not: with the best play, it could be "
    "larger or smaller."
)


def _difference(contrast: Contrast) -> str:
    if (exact := contrast.difference_fraction) is not None:
        return points(exact)
    assert contrast.difference_interval
    return signed(contrast.difference, contrast.difference_interval, 100)


def _cells(contrast: Contrast) -> list[str]:
    return [
        chances.percent(contrast.before),
        chances.percent(contrast.after),
        _difference(contrast),
    ]


def _with_interval(chance: Chance) -> str:
    percent = chances.percent(chance)
    return f"{percent} ({chances.interval(chance)})" if chance.estimate else percent


def blocks(result: CompareResult) -> list[Block]:
    sides = [result.before, result.after]
    both = "{} before, {} after"
    beside = [
        Abridged(
            both.format(*map(_with_interval, sides)), both.format(*map(chances.percent, sides))
        ),
        method_with_no_bound(sides),
    ]
    plan = "; ".join(f"{count:+} {name}" for name, count in result.changes.items())
    found: list[Block] = [
        Headline(f"{_difference(result)} points", beside),
        Line(shortened(plan or "the same cards", _LONGEST_PLAN)),
        *reading_lines(result.reading),
    ]
    contrasts = [each for row in result.rows for each in (row.play, row.draw)]
    in_table = [side for each in contrasts for side in (each.before, each.after)]
    if any(map(is_bound, sides + in_table)):
        found.insert(1, Line(Abridged(_NO_BOUND)))
    if (ends := result.difference_interval) and ends[0] <= 0 <= ends[1]:
        found.insert(1, Line(CANNOT_TELL))
    found[1:1] = map(Line, result.cautions)
    if result.rows:
        rows = [[str(row.turn), *_cells(row.play), *_cells(row.draw)] for row in result.rows]
        headers = ["turn", "play: before", "after", "points", "draw: before", "after", "points"]
        method = method_with_no_bound(in_table)
        title = Abridged(f"By turn, {method}", f"By turn, {short_form(method)}")
        found.append(Table(headers, rows, "By turn" if method == "exact" else title))
    return found


def records(result: CompareResult) -> list[dict[str, Any]]:
    headline = {
        "goal": result.reading.question,
        "goal_before": result.before.probability,
        "goal_after": result.after.probability,
    }
    alone = Contrast(
        before=result.before, after=result.after, difference_interval=result.difference_interval
    )
    return [row | headline for row in table_of(result.rows or [alone])]


def charts(shown: Data) -> list[Spec]:
    goal, lists = shown["reading"], ("before", "after")
    headline = side_by_side("Before and after", goal, {each: shown[each] for each in lists})
    by_turn = [
        lines(
            f"By turn, on the {side}",
            f"The goal above, with its turn changed: {goal}",
            [
                point(r[side][each], x=r["turn"], series=each)
                for r in shown["rows"]
                for each in lists
            ],
            x="turn",
        )
        for side in (("play", "draw") if shown["rows"] else ())
    ]
    return [headline, *by_turn]
