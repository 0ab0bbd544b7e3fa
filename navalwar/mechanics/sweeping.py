"""Taking a hull along a course on a measured table, until it meets something."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from navalwar.engine import Effect, Log, State, TablePiece, cached
from navalwar.geometry import TERRAIN_KINDS, TOLERANCE, Contact, Hull, Pose, Sea, direction, sweep
from navalwar.geometry.angles import normal_heading
from navalwar.geometry.sea import Box, Terrain

__all__ = [
    "Legs",
    "Steps",
    "Stop",
    "Surroundings",
    "hull_of",
    "step_along",
    "surroundings",
    "within_reach",
]

P = TypeVar("P", bound=TablePiece)
T = TypeVar("T")

#: A course: straight runs, negative astern, each with the pivot to starboard that follows it.
Legs: TypeAlias = Sequence[tuple[float, float]]


class Stop(NamedTuple, Generic[P]):
    """Where a course ends, and why."""

    pose: Pose
    #: The part of the course that was made.
    made: Legs
    #: What stopped her: a piece, ``"edge"`` or a kind of terrain. ``""`` if nothing did.
    met: P | str = ""
    #: How far along that run she touched it, or None if it was a pivot that had no room.
    run: float | None = None

    def told(self, piece: P, rule: str, unit: str = "in") -> list[Effect]:
        """Return the event that says what stopped a piece, if anything did."""
        if not (met := self.met):
            return []
        other = None if isinstance(met, str) else met
        what = other.name if other else f"the {'shore' if met == 'land' else met}"
        gone = sum(abs(run) for run, _ in self.made)
        when = f"after {gone:.1f} {unit}" if gone >= 0.05 else "at once"
        return [Log("collision", rule, f"{piece.name} is stopped by {what} {when}.", piece, other)]


def hull_of(piece: TablePiece) -> Hull:
    """Return the rectangle that a piece covers."""
    return Hull(piece.pose, piece.length, piece.beam)


def within_reach(state: State[P, Any], piece: P, reach: float) -> list[P]:
    """Return the other pieces afloat whose hulls may come within ``reach`` of her centre."""
    near = state.near(piece.pose.x, piece.pose.y, reach + state.muster.widest_radius)
    return [other for other in near if other.name != piece.name]


class Surroundings(Generic[P]):
    """All that one piece could touch within ``reach`` of her hull. It changes nothing.

    :param avoids: The kinds of terrain that stop her. A shoal that she is already on does not.
    """

    def __init__(
        self, state: State[P, Any], piece: P, reach: float, avoids: Iterable[str] = TERRAIN_KINDS
    ) -> None:
        self.hull = hull_of(piece)
        self._first_runs: dict[float, Contact[str] | None] = {}
        reach += self.hull.radius
        self.others = {other.name: other for other in within_reach(state, piece, reach)}
        self._circles = [
            (other.pose.x, other.pose.y, math.hypot(other.length, other.beam) / 2, other)
            for other in self.others.values()
        ]
        (x, y), sea = piece.pose.point, state.board.table
        box = x - reach, y - reach, x + reach, y + reach
        solid = [
            feature
            for feature in _features(sea, tuple(avoids), box)
            if feature.shores(box) and not (feature.kind == "shoal" and feature.overlaps(self.hull))
        ]
        #: The sea with only the terrain that can stop her, or None in open water.
        self.sea: Sea | None = None
        if solid or sea.edge_clearance(x, y) < reach:
            self.sea = sea if len(solid) == len(sea.terrain) else Sea(sea.width, sea.height, solid)

    def follow(self, legs: Legs, start: Pose | None = None, *, short: float = 0.0) -> Stop[P]:
        """Take her along a course, as far as she gets. Only the end of a pivot needs room.

        :param short: How far short of a touch she stops.
        """
        pose = start or self.hull.pose
        crowded = bool(self.others or self.sea)
        for number, (run, pivot) in enumerate(legs):
            if crowded and (touch := self._touch(pose, run)):
                gone = math.copysign(max(touch.distance - short, 0.0), run)
                met = touch.kind if touch.key is None else self.others[touch.key]
                return Stop(pose.advance(gone), (*legs[:number], (gone, 0.0)), met, touch.distance)
            pose = pose.advance(run)
            if pivot:
                turned = pose.pivot(pivot)
                if crowded and (met := self.overlapped(turned)):
                    return Stop(pose, (*legs[:number], (run, 0.0)), met)
                pose = turned
        return Stop(pose, legs)

    def _touch(self, pose: Pose, run: float) -> Contact[str] | None:
        if pose is not self.hull.pose:
            return self._sweep(pose, run)
        if run not in self._first_runs:  # which many of her courses share
            self._first_runs[run] = self._sweep(pose, run)
        return self._first_runs[run]

    def _sweep(self, pose: Pose, run: float) -> Contact[str] | None:
        hulls = self._in_lane(pose, run)
        return sweep(self.hull.at(pose), run, hulls, sea=self.sea) if hulls or self.sea else None

    def _in_lane(self, pose: Pose, run: float) -> dict[str, Hull]:
        """Return the few hulls that may reach into the strip that a straight run covers."""
        east, north = direction(pose.heading)
        x, y = pose.x + east * run / 2, pose.y + north * run / 2
        wide, long = self.hull.beam / 2, (self.hull.length + abs(run)) / 2
        return {
            other.name: hull_of(other)
            for its_x, its_y, radius, other in self._circles
            if abs((its_x - x) * north - (its_y - y) * east) <= wide + radius
            and abs((its_x - x) * east + (its_y - y) * north) <= long + radius
        }

    def overlapped(self, pose: Pose) -> P | str:
        """Return something that she would overlap at a pose, or ``""`` if there is room."""
        hulls = self._in_lane(pose, 0.0)
        if not (hulls or self.sea):
            return ""
        hull = self.hull.at(pose)
        for name, other in hulls.items():
            if hull.overlaps(other):
                return self.others[name]
        if self.sea is None:
            return ""
        for feature in self.sea.terrain:
            if feature.overlaps(hull):
                return feature.kind
        return "" if self.sea.holds(hull) else "edge"


@cached
def surroundings(
    state: State[P, Any], piece: P, reach: float, avoids: tuple[str, ...] = TERRAIN_KINDS
) -> Surroundings[P]:
    """Return a piece's :class:`Surroundings`, which all her moves of one decision share."""
    return Surroundings(state, piece, reach, avoids)


