"""Directions as people write them: the sixteen compass points, or degrees."""

from __future__ import annotations

import math
import re
from numbers import Real

from navalwar.errors import ScenarioError
from navalwar.geometry import TOLERANCE

#: The sixteen points, clockwise from north, 22.5 degrees apart.
COMPASS_POINTS = (
    *("N", "NNE", "NE", "ENE"),
    *("E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW"),
    *("W", "WNW", "NW", "NNW"),
)

_DEGREES = {point: 22.5 * index for index, point in enumerate(COMPASS_POINTS)}


class WindError(ScenarioError, ValueError):
    """A direction, a wind, a sailing table or a wind model cannot be used."""


def finite(value: object, what: str) -> float:
    """Return ``value`` as a float, or say that ``what`` must be a number."""
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise WindError(f"{what} must be a finite number, not {value!r}.")
    return float(value)


def parse_direction(direction: str | float) -> float:
    """Return a compass point or an angle as degrees clockwise from north, from 0 to under 360.

    >>> [parse_direction(text) for text in ("NW", " n n e ", "South-West", "100", -90)]
    [315.0, 22.5, 225.0, 100.0, 270.0]
    """
    degrees = _read(direction) if isinstance(direction, str) else direction
    return finite(degrees, "A direction") % 360 % 360  # a tiny negative angle first rounds to 360


def _read(text: str) -> float:
    letters = re.sub(r"[\s_.-]", "", text.upper())
    letters = re.sub("NORTH|EAST|SOUTH|WEST", lambda word: word[0][0], letters)
    if letters in _DEGREES:
        return _DEGREES[letters]
    try:
        return float(text.strip().removesuffix("°"))
    except ValueError:
        raise WindError(
            f'"{text}" is not a direction. Give degrees clockwise from north, '
            f"or a compass point: {', '.join(COMPASS_POINTS)}."
        ) from None


def compass_name(degrees: float) -> str:
    """Return the nearest of the sixteen points. Halfway between two, it is the clockwise one.

    >>> compass_name(310), compass_name(11.25)
    ('NW', 'NNE')
    """
    return COMPASS_POINTS[math.floor((degrees + TOLERANCE) / 22.5 + 0.5) % 16]
