"""The one tolerance, and the comparisons that decide ties with it."""

from __future__ import annotations

import math
from typing import Final

#: Two lengths, or two angles in degrees, that differ by no more than this are equal.
TOLERANCE: Final = 1e-6


def at_most(value: float, limit: float) -> bool:
    """Say whether ``value <= limit``, counting a tie as true.

    >>> at_most(0.1 + 0.2, 0.3)
    True
    """
    return value <= limit + TOLERANCE


def at_least(value: float, limit: float) -> bool:
    """Say whether ``value >= limit``, counting a tie as true."""
    return value >= limit - TOLERANCE


def less_than(value: float, limit: float) -> bool:
    """Say whether ``value < limit``, counting a tie as false."""
    return value < limit - TOLERANCE


def more_than(value: float, limit: float) -> bool:
    """Say whether ``value > limit``, counting a tie as false."""
    return value > limit + TOLERANCE


def about_equal(first: float, second: float) -> bool:
    """Say whether two lengths or angles tie."""
    return abs(first - second) <= TOLERANCE


def round_half_up(value: float) -> int:
    """Round as a rulebook does: a half goes up, where ``round`` takes the even number.

    >>> round_half_up(2.5), round_half_up(-2.5)
    (3, -2)
    """
    return math.floor(value + 0.5 + TOLERANCE)
