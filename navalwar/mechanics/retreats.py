"""What follows a combat: recoil, flight and pursuit. Each says where, and changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from navalwar.engine import State
from navalwar.geometry import Pose, more_than, sweep
from navalwar.mechanics.elements import Element, in_open_sea, nearby
from navalwar.mechanics.waters import Halt, Waters

__all__ = ["flight", "pursuit", "recoil", "recoil_words"]

E = TypeVar("E", bound=Element)


def recoil(
    state: State[E, Any],
    loser: E,
    course: float,
    waters: type[Waters[E]] = Waters,
    *,
    pushes: Callable[[E, Pose], bool] = lambda friend, to: False,
) -> Halt:
    """Slide a loser its own depth along a course. The table edge does not stop it.

    The halt's ``kind`` says what cut the slide short, and its poses include friends pushed.

    :param pushes: Says whether a friend in the way may be pushed to a pose, which has room.
    """
    depth = loser.length
    if _is_clear(state, loser, depth, course):
        return Halt({loser.name: loser.pose.slide(depth, course)}, depth)
    way = waters(state, [loser], depth, edge=False)
    halt = ours = way.run(way.start, depth, course=course)
    shoves: dict[str, float] = {}  # the friends in the way, and how far each must go
    while ours.met is not None:
        if not (friend := state[ours.met]).afloat or friend.side != loser.side:
            return halt
        shoves[friend.name] = depth - ours.gone
        way = waters(state, [loser, *[state[name] for name in shoves]], depth, edge=False)
        ours = way.run({loser.name: loser.pose}, depth, course=course)
    if ours.kind:
        return halt
    poses = ours.poses
    for name, paces in shoves.items():
        alone = waters(state, [loser, state[name]], depth, edge=False)
        its = alone.run({name: state[name].pose}, paces, course=course)
        if its.kind or not pushes(state[name], its.poses[name]):
            return halt
        poses = poses | its.poses
    return Halt(poses, depth)


def _is_clear(state: State[E, Any], mover: E, distance: float, course: float) -> bool:
    """Say whether a slide meets nothing at all, as most do, from what lies along it alone."""
    middle, reach = mover.pose.slide(distance / 2, course), distance / 2 + mover.hull.radius
    if not in_open_sea(state, middle, reach + 1):
        return False
    near = {
        e.name: e.hull for e in nearby(state, middle.x, middle.y, reach) if e.name != mover.name
    }
    return not sweep(mover.hull, distance, near, course=course, allowance=state.tables.touching.gap)


def recoil_words(loser: Element, halt: Halt) -> str:
    """Return the sentence for a recoil, which names any friends pushed."""
    pushed = "".join(f", pushing back {name}" for name in halt.poses if name != loser.name)
    return f"{loser.name} recoils{pushed}."


def flight(
    state: State[E, Any],
    loser: E,
    headings: Iterable[float],
    waters: type[Waters[E]] = Waters,
    *,
    short: float,
) -> Halt | None:
    """Turn a loser to the first heading on which it can go its allowance, or else the farthest.

    The table edge does not stop it, and it never ends touching an enemy. None if it cannot go.

    :param short: How far short of another base it stops.
    """
    best: Halt | None = None
    for heading in headings:
        turned = loser.at(loser.pose.facing(heading))
        allowance = state.allowance(turned)
        way = waters(state, [turned], allowance + short, edge=False)
        halt = way.run(way.start, allowance + short)
        gone = min(allowance, halt.gone - (short if halt.met else 0.0))
        end = turned.pose.advance(gone)
        if halt.gone > gone and way.collision(loser.name, end):  # inside a friend that it passed
            halt = way.run(way.start, allowance)
            gone = halt.gone - short
            end = turned.pose.advance(gone)
        base = turned.hull.at(end)
        if gone <= 0 or way.collision(loser.name, end):
            continue
        if any(base.touches(enemy.hull, way.gap) for enemy in way.enemies):
            continue
        if gone == allowance:
            return Halt({loser.name: end}, gone)
        if best is None or more_than(gone, best.gone):
            best = halt._replace(poses={loser.name: end}, gone=gone)
    return best


def pursuit(
    state: State[E, Any],
    winner: E,
    distance: float,
    course: float,
    waters: type[Waters[E]] = Waters,
) -> Halt:
    """Slide a winner along a course, as far as any base, terrain or the table edge."""
    way = waters(state, [winner], distance)
    return way.run(way.start, distance, course=course)
