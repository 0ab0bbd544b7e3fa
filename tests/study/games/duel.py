"""A game that can be worked by hand.

From turn 2 the sides fire by turns, and a hit sinks the enemy's first ship. The first to sink
three wins. Nobody fires in 30 knots of wind.
"""

from pathlib import Path

import attrs

from navalwar import hookimpl
from navalwar.engine import (
    Board,
    Decision,
    Fit,
    Muster,
    Option,
    Outcome,
    Pass,
    Pick,
    Ruleset,
    TablePiece,
    step,
)


@attrs.frozen
class Gunnery:
    hits_on: int


@attrs.frozen
class Tables:
    fire: Gunnery


@step
def fire(state, side):
    target = state.afloat(state.enemy_of(side))[0]
    order = yield Decision(side, "fire", [Pick((target.name,)), Pass()], rule="DUEL-1")
    if order != Pass():
        bonus = sum(modifier.value for modifier in state.modifiers("fire", detail=side))
        hit = state.dice.roll() + bonus >= state.tables.fire.hits_on or state.options["sure"]
        state.log("shot", "DUEL-1", f"{side} fires.", side=side, target=target)
        if hit:
            state.lose(target, "sunk", "gunfire", "DUEL-2", f"{target.name} sinks.")
            state.check_victory()


@hookimpl
def navalwar_ruleset():
    return Ruleset(
        name="duel",
        title="Duel",
        geometry="table",
        rules={"DUEL-1": "Fire by turns", "DUEL-2": "A hit sinks", "DUEL-3": "Sink three to win"},
        options=(Option("sure", False, "Every shot hits."),),
        tables=(Path(__file__).with_suffix(".toml"), Tables),
        slow_because="nobody fires in a gale",
    )


@hookimpl
def navalwar_muster(scenario):
    ships = scenario.ships
    pieces = [TablePiece(name=s.name, side=s.side, pose=s.pose, length=40, beam=6) for s in ships]
    fits = [Fit(kind, "gunboat", True) for kind in dict.fromkeys(ship.type for ship in ships)]
    return Muster(board=Board(scenario.sea), pieces=pieces, fits=fits, turn_limit=30)


@hookimpl
def navalwar_turn(state):
    return [fire(side) for side in state.sides if state.turn > 1 and state.wind.knots < 30]


@hookimpl
def navalwar_victory(state, final):
    for side in state.sides:
        if sum(len(piece.losses) for piece in state.pieces.values() if piece.side == side) == 3:
            return Outcome(state.enemy_of(side), "three are sunk", "DUEL-3")
    return Outcome(state.sides[1], "it held out") if final else None
