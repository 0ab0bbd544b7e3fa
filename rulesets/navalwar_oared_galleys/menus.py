"""What a player is offered: a useful sample of a ship's moves, her attacks, and her weapons."""

from __future__ import annotations

from navalwar import hookimpl
from navalwar.engine import Attempt, Order
from navalwar.geometry import Pose, turn_between
from navalwar_oared_galleys.boarding import Assault, Cut, Grapple, within_grapple
from navalwar_oared_galleys.combat import Fire, shots
from navalwar_oared_galleys.courses import (
    Steers,
    attack_courses,
    course_to,
    follow,
    set_courses,
    straight_ahead,
)
from navalwar_oared_galleys.fleet import BATTERIES, Game, Vessel
from navalwar_oared_galleys.movement import (
    Anchor,
    Row,
    Sail,
    ShipOars,
    Sprint,
    Stand,
    UnshipOars,
    Warp,
)
from navalwar_oared_galleys.propulsion import handled, limits, rate

_CONTACT_RATE = 0.4  # the chance of coming to grips in a turn, with an enemy close ahead


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Vessel, ...]) -> list[Order]:
    """Offer her Turn Actions, or her moves once a sprint has settled her effort."""
    (ship,), name, warp = pieces, pieces[0].name, state.tables.sailing.warp_degrees
    if ship.effort is not None:
        return [*(Row(name, each, ship.astern) for each in _courses(state, ship)), Row(name)]
    still: list[Order] = [Stand(name), Anchor(name)]
    still += [] if ship.way else [Warp(name, -warp), Warp(name, warp)]
    astern = straight_ahead(state, handled(state, ship, None, True, False))
    if ship.oars == "out":
        return [
            *[Row(name, steers) for steers in _courses(state, ship)],
            *[Row(name, astern, astern=True)] * bool(astern),
            Sprint(name, rate(state.tables, ship)),
            *still,
            ShipOars(name),
            *[ShipOars(name, coast=True)] * bool(ship.way),
        ]
    courses = _courses(state, handled(state, ship, None, ship.astern, False))
    menu: list[Order] = [Sail(name, steers) for steers in courses]
    if ship.build.sweeps:
        turns = set_courses(*limits(state, handled(state, ship, None, ship.astern, True)))
        menu += [Sail(name, each, sweeps=True) for each in dict.fromkeys(turns[:1] + turns[-2:])]
    menu += [Sail(name, astern, astern=True)] * bool(astern)
    return [*menu, *still, *[UnshipOars(name, steers) for steers in (*courses[:1], ())]]


@hookimpl
def navalwar_helm(state: Game, pieces: tuple[Vessel, ...], poses: tuple[Pose, ...]) -> list[Order]:
    """Row at cruise, or sail, for a pose. The menu must serve one that the wind would stop."""
    (ship,), pose, most = pieces, state.board.to_table(poses[0]), state.tables.sailing.warp_degrees
    if not straight_ahead(state, ship):
        return []
    steers, turn = course_to(state, ship, pose), turn_between(ship.pose.heading, pose.heading)
    if round(turn) and not (steers or ship.way):
        return [Warp(ship.name, max(-most, min(round(turn), most)))]
    if ship.oars == "out":
        return [Row(ship.name, steers)]
    if follow(state, ship, steers).made < len(steers):
        return []
    return [Sail(ship.name, steers, sweeps=ship.sweeps_out) if steers else Anchor(ship.name)]


def _courses(state: Game, ship: Vessel) -> tuple[Steers, ...]:
    """Return the set courses, one that stops short of whatever is in her way, and attacks."""
    usual = set_courses(*limits(state, ship))
    _, made, _, blocked = follow(state, ship, straight_ahead(state, ship))
    short = [(0.0,) * made] if made and blocked else []
    more = [*short, *attack_courses(state, ship)]
    return tuple(dict.fromkeys([*usual, *more])) if more else usual


@hookimpl
def navalwar_attacks(state: Game, piece: Vessel) -> list[Order]:
    """List her attacks of every kind. Each part of the turn offers those of its own kind."""
    name, tables = piece.name, state.tables
    guns = 0 if piece.links else tables.guns.ranges[-1].up_to_inches
    foes = piece.enemies_near(state, max(guns, tables.boarding.reach_inches))
    throws = [Grapple(name, foe.name) for foe in within_grapple(state, piece, foes)]
    if piece.links:
        return [*throws, Cut(name), *[Assault(name, foe) for foe in piece.links]]
    return [*throws, *shots(piece, foes)]


@hookimpl
def navalwar_charges(state: Game, piece: Vessel) -> list[Order]:
    move, steers = Row if piece.oars == "out" else Sail, next(attack_courses(state, piece), None)
    return [move(piece.name, steers)] if steers else []


@hookimpl
def navalwar_weapons(state: Game, piece: Vessel, target: Vessel) -> list[Attempt]:
    """List her charge, or her grapples if she cannot move, and her batteries at close range."""
    name, steers = piece.name, straight_ahead(state, piece)
    charge = Row(name, steers) if piece.oars == "out" else Sail(name, steers)
    order = charge if steers else Grapple(name, target.name)
    apart = (piece.length + target.length) / 2
    contact = Attempt("contact", order, 0.75 * piece.length, at=apart, rate=_CONTACT_RATE)
    reach = state.tables.guns.ranges[0].up_to_inches + piece.length
    return [contact] + [
        Attempt("shot", Fire(name, battery, target.name), reach, bearing, spread)
        for battery, bearing, spread in zip(BATTERIES, (0, -90, 90), (10, 20, 20), strict=True)
        if piece.build.guns(battery)
    ]
