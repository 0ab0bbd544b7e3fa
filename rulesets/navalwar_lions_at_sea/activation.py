"""A group's activation: stragglers, manoeuvre, battle and recovery (LAS-2, LAS-40 to LAS-43)."""

from __future__ import annotations

from typing import Literal

import attrs

from navalwar.engine import Change, Decision, Flow, Order, Pass, Plan, Preview, step, sum_of
from navalwar.errors import IllegalOrder
from navalwar.mechanics.chits import Cup
from navalwar.mechanics.lines import in_touch
from navalwar.mechanics.sequence import pick_one
from navalwar_lions_at_sea import damage, fleet, stragglers
from navalwar_lions_at_sea.combat import Rake
from navalwar_lions_at_sea.engagements import part
from navalwar_lions_at_sea.fleet import Activation, Game, Unit, amend, group_of, has_done, note_deed
from navalwar_lions_at_sea.formations import line_mates
from navalwar_lions_at_sea.movement import mishap, steer
from navalwar_lions_at_sea.ramming import Ram
from navalwar_lions_at_sea.steering import Underway, check


def _active(state: Game, group: str) -> list[Unit]:
    """Return a group's units, less any that attached themselves in this turn (LAS-43)."""
    return [unit for unit in fleet.members(state, group) if unit.attached_turn != state.turn]


@step
def activate(state: Game, group: str) -> None:
    """Give a group its three segments (LAS-2)."""
    units = _active(state, group)
    if not units:
        return
    state.keep(Activation(tuple([unit.name for unit in units if line_mates(state, unit)])))
    for unit in units:
        if unit.rallied_turn or fleet.Chit("align") in state.recall(Cup).drawn:
            _call_in(state, state[unit.name])
    enemies = [enemy.hex for enemy in state.afloat(state.enemy_of(units[0].side))]
    units.sort(key=lambda unit: min(map(unit.hex.distance, enemies), default=0))
    state.then(manoeuvre(tuple([unit.name for unit in units])), fight(group), recover(group))


def _call_in(state: Game, unit: Unit) -> None:
    """Check a straggler, or a unit that rallied in an earlier turn (LAS-41, LAS-42)."""
    if unit.loose or unit.engagement or unit.rallied_turn == state.turn:
        return
    if stragglers.back_in_command(state, unit):
        if unit.rallied_turn:
            _take_back(state, unit)
        return
    if state.carry_out(check(unit, "LAS-41", "as a straggler")):
        closest = [(unit.name, group) for group in stragglers.closest_groups(state, unit)]
        now = state.recall(Activation)
        state.keep(attrs.evolve(now, closest=(*now.closest, *closest)))
        note_deed(state, unit.name, "rejoin")
        return
    _cut_loose(state, unit, "LAS-41")
    if fleet.storming(state):
        note_deed(state, unit.name, "move")
        state.carry_out(mishap(state, state[unit.name]))


def _take_back(state: Game, unit: Unit) -> None:
    unit = state.change(unit, loose=False, rallied_turn=0)
    state.log("morale", "LAS-43", f"{unit.name} rejoins {unit.group}.", piece=unit)


def _cut_loose(state: Game, unit: Unit, rule: str) -> None:
    if not unit.loose:
        unit = state.change(unit, loose=True, sail=False, rallied_turn=0)
        state.log("morale", rule, f"{unit.name} is Cut Loose from {unit.group}.", piece=unit)


@step
def manoeuvre(state: Game, names: tuple[str, ...]) -> Flow:
    """Move units one at a time, in their owner's order. The foremost is listed first."""
    moved = [name for name, deed in state.recall(Activation).deeds if deed == "move"]
    units = [state[name] for name in names if name not in moved]
    left = [unit.name for unit in units if unit.afloat and (unit.sail or not unit.engagement)]
    if left and (name := (yield from pick_one(units[0].side, left, "unit", "LAS-2"))):
        left.remove(name)
        note_deed(state, name, "move")
        if state[name].loose:
            _rally(state, state[name])
        if has_done(state, name, "rejoin"):
            state.then(steer(name, Underway("rejoin")), rejoin(name))
        elif state[name].rallied_turn:
            state.then(steer(name, Underway("rally")))
        else:
            state.then(steer(name, Underway("flee" if state[name].loose else "free")))
        if left:
            state.then(manoeuvre(tuple(left)))


def _rally(state: Game, unit: Unit) -> None:
    """Roll for a Cut Loose unit: it loses its marker and turns back, or runs for home (LAS-42)."""
    modifiers = state.modifiers("rally", unit)
    need = state.tables.morale.rally_from
    if state.dice.hits(1, at_least=need - sum_of(modifiers)):
        unit = state.change(unit, loose=False, rallied_turn=state.turn)
        text = f"{unit.name} rallies, needing {need}, and is Cut Loose no longer."
    else:
        text = f"{unit.name} fails to rally, needing {need}, and makes for home."
    state.log("morale", "LAS-42", text, piece=unit, modifiers=modifiers)


