import os
import shutil
import subprocess
import sys

import pytest

from deckodds.site.building.packs import NUMPY, PYODIDE
from tests.site.hosting import hosting
from tests.site.visiting import visitor
from tests.web.conftest import browser  # noqa: F401 (A fixture.)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not (NUMPY.exists() and PYODIDE.exists() and shutil.which("npm")):
        reason = "run scripts/build-site once: it downloads what the site is built from"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "deckodds.site.building", folder], check=True)
    return folder


@pytest.fixture
def host(site):
    with hosting(site) as started:
        yield started


@pytest.fixture
def page(browser, host):  # noqa: F811
    """A tab that has not yet been to the site."""
    with visitor(browser) as tab:
        yield tab
