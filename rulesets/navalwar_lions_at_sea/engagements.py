"""Making and breaking the engagement of two units in one hex (LAS-27)."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, Literal

import attrs

from navalwar.engine import Decision, Flow, step
from navalwar.geometry import Hex
from navalwar_lions_at_sea.fleet import Engagement, Game, Marker, Unit, enemies_in
from navalwar_lions_at_sea.orders import FallBack, Offer
from navalwar_lions_at_sea.passage import barred


def put_forward(
    state: Game,
    targets: Sequence[Unit],
    attack: Literal["rake", "ram", "grapple"],
    attackers: tuple[str, ...],
) -> Generator[Decision, Any, Unit]:
    """Let the defender pick the unit of a stack that meets an attack (LAS-21, LAS-27)."""
    menu = [Offer(target.name, attack, attackers) for target in targets]
    rule = "LAS-21" if attack == "rake" else "LAS-27"
    order = yield Decision(targets[0].side, "target", menu, rule=rule, pieces=attackers)
    return state[order.unit]


def engage(
    state: Game, intruder: Unit, foe: Unit, marker: Marker, came_from: Hex, rammer: str = ""
) -> None:
    """Put an intruder in its foe's hex, with both under a marker."""
    held = Engagement(foe.name, marker, rammer == intruder.name, came_from)
    state.change(intruder, hex=foe.hex, engagement=held)
    state.change(foe, engagement=Engagement(intruder.name, marker, rammer == foe.name))


def pair(state: Game, name: str) -> list[tuple[Unit, Engagement]]:
    """Return both halves of a unit's engagement, the intruder's first."""
    held = state[name].engagement
    units = (state[name], state[held.foe]) if held else ()
    halves = [(unit, unit.engagement) for unit in units if unit.engagement]
    return sorted(halves, key=lambda half: half[1].came_from is None)


def mark(state: Game, name: str, marker: Marker) -> None:
    for unit, held in pair(state, name):
        state.change(unit, engagement=attrs.evolve(held, marker=marker))


def part(state: Game, name: str) -> None:
    """End a unit's engagement, if it has one. An intruder left among enemies will fall back."""
    for unit, held in pair(state, name):
        if held.came_from and unit.afloat and enemies_in(state, unit.hex, unit.side):
            state.change(unit, engagement=attrs.evolve(held, marker="parting"))
            state.then(fall_back(unit.name))
        else:
            state.change(unit, engagement=None)


@step
def fall_back(state: Game, name: str) -> Flow:
    """Take an intruder back to the hex that it came from, or another, or leave it locked."""
    unit = state[name]
    held, label = unit.engagement, state.board.map.label
    if held is None or held.came_from is None:
        return
    berths = [held.came_from]
    if barred(state, unit, held.came_from):
        around = (unit.hex.neighbour(unit.facing + side) for side in (3, 2, 4, 1, 5, 0))
        berths = [at for at in around if not barred(state, unit, at)]
    if not berths:
        enemies = enemies_in(state, unit.hex, unit.side)
        foe = next((enemy for enemy in enemies if enemy.name == held.foe), enemies[0])
        engage(state, unit, foe, "ram", held.came_from, name if held.rammer else "")
        text = f"{name} has no room to fall back, and lies locked with {foe.name}."
        state.log("engagement", "LAS-27", text, piece=unit, target=foe)
        return
    menu = [FallBack(name, at, label(at)) for at in berths]
    order = yield Decision(unit.side, "fall back", menu, rule="LAS-27", pieces=(name,))
    unit = state.change(unit, hex=order.to, engagement=None)
    state.log("move", "LAS-27", f"{name} falls back to {label(unit.hex)}.", piece=unit)
