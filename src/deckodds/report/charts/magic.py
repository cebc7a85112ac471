"""Charts for `mana`."""

from deckodds.report.charts.marks import Data, Spec, bars, label, lines, point, with_level

_MOST_SPELLS = 20


def mana(data: Data) -> list[Spec]:
    sides = {"on_curve": "outright", "given_lands": "given enough lands"}
    rows = [
        point(row[key], x=label(row["name"]), series=name)
        for row in data["rows"][:_MOST_SPELLS]
        for key, name in sides.items()
        if row.get(key)
    ]
    subtitle = f"The {_MOST_SPELLS} worst" if len(data["rows"]) > _MOST_SPELLS else "Worst first"
    return [bars("Casting each spell on curve", subtitle, rows, x="", sideways=True, domain=[0, 1])]


def sources(data: Data) -> list[Spec]:
    rows = [point(row, x=row["sources"]) for row in data["rows"]]
    title = f"Paying {data['cost']} on turn {data['turn']}"
    subtitle = f"{data['lands']} lands in {data['size']} cards, given enough lands"
    return [with_level(lines(title, subtitle, rows, x="sources", zero=False), data["target"])]
