"""Carrying out Turn Actions, momentum and drift."""

from __future__ import annotations

import functools
from typing import Any

import attrs

from navalwar.engine import Decision, Flow, Order, step
from navalwar_oared_galleys import actions, oars, weather
from navalwar_oared_galleys.boarding import needs
from navalwar_oared_galleys.collisions import collide
from navalwar_oared_galleys.damage import remove
from navalwar_oared_galleys.fleet import Game, Vessel
from navalwar_oared_galleys.orders import (
    TURN_ACTIONS,
    Anchor,
    Coast,
    Row,
    Sail,
    ShipOars,
    Sprint,
    Stand,
    UnshipOars,
    Warp,
)
from navalwar_oared_galleys.passage import Steers, follow, has_room


def allowance(state: Game, ship: Vessel) -> int:
    """Return her MA, at the effort and in the direction that she has (OAR-7, OAR-10)."""
    if ship.links:
        return 0
    return oars.rowing_ma(state, ship) if ship.oars == "out" else weather.sailing_ma(state, ship)


@step
def turn_action(state: Game, name: str) -> Flow:
    """Ask for her Turn Action (OAR-2), or for her steps once she has rolled for fatigue (OAR-6)."""
    if (ship := state[name]).afloat:
        sprinting = ship.effort is not None
        order = yield Decision(
            ship.side,
            "steer" if sprinting else "move",
            state.moves(ship),
            rule="OAR-6" if sprinting else "OAR-2",
            pieces=(name,),
            open=True,
            check=functools.partial(actions.check, state, ship),
            accepts=(Row,) if sprinting else TURN_ACTIONS,
        )
        state.move(order)


def carry_out(state: Game, order: Order) -> bool | None:
    """Carry out a Turn Action or a coast. Any other order is left to the plugin that made it."""
    match order:
        case Sprint(name, effort, astern):
            oars.roll_for_fatigue(state, state[name], effort, astern=astern)
            state.then(turn_action(name))
        case Row(name, steers, astern):
            rule = "OAR-9" if astern or not state[name].way else "OAR-8" if any(steers) else "OAR-7"
            _go(state, order, steers, rule, astern=astern)
        case Sail(name, steers, astern, sweeps):
            if state[name].sweeps_out != sweeps:
                state.change(name, sweeps_out=sweeps)
            rule = "OAR-12" if sweeps else "OAR-10"
            _go(state, order, steers, rule, astern=astern, sweeps_out=sweeps)
        case UnshipOars(name, steers):
            _go(state, order, steers, "OAR-13", oars="unshipping")
        case Coast(name, steps):
            _go(state, order, (0.0,) * steps, "OAR-14")
        case ShipOars(name, coast):
            way = state[name].way if coast else 0
            _stay(state, order, "OAR-13", oars="shipped", shipped_on=state.turn, way=way)
        case Warp():
            _warp(state, order)
        case Anchor():
            _stay(state, order, "OAR-14", anchored=True)
        case Stand():
            _stay(state, order, "OAR-2")
        case _:
            return None
    return True


def _act(state: Game, ship: Vessel, **fields: Any) -> Vessel:
    """End her Turn Action. Without a roll for fatigue it ends her streak too (OAR-6)."""
    streak = 0 if ship.effort is None else ship.streak
    ended = {"way": 0, "sweeps_out": False, "effort": None, "astern": False, "streak": streak}
    return state.change(ship, acted_on=state.turn, **ended | fields)


def _stay(state: Game, order: ShipOars | Anchor | Stand, rule: str, **fields: Any) -> None:
    ship = _act(state, state[order.ship], **fields)
    if not (ship.links and isinstance(order, Stand)):  # a grappled ship's lying still is no news
        state.log("move", rule, f"{order}.", piece=ship)


def _go(
    state: Game,
    order: Row | Sail | UnshipOars | Coast,
    steers: Steers,
    rule: str,
    *,
    astern: bool = False,
    **fields: Any,
) -> None:
    """Make the steps, and resolve whatever stops them (OAR-4, OAR-15, OAR-16)."""
    mover = state[order.ship]
    passage = follow(state, mover, steers, astern=astern, coasting=isinstance(order, Coast))
    ship = _act(
        state,
        mover,
        pose=passage.pose,
        way=0 if astern or passage.cancelled else passage.made,
        anchored=mover.anchored and not steers,
        stepped_on=state.turn if passage.made else mover.stepped_on,
        **fields,
    )
    if passage.made or not steers:
        made = order if passage.made == len(steers) else _as_made(order, passage.made)
        state.log("move", rule, f"{made}.", piece=ship)
    if passage.edge and passage.edge == ship.build.escapes_by:
        remove(state, ship.name, "fled", None, "OAR-21", f"{ship.name} gets clean away.")
    elif passage.edge:
        remove(state, ship.name, "fled", "flight", "OAR-16", f"{ship.name} flees the battle.")
    elif passage.cancelled:
        collide(state, mover, passage, astern=astern)
    elif passage.made < len(steers):
        state.log("irons", "OAR-11", f"{ship.name} comes head to wind.", piece=ship)


def _as_made(order: Row | Sail | UnshipOars | Coast, made: int) -> Order:
    if isinstance(order, Coast):
        return Coast(order.ship, made)
    return attrs.evolve(order, steers=order.steers[:made])


def _warp(state: Game, order: Warp) -> None:
    ship = state[order.ship]
    caught = weather.in_irons(state, ship)
    additions = state.modifiers("warp", ship) if caught else ()
    score = needs(state.tables.sailing.warps_in_irons_on, additions)
    if caught and not state.dice.hits(1, at_least=score):
        ship, text = _act(state, ship), f"{ship.name} tries to warp, but stays in irons."
    else:
        ship, text = _act(state, ship, pose=ship.pose.pivot(order.degrees)), f"{order}."
    state.log("move", "OAR-11", text, piece=ship, modifiers=additions)


def coast(state: Game, ship: Vessel) -> None:
    """Carry on a galley that shipped oars this turn with way on (OAR-14)."""
    if ship.shipped_on == state.turn and ship.way:
        state.move(Coast(ship.name, int(ship.way * state.tables.sailing.coasting_share)))


def drift(state: Game, ship: Vessel) -> None:
    """Let current or wind carry her, unless she has moved this turn (OAR-14)."""
    if ship.stepped_on == state.turn or not oars.would_drift(state, ship):
        return
    if (course := weather.drift_course(state)) is not None:
        pose = ship.pose.slide(state.tables.sailing.drift_inches, course)
        if has_room(state, ship, pose):
            ship = state.change(ship, pose=pose)
            state.log("move", "OAR-14", f"{ship.name} drifts.", piece=ship)
