"""The kernel against the slow evaluator, deal by deal, and against exact chances."""

import random
from collections import Counter

import pytest
from scipy import stats

from deckodds import LimitError
from deckodds.exact import planner
from deckodds.model import formula as f
from deckodds.model.deal import Deal, Pool, Span
from deckodds.model.run import Budget, Run
from deckodds.simulate import kernel, program
from deckodds.solve.guiding import find_guide
from tests.listing import chances_by_listing, evaluate
from tests.problems import Formulas, random_deal, random_problem

UNLIKELY = 1e-6


def fit(seen, chances):
    """The smallest tail chance of any count that was seen. A value that cannot occur gives 0."""
    if not set(seen) <= set(chances):
        return 0
    counts, shares = [seen[value] for value in chances], [float(p) for p in chances.values()]
    below = stats.binom.cdf(counts, seen.total(), shares)
    return min(*below, *stats.binom.sf([n - 1 for n in counts], seen.total(), shares))


def random_parts(seed):
    rng = random.Random(seed)
    kinds = rng.randint(2, 6)
    deal = random_deal(rng, kinds)
    return Formulas(rng, kinds, deal), deal


def test_the_kernel_gives_each_deal_the_value_that_listing_gives_it():
    for seed in range(600):
        formulas, deal = random_parts(seed)
        given, number = formulas.condition(1), formulas.anything(3)
        built = program.build(deal, given=given, numbers=[number], show=True)
        dealt = program.hands(built, seed, 0, 41, 41)
        (tally,) = program.tallies([built], seed, 0, 41)
        assert all(evaluate(given, places) for places in dealt), seed
        assert tally.values[0] == Counter(evaluate(number, places) for places in dealt), seed


def test_values_come_up_as_often_as_they_should():
    for seed in range(200):
        formula, deal = random_problem(seed)
        (tally,) = program.tallies([program.build(deal, numbers=[formula])], seed, 0, 20_001)
        assert fit(tally.values[0], chances_by_listing(formula, deal)) > UNLIKELY, seed


def test_guided_trials_are_uniform_over_the_deals_that_meet_the_condition():
    guided = 0
    for seed in range(400):
        formulas, deal = random_parts(seed)
        counted, tested, number = formulas.condition(1), formulas.condition(1), formulas.number(1)
        guide = find_guide(counted, deal, 1, Run())
        if guide is None:
            continue
        assert guide.chance == pytest.approx(chances_by_listing(counted, deal).get(1, 0)), seed
        if guide.chance:
            guided += 1
            both = f.all_of([counted, tested])
            joint = chances_by_listing(f.choice(both, number, f.constant(-999)), deal)
            joint = {value: p / guide.chance for value, p in joint.items() if value != -999}
            built = program.build(deal, given=both, numbers=[number], guide=guide)
            (tally,) = program.tallies([built], seed, 0, 10_000)
            seen = tally.values[0] + Counter({None: 10_000 - tally.met})
            chances = {value: min(p, 1) for value, p in joint.items()}
            assert fit(seen, chances | {None: max(0, 1 - sum(joint.values()))}) > UNLIKELY, seed
    assert guided > 50


def test_matching_finds_long_chains_of_roles():
    rng = random.Random(1)
    deal = Deal((Pool((1,) * 12, 12),), ((Span(0, 0, 8),),))
    outcomes = Counter()
    for seed in range(60):
        roles = [sum(1 << card for card in rng.sample(range(12), 4)) for _ in range(7)]
        built = program.build(deal, numbers=[match := f.Match(tuple(roles), 0)], show=True)
        values = Counter(evaluate(match, each) for each in program.hands(built, seed, 0, 20, 20))
        assert program.tallies([built], seed, 0, 20)[0].values[0] == values
        outcomes += values
    assert min(outcomes[0], outcomes[1]) > 100


def test_every_order_of_a_shuffle_is_equally_likely():
    deal = Deal((Pool((1,) * 5, 5),), ((Span(0, 0, 5),),))
    orders = Counter(program.hands(program.build(deal, show=True), 1, 0, 24_001, 24_001))
    assert len(orders) == 120
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


@pytest.mark.parametrize(
    "formula",
    [
        f.Apply("product", (f.Count(1, 0),) * 30),
        f.total([(2**61, f.Count(1, 0))]),
        f.total([(2**61, f.AtLeast(f.Count(1, 0), n)) for n in range(1, 6)]),
        f.Lookup((0, 2**64) * 4, f.Count(1, 0)),
    ],
)
def test_a_value_that_could_overflow_is_refused(formula):
    with pytest.raises(LimitError, match=r"2\^62"):
        program.build(Deal((Pool((9, 9), 18),), ((Span(0, 0, 7),),)), numbers=[formula])


def test_values_just_under_the_limit_are_right():
    deal = Deal((Pool((2, 2), 4),), ((Span(0, 0, 2),),))
    number = f.total([(2**59, f.Count(1, 0)), (-(2**59), f.Count(2, 0))], 1)
    built = program.build(deal, numbers=[number, f.AtLeast(number, 10**30)])
    wide, beyond = program.tallies([built], 1, 0, 500)[0].values
    assert set(wide) == {1 - 2**60, 1, 1 + 2**60}
    assert beyond == {0: 500}


@pytest.mark.parametrize(
    ("copies", "hand", "has_urn"),
    [
        ((24, 4, 32), 7, True),
        ((127, 1), 100, True),
        ((1, 127), 127, True),
        ((14,) * 8 + (16,), 30, True),
        ((128, 1), 100, False),
        ((6,) * 10, 7, False),
    ],
)
def test_an_urn_gives_the_exact_distribution_up_to_its_limits(copies, hand, has_urn):
    deal = Deal((Pool(copies, sum(copies)),), ((Span(0, 0, hand),),))
    number = f.total([(kind**2 - 3, f.Count(1 << kind, 0)) for kind in range(len(copies))])
    built = program.build(deal, numbers=[number])
    assert (kernel.URN in built.code[:, 0]) == has_urn
    ways, total = planner.count(number, deal, Budget(10, 512))
    (tally,) = program.tallies([built], 1, 0, 400_001)
    assert fit(tally.values[0], {value: n / total for value, n in ways.items()}) > UNLIKELY
