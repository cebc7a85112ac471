"""The page in a real browser: poker."""

from playwright.sync_api import expect

from deckodds import poker
from tests.web.browsing import Held, field, figure, go, press, result


def pressed(page):
    return page.locator(".ranges [aria-pressed=true]")


def test_equity_from_the_picker_and_the_grid(page):
    go(page, "Poker")
    second = field(page, "Player 2")
    second.focus()
    press(page, "Clear", "Q of spades")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(second).to_have_value("QsQd")
    expect(result(page)).to_contain_text("197833/428076")
    second.fill("QQ+,A5s:0.5")
    press(page, "KK")
    expect(second).to_have_value("QQ,AA,A5s:0.5")


def test_quick_clicks_with_a_slow_server_all_land_in_their_own_range(page):
    slow = Held(page, "range")
    go(page, "Poker")
    field(page, "Player 1").fill("KK+")
    press(page, "22", "33", "AA", "33")
    field(page, "Player 2").fill("99")
    press(page, "88", "77")
    slow.release()
    expect(field(page, "Player 2")).to_have_value("99,88,77")
    assert set(field(page, "Player 1").input_value().split(",")) == {"22", "KK"}


def test_a_new_player_has_an_empty_grid_that_the_mouse_can_paint(page):
    go(page, "Poker")
    field(page, "Board").fill("7h2h9cKd3s")
    press(page, "Add a player")
    expect(pressed(page)).to_have_count(0)
    cells = [page.get_by_role("button", name=name, exact=True) for name in ("QQ", "QJs", "QTs")]
    cells[0].hover()
    page.mouse.down()
    for cell in cells[1:]:
        cell.hover()
    page.mouse.up()
    expect(field(page, "Player 3")).to_have_value("QQ,QJs,QTs")
    expect(field(page, "Player 1")).to_have_value("AhKh")
    press(page, "Clear")
    expect(pressed(page)).to_have_count(0)
    press(page, "Undo")
    expect(pressed(page)).to_have_count(3)


def test_a_card_click_erases_neither_a_range_nor_a_typed_board(page):
    go(page, "Poker")
    field(page, "Board").fill("7h,2h,9c")
    press(page, "3 of spades")
    expect(field(page, "Board")).to_have_value("7h2h9c3s")
    field(page, "Player 2").fill("JJ+")
    press(page, "5 of clubs")
    expect(field(page, "Player 2")).to_have_value("JJ+")
    press(page, "4 of clubs")
    expect(field(page, "Player 2")).to_have_value("JJ+,5c4c")


def test_outs_frequencies_and_discards(page):
    go(page, "Poker", "Outs")
    expect(figure(page)).to_have_text("15 outs")
    go(page, "Frequencies")
    expect(figure(page)).to_have_text("2,598,960 hands")
    field(page, "Suits").press("ArrowRight")
    expect(figure(page)).to_have_text("8,259,888 hands")
    go(page, "Video poker")
    expect(figure(page)).to_have_text("hold Ah Kh Qh")


def test_the_heat_map_and_a_class_taken_on_to_equity(page):
    go(page, "Poker", "Classes")
    field(page, "Range").fill("AA,AKs,QQ")
    press(page, "top pair", "overpair")
    expect(figure(page)).to_have_text("60.00% kept")  # Six aces and three AKs, of 15 combos.
    press(page, "Use these hands as Player 1")
    expect(field(page, "Board")).to_have_value("Kh9h4c")
    field(page, "Player 2").fill("9c9d")
    field(page, "Heat map by hand").check()
    shaded = page.get_by_role("group", name="equity by hand").locator(".shaded")
    expect(shaded).to_contain_text(["AA", "AKs"])


def test_a_game_with_no_board_has_no_field_for_one(page):
    go(page, "Poker")
    field(page, "Board").fill("7h2h9c")
    field(page, "Game").select_option("Razz")
    expect(field(page, "Board")).to_have_count(0)
    field(page, "Player 1").fill("As2s3s4s5sKdKc")
    field(page, "Player 2").fill("Ah2h3h4h6hQdQc")
    expect(figure(page)).to_have_text("100% v 0%")


def test_outs_take_a_range_video_poker_a_pay_table_and_frequencies_several_wild_ranks(page):
    go(page, "Poker", "Outs")
    field(page, "Against").focus()
    press(page, "QQ")
    expect(field(page, "Against")).to_have_value("QQ")
    expect(figure(page)).to_contain_text("equity")
    go(page, "Video poker")
    field(page, "Pay table").select_option("My own")
    field(page, "Each hand, and its pay for one coin").fill("four of a kind, 100")
    expect(figure(page)).to_have_text("hold 7h 7c")
    go(page, "Frequencies")
    field(page, "Wild ranks").fill("2, J")
    wild = poker.frequencies(wild=["2", "J"])
    expect(result(page)).to_contain_text(f"{wild.rows[0].count:,}")
