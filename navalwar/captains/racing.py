"""Finding the best of several choices from few and noisy trials."""

from __future__ import annotations

from math import fsum, sqrt
from statistics import fmean

# All in pieces' worth.
_HEAD_START = 0.1  # for the first choice, which is left only for one that did better
_WORTH_HAVING = 0.3  # no more trials are spent on a choice that cannot be this much better
_GUESS = 1.0  # the spread of a difference between two choices, before any is measured
_ERRORS = 2.0  # how many standard errors better a choice may be than it looks


def contenders(results: dict[int, list[float]]) -> list[int]:
    """Return the best choice so far, and then those that might yet prove clearly better.

    :param results: For each choice, its result in each round. Choice 0 is the usual one. The
        trials of a round share their dice, so only the differences within it count.
    """
    totals = {one: fsum(got) + _HEAD_START * (one == 0) for one, got in results.items()}
    best, *others = sorted(totals, key=lambda one: (-round(totals[one], 9), one))
    rounds = len(results[best])
    doubt = _ERRORS * _spread(list(results.values())) / sqrt(rounds)
    lag = {one: (totals[best] - totals[one]) / rounds for one in others}
    return [best, *(one for one in others if round(doubt - lag[one], 9) > _WORTH_HAVING)]


def _spread(table: list[list[float]]) -> float:
    """Estimate the standard deviation of the difference between two choices in one round."""
    means = [fmean(one_round) for one_round in zip(*table, strict=True)]
    squares = 0.0
    for row in table:
        leads = [got - mean for got, mean in zip(row, means, strict=True)]
        usual = fmean(leads)
        squares += fsum((lead - usual) ** 2 for lead in leads)
    return sqrt((2 * squares + _GUESS**2) / ((len(table) - 1) * (len(means) - 1) + 1))
