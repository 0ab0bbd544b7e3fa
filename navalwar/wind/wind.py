"""The wind at one moment, and how a heading lies to it."""

from __future__ import annotations

from typing import Literal

import attrs

from navalwar.geometry import TOLERANCE
from navalwar.wind.compass import WindError, compass_name, finite, parse_direction
from navalwar.wind.sailing import POINTS_OF_SAIL, SailTable


def as_knots(value: float) -> float:
    """Return a wind strength as a float, or refuse it."""
    knots = finite(value, "The wind's strength in knots")
    if knots < 0:
        raise WindError(f"The wind's strength must be 0 knots or more, not {knots:g}.")
    return knots


@attrs.frozen(repr=False)
class Wind:
    """A wind, named for where it comes from.

    >>> print(Wind("NW", 10).veered(45))
    N, 10 knots
    """

    #: Where it comes from, in degrees clockwise from north. A compass point is converted.
    direction: float = attrs.field(converter=parse_direction)
    #: Its strength now, with any gust.
    knots: float = attrs.field(converter=as_knots)
    #: How much of ``knots`` is a gust that will have passed by the next turn.
    gust: float = attrs.field(default=0.0, converter=as_knots, kw_only=True)

    @property
    def downwind(self) -> float:
        """The bearing that it blows towards."""
        return (self.direction + 180) % 360

    def angle_off(self, heading: float) -> float:
        """Return a heading's angle off the wind: 0 is head to wind, 180 dead before it."""
        return abs(self._off_the_bow(heading))

    def point_of_sail(self, heading: float, table: SailTable = POINTS_OF_SAIL) -> str:
        """Return the name of the band of ``table`` that a heading lies in."""
        return table.band(self.angle_off(heading)).name

    def tack(self, heading: float) -> Literal["port", "starboard"] | None:
        """Return the side that the wind comes over, or None if it is dead ahead or astern."""
        angle = self._off_the_bow(heading)
        if not TOLERANCE < abs(angle) < 180 - TOLERANCE:
            return None
        return "starboard" if angle > 0 else "port"

    def veered(self, degrees: float) -> Wind:
        """Return this wind shifted clockwise. A negative angle backs it."""
        return Wind(self.direction + degrees, self.knots, gust=self.gust)

    def _off_the_bow(self, heading: float) -> float:
        return (self.direction - heading + 180) % 360 - 180

    def __str__(self) -> str:
        if self.knots == 0:
            return "calm"
        strength = f"{round(self.knots, 1):g}"
        unit = "knot" if strength == "1" else "knots"
        gust = " in a gust" if self.gust else ""
        return f"{compass_name(self.direction)}, {strength} {unit}{gust}"

    def __repr__(self) -> str:
        gust = f", gust={self.gust}" if self.gust else ""
        return f"Wind(direction={self.direction}, knots={self.knots}{gust})"
