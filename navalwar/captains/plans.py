"""Plans of battle. Each is called once a turn, and gives standing orders to the free forces."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import pairwise
from statistics import median_low
from types import MappingProxyType
from typing import TypeAlias

from navalwar.captains.fleet import Fleet
from navalwar.captains.forces import Force, joined
from navalwar.captains.helm import HANDY
from navalwar.captains.lookout import Sighting
from navalwar.captains.standing import engage, hold, leave, steer
from navalwar.geometry import Pose
from navalwar.scenario.missions import Edge

#: A plan of battle: a function that gives a fleet its standing orders.
BattlePlan: TypeAlias = Callable[[Fleet], None]

_WING, _RESERVE = "Wing", "Reserve line"
_LINE = 4  # the fewest pieces that have flanks to think of
_CLEAR = 1.5  # lengths between centres, at which a wing has room to wheel away from the line
_DIVIDED = 1.8  # times the usual space between neighbours, for a gap to divide a line


def close_in_line(fleet: Fleet) -> None:
    """Each squadron keeps its formation and makes for the enemy before it. All arrive together.

    A lone line does not steer between the parts of a divided enemy, but for one of them. If a
    nimble enemy would overlap both its ends, it first makes for one of his.
    """
    _engage(fleet)
    if not len(fleet.forces) == len(fleet.free) == 1:
        return
    own = fleet.free[0]
    line = fleet.enemy.across(own.centre.heading_to(fleet.enemy.centre))
    if end := _end_of_nearer_part(fleet, own, line):
        fleet.order(own.name, engage(end.piece.name))
    elif _would_be_lapped(fleet, own):
        part = Force("", tuple(line[:: -_open_flank(fleet, own)][: len(own.pieces) // 2]))
        fleet.order(own.name, steer(*_afloat_on(fleet, part.centre, own).point), engage())


def _end_of_nearer_part(fleet: Fleet, own: Force, line: list[Sighting]) -> Sighting | None:
    """Return the outer piece of the nearer part of the enemy, if a gap divides his line."""
    if fleet.contact or min(len(line), len(own.pieces)) < _LINE:
        return None
    eye = own.centre.facing(own.centre.heading_to(fleet.enemy.centre))
    places = [eye.locate(*one.pose.point)[1] for one in line]
    gaps = [round(right - left, 3) for left, right in pairwise(places)]
    cut, usual = gaps.index(max(gaps)) + 1, max(median_low(gaps), line[0].size)
    if min(cut, len(line) - cut) < len(line) / 3 or max(gaps) < _DIVIDED * usual:
        return None
    parts = Force("", tuple(line[:cut])), Force("", tuple(line[cut:][::-1]))
    return min(parts, key=lambda part: round(eye.distance_to(part.centre), 3)).pieces[0]


def _engage(fleet: Fleet) -> None:
    for force in fleet.free:
        fleet.order(force.name, engage())


def _would_be_lapped(fleet: Fleet, own: Force) -> bool:
    """Say whether a longer line, that can turn in on a flank in one move, is still some way off."""
    enemy, foe = fleet.enemy, fleet.enemy.pieces[0]
    return (
        _LINE <= len(own.pieces) < len(enemy.pieces)
        and foe.profile.turning > HANDY
        and enemy.speed > 2 * foe.size
        and not fleet.contact
        and own.gap_to(enemy) > own.speed + enemy.speed + own.radius
    )


def turn_a_flank(fleet: Fleet) -> None:
    """A wing goes wide round one end of the enemy's line, while the rest close with his front."""
    whole = joined("", fleet.free)
    if _is_new(fleet, "flank") and len(whole.pieces) > 2:
        side = _open_flank(fleet, whole)
        fleet.bridge.remember("flank", side)
        fleet.detach(_WING, _rear_line(fleet) or _end_of(whole, fleet.enemy, side, 1 / 3))
    _engage(fleet)
    wing, side = fleet.forces.get(_WING), fleet.bridge.recall("flank")
    if wing and wing in fleet.free and side and len(fleet.free) > 1:
        main = joined("", [force for force in fleet.free if force is not wing])
        axis = fleet.enemy.centre.facing(main.centre.heading_to(fleet.enemy.centre))
        end = fleet.enemy.across(axis.heading)[-1 if side > 0 else 0]
        wide = wing.radius + 2 * end.size + min(wing.speed, fleet.enemy.radius)
        abeam = end.pose.facing(axis.heading).offset(0, side * wide)
        ahead, across = wing.centre.facing(axis.heading).locate(*abeam.point)
        if ahead < wing.speed + end.size or main.gap_to(fleet.enemy) < 2 * end.size:
            fleet.bridge.remember("flank", 0)
            return
        # It makes its distance to the side first, while the rest hang back for it.
        spot = abeam.advance(-max(ahead - max(2 * abs(across), 3 * wing.speed), 0.0))
        fleet.order(_WING, steer(*_afloat_on(fleet, spot, wing).point), engage())
        if ahead > main.centre.distance_to(fleet.enemy.centre) - wide:
            clear = wing.gap_to(main) > _CLEAR * wing.pieces[0].size
            for force in fleet.free:
                if force.name != _WING:
                    fleet.order(force.name, engage(pace=0.5) if clear else hold())


