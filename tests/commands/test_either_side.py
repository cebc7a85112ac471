"""--either-side, against the two answers that it stands for."""

from fractions import Fraction
from itertools import permutations

import pytest

from deckodds import DeckOddsError, ask, compare, tune

DECK = "24 land, 4 bolt, 4 dig, 28 other"
RULES = {"keep": "2..5 land", "bottom": "land beyond 3; other"}
CHOICES = [{}, RULES, {"down_to": 5}, {"effect": "dig: draw 1"}, {"game": "hearthstone"}]
GIVEN = "bolt by turn 3 given land >= 4 by turn 3"


def each_side(*arguments, **options):
    return [ask(*arguments, on_the_draw=second, **options) for second in (False, True)]


def weighed(sides, figure):
    weights = [each.given.fraction if each.given else 1 for each in sides]
    return sum(w * figure(each) for w, each in zip(weights, sides, strict=True)) / sum(weights)


def test_it_matches_tossing_the_coin_for_every_order_of_the_deck():
    seen = [order[: 3 + coin] for order in permutations("aabbbxx") for coin in (0, 1)]
    counts = [cards.count("a") for cards in seen if cards.count("b") >= 2]
    found = ask("2 a, 3 b, 2 x", "a by turn 2 given b >= 2 by turn 2", hand=2, either_side=True)
    assert found.given.fraction == Fraction(len(counts), len(seen))
    assert found.fraction == Fraction(sum(map(bool, counts)), len(counts))
    assert {row.value: row.fraction for row in found.distribution} == {
        value: Fraction(counts.count(value), len(counts)) for value in set(counts)
    }


@pytest.mark.parametrize("options", CHOICES)
def test_a_chance_is_the_mean_of_the_two_sides(options):
    goal = "land >= 3 and bolt"
    sides = each_side(DECK, goal, turn=3, **options)
    found = ask(DECK, goal, turn=3, either_side=True, **options)
    assert found.fraction == weighed(sides, lambda each: each.fraction)
    if found.mulligan_rate:
        assert found.mulligan_rate.fraction == weighed(sides, lambda s: s.mulligan_rate.fraction)
        assert found.mean_hand == pytest.approx(weighed(sides, lambda each: each.mean_hand))


@pytest.mark.parametrize("options", [{}, RULES])
def test_numbers_and_cases_weigh_each_side_by_its_condition(options):
    found = ask(DECK, f"2 * {GIVEN}", either_side=True, **options)
    sides = each_side(DECK, f"2 * {GIVEN}", **options)
    assert found.mean_fraction == weighed(sides, lambda each: each.mean_fraction)
    options = {**options, "case": {"two": "bolt >= 2", "dig": "dig"}, "turn": 3}
    found = ask(DECK, "given land >= 4 by turn 3", either_side=True, **options)
    sides = each_side(DECK, "given land >= 4 by turn 3", **options)
    for at, row in enumerate(found.rows):
        assert row.fraction == weighed(sides, lambda each, at=at: each.rows[at].fraction)


def test_a_side_that_never_meets_the_condition_counts_for_nothing():
    question = "bolt by turn 2 given land >= 8 by turn 1"
    found, second = ask(DECK, question, either_side=True), ask(DECK, question, on_the_draw=True)
    assert (found.fraction, 2 * found.given.fraction) == (second.fraction, second.given.fraction)


@pytest.mark.parametrize("question", ["land >= 4 by turn 4", GIVEN])
def test_simulated_intervals_hold_the_exact_figure(question):
    exact, held = ask(DECK, question, either_side=True), []
    for seed in range(40):
        found = ask(DECK, question, either_side=True, method="simulate", trials=2000, seed=seed)
        assert (found.fraction, found.trials) == (None, 4000)
        held.append(found.interval[0] <= exact.probability <= found.interval[1])
        if question == GIVEN:
            held.append(found.mean_interval[0] <= exact.mean <= found.mean_interval[1])
    assert sum(held) >= 0.92 * len(held)


def test_a_played_chance_stays_a_lower_bound_with_an_upper_one():
    options = {"turn": 2, "effect": "dig: scry 2", "either_side": True}
    found = ask(DECK, "bolt >= 1", method="simulate", bound=True, budget=0.5, seed=1, **options)
    assert found.lower_bound
    assert found.probability == pytest.approx(ask(DECK, "bolt", **options).probability, abs=0.03)
    assert found.upper_bound.probability >= found.probability


def test_the_reading_says_so_and_alone_it_means_turn_one():
    found = ask(DECK, "land >= 3", either_side=True)
    assert "at least 3 land by turn 1, with a coin for who goes first" in str(found)
    assert {"by turn 1: 7 cards, on the play", "by turn 1: 8 cards, on the draw"} < {*found.details}
    assert "changed nothing" in ask(DECK, "land in opening", either_side=True).notes[0]


def test_it_wins_over_the_side_of_a_setup():
    found = ask(DECK, "bolt", setup="version = 1\non_the_draw = true", either_side=True)
    assert found.fraction == ask(DECK, "bolt", either_side=True).fraction


@pytest.mark.parametrize(("goal", "options"), [(GIVEN, {}), (GIVEN, RULES), ("bolt >= 1", {})])
def test_tune_and_compare_agree_with_ask(goal, options):
    options = {**options, "either_side": True}
    listed, fewer = (
        ask(f"24 land, {n} bolt, 4 dig", goal, size=60, **options).fraction for n in (4, 3)
    )
    tuned = tune(DECK, goal, vary="bolt=2..3", **options)
    assert (tuned.current.fraction, tuned.best.fraction) == (listed, fewer)
    change = compare(DECK, goal, swap="-1 bolt; +1 other", **options)
    assert (change.before.fraction, change.after.fraction) == (listed, fewer)
    assert "with a coin for who goes first" in str(tuned)
    assert "with a coin for who goes first" in str(change)


def test_tune_and_compare_play_both_sides():
    goal, options = "land >= 4 by turn 2", {"either_side": True, "effect": "dig: draw 1"}
    exact = compare(DECK, goal, swap="-2 other; +2 land", **options)
    options |= {"method": "simulate", "budget": 0.5, "trials": 20_000, "seed": 1}
    tuned = tune(DECK, goal, vary="land=24..26", **options)
    assert tuned.best.probability == pytest.approx(exact.after.probability, abs=0.015)
    change = compare(DECK, goal, swap="-2 other; +2 land", **options)
    for low, high in (tuned.difference_interval, change.difference_interval):
        assert low - 0.003 < exact.difference < high + 0.003


@pytest.mark.parametrize(
    ("command", "goal", "options", "words"),
    [
        (ask, "land", {"on_the_draw": True}, "does not go with on_the_draw"),
        (ask, "land", {"turns": "1..3"}, "does not go with turns"),
        (ask, "a land on the play", {}, "says one thing, and either_side= another"),
        (ask, "bolt given land > 8 by turn 1", {}, "never holds"),
        (compare, None, {"swap": "-1 bolt; +1 land"}, "needs a goal"),
        (tune, None, {"mana_base": True}, "does not go with either_side"),
    ],
)
def test_refusals(command, goal, options, words):
    with pytest.raises(DeckOddsError, match=words):
        command(DECK, goal, either_side=True, **options)
