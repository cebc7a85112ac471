from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from deckodds import DeckOddsError, ask
from deckodds.commands.mulligan.request import mulligan
from deckodds.decide.mulligans.hand_words import ALWAYS

DECK = "24 land, 8 early #spell, 4 boss #spell, 24 other"


@pytest.mark.parametrize(
    ("deck", "goal", "percent"),
    [("4 a", "a", 78), ("2 a", "a", 53), ("8 a, 8 b", "a and b", 79)],
)
def test_published_figures(deck, goal, percent):
    """T. Mikonen, 2019: 60 cards, London, down to five, on the play."""
    assert round(100 * mulligan(deck, goal, size=60).probability) == percent


@pytest.mark.parametrize(
    ("options", "hand", "tries"),
    [
        ({}, 7, 3),
        ({"game": "commander"}, 7, 4),
        ({"down_to": 7}, 7, 1),
        ({"game": "onepiece"}, 5, 2),
    ],
)
def test_each_game_gives_its_number_of_tries(options, hand, tries):
    miss = Fraction(comb(56, hand), comb(60, hand))
    result = mulligan("4 a", "a", size=60, **options)
    assert result.fraction == 1 - miss**tries
    assert result.never.fraction == 1 - miss
    assert [row.reached.fraction for row in result.policy] == [miss**n for n in range(tries)]


@pytest.mark.parametrize(
    ("options", "seen"), [({"game": "lorcana"}, 14), ({"game": "hearthstone"}, 6)]
)
def test_a_partial_mulligan_cannot_redraw_what_it_sent_back(options, seen):
    result = mulligan("4 a", "a", size=60, **options)
    assert result.fraction == 1 - Fraction(comb(56, seen), comb(60, seen))
    assert [(each.cards, each.first, each.last) for each in result.policy[0].cards] == [("a", 1, 1)]


def test_hearthstone_going_second_has_four_cards_to_replace():
    result = mulligan("2 a", "a in opening", size=30, game="hearthstone", second=True)
    assert result.fraction == 1 - Fraction(comb(28, 8), comb(30, 8))


@pytest.mark.parametrize(
    "goal",
    [
        "2 <= land <= 4 and spell >= 2 and boss",
        "land >= 3 and [spell and not boss] >= 1",
        "(early or boss) and land >= 3",
        "land >= 2 by turn 2 and land >= 4 by turn 4 and boss by turn 4",
    ],
)
def test_the_printed_rules_can_be_typed_back_in(goal):
    best = mulligan(DECK, goal, turn=3)
    rules = {row.size: " or ".join(row.keep) for row in best.policy if row.keep != (ALWAYS,)}
    assert rules
    assert mulligan(DECK, goal, turn=3, keep=rules, down_to=5).by_keep.fraction == best.fraction
    assert best.never.fraction < best.by_rules.fraction <= best.fraction
    assert best.fraction - best.by_rules.fraction < 0.01


def test_a_held_hand_is_judged_with_the_bottomed_card_out_of_the_deck():
    result = mulligan(DECK, "land >= 3 and boss", turn=2, hold="2 land; boss; 4 other")
    first, second, last = result.hold
    assert first.keep.fraction == second.keep.fraction == Fraction(22, 53)
    assert first.mulligan == result.policy[1].chance
    assert (second.put_back, last.put_back, last.mulligan) == ({"other": 1}, {"other": 2}, None)
    assert result.fraction == max(first.keep.fraction, first.mulligan.fraction)
    assert first.decision == (
        "keep" if first.keep.fraction >= first.mulligan.fraction else "mulligan"
    )


def test_a_held_hand_says_what_to_replace():
    (row,) = mulligan(DECK, "early and boss", game="lorcana", hold="2 early; 5 land").hold
    assert (row.decision, row.put_back) == ("mulligan", {"early": 1, "land": 5})
    assert row.mulligan.fraction == 1 - Fraction(comb(49, 6), comb(53, 6))
    assert row.keep.fraction == 0


def test_a_tag_may_stand_for_held_cards_that_the_goal_cannot_tell_apart():
    assert mulligan(DECK, "spell >= 3", turn=2, hold="2 spell; 5 land").hand == {
        "spell": 2,
        "land": 5,
    }
    with pytest.raises(DeckOddsError, match="it matters which"):
        mulligan(DECK, "boss", hold="2 spell; 5 land")