def mass_on_a_part(fleet: Fleet) -> None:
    """The whole fleet falls on one end of the enemy's line, and leaves the rest to come round."""
    if not fleet.free:
        return
    whole, enemy = joined("", fleet.free), fleet.enemy
    if _is_new(fleet, "mass"):
        fleet.bridge.remember("flank", _open_flank(fleet, whole))
        fleet.bridge.remember("axis", whole.centre.heading_to(enemy.centre))
    axis = fleet.bridge.recall("axis", whole.centre.heading)
    end = enemy.across(axis)[-1 if fleet.bridge.recall("flank") > 0 else 0]
    ahead, across = whole.centre.facing(axis).locate(*end.pose.point)
    # It gets opposite that end first. If it only wheeled towards it, the wrong wing would lead.
    run = min(max(2 * abs(across), 2 * whole.speed), ahead - whole.speed - enemy.speed)
    shifting = abs(across) > max(whole.radius / 3, end.size) and run > abs(across)
    joined_battle = whole.gap_to(enemy) < whole.speed + end.size
    for force in fleet.free:
        if shifting and not joined_battle:
            spot = _afloat_on(fleet, force.centre.facing(axis).offset(run, across), force)
            fleet.order(force.name, steer(*spot.point), engage(end.piece.name))
        else:
            fleet.order(force.name, engage(None if joined_battle else end.piece.name))


def keep_a_reserve(fleet: Fleet) -> None:
    """A quarter of the fleet follows astern, and goes in once the lines are locked."""
    whole = joined("", fleet.free)
    if _is_new(fleet, "reserve") and len(whole.pieces) > 2:
        ends = _end_of(whole, fleet.enemy, _open_flank(fleet, whole), 1 / 4)
        fleet.detach(_RESERVE, _rear_line(fleet) or ends)
        fleet.bridge.remember("reserve", True)
    _engage(fleet)
    reserve = fleet.forces.get(_RESERVE)
    if reserve and reserve in fleet.free and fleet.bridge.recall("reserve"):
        main = joined("", [force for force in fleet.forces.values() if force is not reserve])
        if not main.pieces or main.gap_to(fleet.enemy) < main.speed / 2 + 1.5 * main.pieces[0].size:
            fleet.bridge.remember("reserve", False)
            return
        course = main.centre.heading_to(fleet.enemy.centre)
        back = max(main.speed / 2, 3 * reserve.pieces[0].size)
        ahead = main.centre.facing(course).locate(*reserve.centre.point)[0]
        spot = _afloat_on(fleet, main.centre.slide(4 * main.speed, course), reserve)
        fleet.order(_RESERVE, hold() if ahead > -back else steer(*spot.point))


def wait_to_receive(fleet: Fleet) -> None:
    """Lie still, facing the enemy, until he is one move away."""
    for force in fleet.free:
        reach = max(one.profile.speed + one.size for one in force.pieces)
        near = force.gap_to(fleet.enemy) < reach or fleet.contact
        fleet.order(force.name, engage() if near else hold())


def keep_the_range(fleet: Fleet) -> None:
    """Stand off at the range that favours our guns most. A squadron with none closes."""
    for force in fleet.free:
        fleet.order(force.name, engage(range=best_range(force, fleet.enemy)))


