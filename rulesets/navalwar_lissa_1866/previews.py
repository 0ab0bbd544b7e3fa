"""What ships and orders tell a captain. A median card is worth 1."""

from __future__ import annotations

from itertools import islice
from math import hypot
from operator import itemgetter

from navalwar.dice import chance_of
from navalwar.engine import Preview, Profile, Weapon, sum_of
from navalwar.geometry import Pose
from navalwar_lissa_1866 import gunnery
from navalwar_lissa_1866.damage import noted_against
from navalwar_lissa_1866.fleet import Battery, Game, Mount, Warship
from navalwar_lissa_1866.passage import Legs, avoided, length_of, plot

_COLUMN = 0.15  # keeping her place in line ahead
_BUMP = 0.04  # running into something
_IDLE = 0.1  # ending with no attack, and too little way on to get a run at an enemy
_FIRST_SHOT_LATER = 0.35  # the hits that an unspent extra die can still hope for
_RAM_CHANCE = 0.25  # of a ram in a turn, with an enemy close ahead
_FOES, _SCREENS = 5, 10  # how many of the nearest ships a move's preview considers
_ARCS: tuple[Mount | None, ...] = ("port", "starboard", "bow", None)
_BEARINGS = {"port": -90.0, "starboard": 90.0, "bow": 0.0, "turret": 0.0}


def _harm(state: Game, target: Warship, boxes: float, already: float) -> float:
    """Return the worth of more boxes from a card. Later ones count more: they cripple and sink."""
    first, last = min(already, target.boxes), min(already + boxes, target.boxes)
    weight = 0.75 + 0.25 * (first + last) / target.boxes
    return (last - first) * weight / state.tables.muster.median_boxes


def _doomed(state: Game, target: Warship) -> int:
    """Return the boxes that she has lost or is sure to lose."""
    return target.lost + noted_against(state, target) if target.pinned_by else target.lost


def _bonus(state: Game, kind: str, ship: Warship, target: Warship | None, battery: Battery) -> int:
    return sum_of(state.modifiers(kind, ship, target, battery))


def _loading_chance(state: Game, ship: Warship, battery: Battery) -> float:
    if not battery.must_load:
        return 1.0
    bonus = _bonus(state, "loading", ship, None, battery)
    return chance_of(state.tables.gunnery.turret_loads_on - bonus)


def _unspent(state: Game, battery: Battery) -> float:
    """Return what a battery's first broadside is worth while it is kept (LIS-18)."""
    extra = gunnery.dice_for(state.tables.gunnery, battery) - battery.dice
    return extra * _FIRST_SHOT_LATER / state.tables.muster.median_boxes


def shot(state: Game, ship: Warship, mount: str, target: Warship) -> Preview:
    """Preview a shot. Its risk is the first broadside that it spends."""
    table, battery = state.tables.gunnery, ship.battery(mount)
    band = gunnery.band_at(table, ship.pose.distance_to(target.pose))
    if battery is None or band is None:
        return Preview()
    gain = 0.0
    if gunnery.can_harm(table, battery, ship.pose, target):
        chance = chance_of(band.hits_on - _bonus(state, "gunnery", ship, target, battery))
        gain = _harm(
            state, target, gunnery.dice_for(table, battery) * chance, _doomed(state, target)
        )
    # A shot that can do nothing is never better than holding fire.
    risk = _unspent(state, battery) or (0.0 if gain else 1e-6)
    return Preview(gain=gain, risk=risk, attack="shot", target=target.name)


