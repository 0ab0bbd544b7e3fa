"""Turning a neutral scenario into ships on a table."""

from __future__ import annotations

import math
from typing import Any, Literal

import attrs

from navalwar import hookimpl
from navalwar.engine import Board, Fit, Muster
from navalwar.errors import ScenarioError, did_you_mean
from navalwar.geometry import Pose, at_most, more_than, round_half_up
from navalwar.mechanics.mustering import no_rules_for_forces
from navalwar.mechanics.placing import Berth, clear_poses
from navalwar.mechanics.words import counted
from navalwar.scenario import CATALOGUE, Edge, Scenario, Ship, nearest_type, optional_number
from navalwar_oared_galleys.fleet import Build, Vessel
from navalwar_oared_galleys.rules import NAME
from navalwar_oared_galleys.tables import Kind, Rating, ShipClass, Tables
from navalwar_oared_galleys.victory import Convoy, value

#: The catalogue's types that the game knows by another name.
_RENAMED = {"lanterna": "great-galley"}


@attrs.frozen(kw_only=True)
class ShipRules:
    """What ``rules.oared-galleys`` may say of a ship or a type."""

    #: The row of the tables to start from.
    type: str | None = None
    kind: Kind | None = None
    length: float | None = None
    rating: Rating | None = None
    points: int | None = optional_number(1, 1_000)
    rowers: int | None = optional_number(0, 100)
    fighters: int | None = optional_number(0, 100)
    bow_guns: int | None = optional_number(0, 100)
    side_guns: int | None = optional_number(0, 100)
    ram: bool | None = None
    high: bool | None = None
    slave: bool | None = None
    sweeps: bool | None = None
    escapes_by: Edge | None = None
    #: How she starts.
    sailors: int | None = optional_number(0, 100)
    way: int | None = optional_number(0, 30)
    oars: Literal["out", "shipped"] | None = None
    anchored: bool = False


@attrs.frozen(kw_only=True)
class ScenarioRules:
    """What ``rules.oared-galleys`` may say of a whole scenario."""

    #: How many ships of a convoy, lost or safe, decide the battle. By default, more than half.
    convoy_decided_by: int | None = optional_number(1, 1_000)
    #: The scale, in place of the tables'.
    metres_per_inch: float | None = optional_number(1, 1_000)


def launch(
    tables: Tables, type: str, name: str, side: str, pose: Pose, *, where: str = "", **changes: Any
) -> Vessel:
    """Return a new ship of a type in the tables, with changes to any field of her :class:`Build`.

    :raises ScenarioError: If the game can have no such ship.
    """
    rows, where = tables.types | tables.stand_ins, where or name
    if type not in rows:
        raise ScenarioError(f"{where}: unknown type {type!r:.60}. {did_you_mean(type, rows)}")
    figures = attrs.asdict(rows[type]) | changes
    length, galley = figures["length"], figures["kind"] == "galley"
    if galley and figures["rating"] == "fast":
        raise ScenarioError(f"{where}: a galley cannot be fast (rule OAR-22).")
    if figures["sweeps"] and figures["kind"] != "sailing":
        raise ScenarioError(f"{where}: only a sailing ship can have sweeps (rule OAR-12).")
    figures["points"] = figures["points"] or max(1, int(length * tables.muster.points_per_inch))
    figures["rowers"] *= galley
    build = Build(type=type, size=_size(tables, length, where), **figures)
    return Vessel(
        name=name,
        side=side,
        pose=pose,
        length=length,
        beam=length / tables.muster.lengths_per_beam,
        build=build,
        points=build.points,
        rowers=build.rowers,
        sailors=tables.hulls[build.size].sailors,
        fighters=build.fighters,
        oars="out" if galley else None,
        way=tables.muster.starting_way,
    )


def _size(tables: Tables, inches: float, where: str) -> str:
    for name, size in tables.sizes.items():
        if more_than(inches, size.over_inches) and at_most(inches, size.up_to_inches):
            return name
    least, most = tables.sizes["small"].over_inches, tables.sizes["large"].up_to_inches
    cause = f"length must be over {least:g} and at most {most:g} inches, not {inches:g}."
    raise ScenarioError(f"{where}: {cause}")


def _fighters(tables: Tables, row: ShipClass, ship: Ship, like: str) -> int:
    """Scale her fighters as the tables do, which is by the square root of her soldiers."""
    soldiers, usual = ship.particulars.soldiers, CATALOGUE[like].soldiers
    if soldiers == usual:
        return row.fighters
    if usual:
        fighters = row.fighters * math.sqrt(soldiers / usual)
    else:
        fighters = math.sqrt(row.fighters**2 + soldiers)
    return max(1, min(tables.muster.most_fighters, round_half_up(fighters)))


