"""The page in a real browser: advice, poker and bridge."""

import pytest
from endplay.parsers import pbn
from playwright.sync_api import expect

from deckodds import compare, mulligan
from deckodds.report.chances import percent
from tests.cards import Reply, serving
from tests.web.browsing import figure, go, paste_deck, result

DECK, GOAL = "24 land\n4 bolt\n32 rest", "land >= 3 by turn 3"


def with_goal(page, tool):
    paste_deck(page, DECK)
    go(page, tool)
    page.get_by_label("Goal, as text").fill(GOAL)


def test_mulligan(page):
    with_goal(page, "Mulligan")
    expect(figure(page)).to_have_text(percent(mulligan(DECK, GOAL)))
    for _ in range(7):
        page.get_by_role("button", name="Add rest").click()
    expect(figure(page)).to_have_text("Mulligan")


def test_tune(page):
    with_goal(page, "Tune")
    page.get_by_label("Vary 1: card or tag").select_option("land")
    page.get_by_label("Fewest that reach").fill("78")
    expect(figure(page)).to_contain_text("land = 24")


def test_compare(page):
    with_goal(page, "Compare")
    page.get_by_label("Cards out and in").fill("-2 rest; +2 land")
    after = compare(DECK, GOAL, swap="-2 rest; +2 land").after
    expect(result(page)).to_contain_text(f"{percent(after)} after")
    expect(page.locator(".chart svg")).to_have_count(2)


def test_luck(page):
    paste_deck(page, DECK)
    go(page, "Luck")
    expect(result(page)).to_contain_text("14.27%")  # At most one land in seven cards.
    page.get_by_label("I have").select_option("log")
    page.get_by_label("What you watched for, as text").fill("land")
    page.get_by_label("Log:").fill("2\n3\n3\n4\n1")
    expect(result(page).locator(".chart")).to_contain_text("Observed against expected")


@pytest.fixture
def scryfall(monkeypatch, tmp_path):
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    bear = {"name": "Bear", "type_line": "Creature", "mana_cost": "{1}{G}", "cmc": 2}
    with serving(lambda call: Reply({"data": [bear], "not_found": []})) as (address, calls):
        monkeypatch.setenv("DECKODDS_SCRYFALL", address)
        yield calls


def test_cards_are_looked_up_only_when_asked_and_then_mana_works(page, scryfall):
    paste_deck(page, "17 Forest\n23 Bear")
    go(page, "Mana")
    expect(page.get_by_role("alert")).to_contain_text("Bear")
    assert scryfall == []
    go(page, "Cards")
    page.get_by_role("button", name="Look cards up online").click()
    expect(page.locator("#controls")).to_contain_text("Found 1")
    go(page, "Mana")
    expect(result(page).locator("table").first).to_contain_text("{1}{G}")
    page.get_by_label("Check").select_option("cost")
    expect(figure(page)).to_have_text("18 sources")


def test_equity_from_the_picker_and_the_grid(page):
    go(page, "Poker")
    second = page.get_by_label("Player 2")
    second.focus()
    expect(page.get_by_role("button", name="JJ", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    page.get_by_role("button", name="Q of spades").click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(second).to_have_value("QsQd")
    expect(result(page)).to_contain_text("197833/428076")
    second.fill("QQ+,A5s:0.5")
    kings = page.get_by_role("button", name="KK", exact=True)
    expect(kings).to_have_attribute("aria-pressed", "true")
    kings.click()
    expect(second).to_have_value("QQ,AA,A5s:0.5")


def test_outs_frequencies_and_discards(page):
    go(page, "Poker", "Outs")
    expect(figure(page)).to_have_text("15 outs")
    go(page, "Frequencies")
    expect(figure(page)).to_have_text("2,598,960 hands")
    page.get_by_label("Suits", exact=True).press("ArrowRight")
    expect(figure(page)).to_have_text("8,259,888 hands")
    go(page, "Video poker")
    expect(figure(page)).to_have_text("hold Ah Kh Qh")


def test_bridge(page):
    go(page, "Bridge")
    expect(result(page)).to_contain_text("21.55%")
    go(page, "Splits")
    expect(result(page)).to_contain_text("67.83%")
    page.get_by_label("First hand").fill("7")
    expect(result(page)).to_contain_text("vacant places 7 and 13")
    go(page, "Conditions")
    expect(result(page)).to_contain_text("1388477806128467/125678613396200060")
    page.get_by_label("West: hearts").fill("six")
    expect(result(page)).to_contain_text('"six" is not a range')
    page.get_by_label("West: hearts").fill("6")
    go(page, "Deals")
    expect(page.locator(".board")).to_have_count(8)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PBN").click()
    boards = pbn.loads(saved.value.path().read_text())
    assert [len(board.deal.west.hearts) for board in boards] == [6] * 8


def test_every_view_fits_a_phone_and_labels_its_controls(page):
    page.set_viewport_size({"width": 360, "height": 740})
    seen = 0
    for section in page.locator("#sections button").all_inner_texts():
        go(page, section)
        for view in page.locator("#views button").all():
            if view.is_visible():
                view.click()
            expect(figure(page)).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.title()
            assert not page.eval_on_selector_all(
                "#controls :is(input, select, textarea)",
                "all => all.filter(each => !each.labels.length && !each.ariaLabel).length",
            )
            seen += 1
    assert seen == 17
