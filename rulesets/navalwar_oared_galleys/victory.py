"""Who has won: by value lost, or by the fate of a convoy (OAR-21)."""

from __future__ import annotations

from fractions import Fraction

import attrs

from navalwar import hookimpl
from navalwar.engine import Outcome
from navalwar.mechanics.victory import less_hurt
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.fleet import Build, Game, Vessel
from navalwar_oared_galleys.tables import Tables

_RULE = "OAR-21"


@attrs.frozen
class Convoy:
    """The side that has a convoy, and how many of its ships, lost or safe, decide the battle."""

    side: str | None = None
    ships: int = 0


def value(tables: Tables, build: Build) -> int:
    """Return what a ship counts for."""
    own = max(1, int(build.points * tables.victory.value_per_point) + build.fighters)
    return own * tables.victory.flagship_times if build.flagship else own


def _is_lost(ship: Vessel) -> bool:
    return any(loss.cause for loss in ship.losses)


def losses(state: Game) -> dict[str, Fraction]:
    """Return the share of its value that each side has lost."""
    lost, whole = dict.fromkeys(state.sides, 0), dict.fromkeys(state.sides, 0)
    for ship in state.pieces.values():
        whole[ship.side] += (worth := value(state.tables, ship.build))
        lost[ship.side] += worth if ship.losses and _is_lost(ship) else 0
    return {side: Fraction(lost[side], whole[side] or 1) for side in state.sides}


@hookimpl
def navalwar_victory(state: Game, final: bool) -> Outcome | None:
    lost, rules, convoy = losses(state), state.tables.victory, state.recall(Convoy)
    if convoy.side is not None:
        return _judge_convoy(state, convoy.side, convoy.ships, lost, final=final)
    most, least = 100 * max(lost.values()), 100 * min(lost.values())
    if most >= rules.beaten_at_percent or (final and most - least >= rules.margin_percent):
        return less_hurt(lost, "value", _RULE)
    if final:
        return Outcome(None, f"the losses differ by less than {rules.margin_percent}%", _RULE)
    return None


def _judge_convoy(
    state: Game, side: str, needed: int, lost: dict[str, Fraction], *, final: bool
) -> Outcome | None:
    raiders = state.enemy_of(side)
    gone = [ship for ship in state.pieces.values() if ship.build.escapes_by and not ship.afloat]
    taken = sum(map(_is_lost, gone))
    if taken >= needed:
        return Outcome(raiders, f"the convoy lost {counted(taken, 'ship')}", _RULE)
    if (safe := len(gone) - taken) >= needed:
        return Outcome(side, f"{counted(safe, 'ship')} of the convoy got away", _RULE)
    if 100 * lost[raiders] >= state.tables.victory.beaten_at_percent:
        return Outcome(side, f"{raiders} lost {float(lost[raiders]):.0%} of its value", _RULE)
    return Outcome(None, "the convoy is neither safe nor taken", _RULE) if final else None