def _commission(tables: Tables, board: Board, ship: Ship) -> tuple[Vessel, Fit]:
    own, rows = ship.rules_for(NAME, ShipRules), tables.types | tables.stand_ins
    like = nearest_type(ship.particulars, [t for t in CATALOGUE if _RENAMED.get(t, t) in rows])
    row, where = own.type or _RENAMED.get(like, like), f"{ship.where}, rules.{NAME}"
    given: dict[str, Any] = {key: one for key, one in attrs.asdict(own).items() if one is not None}
    start = {key: given.pop(key) for key in ("sailors", "way", "oars", "anchored") if key in given}
    if not given.pop("type", None):
        given.setdefault("fighters", _fighters(tables, rows[row], ship, like))
    given["flagship"], pose = ship.flagship, board.to_table(ship.pose)
    vessel = launch(tables, row, ship.name, ship.side, pose, where=where, **given)
    if own.oars and not vessel.oars:
        raise ScenarioError(f"{where}: only a galley has oars (rule OAR-13).")
    if own.anchored and own.way:
        raise ScenarioError(f"{where}: a ship at anchor has no way on (rule OAR-14).")
    if own.anchored or ship.fixed:
        start |= {"anchored": True, "way": 0}
    build = vessel.build
    native = row in tables.types and (own.type is not None or ship.type == like)
    becomes = f"{build.size} {build.kind}{' ship' * (build.kind == 'sailing')}, {build.length:g} in"
    note = "" if native else f"played as the {row.replace('-', ' ')} of the tables"
    return attrs.evolve(vessel, **start), Fit(ship.type, becomes, native, note)


def _convoy(scenario: Scenario, ships: list[Vessel]) -> Convoy:
    needed = scenario.rules_for(NAME, ScenarioRules).convoy_decided_by
    convoy, where = [s for s in ships if s.build.escapes_by], f"{scenario.where}, rules.{NAME}"
    if len({ship.side for ship in convoy}) > 1:
        raise ScenarioError(
            f"{where}: both sides have ships with escapes_by, but only one may be a convoy."
        )
    if needed and needed > len(convoy):
        have = counted(len(convoy), "ship", zero="no")
        raise ScenarioError(
            f"{where}: convoy_decided_by is {needed}, but escapes_by is given for {have}."
        )
    return Convoy(convoy[0].side, needed or len(convoy) // 2 + 1) if convoy else Convoy()


def _turn_limit(tables: Tables, ships: list[Vessel]) -> int:
    """Allow a set number of turns, and more for the ship that starts farthest from any enemy."""
    farthest = max(
        min(ship.pose.distance_to(foe.pose) for foe in ships if foe.side != ship.side)
        for ship in ships
    )
    return tables.muster.base_turns + math.ceil(farthest / tables.muster.inches_per_extra_turn)


def _remarks(scenario: Scenario, tables: Tables, ships: list[Vessel], moved: int) -> list[str]:
    kinds = {ship.build.kind for ship in ships}
    calm = tables.sailing.calm_under_knots
    remarks = [f"Any wind of {calm:g} knots or more is alike, and less is a calm."]
    if scenario.wind.knots < calm and "sailing" in kinds:
        remarks.append("The battle begins in a calm, in which ships cannot sail.")
    if scenario.current and scenario.current.knots:
        remarks.append("The current's direction counts, but not its strength.")
    if "steamer" in kinds:
        remarks.append("The game has no steam or armour: a steamer sails without need of wind.")
        remarks.append("A steamer's gun crews are also boarders, so most are lost by boarding.")
    if moved:
        remarks.append(f"{counted(moved, 'ship')} had to be moved to find room on the table.")
    return remarks


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    no_rules_for_forces(scenario, NAME)
    keys = scenario.rules_for(NAME, ScenarioRules)
    board = Board(scenario.sea, "in", keys.metres_per_inch or tables.muster.metres_per_inch)
    commissioned = [_commission(tables, board, ship) for ship in scenario.ships]
    wanted = [vessel for vessel, _ in commissioned]
    berths = [
        Berth(own.pose, own.length, own.beam, avoids=own.avoids(tables), where=ship.where)
        for own, ship in zip(wanted, scenario.ships, strict=True)
    ]
    poses = clear_poses(board.table, berths, gap=tables.muster.berth_gap_inches)
    average = sum(value(tables, ship.build) for ship in wanted) / len(wanted)
    ships, moved = [], 0
    for ship, pose in zip(wanted, poses, strict=True):
        build = attrs.evolve(ship.build, worth=value(tables, ship.build) / average)
        ships.append(attrs.evolve(ship, pose=pose, build=build))
        moved += pose != ship.pose
    return Muster(
        board=board,
        pieces=ships,
        turn_limit=_turn_limit(tables, ships),
        fits=dict.fromkeys(fit for _, fit in commissioned),
        remarks=_remarks(scenario, tables, ships, moved),
        notes=[_convoy(scenario, ships)],
    )
