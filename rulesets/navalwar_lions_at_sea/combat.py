"""Choosing attacks and their targets, and entering an enemy's hex (LAS-21, LAS-22, LAS-27)."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, Literal

import attrs

from navalwar import engine, hookimpl
from navalwar.engine import Decision, Do, Effect, Flow, Later, Modifier, Order, Plan, Refusal, step
from navalwar.geometry import Hex
from navalwar_lions_at_sea import fleet, gunnery
from navalwar_lions_at_sea.boarding import BoardShip, Grapple, grappling, may_grapple
from navalwar_lions_at_sea.engagements import engage, foes, part
from navalwar_lions_at_sea.fleet import Game, Unit, enemies_in, has_done, note_deed
from navalwar_lions_at_sea.formations import in_line
from navalwar_lions_at_sea.gunnery import Salvo, cannot_rake, raking
from navalwar_lions_at_sea.ramming import Ram, may_ram, ramming
from navalwar_lions_at_sea.steering import barred, check

Attack = Literal["rake", "ram", "grapple"]
_MOST_ENGAGED = 3  # one unit and two opponents (LAS-15)


@attrs.frozen
class Rake(Order):
    """Rake the hex that a unit is in. The lead raker comes first."""

    units: tuple[str, ...]
    #: An enemy in that hex. The defender may put another forward.
    target: str

    def __str__(self) -> str:
        return f"{' and '.join(self.units)}: rake {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        rakers, target = tuple([state[name] for name in self.units]), state[self.target]
        if len({unit.group for unit in rakers}) != 1 or len({u.hex for u in rakers}) < len(rakers):
            return Refusal("LAS-22", "the rakers must be of one group, and in different hexes")
        for unit in rakers:
            if unit.side == target.side or not unit.covers(target.hex):
                return Refusal("LAS-21", f"{target.name} is no enemy in the arc of {unit.name}")
            if refusal := cannot_rake(state, unit):
                return refusal
        noted = [Do(note_deed, name, "rake") for name in self.units]
        forgone = [Later(Rake((name,), self.target), -1) for name in self.units[1:]]
        stack = enemies_in(state, target.hex, rakers[0].side)

        def met(_: None) -> list[Effect]:
            offers = [Offer(unit.name, "rake", self.units) for unit in stack]
            return [rake_stack(self), Later(min(offers, key=lambda one: one.preview(state).risk))]

        plan = raking(state, Salvo(rakers), target, *noted, *forgone)
        return attrs.evolve(plan, roll=None, effect=met, text=None) if stack[1:] else plan


def attacking(state: Game, attack: str, attackers: tuple[Unit, ...], target: Unit) -> Plan:
    """Plan an attack on the unit that has been put forward to meet it."""
    if attack == "rake":
        return raking(state, Salvo(attackers), target)
    return (ramming if attack == "ram" else grappling)(state, attackers[0], target)


@attrs.frozen
class Offer(Order):
    """Put one unit of a stack forward to meet an attack."""

    unit: str
    attack: Attack = attrs.field(default="rake", eq=False)
    attackers: tuple[str, ...] = attrs.field(default=(), eq=False)

    def __str__(self) -> str:
        return f"{self.unit}: meet the {self.attack}"

    def plan(self, state: Game) -> Plan:
        unit, attackers = state[self.unit], tuple([state[name] for name in self.attackers])
        met = [Later(attacking(state, self.attack, attackers, unit))] if attackers else []
        return Plan("LAS-21", "target", unit, always=met, text=None)


def _put_forward(
    state: Game, targets: Sequence[Unit], attack: Attack, attackers: tuple[str, ...]
) -> Generator[Decision, Any, Unit]:
    """Let the defender pick the unit of a stack that meets an attack (LAS-21, LAS-27)."""
    menu = [Offer(target.name, attack, attackers) for target in targets]
    rule = "LAS-21" if attack == "rake" else "LAS-27"
    order = yield Decision(targets[0].side, "target", menu, rule=rule, pieces=attackers)
    return state[order.unit]


@step
def rake_stack(state: Game, order: Rake) -> Flow:
    rakers = tuple([state[name] for name in order.units])
    stack = enemies_in(state, state[order.target].hex, rakers[0].side)
    target = yield from _put_forward(state, stack, "rake", order.units)
    state.carry_out(raking(state, Salvo(rakers), target), order)


def lone_rakes(state: Game, unit: Unit) -> list[Rake]:
    """List a unit's rake at each hex of its arc that holds an enemy."""
    arc = [enemies_in(state, unit.hex.neighbour(unit.facing + n), unit.side) for n in unit.arc]
    return [Rake((unit.name,), enemies[0].name) for enemies in arc if enemies]


