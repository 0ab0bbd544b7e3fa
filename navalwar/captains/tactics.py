"""How good a place and heading would be for a piece near the enemy. A typical piece is worth 1."""

from __future__ import annotations

from collections.abc import Collection
from math import cos, inf, radians
from typing import NamedTuple

from navalwar.captains.bridge import Bridge
from navalwar.captains.helm import HANDY, astray
from navalwar.captains.lookout import Arm, Lookout, Sighting
from navalwar.captains.temperaments import Temperament
from navalwar.captains.threats import bears, sailed, seen_from, threat
from navalwar.captains.turn_orders import Briefing
from navalwar.geometry import TOLERANCE, Pose, angle_between

_NEIGHBOURS = 4  # how many of the nearest friends, and enemies, are considered
_STRIDE = 0.12  # coming one turn nearer to an attack
_PROMISE = 0.35  # an attack that could be made next turn, against one made now
_THREAT = 0.18  # the same, for one of the enemy's, whose real charges are tried as well
_SHARED = 0.25  # of a threat that the enemy could as well make to a friend
_QUARRY = 1.2  # how much more an enemy attracts if she is held, or all but lost
_IN_LINE, _IN_A_MELEE = 0.02, 0.005  # a neighbour on the same heading, for slow and fast pieces
_FOULING = 0.05  # a friend in the way ahead
_CROWDING = 0.12  # leaving a friend, or herself, no room to give way
_HAZARD = 0.2  # terrain or the edge dead ahead
_IN_IRONS = 0.1  # heading into the wind's eye
#: Being one move from her station, by her stance.
_PULL = {"fight": 0.0, "close": 0.12, "stand": 0.15, "pass": 0.4, "sail": 0.4}
#: The calm below which she stops manoeuvring, and makes straight for the enemy.
RESTLESS = 0.15
_TOUCHING = 1.3  # lengths between centres, within which grapples may reach
_FLEEING = 120.0  # degrees off an enemy's bow, from which she is taken to be running away


class _Duel(NamedTuple):
    """How a piece stands with one enemy, wherever she goes."""

    foe: Sighting
    #: Where to look for that enemy next turn.
    going: Pose
    ours: list[Arm]
    appeal: float
    theirs: list[Arm]
    #: The worst that the enemy could do to a friend instead.
    elsewhere: float


