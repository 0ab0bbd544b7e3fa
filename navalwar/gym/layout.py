"""One flat array of numbers, and the named parts that it is made of."""

from __future__ import annotations

import math
from collections.abc import Mapping
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from navalwar.geometry import direction
from navalwar.wind import Wind

#: Every number is clipped to this, and to its negative.
LIMIT = 10.0
_KNOTS = 40  # a wind of this strength reads as 1


def columns(**parts: str) -> Mapping[str, tuple[str, ...]]:
    """Return the names of each part's columns, from names with spaces between."""
    return MappingProxyType({part: tuple(names.split()) for part, names in parts.items()})


def wind_columns(wind: Wind) -> tuple[float, ...]:
    """Return the way that a wind blows, east and north, and its strength."""
    return *direction(wind.downwind), wind.knots / _KNOTS


class Layout:
    """Where each part lies. A part is one row, unless ``rows`` gives it other dimensions."""

    def __init__(self, features: Mapping[str, tuple[str, ...]], **rows: tuple[int, ...]) -> None:
        self.shapes = {part: (*rows.get(part, ()), len(names)) for part, names in features.items()}
        self.size = sum(map(math.prod, self.shapes.values()))

    def unpack(self, flat: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Return views of an array's parts, or of a batch's."""
        parts, start = {}, 0
        for part, shape in self.shapes.items():
            end = start + math.prod(shape)
            parts[part], start = flat[..., start:end].reshape(*flat.shape[:-1], *shape), end
        return parts

    def pack(self, **parts: object) -> NDArray[np.float32]:
        """Return one array of the parts. Rows that a part does not fill are zero."""
        flat = np.zeros(self.size, np.float32)
        for part, room in self.unpack(flat).items():
            given = np.asarray(parts[part], np.float32)[: len(room)]
            if given.size:
                room[: len(given)] = given
        return np.clip(flat, -LIMIT, LIMIT, out=flat)
