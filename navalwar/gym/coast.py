"""The coast as numbers: a coarse chart of the sea, and the open water along a course."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from navalwar.geometry import Pose, Sea, direction

#: The chart has so many rows, and as many columns.
CELLS = 16
#: The terrain in each of the chart's layers.
LAYERS = {"land": ("land",), "shallows": ("shoal", "rocks")}


@lru_cache(maxsize=32)
def chart(sea: Sea) -> NDArray[np.float64]:
    """Return the share of each cell that each layer covers, by row from the south, then column."""
    x, y = np.meshgrid(np.linspace(0, sea.width, CELLS + 1), np.linspace(0, sea.height, CELLS + 1))
    cells = shapely.box(x[:-1, :-1], y[:-1, :-1], x[1:, 1:], y[1:, 1:])
    covered = (shapely.intersection(cells, _terrain(sea, kinds)) for kinds in LAYERS.values())
    return np.stack([shapely.area(part) / shapely.area(cells) for part in covered], axis=-1)


def open_water(sea: Sea, start: Pose, avoids: Collection[str]) -> float:
    """Return the metres straight ahead to the edge of the sea, or to terrain if that is nearer.

    Terrain under the start does not count, since a squadron's middle may lie on an islet.
    """
    to_edges = (
        ((size if step > 0 else 0) - at) / step
        for at, step, size in zip(
            start.point, direction(start.heading), (sea.width, sea.height), strict=True
        )
        if abs(step) > 1e-9
    )
    metres = max(min(to_edges), 0.0)
    end = start.advance(metres).point
    if not metres or not sea.crosses(*start.point, *end, avoids):
        return metres
    track = shapely.LineString([start.point, end])
    stretches = shapely.get_parts(track.intersection(_terrain(sea, tuple(avoids))))
    gaps = shapely.distance(shapely.Point(start.point), stretches)
    return min((float(gap) for gap in gaps if math.isfinite(gap) and gap > 1e-6), default=metres)


@lru_cache(maxsize=32)
def _terrain(sea: Sea, kinds: tuple[str, ...]) -> shapely.Geometry:
    outlines = [shapely.Polygon(feature.outline) for feature in sea.features(kinds)]
    return shapely.union_all([shapely.make_valid(outline) for outline in outlines])
