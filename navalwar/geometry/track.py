"""The wake that a leader leaves, for the ships that follow her."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import attrs

from navalwar.geometry._errors import GeometryError
from navalwar.geometry.angles import angle_between, turn_between
from navalwar.geometry.pose import Pose
from navalwar.geometry.tolerance import TOLERANCE, at_least, at_most, more_than


def _marks(poses: Iterable[Pose]) -> tuple[Pose, ...]:
    return tuple(poses)


@attrs.frozen
class Track:
    """Straight runs and pivots, kept as poses from the oldest to the leader's own.

    Each mark points at the next. Before the first, the track runs straight astern for ever,
    so a new column can follow at once. A follower that reaches a pivot has made it.

    >>> track = Track([Pose(20, 20, 0)]).leg(8, 90)
    >>> track.behind(3), track.behind(6)
    (Pose(x=21.0, y=24.0, heading=90.0), Pose(x=20.0, y=22.0, heading=0.0))
    """

    marks: tuple[Pose, ...] = attrs.field(converter=_marks)

    def __attrs_post_init__(self) -> None:
        if not self.marks:
            raise GeometryError("A track needs at least 1 pose: the leader's.")

    @property
    def head(self) -> Pose:
        """Where the leader is."""
        return self.marks[-1]

    def advance(self, distance: float) -> Track:
        """Extend the track straight ahead. Going astern starts it afresh."""
        marks, head = self.marks, self.marks[-1].advance(distance)
        if distance < 0:
            return Track((head,))
        if len(marks) == 1 or marks[-2].heading == head.heading:
            return Track((*marks[:-1], head))
        return Track((*marks, head)) if distance else self

    def pivot(self, angle: float) -> Track:
        """Turn the leader on the spot."""
        marks = self.marks
        if not angle:
            return self
        return Track((*(marks[:-1] or marks), marks[-1].pivot(angle)))

    def leg(self, distance: float, angle: float) -> Track:
        """Go half the distance, pivot, and go the other half."""
        return self.advance(distance / 2).pivot(angle).advance(distance / 2)

    def behind(self, distance: float) -> Pose:
        """Return the pose of a follower so far behind the leader, along the track."""
        return self.until(distance).head

    def until(self, distance: float) -> Track:
        """Return the track of a follower so far behind the leader."""
        for number, back in self._backwards():
            if at_least(back, distance):
                return Track(self.marks[: number + 1]).advance(max(back - distance, 0.0))
        return Track((self.marks[0].advance(back - distance),))

    def trimmed(self, length: float) -> Track:
        """Forget the pivots that lie more than ``length`` behind the leader."""
        for number, back in self._backwards():
            if number and more_than(back, length):
                return Track(self.marks[number:])
        return self

    def distance_behind(
        self, follower: Pose, *, within: float = 0.0, degrees: float = 0.0
    ) -> float | None:
        """Return how far behind the leader a ship is, or None if she is not on the track.

        She may be ``within`` so far of it, and point so many ``degrees`` off it. Where the
        track passes her twice, the later passing counts.
        """
        newer = 0.0
        for number, back in self._backwards():
            mark = self.marks[number]
            if at_most(angle_between(mark.heading, follower.heading), degrees):
                ahead, starboard = mark.locate(follower.x, follower.y)
                along = min(max(ahead, 0.0) if number else ahead, back - newer)
                if at_most(math.hypot(ahead - along, starboard), within):
                    return back - along
            newer = back
        return None

    def route(self, behind: float, distance: float) -> tuple[tuple[float, float], ...]:
        """Return how a follower so far ``behind`` goes a distance, as (run, then pivot) pairs.

        The runs add up to the distance. Past the leader's place she goes straight on.

        >>> Track([Pose(20, 20, 0)]).leg(8, 90).route(behind=11, distance=8)
        ((7.0, 90.0), (1.0, 0.0))
        """
        steps: list[tuple[float, float]] = []
        gone = 0.0
        for number, back in reversed(list(self._backwards())):
            reached = behind - back
            if number and reached > TOLERANCE and at_most(reached, distance):
                turn = turn_between(self.marks[number - 1].heading, self.marks[number].heading)
                if turn:
                    reached = min(reached, distance)
                    steps.append((reached - gone, turn))
                    gone = reached
        if not steps or more_than(distance, gone):
            steps.append((distance - gone, 0.0))
        return tuple(steps)

    def _backwards(self) -> Iterator[tuple[int, float]]:
        """Yield each mark's number and its distance behind the leader, the newest first."""
        back, newer = 0.0, self.marks[-1]
        for number in range(len(self.marks) - 1, -1, -1):
            mark = self.marks[number]
            back += mark.distance_to(newer)
            newer = mark
            yield number, back