class Tactics:
    """Judges poses for one piece, among the friends and enemies nearest to her.

    :param moving: The pieces that move with her, whose present places mean nothing.
    """

    def __init__(
        self,
        bridge: Bridge,
        name: str,
        moving: Collection[str],
        briefing: Briefing,
        mood: Temperament,
    ) -> None:
        lookout, station = bridge._lookout, briefing.stations[name]
        self.sea, self.wind, self.mood = bridge.board.sea, bridge.wind, mood
        self.own = own = lookout.sight(name)
        self.speed = speed = max(own.profile.speed, own.size / 4)
        self.beam = own.piece.footprint(bridge.board)[1]
        self.turning = max(own.profile.turning, 15.0)
        self.radius = speed / radians(self.turning) * (0.8 if self.turning >= HANDY else 1.0)
        self.foes = lookout.threats(own, _NEIGHBOURS)
        friends = lookout.nearest(own, _NEIGHBOURS, enemies=False, but=moving)
        self.friends = [f for f in friends if own.pose.distance_to(f.pose) < 2 * (own.size + speed)]

        stance = station.stance if self.foes else "sail"
        seeks = stance in ("close", "fight")
        self.station, self.stride = station.pose, _STRIDE * mood.drive * seeks
        self.pull = _PULL[stance] * (mood.cohesion if seeks else 1.0)
        self.restless = seeks and briefing.calm < RESTLESS

        self.weight = briefing.weights.get(name, 1.0)
        self.wariness = _THREAT * mood.wariness * briefing.calm
        self.duels = [
            _Duel(
                foe,
                _going(foe, own),
                lookout.arms(own, foe),
                _appeal(foe) * briefing.weights.get(foe.piece.name, 1.0),
                lookout.arms(foe, own, self.weight),
                _worst(lookout, foe, friends),
            )
            for foe in self.foes
        ]

        self.probe = min(speed, 4 * own.size) + own.size
        here, around = own.pose.point, speed + self.probe
        self.near_edge = stance != "pass" and self.sea.edge_clearance(*here) < around
        self.near_shore = self.sea.grounds_disc(*here, around, own.profile.avoids)
        self._judged: dict[Pose, float] = {}
        self.now = self.judge(own.pose)

    def judge(self, pose: Pose) -> float:
        """Return the value of being at a pose. Only differences between poses mean anything."""
        if (value := self._judged.get(pose)) is None:
            value = self._fight(pose) + self._company(pose) - self._hazards(pose)
            if self.restless:
                value = value / 10 - astray(pose, self.station, self.speed)
            elif self.pull:
                value -= self.pull * astray(pose, self.station, self.speed)
            self._judged[pose] = value
        return value

    def shots(self, pose: Pose) -> float:
        """Return roughly what her guns could do from a pose."""
        best = [0.0] * len(self.own.profile.weapons)
        for duel in self.duels:
            distance, bearing, shown = seen_from(pose, duel.foe.pose)
            for n, arm in enumerate(duel.ours):
                if arm.weapon.kind == "shot" and bears(arm.weapon, distance, bearing):
                    best[n] = max(best[n], arm.at(shown))
        return sum(best)

    def alongside(self, pose: Pose) -> bool:
        """Say whether an enemy would be all but touching her."""
        size = self.own.size
        return any(pose.distance_to(f.pose) < _TOUCHING * (size + f.size) / 2 for f in self.foes)

    def _fight(self, pose: Pose) -> float:
        """The best attack in prospect, less the threats that a friend does not draw off."""
        best, danger, size = -inf, 0.0, self.own.size
        for foe, going, ours, appeal, theirs, elsewhere in self.duels:
            view = seen_from(pose, foe.pose)
            harm = threat(foe, theirs, size, *view)
            danger += harm - (1 - _SHARED) * min(harm, elsewhere)
            view = view if going is foe.pose else seen_from(pose, going)
            best = max(best, self._prospect(pose, ours, appeal, *view))
        worst = self.own.profile.worth * self.weight
        return (0.0 if best == -inf else best) - min(self.wariness * danger, worst)

    def _prospect(
        self,
        pose: Pose,
        arms: list[Arm],
        appeal: float,
        distance: float,
        bearing: float,
        shown: float,
    ) -> float:
        """The best attack on one enemy, less the time to reach it."""
        best, turning = -inf, self.turning
        run = self._run(distance, bearing, pose.heading)
        for arm in arms:
            weapon = arm.weapon
            turns = (run - weapon.reach) / self.speed
            if weapon.kind == "contact":
                turns = max(turns, abs(bearing) / turning / 2)
            elif distance > weapon.reach + TOLERANCE:
                turns += max(abs(weapon.bearing) - weapon.spread, 0.0) / turning / 2
            else:
                turns = max(angle_between(bearing, weapon.bearing) - weapon.spread, 0) / turning
            delay = turns if turns > 1 else 0.7 * turns + 0.3  # within a turn, nearer matters less
            if (value := appeal * arm.at(shown) / (1 + turns**4) - self.stride * delay) > best:
                best = value
        return best

    def _run(self, distance: float, bearing: float, heading: float) -> float:
        """Return the metres that she must sail to reach a point, tacking if she must."""
        no_go = self.own.profile.no_go
        if no_go and (off_wind := self.wind.angle_off(heading + bearing)) < no_go:
            distance *= cos(radians(off_wind)) / max(cos(radians(no_go)), 0.3)
            bearing = abs(self.wind.angle_off(heading) - no_go)
        return sailed(distance, abs(bearing), self.radius)

    def _company(self, pose: Pose) -> float:
        """Neighbours in line are good, and crossing their bows is bad."""
        value, size = 0.0, self.own.size
        in_line = (_IN_LINE if self.speed < 2 * size else _IN_A_MELEE) * self.mood.cohesion
        for friend in self.friends:
            if pose.distance_to(friend.pose) < 2 * size + self.speed - TOLERANCE:
                alike = cos(radians(friend.pose.heading - pose.heading))
                ahead, abeam = pose.locate(*friend.pose.point)
                in_the_way = TOLERANCE < ahead < 2 * size - TOLERANCE and alike < 0.9
                value += in_line * max(alike, 0.0)
                value -= _FOULING * (in_the_way and abs(abeam) < size / 2 - TOLERANCE)
                value -= _CROWDING * (
                    self._backs_on(pose, friend.pose) + self._backs_on(friend.pose, pose)
                )
        return value

    def _backs_on(self, front: Pose, behind: Pose) -> bool:
        """Say whether a piece who is up against the enemy would have another close astern."""
        size, (ahead, abeam) = self.own.size, front.locate(*behind.point)
        return (
            -2.1 * size < ahead < -size / 2 - TOLERANCE
            and abs(abeam) < 0.9 * self.beam
            and any(front.distance_to(foe.pose) < 1.1 * size + self.speed for foe in self.foes)
        )

    def _hazards(self, pose: Pose) -> float:
        profile, danger = self.own.profile, 0.0
        if profile.no_go and self.wind.angle_off(pose.heading) < profile.no_go - TOLERANCE:
            danger += _IN_IRONS
        if self.near_edge or self.near_shore:
            for reach in (self.probe, self.probe / 2):
                x, y = pose.advance(reach).point
                if not (
                    (self.near_edge and not self.sea.contains(x, y))
                    or (self.near_shore and self.sea.crosses(pose.x, pose.y, x, y, profile.avoids))
                ):
                    break
                danger += _HAZARD / 2
        return danger


def _worst(lookout: Lookout, foe: Sighting, friends: list[Sighting]) -> float:
    """Return an enemy's worst threat to any of some friends."""
    worst, reach = 0.0, foe.reach + 2 * foe.profile.speed * foe.free + TOLERANCE
    for friend in friends:
        if (view := seen_from(friend.pose, foe.pose))[0] <= reach:
            worst = max(worst, threat(foe, lookout.arms(foe, friend), friend.size, *view))
    return worst


def _appeal(foe: Sighting) -> float:
    """Weigh an attack on her. Favouring the hurt and the held concentrates a fleet."""
    return _PROMISE * (1 + _QUARRY * (1.0 if foe.profile.held else 1 - foe.piece.condition))


def _going(foe: Sighting, own: Sighting) -> Pose:
    """Return where to look for an enemy: where she is, or further on if she is running away."""
    runs = foe.free and abs(foe.pose.bearing_to(own.pose)) > _FLEEING + TOLERANCE
    return foe.pose.advance(foe.profile.speed / 2) if runs else foe.pose
