"""Oared Galleys, a chapter of The Deep Blue Sea by Baggins Wood Ltd., made into a whole game."""

from __future__ import annotations

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Modifier, Muster, Order, Outcome, Roll, Ruleset, Step
from navalwar.scenario import Scenario
from navalwar_oared_galleys import (
    audit,
    boarding,
    combat,
    menus,
    movement,
    muster,
    sequence,
    victory,
)
from navalwar_oared_galleys.fleet import Game, Vessel
from navalwar_oared_galleys.rules import NAME, RULES
from navalwar_oared_galleys.tables import PATH, Tables

__all__: list[str] = []


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Oared Galleys",
        geometry="table",
        period="Galleys in the age of piracy",
        credit="Baggins Wood Ltd., 2009: a chapter of The Deep Blue Sea",
        rules=RULES,
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
    )


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    return muster.muster(scenario, tables)


@hookimpl
def navalwar_turn() -> list[Step]:
    return sequence.turn()


@hookimpl
def navalwar_allowance(state: Game, piece: Vessel) -> float:
    return movement.allowance(state, piece)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Vessel, ...]) -> list[Order]:
    return menus.moves(state, pieces[0])


@hookimpl
def navalwar_move(state: Game, order: Order) -> bool | None:
    return movement.carry_out(state, order)


@hookimpl
def navalwar_attacks(state: Game, piece: Vessel) -> list[Order]:
    return combat.attacks(state, piece)


@hookimpl
def navalwar_attack(state: Game, order: Order) -> bool | None:
    return combat.resolve(state, order)


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    return boarding.modifiers(state.tables, roll)


@hookimpl
def navalwar_victory(state: Game, final: bool) -> Outcome | None:
    return victory.outcome(state, final)


@hookimpl
def navalwar_audit(state: Game) -> None:
    audit.audit(state)
