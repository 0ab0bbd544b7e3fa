"""Which choices are worth another round of trials."""

import random
from statistics import variance

import pytest

from navalwar.captains import racing
from navalwar.captains.racing import contenders


def test_the_usual_choice_is_left_only_for_one_that_did_better():
    assert contenders({3: [0.05], 0: [0.0]}) == [0, 3]
    assert contenders({0: [0.0], 3: [0.15]}) == [3, 0]


def test_after_one_round_only_a_choice_far_behind_is_dropped():
    # Two errors of a whole piece, less the 0.3 worth having, allow a lag of 1.7.
    assert contenders({1: [0.0], 2: [-1.6], 3: [-1.8]}) == [1, 2]


def test_luck_that_a_round_shares_changes_nothing():
    assert contenders({1: [0, 0, 0], 2: [-1, -1, -1]}) == [1]
    assert contenders({1: [9, -9, 4], 2: [8, -10, 3]}) == [1]


def test_a_choice_as_far_behind_stays_if_its_results_are_scattered():
    assert contenders({1: [0, 0, 0], 2: [2, -4, -1]}) == [1, 2]


def test_no_more_is_spent_on_choices_that_keep_coming_out_equal():
    # With no scatter, two errors are 2 / n after n rounds: under 0.3 from the seventh.
    assert contenders({1: [0.0] * 6, 2: [0.0] * 6}) == [1, 2]
    assert contenders({1: [0.0] * 7, 2: [0.0] * 7}) == [1]


def test_the_spread_of_two_choices_is_that_of_their_differences_with_one_guess():
    dice = random.Random(1)
    one, other = ([dice.gauss(0, 2) for _ in range(9)] for _ in range(2))
    measured = variance([a - b for a, b in zip(one, other, strict=True)])
    assert racing._spread([one, other]) ** 2 == pytest.approx((8 * measured + 1) / 9)
