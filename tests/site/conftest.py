import os
import shutil
import subprocess
import sys

import pytest

from deckodds.site.building.packs import NUMPY, PYODIDE
from tests.site.hosting import hosting
from tests.site.visiting import use_services_at, visitor
from tests.web.conftest import browser, card_services, stranger  # noqa: F401 (Fixtures.)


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


@pytest.fixture
def service(host):
    with card_services() as mock:
        use_services_at(host, mock.address)
        yield mock
