"""The command line of `scripts/build-site`."""

import json
import re
from contextlib import suppress
from pathlib import Path
from subprocess import CalledProcessError

import click

from deckodds.model.wording import quoted
from deckodds.report.chart_engine import ChartEngineError
from deckodds.site.building.contents import OFFLINE_SCRIPT, contents


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def build_site(folder: Path) -> None:
    """Write the page to FOLDER as static files, which run the engine in the browser.

    FOLDER must be new, be empty, or hold an earlier build. Other files beside that build are kept.
    """
    try:
        earlier = _earlier_build(folder)
        click.echo("Building. The first time, this takes a minute or two.", err=True)
        files = contents()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        stale = earlier - files.keys()
        for path in list(folder.rglob("*")):
            if path.relative_to(folder).as_posix() in stale:
                path.unlink()
    except CalledProcessError as error:
        raise click.ClickException(f"A step of the build failed.\n{error.stderr}") from None
    except (OSError, ChartEngineError) as error:
        raise click.ClickException(str(error)) from None
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(f"Wrote {len(files)} files, {megabytes:.1f} MB, to {quoted(folder)}.")


def _earlier_build(folder: Path) -> set[str]:
    """Its files. Hidden ones, such as a repository's, do not make a folder count as in use."""
    with suppress(OSError, ValueError):
        if listing := re.match(r"const SITE = (.*);", (folder / OFFLINE_SCRIPT).read_text("utf-8")):
            return set(json.loads(listing[1])["files"])
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        message = f"{quoted(folder)} has files that are not an earlier build."
        raise click.UsageError(f"{message} Give a new or empty folder.")
    return set()


if __name__ == "__main__":
    build_site(prog_name="scripts/build-site")
