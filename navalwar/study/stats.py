"""The intervals and tests of a comparison. Intervals are 95%, and tests are two-sided."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_NEARLY_NORMAL = 2_000  # degrees of freedom past which Student's t no longer changes what we print


class Estimate(NamedTuple):
    """A difference, its interval, and how often chance alone gives one as large."""

    value: float
    low: float
    high: float
    p: float


def wilson(count: int, total: int) -> tuple[float, float]:
    """Return Wilson's score interval for a share.

    >>> [round(end, 4) for end in wilson(81, 263)]
    [0.2553, 0.3662]
    """
    if not total:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - half if count else 0.0), (centre + half if count < total else 1.0)


def sign_test(ups: int, downs: int) -> float:
    """Return how often a fair coin splits so many throws as unevenly."""
    throws = ups + downs
    ways = (_log_choose(throws, heads) for heads in range(min(ups, downs) + 1))
    return min(1.0, 2 * math.fsum(math.exp(way - throws * math.log(2)) for way in ways))


def two_shares(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Compare separate samples of 0s and 1s, by Newcombe's interval and Fisher's exact test."""
    n, m, x, y = len(before), len(after), int(sum(before)), int(sum(after))
    (low_x, high_x), (low_y, high_y) = wilson(x, n), wilson(y, m)
    gap = y / m - x / n
    below = math.hypot(y / m - low_y, high_x - x / n)
    above = math.hypot(high_y - y / m, x / n - low_x)
    chances = {
        k: math.exp(_log_choose(n, k) + _log_choose(m, x + y - k) - _log_choose(n + m, x + y))
        for k in range(max(0, x + y - m), min(n, x + y) + 1)
    }
    p = math.fsum(chance for chance in chances.values() if chance <= chances[x] * (1 + 1e-7))
    return Estimate(gap, gap - below, gap + above, min(1.0, p))


def paired_shares(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Compare pairs of 0s and 1s, by Bonett and Price's interval and McNemar's exact test."""
    changes = Counter(y - x for x, y in zip(before, after, strict=True))
    ups, downs, pairs = changes[1], changes[-1], len(before)
    up, down = (ups + 1) / (pairs + 2), (downs + 1) / (pairs + 2)
    half = _Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    low, high = max(-1.0, up - down - half), min(1.0, up - down + half)
    return Estimate((ups - downs) / pairs, low, high, sign_test(ups, downs))


def two_means(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Compare separate samples of at least two values each, by Welch's t."""
    n, m = len(before), len(after)
    u, v = variance(before) / n, variance(after) / m
    freedom = (u + v) ** 2 / (u**2 / (n - 1) + v**2 / (m - 1)) if u + v else 1
    rarest = 2 * math.exp(-_log_choose(n + m, n))
    return _student(fmean(after) - fmean(before), math.sqrt(u + v), int(freedom + 1e-9), rarest)


def paired_means(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Compare at least two pairs of values, by Student's t on their differences."""
    gaps = [y - x for x, y in zip(before, after, strict=True)]
    rarest = 2 * 0.5 ** sum(gap != 0 for gap in gaps)
    return _student(fmean(gaps), math.sqrt(variance(gaps) / len(gaps)), len(gaps) - 1, rarest)


def holm(ps: Sequence[float]) -> list[float]:
    """Adjust a family of p-values by Holm's method, so that the family errs 1 time in 20.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    adjusted, least = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[index] = least = min(1.0, max(least, (len(ps) - rank) * ps[index]))
    return adjusted


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _student(gap: float, error: float, freedom: int, rarest: float) -> Estimate:
    """``rarest`` is the least p that reshuffling could give: a few like battles prove nothing."""
    freedom = min(freedom, _NEARLY_NORMAL)
    half = _t_quantile(freedom) * error
    p = _t_tails(abs(gap) / error, freedom) if error else float(gap == 0)
    return Estimate(gap, gap - half, gap + half, min(1.0, max(p, rarest)))


def _t_tails(t: float, freedom: int) -> float:
    """Return P(|T| > t), by the finite series for whole degrees of freedom."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    term, series = math.cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = math.sin(angle) * series
    return 1 - (2 / math.pi * (angle + within) if odd else within)


@cache
def _t_quantile(freedom: int) -> float:
    low, high = _Z, 13.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _t_tails(middle, freedom) > ALPHA else (low, middle)
    return high
