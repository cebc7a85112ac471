"""Which charts each kind of result has. They are made from its JSON."""

from deckodds.model.lazy import load
from deckodds.model.results import Result
from deckodds.report.charts.marks import Data, Spec
from deckodds.report.render import as_dict

_BY_VIEW = {
    "answers": "cards:answer",
    "drawing": "cards:draw",
    "decks": "cards:deck",
    "mana": "magic:mana",
    "sources": "magic:sources",
    "bridge.tables": "bridge:table",
    "bridge.audits": "bridge:audit",
    "bridge.scripts": "bridge:script",
    "decide.mulligans": "decisions:mulligan",
    "decide.tuning": "decisions:tune",
    "decide.comparing": "decisions:compare",
    "luck": "decisions:luck",
    "poker.odds": "poker:odds",
    "poker.discard": "poker:discard",
    "poker.table": "poker:table",
    "poker.grid": "poker:grid",
    "poker.equity": "poker:equity",
    "bridge.splits": "bridge:split",
}
_CONFIG = {
    "view": {"stroke": None},
    "title": {"fontSize": 15, "subtitleFontSize": 12, "subtitlePadding": 4, "offset": 10},
    "axis": {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"},
    "legend": {"columns": 3, "labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"},
}


def charts_of(result: Result, data: Data | None = None) -> list[Spec]:
    """Whole Vega-Lite specifications; none if the result has no chart.

    A caller that has its JSON already passes it as `data`: long fractions are slow to write.
    """
    if result.view not in _BY_VIEW:
        return []
    charts = load(f"deckodds.report.charts.{_BY_VIEW[result.view]}")(data or as_dict(result))
    return [{**chart, "config": _CONFIG} for chart in charts]
