"""When one moving shape first meets one still rectangle.

Each function lets a move pass if the shapes never run into each other by more than ``slack``.
If they would, it says where they first touch. Shapes that begin too far into each other are
stopped at once if the move takes them deeper, and otherwise let go.
"""

from __future__ import annotations

import itertools
import math

from navalwar.geometry.angles import direction
from navalwar.geometry.hull import PARALLEL, Hull
from navalwar.geometry.pose import Point
from navalwar.geometry.tolerance import TOLERANCE

#: The distance gone, and the sine of the angle between the course and the face that is met.
Impact = tuple[float, float]

#: A turn, in degrees, just big enough to tell which way a wheel is taking a hull.
_NUDGE = 1e-3


def hull_impact(
    mover: Hull, step_x: float, step_y: float, distance: float, still: Hull, slack: float
) -> Impact | None:
    """Slide a hull along a unit step. They overlap only while they do on all four axes."""
    here, there = mover.pose, still.pose
    dx, dy = there.x - here.x, there.y - here.y
    east, north = direction(here.heading)
    its_east, its_north = direction(there.heading)
    along = abs(east * its_east + north * its_north)
    across = abs(east * its_north - north * its_east)
    length, beam, its_length, its_beam = mover.length, mover.beam, still.length, still.beam
    axes = (
        (north, -east, (beam + its_length * across + its_beam * along) / 2),
        (east, north, (length + its_length * along + its_beam * across) / 2),
        (its_north, -its_east, (its_beam + length * across + beam * along) / 2),
        (its_east, its_north, (its_length + length * along + beam * across) / 2),
    )
    first, last, touch, sine = -math.inf, distance, -math.inf, 0.0
    for axis_x, axis_y, reach in axes:
        apart, closing = dx * axis_x + dy * axis_y, step_x * axis_x + step_y * axis_y
        if closing < 0:
            apart, closing = -apart, -closing
        deep = reach - slack
        if closing < PARALLEL:
            if abs(apart) >= deep:
                return None
            continue
        if (enters := (apart - deep) / closing) > first:
            first = enters
        if (leaves := (apart + deep) / closing) < last:
            last = leaves
        if first >= last or last <= 0:
            return None
        meets = (apart - reach) / closing
        if meets > touch + TOLERANCE or (meets >= touch - TOLERANCE and closing > sine):
            sine = closing  # corner to corner, the squarer face counts
        if meets > touch:
            touch = meets
    if first >= 0:
        return (touch if touch > 0 else 0.0), sine
    return _deepening(axes, dx, dy, step_x, step_y)


def _deepening(
    axes: tuple[tuple[float, float, float], ...], dx: float, dy: float, step_x: float, step_y: float
) -> Impact | None:
    """Stop overlapping hulls if the step closes them on every axis where they overlap least."""
    depths = []
    for axis_x, axis_y, reach in axes:
        apart, closing = dx * axis_x + dy * axis_y, step_x * axis_x + step_y * axis_y
        if abs(apart) <= TOLERANCE:
            closing = 0.0
        depths.append((reach - abs(apart), closing if apart > 0 else -closing))
    least = min(depths)[0]
    closing = min(closing for depth, closing in depths if depth <= least + TOLERANCE)
    return (0.0, closing) if closing > PARALLEL else None


