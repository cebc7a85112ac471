"""Charts for `ask`, `draw` and `deck`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from deckodds.report.charts.marks import Data, Spec, bars, label, lines, point

_NEGLIGIBLE, _MOST_BARS, _MOST_TAGS = 1e-5, 150, 20


def distribution(title: str, subtitle: str, rows: Sequence[Data], x: str) -> Spec:
    """Values that never occur keep their place on the axis, and a long tail is left off."""
    points = [point(row, x=row["value"]) for row in rows]
    if len(points) > 30:
        seen = [at for at, each in enumerate(points) if each["y"] >= _NEGLIGIBLE] or [0]
        points = points[seen[0] : seen[-1] + 1]
    if _is_even(points):
        return bars(title, subtitle, _without_gaps(points), x=x)
    spec = lines(title, subtitle, points, x=x)
    spec["layer"][0]["mark"] |= {"type": "rule", "strokeWidth": 2}
    return spec


def _is_even(points: list[dict[str, Any]]) -> bool:
    """Whether a bar for each whole number would show them all."""
    whole = all(isinstance(each["x"], int) for each in points)
    return whole and points[-1]["x"] - points[0]["x"] <= _MOST_BARS


def _without_gaps(points: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not _is_even(points):
        return points
    found = {each["x"]: each for each in points}
    return [found.get(x, {"x": x, "y": 0}) for x in range(min(found), max(found) + 1)]


def by_turn(rows: Sequence[Data], subtitle: str) -> Spec:
    sides = [
        (row["turn"], f"on the {side}", row[side]) for row in rows for side in ("play", "draw")
    ]
    if "mean" not in sides[0][2]:
        points = [point(side, x=turn, series=name) for turn, name, side in sides]
        return lines("Chance by turn", subtitle, points, x="turn")
    points = [
        point({"probability": s["mean"], "interval": s.get("interval")}, x=turn, series=name)
        for turn, name, s in sides
    ]
    return lines("Mean by turn", subtitle, points, x="turn", y="mean", chance=False)


def by_key(title: str, subtitle: str, rows: Sequence[Data]) -> Spec:
    return bars(title, subtitle, [point(r, x=label(r["key"])) for r in rows], x="", sideways=True)


def answer(data: Data) -> list[Spec]:
    reading = data["reading"]
    if "distribution" in data:
        return [distribution("The chance of each value", reading, data["distribution"], "value")]
    if "rows" not in data:
        rows = [point(data, x="it holds")]
        top = 1 if data["probability"] > 0.02 else 2 * rows[0].get("high", rows[0]["y"]) or 1
        return [bars("The chance", reading, rows, x="", sideways=True, domain=[0, top])]
    if "turn" in data["rows"][0]:
        return [by_turn(data["rows"], reading)]
    return [by_key("The first case that holds", reading, data["rows"])]


def draw(data: Data) -> list[Spec]:
    copies = f"{data['copies']:,} in a deck of {data['size']:,}"
    rows = [{**row["exactly"], "value": row["copies"]} for row in data["rows"]]
    charts = [distribution(f"Copies among {data['seen']:,} cards", copies, rows, "copies drawn")]
    if data["turns"]:
        charts.append(by_turn(data["turns"], f"at least {data['at_least']:,} of {copies}"))
    return charts


def deck(data: Data) -> list[Spec]:
    counts, kind = {**(data["types"] or {}), **data["tags"]}, "tag or type"
    if (not data["tags"] and data["without_data"]) or not counts:
        kind, counts = "card", Counter()
        for card in data["cards"]:
            counts[card["name"]] += card["count"]
    largest = Counter(counts).most_common(_MOST_TAGS)
    rows = [{"x": label(name), "y": count} for name, count in largest]
    shown = f"; the {_MOST_TAGS} largest" if len(counts) > _MOST_TAGS else ""
    title, subtitle = "What the deck is made of", f"{data['size']:,} cards, by {kind}{shown}"
    charts = [bars(title, subtitle, rows, x="", y="cards", chance=False, sideways=True)]
    if data["curve"]:
        curve = _without_gaps([{"x": row["cost"], "y": row["count"]} for row in data["curve"]])
        charts.append(bars("The curve", "Spells by cost", curve, x="cost", y="cards", chance=False))
    return charts
