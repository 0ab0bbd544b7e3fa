"""Grappling and boarding (LAS-32 to LAS-34)."""

from __future__ import annotations

import attrs

from navalwar.engine import Check, Do, Effect, Hits, Later, Log, Order, Plan, Refusal
from navalwar_lions_at_sea.damage import elimination, expose_leaders
from navalwar_lions_at_sea.engagements import foes, mark, marker_between, part
from navalwar_lions_at_sea.fleet import Game, Unit, disarmed, has_done, leader_values, note_deed

#: A judgment, and no rule: the chance that a foe who is held gets to strike back.
REPLY = 0.6


def may_grapple(state: Game, unit: Unit, *, rammed: bool) -> bool:
    """Say whether a unit may throw grapnels. A single must have rammed first (LAS-32)."""
    able = "steam" not in unit.rating.traits and (rammed or unit.rating.squadron)
    return able and not (unit.sail or disarmed(state, unit))


def may_board(state: Game, unit: Unit, target: Unit) -> bool:
    """Say whether a unit may board one that it is grappled to (LAS-34)."""
    able = unit.rating.squadron or not target.rating.squadron
    return able and not ("high-sided" in target.rating.traits or unit.sail or disarmed(state, unit))


def strength(state: Game, unit: Unit) -> int:
    """Return a unit's strength in a boarding (LAS-34)."""
    percent = state.tables.boarding.slave_percent if "slave-crew" in unit.rating.traits else 100
    return -(-unit.manpower * percent // 100) + sum(leader_values(state, unit))


@attrs.frozen
class Grapple(Order):
    unit: str
    target: str
    #: Whether the two stay locked by a ram if it does not try.
    locked: bool = attrs.field(default=False, eq=False)

    def __str__(self) -> str:
        return f"{self.unit}: grapple {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        unit, target = state[self.unit], state[self.target]
        if not unit.engagement or marker_between(unit, target) not in ("closing", "ram"):
            return Refusal("LAS-33", f"it has not just reached or rammed {target.name}")
        if not may_grapple(state, unit, rammed=unit.engagement.rammer):
            return Refusal("LAS-32", "it is under sail or LF, or a single that has not rammed")
        spared = lying_locked(state, unit, target, -1) if self.locked else []
        return grappling(state, unit, target).also(lambda _: spared)


def grappling(state: Game, unit: Unit, target: Unit) -> Plan:
    """Plan a throw of grapnels. If they miss, the intruder falls back (LAS-32)."""
    names, need = (unit.name, target.name), state.tables.boarding.grapple_from

    def effect(holds: int) -> list[Effect]:
        if not holds:
            text = f"The grapnels of {unit.name} miss {target.name}, needing {need}."
            return [Do(part, *names), Log("board", "LAS-32", text, unit, target)]
        text = f"{unit.name} grapples {target.name}, needing {need}."
        told = Log("board", "LAS-32", text, unit, target)
        fights = [*if_able(state, unit, target, 1), *if_able(state, target, unit, REPLY)]
        return [Do(mark, *names, "grapple"), told, *fights]

    roll, noted = Hits("grapple", 1, need), [Do(note_deed, unit.name, "grapple")]
    return Plan("LAS-32", "board", unit, target, roll=roll, always=noted, effect=effect, text=None)


def if_able(state: Game, unit: Unit, target: Unit, chance: float) -> list[Effect]:
    """Foresee a boarding, if the unit could make one once it has lowered sail."""
    unit = unit.replace(sail=False) if unit.sail else unit
    return [Later(_boarding(state, unit, target), chance)] if may_board(state, unit, target) else []


def lying_locked(state: Game, unit: Unit, foe: Unit, chance: float) -> list[Effect]:
    """Foresee what a foe could do to a unit that lies locked with it by a ram (LAS-33)."""
    able = may_grapple(state, foe, rammed=False)
    return [Later(grappling(state, foe, unit), chance * REPLY)] if able else []


@attrs.frozen
class BoardShip(Order):
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{self.unit}: board {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        unit, target = state[self.unit], state[self.target]
        return _cannot_board(state, unit, target) or _boarding(state, unit, target)


def _cannot_board(state: Game, unit: Unit, target: Unit) -> Refusal | None:
    if marker_between(unit, target) != "grapple" or has_done(state, unit.name, "board"):
        return Refusal("LAS-33", f"it is not grappled to {target.name}, or has boarded already")
    if not may_board(state, unit, target):
        return Refusal("LAS-34", f"it is under sail or LF, or {target.name} is too big to board")
    return None


def _boarding(state: Game, unit: Unit, target: Unit) -> Plan:
    """Plan a boarding, with any other unit of the group that holds the same enemy (LAS-34)."""
    others = [u for u in foes(state, target) if u.name != unit.name and u.group == unit.group]
    party = [unit, *(other for other in others if not _cannot_board(state, other, target))]
    attack, defence = sum([strength(state, each) for each in party]), strength(state, target)
    need = state.tables.boarding.need(attack, defence)

    def effect(carried: bool | None) -> list[Effect]:
        taken = carried or need == "Auto"
        prize = elimination(target, "captured", "boarding", "LAS-34", unit) if taken else []
        return [*prize, *(Do(expose_leaders, each.name) for each in (*party, target))]

    def text(carried: bool | None, roll: Check | None) -> str:
        helped = "".join(f" with {each.name}" for each in party[1:])
        return (
            f"{unit.name} boards {target.name}{helped}, {attack} against {defence}, "
            f"{f'needing {roll.at_least}' if roll else 'with no roll'}, "
            f"and {'carries the deck' if carried or need == 'Auto' else 'is thrown back'}."
        )

    roll = None if isinstance(need, str) else Check("boarding", 2, need)
    noted = [Do(note_deed, each.name, "board") for each in party]
    return Plan("LAS-34", "board", unit, target, roll=roll, always=noted, effect=effect, text=text)
