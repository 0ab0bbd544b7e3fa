"""Moves: how far an element may go, and where an order takes it (DBN-10 to DBN-19, DBN-35)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import attrs

from navalwar import hookimpl
from navalwar.engine import Order, Plan, Refusal, cached, outside
from navalwar.geometry import SIDES, Hull, Pose, Side, abut, angle_between, more_than, turn_between
from navalwar.mechanics.elements import Layout, layout, named
from navalwar.mechanics.paths import Path
from navalwar.mechanics.steering import quarter_of
from navalwar.mechanics.waters import corner_shift, wheel_radius
from navalwar.mechanics.words import turn_words
from navalwar_de_bellis_navalibus.combat import EDGE_NAMES
from navalwar_de_bellis_navalibus.damage import BANK
from navalwar_de_bellis_navalibus.fleet import Game, Obstacles, Vessel
from navalwar_de_bellis_navalibus.sailing import sail

Via = tuple[()] | tuple[float, float]
_IN_LINE = 0.01  # paces off the keel line that still count as straight


@attrs.frozen
class Move(Order):
    """Turn one element, and take it so many paces ahead, or astern if negative (DBN-11).

    >>> print(Move("Fides", 300, turn=-45))
    turn Fides 45 degrees to port, and go 300p ahead
    """

    element: str
    paces: float
    turn: float = 0.0
    #: The angle off its present bow on which it goes, if that is not its new heading.
    bearing: float | None = None
    #: A point to go round by: paces ahead and to starboard of where it starts.
    via: Via = ()

    @classmethod
    def to(cls, vessel: Vessel, pose: Pose, via: Via = ()) -> Move:
        """Return the move that takes an element to a pose on the table."""
        here = vessel.pose
        turn = turn_between(here.heading, pose.heading)
        return cls(vessel.name, here.distance_to(pose), turn, here.bearing_to(pose), via)

    def end(self, start: Pose) -> Pose:
        """Return where it leaves an element that nothing stops."""
        off_bow = self.turn if self.bearing is None else self.bearing
        return start.slide(self.paces, start.heading + off_bow).pivot(self.turn)

    def __str__(self) -> str:
        way = f"{abs(self.paces):.0f}p {'astern' if self.paces < 0 else 'ahead'}"
        if self.bearing is not None:
            way = f"{self.paces:.0f}p, bearing {turn_words(self.bearing)} of its present heading"
        if self.via:
            way += f", by way of {self.via[0]:.0f}p ahead and {self.via[1]:.0f}p to starboard"
        if not self.turn:
            return f"move {self.element} {way}"
        turn = f"turn {self.element} {turn_words(self.turn)}"
        return f"{turn}, and go {way}" if self.paces else f"{turn} where it lies"

    def plan(self, state: Game) -> Plan | Refusal:
        vessel = state[self.element]
        return _single(state, vessel, self.end(vessel.pose), self)


@attrs.frozen
class Engage(Order):
    """Line one element up against an edge of an enemy (DBN-35)."""

    element: str
    target: str
    edge: Side
    #: As for a :class:`Move`.
    via: Via = ()

    def __str__(self) -> str:
        return f"send {self.element} against the {EDGE_NAMES[self.edge]} of {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        vessel, target = state[self.element], state[self.target]
        if not target.afloat or target.side == vessel.side:
            return Refusal("DBN-2", f"{target.name} is no enemy afloat")
        if self.edge not in SIDES:
            return Refusal("DBN-2", f'a base has no edge "{self.edge}": give {", ".join(SIDES)}')
        return _single(state, vessel, abut(vessel.hull, target.hull, self.edge), self)


@attrs.frozen
class BreakOff(Order):
    """Back an engaged element straight out of its combat (DBN-16)."""

    element: str
    paces: float

    def __str__(self) -> str:
        return f"break {self.element} off, {self.paces:.0f}p astern"

    def plan(self, state: Game) -> Plan | Refusal:
        vessel = state[self.element]
        if not may_break_off(state, vessel):
            return Refusal("DBN-16", "it has no slower enemy that it can back from")
        least, there = least_break(state, vessel), vessel.at(vessel.pose.advance(-self.paces))
        short = outside("DBN-38", "the distance astern", self.paces, least=least, unit="p")
        if not short and Layout(state, [there]).engaged(there):
            return Refusal("DBN-38", "it would still be engaged")
        return short or _single(state, vessel, there.pose, self)


@attrs.frozen
class Advance(Order):
    """Take a group ahead, and then wheel it, as far as nothing stops it (DBN-12)."""

    elements: tuple[str, ...]
    paces: float
    wheel: float = 0.0

    def __str__(self) -> str:
        if self.wheel and not self.paces:
            return f"wheel {named(self.elements)} {turn_words(self.wheel)}"
        wheel = f", and wheel {turn_words(self.wheel)}" if self.wheel else ""
        return f"advance {named(self.elements)} {self.paces:.0f}p{wheel}"

    def plan(self, state: Game) -> Plan | Refusal:
        group, rules = tuple([state[name] for name in self.elements]), state.tables.movement
        if len(group) < 2:
            return Refusal("DBN-4", "one element is no group, so give it a Move")
        most = paces_for(state, group) * (rules.share_before_wheel if self.wheel else 1)
        widest = rules.wheel_degrees if paces_for(state, group) else 0
        return (
            outside("DBN-12", "the wheel", abs(self.wheel), most=widest, unit="°")
            or outside("DBN-12", "the distance", self.paces, least=0, most=most, unit="p")
            or _together(obstacles(state, group), self)
        )


@hookimpl
def navalwar_allowance(state: Game, piece: Vessel) -> float:
    """Return the paces that an element may go on its heading (DBN-10)."""
    tables = state.tables
    if piece.stuck:
        return 0.0
    if piece.burnt:
        return tables.movement.burnt_move
    paces, wind = tables.types[piece.type].move, tables.wind
    if piece.type == "S" and state.wind.knots >= wind.calm_below_knots:
        quarter = quarter_of(state.wind.angle_off(piece.pose.heading), wind.quarter_degrees)
        return max(
            0.0, paces + {"ahead": wind.against_wind, "astern": wind.with_wind}.get(quarter, 0)
        )
    return paces


def paces_for(state: Game, group: Sequence[Vessel], course: float | None = None) -> float:
    """Return the least allowance in a group. For Ships it depends on the course made good."""
    if len(group) == 1 and group[0].type != "S":
        return state.allowance(group[0])
    if course is not None:
        group = [v.at(v.pose.facing(course)) if v.type == "S" else v for v in group]
    return min(map(state.allowance, group))


def longest_move(state: Game, group: Sequence[Vessel]) -> float:
    """Return a group's allowance on the course that suits it best."""
    return max(paces_for(state, group), paces_for(state, group, state.wind.downwind))


