"""Moving bases until something stops them: straight runs, wheels and lining up."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from navalwar.engine import State
from navalwar.geometry import (
    SIDES,
    TOLERANCE,
    Contact,
    Hull,
    Point,
    Pose,
    Sea,
    abut,
    front_ends,
    sweep,
    sweep_disc,
    sweep_wheel,
    turn_between,
    wheel_travel,
)
from navalwar.mechanics.elements import Element, in_open_sea, nearby
from navalwar.mechanics.paths import near_line

__all__ = ["Halt", "Waters", "corner_shift", "wheel_radius"]

E = TypeVar("E", bound=Element)
_CHORD_DEGREES = 5.0  # a disc is taken round a wheel in straight steps of this


class Halt(NamedTuple):
    """Where a move ends, and why."""

    #: Each mover's pose, by name.
    poses: dict[str, Pose]
    #: The distance gone: in a wheel, by the outermost corner.
    gone: float
    #: ``"hull"``, ``"edge"`` or a kind of terrain. None if the whole move was made.
    kind: str | None = None
    #: The mover that was stopped, and the element that stopped it.
    mover: str | None = None
    met: str | None = None


def corner_shift(base: Hull, to: Pose) -> float:
    """Return the longer of the straight lines that a base's front corners take to a new pose."""
    return max(map(math.dist, base.corners[:2], base.at(to).corners[:2]))


def wheel_radius(group: Sequence[Element], angle: float, *, rear: bool = False) -> float:
    """Return how far from the pivot of a wheel the group's other front end is.

    :param rear: Measure to the farthest corner of any base instead.
    """
    ends = front_ends([element.hull for element in group])
    corners = [corner for element in group for corner in element.hull.corners] if rear else ends
    return max(math.dist(corner, ends[angle > 0]) for corner in corners)


