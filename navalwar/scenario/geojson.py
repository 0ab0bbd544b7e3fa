"""The polygons of a GeoJSON text, checked to be in degrees."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navalwar.reading import refusal, shown

#: A polygon's outer ring and then its holes, each as rows of longitude and latitude.
Rings = list[NDArray[np.float64]]

_LISTS = {"FeatureCollection": "features", "GeometryCollection": "geometries"}
_NO_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
_POLE = 90.5  # with room for rounding
_CONVERT = "Export it as GeoJSON in WGS 84 (EPSG:4326)."


def read_polygons(text: str, source: str) -> list[Rings]:
    """Return every polygon, wherever it is nested. Points and lines are passed over."""
    try:
        document = json.loads(text.removeprefix("\ufeff"), object_hook=_packed)
        polygons = list(_polygons(document, source))
    except json.JSONDecodeError as error:
        where = f"{source}, line {error.lineno}, column {error.colno}"
        raise refusal(where, f"not valid JSON: {error.msg}. {_CONVERT}") from None
    except (RecursionError, ValueError):
        raise refusal(source, f"this is not GeoJSON. {_CONVERT}") from None
    if not polygons:
        cause = "there are no polygons. A coast drawn as lines does not say which side is land."
        raise refusal(source, cause)
    x, y = np.max([np.abs(ring).max(axis=0) for rings in polygons for ring in rings], axis=0)
    if x <= _POLE < y <= 180:
        cause = f"a latitude is {y:g} degrees, so latitude and longitude are swapped."
        raise refusal(source, f"{cause} GeoJSON puts the longitude first.")
    if x > 360.5 or y > _POLE:
        cause = f"the coordinates are not degrees: they reach {x:,.0f} and {y:,.0f}."
        raise refusal(source, f"{cause} {_CONVERT}")
    return polygons


def middle_of(polygons: list[Rings]) -> tuple[float, float]:
    """Return the latitude and longitude midway between the ends of a coast.

    GeoJSON cuts a shape in two at the 180th meridian, so the coast ends at its widest gap.
    """
    (wests, souths), (easts, norths) = (
        np.transpose([end(rings[0], axis=0) for rings in polygons]) for end in (np.min, np.max)
    )
    order = np.argsort(wests)
    wests, reached = wests[order], np.maximum.accumulate(easts[order])
    gaps = np.append(wests[1:], wests[0] + 360) - reached
    opposite = reached[gaps.argmax()] + gaps.max() / 2
    return float(souths.min() + norths.max()) / 2, round(float(opposite) % 360 - 180, 9)


def _packed(node: dict[str, Any]) -> dict[str, Any]:
    """Turn each geometry into arrays as soon as it is parsed: they take a tenth of the memory."""
    if node.get("type") in ("Polygon", "MultiPolygon"):
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            parts = node["coordinates"] if node["type"] != "Polygon" else [node["coordinates"]]
            return {"type": "Polygon", _RINGS: [[_ring(ring) for ring in part] for part in parts]}
    return node


_RINGS: Any = object()


def _ring(points: list[Any]) -> NDArray[np.float64]:
    if not all(type(point) is list for point in points):
        raise TypeError
    ring = np.array([point[:2] for point in points], dtype=float).reshape(len(points), 2)
    if not np.isfinite(ring).all():
        raise ValueError
    return ring


def _polygons(node: Any, where: str) -> Iterator[Rings]:
    kind = node.get("type") if isinstance(node, dict) else None
    if isinstance(node, list):
        for number, part in enumerate(node, 1):
            yield from _polygons(part, f"{where}, item {number}")
    elif kind == "Feature":
        if node.get("geometry") is not None:
            yield from _polygons(node["geometry"], where)
    elif kind in ("Polygon", "MultiPolygon"):
        if _RINGS not in node:
            raise refusal(where, f"the {kind} must hold rings of [longitude, latitude] numbers.")
        for rings in node[_RINGS]:
            if rings and len(rings[0]) >= 3:
                yield [ring for ring in rings if len(ring) >= 3]
    elif isinstance(kind, str) and isinstance(parts := node.get(_LISTS.get(kind)), list):
        word = "feature" if kind == "FeatureCollection" else "geometry"
        for number, part in enumerate(parts, 1):
            yield from _polygons(part, f"{where}, {word} {number}")
    elif kind not in _NO_AREA:
        found = "TopoJSON" if kind == "Topology" else shown(kind or node)
        cause = f"expected a GeoJSON geometry, feature or collection, not {found}."
        raise refusal(where, f"{cause} {_CONVERT}")
