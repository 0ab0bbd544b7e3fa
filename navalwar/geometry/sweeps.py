"""Moves that stop at the first thing in the way: a hull, terrain or the table edge."""

from __future__ import annotations

import functools
import math
from collections.abc import Collection, Iterator, Mapping
from typing import Generic, TypeVar

import attrs

from navalwar.geometry._errors import GeometryError
from navalwar.geometry._impact import disc_impact, hull_impact, wheel_impact
from navalwar.geometry.angles import direction
from navalwar.geometry.hull import PARALLEL, Hull
from navalwar.geometry.pose import Point, Pose
from navalwar.geometry.sea import TERRAIN_KINDS, Box, Sea, box_around
from navalwar.geometry.tolerance import TOLERANCE

Key = TypeVar("Key")


@attrs.frozen
class Contact(Generic[Key]):
    """Where and on what a move is stopped."""

    #: How far the mover's centre goes before the touch. Never negative.
    distance: float
    #: Where she is as she touches.
    pose: Pose
    #: ``"hull"``, ``"edge"``, or the kind of terrain.
    kind: str
    #: The key of the hull that she meets; None for anything else.
    key: Key | None
    #: In a straight move, the angle between her course and the face at which they meet: 90
    #: is square on. In a wheel, how far she has turned, starboard positive.
    angle: float


def sweep(
    hull: Hull,
    distance: float,
    hulls: Mapping[Key, Hull] | None = None,
    *,
    course: float | None = None,
    sea: Sea | None = None,
    kinds: Collection[str] = TERRAIN_KINDS,
    edge: bool = True,
    allowance: float = 0.0,
) -> Contact[Key] | None:
    """Slide a hull in a straight line, and return her first contact, or None if she gets through.

    Only what she would run into by more than the allowance stops her, and then she stops
    where she first touches it. So she may slide along a neighbour, or end a move touching.
    From an overlap she may move any way but deeper. Of two things met at once a hull comes
    first, the one with the nearer centre; then terrain; then the table edge.

    :param distance: How far to go; negative for astern.
    :param hulls: What may be in the way, under any keys. The very object ``hull`` is skipped.
    :param course: The compass course to slide along, if it is not her heading.
    :param kinds: The terrain of ``sea`` that stops her.
    :param edge: Whether the edge of ``sea`` stops her.

    >>> rammer = Hull(Pose(20, 20, 0), length=2.5, beam=0.5)
    >>> contact = sweep(rammer, 10, {"Re d'Italia": rammer.at(Pose(20, 27, 90))})
    >>> contact.key, contact.distance, contact.angle
    ("Re d'Italia", 5.5, 90.0)
    """
    return _slide(
        hull.pose, hull.radius, hull, distance, hulls, course, sea, kinds, edge, allowance
    )


def sweep_disc(
    pose: Pose,
    radius: float,
    distance: float,
    hulls: Mapping[Key, Hull] | None = None,
    *,
    course: float | None = None,
    sea: Sea | None = None,
    kinds: Collection[str] = TERRAIN_KINDS,
    edge: bool = True,
    allowance: float = 0.0,
) -> Contact[Key] | None:
    """Slide a disc as :func:`sweep` does a hull. Leave the mover's own base out of ``hulls``."""
    if not radius > allowance + TOLERANCE:
        raise GeometryError(f"A disc's radius must exceed the allowance {allowance}, not {radius}.")
    return _slide(pose, radius, None, distance, hulls, course, sea, kinds, edge, allowance)


def sweep_wheel(
    hull: Hull,
    angle: float,
    about: Point,
    hulls: Mapping[Key, Hull] | None = None,
    *,
    sea: Sea | None = None,
    kinds: Collection[str] = TERRAIN_KINDS,
    edge: bool = True,
    allowance: float = 0.0,
) -> Contact[Key] | None:
    """Swing a hull about a point, on the terms of :func:`sweep`, by up to a whole circle.

    About her own centre this is a pivot, and about a point abeam a turning circle.
    """
    if not abs(angle) <= 360:
        raise GeometryError(f"A wheel must be between -360 and 360 degrees, not {angle}.")
    if not angle:
        return None
    pose, slack = hull.pose, allowance + TOLERANCE
    arm = math.dist(pose.point, about)
    # All through the wheel she is within this of her place at half way.
    reach = hull.radius + 2 * arm * math.sin(math.radians(abs(angle)) / 4)
    x, y = pose.wheel(angle / 2, about).point
    middle = Pose(x, y)
    obstacles: list[tuple[str, Key | None, Hull]] = [
        ("hull", key, other)
        for key, other in (hulls or {}).items()
        if other is not hull and middle.distance_to(other.pose) < reach + other.radius
    ]
    if sea is not None:
        for kind, shore in _fixtures(sea, kinds, edge, box_around(x, y, x, y, reach)):
            if kind not in sea.kinds_at(pose.x, pose.y):  # from inside, a shore is a way out
                obstacles.append((kind, None, shore))
    best: tuple[float, str, Key | None, Hull] | None = None
    for kind, key, other in obstacles:
        if other.clearance(x, y) >= reach:
            continue
        turned = wheel_impact(hull, angle, about, other, slack)
        if turned is not None and (
            best is None
            or _sooner(turned, kind, other, best, pose.wheel(math.copysign(turned, angle), about))
        ):
            best = turned, kind, key, other
    if best is None:
        return None
    turn = math.copysign(best[0], angle) + 0.0
    return Contact(arm * math.radians(best[0]), pose.wheel(turn, about), best[1], best[2], turn)


