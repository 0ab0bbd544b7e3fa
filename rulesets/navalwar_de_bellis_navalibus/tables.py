"""The shape of ``tables.toml``. Distances are in paces."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal

import attrs
from attrs.validators import gt

from navalwar.mechanics.basing import Basing
from navalwar.mechanics.elements import BaseTables
from navalwar.mechanics.rosters import TurnLimit

PATH = Path(__file__).with_name("tables.toml")
Type = Literal["Hg", "Lg", "Fg", "S", "B"]


@attrs.frozen
class Bases:
    width: float = attrs.field(validator=gt(10))
    depth: float = attrs.field(validator=gt(10))
    long_depth: float = attrs.field(validator=gt(10))


@attrs.frozen
class TypeRow:
    name: str
    move: float
    factor: int
    sticks_on: int


@attrs.frozen
class WindTable:
    rolled_from: tuple[str, ...]
    with_wind: float
    against_wind: float
    quarter_degrees: float
    calm_below_knots: float
    rolled_knots: float


@attrs.frozen
class CommandTable:
    move_pips: int
    distant_pips: int
    reach: float
    reach_past_land: float


@attrs.frozen
class Movement:
    wheel_degrees: float
    share_before_wheel: float
    burnt_move: float
    bank_move: float
    single_line_up: float
    group_line_up: float
    closing_degrees: float
    passing_degrees: float
    flight_stops_short: float


@attrs.frozen
class Shooting:
    range: float
    arc_margin: float
    kindles_on: int
    at_boats: int
    doused_on: int
    flagship_dousing: int


@attrs.frozen
class Modifiers:
    flagship: int
    each_flank: int
    rear: int
    burnt: int


@attrs.frozen
class ResultRow:
    destroyed_by: tuple[Type, ...]
    flees_from: tuple[Type, ...]


@attrs.frozen
class Victory(TurnLimit):
    one_in: int = attrs.field(validator=gt(0))
    at_least: int


@attrs.frozen
class SetUp:
    table: float
    least_features: int
    most_features: int
    coast_depth: float
    least_across: float
    most_across: float
    zone_depth: float


@attrs.frozen
class Commands:
    size: int = attrs.field(validator=gt(0))
    least: int


@attrs.frozen
class FleetList:
    elements: Mapping[str, int]
    enemies: tuple[str, ...]


@attrs.frozen
class MusterRow:
    type: Type
    long: bool = False
    stand_in: str = ""


@attrs.frozen(slots=False, getstate_setstate=True)
class Tables(BaseTables):
    bases: Bases
    types: Mapping[Type, TypeRow]
    wind: WindTable
    command: CommandTable
    movement: Movement
    shooting: Shooting
    modifiers: Modifiers
    results: Mapping[Type, ResultRow]
    victory: Victory
    set_up: SetUp
    commands: Commands
    mustering: Mapping[str, MusterRow]
    basing: Basing
    fleets: Mapping[str, FleetList]

    @cached_property
    def largest_radius(self) -> float:
        return math.hypot(self.bases.width, max(self.bases.depth, self.bases.long_depth)) / 2