@attrs.frozen
class Attach(Order):
    unit: str
    group: str

    def __str__(self) -> str:
        return f"{self.unit}: attach to {self.group}"

    def preview(self, state: Game) -> Preview:
        return Preview(gain=fleet.MARKER * (1 + group_of(state, self.group).morale))


@step
def rejoin(state: Game, name: str) -> Flow:
    """See where a rejoining move has left a unit: in command, attached or Cut Loose (LAS-43)."""
    unit = state[name]
    if not unit.afloat:
        return
    if stragglers.back_in_command(state, unit):
        _take_back(state, unit)
    elif not unit.engagement and (hosts := stragglers.hosts(state, unit)):
        menu = [Attach(name, host) for host in hosts]
        order = yield Decision(unit.side, "attach", menu, rule="LAS-43", pieces=(name,))
        _attach(state, unit, order.group)
    else:
        _cut_loose(state, unit, "LAS-43")


def _attach(state: Game, unit: Unit, host: str) -> None:
    name, old = unit.name, unit.group
    amend(state, old, roster=tuple(each for each in group_of(state, old).roster if each != name))
    amend(state, host, roster=(*group_of(state, host).roster, name))
    unit = state.change(unit, group=host, loose=False, rallied_turn=0, attached_turn=state.turn)
    state.log("morale", "LAS-43", f"{name} leaves {old} and attaches to {host}.", piece=unit)
    damage.shift_track(state, host, unit.manpower)
    damage.shift_track(state, old, -unit.manpower)
    if unit.leaders:
        damage.count_leaders(state, old)


@step
def fight(state: Game, group: str) -> Flow:
    """Make attacks one at a time. A ram that has been begun must be rolled (LAS-2)."""
    menu: list[Order] = [order for unit in _active(state, group) for order in state.attacks(unit)]
    if not menu:
        return
    if not any(isinstance(order, Ram) for order in menu):
        menu.append(Pass("make no more attacks"))

    def judge(order: Order) -> None:
        """Pass a rake by units that could each rake alone. Its plan judges the rest."""
        able = {rake.units[0] for rake in menu if isinstance(rake, Rake)}
        if order not in menu and not (isinstance(order, Rake) and able.issuperset(order.units)):
            rule = {Rake: "LAS-21", Ram: "LAS-28"}.get(type(order), "LAS-33")
            raise IllegalOrder(f"{group} cannot make that attack now", rule)

    side, is_sample = group_of(state, group).side, any(isinstance(order, Rake) for order in menu)
    order = yield Decision(side, "attack", menu, rule="LAS-2", open=is_sample, check=judge)
    if order != Pass():
        plan = state.plan(order) if isinstance(order, Ram) else None
        state.attack(order)
        if isinstance(order, Ram) and isinstance(plan, Plan) and plan.kind != "ram":
            part(state, order.unit, order.target)  # a house rule voided it, so it is due no more
        state.then(fight(group))


@attrs.frozen
class Repair(Order):
    unit: str
    marker: Literal["fire", "mast_down"]

    def __str__(self) -> str:
        return f"{self.unit}: {'put out the fire' if self.marker == 'fire' else 'rig a new mast'}"

    def plan(self, state: Game) -> Plan:
        mended = Change(self.unit, **{self.marker: False})
        return Plan("LAS-40", "repair", state[self.unit], always=[mended], text=None)


@step
def recover(state: Game, group: str) -> Flow:
    """Roll once for the group, to remove one Fire or Mast Down marker (LAS-40)."""
    menu, reach = [], state.tables.distances.recovery
    for unit in () if fleet.storming(state) else _active(state, group):
        if not unit.crippled or unit.engagement or fleet.demoralised(state, unit):
            continue
        helped = in_touch(unit.hex, [other.hex for other in fleet.comrades(state, unit)], reach)
        if helped and not has_done(state, unit.name, "rake", "ram"):
            menu += [Repair(unit.name, "fire")] * unit.fire
            menu += [Repair(unit.name, "mast_down")] * unit.mast_down
    state.forget(Activation)
    if not menu:
        return
    side, modifiers = group_of(state, group).side, state.modifiers("recovery", detail=group)
    if not state.dice.hits(1, at_least=state.tables.morale.recover_from - sum_of(modifiers)):
        state.log("repair", "LAS-40", f"{group} repairs nothing.", side=side, modifiers=modifiers)
        return
    order = yield Decision(side, "repair", menu, rule="LAS-40")
    state.carry_out(order.plan(state), order)
    text = f"{order.unit} {'puts out its fire' if order.marker == 'fire' else 'rigs a new mast'}."
    state.log("repair", "LAS-40", text, piece=state[order.unit], modifiers=modifiers)
