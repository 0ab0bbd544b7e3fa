"""Which guns bear, on whom, and what they need. Nothing here changes the game."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot

from navalwar.geometry import TOLERANCE, Pose, aspect, direction
from navalwar_lissa_1866.fleet import Battery, Game, LargestHull, Mount, Warship
from navalwar_lissa_1866.tables import Band, Gunnery, Tables

#: Ships with their distances in inches, the nearest first.
Ranged = list[tuple[float, Warship]]


def band_at(table: Gunnery, range_inches: float) -> Band | None:
    """Return the fire table's band, the nearer on a border, or None out of range (LIS-16)."""
    for band in table.bands:
        if range_inches <= band.up_to_inches + TOLERANCE:
            return band
    return None


def reach_inches(tables: Tables, battery: Battery) -> float:
    """Return a battery's greatest range (LIS-16, LIS-27)."""
    guns = tables.gunnery.bands[-1].up_to_inches
    return min(tables.missiles.range_inches, guns) if battery.missiles else guns


def dice_for(table: Gunnery, battery: Battery) -> int:
    """Return the dice of a battery's next shot (LIS-13, LIS-18)."""
    return battery.dice * table.first_broadside_times if battery.doubled else battery.dice


def mount_bearing(table: Gunnery, firer: Pose, target: Pose) -> Mount | None:
    """Return the fixed mount whose arc holds a target: None if she is astern (LIS-14, LIS-26)."""
    ahead, starboard = firer.locate(target.x, target.y)
    sine, cosine = direction(table.arc_degrees + TOLERANCE)
    if abs(ahead) * cosine <= abs(starboard) * sine:
        return "starboard" if starboard > 0 else "port"
    return "bow" if ahead > 0 else None


def bears(battery: Battery, mount: Mount | None) -> bool:
    """Say whether a battery covers a mount's arc. A turret covers all (LIS-19)."""
    return battery.mount in (mount, "turret")


def can_harm(table: Gunnery, battery: Battery, firer: Pose, target: Warship) -> bool:
    """Say whether hits would take boxes. An ironclad must be raked, by guns (LIS-17, LIS-27)."""
    if not target.ironclad:
        return True
    return not battery.missiles and aspect(target.pose, firer, within=table.rake_degrees) != "beam"


def within(state: Game, ship: Warship, inches: float) -> Ranged:
    """Return the other ships whose hulls may come within so far of her centre."""
    x, y, name = ship.pose.x, ship.pose.y, ship.name
    ranged = [
        (hypot(other.pose.x - x, other.pose.y - y), other)
        for other in state.near(x, y, inches + state.recall(LargestHull).radius_inches)
        if other.name != name
    ]
    # Coarse, so that ships at one range stay in the order mustered whatever the rounding.
    ranged.sort(key=lambda entry: int(entry[0] * 1e4 + 0.5))
    return ranged


def screen(state: Game, firer: Pose, target: Warship, ships: Iterable[Warship]) -> str | None:
    """Name what blocks the line between two centres, if anything does (LIS-15, LIS-29)."""
    x0, y0, x1, y1 = firer.x, firer.y, target.pose.x, target.pose.y
    length = hypot(x1 - x0, y1 - y0) or 1.0
    east, north = (x1 - x0) / length, (y1 - y0) / length
    for ship in ships:
        pose, reach = ship.pose, (ship.length + ship.beam) / 2
        dx, dy = pose.x - x0, pose.y - y0
        if (
            -reach < dx * north - dy * east < reach
            and -reach < dx * east + dy * north < length + reach
            and ship is not target
            and ship.hull.crosses(x0, y0, x1, y1, grazing=False)
        ):
            return ship.name
    sea = state.board.table
    return "land" if sea.terrain and sea.crosses(x0, y0, x1, y1, ("land",)) else None


def may_have_a_shot(state: Game, ship: Warship) -> bool:
    """Say whether she has a turret to load, or an enemy in range and arc, screened or not."""
    tables, pose = state.tables, ship.pose
    if any(battery.must_load for battery in ship.batteries):
        return True
    reaches = {battery.mount: reach_inches(tables, battery) for battery in ship.batteries}
    turret = reaches.get("turret", -1.0)
    for other in state.near(pose.x, pose.y, max(reaches.values())) if reaches else ():
        if other.side != ship.side:
            mount = mount_bearing(tables.gunnery, pose, other.pose)
            reach = max(turret, reaches.get(mount, -1.0)) if mount else turret
            if pose.distance_to(other.pose) <= reach + TOLERANCE:
                return True
    return False
