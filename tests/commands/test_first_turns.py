"""`goldfish` in a game with no mana."""

from math import comb
from pathlib import Path

import pytest

from deckodds import Deck, OptionError, ask, goldfish

EXAMPLES = Path(__file__).parents[2] / "examples"
DUEL = {"cards": EXAMPLES / "duel-cards.jsonl", "game": "yugioh", "seed": 1, "budget": 1}


def means(result, key):
    return [round(row.figures[key].mean, 2) for row in result.rows]


def test_figures_of_a_deck_that_always_plays_alike():
    result = goldfish("40 Cinder Smith", turns="1..2", trials=200, **DUEL)
    assert [row.figures["normal_summon"].probability for row in result.rows] == [1, 1]
    assert means(result, "cards_gained") == [1, 1]
    assert means(result, "monsters") == [1, 2]
    assert means(result, "hand") == [4, 4]
    assert means(goldfish("40 Cinder Smith", trials=200, second=True, **DUEL), "hand") == [5, 5, 5]


def test_hand_traps_stay_in_the_hand():
    result = goldfish("10 Hush Sprite, 30 Tremor", trials=20_000, **DUEL)
    assert means(result, "monsters") == [0, 0, 0]
    assert means(result, "hand_traps") == pytest.approx([1.25, 1.5, 1.75], abs=0.03)


def test_a_monster_is_summoned_whenever_one_is_in_hand():
    result = goldfish("6 Cinder Scout, 34 Tremor", turns="1..1", trials=20_000, **DUEL)
    expected = 1 - comb(34, 5) / comb(40, 5)
    assert result.rows[0].figures["normal_summon"].probability == pytest.approx(expected, abs=0.012)


def test_the_chance_of_a_starter_is_that_of_ask():
    deck = "9 Cinder Scout #starter\n3 Urn of Plenty\n28 Tremor"
    rows = goldfish(deck, turns="1..2", **DUEL).rows
    for row in rows:
        asked = ask(deck, "starter >= 1", turn=row.turn, goldfish=True, **DUEL)
        assert row.figures["starter"].fraction == asked.fraction


def test_games_are_told_in_the_game_s_words(cli, cli_json):
    deck = "20 Cinder Scout, 20 Cinder Fusion"
    games = goldfish(deck, turns="1..1", show=5, trials=100, **DUEL).games
    plays = {game.turns[0].plays for game in games if "Cinder Scout" in game.hand}
    assert plays == {("Normal Summon Cinder Scout (add Cinder Fusion)",)}
    line = ("goldfish", deck, "--cards", str(DUEL["cards"]), "--trials", "100", "--budget", "0.5")
    shown = cli_json(*line, "--show", "1")
    assert shown["games"][0]["turns"][0]["mana"] is None
    assert list(shown["rows"][0]["figures"]) == list(shown["labels"])
    assert "hand_traps_mean" in cli(*line, "--csv").out


def test_what_does_not_apply_is_refused():
    with pytest.raises(OptionError, match="no mulligan"):
        goldfish(Deck.read(EXAMPLES / "duel.txt"), keep="starter", **DUEL)
    with pytest.raises(OptionError, match="cards need card data"):
        goldfish("40 Nosuch", game="yugioh")
