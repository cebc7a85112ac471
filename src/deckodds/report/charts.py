"""Vega-Lite bar and line charts, and the charts that several views share."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from deckodds.model.wording import printable, shortened

Spec = dict[str, Any]
Data = Mapping[str, Any]

WIDTH, HEIGHT = 520, 240

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
# Where colours have to repeat, the dashes of lines differ.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999999")
_DASHES = ([1, 0], [6, 3], [2, 2])
_CHANCE_AXIS = {"format": ".3~%", "tickCount": 5}

_NEGLIGIBLE = 1e-5  # A long distribution is cut where its chances fall below this.
_MOST_BARS = 150


def label(text: object) -> str:
    return shortened(printable(str(text)), 60)


def point(chance: Data, **labels: Any) -> dict[str, Any]:
    """A chance, from its JSON, as a row of a chart. An estimate brings its interval."""
    row = {**labels, "y": chance["probability"]}
    if chance.get("interval"):
        row["low"], row["high"] = chance["interval"]
    return row


def titled(title: str, subtitle: str, rows: Sequence[Data], **spec: Any) -> Spec:
    lines = [shortened(printable(line), 90) for line in subtitle.split("\n")[:3] if line]
    if any("low" in row for row in rows):
        lines.append("Whiskers show 95% intervals")
    return {
        "title": {"text": title, "subtitle": lines, "anchor": "start"},
        "description": f"{title}. {' '.join(lines)}",
        "data": {"values": list(rows)},
        "width": WIDTH,
        "height": HEIGHT,
        **spec,
    }


def amount(title: str, *, chance: bool, **scale: Any) -> Spec:
    """The encoding of the `y` field."""
    axis = _CHANCE_AXIS if chance else {"tickCount": 5}
    return {"field": "y", "type": "quantitative", "title": title, "axis": axis, "scale": scale}


def _series_colour(rows: Sequence[Data], order: Sequence[str] = ()) -> Spec:
    names = list(order or dict.fromkeys(row["series"] for row in rows))
    return {
        "field": "series",
        "type": "nominal",
        "title": None,
        "sort": names,
        "scale": {"domain": names, "range": list(COLOURS)},
        "legend": {"orient": "bottom", "labelLimit": 180},
    }


def _whiskers(rows: Sequence[Data], channel: str) -> list[Spec]:
    if not any("low" in row for row in rows):
        return []
    encoding = {channel: {"field": "low", "type": "quantitative"}, f"{channel}2": {"field": "high"}}
    return [{"mark": {"type": "rule", "strokeWidth": 1.5}, "encoding": encoding}]


def _tooltip(rows: Sequence[Data], x: str, y: str, chance: bool) -> list[Spec]:
    figure = {"field": "y", "title": y, "format": ".4~%" if chance else ",.4~r"}
    series = [{"field": "series", "title": "series"}] if rows and "series" in rows[0] else []
    return [{"field": "x", "title": x or "item"}, *series, figure]


def bars(
    title: str,
    subtitle: str,
    rows: Sequence[Data],
    *,
    x: str,
    y: str = "chance",
    chance: bool = True,
    sideways: bool = False,
    **scale: Any,
) -> Spec:
    """A bar chart. Rows have `x`, `y`, and perhaps a `series`. Sideways suits long names."""
    across, along = ("y", "x") if sideways else ("x", "y")
    axis: Spec = {"labelLimit": 230} if sideways else {"labelAngle": 0, "labelOverlap": "parity"}
    shared: Spec = {
        across: {"field": "x", "type": "ordinal", "title": x or None, "sort": None, "axis": axis}
    }
    own: Spec = {along: amount(y, chance=chance, **scale), "tooltip": _tooltip(rows, x, y, chance)}
    if rows and "series" in rows[0]:
        own["color"] = _series_colour(rows)
        shared[f"{across}Offset"] = {"field": "series", "sort": own["color"]["sort"]}
    layers = [{"mark": {"type": "bar", "color": COLOURS[0]}, "encoding": own}]
    spec = titled(title, subtitle, rows, encoding=shared, layer=layers + _whiskers(rows, along))
    if sideways:
        spec["height"] = max(36, len(rows) * (13 if "color" in own else 20))
    return spec


def lines(
    title: str,
    subtitle: str,
    rows: Sequence[Data],
    *,
    x: str,
    y: str = "chance",
    chance: bool = True,
    series: Sequence[str] = (),
    **scale: Any,
) -> Spec:
    """A line chart. Rows have a number `x`, `y`, and perhaps a `series`.

    Each series has its own colour and dashes, the same in all charts that pass the same `series`.
    """
    axis = {"tickMinStep": 1, "format": ",~f", "grid": False}
    across = {"field": "x", "type": "quantitative", "title": x, "axis": axis}
    shared: Spec = {"x": across | {"scale": {"zero": False, "nice": False, "padding": 10}}}
    own = {"y": amount(y, chance=chance, **scale), "tooltip": _tooltip(rows, x, y, chance)}
    line: Spec = {"mark": {"type": "line", "color": COLOURS[0]}, "encoding": own}
    if rows and "series" in rows[0]:
        colour = own["color"] = _series_colour(rows, series)
        colour["legend"] |= {"symbolType": "stroke", "symbolSize": 600, "symbolStrokeWidth": 2}
        dashes = {"domain": colour["sort"], "range": _DASHES}
        line["encoding"] = own | {"strokeDash": colour | {"scale": dashes}}
    dots = {"type": "point", "filled": True, "opacity": 1, "color": COLOURS[0]}
    layers = [line, {"mark": dots, "encoding": own}] if len(rows) <= 120 else [line]
    return titled(title, subtitle, rows, encoding=shared, layer=layers + _whiskers(rows, "y"))


def with_level(spec: Spec, level: float) -> Spec:
    """A chart of lines, with a dashed rule across it at a target."""
    rule = {
        "mark": {"type": "rule", "strokeDash": [4, 4]},
        "data": {"values": [{"y": level}]},
        "encoding": {"y": {"field": "y", "type": "quantitative"}},
    }
    drawn = {"encoding": spec.pop("encoding"), "layer": spec["layer"]}
    spec["title"]["subtitle"].append(f"The dashed line is the target, {level * 100:.4g}%")
    return spec | {"layer": [drawn, rule]}


def observed(title: str, subtitle: str, rows: Sequence[Data], key: str, unit: str) -> Spec:
    """Pairs of bars, from rows that have `observed` and `expected` counts."""
    points = [
        {"x": label(row[key]), "y": row[side], "series": side}
        for row in rows
        for side in ("observed", "expected")
    ]
    sideways = any(len(each["x"]) > 4 for each in points)
    return bars(title, subtitle, points, x="", y=unit, chance=False, sideways=sideways)


def distribution(title: str, subtitle: str, rows: Sequence[Data], x: str) -> Spec:
    """The chance of each value. Impossible values stay on the axis; a long tail is left off."""
    points = [point(row, x=row["value"]) for row in rows]
    if len(points) > 30:
        seen = [at for at, each in enumerate(points) if each["y"] >= _NEGLIGIBLE] or [0]
        points = points[seen[0] : seen[-1] + 1]
    if _fits_in_bars(points):
        return bars(title, subtitle, without_gaps(points), x=x)
    spec = lines(title, subtitle, points, x=x)
    spec["layer"][0]["mark"] |= {"type": "rule", "strokeWidth": 2}
    return spec


def _fits_in_bars(points: list[dict[str, Any]]) -> bool:
    """Whether a bar for each whole number would show them all."""
    whole = all(isinstance(each["x"], int) for each in points)
    return whole and points[-1]["x"] - points[0]["x"] <= _MOST_BARS


def without_gaps(points: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The points, with a zero for each whole number that is missing between them."""
    if not _fits_in_bars(points):
        return points
    found = {each["x"]: each for each in points}
    return [found.get(x, {"x": x, "y": 0}) for x in range(min(found), max(found) + 1)]