@cached
def obstacles(state: Game, group: Sequence[Vessel]) -> Obstacles:
    """Return what lies within a group's reach."""
    paces = longest_move(state, group)
    if len(group) > 1:
        rules = state.tables.movement
        arm = max(wheel_radius(group, side, rear=True) for side in (-1, 1))
        wheeling = paces * rules.share_before_wheel + arm * math.radians(rules.wheel_degrees)
        paces = max(1.5 * paces, wheeling)
    return Obstacles(state, group, paces + state.tables.bases.width)


@cached
def _if_free(state: Game, vessel: Vessel) -> Obstacles | None:
    return None if layout(state).engaged(vessel) else obstacles(state, (vessel,))


def may_break_off(state: Game, vessel: Vessel) -> bool:
    """Say whether an element has a longer basic move than each enemy that engages it (DBN-16)."""
    now, types = layout(state), state.tables.types
    enemies = [now.victim(vessel), *[enemy for enemy, _ in now.attackers(vessel)]]
    moves = [types[enemy.type].move for enemy in enemies if enemy]
    return bool(moves) and vessel.type != "S" and types[vessel.type].move > max(moves)


def least_break(state: Game, vessel: Vessel) -> float:
    """Return how far an element must back to break off: its depth, if it can (DBN-38)."""
    return min(vessel.length, state.allowance(vessel))


def swing(vessel: Vessel, turn: float) -> float:
    """Return how far a base's corners shift as it turns on the spot."""
    return 2 * vessel.hull.radius * abs(math.sin(math.radians(turn) / 2))


def _single(
    state: Game, vessel: Vessel, to: Pose, order: Move | Engage | BreakOff
) -> Plan | Refusal:
    """Judge a single move (DBN-11), which may end by lining up on a target (DBN-35)."""
    backing, via = (True, ()) if isinstance(order, BreakOff) else (False, order.via)
    target = state[order.target] if isinstance(order, Engage) else None
    if not (way := obstacles(state, (vessel,)) if backing else _if_free(state, vessel)):
        return Refusal("DBN-16", "it is engaged, and can only break off")
    name, start = vessel.name, vessel.pose
    go = partial(sail, way, "DBN-16" if backing else "DBN-11")
    ahead, abeam = start.locate(to.x, to.y)
    straight = not via and abs(abeam) < _IN_LINE > angle_between(start.heading, to.heading)
    path = Path(vessel.hull, [start, *([start.offset(*via)] if via else []), to], rigid=straight)
    if refusal := _too_far(state, vessel, path, target):
        return refusal
    if not (via or target) and way.is_open(vessel, to):
        return go({name: to})
    sea = state.board.table
    path = path.until(sea, vessel.avoids) if way.terrain else path  # DBN-17
    if other := way.collision(name, path.end) or path.blocker(way.barring(name, straight), way.gap):
        return Refusal("DBN-11", f"{other} is in the way")
    if way.sea and not path.on_table(sea, way.gap):
        return Refusal("DBN-19", "it would leave the table")
    if not (straight and ahead < 0) and (refusal := _crosses_a_front(way, vessel, path)):
        return refusal
    if "shoal" not in way.terrain or not path.touches(sea, BANK, way.gap):
        return go({name: path.end})
    most = min(state.tables.movement.bank_move, state.allowance(vessel))
    if target and (not straight or more_than(ahead, most)):
        halt = way.run(way.start, most)
        lined_up = way.line_up(halt, state.tables.movement.group_line_up)[name]
        if halt.met == target.name and lined_up.distance_to(to) < _IN_LINE:
            return go({name: path.end}, [name], halt.gone)
    refusal = _on_bank(straight and (backing or ahead >= 0), abs(ahead), most)
    return refusal or go({name: path.end}, [name], ahead)


