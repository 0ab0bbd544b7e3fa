from fractions import Fraction
from itertools import product
from math import comb

import pytest

from navalwar.study import stats


def sample(ones, size):
    return [1] * ones + [0] * (size - ones)


@pytest.mark.parametrize(("count", "total"), [(1, 29), (15, 148), (20, 40), (39, 40)])
def test_the_ends_of_a_wilson_interval_are_where_the_score_test_rejects(count, total):
    for end in stats.wilson(count, total):
        score = abs(count / total - end) / (end * (1 - end) / total) ** 0.5
        assert score == pytest.approx(1.959964)


def test_a_wilson_interval_reaches_exactly_none_and_all():
    assert stats.wilson(0, 20) == (0, pytest.approx(3.8415 / 23.8415, abs=1e-5))
    assert stats.wilson(20, 20) == (pytest.approx(20 / 23.8415, abs=1e-5), 1)
    assert stats.wilson(0, 0) == (0, 1)


@pytest.mark.parametrize(
    ("ups", "downs", "p"), [(0, 0, 1), (5, 5, 1), (6, 0, 2 / 64), (1, 9, 22 / 1024)]
)
def test_the_sign_test_counts_throws_of_a_coin(ups, downs, p):
    assert stats.sign_test(ups, downs) == pytest.approx(p)


def test_fishers_test_gives_the_odds_of_the_lady_tasting_tea():
    assert stats.two_shares(sample(4, 4), sample(0, 4)).p == pytest.approx(2 / 70)
    assert stats.two_shares(sample(3, 4), sample(1, 4)).p == pytest.approx(34 / 70)


def test_two_shares_have_the_interval_of_newcombes_worked_example():
    estimate = stats.two_shares(sample(48, 80), sample(56, 70))
    assert estimate[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_equal_games_are_told_apart_at_most_one_time_in_twenty():
    false_alarms = sum(
        Fraction(comb(20, x) * comb(20, y), 2**40)
        for x, y in product(range(21), repeat=2)
        if stats.two_shares(sample(x, 20), sample(y, 20)).p < 0.05
    )
    assert 0.01 < false_alarms <= 0.05


def test_paired_shares_count_only_the_seeds_that_changed():
    # 7 up, 1 down, 10 alike: adjusted shares of 8/20 and 2/20, and a variance of 0.41/20.
    estimate = stats.paired_shares([0] * 7 + [1] + [1] * 10, [1] * 7 + [0] + [1] * 10)
    half = 1.959964 * (0.41 / 20) ** 0.5
    assert estimate == pytest.approx((6 / 18, 0.3 - half, 0.3 + half, 18 / 256))


@pytest.mark.parametrize(
    ("pairs", "t"), [(2, 12.706), (3, 4.303), (6, 2.571), (11, 2.228), (40, 2.023), (9000, 1.961)]
)
def test_a_paired_mean_uses_students_table(pairs, t):
    # One gap of 1 among zeros has a standard error of 1 / pairs.
    estimate = stats.paired_means([0] * pairs, sample(1, pairs))
    assert (estimate.high - estimate.value) * pairs == pytest.approx(t, abs=1e-3)


def test_welchs_interval_for_equal_spreads_is_the_pooled_one():
    # Variances of 2.5 in fives: a standard error of 1, on 8 degrees of freedom.
    estimate = stats.two_means([1, 2, 3, 4, 5], [x + 2.306 for x in (1, 2, 3, 4, 5)])
    assert estimate == pytest.approx((2.306, 0, 4.612, 0.05), abs=1e-4)


def test_a_few_identical_battles_prove_nothing():
    assert stats.two_means([3, 3], [5, 5]).p == pytest.approx(2 / 6)
    assert stats.paired_means([3, 3, 3], [5, 5, 5]).p == pytest.approx(2 / 8)
    assert stats.two_means([3, 3], [3, 3]).p == 1


def test_holm_multiplies_by_the_tests_that_are_left():
    assert stats.holm([0.04, 0.001, 0.02, 0.9]) == pytest.approx([0.08, 0.004, 0.06, 0.9])
