"""What a command gives back: results on standard output, notes and progress on standard error."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from deckodds.model.option_names import as_flags, spell
from deckodds.model.results import Result
from deckodds.model.run import Run
from deckodds.model.wording import printable
from deckodds.report import render
from deckodds.report.terminal import Screen

FAILED, REFUSED, INTERRUPTED = 1, 2, 130  # Exit statuses.

_FIRST_DELAY = 1.0  # Seconds before progress shows.
_REDRAW_DELAY = 0.1  # Seconds between two updates of it.


def show(result: Result, form: str) -> None:
    for note in render.notes_of(result):
        print(f"Note: {printable(spell(note, as_flags))}", file=sys.stderr, flush=True)
    if form == "text":
        print(render.as_text(result, _screen(), as_flags), flush=True)
    else:
        print(render.as_json(result) if form == "json" else render.as_csv(result), flush=True)


def _screen() -> Screen:
    is_terminal = sys.stdout.isatty()
    return Screen(
        width=shutil.get_terminal_size((100, 24)).columns,
        styled=is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
        unicode="utf" in (sys.stdout.encoding or "").lower(),
    )


@contextmanager
def progress() -> Iterator[Run]:
    """A Run that keeps one line of a terminal up to date, once the work has taken a while."""
    due, drawn = time.monotonic() + _FIRST_DELAY, 0

    def report(task: str, share: float) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            line = f"{printable(task)} [{'#' * round(20 * min(share, 1)):<20}] {share:4.0%}"
            click.echo(f"\r{line:<{drawn}}", nl=False, err=True)
            due, drawn = time.monotonic() + _REDRAW_DELAY, len(line)

    try:
        yield Run(progress=report) if sys.stderr.isatty() else Run()
    finally:
        if drawn:
            click.echo(f"\r{'':<{drawn}}\r", nl=False, err=True)
