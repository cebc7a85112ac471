"""--bottom and --keep-cards, as a player uses them."""

from fractions import Fraction

import pytest

from deckodds import DeckOddsError, ask, compare, mana, tune

DECK = "24 land, 4 bolt, 32 other"
FIXED = {"keep": "2 <= land <= 5", "bottom": "land beyond 3; other"}
MANA = "9 Forest #land, 8 Island #land, 20 Druid mana_cost=1GG, 3 Rock mana_cost=2"
ALWAYS_SIX = {"keep": "land > 7", "down_to": 6}


def chance(*arguments, **options):
    return ask(*arguments, **options).fraction


def test_a_player_who_keeps_lands_is_short_of_them_less_often():
    found = ask("24 land", "land <= 2", size=60, turn=4, **FIXED)
    assert found.fraction == 1 - Fraction(57346199300504407, 61219999100766675)
    assert "choice" not in str(found)


def test_numbers_cases_and_given_work_once_no_choice_is_left():
    rows = ask(DECK, "land", turn=4, **FIXED).distribution
    assert rows[3].fraction == chance(DECK, "land == 3", turn=4, **FIXED)
    cases = ask(DECK, case={"a": "bolt", "b": "land >= 3"}, **FIXED).rows
    assert cases[1].fraction == chance(DECK, "not bolt and land >= 3", **FIXED)
    both, land = (chance(DECK, each, **FIXED) for each in ("bolt and land >= 3", "land >= 3"))
    assert chance(DECK, "bolt given land >= 3", **FIXED) == both / land


def test_a_number_has_the_values_that_only_a_smaller_hand_gives():
    keeps = chance(DECK, "2 <= land <= 5")
    rows = ask(DECK, "10 * (land + bolt + other)", **FIXED).distribution
    expected = {50: (1 - keeps) ** 2, 60: (1 - keeps) * keeps, 70: keeps}
    assert {row.value: row.fraction for row in rows} == expected


@pytest.mark.parametrize(
    ("bottom", "goes"),
    [
        ("a", "a"),
        ("land beyond 2; a", "land"),
        ("land beyond 3; a", "a"),
        ("land beyond 3", "b"),
        ("other; a", "b"),
        ("[a or d]", "d"),
        (["name:c", "a"], "c"),
        (["a", "6: d"], "d"),
        ({None: "a", 5: "d"}, "a"),
        ("[a or b or d] beyond 2 (d; a)", "d"),
        ("[a or b or d] beyond 2 (d beyond 1; a)", "a"),
        ("[a or b or d] beyond 2 (b beyond 1)", "d"),
        ("[a or b or d] beyond 2 (other; b; d)", "a"),
        ("[a or b] beyond 1 (a beyond 1; b beyond 1)", "b"),
        ("[a or b] beyond 2 (a); d", "d"),
        ("[a or b] beyond 1 ([a or land] beyond 3)", "a"),
    ],
)
def test_the_order_then_mana_value_then_the_list_says_what_goes(bottom, goes):
    deck = "3 land, 1 a mv=1, 1 b mana_cost=2G, 1 c mv=3, 1 d mv=2"
    for method in ("exact", "simulate"):
        options = {"trials": 50} if method == "simulate" else {}
        goal = "land == 2" if goes == "land" else f"not {goes}"
        found = ask(deck, goal, bottom=bottom, method=method, **ALWAYS_SIX, **options)
        assert found.probability == 1
        assert not found.lower_bound


def test_keep_cards_replaces_the_rest():
    options = {"size": 60, "game": "lorcana"}
    none = Fraction(1) - chance("8 two", "two", hand=14, size=60)
    assert chance("8 two", "two == 0", keep_cards="two", **options) == none
    assert ask("8 two", "two", keep_cards="two", **options).distribution[0].fraction == none
    whole = chance("8 two", "two == 0", keep_cards="two", keep="two == 0", **options)
    assert whole == chance("8 two", "two == 0", **options)


def test_tune_compare_and_mana_agree_with_ask():
    goal, options = "land >= 3 and bolt", {"turn": 3, **FIXED}
    listed, more = (chance(f"{n} land, 4 bolt", goal, size=60, **options) for n in (24, 25))
    assert tune(DECK, goal, vary="land=25..25", **options).best.fraction == more
    change = compare(DECK, goal, swap="-1 other; +1 land", turns="3..3", **options)
    assert (change.before.fraction, change.after.fraction) == (listed, more)
    druid = mana(MANA, **FIXED).rows[0].on_curve.fraction
    assert druid == chance(MANA, "castable(Druid)", game="magic", **options)


def test_tune_asks_which_cards_give_way_if_the_order_tells_them_apart():
    with pytest.raises(DeckOddsError, match="No card is free"):
        tune("24 land, 18 a, 18 b", "land >= 3", vary="land=23..25", bottom="a; land")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bottom": "lnad"}, 'bottom=: no card "lnad"'),
        ({"bottom": "2 land"}, "takes no count"),
        ({"bottom": "land > 3"}, "one test in brackets"),
        ({"bottom": " ; "}, "not 0"),
        ({"bottom": "9: land"}, "no such hand"),
        ({"bottom": "land beyond 3 (bolt)"}, 'no card of "bolt" is among "land"'),
        ({"bottom": "land beyond 3 (land; bolt"}, "out of place"),
        ({"bottom": "land (land; bolt)"}, "after beyond N"),
        ({"bottom": "land beyond 3 (land beyond 2 (land))"}, "out of place"),
        ({"bottom": "land beyond 3 ()"}, "not 0"),
        ({"bottom": {"land", "bolt"}}, "in order"),
        ({"bottom": "land", "game": "onepiece"}, "no card on the bottom"),
        ({"keep_cards": "land"}, "the whole hand goes back"),
        ({"keep_cards": "land", "game": "lorcana", "hand": 31}, "too few left"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(DeckOddsError, match=words):
        ask(DECK, "bolt", **options)


def test_an_order_that_is_never_used_gets_a_note():
    assert "changed nothing" in ask(DECK, "bolt >= 1", bottom="land", down_to=7).notes[0]
    assert "for 4 cards changed nothing" in ask(DECK, "bolt", bottom=["land", "4: bolt"]).notes[1]


def test_each_size_has_its_own_order_and_one_with_none_is_left_to_the_player():
    orders = ["6: land beyond 4; other", "land beyond 3 (land beyond 1); other"]
    found = ask(DECK, "land >= 4 by turn 4", keep="2..5 land", down_to=4, bottom=orders)
    lines = [line.partition("; otherwise")[0] for line in found.details if "bottom" in line]
    assert lines == [
        "to the bottom, keeping 6: land beyond 4, then other",
        "to the bottom, keeping 5 or 4: land beyond 3 (land beyond 1), then other",
    ]
    partly = ask(DECK, "land >= 4 by turn 4", keep="2..5 land", down_to=4, bottom=orders[0])
    assert "every other choice is the best for the goal" in partly.details
    assert partly.fraction > found.fraction


def test_a_given_order_replaces_that_of_a_setup_for_its_own_size_alone():
    setup = 'version = 1\nbottom = ["land", "5: bolt"]\nkeep = "land > 7"'
    both = chance(DECK, "bolt", keep="land > 7", bottom=["other", "5: bolt"])
    assert chance(DECK, "bolt", setup=setup, bottom="other") == both
