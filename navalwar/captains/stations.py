"""Where each piece of a squadron should be after this turn, if it is to keep its formation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import atan2, degrees, dist, fsum, hypot, radians, sqrt
from statistics import median_low

from navalwar.captains.forces import Force, mean_pose
from navalwar.captains.helm import HANDY
from navalwar.captains.lookout import Sighting
from navalwar.captains.routes import tacked, turn_towards, way_to
from navalwar.geometry import Point, Pose, Sea, angle_between, less_than
from navalwar.wind import Wind

_OBLIQUE = 20.0  # degrees off its front that a formation goes without stopping to wheel
_LONGEST_WHEEL = 4  # turns; if it would take more, each piece turns where she is
_WAITING = 0.5  # the most of its pace that it gives up for a laggard
_CRAWL = 1 / 3  # of its pace: no piece is held to less, since laggards may be stuck behind her
_COVERED = 1 / 8  # of its width: a goal that is no further to one side is not worth a wheel
_LOOK_AHEAD = 2.5  # turns
_COLUMN_TURN = 60.0  # the most, in degrees a move, that all of a column can follow
#: The turn, in degrees, from which each piece goes about by an order of her own.
ABOUT = 135.0


class Sailing:
    """Lays out one turn's stations on one sea."""

    def __init__(self, sea: Sea, wind: Wind, mustered: Mapping[str, Pose]) -> None:
        #: Where each piece began the battle, which gives a squadron its formation.
        self.sea, self.wind, self.mustered = sea, wind, mustered
        #: The pieces that have been sent on their own way.
        self.apart: set[str] = set()

    def course(
        self, one: Sighting, start: Pose, goal: Point, radius: float = 0.0
    ) -> tuple[float, Point, float]:
        """Return the course to a goal for a piece or her force, its mark, and the metres left."""
        sea, profile = self.sea, one.profile
        mark, metres = way_to(sea, profile.avoids, start, goal, 1.5 * one.size, self.wind)
        course, run = start.heading_to(Pose(*mark)), _LOOK_AHEAD * profile.speed + radius
        return (
            tacked(sea, profile.avoids, self.wind, profile.no_go, start, course, run),
            mark,
            metres,
        )

    def alone(self, one: Sighting, goal: Point, pace: float) -> Pose:
        """Return the station of a piece that makes her own way."""
        self.apart.add(one.piece.name)
        course, _, metres = self.course(one, one.pose, goal)
        if (turn := self._slow_turn(one, one.pose.heading, course)) is not None:
            return one.pose.leg(one.profile.speed, turn)
        return one.pose.slide(min(pace, metres), course).facing(course)

    def _slow_turn(self, one: Sighting, heading: float, course: float) -> float | None:
        """Return this move's turn, for an unhandy piece that cannot come to a course in one."""
        most = one.profile.turning
        if most >= HANDY or angle_between(heading, course) <= most:
            return None
        return turn_towards(heading, course, most, self.wind, one.profile.no_go)

    def stations(
        self, force: Force, goal: Point, pace: float, facing: float | None
    ) -> dict[str, Pose]:
        """Return the stations of a force on its way to a goal.

        :param facing: The heading to take once it is there. None to keep the last course.
        """
        free = [one for one in force.pieces if one.free]
        if not free:
            return {}
        centre = mean_pose([one.pose for one in free])
        guide = max(free, key=lambda one: (one.profile.no_go, len(one.profile.avoids), one.size))
        course, mark, metres = self.course(guide, centre, goal, force.radius)

        def apart(one: Sighting) -> Pose:
            """She leaves her place, but goes by the same side of the land as the rest."""
            hers, _ = way_to(
                self.sea, one.profile.avoids, one.pose, goal, 1.5 * one.size, self.wind
            )
            other_way = (
                hers != goal
                and angle_between(centre.heading_to(Pose(*hers)), centre.heading_to(Pose(*mark)))
                > 90
            )
            return self.alone(one, mark if other_way else goal, pace)

        if metres < guide.size / 2:
            course, metres = centre.heading if facing is None else facing, 0.0
            course = tacked(self.sea, (), self.wind, guide.profile.no_go, centre, course, 0.0)
            if facing is None and course == centre.heading:
                return {one.piece.name: one.pose for one in free}
        began = mean_pose([self.mustered[one.piece.name] for one in free])
        slots = [began.locate(*self.mustered[one.piece.name].point) for one in free]
        depth, width = (max(axis) - min(axis) for axis in zip(*slots, strict=True))
        if depth > 3 * width + guide.size and metres:
            return self._in_column(free, slots, goal, pace)
        if metres and self._slow_turn(guide, centre.heading, course) is not None:
            return {one.piece.name: apart(one) for one in free}
        if metres and self._may_stand_on(guide, centre, course, mark, width):
            front, course = centre, centre.heading
        else:
            front = _fitted(centre, slots, [one.pose for one in free])
        astray = [
            dist(front.offset(*slot).point, o.pose.point)
            for slot, o in zip(slots, free, strict=True)
        ]
        if sqrt(fsum(d * d for d in astray) / len(free)) > max(
            pace, 2 * guide.size, force.radius / 3
        ):
            front = centre.facing(course)  # the formation is lost, so keep the one that it has
            slots = [front.locate(*one.pose.point) for one in free]
        if metres and angle_between(course, centre.heading) > ABOUT:
            self.apart.update(one.piece.name for one in free)  # no group can turn so far as one
        poses = _as_one(
            free, slots, front, course, min(pace, metres), force.speed, guide.profile.turning
        )
        stations = {one.piece.name: pose for one, pose in zip(free, poses, strict=True)}
        shut = [o for o in free if metres and not self._is_open(o, stations[o.piece.name])]
        if shut:  # the rest do not wait for those who go their own way, and may be stuck astern
            rest = Force(force.name, tuple([one for one in free if one not in shut]))
            stations |= self.stations(rest, goal, pace, facing)
        return stations | {one.piece.name: apart(one) for one in shut}

    def _may_stand_on(
        self, guide: Sighting, centre: Pose, course: float, mark: Point, width: float
    ) -> bool:
        """Say whether a line's heading will do. Its parts foul each other in a slight wheel."""
        return (
            angle_between(course, centre.heading) < _OBLIQUE
            and abs(centre.locate(*mark)[1]) < _COVERED * width
            and not less_than(self.wind.angle_off(centre.heading), guide.profile.no_go)
        )

    def _is_open(self, one: Sighting, station: Pose) -> bool:
        """Say whether a piece can take a station, and go on from it."""
        sea, avoids = self.sea, one.profile.avoids
        if sea.edge_clearance(*station.point) < one.size / 2:
            return False
        if not sea.terrain:
            return True
        turning_room = one.profile.speed / radians(max(one.profile.turning, 15.0))
        beyond = station.advance(one.profile.speed + one.size + turning_room)
        return not (
            sea.crosses(*one.pose.point, *station.point, avoids)
            or sea.crosses(*station.point, *beyond.point, avoids)
            or sea.grounds_disc(*station.point, 0.75 * one.size, avoids)
        )

    def _in_column(
        self, free: Sequence[Sighting], slots: Sequence[Point], goal: Point, pace: float
    ) -> dict[str, Pose]:
        """Send the head of a column to the goal, and each of the others along the track ahead."""
        file = sorted(zip(slots, free, strict=True), key=lambda entry: -entry[0][0])
        ships = [one for _, one in file]
        intervals = [ahead[0][0] - astern[0][0] for ahead, astern in pairwise(file)]
        interval = median_low(intervals)  # gaps left by losses close up
        stretch = max(a.pose.distance_to(b.pose) for a, b in pairwise(ships)) - interval
        lead = self.alone(ships[0], goal, pace - min(max(stretch - pace / 4, 0.0), _WAITING * pace))
        self.apart.discard(ships[0].piece.name)
        head, profile = ships[0].pose, ships[0].profile
        if angle_between(lead.heading, head.heading) > _COLUMN_TURN:
            turn = turn_towards(head.heading, lead.heading, _COLUMN_TURN, self.wind, profile.no_go)
            lead = wide if self._is_open(ships[0], wide := head.leg(pace, turn)) else lead
        track = [lead, *(one.pose for one in ships)]
        stations = {ships[0].piece.name: lead}
        for place, one in enumerate(ships[1:], 1):
            stations[one.piece.name] = _back_along(track[: place + 2], place * interval)
        return stations


