"""Oars, sails and steam: how far a ship may go, and how sharply turn (OAR-3, OAR-5 to OAR-12)."""

from __future__ import annotations

import math

from navalwar import hookimpl
from navalwar.engine import cached
from navalwar.geometry import TOLERANCE, angle_between, at_least, less_than
from navalwar_oared_galleys.fleet import Game, Vessel
from navalwar_oared_galleys.tables import Tables


def rate(tables: Tables, ship: Vessel) -> int:
    """Return the most MA that her rowers can give, which is 0 if they are too few (OAR-5)."""
    pairs = ship.rowers // 2
    if pairs < math.ceil(ship.length / tables.oars.inches_per_pair - TOLERANCE):
        return 0
    return min(pairs * tables.oars.ma_per_pair, tables.galleys[ship.build.size].top_rate)


def cruise(tables: Tables, ship: Vessel) -> int:
    """Return the MA that they can keep up for ever (OAR-5, ruling 4)."""
    most = rate(tables, ship)
    driven = tables.oars.slave_driver_ma * ship.build.slave
    return max(0, min(most, most - tables.oars.cruise_below_rate + driven))


def top_effort(tables: Tables, ship: Vessel, respite: int) -> int:
    """Return the most that she may declare, with so many turns of rest due (OAR-6)."""
    return int(rate(tables, ship) * (tables.oars.faltering_share if respite else 1))


def head_to_wind(state: Game, heading: float) -> bool:
    """Say whether a course is into the wind's eye. In a calm none is (OAR-3)."""
    border = state.tables.attitudes["beating"].from_degrees
    return not is_calm(state) and less_than(state.wind.angle_off(heading), border)


def is_calm(state: Game) -> bool:
    return state.wind.knots < state.tables.sailing.calm_under_knots


def in_irons(state: Game, ship: Vessel) -> bool:
    """Say whether she is caught head to wind, as no ship with oars out ever is (OAR-11)."""
    return ship.needs_wind and head_to_wind(state, ship.pose.heading)


def sails_draw(state: Game, ship: Vessel) -> bool:
    """Say whether there is a wind, and she has the sailors to use it (OAR-7, OAR-10)."""
    return ship.sailors >= state.tables.hulls[ship.build.size].sailors and not is_calm(state)


@hookimpl
def navalwar_allowance(state: Game, piece: Vessel) -> int:
    """Give her MA, at the effort and in the direction that she has (OAR-3, OAR-7, OAR-10)."""
    if piece.links:
        return 0
    tables, current, rowed = state.tables, state.scenario.current, piece.oars == "out"
    course = piece.pose.heading + 180 * piece.astern
    ma = _rowing_ma(state, piece, course) if rowed else _sailing_ma(state, piece)
    border = tables.sailing.against_current_degrees
    if current and current.knots and less_than(angle_between(course, current.direction), border):
        ma -= tables.oars.current_ma if rowed else tables.sailing.current_ma
    return max(0, ma)


def _rowing_ma(state: Game, ship: Vessel, course: float) -> int:
    tables, ma = state.tables, ship.effort
    if ma is None:
        ma = min(cruise(tables, ship), top_effort(tables, ship, ship.respite))
    if ma and sails_draw(state, ship) and not head_to_wind(state, ship.pose.heading):
        ma += tables.galleys[ship.build.size].sail_bonus
    return ma - tables.oars.head_wind_ma * head_to_wind(state, course)


def _sailing_ma(state: Game, ship: Vessel) -> int:
    sailing, ma = state.tables.sailing, 0
    if ship.build.kind == "steamer":
        ma = sailing.steam_ma
    elif sails_draw(state, ship):
        for attitude in state.tables.attitudes.values():
            if at_least(state.wind.angle_off(ship.pose.heading), attitude.from_degrees):
                ma = attitude.ma
    return ma + sailing.sweeps_ma * ship.sweeps_out


@cached
def _handled(state: Game, ship: Vessel, effort: int | None, astern: bool, sweeps: bool) -> Vessel:
    return ship.replace(effort=effort, astern=astern, sweeps_out=sweeps)


def handled(state: Game, ship: Vessel, effort: int | None, astern: bool, sweeps: bool) -> Vessel:
    """Return her as an order would have her. Orders that have her alike share their work."""
    same = ship.effort == effort and ship.astern == astern and ship.sweeps_out == sweeps
    return ship if same else _handled(state, ship, effort, astern, sweeps)


@cached
def limits(state: Game, ship: Vessel) -> tuple[int, float, tuple[float, ...]]:
    """Return the steps that her MA buys, the most that one may steer, and any hard turn's steers.

    Steps cost more astern, and from rest (OAR-4, OAR-8 to OAR-10).
    """
    tables, oars = state.tables, state.tables.oars
    cost = oars.half_speed_ma if ship.astern or not ship.way else 1
    steps = int(state.allowance(ship) + TOLERANCE) // cost
    if ship.oars != "out":
        return steps, tables.sailing.steer_degrees, ()
    count = tables.galleys[ship.build.size].hard_turn_steps
    hard = (oars.hard_turn_points * oars.point_degrees / count,) * count
    return steps, oars.point_degrees / oars.steps_per_point, hard


def unit_inches(tables: Tables, ship: Vessel, *, coasting: bool = False) -> float:
    """Return the length of her step, which is shorter for a galley under sail (OAR-22)."""
    size = ship.build.size
    if ship.oars not in (None, "out") and not coasting:
        size = tables.galleys[size].sails_as
    return float(getattr(tables.sizes[size], ship.build.rating))
