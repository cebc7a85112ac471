"""The page in a real browser: looking cards up at a mock service, and playing them."""

import threading

from playwright.sync_api import expect

from tests.cards import Reply
from tests.web.browsing import (
    ask,
    copied_link,
    figure,
    go,
    open_deck,
    press,
    result,
    tag,
    visit_afresh,
)

YDK = "#main\n" + "11111111\n" * 3 + "22222222\n" * 37 + "#extra\n!side\n"


def banner(page):
    return page.locator("#look-up")


def test_cards_are_looked_up_only_when_asked_whatever_their_faces_and_accents(page, service):
    open_deck(page, "17 Forest\n10 Bear\n5 Jotun Herald\n4 Quake // Pass\n3 Cut\n1 Nosuch", "Mana")
    expect(result(page)).to_contain_text("To get it, press “Look cards up”.")
    assert service.calls == []
    press(page, "Look cards up")
    expect(banner(page)).to_contain_text("Not found: Nosuch.")
    go(page, "Cards")
    creatures = page.get_by_role("group", name="Creature").get_by_role("button")
    expect(creatures).to_contain_text(["Bear", "Jotun Herald"])
    expect(page.get_by_role("group", name="Land")).to_contain_text("Quake // Pass")


def test_a_service_that_fails_or_hangs_can_be_tried_again(page, service):
    working, freed = service.answer, threading.Event()
    open_deck(page, "17 Forest\n23 Bear", "Cards")
    service.answer = lambda call: Reply({"details": "Down for repairs"}, 503)
    press(page, "Look cards up")
    expect(banner(page)).to_contain_text("Scryfall answered with status 503: Down for repairs")
    service.answer = lambda call: freed.wait(60) and Reply({}, 503)
    press(page, "Look cards up")
    tag(page, "mine", "23 Bear")  # The page is still usable.
    expect(banner(page)).to_contain_text("Asking Scryfall")
    press(page, "Cancel")
    service.answer = working
    freed.set()
    press(page, "Look cards up")
    expect(page.locator(".facts")).to_contain_text("23 creature")
    expect(banner(page)).to_have_count(0)


def test_looking_up_passcodes_keeps_their_tags_and_earlier_links(page, service):
    open_deck(page, YDK, "Cards")
    tag(page, "starter", "3 11111111")
    go(page, "Question")
    ask(page, "starter >= 1 and 22222222 >= 1", "33.76%")
    before = copied_link(page)
    press(page, "Look cards up")
    go(page, "Cards")
    adept = page.get_by_role("button", name="3 Spark Adept")
    expect(adept).to_have_attribute("aria-pressed", "true")
    visit_afresh(page, before)
    expect(figure(page)).to_have_text("33.76%")
