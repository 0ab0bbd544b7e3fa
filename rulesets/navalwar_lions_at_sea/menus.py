"""What a player is offered: a sample of moves, the way to any pose, and a unit's weapons.

Courses are worked out once for open water, and only tested against the map during play.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product
from typing import cast

from navalwar import hookimpl
from navalwar.engine import Attempt
from navalwar.geometry import Hex, Pose, courses
from navalwar_lions_at_sea import steering
from navalwar_lions_at_sea.combat import Rake
from navalwar_lions_at_sea.fleet import Game, Unit, storming
from navalwar_lions_at_sea.movement import Move, mode_fault, tows
from navalwar_lions_at_sea.steering import Action, Actions, Conditions, Course, Fix, Underway, plot
from navalwar_lions_at_sea.stragglers import every_move, flights

_LONGEST = 12  # the most movement points that a move on offer spends
_TARGETS, _RAKES, _CONTACTS, _RETREATS = 3, 6, 2, 6  # the most of each on a menu
_CONTACT_RATE = 0.4  # the chance of coming to grips in a turn, with an enemy close ahead
_HEXSIDE = 0.6  # to face one hexside amiss is as bad as to be so many hexes from a goal
# Each cruise turns by some hexsides, and makes for a hex at a share of its points.
_SAILING = ((0, 1), (0, 0.5), (-1, 1), (1, 1))
_ROWING = (*_SAILING, (-1, 0), (1, 0), (-2, 1), (2, 1), (3, 1))
# Sides of a target, clockwise from its bow, in the order in which they are worth raking from.
_SOFT_SIDES = (2, 4, 1, 5, 3, 0)

End = tuple[Hex, int]


@lru_cache(maxsize=1024)
def _ways(now: Conditions, start: Fix, points: int) -> tuple[dict[End, list[Actions]], set[Hex]]:
    """Return the cheapest few ways to each end, each with another opening, and their hexes."""

    def steps(at: tuple[Fix, str]) -> list[tuple[Action, tuple[Fix, str], int]]:
        onward = steering.onward(now, at[0])
        return [(action, (fix, at[1] or action), cost) for action, fix, cost in onward]

    found: dict[End, list[Actions]] = {}
    for (fix, _), actions in courses((start, ""), points, steps).items():
        found.setdefault((fix.hex, fix.facing), []).append(actions)
    return {end: ways[:4] for end, ways in found.items()}, {at for at, _ in found}


@lru_cache(maxsize=8192)
def _nearest_ends(now: Conditions, start: Fix, points: int, goal: Hex, facing: int) -> list[End]:
    def amiss(end: End) -> float:
        q, r, turn = goal.q - end[0].q, goal.r - end[0].r, (facing - end[1]) % 6
        return math.sqrt(q * q + q * r + r * r) + _HEXSIDE * min(turn, 6 - turn)

    return sorted(_ways(now, start, points)[0], key=amiss)


class _Pilot:
    """Finds the courses that are clear for one unit, in one mode. It counts hexes from the unit."""

    def __init__(self, state: Game, unit: Unit, sail: bool, tow: str | None) -> None:
        self.unit, self.tow = unit, tow
        self.now, self.start, points = steering.outset(state, unit, sail, tow)
        self.opening: Actions = () if sail == unit.sail else ("sail" if sail else "oars",)
        self.points = min(points - self.now.costs.change_mode * len(self.opening), _LONGEST)
        self.ways, in_reach = _ways(self.now, self.start, self.points)
        clear, (q, r) = steering.clear_water(state, unit, tow), unit.hex
        self.shut = {at for at in in_reach if (q + at.q, r + at.r) not in clear}

    def way_to(self, ends: Iterable[End]) -> Actions | None:
        """Return a clear way to the first of some ends that has one."""
        for end in ends:
            if end[0] in self.shut and end[0] != self.start.hex:
                continue
            for actions in self.ways.get(end, ()):
                if self.shut.isdisjoint(cast(Course, plot(self.now, self.start, actions)).hexes):
                    return self.opening + actions
        return None

    def towards(self, goal: Hex, facing: int) -> Actions:
        """Return the clear way that ends nearest to a hex and a facing. To stay is always clear."""
        ends = _nearest_ends(self.now, self.start, self.points, goal, facing % 6)
        return cast(Actions, self.way_to(ends))

    def cruises(self) -> Iterator[Actions]:
        for turn, share in _SAILING if self.now.sail else _ROWING:
            facing = self.unit.facing + turn
            yield self.towards(self.start.hex.neighbour(facing, int(self.points * share)), facing)

    def attacks(self, targets: list[Unit]) -> Iterator[Actions]:
        """Yield moves that end with guns bearing on a target, and then rams and grapples."""
        rakes, bows_on, guns = [], dict[str, list[Actions]](), self.unit.arc[1:]
        placed = [(target, target.hex - self.unit.hex) for target in targets]
        for side, (target, there) in product(_SOFT_SIDES, placed):
            at, bearing = there.neighbour(target.facing + side), target.facing + side + 3
            if (way := self.way_to([(at, bearing % 6)])) is not None:
                bows_on.setdefault(target.name, []).append(way)
            elif guns:
                way = self.way_to([(at, (bearing - gun) % 6) for gun in guns])
            rakes += [] if way is None else [way]
        yield from () if self.now.sail or self.unit.fire else rakes[:_RAKES]
        for ways in [bows_on[each.name] for each in targets if each.name in bows_on][:_CONTACTS]:
            yield from ((*min(ways, key=len), "ram"), (*min(ways, key=len), "grapple"))


def _pilots(state: Game, unit: Unit) -> Iterator[_Pilot]:
    """Yield one for a unit's present mode, and one for the other if it may change."""
    yield _Pilot(state, unit, unit.sail, state.recall(Underway).tow)
    if not mode_fault(state, unit):
        yield _Pilot(state, unit, not unit.sail, None)