def withdraw(fleet: Fleet) -> None:
    """Make for the edge that can be reached soonest, against the time that the enemy needs."""
    sea, enemy = fleet.bridge.board.sea, fleet.enemy.centre
    for force in fleet.free:
        x, y = force.centre.point
        exits: dict[Edge, tuple[float, float]] = {
            "west": (0, y),
            "east": (sea.width, y),
            "south": (x, 0),
            "north": (x, sea.height),
        }
        lead = {
            edge: enemy.distance_to(Pose(*at))
            - force.centre.distance_to(Pose(*at))
            - (sea.width + sea.height) * bool(sea.kinds_at(*at))
            for edge, at in exits.items()
        }
        cornered = fleet.bridge.recall(f"{force.name} at the edge")
        if not force.orders:
            fleet.order(force.name, leave(max(lead, key=lambda edge: round(lead[edge], 3))))
        elif cornered and fleet.bridge.turn > cornered + 1:  # the game lets nobody leave
            fleet.order(force.name, hold())
        elif not cornered and sea.edge_clearance(x, y) < force.speed:
            fleet.bridge.remember(f"{force.name} at the edge", fleet.bridge.turn)


#: The plans that have names.
PLANS: Mapping[str, BattlePlan] = MappingProxyType(
    {
        "line": close_in_line,
        "flank": turn_a_flank,
        "mass": mass_on_a_part,
        "reserve": keep_a_reserve,
        "receive": wait_to_receive,
        "range": keep_the_range,
        "withdraw": withdraw,
    }
)


def best_range(force: Force, enemy: Force) -> float | None:
    """Return the range at which a force's guns have most the better of the enemy's."""
    reaches = {
        0.85 * w.reach for one in force.pieces for w in one.profile.weapons if w.kind == "shot"
    }

    def edge(metres: float) -> float:
        ours, theirs = force.power("shot", metres), enemy.power("shot", metres)
        return round(ours / len(force.pieces) - theirs / len(enemy.pieces), 9)

    return max(sorted(reaches, reverse=True), key=edge, default=None)


def _is_new(fleet: Fleet, plan: str) -> bool:
    """Say whether this is the first turn in which a plan has a free force to command."""
    bridge = fleet.bridge
    adopted = (plan, *bridge.recall("plan")[:2])
    if fleet.free and bridge.recall("formed", ())[:-1] != adopted:
        bridge.remember("formed", (*adopted, bridge.turn))
    return bool(bridge.recall("formed") == (*adopted, bridge.turn))


def _open_flank(fleet: Fleet, ours: Force) -> int:
    """Return the end of the enemy's line to go for: 1 on our right, or -1 on our left.

    It is the end with sea room, that we overlap, and that is weaker.
    """
    enemy, sea = fleet.enemy, fleet.bridge.board.sea
    axis = ours.centre.facing(ours.centre.heading_to(enemy.centre))
    line, own = enemy.across(axis.heading), ours.across(axis.heading)

    def merit(side: int) -> float:
        part = line[::-side][: max(len(line) // 3, 1)]
        beyond = part[0].pose.facing(axis.heading).offset(0, side * ours.radius)
        room = min(sea.edge_clearance(*beyond.point), sea.clearance(*beyond.point), ours.radius)
        overlap = side * (
            axis.locate(*own[::-side][0].pose.point)[1] - axis.locate(*part[0].pose.point)[1]
        )
        weak = -sum(one.worth for one in part) / len(part)
        return round((room + overlap) / (ours.radius + own[0].size) + weak, 6)

    return max((1, -1), key=merit)


def _end_of(ours: Force, enemy: Force, side: int, share: float) -> list[str]:
    line = [one for one in ours.across(ours.centre.heading_to(enemy.centre)) if one.free]
    return [one.piece.name for one in line[::-side][: max(round(share * len(line)), 1)]]


def _rear_line(fleet: Fleet) -> tuple[str, ...]:
    """Name the pieces of a squadron that lies astern of another, if one does."""
    for force in sorted(fleet.free, key=lambda force: -round(force.gap_to(fleet.enemy), 3)):
        eye = force.centre.facing(force.centre.heading_to(fleet.enemy.centre))
        for other in fleet.free:
            ahead, abeam = eye.locate(*other.centre.point)
            if ahead > force.pieces[0].size and abs(abeam) < other.radius:
                return force.names
    return ()


def _afloat_on(fleet: Fleet, spot: Pose, force: Force) -> Pose:
    """Bring a place far enough inside the table's edges for a force to lie there."""
    sea = fleet.bridge.board.sea
    room = min(force.radius + force.pieces[0].size, sea.width / 2, sea.height / 2)
    return Pose(min(max(spot.x, room), sea.width - room), min(max(spot.y, room), sea.height - room))
