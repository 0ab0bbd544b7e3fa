"""From standing orders to what each piece is to do in this one turn."""

from __future__ import annotations

from math import copysign, dist, inf
from typing import Literal, NamedTuple

from navalwar.captains.bridge import Bridge
from navalwar.captains.fleet import Fleet
from navalwar.captains.forces import Force, mean_pose
from navalwar.captains.lookout import Sighting
from navalwar.captains.standing import engage
from navalwar.captains.stations import Sailing
from navalwar.geometry import Point, Pose, Sea
from navalwar.scenario import StandingOrder
from navalwar.scenario.missions import edge_distance

#: How a piece treats the enemy: he is too far off to matter; she closes with him in formation; she
#: fights as she thinks best; she stands her ground; or she sails on past him.
Stance = Literal["sail", "close", "fight", "stand", "pass"]

_STANCES: dict[str, Stance] = {"hold": "stand", "escort": "stand", "steer": "pass", "leave": "pass"}
_ACROSS, _LEAD = 60.0, 6.0  # degrees off her bow, and turns, for leading a moving target
_JUST_OUTSIDE = 1.6  # lengths beyond the enemy's move, at which a force waits for him
_MOST_OF = 0.7  # of a force's pieces
_NEAREST = 2  # how many enemies are looked at, to see whether any matters
_FACING = 20.0  # degrees off the enemy, within which a force that holds does not turn to him
_BREAKING_RANKS = 0.3  # the calm below which each piece makes her own way to the enemy
_WAIT = 0.4  # the least share of its pace at which a force goes, so as to arrive with the others


class Station(NamedTuple):
    """Where a piece is wanted after this turn, in metres."""

    x: float
    y: float
    heading: float
    stance: Stance
    force: str
    #: Whether she has left the formation to make her own way.
    alone: bool = False

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading)


class Briefing(NamedTuple):
    """What a side settles once in a turn. It is kept with the battle."""

    turn: int
    #: From 1 while the battle goes forward, towards 0 in a long lull.
    calm: float
    #: How many times her worth each piece counts, where that is not once.
    weights: dict[str, float]
    stations: dict[str, Station]

    def keep(self, bridge: Bridge) -> None:
        stations = tuple([(name, *station) for name, station in self.stations.items()])
        kept = self.turn, self.calm, tuple(self.weights.items()), stations
        bridge.remember("stations", kept)
        bridge.notes[Briefing] = kept, self

    @staticmethod
    def latest(bridge: Bridge) -> Briefing:
        if (kept := bridge.recall("stations")) is None:
            return Briefing(0, 1.0, {}, {})
        read: tuple[object, Briefing] | None = bridge.notes.get(Briefing)
        if read is None or read[0] is not kept:
            stations = {one[0]: Station(*one[1:]) for one in kept[3]}
            read = bridge.notes[Briefing] = (
                kept,
                Briefing(kept[0], kept[1], dict(kept[2]), stations),
            )
        return read[1]


class _Aim(NamedTuple):
    goal: Point
    facing: float | None = None
    #: The enemy that it is to attack.
    quarry: Force | None = None


def finish_orders(fleet: Fleet) -> None:
    """Drop each standing order that has been carried out, or whose time is up."""
    for name in list(fleet.forces):
        while fleet._has_own_orders(name) and is_done(
            fleet, force := fleet.forces[name], force.orders[0]
        ):
            fleet._go_on(name)


def is_done(fleet: Fleet, force: Force, order: StandingOrder) -> bool:
    """Say whether a force has carried an order out, or its time is up."""
    ships = [ship for one in force.pieces for ship in one.piece.ships]
    if order.until and fleet.bridge.mission.fired(order.until, ships):
        return True
    if order.target:
        return _target(fleet, order) is None
    near = max(force.speed / 2, force.radius / 2, force.pieces[0].size)
    return order.to is not None and dist(force.centre.point, order.to) < near


def _target(fleet: Fleet, order: StandingOrder) -> Force | None:
    enemy = order.do == "engage"
    return fleet.find(order.target, enemy=enemy, ships=order.ships) if order.target else None