class Steps(NamedTuple, Generic[P]):
    """What comes of a move that is made in whole steps."""

    pose: Pose
    made: int
    #: What blocked the next step: a piece or a kind of terrain. ``"edge"`` if the last one took
    #: her centre off the table, and ``""`` if she met nothing.
    met: P | str = ""
    #: The steers of the steps that the block cancelled.
    cancelled: tuple[float, ...] = ()


def step_along(
    state: State[P, Any],
    piece: P,
    steers: tuple[float, ...],
    unit: float,
    avoids: tuple[str, ...] = TERRAIN_KINDS,
) -> Steps[P]:
    """Move her in steps, each a pivot and then one unit, of which only the end needs room.

    Of several things that block one step she meets the nearest hull, and terrain last.

    :param steers: The pivot of each step, starboard positive.
    :param unit: The length of a step, negative astern.
    """
    if not steers:
        return Steps(piece.pose, 0)
    span = 2 * piece.length  # reach is rounded up, so that the moves on a menu share one search
    around = _around(state, piece, span * math.ceil(len(steers) * abs(unit) / span), avoids)
    if (steps := around.tried.get((steers, unit))) is None:
        steps = around.tried[steers, unit] = _step(state.board.table, piece, steers, unit, around)
    return steps


def _step(
    sea: Sea, piece: P, steers: tuple[float, ...], unit: float, around: _Around[P]
) -> Steps[P]:
    start, reach = piece.pose, len(steers) * abs(unit)
    track, swept = _track(steers, unit, piece.length, piece.beam)
    made, nearest = len(steers), 0.0
    met: P | str = ""
    for seen, what in _within(swept, around.obstacles):
        other, box = _placed(*seen)
        for count, hull in _within(box, track):
            if count > made:
                break
            if hull.overlaps(other):
                apart = hull.pose.distance_to(other.pose)
                if count < made or (not isinstance(what, str) and apart < nearest - TOLERANCE):
                    made, met, nearest = count, what, apart
                break

    def after(count: int) -> Pose:
        (east, north), (abeam, ahead) = direction(start.heading), track[count - 1][1][1].pose.point
        x, y = start.x + (east * ahead + north * abeam), start.y + (north * ahead - east * abeam)
        return Pose(x, y, start.heading + sum(steers[:count]))

    for count in range(1, made + 1) if sea.edge_clearance(start.x, start.y) < reach else ():
        if not sea.contains(*after(count).point):
            return Steps(after(count), count, "edge")
    return Steps(after(made) if made else start, made, met, steers[made:])


