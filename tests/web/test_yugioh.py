"""The page in a real browser: a Yu-Gi-Oh! list, from its look-up to a sample game."""

import json

from playwright.sync_api import expect

from tests.cards import Reply
from tests.manual import ROOT
from tests.web.browsing import go, paste, result

EXAMPLES = ROOT / "examples"


def test_a_look_up_gives_hand_traps_and_a_sample_game(page, service):
    cards = list(map(json.loads, (EXAMPLES / "duel-cards.jsonl").read_text().splitlines()))
    service.answer = lambda call: Reply({"data": cards})
    paste(page, (EXAMPLES / "duel.txt").read_text())
    second = page.get_by_role("region", name="Playing through an interruption", exact=True)
    expect(second).to_contain_text("31.14%")
    page.get_by_role("button", name="Look cards up").first.click()
    traps = page.get_by_role("region", name="Hand traps in five cards", exact=True)
    expect(traps).to_contain_text("Hush Sprite; Grave Moth; Sudden Frost")
    expect(second).to_contain_text("17.29%")
    go(page, "Goldfish")
    expect(result(page)).to_contain_text("hand traps in hand")
    game = page.get_by_role("list", name="A sample game")
    expect(game).to_contain_text("Opening hand")
    expect(game).not_to_contain_text("mana")