def lay_out(fleet: Fleet, calm: float) -> dict[str, Station]:
    """Return each piece's station for this turn."""
    bridge, lookout = fleet.bridge, fleet._lookout
    sea = bridge.board.sea
    sailing = Sailing(sea, bridge.wind, lookout.mustered)
    forces = list(fleet.forces.values())
    orders = [force.orders[0] if force.orders else engage() for force in forces]
    aims = [_aim(fleet, force, order) for force, order in zip(forces, orders, strict=True)]
    every = [one for force in (*forces, *fleet.enemies.values()) for one in force.pieces]
    stations, horizon = {}, max([o.profile.speed for o in every]) * 2 + max(o.reach for o in every)
    for force, order, aim, pace in zip(forces, orders, aims, _paces(forces, aims), strict=True):
        pace = force.speed if order.do == "escort" else min(pace, order.pace * force.speed)
        stance, poses = _movement(sailing, force, aim, pace, calm)
        stance = stance or _STANCES.get(order.do, "stand")
        about = any(_clear_water(force, enemy) < horizon for enemy in fleet.enemies.values())
        for one in force.pieces:
            name = one.piece.name
            pose, own = poses.get(name, one.pose), stance
            if one.profile.goal and one.free and not order.by:
                pose, own = sailing.alone(one, one.profile.goal, one.profile.speed), "pass"
            if order.by and order.by in bridge.mission.exits(name):
                # She gets away by ending a turn near the edge, whatever her game does beyond it.
                inside = edge_distance(sea, order.by, *pose.point)
                pose = pose.advance(-max(bridge.mission.reach(name) / 2 - inside, 0.0))
            if one.free and not (about and lookout.threats(one, _NEAREST)):
                own = "sail"
            alone = name in sailing.apart
            stations[name] = Station(pose.x, pose.y, pose.heading, own, force.name, alone)
    return stations


def _movement(
    sailing: Sailing, force: Force, aim: _Aim, pace: float, calm: float
) -> tuple[Stance | None, dict[str, Pose]]:
    """Return the stance of a force that is to attack, and the stations of any force."""
    if (quarry := aim.quarry) is None:
        return None, sailing.stations(force, aim.goal, pace, aim.facing)
    if calm < _BREAKING_RANKS or _has_met(force, quarry):
        free = [(one, quarry.nearest(one.pose).pose.point) for one in force.pieces if one.free]
        return "fight", {o.piece.name: sailing.alone(o, at, o.profile.speed) for o, at in free}
    # Where one move crosses many lengths the first blow is heavy, so let the enemy come in reach.
    size = quarry.nearest(force.centre).size
    strike = max(one.profile.speed for one in quarry.pieces) + _JUST_OUTSIDE * size
    room = force.gap_to(quarry) - strike
    if calm >= 0.5 and strike > 4 * size and room < pace and _comes_at(quarry, force):
        return "stand", sailing.stations(force, aim.goal, max(room, 0.0), aim.facing)
    return "close", sailing.stations(force, aim.goal, pace, aim.facing)


def _clear_water(force: Force, other: Force) -> float:
    """Return a distance that no two of their pieces are within."""
    return force.centre.distance_to(other.centre) - force.radius - other.radius


def _comes_at(force: Force, other: Force) -> bool:
    """Say whether most of a force is steering for some part of another, and not round it."""
    views = [(one.pose.locate(*other.centre.point), one.size) for one in force.pieces]
    coming = sum(ahead > 0 and abs(abeam) < other.radius + size for (ahead, abeam), size in views)
    return coming > _MOST_OF * len(views)


def _faces(force: Force, other: Force) -> bool:
    return abs(force.centre.bearing_to(other.centre)) < _ACROSS


def _aim(fleet: Fleet, force: Force, order: StandingOrder) -> _Aim:
    centre, sea = force.centre, fleet.bridge.board.sea
    if order.to:
        return _Aim(order.to)
    if order.by:
        return _Aim(_way_out(sea, force, order.by))
    if not fleet.enemies:
        return _Aim(centre.point)
    target = _target(fleet, order)
    if order.do == "escort" and target:
        return _screen(fleet, force, target)
    foe = _facing_part(force, target or fleet.enemy)
    course = centre.heading_to(foe)
    if order.do == "hold":
        bows_on = (
            force.power("contact") >= force.power("shot") and not force.pieces[0].profile.no_go
        )
        return _Aim(
            centre.point, course if bows_on and abs(centre.bearing_to(foe)) > _FACING else None
        )
    if order.range is not None:
        return _stand_off(force, target or fleet.enemy, order.range)
    if target and target.speed and force.speed and not _faces(target, force):
        turns = min(force.gap_to(target) / force.speed - 1, _LEAD)  # she is going by: head her off
        ahead = foe.advance(max(turns, 0.0) * target.speed)
        foe = ahead if sea.contains(*ahead.point) else foe
    return _Aim(foe.point, course, target or fleet.enemy)


