"""Laying hulls and discs out on a measured table, each near where the scenario puts it.

>>> wanted = [Berth(Pose(10, 10, 0), length=4, beam=1), Berth(Pose(10, 7, 0), length=4, beam=1)]
>>> [pose.point for pose in clear_poses(Sea(20, 20), wanted)]
[(10, 10), (10.0, 6.0)]
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import attrs

from navalwar.errors import ScenarioError
from navalwar.geometry import TERRAIN_KINDS, Hull, Pose, Sea, SpatialIndex, less_than

__all__ = ["Berth", "clear_poses"]

_COURSES = 32  # tried at each distance
_WIDENING = 0.08  # far from home, each ring is this much wider than the last


@attrs.frozen
class Berth:
    """A place that is wanted, and the shape that must fit there, in the table's unit."""

    pose: Pose
    length: float
    #: None for a disc, whose diameter is ``length``.
    beam: float | None = None
    #: The kinds of terrain that it must be clear of.
    avoids: tuple[str, ...] = attrs.field(default=TERRAIN_KINDS, kw_only=True)
    #: What an error about it begins with, such as ``Ship.where``.
    where: str = attrs.field(default="a piece", kw_only=True)

    @property
    def radius(self) -> float:
        """The distance from the centre to the farthest point."""
        return math.hypot(self.length, self.beam or 0.0) / 2


def clear_poses(sea: Sea, berths: Iterable[Berth], *, gap: float = 0.0) -> list[Pose]:
    """Return a pose for each berth, so that no shape overlaps another, terrain or the edge.

    Shapes that fit where they are wanted stay there, earlier ones first. Each of the rest keeps
    its heading and takes the nearest clear place. Of places as near it takes the one most astern,
    then the one farther from the table's centre, so a mirrored table is laid out mirrored.

    :param gap: The least open water between two shapes.
    :raises ScenarioError: If there is no room for one.
    """
    wanted = list(berths)
    if not wanted:
        return []
    table = _Table(sea, gap, max(berth.radius for berth in wanted))
    stayed = [table.take(berth) for berth in wanted]
    return [
        berth.pose if stays else table.take_nearest(berth)
        for berth, stays in zip(wanted, stayed, strict=True)
    ]


class _Table:
    """The sea, and the shapes on it so far."""

    def __init__(self, sea: Sea, gap: float, widest: float) -> None:
        self.sea, self.gap, self.widest = sea, gap, widest
        self.taken: list[Berth] = []
        self.index: SpatialIndex[int] = SpatialIndex(4 * widest + gap or 1.0)

    def take(self, berth: Berth) -> bool:
        """Put a shape down if it fits, and say whether it did."""
        x, y = berth.pose.point
        if not self.sea.contains(x, y):
            return False
        near = self.index.near(x, y, berth.radius + self.widest + self.gap)
        if any(_crowds(berth, self.taken[n], self.gap) for n in near) or not self._floats(berth):
            return False
        self.index.put(len(self.taken), x, y)
        self.taken.append(berth)
        return True

    def take_nearest(self, berth: Berth) -> Pose:
        for pose in self._outwards(berth):
            if self.take(attrs.evolve(berth, pose=pose)):
                return pose
        raise ScenarioError(f"{berth.where}: the sea has no room left for her at this scale.")

    def _floats(self, berth: Berth) -> bool:
        sea, (x, y) = self.sea, berth.pose.point
        if berth.beam is None:
            radius = berth.radius
            return sea.holds_disc(x, y, radius) and not sea.grounds_disc(x, y, radius, berth.avoids)
        hull = Hull(berth.pose, berth.length, berth.beam)
        return sea.holds(hull) and not sea.grounds(hull, berth.avoids)

    def _outwards(self, berth: Berth) -> Iterator[Pose]:
        """Yield places on ever wider rings round a berth, until they have left the table."""
        home, width, height = berth.pose, self.sea.width, self.sea.height
        centre = Pose(width / 2, height / 2)
        farthest = home.distance_to(centre) + math.hypot(width, height) / 2
        least_step = max(min(berth.length, berth.beam or berth.length) / 4, farthest * 1e-6)
        outboard = -1 if home.locate(centre.x, centre.y)[1] > 0 else 1
        turns = [180 - 360 * n / _COURSES for n in range(_COURSES // 2 + 1)]
        courses = dict.fromkeys(
            turn * side % 360 for turn in turns for side in (outboard, -outboard)
        )
        distance = least_step
        while distance <= farthest:
            for course in courses:
                yield home.slide(distance, home.heading + course)
            distance += max(least_step, distance * _WIDENING)


def _crowds(one: Berth, other: Berth, gap: float) -> bool:
    """Say whether two shapes overlap, or have less than the gap between them."""
    if one.beam is None:
        one, other = other, one
    if one.beam is None:
        return less_than(one.pose.distance_to(other.pose), one.radius + other.radius + gap)
    hull = Hull(one.pose, one.length, one.beam)
    if other.beam is None:
        return hull.overlaps_disc(other.pose.x, other.pose.y, other.radius + gap)
    its = Hull(other.pose, other.length, other.beam)
    return hull.overlaps(its) or (gap > 0 and less_than(hull.gap(its), gap))
