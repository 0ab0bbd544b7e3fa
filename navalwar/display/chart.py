"""The chart under the ships: water, coast, shoals and hexes, and the wind rose."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from navalwar.display import shapes
from navalwar.display.shapes import INK, MARGIN, PAPER, WATER, Box, Shape, circle, path
from navalwar.geometry import GeometryError, Hex, HexGrid, HexMap, Pose, Sea, Terrain
from navalwar.wind import Wind, compass_name

#: The grid and its labels show once a hex is so many pixels wide.
GRID_PIXELS, LABEL_PIXELS = 8, 58
GRID = "#5f8799"
_GROUND = {"shoal": "#eef0dc", "rocks": "#c9c3b6", "land": "#e6d7ae"}
_HEX_GROUND = {"shoal": "#d9cf8f", "rocks": "#857d6e", "land": "#b59b5b"}


class Tile(NamedTuple):
    """A patch of the hex grid, so that a close view of a large map draws little of it."""

    box: Box
    path: str
    labels: list[tuple[float, float, str]]


def terrain_shapes(terrain: Iterable[Terrain]) -> list[Shape]:
    outlines = [(part.kind, path(part.outline, closed=True)) for part in terrain]
    land = [outline for kind, outline in outlines if kind == "land"]
    drawn = [Shape(coast, None, "#f4fafa", width, 0.35) for width in (26, 15, 7) for coast in land]
    for wanted, dash in (("shoal", (1, 4)), ("rocks", (5, 3)), ("land", ())):
        drawn += [
            Shape(outline, _GROUND[kind], "#75683f", 1.2, dash=dash)
            for kind, outline in outlines
            if kind == wanted
        ]
    return drawn


def sea_shapes(sea: Sea) -> list[Shape]:
    """Return the table, with a margin that hides whatever overhangs it."""
    table, far = shapes.rectangle((0, 0, sea.width, sea.height)), max(sea.width, sea.height)
    # This runs the other way round, so that the table is a hole in it.
    around = shapes.rectangle((2 * far, -far, -far, 2 * far))
    edge = Shape(table, None, "#8a9aa3", 1)
    return [Shape(table, WATER), *terrain_shapes(sea.terrain), Shape(around + table, MARGIN), edge]


def hexagons(grid: HexGrid, hexes: Iterable[Hex]) -> str:
    return "".join(path(grid.corners(one), closed=True) for one in hexes)


def hex_ground(chart: HexMap) -> list[Shape]:
    """Shade the hexes that count as terrain, which follow the true coast only roughly."""
    return [
        Shape(hexagons(chart.grid, hexes), colour, opacity=0.35)
        for kind, colour in _HEX_GROUND.items()
        if (hexes := getattr(chart, kind))
    ]


def _labels(chart: HexMap) -> dict[Hex, str]:
    """Return the printed labels, or the coordinates if some hex lies beyond the labels."""
    try:
        return {one: chart.label(one) for one in chart.hexes}
    except GeometryError:
        return {one: f"{one.q}, {one.r}" for one in chart.hexes}


def hex_tiles(chart: HexMap) -> list[Tile]:
    grid, patches = chart.grid, dict[tuple[int, int], list[Hex]]()
    for one in chart.hexes:
        patches.setdefault((one.q // 10, one.r // 10), []).append(one)
    known, tiles = _labels(chart), []
    for hexes in patches.values():
        strokes = []
        for one in hexes:
            # A hex draws three of its sides, and its neighbours the rest.
            corners = grid.corners(one) * 2
            edges = (side for side in (3, 4, 5) if one.neighbour(side) not in known)
            strokes += [path(corners[:4]), *(path(corners[side : side + 2]) for side in edges)]
        centres = [grid.centre(one) for one in hexes]
        labels = [
            (round(x, 3), round(y + 0.3 * grid.width, 3), known[one])
            for one, (x, y) in zip(hexes, centres, strict=True)
        ]
        tiles.append(Tile(shapes.bounds(centres, grid.width), "".join(strokes), labels))
    return tiles


def wind_words(wind: Wind) -> str:
    return f"{compass_name(wind.direction)} {round(wind.knots, 1):g} kn" if wind.knots else "calm"


def _rose() -> Iterable[Shape]:
    yield Shape(circle(0, 0, 31), PAPER, "#8a9aa3", 0.8, 0.9)
    spokes = [Pose(0, 0, n * 11.25) for n in range(32)]
    ticks = "".join(path([at.advance(28).point, at.advance(31).point]) for at in spokes)
    yield Shape(ticks, None, "#8a9aa3", 0.7)
    for at in spokes[4::8] + spokes[::8]:
        tip = at.advance(16 if at.heading % 90 else 26).point
        for hand, fill in ((45, "#b9c4c9"), (-45, PAPER)):
            half = path([(0, 0), tip, at.pivot(hand).advance(5.5).point], closed=True)
            yield Shape(half, fill, "#9aa8af", 0.5)


#: In pixels. The arrow is that of a north wind, and flies with it.
ROSE = tuple(_rose())
ARROW = (
    Shape("M0 27L-6.5 12-1.6 14V-14L-5.5-19V-28L0-22 5.5-28V-19L1.6-14V14L6.5 12Z", INK, PAPER),
)
