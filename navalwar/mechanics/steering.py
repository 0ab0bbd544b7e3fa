"""What a game's helm and menus need: the way to some poses, and where enemies and wind lie."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeVar

from navalwar.engine import Order, Plan, State
from navalwar.geometry import Pose, less_than, more_than, turn_between
from navalwar.mechanics.elements import Element

__all__ = ["Course", "Quarter", "course_to", "first_legal", "nearest_first", "quarter_of", "whole"]

E = TypeVar("E", bound=Element)
Quarter = Literal["ahead", "beam", "astern"]


class Course(NamedTuple):
    """The way to a place in one move, in whole paces and degrees."""

    #: How far to go if it keeps its heading.
    ahead: float
    #: The turn that is wanted, which may be more than the rules allow, and how far to go with it.
    turn: float
    paces: float


def course_to(group: Sequence[Element], poses: Sequence[Pose], most: float) -> Course:
    """Head a group for the middle of some poses, or take up their heading if a move reaches them.

    :param most: The length of its move.
    """
    here, to = _middle([element.pose for element in group]), _middle(poses)
    ahead = min(max(0, whole(here.locate(to.x, to.y)[0])), most)
    if more_than(here.distance_to(to), most):
        return Course(ahead, whole(here.bearing_to(to)), most)
    return Course(ahead, whole(turn_between(here.heading, to.heading)), ahead)


def whole(measure: float) -> int:
    """Round a measure, so that its last digits never decide which way a half goes."""
    return round(round(measure, 6))


def _middle(poses: Sequence[Pose]) -> Pose:
    x, y = fmean([pose.x for pose in poses]), fmean([pose.y for pose in poses])
    return Pose(x, y, poses[len(poses) // 2].heading)


def quarter_of(off_bow: float, half: float) -> Quarter:
    """Say where a bearing lies, if ahead and astern reach so far each way. A border is the beam's.

    >>> quarter_of(-44, 45), quarter_of(45, 45), quarter_of(170, 45)
    ('ahead', 'beam', 'astern')
    """
    if less_than(abs(off_bow), half):
        return "ahead"
    return "astern" if more_than(abs(off_bow), 180 - half) else "beam"


def nearest_first(at: Pose, others: Iterable[E], most: int | None = None) -> list[E]:
    """Sort elements by their distance from a pose, and those as near from port to starboard.

    :param most: Return only so many.
    """
    found = list(others)
    if most and len(found) > most:
        ranges = [math.hypot(other.pose.x - at.x, other.pose.y - at.y) for other in found]
        limit = sorted(ranges)[most - 1] + 0.01
        found = [other for other, apart in zip(found, ranges, strict=True) if apart <= limit]
    if len(found) > 1:
        found.sort(key=lambda e: (round(at.distance_to(e.pose), 3), at.bearing_to(e.pose)))
    return found[:most]


def first_legal(state: State[Any, Any], choices: Iterable[Iterable[Order]]) -> list[Order]:
    """Return the first legal order of each choice, leaving out repeats."""
    firsts = []
    for choice in choices:
        for order in choice:
            if isinstance(state.plan(order), Plan):
                firsts.append(order)
                break
    return list(dict.fromkeys(firsts))
