"""Rakes: who may fire, the two values, and the result (LAS-21 to LAS-25, LAS-52)."""

from __future__ import annotations

from typing import Any

import attrs

from navalwar.dice import Dice
from navalwar.engine import Do, Effect, Modifier, Modifiers, Piece, Plan, Refusal, State, Throw
from navalwar_lions_at_sea import fleet
from navalwar_lions_at_sea.damage import expose_leaders, harm
from navalwar_lions_at_sea.fleet import Game, Unit, has_done, leader_values
from navalwar_lions_at_sea.formations import line_mates
from navalwar_lions_at_sea.tables import Damage, RakeTable


@attrs.frozen
class Salvo:
    """The ``detail`` of a ``rake`` or ``defence`` roll."""

    #: The lead raker comes first.
    rakers: tuple[Unit, ...]
    #: True when a ram is met bow on (LAS-30).
    defensive: bool = False


@attrs.frozen
class Raked:
    """The reading of a rake."""

    #: The cell of T4, or None if the defence was the higher.
    damage: Damage | None
    #: The attack, defence and damage dice, and then the two sums of modifiers.
    figures: tuple[int, ...] = attrs.field(eq=False)


@attrs.frozen
class Bombardment(Throw[Raked]):
    """The attack dice and a defence die, and then a die on T4 unless the defence is higher."""

    #: The Guns, less the target's Handling Value.
    edge: int
    table: RakeTable = attrs.field(repr=False)

    def modifiers(self, state: State[Any, Any], by: Piece, against: Piece | None) -> Modifiers:
        ours = state.modifiers(self.kind, by, against, self.detail)
        return ours, state.modifiers("defence", against, by, self.detail)

    def read(self, dice: Dice, added: tuple[int, ...]) -> Raked:
        attack, defence = dice.total(self.dice), dice.roll()
        margin = self.edge + attack + added[0] - defence - added[1]
        die = dice.roll() if margin >= 0 else 0
        damage = self.table.damage(margin, die) if die else None
        return Raked(damage, (attack, defence, die, *added))

    def simplest(self, added: tuple[int, ...]) -> tuple[Bombardment, tuple[int, ...]]:
        return attrs.evolve(self, edge=self.edge + added[0] - added[1]), (0, 0)

    def shown(self, modifiers: Modifiers, reading: Raked) -> tuple[Modifier, ...]:
        sides = zip(("BV", "DV"), modifiers, strict=True)
        return tuple(Modifier(f"{side} ({m.name})", m.value) for side, own in sides for m in own)


def guns_manned(state: Game, unit: Unit) -> bool:
    return not (unit.sail or unit.fire or fleet.demoralised(state, unit))


def cannot_rake(state: Game, unit: Unit) -> Refusal | None:
    """Say why a unit could not rake now, even with a target (LAS-21)."""
    if fleet.storming(state):
        return Refusal("LAS-5", "there is no fighting in a storm")
    if not guns_manned(state, unit) or unit.engagement:
        return Refusal("LAS-21", f"{unit.name} is under sail, burning, engaged or demoralised")
    if unit.attached_turn == state.turn:
        return Refusal("LAS-43", f"{unit.name} has only just attached itself")
    if has_done(state, unit.name, "ram", "grapple", "board"):
        return Refusal("LAS-2", f"{unit.name} has made its attack")
    if any(has_done(state, other.name, "rake") for other in fleet.stacks(state).get(unit.hex, ())):
        return Refusal("LAS-21", f"the hex of {unit.name} has raked already")
    return None


def raking(state: Game, salvo: Salvo, target: Unit, *always: Effect) -> Plan:
    """Plan the roll of a rake against one unit (LAS-23 to LAS-25)."""
    lead, handling, together = salvo.rakers[0], target.rating.handling, len(salvo.rakers) > 1
    halved = fleet.disarmed(state, lead)

    def effect(raked: Raked) -> list[Effect]:
        if raked.damage is None:
            return []
        wounds = harm(state, target, raked.damage, "gunfire", "LAS-25", lead)
        return [*wounds, Do(expose_leaders, target.name)] if target.leaders else wounds

    def text(raked: Raked, roll: Bombardment) -> str:
        (attack, defence, die, ours, theirs), guns = raked.figures, roll.edge + handling
        damage_die = f"; damage die {die}" if die else ""
        return (
            f"{' and '.join(unit.name for unit in salvo.rakers)} {'rake' if together else 'rakes'} "
            f"{target.name}: {'halved ' * halved}guns {guns} and attack die {attack} against "
            f"handling {handling} and defence die {defence}. With the modifiers that is "
            f"Bombardment Value (BV) {guns + attack + ours} "
            f"against Defensive Value (DV) {handling + defence + theirs}"
            f"{damage_die}{'' if any(raked.damage or ()) else ', to no effect'}."
        )

    edge = sum([fleet.guns(state, raker) for raker in salvo.rakers]) - handling
    roll = Bombardment("rake", 1, edge, state.tables.rake, detail=salvo)
    rule = "LAS-30" if salvo.defensive else "LAS-22" if together else "LAS-21"
    rule = "LAS-52" if halved else rule
    return Plan(rule, "shot", lead, target, roll=roll, always=always, effect=effect, text=text)


def bombardment_modifiers(state: Game, salvo: Salvo) -> list[Modifier]:
    """LAS-23."""
    found = [Modifier("leader", max(leader_values(state, *salvo.rakers), default=0))]
    if salvo.rakers[0].name in state.recall(fleet.Activation).abreast:
        found.append(Modifier("from line abreast", state.tables.rake.from_line))
    return found


def defence_modifiers(state: Game, salvo: Salvo, target: Unit) -> list[Modifier]:
    """LAS-24."""
    table, source = state.tables.defence, salvo.rakers[0].hex
    row = table.squadron if target.rating.squadron else table.single
    ahead = source == target.hex.neighbour(target.facing)
    if ahead or salvo.defensive or target.rating.arc == "all":
        found = [Modifier("guns bear on the raker", row.bow)]
    elif source == target.hex.neighbour(target.facing + 3):
        found = [Modifier("raked from astern", row.stern)]
    else:
        found = [Modifier("raked in the flank", row.flank)]
    mates = [] if salvo.defensive else line_mates(state, target)
    if mates and any(member.covers(source) for member in (target, *mates)):
        found.append(Modifier("covered by the line", row.line))
    if leader_values(state, *salvo.rakers):
        found.append(Modifier("enemy leader", row.enemy_leader))
    if values := leader_values(state, target):
        found.append(Modifier("own leader", max(values) + row.own_leader))
    found += [Modifier("crippled", row.crippled)] * target.crippled
    return found + [Modifier("under sail", row.under_sail)] * target.sail
