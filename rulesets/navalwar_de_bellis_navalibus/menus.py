"""What a player is offered: a useful sample of the moves, and an element's weapons."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from navalwar import hookimpl
from navalwar.engine import Attempt, Order
from navalwar.geometry import SIDES, Pose, abut, at_most, normal_heading, turn_between
from navalwar.mechanics.elements import layout, names_of
from navalwar.mechanics.prospects import crowding
from navalwar.mechanics.steering import course_to, first_legal, nearest_first, whole
from navalwar.mechanics.waters import Waters, wheel_radius
from navalwar_de_bellis_navalibus import movement
from navalwar_de_bellis_navalibus.combat import Fight
from navalwar_de_bellis_navalibus.fleet import Game, Vessel
from navalwar_de_bellis_navalibus.movement import Advance, BreakOff, Engage, Move, paces_for
from navalwar_de_bellis_navalibus.shooting import Shoot

_TARGETS = 3  # the nearest enemies, against which attacks are offered
_TURNS = (-45.0, 45.0, -90.0, 90.0, 180.0)
_CONTACT_RATE = 0.25  # the chance of reaching a flank in a turn, with an enemy close ahead


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Vessel, ...]) -> list[Order]:
    vessel = pieces[0]
    if len(pieces) > 1:
        return list(dict.fromkeys(_advances(state, pieces)))
    if layout(state).engaged(vessel):
        distances = dict.fromkeys((movement.least_break(state, vessel), state.allowance(vessel)))
        return [BreakOff(vessel.name, paces) for paces in distances]
    return first_legal(state, (*_attacks(state, vessel), *_manoeuvres(state, vessel)))


@hookimpl
def navalwar_helm(state: Game, pieces: tuple[Vessel, ...], poses: tuple[Pose, ...]) -> list[Order]:
    """Steer one element for its place, and a group for its middle: straight, or wheeling."""
    vessel, rules, paces = pieces[0], state.tables.movement, paces_for(state, pieces)
    if len(pieces) == 1:
        turn = whole(vessel.pose.bearing_to(poses[0]))
        return first_legal(state, [[Move.to(vessel, poses[0]), *_turning(state, vessel, turn)]])
    names, course = names_of(pieces), course_to(pieces, poses, paces)
    wheel = max(-rules.wheel_degrees, min(course.turn, rules.wheel_degrees))
    swing = whole(math.radians(abs(wheel)) * wheel_radius(pieces, wheel) / 2)  # of its middle
    before = min(max(course.ahead - swing, 0), paces * rules.share_before_wheel)
    wheeling = Advance(names, before, wheel)
    return [Advance(names, course.ahead), *[wheeling] * bool(wheel)]


def urgent_moves(state: Game, group: Sequence[Vessel]) -> list[Order]:
    """Return just the moves that might end in an attack, or give a friend room to recoil."""
    way, vessel = movement.obstacles(state, group), group[0]
    if not way.enemies or layout(state).engaged(vessel):
        return []
    if len(group) > 1:
        paces = _to_contact(state, group) or paces_for(state, group)
        return first_legal(state, [[Advance(names_of(group), paces)]])
    back = _backing(state, vessel)
    makes_room = crowding(way, [vessel.at(back.end(vessel.pose))], math.inf).gain
    return first_legal(state, (*_attacks(state, vessel), [back] if makes_room else []))


def _to_contact(state: Game, group: Sequence[Vessel]) -> float:
    """Return the paces to an enemy that a group's full move would pass through, or else 0."""
    way, paces = movement.obstacles(state, group), paces_for(state, group)
    if not any(way.passes(vessel, enemy) for enemy in way.enemies for vessel in group):
        return 0.0
    halt = Waters(state, group, paces).run(way.start, paces)
    passed = way.is_enemy(halt.met) and way.run(way.start, paces).gone > halt.gone + way.gap
    return halt.gone if passed else 0.0


