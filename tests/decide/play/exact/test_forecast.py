"""Counts that cannot finish are turned away early, and those that can are not."""

import pytest

from deckodds.cards import program as r
from deckodds.decide.exact_chance import counter
from deckodds.model import formula as f
from deckodds.model.errors import BudgetError
from deckodds.model.run import WORK_PER_SECOND, Budget
from deckodds.play.problem import Mulligans, Problem, Window
from tests.random_games import OTHER_LANDS, RAMP, cost_of, random_deck, rock, spell


def having(*cards):
    return f.all_of([f.AtLeast(f.Count(1 << card, 0), 1) for card in cards])


def game(goal, turns, rules, **more):
    draws = (0, *[1] * (turns - 1))
    return Problem(goal=goal, windows=(Window(0, turns),), hand=7, draws=draws, rules=rules, **more)


def work_to_refuse(problem, copies):
    budget = Budget(3, 512)
    with pytest.raises(BudgetError, match="more than 3 s of work"):
        counter(problem, copies, budget)(copies)
    return budget.work


@pytest.mark.parametrize("mulligans", [None, Mulligans(sizes=(7, 6))])
def test_a_deck_that_digs_deep_is_turned_away_after_a_few_walks(mulligans):
    cards = {
        3: spell("", r.Step("search", cards=0b111)),
        4: spell("", r.Step("look", 5, takes=1)),
        5: spell("", r.Step("draw")),
    }
    problem = game(having(0, 1, 2), 3, r.Rules(cards=cards), mulligans=mulligans)
    assert work_to_refuse(problem, (4, 4, 4, 8, 4, 8, 28)) < 60_000


def test_a_commander_deck_is_turned_away_for_its_opening_hands():
    cards = dict(enumerate([*OTHER_LANDS, *RAMP]))
    rules = r.Rules(cards=cards, targets={18: (r.Purchase(cost_of("3GU")),)})
    assert work_to_refuse(game(having(18), 4, rules), (*[6] * 6, *[1] * 11, 52)) < 1000


def test_a_long_game_with_few_positions_is_counted():
    """It has far more paths than any budget, so the forecast must notice that they meet."""
    problem = game(having(0, 1), 14, r.Rules(cards={2: spell("", r.Step("draw", 2))}))
    copies = (2, 2, 10, 85)
    assert 0 < counter(problem, copies, Budget(0.3, 512))(copies)[0] < 1


def test_no_count_is_turned_away_that_would_finish():
    for seed in range(12):
        problem, copies = random_deck(seed)
        budget = Budget(3, 512)
        expected = counter(problem, copies, budget, forecasts=False)(copies)
        barely = Budget((budget.work + 50_000) / WORK_PER_SECOND, 512)
        assert counter(problem, copies, barely)(copies) == expected, seed


def test_a_chain_of_cards_that_never_ends_is_refused():
    boomerang = rock(
        "", triggers=(r.Trigger("enters", (r.Step("return", cards=r.ANY), r.Step("scry"))),)
    )
    problem, copies = game(having(1), 2, r.Rules(cards={0: boomerang})), (4, 4, 52)
    with pytest.raises(BudgetError, match="too long to play out"):
        counter(problem, copies, Budget(3, 512))(copies)
