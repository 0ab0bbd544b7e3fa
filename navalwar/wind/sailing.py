"""Speed by angle off the wind: from a table of bands, or from a polar curve."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise

import attrs

from navalwar.geometry import TOLERANCE
from navalwar.wind.compass import WindError, finite


@attrs.frozen
class SailBand:
    """One point of sail. It begins where the band before it ends."""

    name: str
    #: The angle off the wind at which it ends.
    up_to: float
    #: In whatever unit the game uses: an allowance, a bonus, a share of full speed.
    speed: float = 0
    #: Whether an angle of exactly ``up_to`` lies in this band. If not, it lies in the next.
    inclusive: bool = attrs.field(default=False, kw_only=True)


def _as_bands(bands: Iterable[SailBand]) -> tuple[SailBand, ...]:
    bands = tuple(bands)
    ends = [finite(band.up_to, f'The end of the band "{band.name}"') for band in bands]
    if not ends or ends[0] < 0 or ends[-1] != 180 or any(a >= b for a, b in pairwise(ends)):
        raise WindError(f"The bands must end at rising angles from 0, the last at 180, not {ends}.")
    return bands


@attrs.frozen
class SailTable:
    """Points of sail in order, from head to wind (0) to dead before it (180).

    Here both borders belong to the beam:

    >>> table = SailTable([
    ...     SailBand("ahead", 45, 50),
    ...     SailBand("beam", 135, 200, inclusive=True),
    ...     SailBand("astern", 180, 100),
    ... ])
    >>> [table.speed(angle) for angle in (44, 45, 135, 136)]
    [50, 200, 200, 100]
    """

    bands: tuple[SailBand, ...] = attrs.field(converter=_as_bands)

    def band(self, angle_off: float) -> SailBand:
        """Return the band that holds an angle off the wind, on either tack."""
        angle = _either_tack(angle_off)
        for band in self.bands:
            if angle < band.up_to + (TOLERANCE if band.inclusive else -TOLERANCE):
                return band
        return self.bands[-1]

    def speed(self, angle_off: float) -> float:
        """Return the speed at an angle off the wind."""
        return self.band(angle_off).speed


#: The usual names, on bands 45 degrees wide about each eighth of the compass. It gives no speeds.
POINTS_OF_SAIL = SailTable(
    [
        SailBand("head to wind", 22.5),
        SailBand("close-hauled", 67.5),
        SailBand("beam reach", 112.5),
        SailBand("broad reach", 157.5),
        SailBand("running", 180),
    ]
)


def _as_points(
    points: Mapping[float, float] | Iterable[tuple[float, float]],
) -> tuple[tuple[float, float], ...]:
    pairs = points.items() if isinstance(points, Mapping) else points
    curve = sorted((finite(angle, "An angle"), finite(speed, "A speed")) for angle, speed in pairs)
    angles = [angle for angle, _ in curve]
    if not angles or angles[0] != 0 or angles[-1] != 180 or len(set(angles)) < len(angles):
        raise WindError(f"A polar curve needs different angles from 0 to 180, not {angles}.")
    return tuple(curve)


@attrs.frozen
class PolarCurve:
    """Speeds at some angles off the wind, from 0 to 180, joined by straight lines.

    >>> PolarCurve({0: 0, 60: 0, 90: 6, 180: 4}).speed(75)
    3.0
    """

    points: tuple[tuple[float, float], ...] = attrs.field(converter=_as_points)

    def speed(self, angle_off: float) -> float:
        """Return the speed at an angle off the wind, on either tack."""
        angle = _either_tack(angle_off)
        for (start, before), (end, after) in pairwise(self.points):
            if angle < end:
                return before + (after - before) * (angle - start) / (end - start)
        return self.points[-1][1]


def _either_tack(angle: float) -> float:
    return abs((angle + 180) % 360 - 180)
