"""A bounded map of hexes, with its terrain."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

import attrs

from navalwar.geometry._errors import GeometryError
from navalwar.geometry.hexes import Hex, require_choice
from navalwar.geometry.hexgrid import PITCH, HexGrid, Lettering
from navalwar.geometry.pose import Pose
from navalwar.geometry.sea import Sea
from navalwar.geometry.tolerance import TOLERANCE

HexTerrain = Literal["sea", "land", "shoal", "rocks"]

#: Where kinds overlap, the later one counts.
_KINDS: tuple[HexTerrain, ...] = ("shoal", "rocks", "land")
_MOST_HEXES = 250_000


def _as_hexes(hexes: Iterable[Hex]) -> tuple[Hex, ...]:
    return tuple(dict.fromkeys(Hex(*hex_) for hex_ in hexes))


def _as_size(size: tuple[float, float] | None) -> tuple[float, float] | None:
    return None if size is None else (float(size[0]), float(size[1]))


@attrs.frozen(repr=False)
class HexMap:
    """The hexes of a grid that are in play. Each is open sea unless it is listed as terrain.

    >>> chart = HexMap.rectangle(HexGrid(1000), rows=range(10, 30), columns=range(1, 24))
    >>> chart = chart.with_terrain("land", ["1001", "1002"])
    >>> len(chart), chart.terrain(chart.parse("1002")), chart.terrain(chart.parse("1003"))
    (460, 'land', 'sea')
    """

    grid: HexGrid
    hexes: tuple[Hex, ...] = attrs.field(converter=_as_hexes)
    land: tuple[Hex, ...] = attrs.field(default=(), converter=_as_hexes, kw_only=True)
    shoal: tuple[Hex, ...] = attrs.field(default=(), converter=_as_hexes, kw_only=True)
    rocks: tuple[Hex, ...] = attrs.field(default=(), converter=_as_hexes, kw_only=True)
    #: The width and height of the sea that the map stands for, if it was made from one.
    size: tuple[float, float] | None = attrs.field(default=None, converter=_as_size, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.hexes:
            raise GeometryError("A map needs at least one hex.")
        known = set(self.hexes)
        for hex_ in self.land + self.shoal + self.rocks:
            if hex_ not in known:
                raise self._off_the_map(hex_)

    @classmethod
    def rectangle(cls, grid: HexGrid, rows: int | range, columns: int | range) -> HexMap:
        """Return an open sea, row by row. A count of rows or columns numbers them from 1."""
        rows, columns = (range(1, n + 1) if isinstance(n, int) else n for n in (rows, columns))
        return cls(grid, [grid.from_offset(row, column) for row in rows for column in columns])

    @classmethod
    def from_sea(
        cls,
        sea: Sea,
        hex_width: float,
        layout: Literal["pointy", "flat"] = "pointy",
        *,
        shifted: Literal["odd", "even"] = "odd",
        label_first: Literal["row", "column"] = "row",
        label_letters: Lettering | None = None,
    ) -> HexMap:
        """Cover a sea with hexes, numbered from row 1, column 1 in the north-west.

        Each hex takes the terrain at its :meth:`centre`: land before rocks, rocks before shoal.
        """
        grid = HexGrid(hex_width, layout, shifted=shifted, label_first=label_first)
        # The first centres lie half a pitch in from one edge, and a quarter or three quarters of
        # a hex in from the other. Row 0 and column 0 lie outside.
        outside = 0.75 if shifted == "odd" else 0.25
        if layout == "pointy":
            across, down, west, north = 1.0, PITCH, outside, PITCH / 2
        else:
            across, down, west, north = PITCH, 1.0, PITCH / 2, outside
        columns = max(1, math.ceil(sea.width / (across * hex_width) - TOLERANCE))
        rows = max(1, math.ceil(sea.height / (down * hex_width) - TOLERANCE))
        if rows * columns > _MOST_HEXES:
            raise GeometryError(
                f"A sea of {sea.width:,.0f} by {sea.height:,.0f} takes {rows * columns:,} hexes "
                f"{hex_width:g} wide, which is over the limit of {_MOST_HEXES:,}."
            )
        grid = attrs.evolve(
            grid,
            origin=(-west * hex_width, sea.height + north * hex_width),
            label_digits=max(2, len(str(max(rows, columns)))),
            label_letters=label_letters,
        )
        chart = attrs.evolve(cls.rectangle(grid, rows, columns), size=(sea.width, sea.height))
        return chart._with_terrain_of(sea) if sea.terrain else chart

    def _with_terrain_of(self, sea: Sea) -> HexMap:
        import shapely

        centres = shapely.STRtree(shapely.points([self.centre(hex_) for hex_ in self.hexes]))
        chart = self
        for kind in _KINDS:
            if polygons := [feature._polygon for feature in sea.features(kind)]:
                _, covered = centres.query(polygons, "dwithin", distance=TOLERANCE)
                chart = chart.with_terrain(kind, [self.hexes[index] for index in covered])
        return chart

    def with_terrain(self, kind: HexTerrain, hexes: Iterable[Hex | str]) -> HexMap:
        """Return this map with some hexes, given as hexes or labels, changed to one kind."""
        require_choice(kind, "Terrain", ("sea", *_KINDS))
        terrain = dict(self._terrain)
        for place in hexes:
            hex_ = self.parse(place) if isinstance(place, str) else place
            if hex_ not in terrain:
                raise self._off_the_map(hex_)
            terrain[hex_] = kind
        shoal, rocks, land = ([h for h in self.hexes if terrain[h] == each] for each in _KINDS)
        return attrs.evolve(self, land=land, shoal=shoal, rocks=rocks)

    @cached_property
    def _terrain(self) -> dict[Hex, HexTerrain]:
        terrain: dict[Hex, HexTerrain] = dict.fromkeys(self.hexes, "sea")
        for kind, hexes in zip(_KINDS, (self.shoal, self.rocks, self.land), strict=True):
            terrain.update(dict.fromkeys(hexes, kind))
        return terrain

    @cached_property
    def open_sea(self) -> frozenset[Hex]:
        """The hexes that hold no land, shoal or rocks."""
        return frozenset(hex_ for hex_, kind in self._terrain.items() if kind == "sea")

    @cached_property
    def water(self) -> frozenset[Hex]:
        """The open sea and the shoals."""
        return frozenset(hex_ for hex_, kind in self._terrain.items() if kind in ("sea", "shoal"))

    def __contains__(self, hex_: object) -> bool:
        return hex_ in self._terrain

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.hexes)

    def __len__(self) -> int:
        return len(self.hexes)

    def __repr__(self) -> str:
        return f"<HexMap of {len(self)} {self.grid.layout} hexes, {self.grid.width:g} wide>"

    def terrain(self, hex_: Hex) -> HexTerrain:
        """Return what a hex holds. A hex off the map is an error."""
        try:
            return self._terrain[hex_]
        except KeyError:
            raise self._off_the_map(hex_) from None

    def neighbours(self, hex_: Hex) -> tuple[Hex, ...]:
        """Return the adjacent hexes that are on the map, in order of facing."""
        return tuple([each for each in hex_.neighbours() if each in self._terrain])

    def centre(self, hex_: Hex) -> tuple[float, float]:
        """Return a hex's centre. One that overhangs the map's sea is brought to its edge."""
        x, y = self.grid.centre(hex_)
        if self.size is None:
            return x, y
        return min(max(x, 0.0), self.size[0]), min(max(y, 0.0), self.size[1])

    def pose(self, hex_: Hex, facing: int) -> Pose:
        """Return the pose at the true centre of a hex, on the map or off it."""
        if (pose := self._poses.get(key := (hex_, facing))) is None:
            pose = self._poses[key] = Pose(*self.grid.centre(hex_), self.grid.bearing(facing))
        return pose

    @cached_property
    def _poses(self) -> dict[tuple[Hex, int], Pose]:
        return {}

    def nearest(self, x: float, y: float) -> Hex:
        """Return the map's hex whose centre is nearest a point, which may lie off the map."""
        hex_ = self.grid.hex_at(x, y)
        if hex_ in self._terrain:
            return hex_
        gaps = [math.dist(self.grid.centre(each), (x, y)) for each in self.hexes]
        least = min(gaps) + TOLERANCE
        return next(each for each, gap in zip(self.hexes, gaps, strict=True) if gap <= least)

    def label(self, hex_: Hex) -> str:
        """Return a hex's printed label."""
        return self.grid.label(hex_)

    def parse(self, label: str) -> Hex:
        """Return the hex that a label names. One off the map is an error."""
        hex_ = self.grid.parse(label)
        if hex_ not in self._terrain:
            raise self._off_the_map(hex_)
        return hex_

    def _off_the_map(self, hex_: Hex) -> GeometryError:
        row, column = self.grid.offset(hex_)
        return GeometryError(f"The hex in row {row}, column {column} is off the map.")
