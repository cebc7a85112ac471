"""The view of an answer to `ask`."""

from itertools import starmap, zip_longest
from typing import Any

from deckodds.model import figures
from deckodds.model.answers import Answer, CasesAnswer, CountAnswer, PointsRow, TurnsAnswer
from deckodds.model.notes import Abridged, short_form
from deckodds.model.results import Chance, Distribution, KeyRow, Reading
from deckodds.model.wording import shortened
from deckodds.report import chances
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.charts import Data, Spec, bars, by_key, by_turn, distribution, point
from deckodds.report.data import data_of, flattened

_LONGEST_LINE, _LONGEST_WORDS = 2000, 300


def reading_lines(reading: Reading, counts: str = "") -> list[Line]:
    """The question, which a short answer has in plain words, and how it was dealt and played."""
    words = [shortened(line, _LONGEST_WORDS) for line in short_form(reading.question).split("\n")]
    if words[1:]:
        words.append(", ".join(reading.setting))
    else:
        words = [", ".join([*words, *reading.setting])]
    asked = starmap(
        Abridged, zip_longest(map(_cut, reading.question.split("\n")), words, fillvalue="")
    )
    assumed = [term.short for term in reading.terms if isinstance(term, Abridged)]
    terms = Abridged(_cut("; ".join(reading.terms)), " ".join(filter(None, [counts, *assumed])))
    return [
        *(Line(text, brief=not text) for text in asked if text or text.short),
        *(Line(text, quiet=True) for text in (terms, *map(_cut, reading.deal)) if text),
    ]


def _cut(line: str) -> str:
    return shortened(line, _LONGEST_LINE)


def blocks(answer: Answer) -> list[Block]:
    lines: list[Block] = [*reading_lines(answer.reading, _counts(answer))]
    if answer.sample_space:
        deals = "deal" if answer.sample_space == 1 else "equally likely deals"
        space = f"{figures.large(answer.sample_space)} {deals}"
        if answer.given:
            space += f", of which {_with_interval(answer.given)} meet the condition after given"
        lines.append(Line(space, quiet=True))
    elif answer.given:
        met = f"{_with_interval(answer.given)} of games meet the condition after given"
        lines.append(Line(met, quiet=True))
    # The count of a lone card is a yes or a no, and its mean would say the same less clearly.
    is_yes_or_no = isinstance(answer, CountAnswer) and not answer.sample and max(answer.ways) <= 1
    if isinstance(answer, Distribution) and not is_yes_or_no:
        lead: list[Block] = [chances.mean_headline(answer)]
        if isinstance(answer, Chance):
            lead.append(Line(f"at least one: {_with_interval(answer)}, {chances.odds(answer)}"))
        return [*lead, *lines, chances.distribution_table(answer)]
    if isinstance(answer, Chance):
        bound = [Line(chances.bracket(answer))] if answer.upper_bound else []
        return [chances.headline(answer), *bound, *lines]
    if isinstance(answer, TurnsAnswer):
        method = chances.method_of(side for row in answer.rows for side in (row.play, row.draw))
        return [Headline("By turn", [method]), *lines, chances.turns_table(answer.rows)]
    assert isinstance(answer, CasesAnswer)
    lead = [Headline("By the first case that holds", [chances.method_of(answer.rows)])]
    found = [*lead, *lines, _cases_table(answer)]
    if answer.overlaps:
        pairs = [[each.first, each.second, _with_interval(each)] for each in answer.overlaps]
        title = "Deals that fit two cases"
        found.append(Table(["case", "also fits", "chance"], pairs, title, text_columns=[0, 1]))
    if answer.example:
        hands = ", ".join(f"{seat} {hand}" for seat, hand in answer.example.items())
        found.append(Line(f"fits no case: {hands}"))
    return found


def _counts(answer: Answer) -> str:
    """The line of caveats has no room for these beside a played deck's unread cards."""
    return "" if answer.unread else answer.reading.counts


def _cases_table(answer: CasesAnswer) -> Table:
    intervals = [chances.INTERVAL] if any(row.estimate for row in answer.rows) else []
    points = [f"mean hcp, {answer.hcp_of}"] if answer.hcp_of else []
    rows: list[list[Cell]] = [
        [
            row.key,
            chances.percent(row),
            *(chances.interval(row) for _ in intervals),
            chances.odds(row),
            *(_mean_points(row) for _ in points),
            Bar(row.probability),
        ]
        for row in answer.rows
    ]
    return Table(["case", "chance", *intervals, "odds", *points, ""], rows, text_columns=[0])


def _mean_points(row: KeyRow) -> str:
    return chances.mean(row.hcp) if isinstance(row, PointsRow) and row.hcp else ""


def _with_interval(chance: Chance) -> str:
    ends = f" ({chances.INTERVAL} {chances.interval(chance)})" if chance.estimate else ""
    return chances.percent(chance) + ends


def records(answer: Answer) -> list[dict[str, Any]]:
    found = data_of(answer)
    headline = {key: each for key, each in found.items() if key not in ("sample_space", "given")}
    return list(map(flattened, found.get("distribution") or found.get("rows") or [headline]))


def charts(shown: Data) -> list[Spec]:
    reading = shown["reading"]
    if "distribution" in shown:
        return [distribution("The chance of each value", reading, shown["distribution"], "value")]
    if "rows" not in shown:
        rows = [point(shown, x="it holds")]
        top = 1 if shown["probability"] > 0.02 else 2 * rows[0].get("high", rows[0]["y"]) or 1
        return [bars("The chance", reading, rows, x="", sideways=True, domain=[0, top])]
    if "turn" in shown["rows"][0]:
        return [by_turn(shown["rows"], reading)]
    return [by_key("The first case that holds", reading, shown["rows"])]
