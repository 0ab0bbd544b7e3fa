"""A game with no chance, in which each fleet is one piece.

The scenario's first side loses two ships to the ram in turn 2 and two more in turn 3, when one
of its enemy's sails away unharmed, and is beaten. No fleet may have over 20 ships.
"""

from navalwar import ScenarioError, hookimpl
from navalwar.engine import Board, Fit, Muster, Outcome, Ruleset, TablePiece, step


@step
def charge(state):
    victim, rammer = state.pieces.values()
    state.log("ram", "RAM-1", "They ram.", piece=rammer, target=victim)
    state.lose(victim, "sunk", "ram", "RAM-1", "Two sink.", ships=2)
    if state.turn == 3:
        state.lose(rammer, "fled", None, "RAM-2", "One takes the news home.", ships=1)


@hookimpl
def navalwar_ruleset():
    rules = {"RAM-1": "A charge sinks two", "RAM-2": "Two charges win"}
    return Ruleset(name="rams", title="Rams", geometry="table", rules=rules)


@hookimpl
def navalwar_muster(scenario):
    if any(len(side.ships) > 20 for side in scenario.sides):
        raise ScenarioError("a fleet may have at most 20 ships.")
    pieces = [
        TablePiece(
            name=side.name,
            side=side.name,
            ships=tuple(ship.name for ship in side.ships),
            pose=side.ships[0].pose,
            length=40,
            beam=300,
        )
        for side in scenario.sides
    ]
    kinds = dict.fromkeys(ship.type for ship in scenario.ships)
    fits = [Fit(kind, "trireme", kind != "galleass") for kind in kinds]
    return Muster(board=Board(scenario.sea), pieces=pieces, fits=fits, turn_limit=9)


@hookimpl
def navalwar_turn(state):
    return [charge()] if state.turn > 1 else []


@hookimpl
def navalwar_victory(state):
    if state.turn == 3:
        return Outcome(state.scenario.sides[1].name, "two charges went home", "RAM-2")
    return None
