"""Following a move step by step, to its end or to whatever blocks it (OAR-4).

Every order on a menu is followed for its preview, so the work is done in the mover's own frame.
There a list of steers always gives the same track, and her neighbours are placed only once.
"""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

from navalwar.geometry import TOLERANCE, Hull, Pose, direction
from navalwar_oared_galleys.fleet import Edge, Game, Vessel, widest_radius
from navalwar_oared_galleys.oars import unit_inches
from navalwar_oared_galleys.tables import Tables
from navalwar_oared_galleys.weather import head_to_wind

#: One angle for each step, starboard positive.
Steers: TypeAlias = tuple[float, ...]


class Passage(NamedTuple):
    """What comes of a move."""

    pose: Pose
    made: int
    #: The steps cancelled by a block, and the steer of the first of them.
    cancelled: int = 0
    steer: float = 0.0
    #: What blocks her: a ship, or else a kind of terrain.
    ship: Vessel | None = None
    terrain: str | None = None
    #: The edge that her centre crosses.
    edge: Edge | None = None


class _Track(NamedTuple):
    #: After each step: inches to starboard and ahead, the sine and cosine of her turn, and the
    #: half width and half height of the box round her hull.
    steps: tuple[tuple[float, float, float, float, float, float], ...]
    #: The box that her hull sweeps: port, astern, starboard, ahead.
    box: tuple[float, float, float, float]


class _Obstacle(NamedTuple):
    box: tuple[float, float, float, float]
    #: Inches to starboard and ahead, the sine and cosine of its heading, half length, half beam.
    shape: tuple[float, float, float, float, float, float]
    what: Vessel | str


def forbidden(tables: Tables, ship: Vessel) -> tuple[str, ...]:
    """Return the kinds of terrain that she may not enter (OAR-16)."""
    if ship.oars and tables.hulls[ship.build.size].galley_crosses_shoals:
        return ("land", "rocks")
    return ("land", "rocks", "shoal")


def has_room(state: Game, ship: Vessel, pose: Pose) -> bool:
    """Say whether she could lie at a pose: on the sea, and clear of hulls and terrain."""
    sea, hull = state.board.table, Hull(pose, ship.length, ship.beam)
    if not sea.contains(pose.x, pose.y) or sea.grounds(hull, forbidden(state.tables, ship)):
        return False
    others = state.near(pose.x, pose.y, ship.radius + widest_radius(state.tables))
    return not any(other.name != ship.name and hull.overlaps(other.hull) for other in others)


def follow(
    state: Game, ship: Vessel, steers: Steers, *, astern: bool = False, coasting: bool = False
) -> Passage:
    """Return what would come of these steps, changing nothing."""
    start = ship.pose
    if ship.oars != "out" and ship.build.kind != "steamer" and not (ship.sweeps_out or coasting):
        steers = _until_head_to_wind(state, start.heading, steers)
    if not steers:
        return Passage(start, 0)
    unit = unit_inches(state.tables, ship, coasting=coasting)
    track = _track(steers, -unit if astern else unit, ship.length / 2, ship.beam / 2)
    reach = len(steers) * unit
    made, met = _first_block(ship, track, _obstacles(state, ship, reach))
    sea = state.board.table
    if sea.edge_clearance(start.x, start.y) < reach:
        for count in range(1, made + 1):
            pose = _pose_after(start, track, steers, count)
            if not sea.contains(pose.x, pose.y):
                return Passage(pose, count, edge=_edge_crossed(state, pose))
    pose = _pose_after(start, track, steers, made)
    if met is None:
        return Passage(pose, made)
    if isinstance(met, str):
        return Passage(pose, made, len(steers) - made, steers[made], terrain=met)
    return Passage(pose, made, len(steers) - made, steers[made], met)


def _until_head_to_wind(state: Game, heading: float, steers: Steers) -> Steers:
    """Cut a move under sail after the step that brings her head to wind (OAR-10)."""
    for count, steer in enumerate(steers, 1):
        heading += steer
        if steer and head_to_wind(state, heading):
            return steers[:count]
    return steers


def _edge_crossed(state: Game, pose: Pose) -> Edge:
    sea = state.board.table
    beyond: dict[Edge, float] = {
        "north": pose.y - sea.height,
        "east": pose.x - sea.width,
        "south": -pose.y,
        "west": -pose.x,
    }
    return max(beyond, key=beyond.__getitem__)


