"""The shape of ``tables.toml``. MA is movement allowance."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

import attrs
from attrs.validators import ge, gt, le

PATH = Path(__file__).with_name("tables.toml")

Kind = Literal["galley", "sailing", "steamer"]
Rating = Literal["slow", "ordinary", "fast"]


def _positive() -> Any:
    return attrs.field(validator=gt(0))


def _count(default: int = 0) -> Any:
    return attrs.field(default=default, validator=[ge(0), le(1_000)])


@attrs.frozen(kw_only=True)
class Size:
    """The lengths of one size of ship, and the inches in her unit at each rating."""

    over_inches: float
    up_to_inches: float
    slow: float = _positive()
    ordinary: float = _positive()
    fast: float = _positive()


@attrs.frozen(kw_only=True)
class GalleySize:
    top_rate: int
    sail_bonus: int
    hard_turn_steps: int = _positive()
    sails_as: Literal["small", "middling", "large"]


@attrs.frozen(kw_only=True)
class HullSize:
    sailors: int
    momentum: float
    galley_crosses_shoals: bool


@attrs.frozen(kw_only=True)
class Oars:
    inches_per_pair: float = _positive()
    ma_per_pair: int
    cruise_below_rate: int
    slave_driver_ma: int
    falters_on: int
    faltering_share: float
    head_wind_ma: int
    current_ma: int
    half_speed_ma: int = _positive()
    steps_per_point: int = _positive()
    hard_turn_points: int = _positive()
    point_degrees: float = _positive()


@attrs.frozen(kw_only=True)
class Attitude:
    from_degrees: float
    ma: int


@attrs.frozen(kw_only=True)
class Sailing:
    calm_under_knots: float
    against_current_degrees: float
    current_ma: int
    steer_degrees: float = _positive()
    sweeps_ma: int
    steam_ma: int
    warp_degrees: float
    warps_in_irons_on: int
    coasting_share: float
    drift_inches: float


@attrs.frozen(kw_only=True)
class Momentum:
    bow_to_bow_over_degrees: float
    bow_to_bow: float
    bow_to_bow_from_ram: float
    mover: float
    target: float
    mover_with_ram: float
    target_of_ram: float
    grounding_dice: int


@attrs.frozen(kw_only=True)
class Sideswipes:
    conform_gap_inches: float
    mover_conforms_up_to: int


@attrs.frozen(kw_only=True)
class RangeBand:
    up_to_inches: float
    hits_on: int


@attrs.frozen(kw_only=True)
class Guns:
    points_per_hit: int
    bow_lines: int = _positive()
    side_lines: int = _positive()
    crew: int = _positive()
    crew_firing_again: int = _positive()
    ranges: tuple[RangeBand, ...] = attrs.field(validator=attrs.validators.min_len(1))


@attrs.frozen(kw_only=True)
class RowersLeft:
    points_share: float
    rowers_share: float


@attrs.frozen(kw_only=True)
class Boarding:
    reach_inches: float
    grapples_on: int
    cuts_on: int
    hits_on: int
    high_sides: int
    deficit_that_frees: int = _positive()
    rowers_freed: int
    shaken_share: float
    stands_on: int
    captain: int
    last_fighter_stands_on: int


@attrs.frozen(kw_only=True)
class Victory:
    value_per_point: float
    flagship_times: int
    beaten_at_percent: int
    margin_percent: int


@attrs.frozen(kw_only=True)
class Mustering:
    metres_per_inch: float = _positive()
    lengths_per_beam: float = _positive()
    points_per_inch: int = _positive()
    berth_gap_inches: float
    starting_way: int
    most_fighters: int
    base_turns: int = _positive()
    inches_per_extra_turn: float = _positive()


@attrs.frozen(kw_only=True)
class ShipClass:
    """A row of T5."""

    kind: Kind
    #: Inches.
    length: float
    rating: Rating = "ordinary"
    #: Ship points. 0 stands for the usual number for her length.
    points: int = _count()
    rowers: int = _count()
    fighters: int = _count()
    bow_guns: int = _count()
    side_guns: int = _count()
    ram: bool = False
    high: bool = False
    slave: bool = False
    sweeps: bool = False


@attrs.frozen(kw_only=True)
class Tables:
    sizes: dict[str, Size]
    galleys: dict[str, GalleySize]
    hulls: dict[str, HullSize]
    oars: Oars
    attitudes: dict[str, Attitude]
    sailing: Sailing
    ramming: dict[str, dict[str, tuple[int, int]]]
    momentum: Momentum
    sideswipes: Sideswipes
    guns: Guns
    rowers_left: dict[str, RowersLeft]
    boarding: Boarding
    victory: Victory
    muster: Mustering
    types: dict[str, ShipClass]
    stand_ins: dict[str, ShipClass]
