"""Check that an outline bounds one plain area.

Every scenario passes through here, so this is arithmetic: importing shapely would take far
longer than reading the file.
"""

from __future__ import annotations

from collections.abc import Sequence

_Point = tuple[float, float]
_Edge = tuple[_Point, _Point]


def check_outline(points: Sequence[_Point]) -> None:
    """Raise `ValueError` if an outline crosses or touches itself, or has no area.

    A point may be repeated at once, and the last may repeat the first.
    """
    edges = [(a, b) for a, b in zip(points, [*points[1:], *points[:1]], strict=True) if a != b]
    if not any(_side(edges[0], point) for _, point in edges):
        raise ValueError("the outline has no area: it needs three points that are not in line.")
    open_edges: list[int] = []
    for new in sorted(range(len(edges)), key=lambda index: min(edges[index])):
        west = min(edges[new])
        open_edges = [old for old in open_edges if max(edges[old]) >= west]
        for old in open_edges:
            if 1 < abs(new - old) < len(edges) - 1 and _meet(edges[old], edges[new]):
                first, second = (_in_words(edges[index]) for index in sorted((old, new)))
                raise ValueError(
                    f"the outline crosses itself: the edge {first} meets the edge {second}. "
                    "List the points in order round the shore."
                )
        open_edges.append(new)


def _side(edge: _Edge, point: _Point) -> int:
    """Return 1 if a point is left of an edge's line, -1 if right, and 0 if on it."""
    (x0, y0), (x1, y1) = edge
    cross = (x1 - x0) * (point[1] - y0) - (y1 - y0) * (point[0] - x0)
    return (cross > 0) - (cross < 0)


def _meet(one: _Edge, other: _Edge) -> bool:
    """Say whether two edges share a point, given that their spans from west to east overlap."""
    return (
        _side(one, other[0]) * _side(one, other[1]) <= 0
        and _side(other, one[0]) * _side(other, one[1]) <= 0
    )


def _in_words(edge: _Edge) -> str:
    return " to ".join(f"({x:g}, {y:g})" for x, y in edge)
