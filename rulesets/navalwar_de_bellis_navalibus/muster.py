"""Turning a neutral scenario into elements and commands."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from navalwar import hookimpl
from navalwar.dice import Dice
from navalwar.engine import Muster, raise_wind
from navalwar.mechanics import basing
from navalwar.mechanics.basing import Base, Stand
from navalwar.mechanics.bounds import settle_first
from navalwar.mechanics.rosters import FirstBound, Roster, own_rules, row_for
from navalwar.scenario import Scenario, Ship
from navalwar.wind import Wind, WindModel
from navalwar_de_bellis_navalibus import set_up
from navalwar_de_bellis_navalibus.fleet import Game, Vessel
from navalwar_de_bellis_navalibus.rules import NAME
from navalwar_de_bellis_navalibus.tables import Tables, Type, WindTable


@attrs.frozen
class ShipRules:
    type: Type | None = None
    long: bool | None = None


@attrs.frozen
class ScenarioRules(FirstBound):
    roll_wind: bool = False
    #: Whether terrain, wind, edges and deployment are settled at the table.
    set_up: bool = False


@attrs.frozen
class WindDie(WindModel):
    """One die gives the wind for the whole battle (DBN-7)."""

    table: WindTable

    def start(self, wind: Wind, dice: Dice) -> Wind:
        quarter = self.table.rolled_from[dice.roll(len(self.table.rolled_from)) - 1]
        if quarter == "calm":
            return Wind(wind.direction, 0)
        return Wind(quarter, self.table.rolled_knots)


@hookimpl
def navalwar_wind(state: Game) -> WindModel | None:
    own = state.scenario.rules_for(NAME, ScenarioRules)
    return WindDie(state.tables.wind) if own.roll_wind or own.set_up else None


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    own = own_rules(scenario, NAME, ScenarioRules)
    roster = Roster(scenario, lambda ship: _rate(ship, tables), tables.basing)
    vessels = [one for side in roster.sides for one in _fleet([s for _, s in side], tables)]
    opening = [*[raise_wind("DBN-7")] * own.roll_wind, settle_first("DBN-8", own.first)]
    if own.set_up:
        opening = set_up.opening(scenario, vessels, tables)
        vessels = set_up.waiting(vessels, scenario.sea)
    return roster.muster(vessels, opening, tables.victory)


def _rate(ship: Ship, tables: Tables) -> tuple[Base[Type], str, list[str]]:
    own, (row, nearest) = ship.rules_for(NAME, ShipRules), row_for(ship, tables.mustering)
    long, sizes = row.long and not own.type if own.long is None else own.long, tables.bases
    base = Base(own.type or row.type, sizes.long_depth if long else sizes.depth, sizes.width)
    return base, _title(base, tables), [] if own.type else [nearest, row.stand_in]


def _title(base: Base[Type], tables: Tables) -> str:
    long = "long " * (base.depth > tables.bases.depth)
    return f"{long}{tables.types[base.kind].name} ({base.kind})"


def _fleet(squadrons: list[list[Stand[Type]]], tables: Tables) -> Iterator[Vessel]:
    """Give each command its admiral, and the side its commander-in-chief (DBN-5, DBN-30)."""
    runs = basing.commands(squadrons, tables.commands.size, tables.commands.least)
    flags = [basing.flag_stand(run, lambda kind: tables.types[kind].factor) for run in runs]
    flagship_of = {stand.name: flag for run, flag in zip(runs, flags, strict=True) for stand in run}
    stands = [stand for squadron in squadrons for stand in squadron]
    senior = next((s for s in stands if any(ship.flagship for ship in s.ships)), stands[0])
    for stand in stands:
        row, ship = tables.types[stand.base.kind], stand.ships[0]
        vessel = stand.element(
            Vessel,
            flagship=flagship_of[stand.name].name,
            type=stand.base.kind,
            rating=f"{_title(stand.base, tables)}, move {row.move:g}p, combat {row.factor:+}",
            chief=stand is flagship_of[senior.name],
            stuck=ship.fixed,
        )
        # A fort is moored with her broadside bearing, but an element shoots ahead.
        side_on = ship.fixed and ship.particulars.side_guns > ship.particulars.bow_guns
        yield vessel.at(vessel.pose.pivot(-90)) if side_on else vessel
