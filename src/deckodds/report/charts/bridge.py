"""Charts for bridge."""

from deckodds.report.charts.cards import by_key, distribution
from deckodds.report.charts.marks import Data, Spec, bars, label, observed, point

_MOST_ROWS = 15
_UNITS = {"hcp": "points", "partnership": "points", "losers": "losers"}


def table(data: Data) -> list[Spec]:
    name, title, rows = data["table"], data["title"], data["rows"]
    if name == "counts":
        return []
    if "mean" in data:
        values = [{**row, "value": int(row["key"])} for row in rows]
        return [distribution(title, f"mean {data['mean']:.2f}", values, _UNITS.get(name, "cards"))]
    if name == "residues":
        sides = {"both": "both suits", "either": "at least one"}
        points = [point(row[k], x=row["key"], series=s) for row in rows for k, s in sides.items()]
        return [bars(title, "", points, x="cards missing", sideways=True)]
    if name == "patterns":
        return [by_key(title, f"The {_MOST_ROWS} commonest", rows[:_MOST_ROWS])]
    likeliest = {row["missing"]: row for row in sorted(rows, key=lambda row: row["probability"])}
    return [
        by_key(
            title, "The likeliest split of each number", [likeliest[n] for n in sorted(likeliest)]
        )
    ]


def split(data: Data) -> list[Spec]:
    rows = data["rows"]
    if len(rows) > _MOST_ROWS:
        rows = sorted(rows, key=lambda row: -row["probability"])[:_MOST_ROWS]
    missing, vacant = (" and ".join(map(str, data[key])) for key in ("missing", "vacant"))
    cut = f"; the {_MOST_ROWS} likeliest" if len(rows) < len(data["rows"]) else ""
    return [by_key(f"How {missing} missing cards lie", f"Vacant places {vacant}{cut}", rows)]


def audit(data: Data) -> list[Spec]:
    return [
        observed(test["title"], f"p = {test['adjusted_p_value']:.2g}", test["rows"], "key", "count")
        for test in data["tests"]
    ]


def script(data: Data) -> list[Spec]:
    return [
        distribution(label(each["label"] or each["expression"]), data["reading"], rows, "value")
        for each in data["actions"]
        if (rows := each.get("distribution"))
    ]
