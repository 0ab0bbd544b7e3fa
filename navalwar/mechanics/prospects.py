"""What a move of some elements does to the combats that will follow it, for its preview."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from navalwar.engine import Change, Effect, Estimate, Later, Order, State, cached
from navalwar.geometry import TOLERANCE
from navalwar.mechanics.elements import Element, Layout, layout, nearby
from navalwar.mechanics.waters import Waters

__all__ = ["crowding", "with_combats"]

E = TypeVar("E", bound=Element)

# An element fights twice before its next order. Between equals it is beaten without being doubled
# about 1 time in 3, so this is the chance of its loss if its first or second recoil is barred.
_BARRED = {1: 0.5, 2: 0.12}


def with_combats(
    way: Waters[E], moved: Sequence[E], combat: Callable[[str, str], Order]
) -> list[Effect]:
    """Return the effects that put elements in new places, with the combats that this changes.

    :param moved: The movers of ``way`` as they would be, from :meth:`Element.at`.
    :param combat: Makes the order for a combat, from the names of our element and the enemy.
    """
    changes = [Change(element, pose=element.pose) for element in moved]
    reach = 2 * way.state.tables.largest_radius
    poses = [*way.start.values(), *[element.pose for element in moved]]
    met = [e for e in way.enemies if any(e.pose.distance_to(pose) <= reach for pose in poses)]
    if not met:
        return [*changes]
    now, then = layout(way.state), Layout(way.state, moved)
    before, after = ([one for e in met if (one := _combat(at, e))] for at in (now, then))
    lapsed = [Later(combat(*one[:2]), -1.0) for one in before if one not in after]
    return [*lapsed, *changes, *[Later(combat(*one[:2])) for one in after if one not in before]]


@cached
def _combat(contacts: Layout[E], enemy: E) -> tuple[str, str, object] | None:
    """Name the pair in the combat that an enemy is in, and give all that bears on it."""
    attackers = sorted(contacts.attackers(enemy), key=lambda attacker: attacker[1] != "bow")
    ours = attackers[0][0] if attackers else contacts.victim(enemy)
    if ours is None:
        return None
    overlaps = contacts.overlaps(ours, enemy), contacts.overlaps(enemy, ours)
    return ours.name, enemy.name, (sorted(edge for _, edge in attackers), overlaps)


def crowding(
    way: Waters[E], moved: Sequence[E], threat: float, pushes: Callable[[E, E], bool] | None = None
) -> Estimate:
    """Judge a move by the room to recoil that it takes from friends ahead, or gives back.

    :param threat: Only a friend that has an enemy within this distance needs the room.
    :param pushes: Says whether one element's recoil would push another, if ``way`` has her bar it.
    """
    yields = pushes or way.passes
    # A group seldom backs away, and by moving it takes that chance from its members.
    stayed = list(way.movers.values()) if len(moved) == 1 else []
    more = sum(
        way.state.worth(friend) * change
        for friend in _threatened(way.state, way, threat)
        if (change := _barring(way, moved, friend, yields) - _barring(way, stayed, friend, yields))
    )
    return Estimate(gain=max(-more, 0.0), risk=max(more, 0.0))


def _barring(
    way: Waters[E], placed: Sequence[E], friend: E, yields: Callable[[E, E], bool]
) -> float:
    """Return the chance that a friend is lost because some elements lie astern of it."""
    chance = 0.0
    for element in placed:
        ahead, abeam = friend.pose.locate(element.pose.x, element.pose.y)
        close = (
            -3 * friend.length - element.length < ahead < 0
            and abs(abeam) <= friend.beam + element.length
        )
        if close and not yields(friend, element):
            for recoils, lost in _BARRED.items():
                if friend.hull.zone("stern", recoils * friend.length).overlaps(
                    element.hull, way.gap
                ):
                    chance = max(chance, lost)
    return chance


@cached
def _threatened(state: State[E, Any], way: Waters[E], threat: float) -> list[E]:
    """Return the movers' friends that have an enemy within a distance, for all of their moves."""
    side = next(iter(way.movers.values())).side
    friends = [other for other in way.others.values() if other.side == side]
    if not friends:
        return []
    here, reach = friends[0].pose, threat + state.tables.largest_radius + TOLERANCE
    farthest = max([here.distance_to(friend.pose) + friend.length for friend in friends])
    enemies = [e.pose for e in nearby(state, here.x, here.y, farthest + threat) if e.side != side]
    return [f for f in friends if any(f.pose.distance_to(e) <= reach + f.length for e in enemies)]
