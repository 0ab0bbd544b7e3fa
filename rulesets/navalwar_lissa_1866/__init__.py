"""Battle of Lissa (1866): ironclads, broadsides and rams on a measured table.

The game is Prior Aelred Glidden's "Ram Anything Painted Gray", from The Junior General.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Modifier, Muster, Order, Outcome, Roll, Ruleset, Step
from navalwar.scenario import Scenario
from navalwar_lissa_1866 import audit, combat, menus, movement, muster, sequence, victory
from navalwar_lissa_1866.fleet import Game, Warship
from navalwar_lissa_1866.orders import Fire, Follow, Steam
from navalwar_lissa_1866.rules import NAME, RULES
from navalwar_lissa_1866.tables import PATH, Tables

__all__: list[str] = []


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Battle of Lissa (1866)",
        geometry="table",
        period="Ironclads, 1866",
        credit="Prior Aelred Glidden, The Junior General",
        rules=RULES,
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
    )


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    return muster.muster(scenario, tables)


@hookimpl
def navalwar_turn(state: Game) -> Sequence[Step]:
    return sequence.turn(state)


@hookimpl
def navalwar_allowance(state: Game, piece: Warship) -> float:
    return movement.allowance(state, piece)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Warship, ...]) -> Sequence[Order]:
    return menus.moves(state, pieces[0])


@hookimpl
def navalwar_move(state: Game, order: Steam | Follow) -> bool:
    movement.move(state, order)
    return True


@hookimpl
def navalwar_attacks(state: Game, piece: Warship) -> Sequence[Order]:
    return combat.attacks(state, piece)


@hookimpl
def navalwar_attack(state: Game, order: Fire) -> bool:
    combat.fire(state, order)
    return True


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    return combat.modifiers(state, roll)


@hookimpl
def navalwar_victory(state: Game, final: bool) -> Outcome | None:
    return victory.outcome(state, final)


@hookimpl
def navalwar_audit(state: Game) -> None:
    audit.audit(state)
