"""Charts for `mulligan`, `tune`, `compare` and `luck`."""

from deckodds.report.charts.marks import (
    Data,
    Spec,
    bars,
    label,
    lines,
    observed,
    point,
    titled,
    with_level,
)

_MOST_ROWS = 15


def _side_by_side(title: str, subtitle: str, chances: dict[str, Data | None]) -> Spec:
    rows = [point(chance, x=name) for name, chance in chances.items() if chance]
    return bars(title, subtitle, rows, x="", sideways=True, domain=[0, 1])


def mulligan(data: Data) -> list[Spec]:
    if data.get("hold"):
        choices = {
            f"{word} at {row['size']}": row[word]
            for row in data["hold"]
            for word in ("keep", "mulligan")
        }
        return [_side_by_side("This hand", data["reading"], choices)]
    policies = {"no mulligan": data["never"], "your rule": data.get("by_keep"), "best play": data}
    return [_side_by_side("What mulligans are worth", data["reading"], policies)]


def tune(data: Data) -> list[Spec]:
    names, points, goal = data["varied"], data.get("points"), data["reading"]
    charts = []
    if points and len(names) == 1:
        rows = [point(each, x=each["counts"][names[0]]) for each in points]
        curve = lines("The chance as the count changes", goal, rows, x=label(names[0]), zero=False)
        charts.append(with_level(curve, data["target"]) if data.get("target") else curve)
    elif points:
        charts.append(_heat_map(names, points, goal))
    elif names:
        decks = [data["best"], *data["runners_up"]][:_MOST_ROWS]
        rows = [point(each, x=", ".join(map(str, each["counts"].values()))) for each in decks]
        charts.append(bars("The best counts", goal, rows, x=label(", ".join(names)), sideways=True))
    if data.get("swaps"):
        rows = [
            {
                "x": f"{_one_of(each['remove'])} → {_one_of(each['add'])}",
                "y": 100 * each["difference"],
            }
            for each in data["swaps"][:_MOST_ROWS]
        ]
        unit = "percentage points gained"
        charts.append(bars("Single swaps", goal, rows, x="", y=unit, chance=False, sideways=True))
    return charts


def _one_of(names: list[str]) -> str:
    return label(names[0]) + "…" * (len(names) > 1)


def _heat_map(names: list[str], points: list[Data], goal: str) -> Spec:
    rows = [point(each, a=each["counts"][names[0]], b=each["counts"][names[1]]) for each in points]
    axis = {"labelAngle": 0, "labelOverlap": "parity"}
    a, b = (
        {"field": field, "type": "ordinal", "title": label(name), "axis": axis}
        for field, name in zip("ab", names, strict=True)
    )
    chance = {"field": "y", "type": "quantitative", "title": "chance"}
    legend = {"format": ".3~%", "orient": "bottom"}
    encoding = {
        "x": a,
        "y": b | {"sort": "descending"},
        "color": chance | {"scale": {"scheme": "viridis"}, "legend": legend},
        "tooltip": [
            {"field": "a", "title": a["title"]},
            {"field": "b", "title": b["title"]},
            chance | {"format": ".2%"},
        ],
    }
    return titled("The chance as the counts change", goal, rows, mark="rect", encoding=encoding)


def compare(data: Data) -> list[Spec]:
    goal, lists = data["reading"], ("before", "after")
    if not data["rows"]:
        return [_side_by_side("Before and after", goal, {each: data[each] for each in lists})]
    return [
        lines(
            f"By turn, on the {side}",
            "The chance of the goal",
            [
                point(r[side][each], x=r["turn"], series=each)
                for r in data["rows"]
                for each in lists
            ],
            x="turn",
        )
        for side in ("play", "draw")
    ]


def luck(data: Data) -> list[Spec]:
    title = "Observed against expected"
    if "rows" in data:
        spec = observed(title, data["reading"], data["rows"], "value", "games")
        spec["encoding"]["x" if "xOffset" in spec["encoding"] else "y"]["title"] = "value"
        return [spec]
    if "hits" not in data:
        return []
    seen = {"probability": data["observed"], "interval": data["interval"]}
    rows = [point(seen, x="observed"), {"x": "expected", "y": data["expected"]}]
    return [bars(title, data["reading"], rows, x="", y="share of games", sideways=True)]
