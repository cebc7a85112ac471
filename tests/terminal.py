"""Running the command line in this process."""

from typing import NamedTuple

from click.testing import CliRunner

from deckodds.cli.main import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str
    both: str  # As a terminal would show them.


def run_command(arguments, stdin=None, columns=100):
    with CliRunner().isolation(input=stdin, env={"COLUMNS": str(columns)}) as streams:
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *(stream.getvalue().decode() for stream in streams))
