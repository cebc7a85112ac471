"""The page in a real browser: the calculator, the deck tools, links and failures."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from deckodds import ask
from deckodds.report.chances import percent
from tests.web.browsing import SLOW_QUESTION, figure, go, paste_deck, result


def test_it_opens_on_the_calculator_and_follows_typing(page):
    expect(figure(page)).to_have_text("39.95%")
    expect(page.locator(".chart svg")).to_have_count(2)
    page.get_by_label("Copies in the deck").fill("3")
    expect(figure(page)).to_have_text("31.54%")
    page.get_by_label("Copies in the deck").fill("61")
    expect(page.get_by_role("alert")).to_contain_text("more than the deck's 60 cards")
    expect(figure(page)).to_have_count(0)


def test_downloads(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV").click()
    assert "7/97527" in saved.value.path().read_text(encoding="utf-8-sig")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PNG").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_tags_by_clicking_and_a_question_from_rows(page):
    paste_deck(page, "4 Opt\n3 Shock\n53 Rest")
    page.get_by_label("Tag", exact=True).fill("cheap")
    page.get_by_role("button", name="4 Opt").click()
    page.get_by_role("button", name="3 Shock").click()
    go(page, "Question")
    page.get_by_label("Question, as text").fill("")
    page.get_by_role("button", name="Add a row").click()
    page.get_by_label("Row 1: count").fill("2")
    page.get_by_label("Row 1: when").select_option("by turn 3")
    page.get_by_role("button", name="Add a row").click()
    page.get_by_label("All or any").select_option("Any of these")
    question = "cheap >= 2 by turn 3 or Opt >= 1 by turn 3"
    expect(page.get_by_label("Question, as text")).to_have_value(question)
    expected = ask("4 Opt #cheap, 3 Shock #cheap, 53 Rest", question)
    expect(figure(page)).to_have_text(percent(expected))
    page.get_by_label("Show turns 1 to 10").check()
    expect(result(page).locator("tbody tr").nth(2)).to_contain_text(percent(expected))


def test_a_file_in_another_encoding(page):
    go(page, "Deck")
    file = {"name": "d.txt", "mimeType": "text/plain", "buffer": "41 Éowyn".encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    expect(result(page)).to_contain_text("41 cards shuffled")
    expect(result(page)).to_contain_text("Éowyn")


def test_completion_by_keyboard_and_a_refusal_at_its_spot(page):
    go(page, "Deck", "Question")
    box = page.get_by_label("Question, as text")
    box.fill("")
    box.press_sequentially("lightn")
    box.press("Enter")
    box.press_sequentially(">= 1")
    expect(box).to_have_value('"Lightning Bolt" >= 1')
    expect(figure(page)).to_have_text("39.95%")
    expect(page.get_by_label("Row 1: card or tag")).to_have_value('"Lightning Bolt"')
    box.fill("land and creture >= 2")
    expect(page.locator("#controls mark")).to_have_text("creture")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "creature"?')


def test_the_odds_follow_a_game(page):
    paste_deck(page, "10 land\n20 spell")
    go(page, "In a game")
    page.get_by_label("Question, as text").fill("land >= 1 by turn 3")
    for _ in range(7):
        page.get_by_role("button", name="Drawn: spell").click()
    expect(result(page)).to_contain_text("exact: 175/253")  # 1 - (13/23)(12/22)
    page.get_by_role("button", name="Drawn: spell").click()
    expect(result(page)).to_contain_text("exact: 5/11")
    page.get_by_role("button", name="Gone: land").click()
    expect(result(page)).to_contain_text("exact: 3/7")
    page.get_by_role("button", name="Deal a sample hand").click()
    expect(page.get_by_role("button", name="Put back")).to_have_count(7)


def test_a_link_and_a_reload_reproduce_the_answer(page):
    paste_deck(page, "3 Éclair 🂡\n37 Rest")
    go(page, "Question")
    page.get_by_label("Question, as text").fill("'eclair 🂡' >= 1")
    expect(figure(page)).to_have_text("44.78%")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#share")).not_to_have_text("Copy link")
    other = page.context.new_page()
    other.goto(page.url)
    expect(figure(other)).to_have_text("44.78%")
    page.reload()
    expect(figure(page)).to_have_text("44.78%")


def link(version, state):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode()))
    return f"#{version}.{packed.decode().rstrip('=')}"


def test_a_version_1_link_opens_whole(page, server):
    deck = {"text": "2 a\n2 b", "size": "60", "tags": [["both", ["a", "b"]]], "second": True}
    state = {"view": "ask", "deck": deck, "goal": {"text": "both >= 1 by turn 1"}}
    page.goto(server.address + link(1, state))
    expect(result(page)).to_contain_text("exact: 43382/97527")


@pytest.mark.parametrize(
    ("fragment", "advice"),
    [
        (link(2, {}), "later deckodds"),
        (link(1, {"view": "ask"})[:-6], "cut short"),
        (link(1, {"view": "ask", "deck": {"tags": [7]}}), "damaged"),
    ],
)
def test_a_link_that_cannot_be_opened_says_so(page, server, fragment, advice):
    page.goto(server.address + fragment)
    expect(page.locator("#notice")).to_contain_text(advice)
    expect(figure(page)).to_have_text("39.95%")


def test_a_card_named_like_markup_stays_text(page):
    name = "<img src=x onerror=alert(1)>".replace("=", "≡")
    paste_deck(page, f"4 {name}\n4 <b>Bold</b>\n52 Rest")
    expect(result(page).locator("table").first).to_contain_text(name)
    expect(result(page).locator(".chart")).to_contain_text("<b>Bold</b>")
    go(page, "Question")
    page.get_by_label("Question, as text").fill('"<b>Bold</b>" >= 1')
    expect(result(page)).to_contain_text('"<b>Bold</b>" >= 1 in opening')
    expect(page.locator("main img, main b")).to_have_count(0)


def test_a_slow_reply_never_replaces_a_newer_one(page):
    expect(figure(page)).to_have_text("39.95%")
    # Without its signal, the first request cannot be aborted, and does arrive.
    page.evaluate(
        """() => {
          const real = window.fetch;
          window.fetch = async (path, options) => {
            window.fetch = real;
            const reply = await real(path, { ...options, signal: undefined });
            await new Promise((resume) => (window.release = resume));
            return reply;
          };
        }"""
    )
    page.get_by_label("Copies in the deck").fill("1")
    while not page.evaluate("Boolean(window.release)"):
        page.wait_for_timeout(20)
    page.get_by_label("Copies in the deck").fill("3")
    expect(figure(page)).to_have_text("31.54%")
    page.evaluate("window.release()")
    page.wait_for_timeout(300)
    assert figure(page).inner_text() == "31.54%"


def test_long_work_shows_progress_and_can_be_cancelled(page, server):
    paste_deck(page, "standard*2")
    go(page, "Question")
    page.get_by_text("Mulligans, draw spells and more").click()
    page.get_by_label("Opening hand", exact=True).fill("13")
    page.get_by_label("Method").select_option("Exact only")
    page.get_by_label("Question, as text").fill(SLOW_QUESTION)
    expect(result(page)).to_contain_text("Counting")
    page.get_by_role("button", name="Cancel").click()
    expect(result(page)).to_contain_text("Cancelled")
    for _ in range(300):
        if server.jobs.running:
            page.wait_for_timeout(100)
    assert not server.jobs.running


def test_the_tracker_after_a_mulligan_and_a_misclick(page):
    go(page, "Deck", "In a game")
    page.get_by_label("Question, as text").fill("land >= 3 by turn 3")
    page.get_by_label("Cards kept").fill("6")
    for name in ["Mountain"] * 2 + ["Lightning Bolt"] * 3 + ["Skullcrack", "Lava Spike"]:
        page.get_by_role("button", name=f"Drawn: {name}").click()
    page.get_by_role("button", name="Gone: Fireblast").click()
    expect(result(page)).to_contain_text("exact: 9/26")  # One draw, with 18 lands in 52 cards.
    page.get_by_role("button", name="Put back Skullcrack").click()
    page.get_by_role("button", name="Drawn: Rift Bolt").click()
    expect(page.get_by_role("button", name="Put back Lava Spike")).to_contain_text("Turn 2")


def test_a_new_list_is_not_held_to_the_last_ones_game_or_cards(page):
    go(page, "Deck", "Cards")
    page.get_by_role("button", name="combo").click()
    page.get_by_label("Tag", exact=True).fill("fast")
    page.get_by_role("button", name="3 Spark Adept").click()
    for tool in ("Tune", "Compare", "Luck", "In a game"):
        go(page, tool)
        expect(figure(page)).to_be_visible()
    page.get_by_role("button", name="Deal a sample hand").click()
    go(page, "Cards")
    page.get_by_label("Deck list").fill("4 Opt\n56 Rest")
    expect(figure(page)).to_have_text("60 cards shuffled")
    go(page, "In a game")
    page.get_by_label("Question, as text").fill("opt >= 1")
    expect(figure(page)).to_have_text("39.95%")


def test_going_second_moves_only_what_is_counted_by_turn(page):
    paste_deck(page, "4 Opt\n56 Rest")
    go(page, "Question")
    page.get_by_label("Going second").check()
    for question, chance in [
        ("opt >= 1", "39.95%"),
        ("opt >= 1 by turn 1", "44.48%"),
        ("opt >= 1 by turn 1 given opt == 0", "7.55%"),
    ]:
        page.get_by_label("Question, as text").fill(question)
        expect(figure(page)).to_have_text(chance)


def test_a_number_that_cannot_be_read_gives_no_answer(page):
    page.get_by_label("By turn", exact=True).press_sequentially("3-")
    expect(result(page)).to_contain_text("By turn needs a whole number")


def test_pokemon_printings_are_drawn_apart(page):
    pokemon = "Pokémon: 4\n2 Mew ex MEW 151 #basic\n2 Mew ex PAF 216 #basic"
    paste_deck(page, pokemon + "\n\nEnergy: 56\n56 Basic {P} Energy SVE 5")
    go(page, "In a game")
    page.get_by_label("Question, as text").fill("mew_ex >= 1")
    page.get_by_role("button", name="Drawn: Mew ex PAF 216").click()
    expect(figure(page)).to_have_text("100%")
