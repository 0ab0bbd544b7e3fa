"""Checking and following a course (OAR-4), and finding those that lead to an enemy."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator
from typing import TypeAlias

from navalwar.engine import Refusal
from navalwar.geometry import Hull, Pose, about_equal, at_most, direction, signed_angle
from navalwar.mechanics.sweeping import Steps, step_along, within_reach
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.fleet import Game, Vessel
from navalwar_oared_galleys.propulsion import head_to_wind, limits, unit_inches

#: One angle for each step, starboard positive.
Steers: TypeAlias = tuple[float, ...]

_TARGETS = 2  # how many enemies a menu aims at
_LEAST_SWIPE = 1.0  # degrees of helm that make a touch a sideswipe


@functools.lru_cache(maxsize=1024)
def in_words(steers: Steers) -> str:
    """Describe some steps.

    >>> in_words((11.25, 11.25, 0, 0, 0))
    '2 units turning 22.5° to starboard, then 3 units straight'
    """
    legs = []
    for helm, group in itertools.groupby(steers, lambda steer: (steer > 0) - (steer < 0)):
        run, side = list(group), "starboard" if helm > 0 else "port"
        how = f"turning {abs(sum(run)):g}° to {side}" if helm else "straight"
        legs.append(f"{counted(len(run), 'unit')} {how}")
    return ", then ".join(legs) or "no distance"


@functools.lru_cache(maxsize=1024)
def oversteered(steers: Steers, most: float, hard: Steers) -> Refusal | None:
    """Refuse a step that steers too far, unless it is part of a whole hard turn (OAR-8, OAR-10)."""
    while steers:
        first, block = abs(steers[0]), steers[: len(hard)]
        if at_most(first, most):
            steers = steers[1:]
        elif not hard:
            return Refusal("OAR-10", "the steer of a step", first, most, "°")
        elif sum(about_equal(s, math.copysign(hard[0], block[0])) for s in block) == len(hard):
            steers = steers[len(hard) :]
        else:
            what = f"outside a hard turn of {len(hard)} steps of {hard[0]:g}°, the steer of a step"
            return Refusal("OAR-8", what, first, most, "°")
    return None


def follow(state: Game, ship: Vessel, steers: Steers, *, coasting: bool = False) -> Steps[Vessel]:
    """Return what would come of some steps. Under sail they end head to wind (OAR-10)."""
    if ship.needs_wind and not (ship.sweeps_out or coasting):
        heading = ship.pose.heading
        for count, steer in enumerate(steers, 1):
            if steer and head_to_wind(state, heading := heading + steer):
                steers = steers[:count]
                break
    unit = unit_inches(state.tables, ship, coasting=coasting)
    avoids = ship.avoids(state.tables)
    return step_along(state, ship, steers, -unit if ship.astern else unit, avoids)


def has_room(state: Game, ship: Vessel, pose: Pose) -> bool:
    """Say whether she could lie at a pose: on the sea, and clear of hulls and terrain."""
    sea, hull = state.board.table, Hull(pose, ship.length, ship.beam)
    if not sea.contains(pose.x, pose.y) or sea.grounds(hull, ship.avoids(state.tables)):
        return False
    others = within_reach(state, ship, ship.pose.distance_to(pose) + ship.radius)
    return not any(hull.overlaps(other.hull) for other in others)


def straight_ahead(state: Game, ship: Vessel) -> Steers:
    """Return all her steps, with no helm."""
    return (0.0,) * limits(state, ship)[0]


def attack_courses(state: Game, ship: Vessel) -> Iterator[Steers]:
    """Yield ways to ram a near enemy hard or gently, to stop short of her, or to sideswipe her."""
    (steps, steer, hard), unit = limits(state, ship), unit_inches(state.tables, ship)
    enemies = ship.enemies_near(state, steps * unit) if steps and not ship.astern else []
    enemies.sort(key=lambda enemy: round(ship.pose.distance_to(enemy.pose), 6))
    for enemy in enemies[:_TARGETS]:
        ahead, abeam = ship.pose.locate(enemy.pose.x, enemy.pose.y)
        aimed = _aimed(ahead, abeam, steps, unit, steer, hard)
        _, made, met, cancelled = follow(state, ship, aimed)
        strikes = isinstance(met, Vessel) and met.side != ship.side
        if strikes or not cancelled:
            yield aimed
        if strikes and not cancelled[0] and steer >= _LEAST_SWIPE:
            swipe = math.copysign(_LEAST_SWIPE, round(abeam, 6) + 0.0)
            yield from (aimed[: made + 1], (*aimed[:made], swipe, *aimed[made + 1 :]))
        if made and cancelled:
            yield aimed[:made]


def course_to(state: Game, ship: Vessel, pose: Pose) -> Steers:
    """Return steps that head for a point just beyond a pose, or none if she is on it."""
    past, aside = pose.locate(*ship.pose.point)
    if -ship.beam / 4 < past < ship.length and abs(aside) < ship.length / 2:
        return ()
    (most, steer, hard), unit = limits(state, ship), unit_inches(state.tables, ship)
    steps = min(round(math.hypot(past, aside) / unit), most)
    mark = ship.pose.locate(*pose.advance(ship.length).point)
    return _aimed(*mark, steps, unit, steer, hard)


@functools.lru_cache(maxsize=512)
def set_courses(steps: int, steer: float, hard: Steers) -> tuple[Steers, ...]:
    """Return three runs straight ahead, and four turns each way."""
    courses = [(0.0,) * count for count in (steps, 2 * steps // 3, steps // 3)]
    for degrees in (steer, 45, 90, 180):
        abeam, ahead = direction(degrees)
        turn = _aimed(ahead, abeam, steps, 0, steer, hard)  # with no unit, it is a bearing
        courses += [tuple([0.0 - each for each in turn]), turn]
    return tuple(course for course in dict.fromkeys(courses) if course)


def _aimed(
    ahead: float, abeam: float, steps: int, unit: float, steer: float, hard: Steers
) -> Steers:
    """Return the steers that bring her bow round to a point soonest, and then hold it there."""
    steers: list[float] = []
    heading = 0.0
    while len(steers) < steps:
        off = round(signed_angle(math.degrees(math.atan2(abeam, ahead)) - heading), 6)
        if abs(off) < steer:
            steers += [float(math.trunc(off))] + [0.0] * (steps - len(steers) - 1)
            break
        sharp = hard and abs(off) >= 0.75 * sum(hard) and len(steers) + len(hard) <= steps
        for each in hard if sharp else (steer,):
            steers.append(math.copysign(each, off))
            heading += steers[-1]
            abeam -= unit * math.sin(math.radians(heading))
            ahead -= unit * math.cos(math.radians(heading))
    return tuple(steers)
