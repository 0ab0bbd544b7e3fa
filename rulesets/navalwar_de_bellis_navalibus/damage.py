"""Losing an element, and what terrain and the table edge do to one (DBN-17 to DBN-19)."""

from __future__ import annotations

from collections.abc import Sequence

from navalwar.engine import Change, Do, Effect, Hits, Later, Log, Lose, Plan, Status
from navalwar.mechanics.elements import in_open_sea
from navalwar.mechanics.groups import front_to_back
from navalwar.mechanics.paths import Path
from navalwar_de_bellis_navalibus.fleet import Game, Obstacles, Vessel

BANK = ("shoal",)
_ALREADY_ON = 1 / 8  # of the risk: an element on a bank is of no use unless it takes it


def loss(
    vessel: Vessel, fate: Status, cause: str, rule: str, text: str, by: Vessel | None = None
) -> Lose:
    """Return an element's loss. If it stands for several ships, the text names them all."""
    if len(vessel.ships) > 1:
        text += f" The ships lost are {', '.join(vessel.ships[:-1])} and {vessel.ships[-1]}."
    return Lose(vessel, fate, cause, rule, text, by)


def meet_shore(state: Game, vessel: Vessel) -> list[Effect]:
    """Wreck an element on rocks, hold it on a shore (DBN-17), or lose it off the table (DBN-19)."""
    sea, gap, name = state.board.table, state.tables.touching.gap, vessel.name
    if in_open_sea(state, vessel.pose, vessel.length + vessel.beam):
        return []
    if sea.touches(vessel.hull, ("rocks",), gap):
        return [loss(vessel, "wrecked", "grounding", "DBN-17", f"{name} is wrecked on rocks.")]
    if not sea.holds(vessel.hull, gap):
        text = f"{name} is driven over the table edge, and has fled the battle."
        return [loss(vessel, "fled", "flight", "DBN-19", text)]
    if not vessel.stuck and sea.touches(vessel.hull, ("land",), gap):
        ashore = Log("aground", "DBN-17", f"{name} runs ashore.", vessel)
        return [Change(vessel, stuck=True), ashore]
    return []


def bank_roll(state: Game, vessel: Vessel, sticking: list[str]) -> Plan:
    """Plan the roll to move on a sand bank (DBN-18). A failure is added to ``sticking``."""
    on_it = state.board.table.touches(vessel.hull, BANK, state.tables.touching.gap)
    stuck = Plan("DBN-18", "aground", vessel, always=[Change(vessel, stuck=True)])
    fails = Do(lambda _: sticking.append(vessel.name)), Later(stuck, _ALREADY_ON if on_it else 1)
    roll = Hits("bank", 1, state.tables.types[vessel.type].sticks_on + 1)

    def text(over: int, roll: Hits) -> str:
        water = "enough" if over else "too little"
        return f"{vessel.name}, needing {roll.at_least}, finds {water} water on the bank."

    return Plan(
        "DBN-18", "bank", vessel, roll=roll, effect=lambda ok: () if ok else fails, text=text
    )


def straggle(state: Game, group: Sequence[Vessel], run: float, sticking: list[str]) -> None:
    """Move a group one by one, since some of it sticks where it first touches the bank."""
    sea, gap, paces = state.board.table, state.tables.touching.gap, abs(run)
    for vessel in front_to_back(group):
        name, way = vessel.name, Obstacles(state, [vessel], paces + 2 * vessel.beam)
        if name not in sticking:
            halt = way.run(way.start, paces)
            state.change(vessel, pose=way.line_up(halt, state.tables.movement.group_line_up)[name])
            continue
        if not sea.touches(vessel.hull, BANK, gap):
            path = Path(vessel.hull, [vessel.pose, vessel.pose.advance(run)], rigid=True)
            course = vessel.pose.heading + 180 * (run < 0)
            halt = way.run(way.start, path.until(sea, BANK).length, course=course)
            vessel = state.change(vessel, pose=halt.poses[name])
        if sea.touches(vessel.hull, BANK, gap):
            vessel = state.change(vessel, stuck=True)
            state.log("aground", "DBN-18", f"{name} sticks fast in the sand.", piece=vessel)
