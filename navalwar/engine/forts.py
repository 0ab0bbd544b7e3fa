"""Fixed pieces. A game musters a fort as a ship moored at the water's edge, and we hold her."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from navalwar.engine.orders import Decision, Order
from navalwar.engine.pieces import Piece
from navalwar.geometry import Pose, Sea, angle_between
from navalwar.hookspecs import hookimpl
from navalwar.scenario import Scenario, Ship, Squadron

if TYPE_CHECKING:
    from navalwar.engine.state import State

# The fields that say where a piece is.
_PLACE = ("pose", "hex", "facing")


class Moorings:
    """The plugin that gives a fixed piece no move."""

    @hookimpl
    def navalwar_allowance(self, state: State[Any, Any], piece: Piece) -> int | None:
        return 0 if state._is_fixed(piece) else None


def moored(scenario: Scenario) -> Scenario:
    """Return the scenario that a game musters: each fort afloat, with her guns as they bear."""

    def squadron(one: Squadron) -> Squadron:
        ships = tuple(_moored(ship, scenario.sea) if ship.fixed else ship for ship in one.ships)
        pose = ships[len(ships) // 2].pose if all(ship.fixed for ship in ships) else one.pose
        return attrs.evolve(one, ships=ships, pose=pose)

    sides = (attrs.evolve(s, squadrons=tuple(map(squadron, s.squadrons))) for s in scenario.sides)
    return attrs.evolve(scenario, sides=tuple(sides))


def _moored(fort: Ship, sea: Sea) -> Ship:
    import shapely
    from shapely.ops import nearest_points

    guns, (x, y) = fort.particulars, fort.pose.point
    land = shapely.union_all([shapely.Polygon(t.outline) for t in sea.features(("land", "rocks"))])
    water = shapely.box(0, 0, sea.width, sea.height).difference(land.buffer(guns.length / 2))
    if not water.is_empty:
        x, y = nearest_points(water, shapely.Point(x, y))[0].coords[0]
    # A fort's heading is the way that she faces, which for a ship is her broadside.
    turn = 90 if guns.side_guns > guns.bow_guns else 0
    return attrs.evolve(fort, pose=Pose(x, y, (fort.pose.heading + turn) % 360), placed=True)


def unmoved(state: State[Any, Any], fort: Piece, fields: dict[str, Any]) -> dict[str, Any]:
    """Return a change to a fort, less any recoil or drift in it, which the log is told of."""
    if any(fields[name] != getattr(fort, name) for name in _PLACE if name in fields):
        dice = state._dice
        rolled, dice.untold = dice.untold, ()  # they belong to the game's own event
        state.log("fixed", "CORE-11", f"{fort.name} is fixed, and stays as she is.", piece=fort)
        dice.untold = rolled
    return {name: value for name, value in fields.items() if name not in _PLACE}


def moved_fort(state: State[Any, Any], order: Order) -> str | None:
    """Name a fixed piece that an order would move or turn, if there is one."""
    for name, pose in order.preview(state).places:
        if state._is_fixed(piece := state[name]):
            now = piece.place(state.board)
            if now.distance_to(pose) + angle_between(now.heading, pose.heading) > 1e-6:
                return name
    return None


def held_fast(state: State[Any, Any], decision: Decision) -> Decision:
    """Strike the orders that move a fort. If the game insists, the first is played to no effect."""
    if decision.pieces and not any(state._is_fixed(state[name]) for name in decision.pieces):
        return decision
    if not any(map(state._is_fixed, state.afloat(decision.side))):
        return decision
    orders = tuple(decision.orders)
    if not (still := [order for order in orders if not moved_fort(state, order)]):
        return attrs.evolve(decision, orders=orders[:1], open=False)
    if len(still) == len(orders):
        return decision
    accepts = tuple(dict.fromkeys((*decision.accepts, *map(type, orders))))
    return attrs.evolve(decision, orders=still, accepts=accepts)
