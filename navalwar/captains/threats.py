"""Estimates, from profiles alone, of what one piece could soon do to another."""

from __future__ import annotations

from collections.abc import Sequence
from math import acos, atan2, cos, degrees, hypot, radians, sin, sqrt, tau

from navalwar.captains.lookout import Arm, Sighting
from navalwar.engine import Weapon
from navalwar.geometry import TOLERANCE, Pose, angle_between

_TIGHTEST = 0.7  # of the radius of her turn at full speed
_SURE, _NEVER = 0.85, 1.15  # moves away, between which the threat of a charge fades
_ROUND_HER = 4.0  # lengths of way to spare, with which an enemy reaches any side


def seen_from(pose: Pose, other: Pose) -> tuple[float, float, float]:
    """Return the distance between two poses, the bearing of the other, and that of the first."""
    east, north = other.x - pose.x, other.y - pose.y
    if (distance := hypot(east, north)) <= TOLERANCE:
        return distance, 0.0, 0.0
    course = degrees(atan2(east, north))
    return distance, (course - pose.heading + 180) % 360 - 180, (course - other.heading) % 360 - 180


def sailed(distance: float, bearing: float, radius: float) -> float:
    """Return the length of the way to a point: round a turning circle, and then straight.

    >>> sailed(100, 0, radius=30), round(sailed(60, 90, radius=30), 1)
    (100.0, 94.2)
    """
    ahead, inside = distance * cos(radians(bearing)), radius - distance * abs(sin(radians(bearing)))
    from_centre, round_it = hypot(ahead, inside), atan2(ahead, inside) % tau
    if from_centre < radius:  # too close under her side: she must draw off first
        return radius * round_it + 2 * (radius - from_centre)
    way = radius * (round_it - acos(radius / from_centre)) + sqrt(from_centre**2 - radius**2)
    return round(way, 9)


def bears(weapon: Weapon, distance: float, bearing: float) -> bool:
    """Say whether a weapon has a target within its reach and its arc."""
    return (
        distance <= weapon.reach + TOLERANCE
        and angle_between(bearing, weapon.bearing) <= weapon.spread + TOLERANCE
    )


def threat(
    foe: Sighting, arms: Sequence[Arm], size: float, distance: float, shown: float, bearing: float
) -> float:
    """Return the worth that an enemy could win next turn, from a piece of some size.

    :param shown: The enemy's bearing from her. ``bearing`` is hers from the enemy.
    """
    profile, worst = foe.profile, 0.0
    speed, turning = (profile.speed, max(profile.turning, 15.0)) if foe.free else (0.0, 0.0)
    spare = min(max((speed + size - distance) / (_ROUND_HER * size), 0.0), 1.0)
    for arm in arms:
        weapon, ahead, abeam, astern = arm
        if distance > weapon.reach + _NEVER * speed + TOLERANCE:
            continue
        if (harm := (1 - spare) * arm.at(shown) + spare * max(ahead, abeam, astern)) <= worst:
            continue
        if weapon.kind == "contact" and speed:
            run = sailed(distance, bearing, _TIGHTEST * speed / radians(turning)) - weapon.reach
            worst = max(worst, harm * min((_NEVER - run / speed) / (_NEVER - _SURE), 1.0))
        elif distance <= weapon.reach + speed + TOLERANCE:
            off_arc = angle_between(bearing, weapon.bearing) - weapon.spread
            if off_arc <= TOLERANCE:
                worst = harm
            elif off_arc < turning:
                worst = max(worst, harm * (1 - off_arc / turning))
    return worst
