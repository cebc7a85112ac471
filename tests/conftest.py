import json
import os
from pathlib import Path

import pytest

from tests.terminal import run_command

SHARED = Path(__file__).parents[2] / "shared"

# Tests never see the user's own cache. Compiled kernels stay here from one run to the next.
os.environ["DECKODDS_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "deckodds")


@pytest.fixture(scope="session")
def shared():
    """Real files that are other people's, and so are kept beside the project."""
    if not (SHARED / "samples").is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return SHARED


@pytest.fixture
def cli():
    return lambda *arguments, **options: run_command(arguments, **options)


@pytest.fixture
def cli_json(cli):
    def run(*arguments, **options):
        outcome = cli(*arguments, "--json", **options)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


@pytest.fixture(scope="session")
def server():
    from tests.serving import running

    with running() as started:
        yield started


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
