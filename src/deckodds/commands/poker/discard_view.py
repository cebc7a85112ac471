"""The view of `poker discard`, for one hand or for all."""

from fractions import Fraction
from math import comb
from typing import Any

from deckodds.commands.poker.discard import DiscardResult, HoldRow, OverallResult, Paid, Valued
from deckodds.model import figures
from deckodds.model.wording import plural
from deckodds.poker.categories import spoken
from deckodds.report import chances
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.charts import Data, Spec, bars
from deckodds.report.data import data_of, flattened

_BEST_HOLDS = 8


def blocks(result: DiscardResult | OverallResult) -> list[Block]:
    if isinstance(result, OverallResult):
        return _overall(result)
    best = result.rows[0]
    equal = sum(row.fraction == best.fraction for row in result.rows) - 1

    def shown(row: HoldRow) -> str:
        return figures.percent(row.fraction) if result.goal else figures.decimals(row.fraction, 4)

    holds: list[list[Cell]] = [
        [_cards(row), shown(row), Bar(float(row.fraction / (best.fraction or 1)))]
        for row in result.rows
    ]
    found: list[Block] = [
        Headline(f"hold {_cards(best)}", [shown(best), chances.exactness(best.fraction)]),
        Line(f"{' '.join(result.hand)}: {_measure(result)}"),
    ]
    if equal:
        found.append(Line(f"{plural(equal, 'other hold is', 'other holds are')} exactly as good"))
    headers = ["hold", "chance" if result.goal else "value", ""]
    found.append(Table(headers, holds, text_columns=[0], quiet=True))
    found.append(Table(headers, holds[:_BEST_HOLDS], text_columns=[0], brief=True))
    endings = [
        [name, figures.plain(result.pays[name]), f"{n:,}", figures.percent(Fraction(n, best.draws))]
        for name, n in best.counts.items()
        if n
    ]
    if endings and not result.goal:
        title = f"What holding {_cards(best)} makes, in {plural(best.draws, 'possible draw')}"
        found.append(Table(["hand", "pays", "draws", "chance"], endings, title, [0], quiet=True))
    return found


def _overall(result: OverallResult) -> list[Block]:
    hands = comb(53 if result.wild == "joker" else 52, 5)
    beside = [figures.percent(result.fraction), chances.exactness(result.fraction)]
    found: list[Block] = [
        Headline(figures.decimals(result.fraction, 8), beside),
        Line(f"the best play of all {hands:,} hands: {_measure(result)}"),
    ]
    pays = [[name, figures.plain(pay)] for name, pay in result.pays.items()]
    return found if result.goal else [*found, Table(["hand", "pays"], pays, text_columns=[0])]


def _cards(row: HoldRow) -> str:
    return " ".join(row.hold) or "nothing"


def _measure(result: Paid) -> str:
    if not result.goal:
        wild = {"deuces": "; deuces are wild", "joker": "; one joker is wild", None: ""}[
            result.wild
        ]
        return f"mean pay for one coin, on the {result.paytable} pay table{wild}"
    exactly = "" if result.goal.endswith("better") else " exactly"
    return f"chance of {spoken(result.goal)}{exactly} after one draw"


def records(result: DiscardResult | OverallResult) -> list[dict[str, Any]]:
    if isinstance(result, OverallResult):
        return [data_of(Valued(fraction=result.fraction))]
    return [
        flattened(data_of(r) | {"hold": " ".join(r.hold), "discard": " ".join(r.discard)})
        for r in result.rows
    ]


def charts(shown: Data) -> list[Spec]:
    if not shown.get("hand"):
        return []
    rows = [{"x": " ".join(row["hold"]) or "nothing", "y": row["value"]} for row in shown["rows"]]
    is_chance = bool(shown["goal"])
    unit = f"chance of {spoken(shown['goal'])}" if is_chance else "mean pay for one coin"
    title, hand = f"The {_BEST_HOLDS} best holds", " ".join(shown["hand"])
    return [bars(title, hand, rows[:_BEST_HOLDS], x="", y=unit, chance=is_chance, sideways=True)]
