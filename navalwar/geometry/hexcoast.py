"""Where a map of hexes departs from the coast that it stands for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from navalwar.geometry.hexes import Hex
from navalwar.geometry.hexmap import HexMap
from navalwar.geometry.pose import Point
from navalwar.geometry.sea import Sea


@lru_cache(maxsize=8)
def lost_land(chart: HexMap, sea: Sea) -> Hex | None:
    """Return a hex from which a step crosses land, with no way round it in two steps."""

    @cache
    def blocked(one: Hex, other: Hex) -> bool:
        return sea.crosses(*chart.centre(one), *chart.centre(other), ("land",))

    for here in filter(chart.water.__contains__, chart):
        beside = chart.water.intersection(here.neighbours())
        for there in beside:
            if here < there and blocked(here, there):
                corners = beside.intersection(there.neighbours())
                if all(blocked(here, by) or blocked(by, there) for by in corners):
                    return here
    return None


def closed_channel(chart: HexMap, sea: Sea, places: Sequence[Point]) -> bool:
    """Say whether the hexes part two places that the sea joins."""
    basins: dict[Hex, Hex] = {}
    first_in: dict[Hex, Point] = {}
    for place in places:
        start = chart.nearest(*place)
        edge = set() if start in basins else {start}
        while edge:
            basins |= dict.fromkeys(edge, start)
            edge = {n for h in edge for n in h.neighbours() if n in chart.water and n not in basins}
        first_in.setdefault(basins[start], place)
    if len(first_in) < 2:
        return False
    import shapely

    land = shapely.union_all(shapely.make_valid([part._polygon for part in sea.features("land")]))
    waters = shapely.get_parts(shapely.box(0, 0, sea.width, sea.height) - land)
    return any(shapely.intersects_xy(water, [*first_in.values()]).sum() > 1 for water in waters)
