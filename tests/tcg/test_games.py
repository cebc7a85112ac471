from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from deckodds import Deck, DeckOddsError, ask, draw, overview
from deckodds.question.compiler import compile_questions

POKEMON = Deck.parse("10 Ralts #basic\n4 Ultra Ball\n8 Basic Psychic Energy #energy", size=60)
HUNDRED = "1 Atraxa, Praetors' Voice\n1 Tymna\n" + "".join(f"1 Card {n}\n" for n in range(98))


def miss(copies, size, seen):
    return Fraction(comb(size - copies, seen), comb(size, seen))


@pytest.mark.parametrize(
    ("game", "play", "on_the_draw"),
    [
        ("magic", 7, 8),
        ("commander", 8, 8),
        ("brawl", 7, 8),
        ("riftbound", 5, 5),
        ("digimon", 5, 6),
        ("snap", 4, 4),
        ("yugioh", 5, 6),
        ("hearthstone", 4, 5),
        ("lorcana", 7, 8),
        ("onepiece", 5, 6),
        ("gundam", 6, 6),
    ],
)
def test_the_cards_seen_on_each_turn(game, play, on_the_draw):
    for row in ask("4 bolt", "bolt", size=60, game=game, turns="1..3").rows:
        assert row.play.fraction == 1 - miss(4, 60, play + row.turn - 1)
        assert row.draw.fraction == 1 - miss(4, 60, on_the_draw + row.turn - 1)
    alone = ask("4 bolt", "bolt", size=60, game=game, second=True)
    assert alone.fraction == 1 - miss(4, 60, on_the_draw)


def test_star_wars_unlimited_draws_two_after_each_round():
    options = {"size": 50, "game": "swu"}
    for rows in (ask("3 a", "a", turns="1..4", **options).rows, draw(copies=3, **options).turns):
        for row in rows:
            assert row.play.fraction == row.draw.fraction == 1 - miss(3, 50, 4 + 2 * row.turn)
    assert ask("3 a", "a drawn on turn 3", **options).fraction == 1 - miss(3, 50, 2)
    assert ask("3 a", "a drawn on turn 1", **options).fraction == 0
    redrawn = ask("3 a", "a by turn 3", keep="a", **options)
    assert redrawn.fraction == 1 - miss(3, 50, 6) * miss(3, 50, 10)
    # The one effect is among the first 10 cards, and then shows the 11th.
    played = ask("3 a, 1 b", "a by turn 3", effect="b: draw 1", **options)
    assert played.fraction == 1 - miss(4, 50, 10) - Fraction(10, 50) * miss(3, 49, 10)


def test_gundam_deals_shields_and_redraws_from_under_no_card_of_the_first_hand():
    options = {"size": 50, "game": "gundam"}
    assert ask("4 a", "a in shields", **options).fraction == 1 - miss(4, 50, 6)
    assert ask("4 a", "a", keep="a", **options).fraction == 1 - miss(4, 50, 10)
    # The first hand is shuffled back before the shields and the draws.
    later = ask("4 a", "a by turn 2", keep="a", **options)
    assert later.fraction == 1 - miss(4, 50, 10) * miss(4, 45, 2)
    ordinary = ask("4 a cost=1, 46 b cost=5", "a", game="gundam", mulligans=True)
    assert ordinary.fraction == 1 - miss(4, 50, 10)
    with pytest.raises(DeckOddsError, match="Say which hands you keep"):
        ask("4 a", "a", down_to=5, **options)


@pytest.mark.parametrize(
    ("hero", "options", "hand"),
    [
        ("Anyone", {}, 4),
        ("Lyath, Test", {}, 5),
        ("Anyone intellect=3", {}, 3),
        ("Anyone", {"hand": 6}, 6),
    ],
)
def test_flesh_and_blood_draws_a_fresh_hand_each_turn(hero, options, hand):
    deck = f"Hero: {hero}\n3 a (red)\n57 b (blue)"
    for row in ask(deck, "a", turns="1..3", **options).rows:
        assert row.play.fraction == row.draw.fraction == 1 - miss(3, 60, hand * row.turn)
    assert draw(copies=3, game="fab", hand=hand, turn=2).fraction == 1 - miss(3, 60, 2 * hand)


def test_with_no_game_the_hand_size_is_said_first():
    deck = "".join(f"2 Card {name}\n" for name in "abcdefghijklmnopqrst")
    said = "40 cards shuffled, a hand of 7 (no game is known; game= names one)"
    assert ask(deck, "card_a by turn 2").reading.deal[0] == overview(deck).details[0] == said
    assert ask(deck, "card_a", hand=5).reading.deal == ("40 cards shuffled",)


def test_digimon_deals_its_security_before_any_draw():
    options = {"size": 50, "game": "digimon"}
    assert ask("4 a", "a in security", **options).fraction == 1 - miss(4, 50, 5)
    assert ask("1 a", "a by turn 9 given a in security", **options).fraction == 0