def _way_out(sea: Sea, force: Force, edge: str) -> Point:
    """Return a point beyond the nearest open water on an edge."""
    (x, y), size, avoids = force.centre.point, force.pieces[0].size, force.pieces[0].profile.avoids
    course = {"north": 0, "east": 90, "south": 180, "west": 270}[edge]
    on_it = Pose(x, y, course).advance(edge_distance(sea, edge, x, y))
    gaps = (on_it.offset(0, side * step * size) for step in range(400) for side in (1, -1))
    clear = (
        p
        for p in gaps
        if sea.contains(*p.point) and not sea.grounds_disc(*p.point, 2 * size, avoids)
    )
    return next(clear, on_it).advance(force.radius + 2 * size).point


def _facing_part(force: Force, enemy: Force) -> Pose:
    """Return the middle of as many of the enemy's nearest pieces as a force has itself."""
    poses = sorted(
        (one.pose for one in enemy.pieces), key=lambda p: round(force.centre.distance_to(p), 3)
    )
    last = force.centre.distance_to(poses[: len(force.pieces)][-1]) + 1e-3
    return mean_pose([pose for pose in poses if force.centre.distance_to(pose) <= last])


def _screen(fleet: Fleet, force: Force, charge: Force) -> _Aim:
    """Keep up with a friend, on her side towards the enemy but out of her way, until he comes."""
    foe = fleet.enemy.nearest(charge.centre).pose
    clear = charge.radius + force.radius + 2 * force.pieces[0].size
    if charge.centre.distance_to(foe) < clear + 2 * max(force.speed, fleet.enemy.speed):
        return _Aim(foe.point, force.centre.heading_to(foe), fleet.enemy)
    bearing = charge.centre.bearing_to(foe)
    if abs(bearing) < _ACROSS:
        bearing = copysign(_ACROSS, charge.centre.bearing_to(force.centre))
    guarded = [f for f in fleet.forces.values() if charge.names[0] in f.names]
    still = guarded[0].orders and guarded[0].orders[0].do == "hold"
    spot = charge.centre.advance(0.0 if still else charge.speed)
    side = spot.pivot(bearing)
    clear = _extent(charge, side.heading) + _extent(force, side.heading) + 2 * force.pieces[0].size
    return _Aim(side.advance(clear).point, spot.heading)


def _extent(force: Force, course: float) -> float:
    """Return how far a force reaches from its middle, along a course."""
    eye = force.centre.facing(course)
    return max(abs(eye.locate(*one.pose.point)[0]) for one in force.pieces)


def _stand_off(force: Force, enemy: Force, metres: float) -> _Aim:
    """Open or close the range, and once it is right, bring the best guns to bear."""
    foe = enemy.nearest(force.centre).pose
    course, short = force.centre.heading_to(foe), force.gap_to(enemy) - metres
    guns = [
        w
        for one in force.pieces
        for w in one.profile.weapons
        if w.kind == "shot" and w.reach >= metres
    ]
    bearing = max(guns, key=lambda w: w.power).bearing if guns else 0.0
    if force.centre.bearing_to(foe) * bearing < 0:
        bearing = -bearing
    if abs(short) > metres / 4:
        return _Aim(force.centre.slide(short, course).point, course - bearing)
    way = force.speed / 2 if bearing else 0.0
    return _Aim(force.centre.slide(way, course - bearing).point, course - bearing)


def _paces(forces: list[Force], aims: list[_Aim]) -> list[float]:
    """Slow the forces that would reach the enemy first, so that they arrive together."""
    turns = [
        force.gap_to(aim.quarry) / force.speed if aim.quarry and force.speed else inf
        for force, aim in zip(forces, aims, strict=True)
    ]
    first = min(turns, default=inf)
    if not 1 < first < inf:
        return [force.speed for force in forces]
    last = max(one for one in turns if one <= 2 * first + 2)
    return [
        force.speed * min(max(one / last, _WAIT), 1.0)
        for force, one in zip(forces, turns, strict=True)
    ]


def _has_met(force: Force, enemy: Force) -> bool:
    """Say whether a piece of a force is in a fight, or one move from her best attack."""
    return any(one.profile.held or _can_strike(one, enemy) for one in force.pieces if not one.fixed)


def _can_strike(one: Sighting, enemy: Force) -> bool:
    best = max(one.profile.weapons, key=lambda weapon: weapon.power, default=None)
    reach = min(best.reach, 2 * one.profile.speed + one.size) if best else one.size
    return one.pose.distance_to(enemy.nearest(one.pose).pose) <= one.profile.speed + reach
