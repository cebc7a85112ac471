"""A command's options in groups, for its help. The common ones come first."""

from collections.abc import Mapping
from typing import Any

import click

from deckodds.options.request import Request

COMMON, OUTPUT = "Common options", "Output"
_ORDER = (COMMON, "The deck", "The deal", "Mulligans", "Playing cards", "Method", OUTPUT)
# These are common, though many commands share them.
_OFTEN_USED = ("turn", "on_the_draw", "hold", "mulligans", "goldfish", "game", "cards", "size")


def groups_of(request: type[Request]) -> dict[str, str]:
    """Each option's heading, in order: a command's own options, and then those that it shares."""
    shared = {
        name: heading
        for base in request.__mro__
        if issubclass(base, Request) and (heading := vars(base).get("heading"))
        for name in base.options()
    }
    names = request.options()
    often = [name for name in (*_OFTEN_USED, "explain") if name in names]
    first = [name for name in names if name not in (*shared, *often)] + often
    return dict.fromkeys(first, COMMON) | {n: shared[n] for n in names if n not in first}


class GroupedCommand(click.Command):
    """An option that is not in `groups` is about output."""

    def __init__(self, name: str, groups: Mapping[str, str], **more: Any) -> None:
        super().__init__(name, **more)
        self._groups = groups

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        records = {each.name: each.get_help_record(ctx) for each in options}
        groups = {**self._groups, **{n: OUTPUT for n in records if n and n not in self._groups}}
        for heading in _ORDER:
            own = [records.get(name) for name, group in groups.items() if group == heading]
            if rows := [row for row in own if row]:
                with formatter.section(heading):
                    formatter.write_dl(rows)
