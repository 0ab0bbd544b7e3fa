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
from navalwar.mechanics.steering import Quarter
from navalwar.scenario import Crew

PATH = Path(__file__).with_name("tables.toml")
Class = Literal["Ws", "Gn", "Gy", "Gs", "MM", "Yt", "Bt"]
Grade = Literal["S", "O", "I", "F", "X"]
Going = Literal["good", "rough", "difficult"]
Arc = Literal["forward", "side", "aft"]
Result = Literal["mark", "founder", "sunk", "captured", "recoil", "flee"]


@attrs.frozen
class Admirals:
    points: int
    one_for_points: int = attrs.field(validator=gt(0))
    sight: float


@attrs.frozen
class PipCosts:
    sail: Mapping[Quarter, int]
    row: int
    expand: int
    light: int
    with_admiral: int
    out_of_sight: int


@attrs.frozen
class ClassRow:
    base: float = attrs.field(validator=gt(10))
    oared: bool
    deep: bool
    good: float
    rough: float
    difficult: float


@attrs.frozen
class Weather:
    calm_below_knots: float
    very_windy_knots: float
    quarter_degrees: float


@attrs.frozen
class Movement:
    large_superior: float
    fast: float
    sail_in_foul_weather: float
    oar_turn: float
    sail_turn: float
    fireship_bounds: int = attrs.field(validator=gt(0))
    least: float
    expanding_moves: float
    flight_stops_short: float


@attrs.frozen
class FactorRow:
    range: float
    distance: int
    close: int
    arcs: tuple[Arc, ...]


@attrs.frozen
class Shooting:
    fast_galley_range: float
    arc_degrees: float
    galleass_forward: int


@attrs.frozen
class Modifiers:
    superior: int
    inferior: int
    admiral: int
    stern_rake: int
    bow_rake: int
    each_extra_shooter: int
    fast_shot_at: int
    boat_shot_at: int
    fast_in_close: int
    each_marker: int
    each_additional: int
    second_line: int
    fireship_odd: int
    fireship_even: int


@attrs.frozen
class ResultRow:
    beaten_even: tuple[Result, ...]
    beaten_odd: tuple[Result, ...]
    shot_even: tuple[Result, ...]
    shot_odd: tuple[Result, ...]
    close_even: tuple[Result, ...]
    close_odd: tuple[Result, ...]
    founders_at: int


@attrs.frozen
class Damage:
    sinks_at: int
    never_below: int


@attrs.frozen
class Victory(TurnLimit):
    share: float
    turns_without_oars: int


@attrs.frozen
class TypeRow:
    kind: Class
    grade: Grade
    stand_in: str = ""


@attrs.frozen(slots=False, getstate_setstate=True)
class Tables(BaseTables):
    points: Mapping[Class, Mapping[Grade, int]]
    admirals: Admirals
    pips: PipCosts
    classes: Mapping[Class, ClassRow]
    going: Mapping[str, Mapping[Quarter, Going]]
    weather: Weather
    movement: Movement
    factors: Mapping[Class, FactorRow]
    shooting: Shooting
    modifiers: Modifiers
    results: Mapping[Class, ResultRow]
    damage: Damage
    victory: Victory
    mustering: Mapping[str, TypeRow]
    crews: Mapping[Crew, Mapping[Grade, Grade]]
    basing: Basing
    regions: Mapping[str, tuple[str, ...]]

    @cached_property
    def largest_base(self) -> float:
        return max(row.base for row in self.classes.values())

    @cached_property
    def largest_radius(self) -> float:
        return self.largest_base / math.sqrt(2)
