"""Finding each ship a free hex near where the scenario puts her."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable

from navalwar.errors import ScenarioError
from navalwar.geometry import Hex, HexMap, HexPose
from navalwar.scenario import Ship

__all__ = ["hex_berths", "nearest_berth"]


def hex_berths(
    chart: HexMap, ships: Iterable[Ship], *, afloat_in: Collection[str] = ("sea",)
) -> list[HexPose]:
    """Give each ship in turn the nearest free hex, and the facing nearest to her heading.

    :raises ScenarioError: If the hexes run out.
    """
    free = {at for at in chart if chart.terrain(at) in afloat_in}
    berths = []
    for ship in ships:
        if not free:
            raise ScenarioError(f"{ship.where}: the sea has no free hex left for her.")
        at = _nearest_free(chart, free, ship)
        free.remove(at)
        berths.append(HexPose(at, chart.grid.facing(ship.pose.heading)))
    return berths


def nearest_berth(free: Collection[Hex], wanted: HexPose) -> Hex | None:
    """Return the free hex fewest steps from a pose, or None if none is free.

    Ties go astern, and then to starboard, so that a fleet turned round is berthed the same way.
    """
    if wanted.hex in free:
        return wanted.hex

    def rank(at: Hex) -> tuple[int, int, int]:
        q, r = (at - wanted.hex).rotated(-wanted.facing)
        return wanted.hex.distance(at), 2 * q + r, -r

    return min(free, key=rank, default=None)


def _nearest_free(chart: HexMap, free: set[Hex], ship: Ship) -> Hex:
    home, radius = chart.nearest(*ship.pose.point), 0
    while not (found := [at for at in home.ring(radius) if at in free]):
        radius += 1
    return min(found, key=lambda at: math.dist(chart.centre(at), ship.pose.point))