def by_turn(rows: Sequence[Data], subtitle: str) -> Spec:
    """A chance or a mean by turn, with one line on the play and one on the draw."""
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
    """A bar for each chance, labelled with its `key`."""
    return bars(title, subtitle, [point(r, x=label(r["key"])) for r in rows], x="", sideways=True)


def side_by_side(title: str, subtitle: str, chances: dict[str, Data | None]) -> Spec:
    rows = [point(chance, x=name) for name, chance in chances.items() if chance]
    return bars(title, subtitle, rows, x="", sideways=True, domain=[0, 1])


def on_a_log_scale(spec: Spec, rows: Sequence[Data], channel: str) -> Spec:
    """The same chart with its chances on a log scale, labelled at powers of ten."""
    least = math.floor(math.log10(min(row["y"] for row in rows)))
    step = math.ceil(-least / 6) or 1
    ticks = [10.0**power for power in range(0, least - step, -step)]
    text = "datum.value > 0.5 ? '1' : '1 in ' + replace(format(1 / datum.value, '~s'), 'G', 'B')"
    for layer in spec["layer"]:
        encoding = layer["encoding"][channel]
        encoding["scale"] = {"type": "log", "domain": [ticks[-1], 1]}
        encoding["axis"] = {
            "values": ticks,
            "labelExpr": text,
            "labelOverlap": "parity",
            "labelSeparation": 10,
        }
        encoding["title"] = "chance (log scale)"
    return spec
