"""A useful sample of the Turn Actions that are open to a ship."""

from __future__ import annotations

import attrs

from navalwar.engine import Order
from navalwar_oared_galleys import oars
from navalwar_oared_galleys.courses import attack_courses, clear_ahead, set_courses, steps_allowed
from navalwar_oared_galleys.fleet import Game, Vessel
from navalwar_oared_galleys.orders import (
    Anchor,
    Row,
    Sail,
    ShipOars,
    Sprint,
    Stand,
    UnshipOars,
    Warp,
)
from navalwar_oared_galleys.passage import Steers, has_room


def moves(state: Game, ship: Vessel) -> list[Order]:
    """List a sample of her Turn Actions, or of her moves once a sprint has settled her effort."""
    tables, name = state.tables, ship.name
    if ship.effort is not None:
        return [*(Row(name, each, ship.astern) for each in _courses(state, ship)), Row(name)]
    orders: list[Order] = []
    if not ship.links:
        orders += _rowing(state, ship) if ship.oars == "out" else _sailing(state, ship)
    orders += [Stand(name), Anchor(name)]
    if not ship.way and not ship.links:
        for degrees in (-tables.sailing.warp_degrees, tables.sailing.warp_degrees):
            if has_room(state, ship, ship.pose.pivot(degrees)):
                orders.append(Warp(name, degrees))
    if ship.oars == "out":
        orders += [ShipOars(name), *[ShipOars(name, coast=True)] * bool(ship.way)]
    elif ship.oars:
        orders.append(UnshipOars(name))
    return orders


def _courses(state: Game, ship: Vessel) -> tuple[Steers, ...]:
    steps = steps_allowed(state, ship)
    attacks = () if ship.astern else attack_courses(state, ship, steps)
    usual, special = set_courses(state, ship, steps), [*clear_ahead(state, ship, steps), *attacks]
    return tuple(dict.fromkeys([*usual, *special])) if special else usual


def _full_astern(state: Game, ship: Vessel) -> Steers:
    return (0.0,) * steps_allowed(state, attrs.evolve(ship, astern=True))


def _rowing(state: Game, ship: Vessel) -> list[Order]:
    tables, name = state.tables, ship.name
    if not oars.can_row(tables, ship):
        return []
    orders: list[Order] = [Row(name, steers) for steers in _courses(state, ship)]
    if astern := _full_astern(state, ship):
        orders.append(Row(name, astern, astern=True))
    if (effort := oars.top_effort(tables, ship)) > oars.cruise(tables, ship):
        orders.append(Sprint(name, effort))
    return orders


def _sailing(state: Game, ship: Vessel) -> list[Order]:
    name = ship.name
    courses = _courses(state, attrs.evolve(ship, sweeps_out=False) if ship.sweeps_out else ship)
    orders: list[Order] = [Sail(name, steers) for steers in courses]
    if ship.oars and courses:
        orders.append(UnshipOars(name, courses[0]))
    if ship.build.sweeps and state.turn not in ship.fired:
        swept = attrs.evolve(ship, sweeps_out=True)
        turns = set_courses(state, swept, steps_allowed(state, swept))
        orders += [Sail(name, each, sweeps=True) for each in dict.fromkeys(turns[:1] + turns[-2:])]
    if ship.build.kind == "steamer" and (astern := _full_astern(state, ship)):
        orders.append(Sail(name, astern, astern=True))
    return orders
