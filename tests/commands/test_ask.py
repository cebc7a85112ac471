from fractions import Fraction
from math import comb

import pytest

from deckodds import BudgetError, Deck, DeckOddsError, ask

DECK = Deck.parse("24 land, 4 bolt", size=60)


def at_least_one(copies, seen, size=60):
    return 1 - Fraction(comb(size - copies, seen), comb(size, seen))


@pytest.mark.parametrize(
    ("options", "seen"),
    [
        ({}, 7),
        ({"hand": 5}, 5),
        ({"turn": 3}, 9),
        ({"turn": 3, "on_the_draw": True}, 10),
        ({"second": True}, 8),
        ({"turn": 2, "pile": {"exiled": 20}}, 8),
    ],
)
def test_the_default_place(options, seen):
    answer = ask(DECK, "bolt >= 1", **options)
    assert answer.fraction == at_least_one(4, seen)
    assert answer.sample_space == comb(60, seen)


def test_turns_on_the_play_and_on_the_draw():
    rows = ask(DECK, "bolt", turns=range(1, 21)).rows
    assert [(row.turn, row.play.fraction, row.draw.fraction) for row in rows] == [
        (turn, at_least_one(4, 6 + turn), at_least_one(4, 7 + turn)) for turn in range(1, 21)
    ]
    means = [row.play.mean_fraction for row in ask(DECK, "2 * land", turns="1..2").rows]
    assert means == [Fraction(28, 5), Fraction(32, 5)]


def test_a_count_gives_its_distribution_and_the_chance_of_any():
    answer = ask(DECK, "bolt")
    assert answer.fraction == at_least_one(4, 7)
    assert answer.mean_fraction == Fraction(7 * 4, 60)
    assert answer.standard_deviation**2 == pytest.approx(7 * 4 / 60 * 56 / 60 * 53 / 59)


def test_the_first_case_that_holds_wins():
    rows = ask(DECK, case=["many=land >= 4", "some=land >= 2", "never=land == 5"]).rows
    questions = {"many": "land >= 4", "some": "2..3 land", "never": "land > 7", "none": "land < 2"}
    assert {row.key: row.fraction for row in rows} == {
        key: ask(DECK, question).fraction for key, question in questions.items()
    }


def test_held_cards_are_filled_up_at_random():
    answer = ask(DECK, "land >= 3", hold="2 land", explain=True)
    assert answer.fraction == at_least_one(22, 5, size=58)
    assert "plus 5 random cards" in str(answer)


def test_a_whole_held_hand_is_the_same_as_given():
    held = ask(DECK, "position(land, 4)", hold="2 land; bolt, 4 other")
    given = ask(DECK, "position(land, 4) given land == 2 and bolt == 1")
    assert held.distribution == given.distribution


def test_a_second_deck_is_independent():
    answer = ask(DECK, "bolt in opening and ace in theirs", pile={"theirs": (5, Deck.standard())})
    assert answer.fraction == at_least_one(4, 7) * at_least_one(4, 5, size=52)


def test_piles_of_a_small_deck_need_no_room_for_a_hand():
    assert ask("2 a, 2 b", "a == 2 in left", pile=["left=2", "right=2"]).fraction == Fraction(1, 6)


def test_published_figures_for_the_standard_deck():
    assert ask("standard", "most(suit) == 5", hand=5).fraction == Fraction(5148, 2598960)
    yarborough = ask("standard", "[rank >= 10] == 0", game="bridge")
    assert yarborough.odds == "1827 to 1"
    assert ask("standard", "position(ace)", hand=1).mean_fraction == Fraction(53, 5)
    blackjack = ask("standard*6", "has(ace, ten or face)", hand=2)
    assert blackjack.fraction == Fraction(24 * 96, comb(312, 2))


def test_a_large_deck():
    answer = ask("4000 land, 6000 spell", "land >= 410", hand=1000)
    hands = sum(comb(4000, n) * comb(6000, 1000 - n) for n in range(410, 1001))
    assert answer.fraction == Fraction(hands, comb(10_000, 1000))


