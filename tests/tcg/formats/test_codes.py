"""Yu-Gi-Oh!, Hearthstone and One Piece, whose lists hold numbers and not names."""

import base64
import random
import struct
import zlib

import pytest

from deckodds import Deck, DeckError, OptionError, ask
from deckodds.tcg.data import store
from deckodds.tcg.data.records import Entry
from tests.tcg.formats.reading import counts, noted, sizes, tags


def ydke(*zones):
    parts = [base64.b64encode(struct.pack(f"<{len(zone)}I", *zone)).decode() for zone in zones]
    return f"ydke://{'!'.join(parts)}!"


# Hero 7; one copy of card 5, two of 6, three of 300; and card 9 in card 5's sideboard.
HEARTHSTONE = base64.b64encode(
    bytes([0, 1, 2, 1, 7, 1, 5, 1, 6, 1, 0xAC, 2, 3, 1, 1, 9, 5, 0, 0])
).decode()
COMMENTS = "### Mine\n# 1x (4) Band\n#   1x (1) Kelp\n# 2x (0) Coin\n# 3x (2) Imp\n"


def test_a_ydk_file_and_its_link_agree():
    file = Deck.parse("#created by me\n#main\n01234567\n1234567 --Imp\n55555\n#extra\n777\n!side\n")
    assert file.zones == Deck.parse(ydke([1234567, 1234567, 55555], [777], [])).zones
    assert (counts(file.main), file.game) == ({"1234567": 2, "55555": 1}, "yugioh")
    assert ask(file, '"01234567"', hand=1).probability == 2 / 3


def test_a_passcode_may_be_tagged():
    assert tags(Deck.parse("#main\n12345 #starter\n67890")) == {"starter": 1}


def test_a_bare_hearthstone_code_names_cards_by_id():
    deck = Deck.parse(HEARTHSTONE.rstrip("="))
    assert (counts(deck.main), counts(deck.side)) == ({"5": 1, "6": 2, "300": 3}, {"9": 1})


def test_comments_name_the_cards_only_if_they_agree_with_the_code():
    deck = Deck.parse(COMMENTS + HEARTHSTONE)
    assert (counts(deck.main), counts(deck.side)) == ({"Band": 1, "Coin": 2, "Imp": 3}, {"Kelp": 1})
    assert (deck.title, deck.main[0].attributes) == ("Mine", {"cost": 4})
    edited = Deck.parse(COMMENTS.replace("3x", "2x") + HEARTHSTONE)
    assert counts(edited.main) == {"5": 1, "6": 2, "300": 3}
    assert noted(edited, "do not agree")


def test_codes_written_by_hearthsim_are_read_back():
    deckstrings = pytest.importorskip("hearthstone.deckstrings")
    rng = random.Random(1)
    for _ in range(50):
        cards = [(card, rng.randint(1, 4)) for card in rng.sample(range(1, 200_000), 20)]
        side = [(card, count, cards[0][0]) for card, count in cards[: rng.randrange(4)]]
        deck = Deck.parse(deckstrings.write_deckstring(cards, [7], rng.randint(1, 4), side))
        assert counts(deck.main) == {str(card): count for card, count in cards}
        assert counts(deck.side) == {str(card): count for card, count, _ in side}


@pytest.mark.parametrize("gap", ["\n", " ", ";", ", ", "\t"])
def test_one_piece_starts_with_its_leader(gap):
    deck = Deck.parse(gap.join(["1xOP01-001", "3xST01-002", "1xST01-002_p1", "2xP-001"]))
    assert (counts(deck.main), counts(deck.commander)) == (
        {"ST01-002": 4, "P-001": 2},
        {"OP01-001": 1},
    )


def test_fifty_one_piece_cards_have_no_leader():
    assert sizes(Deck.parse("1xOP01-004 49xOP01-075")) == (50, 0, 0, 0)


@pytest.mark.parametrize(
    ("code", "game", "size"),
    [
        (ydke([11111] * 40, [], []), "yugioh", 40),
        (HEARTHSTONE, "hearthstone", 6),
        ("1xOP01-001,50xOP01-075", "onepiece", 50),
    ],
)
def test_a_code_is_a_deck_on_the_command_line(cli_json, code, game, size):
    shown = cli_json("deck", code)
    assert (shown["game"], shown["size"]) == (game, size)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#main\n12345\nAsh Blossom", "Line 3.*not a passcode"),
        (ydke([1, 2, 3], [], [])[:-5], "cut short"),
        ("ydke://AAAAAAA!!!", "cut short"),
        (HEARTHSTONE[:16], "cut short"),
        (f"{HEARTHSTONE}\n{HEARTHSTONE}", "Line 2.*second deck code"),
        (f"{HEARTHSTONE}\n2 Imp", "Line 2.*looks like a card"),
        ("1xOP01-001\n4xOP01-016\nOP01-025", "Line 3"),
        ("1xOP01-001 4xOP01-016 4xOP01-02", "Line 1"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DeckError, match=message):
        Deck.parse(text)


def omega(main, side=(), cover=()):
    passcodes = [*main, *side, *cover]
    data = struct.pack(f"<BB{len(passcodes)}I", len(main), len(side), *passcodes)
    return base64.b64encode(zlib.compress(data, wbits=-15)).decode()


FORTY = [1_000_003 * (1 + n // 2) for n in range(40)]


def test_an_omega_code(cli_json):
    code = omega(FORTY, [7_777_777] * 3, cover=[FORTY[0]])
    for text in (code, f"My deck: {code}\n", f"```\n{code}\n```"):
        assert Deck.parse(text).zones == Deck.parse(ydke(FORTY, [], [7_777_777] * 3)).zones
    assert cli_json("deck", code)["zones"] == {"main": 40, "side": 3, "extra": 0, "commander": 0}
    with pytest.raises(DeckError, match="deck code"):
        Deck.parse(code[:-20])


def test_only_card_data_finds_the_extra_deck_in_an_omega_code(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    code = omega([*FORTY, 555_555, 555_555])
    with pytest.raises(OptionError, match=r"(?s)extra deck.*cards fetch"):
        ask(code, f"{FORTY[0]} >= 1")
    kinds = dict.fromkeys(FORTY, "Spell Card") | {555_555: "XYZ Monster"}
    store.write(
        "yugioh", {str(n): Entry(0, {"name": f"Card{n}", "type": t}) for n, t in kinds.items()}
    )
    assert ask(code, f"{FORTY[0]} in card 1").probability == 2 / 40


# Hero 7; one copy each of The Caverns Below and card 5, and three of card 6.
QUEST = base64.b64encode(bytes([0, 1, 2, 1, 7, 2, 0x86, 0xC2, 2, 5, 0, 1, 6, 3, 0])).decode()


@pytest.mark.parametrize(
    ("comments", "quest"),
    [
        ("", "41222"),
        ("# 1x (1) The Caverns Below\n# 1x (1) Imp\n# 3x (2) Ogre\n", "The Caverns Below"),
        ("# 1x (1) Les cavernes\n# 1x (4) Lutin\n# 3x (2) Ogre\n", "Les cavernes"),
        ("# 1x (1) Les cavernes\n# 1x (1) Lutin\n# 3x (2) Ogre\n", "41222"),
    ],
)
def test_a_quest_is_found_in_any_language(comments, quest):
    assert ask(comments + QUEST, f'"{quest}" >= 1').fraction == 1
