import os
import shutil

import pytest

QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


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