class _Prospects:
    """The fire that one ship could give in this turn, from wherever she moves to."""

    def __init__(self, state: Game, ship: Warship) -> None:
        self.state, self.ship, tables = state, ship, state.tables
        self.guns = [(battery, gunnery.reach_inches(tables, battery)) for battery in ship.batteries]
        self.reach = max([reach for _, reach in self.guns], default=0.0)
        around = self.reach + tables.movement.most_inches
        ships = [other for _, other in gunnery.within(state, ship, around)] if self.guns else []
        self.screens = ships[:_SCREENS]
        self.foes = list(islice((other for other in ships if other.side != ship.side), _FOES))
        self.bearing = {
            mount: [gun for gun in self.guns if gunnery.bears(gun[0], mount)] for mount in _ARCS
        }
        self.worths: dict[tuple[str, str, int], float] = {}

    def fire_from(self, pose: Pose) -> tuple[float, str | None]:
        """Return what her best clear shots are worth, and the target of the best of them."""
        state, table, shots = self.state, self.state.tables.gunnery, []
        for foe in self.foes:
            inches = hypot(foe.pose.x - pose.x, foe.pose.y - pose.y)
            if inches > self.reach:
                continue
            for battery, reach in self.bearing[gunnery.mount_bearing(table, pose, foe.pose)]:
                if (
                    inches <= reach
                    and gunnery.can_harm(table, battery, pose, foe)
                    and (band := gunnery.band_at(table, inches))
                    and (worth := self._worth(battery, foe, band.hits_on)) > 0
                ):
                    shots.append((worth, battery.mount, foe))
        shots.sort(key=itemgetter(0), reverse=True)
        gain, target, fired = 0.0, None, []
        for worth, mount, foe in shots:
            if mount not in fired and not gunnery.screen(state, pose, foe, self.screens):
                gain, target = gain + worth, target or foe.name
                fired.append(mount)
        return gain, target

    def _worth(self, battery: Battery, foe: Warship, hits_on: int) -> float:
        """Return what a shot is worth, less the first broadside that it would spend."""
        if (key := (battery.mount, foe.name, hits_on)) not in self.worths:
            state, ship = self.state, self.ship
            dice = gunnery.dice_for(state.tables.gunnery, battery)
            chance = chance_of(hits_on - _bonus(state, "gunnery", ship, foe, battery))
            hits = dice * _loading_chance(state, ship, battery) * chance
            worth = _harm(state, foe, hits, _doomed(state, foe)) - _unspent(state, battery)
            self.worths[key] = round(worth, 9)
        return self.worths[key]


def move(state: Game, ship: Warship, legs: Legs, *, in_column: bool = False) -> Preview:
    """Preview a move: where it ends, any ram that it makes or draws, and the fire it allows."""
    passage = plot(state, ship, legs)
    prospects = state.memo.get(key := (_Prospects, ship.name))
    if prospects is None:
        prospects = state.memo[key] = _Prospects(state, ship)
    gain, target = prospects.fire_from(passage.pose)
    attack = "shot" if target else None
    if passage.stop == "ram" and isinstance(enemy := passage.obstacle, Warship):
        gain += _harm(state, enemy, ship.left, _doomed(state, enemy))
        attack, target = "ram", enemy.name
    elif ship.ram and legs[0][0] < 0:
        holed = state[ship.ram.target]
        gain += _harm(state, holed, ship.ram.damage, holed.lost) + _COLUMN
    elif in_column and not passage.stop:
        gain += _COLUMN
    way = 0.0 if passage.stop else length_of(legs)
    idle = not gain and way < state.tables.contact.run_inches
    return Preview(
        places=((ship.name, state.board.to_metres(passage.pose)),),
        gain=gain,
        risk=_BUMP * bool(passage.stop) + _IDLE * idle,
        attack=attack,
        target=target,
    )


def profile(state: Game, ship: Warship) -> Profile:
    """Describe a ship. Her guns are rated at the nearest band of the fire table."""
    tables, metres = state.tables, state.board.metres_per_unit
    median, band, arc = (
        tables.muster.median_boxes,
        tables.gunnery.bands[0],
        tables.gunnery.arc_degrees,
    )
    chance = chance_of(band.hits_on - tables.damage.crippled_modifier * ship.crippled)
    weapons = [
        Weapon(
            "shot",
            battery.dice * chance * _loading_chance(state, ship, battery) / median,
            min(gunnery.reach_inches(tables, battery), band.up_to_inches) * metres,
            _BEARINGS[battery.mount],
            {"turret": 180.0, "bow": 90 - arc}.get(battery.mount, arc),
        )
        for battery in ship.batteries
    ]
    power = _RAM_CHANCE * min(ship.left / median, 1.0) / (2 if ship.crippled else 1)
    weapons.append(Weapon("contact", power, (ship.length / 2 + tables.contact.run_inches) * metres))
    return Profile(
        speed=state.allowance(ship) * metres,
        turning=tables.movement.pivot_degrees,
        weapons=tuple(weapons),
        worth=ship.boxes / median,
        # Only her side can be rammed, and only an ironclad's ends can be shot through.
        exposure=(0.8, 1.0, 0.8) if ship.ironclad else (0.8, 1.4, 0.8),
        avoids=avoided(ship),
        held=bool(ship.pinned_by or ship.ram),
    )
