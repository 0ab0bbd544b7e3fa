"""The rectangle that a ship or a base covers."""

from __future__ import annotations

import math
from typing import Literal, TypeAlias

import attrs

from navalwar.errors import did_you_mean
from navalwar.geometry._errors import GeometryError
from navalwar.geometry.angles import direction
from navalwar.geometry.pose import Point, Pose
from navalwar.geometry.tolerance import TOLERANCE

#: One of a hull's four edges. A base's front is its bow, and its rear its stern.
Side: TypeAlias = Literal["bow", "starboard", "stern", "port"]

#: The four edges, clockwise. Each faces 90 degrees further round than the one before.
SIDES: tuple[Side, ...] = ("bow", "starboard", "stern", "port")

#: A unit step with less than this along an axis is square to it, but for rounding.
PARALLEL = 1e-12


def side_number(side: Side) -> int:
    """Return the number of right angles from the bow, clockwise, to a side."""
    if side not in SIDES:
        raise GeometryError(f'A hull has no side "{side}". {did_you_mean(side, SIDES)}')
    return SIDES.index(side)


@attrs.frozen
class Hull:
    """A rectangle centred on a pose: ``length`` along the heading, ``beam`` across it.

    For a base, the length is its depth and the beam its frontage. Hulls that only touch
    do not overlap; a line that only touches a hull does meet it.

    >>> kaiser = Hull(Pose(20, 20, 0), length=2.5, beam=0.5)
    >>> kaiser.gap(kaiser.at(Pose(20, 27, 90)))
    5.5
    """

    pose: Pose
    length: float
    beam: float

    def __attrs_post_init__(self) -> None:
        if not (self.length >= 0 and self.beam >= 0):
            raise GeometryError(
                f"A hull's length and beam must be 0 or more, not {self.length} and {self.beam}."
            )

    @property
    def x(self) -> float:
        """How far east the centre is."""
        return self.pose.x

    @property
    def y(self) -> float:
        """How far north the centre is."""
        return self.pose.y

    @property
    def heading(self) -> float:
        """The way the bow points."""
        return self.pose.heading

    @property
    def radius(self) -> float:
        """The distance from the centre to a corner."""
        return math.hypot(self.length, self.beam) / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Port bow, starboard bow, starboard quarter, port quarter."""
        x, y = self.pose.x, self.pose.y
        east, north = direction(self.pose.heading)
        bow_x, bow_y = east * self.length / 2, north * self.length / 2
        side_x, side_y = north * self.beam / 2, -east * self.beam / 2
        return (
            (x + (bow_x - side_x), y + (bow_y - side_y)),
            (x + (bow_x + side_x), y + (bow_y + side_y)),
            (x - (bow_x - side_x), y - (bow_y - side_y)),
            (x - (bow_x + side_x), y - (bow_y + side_y)),
        )

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The box that just holds the hull: (west, south, east, north)."""
        x, y = self.pose.x, self.pose.y
        east, north = direction(self.pose.heading)
        wide = (abs(east) * self.length + abs(north) * self.beam) / 2
        tall = (abs(north) * self.length + abs(east) * self.beam) / 2
        return x - wide, y - tall, x + wide, y + tall

    def edge(self, side: Side) -> tuple[Point, Point]:
        """Return the two ends of an edge, clockwise round the hull."""
        number, corners = side_number(side), self.corners
        return corners[number], corners[(number + 1) % 4]

    def at(self, pose: Pose) -> Hull:
        """Return the same hull somewhere else."""
        return Hull(pose, self.length, self.beam)

    def zone(self, side: Side, depth: float, *, margin: float = 0.0) -> Hull:
        """Return the rectangle outside an edge: ``depth`` deep, and ``margin`` past each end.

        It faces away from the hull. Use it for a zone of control or a field of fire.
        """
        number = side_number(side)
        inside, along = (self.beam, self.length) if number % 2 else (self.length, self.beam)
        return Hull(
            self.pose.pivot(90 * number).advance((inside + depth) / 2), depth, along + 2 * margin
        )

    def _penetration(self, other: Hull, floor: float = -math.inf) -> float:
        """Return the least shift that would part two hulls: 0 if they touch, less if apart.

        :param floor: If the answer is below this, any number that is below it will do.
        """
        here, there = self.pose, other.pose
        dx, dy = there.x - here.x, there.y - here.y
        east, north = direction(here.heading)
        its_east, its_north = direction(there.heading)
        along = abs(east * its_east + north * its_north)
        across = abs(east * its_north - north * its_east)
        length, beam, its_length, its_beam = self.length, self.beam, other.length, other.beam
        abeam = (beam + its_length * across + its_beam * along) / 2 - abs(dx * north - dy * east)
        if abeam < floor:
            return abeam
        ahead = (length + its_length * along + its_beam * across) / 2 - abs(dx * east + dy * north)
        if ahead < floor:
            return ahead
        return min(
            ahead,
            abeam,
            (its_length + length * along + beam * across) / 2 - abs(dx * its_east + dy * its_north),
            (its_beam + length * across + beam * along) / 2 - abs(dx * its_north - dy * its_east),
        )

    def overlaps(self, other: Hull, allowance: float = 0.0) -> bool:
        """Say whether two hulls run into each other by more than the allowance."""
        slack = allowance + TOLERANCE
        return self._circles_within(other, 0.0) and self._penetration(other, slack) > slack

    def touches(self, other: Hull, within: float = 0.0) -> bool:
        """Say whether the gap is at most ``within``, corners included. Overlapping counts."""
        within += TOLERANCE
        if not self._circles_within(other, within):
            return False
        depth = self._penetration(other, -abs(within))
        return depth >= 0 or (depth >= -within and self.gap(other) <= within)

    def gap(self, other: Hull) -> float:
        """Return the distance between the nearest points, or 0 if the hulls meet."""
        if self._penetration(other, 0.0) >= 0:
            return 0.0
        return min(self._gap_to_corners(other), other._gap_to_corners(self))

    def clearance(self, x: float, y: float) -> float:
        """Return the distance from a point to the hull, or 0 if it is aboard."""
        ahead, starboard = self.pose.locate(x, y)
        ahead, starboard = abs(ahead) - self.length / 2, abs(starboard) - self.beam / 2
        return math.hypot(ahead if ahead > 0 else 0.0, starboard if starboard > 0 else 0.0)

    def contains(self, x: float, y: float) -> bool:
        """Say whether a point is in the hull or on its edge."""
        return self.clearance(x, y) <= TOLERANCE

    def overlaps_disc(self, x: float, y: float, radius: float, allowance: float = 0.0) -> bool:
        """Say whether a disc runs into the hull by more than the allowance."""
        ahead, starboard = self.pose.locate(x, y)
        ahead, starboard = abs(ahead) - self.length / 2, abs(starboard) - self.beam / 2
        outside = math.hypot(ahead, starboard) if ahead > 0 < starboard else max(ahead, starboard)
        return radius - outside > allowance + TOLERANCE

    def crosses(self, x0: float, y0: float, x1: float, y1: float, *, grazing: bool = True) -> bool:
        """Say whether a segment meets the hull. With ``grazing=False`` a touch is not enough."""
        margin = TOLERANCE if grazing else -TOLERANCE
        return self._entry(x0, y0, x1 - x0, y1 - y0, 1.0, margin) is not None

    def ray_distance(self, origin: Pose) -> float | None:
        """Return how far ahead of a pose the hull begins, or None if that line misses it."""
        east, north = direction(origin.heading)
        near = self._entry(origin.x, origin.y, east, north, math.inf, TOLERANCE)
        if near is None:
            return None
        exact = self._entry(origin.x, origin.y, east, north, math.inf, 0.0)
        return near if exact is None else exact

    def _entry(
        self, x: float, y: float, dx: float, dy: float, steps: float, margin: float
    ) -> float | None:
        """Return after how many steps of (dx, dy) a point is in the hull grown by a margin."""
        pose = self.pose
        east, north = direction(pose.heading)
        x, y = x - pose.x, y - pose.y
        first, last = 0.0, steps
        for start, step, half in (
            (x * north - y * east, dx * north - dy * east, self.beam / 2 + margin),
            (x * east + y * north, dx * east + dy * north, self.length / 2 + margin),
        ):
            if step < 0:
                start, step = -start, -step
            if step < PARALLEL:
                if abs(start) > half:
                    return None
                continue
            if (enters := (-half - start) / step) > first:
                first = enters
            if (leaves := (half - start) / step) < last:
                last = leaves
            if first > last:
                return None
        return first

    def _circles_within(self, other: Hull, gap: float) -> bool:
        here, there = self.pose, other.pose
        reach = (math.hypot(self.length, self.beam) + math.hypot(other.length, other.beam)) / 2
        return math.hypot(there.x - here.x, there.y - here.y) <= reach + gap

    def _gap_to_corners(self, other: Hull) -> float:
        pose, length, beam = self.pose, self.length / 2, self.beam / 2
        east, north = direction(pose.heading)
        least = math.inf
        for x, y in other.corners:
            x, y = x - pose.x, y - pose.y
            ahead, abeam = abs(x * east + y * north) - length, abs(x * north - y * east) - beam
            gap = math.hypot(ahead if ahead > 0 else 0.0, abeam if abeam > 0 else 0.0)
            if gap < least:
                least = gap
        return least