def test_brawl_is_magic_with_a_free_mulligan(cli_json):
    lands = "24 Forest, 1 Bear mana_cost=1G"
    for question in ("source(G) >= 2 by turn 2", "castable(Bear) by turn 2"):
        brawl, magic = (ask(lands, question, size=59, game=game) for game in ("brawl", "magic"))
        assert brawl.fraction == magic.fraction
    kept = ask("1 a", "a", size=59, game="brawl", keep="a", down_to=7)
    assert kept.fraction == 1 - miss(1, 59, 7) ** 2
    assert cli_json("mana", lands, "--size", "59", "--game", "brawl")["game"] == "brawl"
    assert "--commander NAME" in cli_json("deck", "60 Forest", "--game", "brawl")["notes"][0]
    for text, more in (("59 Forest\nSB: 1 Boss", ()), ("59 Forest", ("--commander", "Boss"))):
        assert cli_json("deck", text, "--game", "brawl", *more)["zones"]["commander"] == 1


def test_the_fourth_hearthstone_card_is_in_the_opening_hand():
    options = {"size": 30, "game": "hearthstone", "second": True}
    answer = ask("2 a", "a in opening", **options)
    assert (answer.fraction, answer.notes) == (1 - miss(2, 30, 4), ())
    assert ask("2 a", "a in opening", hand=3, **options).fraction == 1 - miss(2, 30, 3)
    assert ask("2 a", "a", hold="4 other", **options).fraction == Fraction(2, 26)
    row = ask("2 a", "a given not a in opening", size=30, game="hearthstone", turns="1..1").rows[0]
    assert (row.play.fraction, row.draw.fraction) == (Fraction(2, 27), Fraction(2, 26))


def test_a_pokemon_hand_holds_a_basic():
    kept = 1 - miss(10, 60, 7)
    answer = ask(POKEMON, "ultra_ball", game="pokemon")
    assert answer.fraction == (kept - miss(4, 60, 7) + miss(14, 60, 7)) / kept
    assert answer.reading.question.endswith("given basic >= 1 in opening")
    assert ask(POKEMON, "basic", game="pokemon").fraction == 1
    assert ask(POKEMON, "basic", game="pokemon", no_redraw=True).fraction == kept


def test_prizes_are_dealt_after_a_hand_that_was_kept():
    answer = ask(POKEMON, "ultra_ball == 4 in prizes", game="pokemon")
    all_four = Fraction(comb(56, 2), comb(60, 6))
    assert answer.fraction == all_four * (1 - miss(10, 56, 7)) / (1 - miss(10, 60, 7))
    both = "ultra_ball by turn 9 given ultra_ball == 4 in prizes"
    assert ask(POKEMON, both, game="pokemon").fraction == 0
    assert ask(POKEMON, "ultra_ball == 4 in prizes", game="pokemon", pile="prizes=3").fraction == 0


@pytest.mark.parametrize(
    ("deck", "options", "message"),
    [
        ("4 Ralts, 8 Basic Fire Energy", {"game": "pokemon"}, 'tag="basic=NAME; NAME"'),
        ("4 Ralts #basic, 8 Basic Fire Energy #basic", {"game": "pokemon"}, "Basic Fire Energy"),
        ("4 Ralts", {"no_redraw": True}, "no_redraw=True is for"),
        ("4 Ralts", {"commander": "Ralt"}, 'Did you mean "Ralts"'),
        ("4 Ralts", {"commander": "Atraxa"}, 'no card "Atraxa"'),
    ],
)
def test_refusals(deck, options, message):
    with pytest.raises(DeckOddsError, match=message):
        ask(deck, "ralts", size=60, **options)


def test_the_calculator_does_not_ignore_the_redraw():
    with pytest.raises(DeckOddsError, match=r"(?s)is never kept.*ask"):
        draw(game="pokemon")
    assert draw(game="pokemon", no_redraw=True, turn=1).fraction == 1 - miss(4, 60, 8)


def test_life_cards_follow_the_leader():
    deck = Deck.parse("Commander\n1 Luffy life=5\nDeck\n4 Nami", size=50)
    assert ask(deck, "nami in life", game="onepiece").fraction == 1 - miss(4, 50, 5)


def test_a_commander_is_not_shuffled(cli_json):
    assert "--commander NAME" in cli_json("deck", HUNDRED)["notes"][0]
    one = cli_json("deck", HUNDRED, "--commander", "atraxa praetors voice")
    assert (one["game"], one["size"], one["notes"]) == ("commander", 99, [])
    two = cli_json("deck", HUNDRED, "--commander", "Tymna", "--commander", "Card 1")
    assert (two["size"], two["zones"]["commander"]) == (98, 2)
    apart = cli_json("deck", "37 land", "--size", "99", "--commander", "Atraxa")
    assert (apart["size"], apart["zones"]["commander"]) == (99, 1)


def test_a_guessed_game_and_an_odd_size_are_mentioned():
    deck = replace(Deck.parse("3 a, 36 b"), game="yugioh")
    answer = ask(deck, "a")
    assert "Yu-Gi-Oh! rules were guessed" in str(answer)
    assert answer.notes == ("39 cards are shuffled, where yugioh decks usually have 40 to 60.",)
    assert "guessed" not in str(ask(deck, "a", game="yugioh"))
    misses = compile_questions.cache_info().misses
    ask(deck, "a")
    assert compile_questions.cache_info().misses == misses


def test_the_curve_leaves_out_lands(cli_json):
    listing = cli_json("deck", "4 a mv=2, 3 b mv=1, 2 c mv=2, 9 d #land mv=0")
    assert listing["curve"] == [{"cost": 1, "count": 3}, {"cost": 2, "count": 6}]