def _advances(state: Game, group: Sequence[Vessel]) -> Iterator[Order]:
    names, rules = names_of(group), state.tables.movement
    paces, way = paces_for(state, group), movement.obstacles(state, group)
    if not paces:
        return
    half = paces * rules.share_before_wheel
    clear = way.march(half).kind is None  # or else each move that goes so far ends alike
    yield from (Advance(names, paces), *[Advance(names, half)] * clear)
    if contact := _to_contact(state, group):
        yield Advance(names, contact)
    if "shoal" in way.terrain:
        yield Advance(names, min(paces, rules.bank_move))
    middle = next(iter(way.start.values()))
    enemies = nearest_first(middle, way.enemies, 1)
    square = turn_between(middle.heading, enemies[0].pose.heading + 180) if enemies else 0.0
    for widest in filter(None, (-rules.wheel_degrees, rules.wheel_degrees)):
        yield Advance(names, 0.0, widest)
        if clear:
            yield Advance(names, half, widest)
            yield Advance(names, half, square if 0.01 < square / widest < 1 else widest / 3)


def _attacks(state: Game, vessel: Vessel) -> Iterator[Iterable[Order]]:
    way, here = movement.obstacles(state, (vessel,)), vessel.pose
    reach = movement.longest_move(state, (vessel,)) + state.tables.movement.single_line_up
    for enemy, edge in product(nearest_first(here, way.enemies, _TARGETS), SIDES):
        to = abut(vessel.hull, enemy.hull, edge)
        if at_most(here.distance_to(to), reach) and not way.collision(vessel.name, to):
            ahead, abeam = to.locate(here.x, here.y)
            # From beyond the edge's line, the way in is round the corner.
            corner = to.offset(starboard=math.copysign(vessel.beam, abeam))
            by = corner if ahead > 1 else to.advance(ahead)
            near = abs(abeam) > 1 and at_most(here.distance_to(by) + by.distance_to(to), reach)
            ways: list[movement.Via] = [(), here.locate(by.x, by.y)]
            yield [Engage(vessel.name, enemy.name, edge, via) for via in ways[: 1 + near]]


def _manoeuvres(state: Game, vessel: Vessel) -> Iterator[Iterable[Order]]:
    name, here, way = vessel.name, vessel.pose, movement.obstacles(state, (vessel,))
    if not (paces := state.allowance(vessel)):
        return
    clear = paces if way.is_open(vessel, here.advance(paces)) else way.run(way.start, paces).gone
    if clear > 1:
        slowly = min(clear, state.tables.movement.bank_move)
        yield [Move(name, gone) for gone in (clear, slowly)]
        yield [Move(name, clear / 2)]
    yield [_backing(state, vessel)]
    turns = list(_TURNS)
    if enemies := nearest_first(here, way.enemies or state.afloat(state.enemy_of(vessel.side)), 1):
        # Rounded, or an enemy dead ahead would give the same move twice.
        turns.insert(0, turn_between(0.0, round(here.bearing_to(enemies[0].pose), 9)))
    for turn in turns:
        yield _turning(state, vessel, turn)


def _backing(state: Game, vessel: Vessel) -> Move:
    return Move(vessel.name, -min(state.allowance(vessel), vessel.length))


def _turning(state: Game, vessel: Vessel, turn: float) -> Iterator[Order]:
    """Offer to go off on a new heading, or half as far, or just to turn."""
    heading = normal_heading(vessel.pose.heading + turn)
    paces = max(0.0, paces_for(state, (vessel,), heading) - movement.swing(vessel, turn))
    for share in (1.0, 0.5, 0.0) if abs(turn) >= 90 else (1.0, 0.5):
        yield Move(vessel.name, share * paces, turn)


@hookimpl
def navalwar_charges(state: Game, piece: Vessel) -> list[Order]:
    return [] if layout(state).engaged(piece) else first_legal(state, _attacks(state, piece))


@hookimpl
def navalwar_weapons(state: Game, piece: Vessel, target: Vessel) -> list[Attempt]:
    """List close combat, against whichever edge the target shows, and a heavy galley's fire."""

    def lined_up(ours: Vessel, theirs: Vessel) -> list[Vessel]:
        places = (abut(ours.hull, theirs.hull, edge) for edge in SIDES)
        return [ours.at(min(places, key=ours.pose.distance_to)), theirs]

    fight, shot = Fight(piece.name, target.name), Shoot(piece.name, target.name)
    contact = Attempt("contact", fight, piece.length, rate=_CONTACT_RATE, arrange=lined_up)
    fire = Attempt("shot", shot, state.tables.shooting.range + piece.length)
    return [contact, fire] if piece.type == "Hg" and not piece.burnt else [contact]