def _pose_after(start: Pose, track: _Track, steers: Steers, count: int) -> Pose:
    if not count:
        return start
    abeam, ahead = track.steps[count - 1][:2]
    east, north = direction(start.heading)
    x, y = start.x + (east * ahead + north * abeam), start.y + (north * ahead - east * abeam)
    return Pose(x, y, start.heading + sum(steers[:count]))


@functools.lru_cache(maxsize=4096)
def _track(steers: Steers, unit: float, half_length: float, half_beam: float) -> _Track:
    abeam = ahead = turn = 0.0
    steps, boxes = [], []
    for steer in steers:
        turn += steer
        sine, cosine = direction(turn)
        abeam, ahead = abeam + sine * unit, ahead + cosine * unit
        wide = abs(sine) * half_length + abs(cosine) * half_beam
        tall = abs(cosine) * half_length + abs(sine) * half_beam
        steps.append((abeam, ahead, sine, cosine, wide, tall))
        boxes.append((abeam - wide, ahead - tall, abeam + wide, ahead + tall))
    port, astern, starboard, forward = zip(*boxes, strict=True)
    return _Track(tuple(steps), (min(port), min(astern), max(starboard), max(forward)))


def _obstacles(state: Game, ship: Vessel, reach: float) -> list[_Obstacle]:
    """Return the hulls, and then the shores, that she could meet within so many inches."""
    known: tuple[float, list[_Obstacle]] | None = state.memo.get(("obstacles", ship.name))
    if known and known[0] >= reach:
        return known[1]
    reach *= 1.25  # so that the same list serves for a sprint
    pose, span = ship.pose, reach + ship.radius
    found = [
        _seen_from(pose, other, other)
        for other in state.near(pose.x, pose.y, span + widest_radius(state.tables))
        if other.name != ship.name and pose.distance_to(other.pose) <= span + other.radius
    ]
    box = pose.x - span, pose.y - span, pose.x + span, pose.y + span
    for feature in state.board.table.features(forbidden(state.tables, ship)):
        found += [_seen_from(pose, shore, feature.kind) for shore in feature.shores(box)]
    state.memo["obstacles", ship.name] = reach, found
    return found


def _seen_from(pose: Pose, hull: Hull | Vessel, what: Vessel | str) -> _Obstacle:
    ahead, abeam = pose.locate(hull.pose.x, hull.pose.y)
    sine, cosine = direction(hull.pose.heading - pose.heading)
    length, beam = hull.length / 2, hull.beam / 2
    wide, tall = abs(sine) * length + abs(cosine) * beam, abs(cosine) * length + abs(sine) * beam
    box = abeam - wide, ahead - tall, abeam + wide, ahead + tall
    return _Obstacle(box, (abeam, ahead, sine, cosine, length, beam), what)


def _first_block(
    ship: Vessel, track: _Track, obstacles: list[_Obstacle]
) -> tuple[int, Vessel | str | None]:
    """Return the steps made, and what blocks the next: a hull before terrain, the nearest first."""
    port, astern, starboard, forward = track.box
    length, beam = ship.length / 2, ship.beam / 2
    made, nearest = len(track.steps), 0.0
    met: Vessel | str | None = None
    for box, (its_x, its_y, its_sine, its_cosine, its_length, its_beam), what in obstacles:
        left, back, right, front = box
        if left >= starboard or right <= port or back >= forward or front <= astern:
            continue
        for count, (x, y, sine, cosine, wide, tall) in enumerate(track.steps[: made + 1]):
            if x + wide <= left or x - wide >= right or y + tall <= back or y - tall >= front:
                continue
            dx, dy = its_x - x, its_y - y
            along = abs(sine * its_sine + cosine * its_cosine)
            across = abs(sine * its_cosine - cosine * its_sine)
            if (  # the rectangles overlap along all four of their axes, as in Hull.overlaps
                abs(dx * its_cosine - dy * its_sine) + TOLERANCE
                < its_beam + length * across + beam * along
                and abs(dx * sine + dy * cosine) + TOLERANCE
                < length + its_length * along + its_beam * across
                and abs(dx * cosine - dy * sine) + TOLERANCE
                < beam + its_length * across + its_beam * along
                and abs(dx * its_sine + dy * its_cosine) + TOLERANCE
                < its_length + length * along + beam * across
            ):
                apart = dx * dx + dy * dy
                if count < made or (not isinstance(what, str) and apart < nearest - TOLERANCE):
                    made, met, nearest = count, what, apart
                break
    return made, met
