import numpy as np
import pytest
from scipy import stats

from factmask.evaluation.bootstrap import Estimate, holm, resample_confusions
from factmask.evaluation.metrics import accuracy


def estimates(right, stories=None, resamples=2000):
    """One for each system. `right` is (systems, seeds, pairs)."""
    right = np.asarray(right)
    stories = np.arange(right.shape[2]) if stories is None else stories
    outcomes = np.where(right, 0, 1).reshape(-1, right.shape[2])
    resampled = accuracy(resample_confusions(outcomes, stories, 2, resamples))
    return [
        Estimate.of(str(n), 100 * seeds.mean(axis=1), replicates, stories.max() + 1)
        for n, (seeds, replicates) in enumerate(
            zip(right, np.split(resampled, len(right), axis=1), strict=True)
        )
    ]


def width(estimate):
    low, high = estimate.interval(0.95)
    return high - low


def test_one_seed_gives_the_binomial_interval_and_no_p_value():
    first, second = estimates([[np.arange(1000) < 700], [np.arange(1000) < 100]])
    assert first.value == 70
    assert width(first) == pytest.approx(2 * 196 * (0.7 * 0.3 / 1000) ** 0.5, rel=0.05)
    assert (first - second).p_value() is None


def test_copies_within_a_story_add_no_certainty():
    right = np.arange(100) < 70
    (once,) = estimates([[right]])
    (by_story,) = estimates([[np.repeat(right, 25)]], np.repeat(np.arange(100), 25))
    (by_pair,) = estimates([[np.repeat(right, 25)]])
    assert width(by_story) == pytest.approx(width(once))
    assert width(by_pair) == pytest.approx(width(once) / 5, rel=0.1)


def test_where_only_seeds_vary_it_is_welchs_test():
    scores = np.array([[60.0, 64, 71], [52, 53, 57]])
    first, second = (
        Estimate.of(str(n), seeds, np.tile(seeds, (100_000, 1)), 1000)
        for n, seeds in enumerate(scores)
    )
    welch = stats.ttest_ind(*scores, equal_var=False)
    assert (first - second).p_value() == pytest.approx(welch.pvalue, rel=0.05)
    assert (first - second).interval(0.95) == pytest.approx(welch.confidence_interval(), abs=0.2)


def test_pairing_finds_a_gain_far_smaller_than_the_intervals():
    better, worse = estimates([[np.arange(1000) < right] * 2 for right in (515, 500)])
    assert better.interval(0.95)[0] < worse.value
    assert (better - worse).p_value() < 0.001


def test_equal_systems_do_not_differ():
    first, second = estimates([[np.arange(50) < 20] * 3] * 2)
    assert ((first - second).p_value(), (first - second).interval(0.95)) == (1, (0, 0))


def test_one_story_gives_no_interval():
    first, second = estimates([[[True, False]] * 2, [[False, False]] * 2], np.zeros(2, int))
    assert first.interval(0.95) == (None, None) and (first - second).p_value() is None


def test_three_noisy_seeds_raise_few_false_alarms():
    """The systems are equally good. Percentiles of the same replicates raise far more."""
    rng = np.random.default_rng(0)
    ours = percentiles = 0
    for _ in range(400):
        skill = rng.normal(0.6, 0.08, (2, 3, 1))
        first, second = estimates(rng.random(400) < skill, resamples=100)
        gain = first - second
        ours += gain.p_value() < 0.05
        percentiles += np.prod(np.percentile(gain.replicates, [2.5, 97.5])) > 0
    assert 4 <= ours <= 24 < percentiles


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]
