"""The error for a shape that cannot exist."""

from __future__ import annotations

import math

from navalwar.errors import NavalwarError


class GeometryError(NavalwarError, ValueError):
    """A shape or a measure makes no sense, such as a sea with no width."""


def require_positive(what: str, value: float) -> None:
    """Refuse a size that is not a finite number above zero."""
    if not 0 < value < math.inf:
        raise GeometryError(f"{what} must be a finite number above 0, not {value!r}.")
