import os
import shutil
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from deckodds.web.app import create_app
from deckodds.web.server import address_of, listen, server_for

QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def running(**options):
    app = create_app(**options)
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield SimpleNamespace(address=address, client=client, jobs=app.state.jobs)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def server():
    with running() as started:
        yield started


@pytest.fixture
def server_with():
    return running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


@pytest.fixture
def page(browser, server):
    """The real page. A script error, a policy violation or a call elsewhere fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=90_000)  # A first answer may have to wait for a compilation.
    context, faults = browser.new_context(), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    own = (server.address, "blob:", "data:")
    page.on("request", lambda call: call.url.startswith(own) or faults.append(call.url))
    page.goto(server.address)
    yield page
    context.close()
    assert faults == []