class Waters(Generic[E]):
    """All that could stop some elements within ``reach`` of where they are.

    It changes nothing. A game says what passes through what in a subclass.
    """

    #: Whether terrain and the table edge stop the circle inside a base, not the base itself.
    shore_by_disc: ClassVar[bool] = False

    def __init__(
        self, state: State[E, Any], movers: Sequence[E], reach: float, *, edge: bool = True
    ) -> None:
        self.state, self.edge = state, edge
        self.gap: float = state.tables.touching.gap
        if len(movers) == 1:
            x, y = movers[0].pose.point
        else:
            x = sum([mover.pose.x for mover in movers]) / len(movers)
            y = sum([mover.pose.y for mover in movers]) / len(movers)
            out = {m.name: round(math.hypot(m.pose.x - x, m.pose.y - y), 3) for m in movers}
            movers, reach = sorted(movers, key=lambda m: out[m.name]), reach + max(out.values())
        #: The movers by name, from the middle of the group outwards, which settles ties.
        self.movers = {mover.name: mover for mover in movers}
        self.start = {name: mover.pose for name, mover in self.movers.items()}
        reach += state.tables.largest_radius
        #: The other elements and hulks in reach, and those of them that are enemies.
        self.others = {e.name: e for e in nearby(state, x, y, reach) if e.name not in self.movers}
        side = movers[0].side
        self.enemies = [e for e in self.others.values() if e.side != side and e.status == "afloat"]
        sea = state.board.table
        #: The kinds of terrain that may be in reach.
        self.terrain = [t.kind for t in sea.terrain if _box_within(t.bounds, x, y, reach)]
        self.sea: Sea | None = sea if self.terrain or sea.edge_clearance(x, y) < reach else None
        self._solid: dict[str, dict[str, Hull]] = {}
        self._collisions: dict[tuple[str, float, float, float], str | None] = {}
        self._passing: dict[str, list[str]] = {}
        self._marched: dict[float, Halt] = {}

    def ignores(self, mover: E, other: E) -> bool:
        """Say whether a mover may go through another element, and even stop on it."""
        return False

    def passes(self, mover: E, other: E) -> bool:
        """Say whether a mover on a straight run may go through another, given room beyond."""
        return False

    def solid(self, name: str) -> dict[str, Hull]:
        """Return the bases that a mover must end clear of."""
        found = self._solid.get(name)
        if found is None:
            mover, others = self.movers[name], self.others.items()
            found = self._solid[name] = {n: e.hull for n, e in others if not self.ignores(mover, e)}
        return found

    def barring(self, name: str, straight: bool) -> dict[str, Hull]:
        """Return the bases that a mover cannot go through: fewer, if it goes straight."""
        return _without(self.solid(name), self._passed(name)) if straight else self.solid(name)

    def _passed(self, name: str) -> list[str]:
        if name not in self._passing:
            mover, others = self.movers[name], self.others.items()
            self._passing[name] = [key for key, other in others if self.passes(mover, other)]
        return self._passing[name]

    @cached_property
    def fronts(self) -> list[tuple[E, Hull]]:
        """Each enemy in reach, with the square ahead of it."""
        return [(enemy, enemy.hull.zone("bow", enemy.beam)) for enemy in self.enemies]

    def base(self, name: str, pose: Pose) -> Hull:
        """Return a mover's base at a pose."""
        mover = self.movers[name]
        return Hull(pose, mover.length, mover.beam)

    def collision(self, name: str, pose: Pose) -> str | None:
        """Name a base that a mover would collide with at a pose."""
        key = name, pose.x, pose.y, pose.heading
        if key not in self._collisions:
            self._collisions[key] = self._collision(name, pose)
        return self._collisions[key]

    def _collision(self, name: str, pose: Pose) -> str | None:
        mover, x, y, base = self.movers[name], pose.x, pose.y, None
        reach = mover.hull.radius + self.state.tables.largest_radius
        for key, other in self.solid(name).items():
            if math.hypot(other.pose.x - x, other.pose.y - y) < reach:
                base = base or Hull(pose, mover.length, mover.beam)
                if base.overlaps(other, self.gap):
                    return key
        return None

    def fits(self, name: str, pose: Pose) -> bool:
        """Say whether a mover could lie at a pose: on the table, afloat and colliding with none."""
        if self.collision(name, pose):
            return False
        if not (sea := self.sea):
            return True
        kinds, base = self.movers[name].avoids, self.base(name, pose)
        if self.shore_by_disc:
            disc = pose.x, pose.y, base.beam / 2
            return sea.holds_disc(*disc, self.gap) and not sea.grounds_disc(*disc, kinds, self.gap)
        return sea.holds(base, self.gap) and not sea.grounds(base, kinds, self.gap)

    def is_open(self, mover: E, to: Pose) -> bool:
        """Say, cheaply, whether a straight line keeps well clear of all that a rule could mind.

        That is terrain, the table edge, other bases, and the square ahead of each enemy.
        """
        here, room = mover.pose, mover.hull.radius + self.gap
        if self.sea and not in_open_sea(self.state, here, room, to=to):
            return False
        return all(not near_line(here, to, x, y, room + radius) for x, y, radius in self._circles)

    @cached_property
    def _circles(self) -> list[tuple[float, float, float]]:
        hulls = [other.hull for other in self.others.values()] + [zone for _, zone in self.fronts]
        here = next(iter(self.start.values()))
        hulls.sort(key=lambda hull: here.distance_to(hull.pose))  # the likeliest to be in the way
        return [(hull.pose.x, hull.pose.y, hull.radius) for hull in hulls]

    def is_enemy(self, name: str | None) -> bool:
        """Say whether what a move has met is an enemy still in the battle."""
        return any(enemy.name == name for enemy in self.enemies)

    def run(
        self, poses: Mapping[str, Pose], distance: float, *, course: float | None = None
    ) -> Halt:
        """Slide movers together, ahead or along a course, until the first is stopped."""
        through = {name: self._passed(name).copy() for name in poses}
        while True:
            halt = self._run(poses, distance, course, through)
            no_room = [
                (name, key)
                for name, keys in through.items()
                for key in keys
                if self.base(name, halt.poses[name]).overlaps(self.others[key].hull, self.gap)
            ]
            if not no_room:
                return halt
            for name, key in no_room:
                through[name].remove(key)

    def _run(
        self,
        poses: Mapping[str, Pose],
        distance: float,
        course: float | None,
        through: Mapping[str, list[str]],
    ) -> Halt:
        if course is None:
            course = next(iter(poses.values())).heading
        gone, kind, mover, met = distance, None, None, None
        for name, pose in poses.items():
            hulls = _without(self.solid(name), through[name])
            for contact in (
                hulls
                and sweep(
                    self.base(name, pose), distance, hulls, course=course, allowance=self.gap
                ),
                self.sea and self.shore(name, pose, distance, course),
            ):
                if contact and (kind is None or contact.distance < gone - TOLERANCE):
                    gone, kind, mover, met = contact.distance, contact.kind, name, contact.key
        ends = {name: pose.slide(gone, course) for name, pose in poses.items()}
        return Halt(ends, gone, kind, mover, met)

    def shore(self, name: str, pose: Pose, distance: float, course: float) -> Contact[str] | None:
        """Return where terrain or the table edge stops one mover on a straight run."""
        mover = self.movers[name]
        if self.sea is None or in_open_sea(self.state, pose, abs(distance) + mover.hull.radius + 1):
            return None
        how: dict[str, Any] = {"sea": self.sea, "kinds": mover.avoids, "edge": self.edge}
        if self.shore_by_disc:
            return sweep_disc(pose, mover.beam / 2, distance, course=course, **how)
        return sweep(self.base(name, pose), distance, course=course, **how)

    def wheel(self, poses: Mapping[str, Pose], angle: float) -> Halt:
        """Swing movers forward about one end of their front, until the first is stopped."""
        bases = {name: self.base(name, pose) for name, pose in poses.items()}
        about = front_ends(list(bases.values()))[angle > 0]
        turned, kind, mover, met = angle, None, None, None
        # The outermost first, since it soon narrows the search. Of two at once, the later counts.
        for name, base in reversed(bases.items()):
            hulls = _in_wheel(base, turned, about, self.solid(name))
            for contact in (
                self.sea and self._shore_in_wheel(name, base, angle, about),
                hulls and sweep_wheel(base, angle, about, hulls, allowance=self.gap),
            ):
                if contact and (kind is None or abs(contact.angle) <= abs(turned) + TOLERANCE):
                    turned, kind, mover, met = contact.angle, contact.kind, name, contact.key
        gone = wheel_travel([c for base in bases.values() for c in base.corners], about, turned)
        ends = {name: pose.wheel(turned, about) for name, pose in poses.items()}
        return Halt(ends, gone, kind, mover, met)

    def wheels_over(self, poses: Mapping[str, Pose], angle: float, kinds: tuple[str, ...]) -> bool:
        """Say whether any mover would meet terrain of these kinds in the course of a wheel."""
        if not any(kind in self.terrain for kind in kinds):
            return False
        bases = [self.base(name, pose) for name, pose in poses.items()]
        about = front_ends(bases)[angle > 0]
        return any(
            sweep_wheel(b, angle, about, sea=self.sea, kinds=kinds, edge=False) for b in bases
        )

    def _shore_in_wheel(
        self, name: str, base: Hull, angle: float, about: Point
    ) -> Contact[str] | None:
        arc = math.dist(base.pose.point, about) * math.radians(abs(angle))
        if in_open_sea(self.state, base.pose, arc + base.radius + 1):
            return None
        if not self.shore_by_disc:
            kinds = self.movers[name].avoids
            return sweep_wheel(base, angle, about, sea=self.sea, kinds=kinds, edge=self.edge)
        steps, pose = math.ceil(abs(angle) / _CHORD_DEGREES), base.pose
        for done in range(steps):
            to = base.pose.wheel(angle * (done + 1) / steps, about)
            chord = pose.distance_to(to)
            if contact := self.shore(name, pose, chord, pose.heading_to(to)):
                turned = angle * (done + contact.distance / chord) / steps
                return Contact(contact.distance, contact.pose, contact.kind, None, turned)
            pose = to
        return None

    def march(self, ahead: float, wheel: float = 0.0, then: float = 0.0) -> Halt:
        """Take the whole group ahead, through a wheel and ahead again, keeping its shape."""
        if (halt := self._marched.get(ahead) if ahead else Halt(self.start, 0.0)) is None:
            halt = self._marched[ahead] = self.run(self.start, ahead)
        for move, amount in ((self.wheel, wheel), (self.run, then)):
            if amount and halt.kind is None:
                further = move(halt.poses, amount)
                halt = further._replace(gone=halt.gone + further.gone)
        return halt

    def line_up(self, halt: Halt, most: float) -> dict[str, Pose]:
        """Shift a group that has run into an enemy, so that the mover that met it attacks it.

        The group shifts as one if it can, or else that mover alone, or else nothing does.

        :param most: The farthest that any front corner may shift.
        """
        poses = halt.poses
        if halt.kind is None:
            halt = self._just_touching(poses) or halt
        if (name := halt.mover) is None or halt.met is None or not self.is_enemy(halt.met):
            return poses
        here, enemy = self.base(name, poses[name]), self.others[halt.met].hull
        to = min(
            (abut(here, enemy, side) for side in SIDES),
            key=lambda pose: round(corner_shift(here, pose), 3),
        )
        if corner_shift(here, to) > most + TOLERANCE or not self.fits(name, to):
            return poses
        turn = turn_between(here.heading, to.heading)
        shifted = {
            key: to.offset(*here.pose.locate(pose.x, pose.y)).facing(pose.heading + turn)
            for key, pose in poses.items()
        }
        if all(
            corner_shift(self.base(key, poses[key]), pose) <= most + TOLERANCE
            and self.fits(key, pose)
            for key, pose in shifted.items()
        ):
            return shifted
        rest = (self.base(key, pose) for key, pose in poses.items() if key != name)
        if any(here.at(to).overlaps(base, self.gap) for base in rest):
            return poses
        return poses | {name: to}

    def _just_touching(self, poses: dict[str, Pose]) -> Halt | None:
        """Find an enemy that a group has reached with the very last of its move."""
        reach = 2 * self.state.tables.largest_radius
        close = {
            name: pose
            for name, pose in poses.items()
            if any(pose.distance_to(enemy.pose) <= reach for enemy in self.enemies)
        }
        ahead = self.run(close, 3 * self.gap) if close else None
        return ahead if ahead and ahead.gone <= self.gap else None


