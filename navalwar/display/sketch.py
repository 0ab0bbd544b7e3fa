"""Draws bare geometry and wind values, for an author who is debugging a rule."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping

from navalwar.display import chart, shapes
from navalwar.display.shapes import FAINT, INK, SIDES, Point, Shape
from navalwar.display.svg import DisplayError, Sheet, moved, paint
from navalwar.geometry import (
    Arc,
    Contact,
    Hex,
    HexGrid,
    HexMap,
    HexPose,
    Hull,
    Pose,
    Route,
    Sea,
    Terrain,
    Track,
)
from navalwar.wind import PolarCurve, SailTable, Wind

_VALUES = (
    Arc, Contact, Hex, HexGrid, HexMap, HexPose, Hull, PolarCurve, Pose, Route, SailTable, Sea,
    Terrain, Track, Wind,
)  # fmt: skip
_DART = "M0-10L5.5 7 0 3.5-5.5 7Z"
_ORIGIN = Pose(0, 0)


def flatten(
    thing: object, also: tuple[type, ...] = (), name: str = ""
) -> Iterator[tuple[str, object]]:
    """Yield each drawable value in nested collections, with the name that a dict gave it."""
    if isinstance(thing, _VALUES + also):
        yield name, thing
    elif isinstance(thing, tuple) and [isinstance(n, int | float) for n in thing] == [True, True]:
        if not all(map(math.isfinite, thing)):
            raise DisplayError(f"Cannot draw the point {thing}: its numbers must be finite.")
        yield name, thing
    elif isinstance(thing, Mapping):
        for key, value in thing.items():
            yield from flatten(value, also, key) if isinstance(key, str) else flatten(key, also)
    elif isinstance(thing, Iterable) and not isinstance(thing, str | bytes):
        for place, part in enumerate(thing):
            yield from flatten(part, also, "" if place else name)
    else:
        hint = " For a scenario, draw load_scenario(name)." if isinstance(thing, str) else ""
        raise DisplayError(
            f"Cannot draw {thing!r:.60}: give a Battle, a Record, a Scenario, or values from "
            f"navalwar.geometry and navalwar.wind.{hint}"
        )


class Sketch:
    """Values in one unit. Hexes lie on the grid among them, and an arc on the ship before it."""

    def __init__(self, values: list[tuple[str, object]], grid: HexGrid | None = None) -> None:
        self.values = values
        things = [thing for _, thing in values]
        grids = [t.grid if isinstance(t, HexMap) else t for t in things]
        self.grid = next((g for g in grids if isinstance(g, HexGrid)), grid or HexGrid())
        self.wind = next((thing for thing in things if isinstance(thing, Wind)), None)
        self._needs_grid = grid is None and not any(isinstance(t, HexMap) for t in things)

    def extent(self) -> list[Point]:
        points = [point for _, thing in self.values for point in self._points(thing)]
        for ship, _ in self._arcs():
            reach = self._reach(ship)
            points += [(ship.x - reach, ship.y - reach), (ship.x + reach, ship.y + reach)]
        return points

    def _points(self, thing: object) -> Iterable[Point]:
        match thing:
            case Sea():
                return [(0, 0), (thing.width, thing.height)]
            case Terrain():
                return thing.outline
            case HexMap():
                return [point for one in thing.hexes for point in thing.grid.corners(one)]
            case HexGrid() if len(self.values) == 1:
                return [thing.centre(thing.from_offset(*at)) for at in ((1, 1), (6, 9))]
            case Hull():
                return thing.corners
            case Pose() | Contact():
                return [self._pose(thing).point]
            case Track():
                return [mark.point for mark in thing.marks]
            case Hex():
                return self.grid.corners(thing)
            case HexPose():
                return self.grid.corners(thing.hex)
            case Route():
                return [point for step in thing.path for point in self._points(step)]
            case SailTable() | PolarCurve():
                top = max(thing.speed(angle) for angle in range(181)) or 1
                return [(-top, -top), (top, top)]
            case (int() | float() as x, int() | float() as y):
                return [(x, y)]
        return []

    def _pose(self, thing: object) -> Pose:
        match thing:
            case Pose():
                return thing
            case Hull() | Contact():
                return thing.pose
            case HexPose():
                return Pose(*self.grid.centre(thing.hex), self.grid.bearing(thing.facing))
        west, south, east, north = shapes.bounds(list(self._points(thing)) or [(0, 0)])
        return Pose((west + east) / 2, (south + north) / 2)

    def _arcs(self) -> Iterator[tuple[Pose, Arc]]:
        ship = _ORIGIN
        for _, thing in self.values:
            if isinstance(thing, Pose | Hull | HexPose):
                ship = self._pose(thing)
            elif isinstance(thing, Arc):
                yield ship, thing

    def _reach(self, ship: Pose) -> float:
        """An arc has no range, so it is drawn out to the farthest hull or pose."""
        others = (t for _, t in self.values if isinstance(t, Pose | Hull | HexPose))
        return max(
            (ship.distance_to(self._pose(t)) + 1.5 * getattr(t, "length", 0) for t in others),
            default=0,
        ) or 2 * self.grid.width  # fmt: skip

    def draw(self, sheet: Sheet) -> None:
        things = [thing for _, thing in self.values]
        for thing in things:
            if isinstance(thing, Sea):
                sheet.draw(*chart.sea_shapes(thing))
        sheet.draw(*chart.terrain_shapes(t for t in things if isinstance(t, Terrain)))
        for hexes in self._maps(sheet, things):
            sheet.hexes(hexes)
        for place, (ship, arc) in enumerate(self._arcs()):
            fan = shapes.sector(ship, arc.start, arc.width, self._reach(ship))
            livery, dash = SIDES[place % 2], () if arc.inclusive else (5, 4)
            sheet.draw(
                Shape(fan, livery.hull, opacity=0.18), Shape(fan, None, livery.line, dash=dash)
            )
        hulls = 0
        for thing in things:
            self._draw(sheet, thing, hulls % 2)
            hulls += isinstance(thing, Hull)
        for name, thing in self.values:
            if name:
                clear = thing.radius * sheet.scale if isinstance(thing, Hull) else 12
                sheet.label(name, *self._pose(thing).point, clear)

    def _maps(self, sheet: Sheet, things: list[object]) -> list[HexMap]:
        steps = [step for t in things if isinstance(t, Route) for step in t.path]
        hexed = any(isinstance(t, Hex | HexPose | HexGrid) for t in things + steps)
        if not (self._needs_grid and hexed and self.grid.width * sheet.scale >= chart.GRID_PIXELS):
            return [thing for thing in things if isinstance(thing, HexMap)]
        west, south, east, north = sheet.box
        top, left = self.grid.offset(self.grid.hex_at(west, north))
        bottom, right = self.grid.offset(self.grid.hex_at(east, south))
        return [HexMap.rectangle(self.grid, range(top - 1, bottom + 2), range(left - 1, right + 2))]

    def _draw(self, sheet: Sheet, thing: object, side: int) -> None:
        livery, at = SIDES[side], self._pose(thing)
        pixel = sheet.pixel(at.x, at.y)
        match thing:
            case Hull():
                port, starboard = thing.corners[2:]
                bow = at.advance(thing.length / 2).point
                outline = shapes.path(thing.corners, closed=True)
                wedge = shapes.path([port, bow, starboard], closed=True)
                sheet.draw(
                    Shape(outline, livery.deck, livery.line, 1.2, 0.8), Shape(wedge, livery.hull)
                )
            case Pose():
                paint(moved(sheet.over, *pixel, at.heading), [Shape(_DART, INK, "#fff")])
            case HexPose():
                width = self.grid.width
                tip = sheet.pixel(*at.advance(0.27 * width).point)
                size = min(1, width * sheet.scale / 55)
                paint(moved(sheet.over, *tip, at.heading, size), [Shape(_DART, INK, "#fff")])
            case Contact():
                ring = Shape(shapes.circle(0, 0, 13), None, INK, 1.2, dash=(3, 3))
                paint(moved(sheet.over, *pixel, at.heading), [ring, Shape(_DART, "#fff", INK)])
            case Hex():
                outline = chart.hexagons(self.grid, [thing])
                sheet.draw(Shape(outline, SIDES[1].hull, SIDES[1].line, opacity=0.45))
            case Track() | Route():
                marks = [
                    self._pose(m) for m in (thing.marks if isinstance(thing, Track) else thing.path)
                ]
                sheet.draw(Shape(shapes.path(m.point for m in marks), None, SIDES[0].hull, 2))
                sheet.draw(*(Shape(shapes.circle(m.x, m.y, 3 / sheet.scale), INK) for m in marks))
                if isinstance(thing, Track):
                    astern = [marks[0].point, marks[0].advance(-60 / sheet.scale).point]
                    sheet.draw(Shape(shapes.path(astern), None, SIDES[0].hull, 2, dash=(2, 5)))
                    self._draw(sheet, thing.head, side)
            case SailTable() | PolarCurve():
                self._polar(sheet, thing)
            case (_, _):
                paint(moved(sheet.over, *pixel), [Shape(shapes.circle(0, 0, 3.5), INK, "#fff")])

    def _polar(self, sheet: Sheet, table: SailTable | PolarCurve) -> None:
        """Draw the speed on each heading, with the wind from the north if none is given."""
        eye = Pose(0, 0, self.wind.direction if self.wind else 0)
        speeds = [table.speed(abs(half / 2)) for half in range(-360, 360)]
        rim = [eye.pivot(n / 2 - 180).advance(speed).point for n, speed in enumerate(speeds)]
        outline, top, blue = shapes.path(rim, closed=True), max(speeds) or 1, SIDES[0]
        sheet.draw(Shape(outline, blue.deck, opacity=0.3), Shape(outline, None, blue.line, 1.5))
        start = 0.0
        for band in table.bands if isinstance(table, SailTable) else ():
            fans = (shapes.sector(eye, at, band.up_to - start, top) for at in (start, -band.up_to))
            sheet.draw(Shape("".join(fans), None, FAINT, 0.7))
            middle = eye.pivot((start + band.up_to) / 2).advance(0.75 * top)
            words = f"{band.name}: {band.speed:g}" if any(speeds) else band.name
            sheet.write(words, *sheet.pixel(*middle.point))
            start = band.up_to
        for speed in (top / 2, top) if isinstance(table, PolarCurve) else ():
            sheet.draw(Shape(shapes.circle(0, 0, speed), None, FAINT, 0.7, dash=(2, 4)))
            sheet.label(f"{speed:.3g}", *eye.advance(speed).point, 0, FAINT)
