"""The `deckodds` program."""

import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from deckodds.cli.commands import Commands, examples
from deckodds.model.errors import DeckOddsError
from deckodds.model.wording import printable

REFUSED, INTERRUPTED = 2, 130

program = click.version_option(package_name="deckodds")(
    Commands(
        name="deckodds",
        help="Exact answers to questions about shuffled cards.",
        epilog=examples(
            (
                "draw --size 60 --copies 4",
                "ask '24 land, 4 bolt' --size 60 'land >= 2 and bolt by turn 2'",
                "ask standard 'hcp >= 25 in north+south' --game bridge",
            )
        ),
    )
)


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        status = program.main(list(arguments), "deckodds", standalone_mode=False)
    except DeckOddsError as error:
        print(error, file=sys.stderr, flush=True)
        return REFUSED
    except click.ClickException as error:
        if not isinstance(error, click.exceptions.NoArgsIsHelpError):
            fix = "\nPut a question or a list in quotes." * ("extra argument" in error.message)
            vars(error)["message"] = printable(error.message) + fix
        error.show()
        return REFUSED
    except click.Abort:
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name may not fit the encoding.
    sys.exit(run(sys.argv[1:]))
