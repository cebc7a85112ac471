import random

import pytest
from scipy import stats

from deckodds import DeckOddsError, ask
from deckodds.commands.luck.request import luck
from deckodds.model import formula as f
from deckodds.model.evaluate import value_on
from tests.listing import evaluate
from tests.problems import Formulas, random_deal

DECK = "14 Forest #land\n10 Island #land\n4 Jace, the Mind Sculptor\n32 Bear"
HANDS = "2 Forest; 5 Bear\nIsland; Jace, the Mind Sculptor; 5 Bear\n3 land; 4 Bear\n"


def test_hits_are_judged_as_scipy_judges_them(cli_json):
    found = cli_json("luck", "24 land", "--size", 60, "land <= 1", "--hits", 25, "--games", 100)
    test = stats.binomtest(25, 100, stats.hypergeom.cdf(1, 60, 24, 7))
    assert found["p_value"] == pytest.approx(test.pvalue)
    assert found["interval"] == pytest.approx(list(test.proportion_ci()))
    assert found["expected"] == pytest.approx(stats.hypergeom.cdf(1, 60, 24, 7))


@pytest.mark.parametrize(
    ("hits", "games", "unlikely", "size"),
    [
        (3, 20, False, "unknown"),
        (400, 1000, True, "matters"),
        (145_000, 10**6, True, "too small to matter"),
    ],
)
def test_being_unlikely_and_mattering_are_separate(hits, games, unlikely, size):
    found = luck(DECK, "land <= 1", hits=hits, games=games)
    assert (found.unlikely, found.size) == (unlikely, size)
    assert "is fair" not in str(found)


@pytest.mark.parametrize(
    "log",
    [
        HANDS,
        "\ufeff# March\r\n\r\n" + HANDS.replace("\n", "\r\n"),
        "My opening hands\n" + HANDS.replace("; ", "\t"),
        'Game 1: 2 Forest, 5 Bear\nIsland,"Jace, the Mind Sculptor",5 Bear\n"3 land; 4x Bear",,',
        "2\n1\n3",
        "lands\n2.0\n1 # kept\n\n3,",
        "game;land;won\n1;2;yes\n2;1;no\n3;3;yes",
    ],
)
def test_logs_read_as_people_save_them(log):
    rows = luck(DECK, "land", log=log).rows
    assert {row.value: row.observed for row in rows if row.observed} == {1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize("log", [HANDS, "2\n1\n3", "yes\nNo\nTRUE"])
def test_a_condition_is_tallied_from_any_log(log):
    found = luck(DECK, "land >= 2", log=log)
    assert (found.hits, found.games) == (2, 3)


def test_hands_that_fail_given_are_left_out():
    found = luck(DECK, "land >= 3 given land >= 2", log=HANDS)
    assert (found.hits, found.games) == (1, 2)
    assert "Left out 1 hand" in found.notes[-1]


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        ("land", {"log": "2\n8"}, "line 2.*no deal gives"),
        ("land", {"log": "2 Forest; 4 Bear"}, "6 cards"),
        ("land", {"log": "2 Forrest; 5 Bear\n" + HANDS}, "line 1.*Forrest"),
        ("land", {"log": "1,2,3\n2,3,4"}, "3 numbers"),
        ("land", {"log": HANDS + "3"}, "same kind"),
        ("land", {"log": "2\n#N/A\n3"}, "line 2"),
        ("land", {"log": "# nothing"}, "no games"),
        ("forest", {"log": HANDS}, "tells apart"),
        ("land >= 2", {"log": "0\n1"}, "only 0 and 1"),
        ("land in opening and bear by turn 3", {"log": HANDS}, "one set of cards"),
        ("land", {"hits": 5, "games": 4}, "more than games=4"),
        ("land", {"hits": 5}, "go together"),
        ("land", {"detect": 0.05, "log": "1"}, "does not go with"),
        ("land >= 8", {"detect": 0.05}, "never holds"),
        ("land >= 3", {"detect": 1e-6}, "limit"),
        ("land", {}, "no record"),
    ],
)
def test_what_is_unclear_is_refused(question, options, message):
    with pytest.raises(DeckOddsError, match=message):
        luck(DECK, question, **options)


def test_a_hand_has_the_value_that_listing_gives_it():
    for seed in range(300):
        rng = random.Random(seed)
        deal = random_deal(rng, 5)
        formula, hand = Formulas(rng, 5, deal).anything(2), rng.choices(range(5), k=6)
        if not any(isinstance(leaf, f.Position) for leaf in f.leaves(formula)):
            assert value_on(formula, hand) == evaluate(formula, [hand] * len(deal.places))


def test_a_record_of_kept_hands_is_tested_against_the_keep_rule():
    options = {"size": 50, "game": "onepiece", "keep": "starter"}
    miss = stats.hypergeom.pmf(0, 50, 8, 5)
    found = luck("8 starter", "starter == 0", hits=15, games=100, explain=True, **options)
    assert found.expected == pytest.approx(miss**2)
    assert "one redraw of the whole hand" in str(found)
    rows = luck("8 starter", "starter", log="0\n1\n2", **options).rows
    assert rows[1].expected == pytest.approx(3 * (1 + miss) * stats.hypergeom.pmf(1, 50, 8, 5))
    with pytest.raises(DeckOddsError, match="cannot be logged"):
        luck("8 starter", "starter", log="starter; 4 other", **options)


def test_a_risk_is_tested_for_a_player_who_does_not_seek_it():
    keep = "2 <= land <= 5"
    found = luck(DECK, "land <= 2 by turn 3", keep=keep, hits=1, games=9)
    assert found.expected == ask(DECK, "land <= 2 by turn 3", keep=keep).probability
    avoided = 1 - ask(DECK, "land >= 3 by turn 3", keep=keep).probability
    assert found.expected == pytest.approx(avoided)
    with pytest.raises(DeckOddsError, match="need a goal"):
        luck(DECK, "land", keep=keep, log="2\n3")
