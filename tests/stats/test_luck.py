import numpy as np
import pytest
from scipy import stats

from deckodds.stats import luck

LANDS = stats.hypergeom.pmf(range(8), 60, 24, 7)


def rejection_rate(games, chance, truth):
    """Exactly, by trying every number of hits."""
    rejected = [k for k in range(games + 1) if luck.binomial_test(k, games, chance)[0] <= 0.05]
    return stats.binom.pmf(rejected, games, truth).sum()


def test_a_fair_shuffler_is_rejected_about_one_time_in_twenty():
    assert 0.035 < rejection_rate(300, 0.1427, 0.1427) <= 0.05


@pytest.mark.parametrize(
    ("chance", "others", "wanted"), [(0.4, [0.3, 0.5], 0.8), (0.01, [0.06], 0.9)]
)
def test_a_biased_shuffler_is_found_at_the_promised_power(chance, others, wanted):
    games = luck.games_needed(chance, others, wanted, lambda: None)
    found = min(rejection_rate(games, chance, truth) for truth in others)
    assert found == pytest.approx(luck.power(games, chance, others))
    assert luck.power(games - 1, chance, others) < wanted <= found


def fit_rejections(games, truth, records):
    seen = np.random.default_rng(games).multinomial(games, truth, records).tolist()
    fits = [luck.goodness_of_fit(each, LANDS, lambda: None, trials=279) for each in seen]
    return np.mean([fit.p_value <= 0.05 for fit in fits])


@pytest.mark.parametrize("games", [5, 20, 400])
def test_goodness_of_fit_keeps_its_level_with_small_counts(games):
    assert 0.025 < fit_rejections(games, LANDS, 1000) < 0.072


def test_goodness_of_fit_sees_smoothed_hands_whose_mean_is_fair():
    assert fit_rejections(150, LANDS**2 / (LANDS**2).sum(), 100) > 0.9
