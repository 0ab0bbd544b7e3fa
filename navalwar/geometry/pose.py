"""Where a ship is and which way she points, and the moves that change it."""

from __future__ import annotations

import math
from typing import Protocol, TypeAlias

import attrs

from navalwar.geometry.angles import direction, heading_of, normal_heading, signed_angle
from navalwar.geometry.tolerance import TOLERANCE
from navalwar.values import unfrozen

#: A place on the table, as (x, y).
Point: TypeAlias = tuple[float, float]


class Located(Protocol):
    """Anything with an ``x`` and a ``y``: a pose, a hull, a ship."""

    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


@attrs.frozen
class Pose:
    """A place (x east, y north) and a heading in degrees clockwise from north.

    Every move returns a new pose. A positive angle is to starboard.

    >>> Pose(20, 20, 0).advance(4).pivot(90).advance(4)
    Pose(x=24.0, y=24.0, heading=90.0)
    """

    x: float
    y: float
    heading: float = attrs.field(default=0.0, converter=normal_heading)

    @property
    def point(self) -> Point:
        """The place alone."""
        return self.x, self.y

    def advance(self, distance: float) -> Pose:
        """Go straight ahead, or astern if the distance is negative."""
        east, north = direction(self.heading)
        return _pose(self.x + east * distance, self.y + north * distance, self.heading)

    def slide(self, distance: float, course: float) -> Pose:
        """Go along a compass course without turning, as a ship drifts."""
        east, north = direction(course)
        return _pose(self.x + east * distance, self.y + north * distance, self.heading)

    def offset(self, ahead: float = 0.0, starboard: float = 0.0) -> Pose:
        """Return the pose so far ahead and to starboard, on the same heading."""
        east, north = direction(self.heading)
        return _pose(
            self.x + (east * ahead + north * starboard),
            self.y + (north * ahead - east * starboard),
            self.heading,
        )

    def pivot(self, angle: float) -> Pose:
        """Turn on the spot."""
        return _pose(self.x, self.y, normal_heading(self.heading + angle))

    def facing(self, heading: float) -> Pose:
        """Turn on the spot to a compass heading."""
        return _pose(self.x, self.y, normal_heading(heading))

    def wheel(self, angle: float, about: Point) -> Pose:
        """Swing round a fixed point, as a line does about one end of its front."""
        sine, cosine = direction(angle)
        dx, dy = self.x - about[0], self.y - about[1]
        return _pose(
            about[0] + (dx * cosine + dy * sine),
            about[1] + (dy * cosine - dx * sine),
            normal_heading(self.heading + angle),
        )

    def turn(self, angle: float, radius: float) -> Pose:
        """Go ahead round a turning circle until the heading has changed by the angle.

        >>> Pose(0, 0, 0).turn(-90, radius=5)
        Pose(x=-5.0, y=5.0, heading=270.0)
        """
        return self.wheel(angle, self.offset(starboard=math.copysign(radius, angle)).point)

    def leg(self, distance: float, angle: float) -> Pose:
        """Go half the distance, pivot, and go the other half."""
        east, north = direction(self.heading)
        heading = normal_heading(self.heading + angle)
        then_east, then_north = direction(heading)
        half = distance / 2
        return _pose(
            self.x + (east + then_east) * half, self.y + (north + then_north) * half, heading
        )

    def distance_to(self, other: Located) -> float:
        """Return the range from centre to centre."""
        return math.hypot(other.x - self.x, other.y - self.y)

    def heading_to(self, other: Located) -> float:
        """Return the compass heading that points at another; our own, if she is just here."""
        dx, dy = other.x - self.x, other.y - self.y
        return heading_of(dx, dy) if math.hypot(dx, dy) > TOLERANCE else self.heading

    def bearing_to(self, other: Located) -> float:
        """Return another's angle off our bow, in (-180, 180]; 0 if she is just here.

        >>> Pose(20, 20, 90).bearing_to(Pose(30, 30))
        -45.0
        """
        dx, dy = other.x - self.x, other.y - self.y
        if math.hypot(dx, dy) <= TOLERANCE:
            return 0.0
        east, north = direction(self.heading)
        bearing = math.degrees(math.atan2(dx * north - dy * east, dx * east + dy * north))
        return bearing + 0.0 if bearing > -179.0 else signed_angle(bearing)

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """Return how far a point lies (ahead, to starboard). This undoes :meth:`offset`."""
        east, north = direction(self.heading)
        dx, dy = x - self.x, y - self.y
        return dx * east + dy * north, dx * north - dy * east

    def scaled(self, factor: float) -> Pose:
        """Return the same pose on a table that is ``factor`` times the size."""
        return _pose(self.x * factor, self.y * factor, self.heading)


_UnfrozenPose = unfrozen(Pose)


def _pose(x: float, y: float, heading: float) -> Pose:
    """Make a pose in half the time that the class takes. The heading must be normal already."""
    pose = _UnfrozenPose()
    pose.x, pose.y, pose.heading = x, y, heading
    pose.__class__ = Pose
    return pose  # type: ignore[no-any-return]
