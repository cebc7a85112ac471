"""One deck in two tabs."""

from playwright.sync_api import expect

from tests.web.browsing import (
    ask,
    button,
    copied_link,
    field,
    figure,
    go,
    home,
    open_deck,
    paste,
    press,
    tag,
)

DECK = "10 Plains\n14 Swamp\n36 Rest"
DEAF = "addEventListener('storage', (event) => event.stopImmediatePropagation(), true)"


def second_tab(page, *, is_deaf=False):
    """A deaf one hears of no change, like a tab that the browser has put to sleep."""
    other = page.context.new_page()
    if is_deaf:
        other.add_init_script(DEAF)
    other.goto(copied_link(page))
    go(other, "Question")
    return other


def test_a_question_in_one_tab_keeps_the_tags_from_another(page):
    open_deck(page, DECK, "Cards")
    other = second_tab(page)
    tag(page, "mana", "10 Plains", "14 Swamp")
    ask(other, "mana >= 2", "85.73%")
    page.reload()
    expect(button(page, "mana (24)")).to_be_visible()
    go(page, "Question")
    expect(field(page, "Question")).to_have_value("mana >= 2")
    expect(field(page, "Your decks")).to_have_count(0)


def test_a_tab_that_heard_nothing_adds_its_tags_to_the_others(page):
    open_deck(page, DECK, "Cards")
    other = second_tab(page, is_deaf=True)
    tag(page, "mana", "10 Plains")
    tag(page, "white", "10 Plains")
    other.wait_for_function("() => Object.values(localStorage).join().includes('white')")
    tag(other, "mana", "14 Swamp")
    for tab in (page, other):
        expect(button(tab, "mana (24)")).to_be_visible()
        expect(button(tab, "white (10)")).to_be_visible()


def test_each_tab_keeps_its_own_question_through_a_reload(page):
    open_deck(page, DECK, "Question")
    ask(page, "Plains >= 1", "74.14%")
    other = second_tab(page)
    ask(other, "Swamp >= 1", "86.14%")
    for _ in range(600):  # Either tab's question may be the kept one. The other is its own.
        if any(tab.evaluate("history.state.own?.goal") for tab in (page, other)):
            break
        page.wait_for_timeout(50)
    expect(figure(page)).to_have_text("74.14%")
    for tab, chance in ((page, "74.14%"), (other, "86.14%")):
        tab.reload()
        expect(figure(tab)).to_have_text(chance)


def test_undo_leaves_what_the_other_tab_did(page):
    open_deck(page, DECK, "Cards")
    tag(page, "mana", "10 Plains")
    other = second_tab(page)
    paste(page, "4 Opt\n56 Rest")
    tag(other, "black", "14 Swamp")
    page.wait_for_function("() => Object.values(localStorage).join().includes('black')")
    press(page, "Undo", "Undo")
    for tab in (page, other):
        expect(button(tab, "mana (10)")).to_have_count(0)
        expect(button(tab, "black (14)")).to_be_visible()
    page.goto(home(page))
    go(page, "Deck", "Cards")
    expect(button(page, "black (14)")).to_be_visible()
