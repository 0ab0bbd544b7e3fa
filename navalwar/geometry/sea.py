"""The table: a rectangle of water with land, shoals and rocks on it."""

from __future__ import annotations

import functools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import attrs

from navalwar.errors import did_you_mean
from navalwar.geometry._errors import GeometryError, require_positive
from navalwar.geometry.angles import heading_of
from navalwar.geometry.hull import Hull
from navalwar.geometry.pose import Point, Pose
from navalwar.geometry.tolerance import TOLERANCE

if TYPE_CHECKING:
    import shapely

#: Every kind of terrain.
TERRAIN_KINDS: tuple[str, ...] = ("land", "shoal", "rocks")

#: (west, south, east, north)
Box: TypeAlias = tuple[float, float, float, float]

#: One edge of an outline: its box, its two ends, and itself as a hull of no beam.
_Shore: TypeAlias = tuple[Box, Point, Point, Hull]


def box_around(x0: float, y0: float, x1: float, y1: float, margin: float) -> Box:
    """Return the box that holds two points with a margin all round."""
    if x0 > x1:
        x0, x1 = x1, x0
    if y0 > y1:
        y0, y1 = y1, y0
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin


def _bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _outline(points: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    try:
        return tuple((float(x), float(y)) for x, y in points)
    except (TypeError, ValueError) as error:
        raise GeometryError(f"An outline must be a list of (x, y) points: {error}.") from error


def _features(terrain: Iterable[Terrain]) -> tuple[Terrain, ...]:
    return tuple(terrain)


def _check_kind(kind: str) -> None:
    if kind not in TERRAIN_KINDS:
        raise GeometryError(f'There is no terrain "{kind}". {did_you_mean(kind, TERRAIN_KINDS)}')


@attrs.frozen
class Terrain:
    """A polygon of ``"land"``, ``"shoal"`` or ``"rocks"``. Its border belongs to it.

    The outline may run either way round and need not be convex, but must not cross itself.
    """

    kind: str
    outline: tuple[tuple[float, float], ...] = attrs.field(converter=_outline)

    def __attrs_post_init__(self) -> None:
        _check_kind(self.kind)
        if len(set(self.outline)) < 3:
            raise GeometryError(f"An outline of {self.kind} needs at least 3 different points.")
        for point in self.outline:
            if not all(map(math.isfinite, point)):
                raise GeometryError(f"An outline of {self.kind} needs finite points, not {point}.")

    @functools.cached_property
    def bounds(self) -> Box:
        """The box that just holds the outline: (west, south, east, north)."""
        return _bounds(self.outline)

    @functools.cached_property
    def _polygon(self) -> shapely.Polygon:
        """For what is asked seldom. What a move or a shot asks is quicker in plain arithmetic."""
        import shapely

        return shapely.Polygon(self.outline)

    @functools.cached_property
    def _stretches(self) -> tuple[tuple[Box, tuple[_Shore, ...]], ...]:
        """The edges, clockwise, in boxed runs, so that a search skips most of a long coast."""
        points = self.outline
        ends = [(a, b) for a, b in zip(points, points[1:] + points[:1], strict=True) if a != b]
        if self._polygon.exterior.is_ccw:
            ends = [(b, a) for a, b in reversed(ends)]
        shores = []
        for a, b in ends:
            heading = heading_of(b[0] - a[0], b[1] - a[1])
            middle = Pose((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, heading)
            shores.append((_bounds((a, b)), a, b, Hull(middle, math.dist(a, b), 0.0)))
        size = max(6, math.isqrt(len(shores)))
        runs = [tuple(shores[start : start + size]) for start in range(0, len(shores), size)]
        return tuple((_bounds(end for shore in run for end in shore[1:3]), run) for run in runs)

    def scaled(self, factor: float) -> Terrain:
        """Return the same feature on a table that is ``factor`` times the size."""
        require_positive("A scale factor", factor)
        return Terrain(self.kind, [(x * factor, y * factor) for x, y in self.outline])

    def shores(self, box: Box) -> list[Hull]:
        """Return the edges that may enter a box, as hulls of no beam with the water to port."""
        return [shore[3] for shore in self._shores(*box)]

    def contains(self, x: float, y: float) -> bool:
        """Say whether a point is in the feature or on its border."""
        west, south, east, north = self.bounds
        if not (west - TOLERANCE <= x <= east + TOLERANCE):
            return False
        if not (south - TOLERANCE <= y <= north + TOLERANCE):
            return False
        return self._encloses(x, y) or any(
            shore.contains(x, y) for shore in self.shores(box_around(x, y, x, y, TOLERANCE))
        )

    def crosses(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Say whether a segment meets the feature, if only at its border."""
        for shore in self._shores(*box_around(x0, y0, x1, y1, TOLERANCE)):
            if shore[3].crosses(x0, y0, x1, y1):
                return True
        return self._encloses(x0, y0)

    def clearance(self, x: float, y: float) -> float:
        """Return the distance from a point to the feature, or 0 if it is inside."""
        import shapely

        return float(self._polygon.distance(shapely.Point(x, y)))

    def overlaps(self, hull: Hull, allowance: float = 0.0) -> bool:
        """Say whether a hull runs into the feature by more than the allowance."""
        for shore in self._shores(*hull.bounds):
            if hull.overlaps(shore[3], allowance):
                return True
        return self._encloses(hull.pose.x, hull.pose.y)

    def touches(self, hull: Hull, within: float = 0.0) -> bool:
        """Say whether a hull is at most ``within`` from the feature. Overlapping counts."""
        for shore in self._shores(*box_around(*hull.bounds, within + TOLERANCE)):
            if hull.touches(shore[3], within):
                return True
        return self._encloses(hull.pose.x, hull.pose.y)

    def overlaps_disc(self, x: float, y: float, radius: float, allowance: float = 0.0) -> bool:
        """Say whether a disc runs into the feature by more than the allowance."""
        for shore in self._shores(x - radius, y - radius, x + radius, y + radius):
            if shore[3].overlaps_disc(x, y, radius, allowance):
                return True
        return self._encloses(x, y)

    def _shores(self, west: float, south: float, east: float, north: float) -> list[_Shore]:
        box = self.bounds
        if box[0] > east or box[2] < west or box[1] > north or box[3] < south:
            return []
        return [
            shore
            for box, run in self._stretches
            if box[0] <= east and box[2] >= west and box[1] <= north and box[3] >= south
            for shore in run
            if (b := shore[0])[0] <= east and b[2] >= west and b[1] <= north and b[3] >= south
        ]

    def _encloses(self, x: float, y: float) -> bool:
        """Count the edges due east of a point. On the border either answer may come."""
        west, south, east, north = self.bounds
        if not (west <= x <= east and south <= y <= north):
            return False
        inside = False
        for _, (x0, y0), (x1, y1), _ in self._shores(x, y, east, y):
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                inside = not inside
        return inside


@attrs.frozen
class Sea:
    """A table with its origin at the south-west corner, in any one unit.

    Wherever ``kinds`` is taken, it names the terrain that counts; by default all of it does.

    >>> sea = Sea(60, 40, [Terrain("shoal", [(10, 0), (30, 0), (30, 10), (10, 10)])])
    >>> sea.kinds_at(20, 5), sea.clearance(20, 14), sea.clearance(20, 14, ["land"])
    (('shoal',), 4.0, inf)
    """

    width: float
    height: float
    terrain: tuple[Terrain, ...] = attrs.field(default=(), converter=_features)

    def __attrs_post_init__(self) -> None:
        require_positive("A sea's width", self.width)
        require_positive("A sea's height", self.height)

    @functools.cached_property
    def _by_kinds(self) -> dict[tuple[str, ...], tuple[Terrain, ...]]:
        return {}

    def features(self, kinds: Collection[str] = TERRAIN_KINDS) -> tuple[Terrain, ...]:
        """Return the terrain of some kinds, in the order it was given."""
        wanted = (kinds,) if isinstance(kinds, str) else tuple(kinds)
        found = self._by_kinds.get(wanted)
        if found is None:
            for kind in wanted:
                _check_kind(kind)
            found = self._by_kinds[wanted] = tuple(t for t in self.terrain if t.kind in wanted)
        return found

    def scaled(self, factor: float) -> Sea:
        """Return the same sea at ``factor`` times the size."""
        require_positive("A scale factor", factor)
        features = [feature.scaled(factor) for feature in self.terrain]
        return Sea(self.width * factor, self.height * factor, features)

    def contains(self, x: float, y: float) -> bool:
        """Say whether a point is on the table or on its edge, whatever terrain is there."""
        return (
            -TOLERANCE <= x <= self.width + TOLERANCE and -TOLERANCE <= y <= self.height + TOLERANCE
        )

    def edge_clearance(self, x: float, y: float) -> float:
        """Return the distance from a point to the nearest table edge; negative if it is off."""
        return min(x, y, self.width - x, self.height - y)

    def holds(self, hull: Hull, allowance: float = 0.0) -> bool:
        """Say whether a whole hull is on the table, but for the allowance."""
        west, south, east, north = hull.bounds
        return min(west, south, self.width - east, self.height - north) >= -allowance - TOLERANCE

    def holds_disc(self, x: float, y: float, radius: float, allowance: float = 0.0) -> bool:
        """Say whether a whole disc is on the table, but for the allowance."""
        return self.edge_clearance(x, y) >= radius - allowance - TOLERANCE

    def kinds_at(self, x: float, y: float) -> tuple[str, ...]:
        """Return the kinds of terrain at a point, sorted. Open water has none."""
        return tuple(sorted({t.kind for t in self.terrain if t.contains(x, y)}))

    def crosses(
        self, x0: float, y0: float, x1: float, y1: float, kinds: Collection[str] = TERRAIN_KINDS
    ) -> bool:
        """Say whether a segment meets terrain, if only at its border."""
        features = self.features(kinds)
        return bool(features) and any(feature.crosses(x0, y0, x1, y1) for feature in features)

    def clearance(self, x: float, y: float, kinds: Collection[str] = TERRAIN_KINDS) -> float:
        """Return the distance from a point to terrain: 0 inside it, infinite if there is none."""
        return min((feature.clearance(x, y) for feature in self.features(kinds)), default=math.inf)

    def grounds(
        self, hull: Hull, kinds: Collection[str] = TERRAIN_KINDS, allowance: float = 0.0
    ) -> bool:
        """Say whether a hull runs into terrain by more than the allowance."""
        return any(feature.overlaps(hull, allowance) for feature in self.features(kinds))

    def grounds_disc(
        self,
        x: float,
        y: float,
        radius: float,
        kinds: Collection[str] = TERRAIN_KINDS,
        allowance: float = 0.0,
    ) -> bool:
        """Say whether a disc runs into terrain by more than the allowance."""
        return any(t.overlaps_disc(x, y, radius, allowance) for t in self.features(kinds))

    def touches(
        self, hull: Hull, kinds: Collection[str] = TERRAIN_KINDS, within: float = 0.0
    ) -> bool:
        """Say whether a hull is at most ``within`` from terrain. Overlapping counts."""
        return any(feature.touches(hull, within) for feature in self.features(kinds))