def _back_along(track: Sequence[Pose], metres: float) -> Pose:
    """Return the pose so far back from the head of a track, or else its tail."""
    for ahead, astern in pairwise(track):
        if metres <= (leg := astern.distance_to(ahead)):
            return astern.facing(astern.heading_to(ahead)).advance(leg - metres)
        metres -= leg
    return track[-1]


def _fitted(centre: Pose, slots: Sequence[Point], poses: Sequence[Pose]) -> Pose:
    """Turn a formation about its centre, to lie as nearly as it can on some poses."""
    now = [centre.locate(*pose.point) for pose in poses]
    cross = fsum(a * d - b * c for (a, b), (c, d) in zip(slots, now, strict=True))
    dot = fsum(a * c + b * d for (a, b), (c, d) in zip(slots, now, strict=True))
    return centre.pivot(degrees(atan2(cross, dot))) if len(poses) > 1 else centre


def _as_one(
    free: Sequence[Sighting],
    slots: Sequence[Point],
    front: Pose,
    course: float,
    run: float,
    speed: float,
    turning: float,
) -> list[Pose]:
    """Wheel a formation towards a course, and move it along, no faster than all can keep up."""
    radius = max(hypot(*slot) for slot in slots) or 1.0
    off = (course - front.heading + 90) % 180 - 90  # to go about, each turns where she is
    most = min(degrees(speed / radius / 2), turning)  # with the inner end at a standstill
    if (
        run
        and _OBLIQUE < abs(off) < _LONGEST_WHEEL * most
        and angle_between(course, front.heading) < 90
    ):
        wheel = max(-most, min(most, off))
        moved = front.leg(max(min(run, speed - abs(radians(wheel)) * radius), 0.0), wheel)
        return [moved.offset(*slot) for slot in slots]
    wheel = max(-most / 2, min(most / 2, off))
    ahead = front.facing(course)
    lag = max(
        ahead.locate(*front.offset(*slot).point)[0] - ahead.locate(*one.pose.point)[0]
        for slot, one in zip(slots, free, strict=True)
    )
    spare = speed - abs(radians(wheel)) * radius - min(lag, _WAITING * speed)
    moved = front.slide(max(min(run, spare), 0.0), course).pivot(wheel)
    stations = [moved.offset(*slot).facing(course) for slot in slots]
    runs = [o.pose.facing(course).locate(*s.point)[0] for o, s in zip(free, stations, strict=True)]
    return [
        station.advance(max(run * _CRAWL - gone, 0.0)) if run else station
        for station, gone in zip(stations, runs, strict=True)
    ]