@hookimpl
def navalwar_attacks(state: Game, piece: Unit) -> list[Order]:
    """Offer rakes, alone and with all who can join; or what an engaged unit may do (LAS-33)."""
    name, found = piece.name, list[Order]()
    if (held := piece.engagement) is None:
        for rake in lone_rakes(state, piece):
            at, rakers = state[rake.target].hex, {piece.hex: name}
            for other in sorted(fleet.comrades(state, piece), key=lambda unit: -unit.rating.guns):
                if other.covers(at) and not cannot_rake(state, other):
                    rakers.setdefault(other.hex, other.name)
            found += dict.fromkeys([rake, Rake(tuple(rakers.values()), rake.target)])
    elif held.marker == "closing":
        found.append(Ram(name, held.foe) if held.rammer else Ram(held.foe, name))
    elif not (fleet.storming(state) or has_done(state, name, "rake", "board")):
        for foe in foes(state, piece):
            found.append(BoardShip(name, foe.name))
            found += [Grapple(name, foe.name, locked=True)] * (not has_done(state, name, "grapple"))
    return found


@hookimpl
def navalwar_modifiers(state: Game, roll: engine.Roll) -> list[Modifier]:
    """Give the game's own additions to a roll (LAS-23, LAS-24, LAS-32, LAS-36)."""
    unit, other, salvo = roll.piece, roll.against, roll.detail
    if isinstance(salvo, Salvo) and isinstance(unit, Unit):
        if roll.kind == "rake":
            return gunnery.bombardment_modifiers(state, salvo)
        return gunnery.defence_modifiers(state, salvo, unit)
    if roll.kind == "grapple" and isinstance(other, Unit) and other.crippled:
        return [Modifier("target crippled", state.tables.boarding.grapple_crippled)]
    if roll.kind == "fire" and isinstance(unit, Unit) and in_line(state, unit):
        return [Modifier("in line", state.tables.fire.in_line)]
    return []


def contact_targets(state: Game, unit: Unit, at: Hex, action: str) -> list[Unit] | Refusal:
    """Return the enemies in a hex that a unit may enter to ram, or to grapple (LAS-27)."""
    if not (enemies := enemies_in(state, at, unit.side)):
        return Refusal("LAS-27", "the hex ahead must hold an enemy")
    if engaged := [each for each in fleet.stacks(state)[at] if each.engagement]:
        enemies = [enemy for enemy in enemies if enemy.engagement]
        if action == "ram" or len(engaged) >= _MOST_ENGAGED or not enemies:
            return Refusal("LAS-27", "an engaged enemy can only be grappled, by two units at most")
    if action == "ram":
        enemies = [enemy for enemy in enemies if may_ram(state, unit, enemy)]
        return enemies or Refusal("LAS-28", "it may not ram anything there")
    able = may_grapple(state, unit, rammed=False)
    return enemies if able else Refusal("LAS-32", "it may not grapple anything there")


@step
def make_contact(state: Game, name: str, action: Literal["ram", "grapple"]) -> Flow:
    """Enter the hex ahead. A grapple is rolled now, and a ram in the Battle segment (LAS-27)."""
    unit = state[name]
    targets = contact_targets(state, unit, unit.hex.neighbour(unit.facing), action)
    if isinstance(targets, Refusal):  # a house rule has changed the move
        return
    target = yield from _put_forward(state, targets, action, (name,))
    note_deed(state, name, action)
    engage(state, unit, target, "closing", unit.hex, name if action == "ram" else "")
    text = f"{name} bears down on {target.name} to {action}."
    state.log("engagement", "LAS-27", text, piece=unit, target=target)
    if action == "grapple":
        state.attack(Grapple(name, target.name))
    elif unit.sail and state.carry_out(check(target, "LAS-28", "to dodge a ram under sail")):
        if not barred(state, unit, beyond := target.hex.neighbour(unit.facing)):
            unit = state.change(name, hex=beyond)
            text = f"{name} runs past {target.name} to {fleet.whereabouts(state, unit)}."
            state.log("move", "LAS-28", text, piece=unit)
        part(state, name, target.name)