def _without(hulls: dict[str, Hull], keys: list[str]) -> dict[str, Hull]:
    return {key: hull for key, hull in hulls.items() if key not in keys} if keys else hulls


def _in_wheel(base: Hull, angle: float, about: Point, hulls: Mapping[str, Hull]) -> dict[str, Hull]:
    """Return those of some hulls that are near enough to a base's arc for it to touch them."""
    arm, radius = math.dist(base.pose.point, about), base.radius
    x, y = base.pose.wheel(angle / 2, about).point
    reach = 1.001 * radius + 2 * arm * math.sin(math.radians(abs(angle)) / 4)
    near = {key: hull for key, hull in hulls.items() if hull.clearance(x, y) <= reach}
    if not near:
        return near
    inner, outer = _radii(base, about)
    radii = {key: _radii(hull, about) for key, hull in near.items()}
    return {
        key: hull for key, hull in near.items() if radii[key][0] < outer and inner < radii[key][1]
    }


def _radii(hull: Hull, about: Point) -> tuple[float, float]:
    """Return the distances from a point to the nearest and the farthest parts of a hull."""
    ahead, abeam = hull.pose.locate(*about)
    farthest = math.hypot(abs(ahead) + hull.length / 2, abs(abeam) + hull.beam / 2)
    return hull.clearance(*about), farthest


def _box_within(box: tuple[float, float, float, float], x: float, y: float, reach: float) -> bool:
    return box[0] - reach <= x <= box[2] + reach and box[1] - reach <= y <= box[3] + reach
