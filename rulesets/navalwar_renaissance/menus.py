"""What a player is offered: a useful sample of the moves of a ship or a group, and her weapons."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from navalwar import hookimpl
from navalwar.engine import Attempt, Order, Plan
from navalwar.geometry import Pose, angle_between, turn_between
from navalwar.mechanics.elements import names_of
from navalwar.mechanics.groups import front_to_back
from navalwar.mechanics.steering import course_to, nearest_first, whole
from navalwar.mechanics.waters import wheel_radius
from navalwar_renaissance import movement
from navalwar_renaissance.allowances import Handling, Legs, handling, quarter, seaway
from navalwar_renaissance.combat import Melee
from navalwar_renaissance.fleet import Craft, Game
from navalwar_renaissance.gunnery import Fire, gun_range
from navalwar_renaissance.movement import Advance, Expand, Light, Steer

_TARGETS = 2  # the nearest enemies, at which a course is offered
_ALIKE = 15.0  # degrees from such a course, within which no other is offered
_COLUMN_TURN = 90.0  # any sharper, and a column would row back through itself
_BEARINGS = {"forward": (0.0,), "side": (-90.0, 90.0), "aft": (180.0,)}


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Craft, ...]) -> list[Order]:
    """Offer courses to a ship or a column, and advances to any other group."""
    orders, in_shape = list[Order](), not movement.out_of_shape(state, pieces)
    if column := _as_column(state, pieces):
        orders += [Steer(names_of(column), legs) for legs in _courses(state, column)]
    elif in_shape:
        orders += _advances(state, pieces)
    if in_shape and all(ship.kind == "Gy" for ship in pieces):
        orders += _expansions(state, pieces)
    if len(pieces) == 1 and pieces[0].grade == "X":
        orders.append(Light(pieces[0].name))
    return list(dict.fromkeys(orders))


@hookimpl
def navalwar_helm(state: Game, pieces: tuple[Craft, ...], poses: tuple[Pose, ...]) -> list[Order]:
    """Steer a column by its head, and any other group by its middle: straight on, or turning."""
    helm = handling(state, pieces)
    if column := _as_column(state, pieces):
        names, head, to = names_of(column), column[0], poses[pieces.index(column[0])]
        ahead, turn, paces = course_to([head], [to], helm.paces)
        courses = [_turning(column, helm, turn, paces)]
        if head.must_move:  # for whom it may be all that the PIPs allow
            courses.append(_turning(column, helm, 0, ahead))
        if head.beam / 2 < (distance := whole(head.pose.distance_to(to))) <= helm.paces:
            courses.append(_turning(column, helm, whole(head.pose.bearing_to(to)), distance))
        return [Steer(names, legs) for legs in dict.fromkeys(courses)]
    ahead, turn, paces = course_to(pieces, poses, helm.paces)
    wheeling = [_wheeling(pieces, helm, turn, paces)] if turn else []
    return [Advance(names_of(pieces), ahead), *wheeling]


def charge(state: Game, ship: Craft) -> list[Steer]:
    """Return the move that would take a ship at her nearest enemy, if one may be in reach."""
    helm, enemies = handling(state, [ship]), seaway(state, [ship]).enemies
    turns = [ship.pose.bearing_to(enemy.pose) for enemy in nearest_first(ship.pose, enemies, 1)]
    return [Steer((ship.name,), _turning([ship], helm, turn, helm.paces)) for turn in turns]


def _turning(column: Sequence[Craft], helm: Handling, wanted: float, paces: float) -> Legs:
    """Turn as soon and as far as can be, and go straight on for any of the paces that are left."""
    most = min(helm.widest_turn(helm.paces), 180.0 if len(column) == 1 else _COLUMN_TURN)
    if abs(turn := max(-most, min(most, wanted))) < 1:
        return ((paces, 0.0),) if paces else ()
    leg = helm.length * abs(turn) / helm.rate
    return ((leg, turn), (paces - leg, 0.0)) if paces - leg > 1 else ((max(paces, leg), turn),)


def _wheeling(group: Sequence[Craft], helm: Handling, wanted: float, paces: float) -> Advance:
    """Wheel at once and as far as can be, and go on for any of the paces that are left."""
    per_degree = math.radians(wheel_radius(group, wanted, rear=True))
    wheel = min(abs(wanted), helm.paces / per_degree, helm.widest_turn(helm.paces, wheel=True))
    rest = max(paces, helm.length * wheel / helm.rate) - wheel * per_degree
    return Advance(names_of(group), 0.0, math.copysign(wheel, wanted), rest if rest > 1e-6 else 0.0)


def _as_column(state: Game, group: Sequence[Craft]) -> list[Craft] | None:
    """List a group from its head, if it is one ship wide."""
    names = [ship.name for ship in group]
    tracks = [ship.track for ship in group if ship.track and ship.follows not in names]
    bent = [sorted(group, key=lambda ship: movement.behind(state, track, ship)) for track in tracks]
    return next(
        (one for one in (*bent, front_to_back(group)) if movement.stations(state, one)), None
    )


def _courses(state: Game, column: Sequence[Craft]) -> Iterator[Legs]:
    head, helm = column[0], handling(state, column)
    paces, handy = helm.paces, helm.rate > 45
    yield from (((paces, 0.0),), ((paces / 2, 0.0),), *[()] * head.must_move)
    enemies = nearest_first(head.pose, state.afloat(state.enemy_of(head.side)), _TARGETS)
    bearings = [head.pose.bearing_to(enemy.pose) for enemy in enemies]
    turns, others = bearings[:1], bearings[1:]
    if turns and quarter(state, course := head.pose.heading + turns[0]) == "ahead":
        # The nearest heading to it that keeps the wind on the beam.
        wind, half = state.wind.direction, state.tables.weather.quarter_degrees
        beat = wind + math.copysign(half, turn_between(wind, course))
        turns.append(turn_between(head.pose.heading, beat))
    for turn in (*others, -45.0, 45.0, *((-90.0, 90.0, 180.0) if handy else (-22.5, 22.5))):
        if all(angle_between(turn, other) > _ALIKE for other in turns):
            turns.append(turn)
    yield from (_turning(column, helm, turn, paces) for turn in turns)
    if handy:  # pulling out of a line first, or coming round where she lies
        yield from (((paces, side * min(90.0, helm.widest_turn(paces))),) for side in (-1, 1))
        if enemies and abs(turns[0]) >= 1:
            yield _turning(column, helm, turns[0], 0.0)


def _advances(state: Game, group: Sequence[Craft]) -> Iterator[Advance]:
    names, helm, way = names_of(group), handling(state, group), seaway(state, group)
    halt = way.march(helm.paces)
    if way.is_enemy(halt.met):
        yield Advance(names, helm.paces, carry_on=names)
    yield Advance(names, helm.paces)
    if halt.gone > helm.paces / 2:
        yield Advance(names, helm.paces / 2)
    if any(ship.must_move for ship in group):
        yield Advance(names, 0.0)
    for side in (-1, 1):
        yield (widest := _wheeling(group, helm, side * 90.0, helm.paces))
        yield _wheeling(group, helm, widest.wheel / 3, helm.paces)


def _expansions(state: Game, group: Sequence[Craft]) -> Iterator[Expand]:
    """Bring up as many galleys as can come: to both sides by turns, or all to one."""
    names, rear = names_of(group), movement.ranks(group)[1]
    for sides in ((0, 1), (0,), (1,)):
        wings: list[tuple[str, ...]] = [(), ()]
        for name in rear[:4]:
            for side in sorted(sides, key=lambda side: len(wings[side])):
                tried = [(*wing, name) if n == side else wing for n, wing in enumerate(wings)]
                if isinstance(state.plan(Expand(names, *tried)), Plan):
                    wings = tried
                    break
        if any(wings):
            yield Expand(names, *wings)


@hookimpl
def navalwar_charges(state: Game, piece: Craft) -> list[Steer]:
    return charge(state, piece)


@hookimpl
def navalwar_weapons(state: Game, piece: Craft, target: Craft) -> list[Attempt]:
    """List her boarders, and her guns in each arc. Each may fight in both bounds of a turn."""
    touch, spread = (piece.length + target.length) / 2, state.tables.shooting.arc_degrees
    fire, reach = Fire(piece.name, target.name), gun_range(state, piece) + touch
    bearings = [one for arc in state.tables.factors[piece.kind].arcs for one in _BEARINGS[arc]]
    return [
        Attempt("contact", Melee(piece.name, target.name), touch, at=touch, rate=2),
        *[Attempt("shot", fire, reach, bearing, spread, rate=2) for bearing in bearings],
    ]
