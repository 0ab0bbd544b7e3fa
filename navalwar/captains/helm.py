"""How good a place and heading would be for one piece. The unit is a typical piece's worth."""

from __future__ import annotations

from math import atan2, cos, degrees, hypot, radians
from typing import TYPE_CHECKING

from navalwar.captains.lookout import Sighting, nearest
from navalwar.captains.pilot import waypoint
from navalwar.geometry import Pose, Sea
from navalwar.wind import Wind

if TYPE_CHECKING:
    from navalwar.captains.doctrine import Temperament

_FOES, _FRIENDS = 4, 3  # how many of the nearest are considered
_STRIDE = 0.08  # coming one turn nearer to the enemy
_PROMISE = 0.4  # an attack that could be made next turn, against one made now
_STATION = 0.02  # a neighbour close by on the same heading
_FOULING = 0.05  # a friend in the way ahead
_HAZARD = 0.2  # terrain or the edge dead ahead
_IN_IRONS = 0.1  # heading into the wind's eye


class Helm:
    """Judges poses for one piece, among the friends and enemies nearest to it."""

    def __init__(
        self,
        own: Sighting,
        friends: list[Sighting],
        enemies: list[Sighting],
        sea: Sea,
        wind: Wind,
        temperament: Temperament,
        wariness: float,
    ) -> None:
        self.own, self.sea, self.wind = own, sea, wind
        self.temperament, self.wariness = temperament, wariness
        profile, pose = own.profile, own.pose
        self.speed = max(profile.speed, own.size / 4)
        self.turning = max(profile.turning, 15.0)
        self.foes = nearest(pose, enemies, _FOES)
        self.friends = nearest(pose, friends, _FRIENDS)
        self.probe = min(self.speed, 4 * own.size) + own.size
        within = profile.speed + self.probe
        self.near_edge = not profile.goal and sea.edge_clearance(pose.x, pose.y) < within
        self.near_shore = sea.clearance(pose.x, pose.y, profile.avoids) < within
        self.goal = profile.goal
        if end := self.goal or (self.foes[0].pose.point if self.foes else None):
            self.goal = waypoint(sea, profile.avoids, pose.point, end) or self.goal
        self.now = self.judge(pose)

    def judge(self, pose: Pose) -> float:
        """Return the value of being at a pose. Only differences between poses mean anything."""
        return self._battle(pose) + self._company(pose) - self._hazards(pose)

    def _battle(self, pose: Pose) -> float:
        """The best attack in prospect, and the time to reach it, less the enemy's threats."""
        x, y, heading, profile = pose.x, pose.y, pose.heading, self.own.profile
        stride = _STRIDE * self.temperament.drive
        best, threat = -1e9, 0.0
        for foe in self.foes:
            east, north = foe.pose.x - x, foe.pose.y - y
            distance, course = hypot(east, north), degrees(atan2(east, north))
            bearing = (course - heading + 180) % 360 - 180  # of her, from us
            seen_at = (course - foe.pose.heading) % 360 - 180  # of us, from her
            soft = _exposure(foe.profile.exposure, seen_at)
            for weapon in profile.weapons:
                gap = distance - weapon.reach
                off_arc = max(
                    0.0, abs((bearing - weapon.bearing + 180) % 360 - 180) - weapon.spread
                )
                if gap > 0:
                    turns = self._passage(gap, course, heading)
                    turns += max(0.0, abs(weapon.bearing) - weapon.spread) / self.turning / 2
                elif weapon.kind == "contact":
                    turns = abs(bearing) / self.turning / 2
                else:
                    turns = off_arc / self.turning
                value = _PROMISE * weapon.power * soft / (1 + turns * turns) - stride * turns
                if value > best:
                    best = value
            threat += _threat(foe, distance, seen_at) * _exposure(profile.exposure, bearing)
        if self.goal:
            east, north = self.goal[0] - x, self.goal[1] - y
            best = -stride * self._passage(hypot(east, north), degrees(atan2(east, north)), heading)
        elif best == -1e9:
            best = 0.0
        return best - _PROMISE * self.wariness * min(threat, profile.worth)

    def _passage(self, distance: float, course: float, heading: float) -> float:
        """Return the turns needed to come round to a course, and to make good a distance on it."""
        no_go = self.own.profile.no_go
        swing = abs((course - heading + 180) % 360 - 180)
        if no_go and (off_wind := self.wind.angle_off(course)) < no_go:
            distance *= cos(radians(off_wind)) / max(cos(radians(no_go)), 0.3)
            swing = abs(self.wind.angle_off(heading) - no_go)
        return distance / self.speed + swing / self.turning / 2

    def _company(self, pose: Pose) -> float:
        """Neighbours in line are good, and a friend across the bows is bad."""
        value, size = 0.0, self.own.size
        for friend in self.friends:
            ahead, abeam = pose.locate(friend.pose.x, friend.pose.y)
            alike = cos(radians(friend.pose.heading - pose.heading))
            if hypot(ahead, abeam) < 2 * size + self.speed:
                value += _STATION * self.temperament.cohesion * max(alike, 0.0)
            if 0 < ahead < 2 * size and abs(abeam) < size / 2 and alike < 0.9:
                value -= _FOULING
        return value

    def _hazards(self, pose: Pose) -> float:
        profile, danger = self.own.profile, 0.0
        if profile.no_go and self.wind.angle_off(pose.heading) < profile.no_go - 1e-6:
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


def _exposure(exposure: tuple[float, float, float], bearing: float) -> float:
    """Blend the values for ahead, abeam and astern, so that a better angle always counts."""
    quarters = abs(bearing) / 90
    ahead, abeam, astern = exposure
    if quarters < 1:
        return ahead + (abeam - ahead) * quarters
    return abeam + (astern - abeam) * (quarters - 1)


def _threat(foe: Sighting, distance: float, bearing: float) -> float:
    """Return the worst that an enemy could do, next turn, to what she sees at this bearing."""
    profile, worst = foe.profile, 0.0
    speed, turning = (0.0, 0.0) if profile.held else (profile.speed, profile.turning)
    for weapon in profile.weapons:
        if distance <= weapon.reach + speed:
            off_arc = abs((bearing - weapon.bearing + 180) % 360 - 180) - weapon.spread
            if off_arc <= 0:
                worst = max(worst, weapon.power)
            elif off_arc < turning:
                worst = max(worst, weapon.power * (1 - off_arc / turning))
    return worst
