"""An overview as the tiles of the page's dashboard."""

from typing import Any

from deckodds.commands.overview.charts import chart
from deckodds.commands.overview.result import OverviewResult, Section
from deckodds.web.controls import for_page
from deckodds.web.drawing import drawable


def dashboard(result: OverviewResult) -> dict[str, Any]:
    """What `drawable` gives, with `tiles` and the sections that were `skipped`."""
    drawn = drawable("overview", result)
    groups: dict[object, list[int]] = {}
    for at, section in enumerate(result.sections):
        groups.setdefault(section.group or at, []).append(at)
    # Each group's blocks run from a headline to a line with its shell command, which is left out.
    blocks = drawn["blocks"]
    starts = [at for at, block in enumerate(blocks) if block["kind"] == "Headline"] + [len(blocks)]
    shown, charts = drawn["data"]["sections"], iter(drawn["charts"])  # Some groups have no chart.
    opening = blocks[: starts[1]]
    tiles = [
        {
            "title": blocks[start]["figure"],
            "beside": blocks[start]["beside"],
            "blocks": [each for each in blocks[start + 1 : stop - 1] if each not in opening],
            "chart": chart([shown[at] for at in members]) and next(charts),
            "sections": [_link(result.sections[at]) for at in members],
        }
        for members, start, stop in zip(groups.values(), starts[1:], starts[2:], strict=False)
    ]
    skipped = [
        {
            "title": each.title,
            "message": for_page("overview", each.message),
            "fix": for_page("overview", each.fix),
            "needs_data": each.needs_data,
        }
        for each in result.skipped
    ]
    return drawn | {"blocks": opening, "tiles": tiles, "skipped": skipped}


def _link(section: Section) -> dict[str, Any]:
    """What the page needs to open a section in its own tool."""
    names = {"label": section.label, "title": section.title}
    return {**names, "command": section.name, "options": dict(section.options)}
