"""Angles in degrees, clockwise from north, on a plane where x runs east and y north."""

from __future__ import annotations

import functools
import math

from navalwar.geometry.tolerance import TOLERANCE

_ROOT_HALF = math.sqrt(0.5)


def normal_heading(degrees: float) -> float:
    """Return the same direction, from 0 up to but not including 360.

    >>> normal_heading(-30)
    330.0
    """
    heading = degrees % 360.0
    return 0.0 if heading == 360.0 else heading  # the remainder of a tiny negative rounds up


def signed_angle(degrees: float) -> float:
    """Return the same turn in (-180, 180], starboard positive. Dead astern is always 180.

    >>> signed_angle(270), signed_angle(-180)
    (-90.0, 180.0)
    """
    angle = degrees % 360.0
    return angle - 360.0 if angle > 180.0 + TOLERANCE else min(angle, 180.0)


def turn_between(heading: float, wanted: float) -> float:
    """Return the shorter turn from one heading to another, starboard positive.

    >>> turn_between(350, 10)
    20.0
    """
    return signed_angle(wanted - heading)


def angle_between(first: float, second: float) -> float:
    """Return the smaller angle between two directions, 0 to 180."""
    angle = (second - first) % 360.0
    return 360.0 - angle if angle > 180.0 else angle


def keel_angle(first: float, second: float) -> float:
    """Return the acute angle between keels on two headings: 0 if parallel, 90 if square.

    >>> keel_angle(30, 180)
    30.0
    """
    angle = (second - first) % 180.0
    return 180.0 - angle if angle > 90.0 else angle


def heading_of(east: float, north: float) -> float:
    """Return the heading that a step points along. No step at all points north."""
    return normal_heading(math.degrees(math.atan2(east + 0.0, north + 0.0)))


@functools.lru_cache(maxsize=8192)
def direction(heading: float) -> tuple[float, float]:
    """Return one unit along a heading, as (east, north).

    All eight octants are worked from the first, so the cardinal points are exact, and a
    heading that is mirrored or turned by a right angle gives the very same two numbers.

    >>> direction(270)
    (-1.0, 0.0)
    """
    quarter, rest = divmod(heading, 90.0)
    if rest == 45.0:
        east = north = _ROOT_HALF
    elif rest < 45.0:
        radians = math.radians(rest)
        east, north = math.sin(radians), math.cos(radians)
    else:
        radians = math.radians(90.0 - rest)
        east, north = math.cos(radians), math.sin(radians)
    quarter %= 4
    if quarter == 0:
        return east, north
    if quarter == 1:
        return north, 0.0 - east  # subtracting, unlike negating, never gives -0.0
    if quarter == 2:
        return 0.0 - east, 0.0 - north
    return 0.0 - north, east