# Steps are worked out as the mover sees them: from the origin, heading north. There a list of
# steers always gives the same track, and her neighbours are placed only once.


@functools.lru_cache(maxsize=4096)
def _track(
    steers: tuple[float, ...], unit: float, length: float, beam: float
) -> tuple[list[tuple[Box, tuple[int, Hull]]], Box]:
    """Return her bounds after each step, with its number and her hull; and the bounds of all."""
    x = y = heading = 0.0
    hulls = []
    for steer in steers:
        east, north = direction(heading := normal_heading(heading + steer))
        x, y = x + east * unit, y + north * unit
        hulls.append(Hull(Pose(x, y, heading), length, beam))
    boxes = [hull.bounds for hull in hulls]
    wests, souths, easts, norths = zip(*boxes, strict=True)
    whole = min(wests), min(souths), max(easts), max(norths)
    return list(zip(boxes, enumerate(hulls), strict=True)), whole


class _Around(NamedTuple, Generic[P]):
    #: The hulls, and then the shores, that she could meet. Each has a box that holds it, the
    #: figures for :func:`_placed`, and what it is.
    obstacles: list[tuple[Box, tuple[tuple[float, ...], P | str]]]
    #: What came of each course so far, since a menu, a preview and play ask about the same ones.
    tried: dict[tuple[tuple[float, ...], float], Steps[P]]


@cached
def _around(state: State[P, Any], piece: P, reach: float, avoids: tuple[str, ...]) -> _Around[P]:
    pose, span = piece.pose, reach + math.hypot(piece.length, piece.beam) / 2
    found: list[tuple[Hull | P, P | str]] = [(one, one) for one in within_reach(state, piece, span)]
    around = pose.x - span, pose.y - span, pose.x + span, pose.y + span
    for feature in _features(state.board.table, avoids, around):
        found += [(shore, feature.kind) for shore in feature.shores(around)]
    near: _Around[P] = _Around([], {})
    for shape, what in found:
        there, radius = shape.pose, math.hypot(shape.length, shape.beam) / 2
        y, x = pose.locate(there.x, there.y)
        seen = x, y, there.heading - pose.heading, shape.length, shape.beam
        near.obstacles.append(((x - radius, y - radius, x + radius, y + radius), (seen, what)))
    return near


@functools.lru_cache(maxsize=256)
def _placed(x: float, y: float, heading: float, length: float, beam: float) -> tuple[Hull, Box]:
    hull = Hull(Pose(x, y, heading), length, beam)
    return hull, hull.bounds


def _features(sea: Sea, kinds: tuple[str, ...], box: Box) -> list[Terrain]:
    return _within(box, [(feature.bounds, feature) for feature in sea.features(kinds)])


def _within(box: Box, boxed: list[tuple[Box, T]]) -> list[T]:
    """Return the things whose boxes meet this one."""
    west, south, east, north = box
    return [it for (w, s, e, n), it in boxed if w < east and west < e and s < north and south < n]