def test_a_fraction_of_more_digits_than_python_prints():
    answer = ask("20000 a, 20000 b", "a == 20000", hand=20_000)
    assert len(answer.to_dict()["fraction"]) > 12_000
    assert answer.probability > 0
    assert "e-120" in str(answer)
    assert "e-120" in repr(answer)


def test_past_the_budget_the_engine_says_how_to_get_more():
    question = " and ".join(f"most(rank) == 2 in {seat}" for seat in ("north", "east", "south"))
    with pytest.raises(BudgetError, match="budget="):
        ask("standard", question, game="bridge", method="exact", budget=0.05)


@pytest.mark.parametrize(
    ("question", "options", "advice"),
    [
        ("land", {"hnad": 5}, 'Did you mean "hand"'),
        ("land", {"hand": "seven"}, "hand= must be a whole number"),
        ("land", {"hand": True}, "hand= must be a whole number"),
        ("land", {"hand": 61}, "1 card short"),
        ("land", {"size": 40}, "more than size=40"),
        ("land", {"turns": "5..1"}, "1..5"),
        ("land", {"turns": "1..3", "turn": 2}, "turn= does not go with turns="),
        ("land by turn 2", {"turns": "1..3"}, "would be the same"),
        ("land", {"hold": "5 bolt"}, "the deck has 4 left"),
        ("land", {"hold": "3 bolt", "gone": "2 bolt"}, "the deck has 2 left"),
        ("land", {"hold": "8 land"}, "8 cards in the opening hand"),
        ("land", {"hold": "land, bolt"}, "land; bolt"),
        ("land", {"hold": "top=land"}, 'no pile is called "top"'),
        ("land in card 1", {"hold": "land"}, "no order"),
        ("position(land)", {"hold": "bolt"}, "no order"),
        ("position(land)", {"replace": True}, "may never come"),
        ("position(bolt, 4)", {"gone": "bolt"}, "only 3"),
        ("land", {"hold": "red", "tag": "red=land; bolt"}, "it matters which"),
        ("bolt in theirs", {"pile": "theirs=2@short"}, "deck that this place is dealt from"),
        ("land", {"pile": ["a=1", "A=2"]}, "twice"),
        ("land", {"pile": {f"p{n}": 1 for n in range(129)}}, "128 piles"),
        ("land", {"let": "land >= 2"}, "NAME=EXPRESSION"),
        ("land", {"case": "a=land"}, "one or the other"),
        (None, {"case": ["a=land given bolt", "b=bolt"]}, "same given"),
        (None, {}, "question is missing"),
    ],
)
def test_options_that_are_refused(question, options, advice):
    with pytest.raises(DeckOddsError) as refusal:
        ask(DECK, question, **options)
    assert advice in str(refusal.value)


def test_an_option_that_changes_nothing_gets_a_note():
    assert "turn= changed nothing" in ask(DECK, "land in opening", turn=3).notes[-1]


def test_a_built_in_deck_needs_a_deal():
    with pytest.raises(DeckOddsError, match="hand=5"):
        ask("standard", "ace")
    assert ask("standard", "ace", pile="mine=1").fraction == Fraction(1, 13)


def test_a_lone_card_is_printed_as_a_chance():
    answer = ask("standard", "ace in card 1", hand=1)
    assert str(answer).startswith("7.69%")
    assert answer.mean_fraction == answer.fraction == Fraction(1, 13)


def test_an_answer_names_the_rules_of_its_game_that_it_leaves_out(cli):
    assert "resources still count" in cli("ask", "3 a, 47 b", "a", "--game", "swu", "--explain").out
    assert (
        "Domino is always draw 2"
        in cli("ask", "1 Domino, 11 b", "b", "--game", "snap", "--explain").out
    )
    refused = cli("ask", "3 a, 36 b", "a", "--game", "riftbound", "--keep", "a")
    assert "mulligan of riftbound cannot be counted" in refused.err