def _on_bank(straight_ahead: bool, paces: float, most: float) -> Refusal | None:
    if not straight_ahead:
        return Refusal("DBN-18", "a sand bank can only be crossed straight ahead")
    return outside("DBN-18", "the move over a sand bank", paces, most=most, unit="p")


def _too_far(state: Game, vessel: Vessel, path: Path, target: Vessel | None) -> Refusal | None:
    """Neither the centre nor a front corner may outrun the allowance, but lining up is free."""
    most, used = paces_for(state, (vessel,), path.start.heading_to(path.end)), path.length
    if more_than(used + swing(vessel, path.end.heading - path.start.heading), most):
        used = max(used, corner_shift(vessel.hull, path.end))
    if target is None:
        return outside("DBN-10", "the distance", used, most=most, unit="p")
    gap = state.tables.touching.gap
    if more_than(path.length, most) and not path.after(most).touches(target.hull, gap):
        return Refusal("DBN-35", "the distance", path.length, most, "p")
    most += state.tables.movement.single_line_up
    return outside("DBN-35", "the distance, with lining up,", used, most=most, unit="p")


@cached
def _free_fronts(state: Game, way: Obstacles) -> list[tuple[Vessel, Hull]]:
    return [(e, square) for e, square in way.fronts if not (e.stuck or layout(state).engaged(e))]


def _crosses_a_front(way: Obstacles, vessel: Vessel, path: Path) -> Refusal | None:
    """Refuse a path through the square ahead of a free enemy, unless it closes (DBN-14)."""
    start, crossed = path.start, list[Vessel]()
    for enemy, square in _free_fronts(way.state, way) if way.enemies else ():
        if path.enters(square, way.gap):
            ahead, abeam = start.locate(*enemy.pose.point)
            through = path.rigid and ahead > 0 and abs(abeam) < vessel.beam  # and out by the front
            crossed += [] if through and way.passes(vessel, enemy) else [enemy]
    if not crossed or any(
        layout(way.state).position(vessel.at(path.end), enemy) == "bow" for enemy in crossed
    ):
        return None
    for enemy in crossed:
        askew = angle_between(start.heading, enemy.pose.heading + 180)
        if not path.rigid or more_than(askew, way.state.tables.movement.closing_degrees):
            return Refusal("DBN-14", f"{vessel.name} would cross the front of {enemy.name}")
    return None


def _together(way: Obstacles, order: Advance) -> Plan | Refusal:
    """Take a group as far as it gets (DBN-12, DBN-13). Only a front or a bank can forbid that."""
    rules, sea, banked = way.state.tables.movement, way.state.board.table, []
    run = way.march(order.paces)
    stages = [run, way.wheel(run.poses, order.wheel)] if order.wheel and not run.kind else [run]
    ends, straight = way.line_up(stages[-1], rules.group_line_up), len(stages) == 1
    for name in order.elements if way.enemies or way.terrain else ():
        vessel = way.movers[name]
        poses = [vessel.pose, *[stage.poses[name] for stage in stages], ends[name]]
        if refusal := _crosses_a_front(way, vessel, Path(vessel.hull, poses, rigid=straight)):
            return refusal
        first_run = "shoal" in way.terrain and Path(vessel.hull, poses[:2], rigid=True)
        if first_run and first_run.touches(sea, BANK, way.gap):
            banked.append(name)
    on_bank = banked or (not straight and way.wheels_over(run.poses, order.wheel, BANK))
    if on_bank and (refusal := _on_bank(straight, run.gone, rules.bank_move)):
        return refusal
    ends = {name: ends[name] for name in order.elements}
    return sail(way, "DBN-12", ends, banked, run.gone, (order.paces, order.wheel))
