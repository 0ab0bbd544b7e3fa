"""A useful sample of the countless ways to steer: some set turns, and attacks on near enemies."""

from __future__ import annotations

import functools
import math

from navalwar.geometry import TOLERANCE
from navalwar_oared_galleys.fleet import Game, Vessel, enemies_near
from navalwar_oared_galleys.oars import hard_turn, steer_degrees, step_ma, unit_inches
from navalwar_oared_galleys.passage import Steers, follow

_TARGETS = 2  # how many enemies a menu aims at
_LEAST_SWIPE = 1.0  # degrees of helm that make a touch a sideswipe


def steps_allowed(state: Game, ship: Vessel) -> int:
    """Return the steps that she can pay for, at the effort and direction that she has (OAR-4)."""
    return int(state.allowance(ship) + TOLERANCE) // step_ma(state.tables, ship)


def set_courses(state: Game, ship: Vessel, steps: int) -> tuple[Steers, ...]:
    """Return three speeds straight ahead, and from a slight turn to the sharpest either way."""
    return _set_courses(steps, steer_degrees(state.tables, ship), hard_turn(state.tables, ship))


@functools.lru_cache(maxsize=512)
def _set_courses(steps: int, steer: float, hard: Steers) -> tuple[Steers, ...]:
    courses = [(0.0,) * count for count in (steps, 2 * steps // 3, steps // 3)]
    for degrees in (steer, 45, 90, 180):
        turn = _turn(degrees, steps, steer, hard)
        for side in (-1, 1):
            courses.append(tuple([side * each for each in turn]) + (0.0,) * (steps - len(turn)))
    return tuple(course for course in dict.fromkeys(courses) if course)


def _turn(degrees: float, steps: int, steer: float, hard: Steers) -> Steers:
    """Return the quickest turn to starboard of up to so many degrees in up to so many steps."""
    turn: Steers = ()
    while hard and degrees >= sum(hard) - TOLERANCE and len(turn) + len(hard) <= steps:
        turn, degrees = turn + hard, degrees - sum(hard)
    return turn + (steer,) * min(int(degrees / steer + TOLERANCE), steps - len(turn))


def clear_ahead(state: Game, ship: Vessel, steps: int) -> list[Steers]:
    """Return the longest straight course that stops short of whatever is in her way, if any is."""
    passage = follow(state, ship, (0.0,) * steps, astern=ship.astern)
    return [(0.0,) * passage.made] if passage.cancelled and passage.made else []


def nearest_enemies(state: Game, ship: Vessel, inches: float, most: int) -> list[Vessel]:
    """Return the nearest few enemies whose hulls may be within so many inches of hers."""
    pose, enemies = ship.pose, enemies_near(state, ship, inches)
    enemies.sort(key=lambda enemy: round(pose.distance_to(enemy.pose), 6))
    return enemies[:most]


def attack_courses(state: Game, ship: Vessel, steps: int) -> list[Steers]:
    """Return ways to ram a near enemy hard or gently, to stop short of her, or to sideswipe her."""
    tables, courses = state.tables, list[Steers]()
    unit, steer = unit_inches(tables, ship), steer_degrees(tables, ship)
    for enemy in nearest_enemies(state, ship, steps * unit, _TARGETS) if steps else ():
        ahead, abeam = ship.pose.locate(enemy.pose.x, enemy.pose.y)
        aimed = _aimed(ahead, abeam, steps, unit, steer, hard_turn(tables, ship))
        passage = follow(state, ship, aimed)
        made, strikes = passage.made, passage.ship and passage.ship.side != ship.side
        if strikes or not passage.cancelled:
            courses.append(aimed)
        if strikes and not passage.steer and steer >= _LEAST_SWIPE:
            swipe = math.copysign(_LEAST_SWIPE, round(abeam, 6) + 0.0)
            courses += [aimed[: made + 1], (*aimed[:made], swipe, *aimed[made + 1 :])]
        # She cannot stop short in the middle of a hard turn.
        if made and passage.cancelled and abs(passage.steer) <= steer:
            courses.append(aimed[:made])
    return courses


def _aimed(
    ahead: float, abeam: float, steps: int, unit: float, steer: float, hard: Steers
) -> Steers:
    """Return the steers that bring her bow round to a point soonest, and then hold it there."""
    steers: list[float] = []
    heading = 0.0
    while len(steers) < steps:
        off = (math.degrees(math.atan2(abeam, ahead)) - heading + 180) % 360 - 180
        off = round(4 * off) / 4
        if abs(off) <= steer:
            steers += [off + 0.0] + [0.0] * (steps - len(steers) - 1)
            break
        sharp = hard and abs(off) >= 0.75 * sum(hard) and len(steers) + len(hard) <= steps
        for each in hard if sharp else (steer,):
            steers.append(math.copysign(each, off))
            heading += steers[-1]
            abeam -= unit * math.sin(math.radians(heading))
            ahead -= unit * math.cos(math.radians(heading))
    return tuple(steers)
