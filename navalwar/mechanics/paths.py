"""The path of one base over the table, in straight legs, and what lies across it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from navalwar.geometry import Contact, Hull, Pose, Sea, sweep, sweep_disc

__all__ = ["Path"]


def near_line(start: Pose, end: Pose, x: float, y: float, reach: float) -> bool:
    """Say whether a point is within reach of the straight line between two places."""
    dx, dy, x, y = end.x - start.x, end.y - start.y, x - start.x, y - start.y
    share = (x * dx + y * dy) / (dx * dx + dy * dy or 1.0)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return math.hypot(share * dx - x, share * dy - y) <= reach


class Path:
    """The poses that a base's centre passes through. Only the circle inside the base needs room.

    :param rigid: The path is one slide without turning, so terrain stops the whole base.

    >>> path = Path(Hull(Pose(0, 0), 2, 2), [Pose(0, 0), Pose(0, 3), Pose(4, 3)])
    >>> path.length, path.blocker({"wreck": Hull(Pose(3, 3), 1, 1)}, gap=0)
    (7.0, 'wreck')
    """

    __slots__ = ("base", "end", "legs", "length", "poses", "rigid", "start")

    def __init__(self, base: Hull, poses: Sequence[Pose], *, rigid: bool = False) -> None:
        self.base, self.poses, self.rigid = base, poses, rigid
        self.start, self.end = poses[0], poses[-1]
        #: Where each leg begins, its length and its compass course.
        self.legs, self.length = [], 0.0
        for start, end in pairwise(poses):
            self.legs.append((start, distance := start.distance_to(end), start.heading_to(end)))
            self.length += distance

    def after(self, distance: float) -> Hull:
        """Return the base when it has gone so far, facing the way that it goes."""
        for leg in self.legs:
            start, length, course = leg
            if distance <= length or leg is self.legs[-1]:
                break
            distance -= length
        return self.base.at(start.facing(course).advance(distance))

    def blocker(self, hulls: Mapping[str, Hull], gap: float) -> str | None:
        """Name the first of some hulls that it runs into by more than the gap."""
        radius = self.base.beam / 2
        for start, distance, course in self.legs if hulls else ():
            if met := sweep_disc(start, radius, distance, hulls, course=course, allowance=gap):
                return met.key
        return None

    def enters(self, zone: Hull, gap: float) -> bool:
        """Say whether it starts in a zone, or runs into it, by more than the gap."""
        if not self._passes_within(zone.pose, self.base.beam / 2 + zone.radius):
            return False
        within = zone.overlaps_disc(self.start.x, self.start.y, self.base.beam / 2, gap)
        return within or self.blocker({"zone": zone}, gap) is not None

    def _passes_within(self, point: Pose, reach: float) -> bool:
        if self.start.distance_to(point) > self.length + reach:
            return False
        return any(near_line(a, b, point.x, point.y, reach) for a, b in pairwise(self.poses))

    def until(self, sea: Sea, kinds: tuple[str, ...]) -> Path:
        """Return it as far as the first terrain of these kinds: itself, if it meets none."""
        met: Contact[str] | None
        for number, (start, far, course) in enumerate(self.legs, 1):
            if self.rigid:
                met = sweep(self.base, far, course=course, sea=sea, kinds=kinds, edge=False)
            else:
                radius = self.base.beam / 2
                met = sweep_disc(
                    start, radius, far, course=course, sea=sea, kinds=kinds, edge=False
                )
            if met:
                poses = [*self.poses[:number], met.pose.facing(self.end.heading)]
                return Path(self.base, poses, rigid=self.rigid)
        return self

    def touches(self, sea: Sea, kinds: tuple[str, ...], gap: float) -> bool:
        """Say whether it starts or ends touching terrain of these kinds, or meets any between."""
        ends = self.base, self.base.at(self.end)
        return (
            any(sea.touches(end, kinds, gap) for end in ends) or self.until(sea, kinds) is not self
        )

    def on_table(self, sea: Sea, gap: float) -> bool:
        """Say whether it turns every corner on the table, and ends with the whole base there."""
        radius, corners = self.base.beam / 2, self.poses[1:-1]
        return sea.holds(self.base.at(self.end), gap) and all(
            sea.holds_disc(corner.x, corner.y, radius, gap) for corner in corners
        )