def _sample(state: Game, unit: Unit, *, returning: bool) -> Iterator[Actions]:
    """Yield cruises, and moves at the nearest enemies; or at friends, if it is returning."""
    pilots = list(_pilots(state, unit))
    yield from (pilot.opening for pilot in pilots if pilot.opening != ("sail",))
    sought = {u.hex: u for u in state.afloat(unit.side if returning else state.enemy_of(unit.side))}
    within = [at for at in sought if 0 < unit.hex.distance(at) <= pilots[0].points + 1]
    near = [sought[at] for at in sorted(within, key=unit.hex.distance)[:_TARGETS]]
    for pilot in () if unit.engagement else pilots:
        if near and pilot.opening == ("sail",):
            yield next(pilot.cruises())
            continue
        yield from pilot.cruises()
        if returning:
            yield from (pilot.towards(friend.hex - unit.hex, friend.facing) for friend in near)
        elif not storming(state):
            yield from pilot.attacks(near[:1] if pilot.now.sail else near)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Unit, ...]) -> list[Move]:
    """Offer cruises, attacks and tows; or an even sample of the ways to flee or to get clear."""
    unit, underway = pieces[0], state.recall(Underway)
    if underway.duty == "flee":
        ways = flights(state, unit)[1]
    elif underway.duty == "disengage":
        ways = [actions for fix, actions in every_move(state, unit).items() if any(fix.hex)]
    else:
        sample = _sample(state, unit, returning=underway.duty != "free")
        moves = [Move(unit.name, way, underway.tow) for way in dict.fromkeys(sample)]
        for tow in tows(state, unit)[:1]:
            first = islice(filter(None, _Pilot(state, unit, unit.sail, tow).cruises()), 3)
            moves += [Move(unit.name, way, tow) for way in dict.fromkeys(first)]
        return moves
    return [Move(unit.name, way) for way in ways[:: -(-len(ways) // _RETREATS) or 1]]


@hookimpl
def navalwar_helm(state: Game, pieces: tuple[Unit, ...], poses: tuple[Pose, ...]) -> list[Move]:
    """Steer for a pose, and offer to lower sail, or to raise it if the pose is beyond the oars."""
    (unit,), (pose,), grid = pieces, poses, state.board.map.grid
    if state.recall(Underway).duty != "free" or unit.engagement:
        return []
    here = unit.place(state.board)
    # A border between hexes is settled by the unit's heading, so that north plays as south does.
    goal = grid.hex_at(*pose.slide(grid.width / 1000, here.heading + 10).point)
    far = unit.hex.distance(goal) > state.allowance(unit) + 1
    facing = grid.facing(here.heading_to(pose) if far else pose.heading)
    pilots = islice(_pilots(state, unit), 2 if far or unit.sail else 1)
    return [Move(unit.name, pilot.towards(goal - unit.hex, facing), pilot.tow) for pilot in pilots]


@hookimpl
def navalwar_charges() -> list[Move]:
    """List none: a move is so long that no one unit's place shuts a charge out."""
    return []


@hookimpl
def navalwar_weapons(piece: Unit, target: Unit) -> list[Attempt]:
    """List its guns, and its ram with the grapple that follows, tried on an enemy close ahead."""
    spread, blow = 180 if piece.rating.arc == "all" else 30, Move(piece.name, ("ram",))
    guns = Attempt("shot", Rake((piece.name,), target.name), 1.01, 0, spread, at=1)
    return [guns, Attempt("contact", blow, 1.01, 0, 30, at=1, rate=_CONTACT_RATE)]
