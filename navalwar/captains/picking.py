"""Which group gets the next order, where orders cost command points."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from navalwar.captains.bridge import Bridge
from navalwar.captains.helm import astray
from navalwar.captains.stations import ABOUT
from navalwar.captains.turn_orders import Station
from navalwar.engine import Order, Pick
from navalwar.engine.judging import judge
from navalwar.errors import IllegalOrder
from navalwar.geometry import Pose, angle_between, turn_between

_PARTING = 30.0  # degrees of turn, for a piece on her own course, that her group cannot share
_LEADING = 0.01  # a nudge for the piece who leads the way on a new course


def parts(bridge: Bridge, stations: Mapping[str, Station], picks: Sequence[Pick]) -> list[Order]:
    """Where a group on the menu spans several forces, offer each force's part of it."""
    battle, found = bridge._battle, list[Order]()
    for pick in picks:
        forces = dict[str, list[str]]()
        for name in pick.pieces:
            forces.setdefault(stations[name].force if name in stations else "", []).append(name)
        for names in forces.values() if len(forces) > 1 else ():
            with suppress(IllegalOrder):
                found.append(judge(battle.state, bridge.decision, Pick(tuple(names))))
    # One that was picked just now, and then left without an order, is not tried again.
    journal = battle._journal
    idle = takewhile(lambda given: given.events == len(journal.events), reversed(journal.given))
    tried = [given.order for given in idle] if found else []
    return [part for part in found if part not in tried]


def need(
    bridge: Bridge, stations: Mapping[str, Station], names: Sequence[str], *, last: bool
) -> float:
    """Return how much a group needs an order: about 1 for each piece, and 2 beside the enemy.

    :param last: Whether it would take all the command points that are left.
    """
    lookout, total = bridge._lookout, 0.0
    group = [(one, stations[n]) for n in names if n in stations and (one := lookout.sight(n)).free]
    for own, station in group:
        if station.stance in ("close", "fight"):
            foes, reach = lookout.nearest(own, 1, enemies=True), own.profile.speed + 2 * own.size
            total += 2 if foes and own.pose.distance_to(foes[0].pose) < reach else 1
        else:
            total += min(2 * astray(own.pose, station.pose, own.profile.speed), 1.0)
    sailing = [(own.pose, station) for own, station in group if station.stance != "fight"]
    if len(group) == 1 and sailing:
        ((pose, station),), sea = sailing, bridge.board.sea
        way = station.heading + turn_between(pose.heading, station.heading)
        lead = Pose(sea.width / 2, sea.height / 2, way).locate(*pose.point)[0]
        return total * (1 + _LEADING * lead / (sea.width + sea.height))
    turn = max(
        [
            angle_between(at.heading, s.heading)
            for at, s in sailing
            if s.alone and s.stance == "sail"
        ],
        default=0.0,
    )
    parting = turn > _PARTING or len({station.force for _, station in sailing}) > 1
    return total / (2 * len(group)) if turn > ABOUT or (parting and not last) else total
