"""A first visit to the static site in Chromium, and its engine against a server's.

The Commander list is that of `benchmarks.overview`. Give a real list and its card data as two
arguments to time that instead. Its cards are looked up at a local mock.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import print_table
from benchmarks.overview import invented
from deckodds.play.player.coach import LEARNT
from tests.cards import Reply, serving
from tests.serving import running
from tests.site.hosting import hosting
from tests.site.visiting import send, use_services_at, visitor, wait_until_kept
from tests.web.browsing import figure, paste
from tests.web.conftest import QUIET_BROWSER

ROOT = Path(__file__).parents[1]
LINES = {"no limit": None, "50 Mbit/s": 50e6, "10 Mbit/s": 10e6}


def seconds(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def first_answer(page, address):
    page.goto(address)
    figure(page).wait_for()


def first_overview(page, address):
    page.goto(address)
    paste(page, (ROOT / "examples/burn.txt").read_text("utf-8"))
    page.get_by_role("region", name="Mulligan rate").wait_for()


def visits(browser, site):
    """For one speed of line after another: the middle one of three runs of each kind of visit."""
    for line, speed in LINES.items():
        runs = []
        for _ in range(3):
            with hosting(site) as host:
                host.bits_per_second = speed
                with visitor(browser) as page:
                    first = seconds(lambda: first_answer(page, host.address))
                    wait_until_kept(page)
                    page.goto("about:blank")
                    again = seconds(lambda: first_answer(page, host.address))
                with visitor(browser) as page:
                    runs.append((first, seconds(lambda: first_overview(page, host.address)), again))
        yield [line, *(f"{sorted(each)[1]:.1f} s" for each in zip(*runs, strict=True))]


def downloads(browser, site):
    with hosting(site) as host, visitor(browser) as page:
        host.held = lambda name: name in ("offline.js", "page/charts.js")  # No answer needs these.
        first_answer(page, host.address)
        yield "for the first answer", list(host.sent)
        host.released.set()
        wait_until_kept(page)
        yield "all, for use offline", host.sent


def megabytes(site, sent):
    gzipped = sum(
        min(size, len(gzip.compress((site / (name or "index.html")).read_bytes())))
        for name, size in sent
    )
    return [f"{total / 1e6:.1f} MB" for total in (sum(size for _, size in sent), gzipped)]


def jobs(deck):
    goal = {"deck": deck, "question": "castable(commander) by turn 4"}
    return {
        "overview of a Commander list": ("overview", {"deck": deck}),
        "its `castable(commander) by turn 4`": ("ask", goal),
        "its `goldfish`": ("goldfish", {"deck": deck}),
        "range against range, before the flop": ("poker/equity", {"players": ["22+,A2+", "K9+"]}),
        "four ranges, simulated": (
            "poker/equity",
            {"players": ["22+", "A2+", "K9+", "random"], "method": "simulate"},
        ),
        "40 rare bridge deals": (
            "bridge/deal",
            {"question": "hcp >= 25 in north and spades >= 7 in south", "count": 40},
        ),
    }


def engines(browser, site, deck, cards):
    """Each job's first run on each engine, once a small simulation has loaded numpy or numba."""

    def answer(call):
        names = [each["name"] for each in call.body["identifiers"]]
        return Reply({"data": [cards[name] for name in names if name in cards]})

    warming = {"deck": "4 a, 56 b", "question": "a", "method": "simulate", "trials": 10}
    with (
        serving(answer) as (address, _),
        hosting(site) as host,
        running() as server,
        visitor(browser) as page,
    ):
        os.environ |= {"DECKODDS_SCRYFALL": address, "no_proxy": "127.0.0.1"}
        use_services_at(host, address)
        times = {}
        for home in (server.address, server.address, host.address):  # The first run may compile.
            LEARNT.clear()  # The server runs in this process.
            first_answer(page, home)
            send(page, "cards/fetch", {"deck": deck})
            send(page, "ask", warming)
            for name, (route, body) in jobs(deck).items():
                started = time.perf_counter()
                reply = send(page, route, body)
                assert "result" in reply, reply
                times.setdefault(name, []).append(time.perf_counter() - started)
    for name, (_, served, static) in times.items():
        yield [name, f"{served:.2f} s", f"{static:.2f} s", f"{static / served:.1f}"]


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        site = Path(name, "site")
        subprocess.run([ROOT / "scripts/build-site", site], check=True, capture_output=True)
        deck, data = map(Path, sys.argv[1:] or invented(Path(name)))
        with (gzip.open if data.suffix == ".gz" else open)(data, "rb") as lines:
            cards = {each["name"].split(" // ")[0]: each for each in map(json.loads, lines)}
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_BROWSER
        )
        rows = [[what, *megabytes(site, sent)] for what, sent in downloads(browser, site)]
        print_table(["download", "from a plain server", "from one that compresses"], rows)
        headers = ["line", "first answer", "first overview", "first answer on a later visit"]
        print_table(headers, visits(browser, site))
        rows = engines(browser, site, deck.read_text("utf-8"), cards)
        print_table(["job", "served", "static", "ratio"], rows)


if __name__ == "__main__":
    main()