def test_counts_too_large_for_a_float_stay_exact():
    goal = "land >= 9 by turn 15 and land >= 12 by turn 30"
    for game in ("magic", "lorcana"):
        result = mulligan("100 land", goal, size=250, game=game, down_to=7)
        assert result.never.fraction == ask("100 land", goal, size=250).fraction


def test_every_form_of_output(cli, cli_json):
    for more in ([], ["--game", "lorcana"], ["--hold", "7 land"], ["--keep", "land >= 2"]):
        arguments = ["mulligan", DECK, "land >= 3 and boss", "--turn", "3", *more]
        data = cli_json(*arguments)
        assert float(Fraction(data["fraction"])) == data["probability"]
        assert data["policy"][0]["size"] == 7
        assert f"{100 * data['probability']:.2f}%" in cli(*arguments).out
        assert len(cli(*arguments, "--csv").out.splitlines()) > 2


@pytest.mark.parametrize(
    ("goal", "options", "words"),
    [
        ("land", {"game": "yugioh"}, "cannot choose to mulligan in yugioh"),
        ("land", {"game": "lorcana", "down_to": 5}, "leaves the hand its size"),
        ("land", {"down_to": 8}, "more than the 7 cards"),
        ("land", {"keep": "9: land"}, "no such hand"),
        ("land", {"keep": ["land", "boss"]}, "two rules"),
        ("land", {"keep": "land by turn 2"}, "cards seen"),
        ("land", {"keep": "lnad"}, "Did you mean"),
        ("land", {"hold": "6 land"}, "a hand is 7"),
        ("land", {"hold": "7 boss"}, "4 left"),
        ("land", {"replace": True}, "replace="),
        ("land given boss", {"down_to": 7}, "cannot have a given"),
        ("land", {"budget": 1e-6, "method": "exact"}, 'method="auto"'),
        ("land in card 9", {}, "no single meaning"),
        ("position(land) < 9", {}, "no single meaning"),
        ("land >= 3 by turn 3 given land == 2 in opening", {}, "no single meaning"),
        ("land - boss", {}, "a condition is needed"),
        ("land", {"size": 500, "hand": 101}, "limit of 100 cards"),
        ("land by turn 60", {}, "runs out"),
    ],
)
def test_refusals(goal, options, words):
    with pytest.raises(DeckOddsError, match=words):
        mulligan(DECK, goal, **options)


def hands(copies, size):
    """Each hand of these cards, with its chance."""
    for counts in product(*[range(min(n, size) + 1) for n in copies.values()]):
        if sum(counts) == size:
            ways = prod(map(comb, copies.values(), counts))
            yield (
                Counter(dict(zip(copies, counts, strict=True))),
                Fraction(ways, comb(copies.total(), size)),
            )


@pytest.mark.parametrize(
    "goal",
    [
        "a == 2",
        "a == 1 and b == 2",
        "a >= 2 and b <= 1 or b == 3",
        "a > b and other >= 2",
        "a + b == 3 and a <= 2",
    ],
)
def test_each_printed_rule_of_a_partial_mulligan_holds_read_alone(goal):
    """These goals, and the rules, happen to be Python too."""
    deck, size = Counter(a=7, b=6, other=11) if "b" in goal else Counter(a=7, other=17), 6
    listed = ", ".join(f"{count} {name}" for name, count in deck.items())
    result = mulligan(listed, goal, hand=size, game="lorcana")
    total = 0
    for hand, chance in hands(deck, size):
        kept = Counter()
        for rule in result.to_dict()["policy"][0]["cards"]:
            name, first = rule["cards"], rule["first"]
            if hand[name] >= first and any(r == ALWAYS or eval(r, {}, hand) for r in rule["keep"]):
                assert kept[name] == first - 1
                kept[name] = min(hand[name], rule["last"])
        draws = hands(deck - hand, size - kept.total())
        total += chance * sum(share for new, share in draws if eval(goal, {}, kept + new))
    assert total == result.by_rules.fraction > result.never.fraction
