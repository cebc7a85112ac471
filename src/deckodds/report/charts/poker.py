"""Charts for poker."""

import math
from collections.abc import Sequence
from fractions import Fraction

from deckodds.report.charts.marks import Data, Spec, bars, label, lines, point

_BEST_HOLDS = 8


def _name(category: str) -> str:
    return category.replace("_", " ")


def _on_a_log_scale(spec: Spec, rows: Sequence[Data], channel: str) -> Spec:
    """With a labelled line for each power of ten."""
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


def table(data: Data) -> list[Spec]:
    rows = [point(row, x=_name(row["hand"])) for row in data["rows"] if row["probability"]]
    subtitle = f"{data['cards']} cards from {data['suits']} suits of {data['ranks']} ranks"
    spec = bars("How often each hand comes", subtitle, rows, x="", sideways=True)
    # A bar's length would mean nothing on a scale with no zero.
    spec["layer"][0]["mark"] |= {"type": "point", "filled": True, "size": 90, "opacity": 1}
    spec["encoding"]["y"]["axis"]["grid"] = True
    return [_on_a_log_scale(spec, rows, "x")]


def grid(data: Data) -> list[Spec]:
    """Against each thing that varies, with the other at the value nearest a real deck's."""
    charts = []
    for across, other, usual in (("suits", "ranks", 13), ("ranks", "suits", 4)):
        fixed = min(data[other], key=lambda value: abs(value - usual))
        rows = [
            {"x": cell[across], "series": _name(hand), "y": chance}
            for cell in data["cells"]
            if cell[other] == fixed
            for hand, count in cell["counts"].items()
            if count != "0" and (chance := float(Fraction(int(count), int(cell["total"]))))
        ]
        if len(data[across]) > 1 and rows:
            title = f"Hands as the {across} change"
            hands = [_name(hand) for hand in data["cells"][0]["counts"]]
            spec = lines(
                title, f"{data['cards']} cards, {fixed} {other}", rows, x=across, series=hands
            )
            charts.append(_on_a_log_scale(spec, rows, "y") | {"height": 340})
    return charts


def equity(data: Data) -> list[Spec]:
    rows = [
        point({**player, "probability": player["equity"]}, x=f"{number}. {label(player['hand'])}")
        for number, player in enumerate(data["players"], 1)
    ]
    board = f"On {' '.join(data['board'])}" if data["board"] else "Before the flop"
    return [bars("Equity", board, rows, x="", y="share of the pot", sideways=True, domain=[0, 1])]


def odds(data: Data) -> list[Spec]:
    rows = [point(row, x=_name(row["hand"])) for row in data["rows"] if row["probability"]]
    cards = " on ".join(" ".join(data[key]) for key in ("hand", "board") if data[key])
    return [bars("The hand at the river", cards, rows, x="", sideways=True)]


def discard(data: Data) -> list[Spec]:
    if not data.get("hand"):
        return []
    rows = [{"x": " ".join(row["hold"]) or "nothing", "y": row["value"]} for row in data["rows"]]
    is_chance = bool(data["goal"])
    unit = f"chance of {_name(data['goal'])}" if is_chance else "mean pay for one coin"
    title, hand = f"The {_BEST_HOLDS} best holds", " ".join(data["hand"])
    return [bars(title, hand, rows[:_BEST_HOLDS], x="", y=unit, chance=is_chance, sideways=True)]
