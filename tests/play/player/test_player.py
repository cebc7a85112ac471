"""The simulated player, beside the exact solver."""

import math
import pickle
from collections import defaultdict
from dataclasses import replace

import pytest
from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.player import SimulatedPlayer, simulate

from deckodds import LimitError
from deckodds.cards.program import Rules, Step
from deckodds.model import formula as f
from deckodds.model.errors import BudgetError
from deckodds.model.run import Budget, Run
from deckodds.play.exact.chances import counter
from deckodds.play.problem import Problem, Window
from deckodds.simulate.sampling import Sampler
from deckodds.simulate.workers import Workers
from tests.play.player.decks import RAMP, casting, ramp_case, spell
from tests.random_games import random_deck, random_game

HALF_A_POINT = 0.005


def best_play(problem, copies):
    """None where it is slow to count."""
    try:
        return float(counter(problem, copies, Budget(0.2, 512))(copies)[0])
    except BudgetError:
        return None


def achieved(problem, copies, games, seed=1, **options):
    outcomes = SimulatedPlayer(problem, copies, **options).play(seed, 0, games).outcomes
    return (outcomes.won & outcomes.is_within).mean()


def noise(chance, games):
    """Four standard errors."""
    return 4 * math.sqrt(chance * (1 - chance) / games) + 1e-12


@pytest.mark.parametrize(("deck", "price", "turn", "best"), RAMP)
@pytest.mark.parametrize("effort", [1, 0], ids=["plan", "habits"])
def test_ramp_is_played_within_half_a_point_of_the_best(deck, price, turn, best, effort):
    found = achieved(*ramp_case(deck, price, turn), 300_000, effort=effort)
    assert best - HALF_A_POINT < found < best + noise(best, 300_000)


@pytest.mark.parametrize(
    ("deck", "price", "turn"),
    [
        ("8 forest, 16 thicket, 36 bear", "4G", 5),
        ("6 forest, 6 island, 6 plains, 6 haven, 36 bear", "GUW", 3),
        ("20 forest, 4 shrine, 36 bear", "2G", 3),
        ("20 forest, 4 karoo, 36 bear", "2G", 3),
        ("18 forest, 6 karoo, 36 bear", "4G", 5),
    ],
    ids=[
        "a land drop is not cycled",
        "the colour that the hand lacks is chosen",
        "a land that makes nothing yet waits",
        "a bounce land is played the turn before",
        "one bounce land does not return another",
    ],
)
def test_habits_make_good_use_of_odd_lands(deck, price, turn):
    problem, copies = casting(deck, price, turn)
    best = float(counter(problem, copies, Budget(60, 512))(copies)[0])
    assert achieved(problem, copies, 100_000, effort=0) > best - 0.02


def test_random_decks_are_played_within_half_a_point_of_the_best():
    compared = 0
    for seed in range(30):
        problem, copies = random_deck(seed)
        if best := best_play(problem, copies):
            found = achieved(problem, copies, 200_000, seed)
            assert best - HALF_A_POINT < found < best + noise(best, 200_000), seed
            compared += 1
    assert compared > 15


@pytest.mark.parametrize("mulligans", [False, True])
def test_every_rule_means_what_it_does_to_the_exact_solver(mulligans):
    """A tiny game is planned in full, so its chance is the best. Habits may only lose."""
    open_questions = 0
    for seed in range(40 if mulligans else 150):
        problem, copies = random_game(seed, mulligans=mulligans)
        if (best := best_play(problem, copies)) is not None:
            assert abs(achieved(problem, copies, 5000) - best) <= noise(best, 5000), seed
            assert achieved(problem, copies, 5000, effort=0) <= best + noise(best, 5000), seed
            open_questions += 0 < best < 1
    assert open_questions > 15


def test_with_no_choices_every_formula_and_place_has_its_exact_chance():
    for seed in range(60):
        problem, copies = random_game(seed, effects=False)
        exact = best_play(problem, copies)
        assert abs(achieved(problem, copies, 10_000) - exact) <= noise(exact, 10_000), seed


@pytest.mark.parametrize("effort", [1, 0], ids=["plan", "habits"])
def test_choices_do_not_depend_on_the_order_of_hidden_cards(effort):
    """Among many shuffles, games that have looked alike so far must have the same choice next."""
    steps = [(Step("scry", 2), Step("draw")), (Step("banish"), Step("search", cards=0b1100))]
    problem = Problem(
        goal=f.all_of([f.AtLeast(f.Count(1 << card, 0), 1) for card in (2, 3)]),
        windows=(Window(0, 2),),
        hand=2,
        draws=(0, 1),
        hidden=2,
        rules=Rules(cards={card: spell("", *each) for card, each in enumerate(steps)}),
    )
    player = SimulatedPlayer(problem, [2, 2, 1, 1, 4], effort=effort)
    choices, games = defaultdict(set), defaultdict(int)
    for game in range(1500):
        desk = player.play(1, game, 1, logs=True).desk
        log = tuple(map(tuple, desk.log[: desk.logged].tolist()))
        for at, entry in enumerate(log):
            if entry[0] in (k.PLAYED, k.CHOSE, k.NEW_TURN):
                choices[log[:at]].add(entry)
                games[log[:at]] += 1
    assert sum(count > 5 for count in games.values()) > 50
    assert [seen for seen, made in choices.items() if len(made) > 1] == []


def test_a_seed_gives_the_same_games_on_any_number_of_threads_and_after_pickling():
    problem, copies = ramp_case(*RAMP[-1][:3])
    found = [
        simulate(problem, copies, Sampler(Run(), trials=50_000, seed=3, workers=workers))
        for workers in (Workers(threads=1), Workers(threads=4))
    ]
    assert found[0] == found[1]
    player = SimulatedPlayer(problem, copies)
    copy = pickle.loads(pickle.dumps(player))
    assert (player.play(3, 7, 500).outcomes.won == copy.play(3, 7, 500).outcomes.won).all()


def test_decks_that_differ_in_one_card_share_most_of_their_games():
    player = SimulatedPlayer(*casting("24 forest, 36 bear", "3", 3))
    changed = player.with_list([0] * 24 + [1] * 35 + [0], [59])
    one, other = (each.play(1, 0, 20_000).outcomes.won for each in (player, changed))
    assert 0 < (one != other).mean() < 0.05  # Independent games would differ a third of the time.


def test_a_player_with_no_goal_spends_all_the_mana_that_it_can():
    problem, copies = casting("60 forest", "9", 4)
    commander = replace(problem.rules, cards={**problem.rules.cards, 2: spell("2G")})
    problem = replace(problem, rules=replace(commander, commanders=(2,)))
    outcomes, desk = SimulatedPlayer(problem, copies, plays_everything=True).play(1, 0, 10)
    assert desk.commander_cast[1:5].tolist() == [0, 0, 10, 10]
    assert desk.mana_made[1:5].argmax(axis=1).tolist() == [1, 2, 3, 4]
    assert desk.mana_spent[1:5].argmax(axis=1).tolist() == [0, 0, 3, 0]
    assert set(outcomes.score) == {3 + 3}


def test_a_chain_that_does_not_end_is_refused():
    problem = Problem(
        goal=f.AtLeast(f.Count(2, 0), 2),
        windows=(Window(0, 1),),
        hand=7,
        draws=(0,),
        rules=Rules(cards={0: spell("", Step("draw", 2))}),
    )
    with pytest.raises(LimitError, match="does not end"):
        SimulatedPlayer(problem, [2900, 1], effort=0).play(1, 0, 10)