def disc_impact(
    centre: Point,
    radius: float,
    step_x: float,
    step_y: float,
    distance: float,
    still: Hull,
    slack: float,
) -> Impact | None:
    """Slide a disc along a unit step, working in the rectangle's own frame."""
    x, y = still.pose.locate(*centre)
    east, north = direction(still.pose.heading)
    dx, dy = step_x * east + step_y * north, step_x * north - step_y * east
    half_x, half_y = still.length / 2, still.beam / 2
    core = max(radius - slack, 0.0)
    deep = _rounded_entry(x, y, dx, dy, half_x, half_y, core)
    if deep is None or deep >= distance:
        return None
    touch = _rounded_entry(x, y, dx, dy, half_x, half_y, radius) or 0.0
    x, y = x + dx * touch, y + dy * touch
    out_x, out_y = x - max(-half_x, min(half_x, x)), y - max(-half_y, min(half_y, y))
    gap = math.hypot(out_x, out_y)
    if gap <= PARALLEL:  # the centre is aboard: the way out is through the nearest face
        through_end = half_x - abs(x) <= half_y - abs(y)
        out_x, out_y, gap = (x, 0.0, abs(x)) if through_end else (0.0, y, abs(y))
    closing = -(dx * out_x + dy * out_y) / gap if gap else 0.0
    return (touch, closing) if closing > PARALLEL else None


def _rounded_entry(
    x: float, y: float, dx: float, dy: float, half_x: float, half_y: float, radius: float
) -> float | None:
    """Return how far a point goes before it is within a radius of a rectangle at the origin."""
    first, last = 0.0, math.inf
    for start, step, half in ((x, dx, half_x + radius), (y, dy, half_y + radius)):
        if step < 0:
            start, step = -start, -step
        if step < PARALLEL:
            if abs(start) > half:
                return None
            continue
        first, last = max(first, (-half - start) / step), min(last, (half - start) / step)
    if first > last:
        return None
    at_x, at_y = x + dx * first, y + dy * first
    if abs(at_x) <= half_x or abs(at_y) <= half_y:
        return first
    to_x, to_y = math.copysign(half_x, at_x) - x, math.copysign(half_y, at_y) - y
    nearest, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    if abs(aside) > radius:
        return None
    half_chord = math.sqrt(radius * radius - aside * aside)
    return max(nearest - half_chord, 0.0) if nearest + half_chord >= 0 else None


def wheel_impact(
    mover: Hull, angle: float, about: Point, still: Hull, slack: float
) -> float | None:
    """Swing a hull about a point, and return the degrees it turns before it touches.

    Whether two rectangles overlap by a given depth can change only as a corner of one passes
    that depth below a face of the other. So one test between each pair of such moments is exact.
    """
    sense, limit, floor = math.copysign(1.0, angle), abs(angle), min(slack, 0.0)

    def depth(turned: float) -> float:
        return mover.at(mover.pose.wheel(sense * turned, about))._penetration(still, floor)

    start = mover._penetration(still)
    leaving = start > slack
    if leaving and depth(_NUDGE) > start + PARALLEL:
        return 0.0
    for begin, end in itertools.pairwise(_moments(mover, still, about, sense, limit, slack)):
        if depth((begin + end) / 2) <= slack:
            leaving = False
        elif not leaving:
            break
    else:
        return None
    touches = _moments(mover, still, about, sense, begin, 0.0)
    for end, begin in itertools.pairwise(reversed(touches)):
        if depth((begin + end) / 2) <= 0:
            return end
    return 0.0


def _moments(
    mover: Hull, still: Hull, about: Point, sense: float, limit: float, depth: float
) -> list[float]:
    """Return 0, the limit, and each turn between at which a corner is so deep below a face."""
    moments = [0.0, limit]
    for cornered, faced, way in ((mover, still, sense), (still, mover, -sense)):
        ahead, starboard = faced.pose.locate(*about)
        length, beam = faced.length / 2 - depth, faced.beam / 2 - depth
        faces = (
            (0.0, length - ahead),
            (90.0, beam - starboard),
            (180.0, length + ahead),
            (270.0, beam + starboard),
        )
        for x, y in cornered.corners:
            x, y = x - about[0], y - about[1]
            radius = math.hypot(x, y)
            lag = faced.pose.heading - math.degrees(math.atan2(x, y))
            for normal, offset in faces:
                if abs(offset) < radius:
                    spread = math.degrees(math.acos(offset / radius))
                    for turn in (lag + normal - spread, lag + normal + spread):
                        if (moment := way * turn % 360.0) < limit:
                            moments.append(moment)
    moments.sort()
    return moments