def _slide(
    pose: Pose,
    radius: float,
    hull: Hull | None,
    distance: float,
    hulls: Mapping[Key, Hull] | None,
    course: float | None,
    sea: Sea | None,
    kinds: Collection[str],
    edge: bool,
    allowance: float,
) -> Contact[Key] | None:
    """Sweep a hull or, if there is none, the disc of that radius."""
    if not math.isfinite(distance):
        raise GeometryError(f"A move must be a finite distance, not {distance}.")
    if not distance:
        return None
    x, y, slack = pose.x, pose.y, allowance + TOLERANCE
    step_x, step_y = direction(pose.heading if course is None else course)
    if distance < 0:
        step_x, step_y, distance = -step_x, -step_y, -distance
    obstacles: list[tuple[str, Key | None, Hull]] = []
    if hulls:
        # A hull that moves along her keel sweeps a lane only as wide as her beam.
        lane = hull.beam / 2 if hull and course is None and allowance >= 0 else radius
        for key, other in hulls.items():
            there = other.pose
            dx, dy = there.x - x, there.y - y
            reach = math.hypot(other.length, other.beam) / 2
            if (
                abs(dx * step_y - dy * step_x) < lane + reach
                and -(radius + reach) < dx * step_x + dy * step_y < distance + (radius + reach)
                and other is not hull
            ):
                obstacles.append(("hull", key, other))
    if sea is not None:
        box = box_around(x, y, x + step_x * distance, y + step_y * distance, radius)
        for kind, shore in _fixtures(sea, kinds, edge, box):
            east, north = direction(shore.pose.heading)
            if step_x * north - step_y * east > PARALLEL:  # only a shore crossed from the water
                obstacles.append((kind, None, shore))
    best: tuple[float, str, Key | None, Hull] | None = None
    sine = 0.0
    for kind, name, other in obstacles:
        if hull is None:
            impact = disc_impact((x, y), radius, step_x, step_y, distance, other, slack)
        else:
            impact = hull_impact(hull, step_x, step_y, distance, other, slack)
        if impact is None:
            continue
        gone = impact[0]
        if best is None or _sooner(
            gone, kind, other, best, Pose(x + step_x * gone, y + step_y * gone)
        ):
            best, sine = (gone, kind, name, other), impact[1]
        elif kind == best[1] != "hull" and gone <= best[0] + TOLERANCE:
            sine = max(sine, impact[1])  # where two shores join, the squarer counts
    if best is None:
        return None
    stop = Pose(x + step_x * best[0], y + step_y * best[0], pose.heading)
    angle = 90.0 if sine > 1 - 1e-15 else math.degrees(math.asin(sine))
    return Contact(best[0], stop, best[1], best[2], angle)


def _sooner(
    gone: float, kind: str, other: Hull, best: tuple[float, str, object, Hull], at: Pose
) -> bool:
    """Say whether a contact comes before the best so far. Hulls are always tried first."""
    if abs(gone - best[0]) > TOLERANCE:
        return gone < best[0]
    return kind == "hull" and at.distance_to(other) < at.distance_to(best[3]) - TOLERANCE


def _fixtures(sea: Sea, kinds: Collection[str], edge: bool, box: Box) -> Iterator[tuple[str, Hull]]:
    """Yield the shores and table edges that may enter a box, each with the water to port."""
    if sea.terrain:
        for feature in sea.features(kinds):
            for shore in feature.shores(box):
                yield feature.kind, shore
    if edge and (box[0] < 0 or box[1] < 0 or box[2] > sea.width or box[3] > sea.height):
        passed = box[0] < 0, box[1] < 0, box[2] > sea.width, box[3] > sea.height
        for wall, near in zip(_walls(sea.width, sea.height), passed, strict=True):
            if near:
                yield "edge", wall


@functools.lru_cache(maxsize=32)
def _walls(width: float, height: float) -> tuple[Hull, ...]:
    """Return four thick blocks that fence a table in: west, south, east, north."""
    thick = width + height
    return (
        Hull(Pose(-thick / 2, height / 2, 180), 4 * thick, thick),
        Hull(Pose(width / 2, -thick / 2, 90), 4 * thick, thick),
        Hull(Pose(width + thick / 2, height / 2, 0), 4 * thick, thick),
        Hull(Pose(width / 2, height + thick / 2, 270), 4 * thick, thick),
    )
