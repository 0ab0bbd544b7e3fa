"""Gunnery (LIS-13 to LIS-20, LIS-26, LIS-27)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import hypot

import attrs

from navalwar import hookimpl
from navalwar.engine import (
    Change,
    Hits,
    Modifier,
    Order,
    Plan,
    Refusal,
    Roll,
    cached,
    outside,
)
from navalwar.geometry import TOLERANCE, Pose, aspect, at_most, direction
from navalwar.mechanics.sweeping import within_reach
from navalwar.mechanics.words import counted
from navalwar_lissa_1866.damage import BOXES
from navalwar_lissa_1866.fleet import Battery, Game, Mount, Warship
from navalwar_lissa_1866.tables import Gunnery, Tables

_TARGETS = 4  # a menu offers this many for each battery


@attrs.frozen
class Fire(Order):
    """Fire one battery at one enemy."""

    ship: str
    battery: Mount
    target: str

    def __str__(self) -> str:
        guns = {"bow": "her bow guns", "turret": "her turret"}.get(self.battery)
        return f"{self.ship} fires {guns or f'to {self.battery}'} at {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, target, table = state[self.ship], state[self.target], state.tables.gunnery
        if (battery := ship.battery(self.battery)) is None:
            return Refusal("LIS-13", f'she has no "{self.battery}" battery')
        if refusal := _refusal(state, ship, battery, target):
            return refusal
        inches = ship.pose.distance_to(target.pose)
        band = next(band for band in table.bands if at_most(inches, band.up_to_inches))
        dice = battery.dice * (table.first_broadside_times if battery.doubled else 1)
        harms = can_harm(table, battery, ship, target)

        def text(hits: int, roll: Hits) -> str:
            left = counted(state[target.name].left, "box", "boxes", zero="no")
            result = f", leaving {left}" if harms else ", stopped by armour"
            return (
                f"{ship.name} {'rakes' if harms and target.ironclad else 'fires on'} {target.name} "
                f"with her {battery}{', doubled,' * battery.doubled} at {band.name} range, "
                f"needing {roll.at_least}: {counted(hits, 'hit', zero='no')}{result * bool(hits)}."
            )

        return Plan(
            _rule(battery, target),
            "shot",
            ship,
            target,
            roll=Hits("gunnery", dice, band.hits_on, detail=battery),
            always=[Change(ship, batteries=ship.with_battery(battery.fired(state.turn)))],
            effect=lambda hits: BOXES.take(target, hits, "gunfire", ship) if harms and hits else (),
            text=text,
        )


def _refusal(state: Game, ship: Warship, battery: Battery, target: Warship) -> Refusal | None:
    if battery.fired_turn == state.turn:
        return Refusal("LIS-13", f"she has already fired her {battery} in this turn")
    if not battery.ready(state.turn):
        return Refusal("LIS-19", "her turret is not loaded")
    if target.side == ship.side:
        return Refusal("LIS-13", f"{target.name} is a friend")
    inches, reach = ship.pose.distance_to(target.pose), reach_inches(state.tables, battery)
    rule = "LIS-27" if battery.missiles else "LIS-16"
    if refusal := outside(rule, "the range", inches, most=reach, unit="in"):
        return refusal
    if battery.mount not in (_mount_for(state.tables.gunnery, ship.pose, target.pose), "turret"):
        middle, spread = arc_of(state.tables.gunnery, battery)
        off = abs(ship.pose.pivot(middle).bearing_to(target.pose))
        what = f"the angle off the line of her {battery}"
        return Refusal("LIS-26" if battery.mount == "bow" else "LIS-14", what, off, spread, "°")
    if screen := _screen(state, ship, target):
        return Refusal("LIS-15" if screen in state.pieces else "LIS-29", f"{screen} is in the way")
    return None


def _rule(battery: Battery, target: Warship) -> str:
    """Return the most particular rule that a shot falls under. One of ours comes first."""
    if battery.missiles:
        return "LIS-27"
    if particular := {"bow": "LIS-26", "turret": "LIS-19"}.get(battery.mount):
        return particular
    return "LIS-18" if battery.doubled else "LIS-17" if target.ironclad else "LIS-16"


def reach_inches(tables: Tables, battery: Battery) -> float:
    """Return a battery's greatest range (LIS-16, LIS-27)."""
    guns = tables.gunnery.bands[-1].up_to_inches
    return min(tables.missiles.range_inches, guns) if battery.missiles else guns


def arc_of(table: Gunnery, battery: Battery) -> tuple[float, float]:
    """Return the middle of a battery's arc, and its half-width (LIS-14, LIS-19, LIS-26)."""
    half = table.arc_degrees
    arcs = {"port": (-90, half), "starboard": (90, half), "bow": (0, 90 - half), "turret": (0, 180)}
    return arcs[battery.mount]


