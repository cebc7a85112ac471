"""Steps that the tests of the page share."""

from playwright.sync_api import expect

# For two packs and a hand of 13, this is far more than a minute of counting.
SLOW_QUESTION = " and ".join(
    f"most(rank) == 2 and most(name) == 1 and most(suit) == 4 in {place}"
    for place in ("opening", "cards 14..26", "cards 27..39")
)


def go(page, *titles):
    for title in titles:
        page.locator("nav").get_by_role("button", name=title, exact=True).click()


def result(page):
    return page.locator("#result")


def figure(page):
    return page.locator("#result .headline strong").first


def paste_deck(page, text):
    go(page, "Deck", "Cards")
    expect(result(page)).to_contain_text("Goblin Guide")
    page.get_by_label("Deck list").fill(text)
    expect(result(page)).not_to_contain_text("Goblin Guide")
