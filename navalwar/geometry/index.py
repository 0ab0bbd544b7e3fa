"""A grid of buckets that says who is near, without measuring to everyone."""

from __future__ import annotations

from typing import Any, Generic, Protocol, TypeVar

from navalwar.geometry._errors import require_positive
from navalwar.geometry.tolerance import TOLERANCE


class _Sortable(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...


Key = TypeVar("Key", bound=_Sortable)


class SpatialIndex(Generic[Key]):
    """Points under keys that can be sorted, such as numbers or names.

    A cell about as wide as the usual search is fastest; any size gives the same answers.

    >>> index = SpatialIndex(cell=10)
    >>> index.put("Kaiser", 20, 20)
    >>> index.put("Ancona", 38, 20)
    >>> index.near(25, 20, radius=5)
    ['Kaiser']
    """

    __slots__ = ("_buckets", "_cell", "_homes")

    def __init__(self, cell: float) -> None:
        require_positive("A spatial index's cell", cell)
        self._cell = cell
        self._homes: dict[Key, tuple[float, float]] = {}
        # Buckets are replaced, never changed, so that copies can share them.
        self._buckets: dict[tuple[float, float], tuple[tuple[Key, float, float], ...]] = {}

    def __len__(self) -> int:
        return len(self._homes)

    def __contains__(self, key: object) -> bool:
        return key in self._homes

    def put(self, key: Key, x: float, y: float) -> None:
        """Add a key, or move it."""
        home = int(x // self._cell), int(y // self._cell)
        self.remove(key)
        self._homes[key] = home
        self._buckets[home] = (*self._buckets.get(home, ()), (key, x, y))

    def remove(self, key: Key) -> None:
        """Forget a key, if it is there."""
        home = self._homes.pop(key, None)
        if home is None:
            return
        if rest := [entry for entry in self._buckets[home] if entry[0] != key]:
            self._buckets[home] = tuple(rest)
        else:
            del self._buckets[home]

    def near(self, x: float, y: float, radius: float) -> list[Key]:
        """Return the keys within a radius, its border included.

        They are sorted, so the answer never depends on the order in which they were put.
        """
        reach, cell, buckets = radius + TOLERANCE, self._cell, self._buckets
        if reach < 0:
            return []
        across = 2 * reach / cell + 1
        if across * across >= len(buckets):
            west, east = (x - reach) / cell - 1, (x + reach) / cell
            south, north = (y - reach) / cell - 1, (y + reach) / cell
            searched = [
                bucket
                for (column, row), bucket in buckets.items()
                if west <= column <= east and south <= row <= north
            ]
        else:
            rows = range(int((y - reach) // cell), int((y + reach) // cell) + 1)
            searched = [
                bucket
                for column in range(int((x - reach) // cell), int((x + reach) // cell) + 1)
                for row in rows
                if (bucket := buckets.get((column, row)))
            ]
        limit = reach * reach
        found = [
            key
            for bucket in searched
            for key, key_x, key_y in bucket
            if (key_x - x) * (key_x - x) + (key_y - y) * (key_y - y) <= limit
        ]
        found.sort()
        return found

    def copy(self) -> SpatialIndex[Key]:
        """Return an index that changes apart from this one."""
        twin: SpatialIndex[Key] = SpatialIndex(self._cell)
        twin._homes = self._homes.copy()
        twin._buckets = self._buckets.copy()
        return twin

    __copy__ = copy
