"""Wind and current, and the allowance of a ship that is not being rowed."""

from __future__ import annotations

from navalwar.geometry import angle_between, at_least, less_than
from navalwar_oared_galleys.fleet import Game, Vessel


def is_calm(state: Game) -> bool:
    return state.wind.knots < state.tables.sailing.calm_under_knots


def course(ship: Vessel) -> float:
    """Return her heading, or its reverse if she is going astern (OAR-3)."""
    return ship.pose.heading + 180 * ship.astern


def head_to_wind(state: Game, heading: float) -> bool:
    """Say whether a course is into the wind's eye. In a calm none is (OAR-3)."""
    border = state.tables.attitudes["beating"].from_degrees
    return not is_calm(state) and less_than(state.wind.angle_off(heading), border)


def against_current(state: Game, heading: float) -> bool:
    """Say whether a course is upstream (OAR-3)."""
    current, border = state.scenario.current, state.tables.sailing.against_current_degrees
    if current is None or not current.knots:
        return False
    return less_than(angle_between(heading, current.direction), border)


def drift_course(state: Game) -> float | None:
    """Return the way that a ship drifts: with the current, or else downwind (OAR-14)."""
    current = state.scenario.current
    if current and current.knots:
        return current.direction + 180
    return None if is_calm(state) else state.wind.downwind


def in_irons(state: Game, ship: Vessel) -> bool:
    """Say whether she is caught head to wind, as no ship with oars out ever is (OAR-11)."""
    needs_wind = ship.oars != "out" and ship.build.kind != "steamer"
    return needs_wind and head_to_wind(state, ship.pose.heading)


def sails_draw(state: Game, ship: Vessel) -> bool:
    """Say whether there is a wind, and she has the sailors to use it (OAR-7, OAR-10)."""
    return ship.sailors >= state.tables.hulls[ship.build.size].sailors and not is_calm(state)


def sailing_ma(state: Game, ship: Vessel) -> int:
    """Return her allowance under sail, sweeps or steam (OAR-10, OAR-12)."""
    sailing, ma = state.tables.sailing, 0
    if ship.build.kind == "steamer":
        ma = sailing.steam_ma
    elif sails_draw(state, ship):
        off_wind = state.wind.angle_off(ship.pose.heading)
        for attitude in state.tables.attitudes.values():
            if at_least(off_wind, attitude.from_degrees):
                ma = attitude.ma
    ma += sailing.sweeps_ma * ship.sweeps_out
    return max(0, ma - sailing.current_ma * against_current(state, course(ship)))