def _mount_for(table: Gunnery, firer: Pose, target: Pose) -> Mount | None:
    """Return the fixed mount whose arc holds a target. A border belongs to the broadside."""
    ahead, starboard = firer.locate(target.x, target.y)
    sine, cosine = direction(table.arc_degrees + TOLERANCE)
    if abs(ahead) * cosine <= abs(starboard) * sine:
        return "starboard" if starboard > 0 else "port"
    return "bow" if ahead > 0 else None


def can_harm(table: Gunnery, battery: Battery, ship: Warship, target: Warship) -> bool:
    """Say whether hits would take boxes. An ironclad must be raked, by guns (LIS-17, LIS-27)."""
    if not target.ironclad or battery.missiles:
        return not target.ironclad
    return aspect(target.pose, ship.pose, within=table.rake_degrees) != "beam"


@cached
def _in_range(state: Game, ship: Warship) -> list[tuple[float, Warship]]:
    """Return the ships that her guns might reach or be screened by, if any is an enemy."""
    reach = max([reach_inches(state.tables, battery) for battery in ship.batteries], default=0)
    (x, y), near = ship.pose.point, within_reach(state, ship, reach)
    if {other.side for other in near} <= {ship.side}:
        return []
    ranged = [(hypot(s.pose.x - x, s.pose.y - y), s) for s in near]
    # Coarse, so that ships at one range stay in the order mustered whatever the rounding.
    return sorted(ranged, key=lambda entry: int(entry[0] * 1e4 + 0.5))


def _screen(state: Game, ship: Warship, target: Warship) -> str | None:
    """Name what blocks the line between two centres, if anything does (LIS-15, LIS-29)."""
    (x0, y0), (x1, y1), sea = ship.pose.point, target.pose.point, state.board.table
    length = hypot(x1 - x0, y1 - y0) or 1.0
    east, north, beyond = (x1 - x0) / length, (y1 - y0) / length, state.muster.widest_radius
    for inches, other in _in_range(state, ship):
        if inches > length + beyond:
            break
        off_line = (other.pose.x - x0) * north - (other.pose.y - y0) * east
        near = abs(off_line) < other.length and other is not target
        if near and other.hull.crosses(x0, y0, x1, y1, grazing=False):
            return other.name
    return "land" if sea.terrain and sea.crosses(x0, y0, x1, y1, ("land",)) else None


def _bearing(state: Game, ship: Warship, battery: Battery) -> Iterator[Warship]:
    """Yield the enemies within a battery's range and arc, the nearest first."""
    table, reach = state.tables.gunnery, reach_inches(state.tables, battery) + TOLERANCE
    for inches, other in _in_range(state, ship):
        if inches > reach:
            return
        if other.side != ship.side and (
            battery.mount in ("turret", _mount_for(table, ship.pose, other.pose))
        ):
            yield other


def may_have_a_shot(state: Game, ship: Warship) -> bool:
    """Say whether she has a turret to load, or an enemy in range and arc, screened or not."""
    return any(b.must_load or any(_bearing(state, ship, b)) for b in ship.batteries)


def shots(state: Game, ship: Warship, battery: Battery, *, harming: bool) -> Iterator[Fire]:
    """Yield a battery's legal shots that can do harm, or else those that cannot."""
    for enemy in _bearing(state, ship, battery) if battery.ready(state.turn) else ():
        if can_harm(state.tables.gunnery, battery, ship, enemy) == harming:
            order = Fire(ship.name, battery.mount, enemy.name)
            if isinstance(state.plan(order), Plan):
                yield order


@hookimpl
def navalwar_attacks(state: Game, piece: Warship) -> list[Fire]:
    """Offer each battery the nearest enemies that it can harm, or else the nearest of any."""
    return [
        order
        for battery in piece.batteries
        for order in [*islice(shots(state, piece, battery, harming=True), _TARGETS)]
        or islice(shots(state, piece, battery, harming=False), 1)
    ]


def nearest_shots(state: Game, ship: Warship) -> list[Fire]:
    """Return each battery's shot at the nearest enemy that it can harm."""
    return [fire for b in ship.batteries for fire in islice(shots(state, ship, b, harming=True), 1)]


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    """Give the penalty on a crippled ship's gunnery (LIS-20)."""
    if roll.kind == "gunnery" and isinstance(roll.piece, Warship) and roll.piece.crippled:
        return [Modifier("crippled", state.tables.damage.crippled_modifier)]
    return []


def loading(state: Game, ship: Warship, turret: Battery) -> Plan:
    """Plan the roll that lets a turret fire in this phase (LIS-19)."""
    loaded = ship.with_battery(attrs.evolve(turret, loaded_turn=state.turn))
    return Plan(
        "LIS-19",
        "loading",
        ship,
        roll=Hits("loading", 1, state.tables.gunnery.turret_loads_on, detail=turret),
        effect=lambda hits: [Change(ship, batteries=loaded)] if hits else [],
        text=lambda hits, _: (
            f"The turret of {ship.name} is {'loaded and ready' if hits else 'still loading'}."
        ),
    )
