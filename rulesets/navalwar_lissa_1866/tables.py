"""The shape of ``tables.toml``."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
from attrs.validators import ge, gt, le, min_len

PATH = Path(__file__).with_name("tables.toml")


def _positive() -> Any:
    return attrs.field(validator=gt(0))


def _between(least: float, most: float) -> Any:
    return attrs.field(validator=[ge(least), le(most)])


@attrs.frozen(kw_only=True)
class Movement:
    most_inches: float = _between(0, 1000)
    crippled_inches: float = _between(0, 1000)
    change_share: float = _between(0, 2)
    astern_share: float = _between(0, 1)
    pivot_degrees: float = _between(0, 180)


@attrs.frozen(kw_only=True)
class Column:
    interval_inches: float = _between(0, 1000)
    off_track_inches: float = _between(0, 1)
    off_track_degrees: float = _between(0, 45)


@attrs.frozen(kw_only=True)
class Contact:
    scrape_degrees: float = _between(0, 90)
    run_inches: float = _between(0, 1000)
    gap_inches: float = _between(0, 1)


@attrs.frozen(kw_only=True)
class Band:
    name: str
    up_to_inches: float = _positive()
    hits_on: int


@attrs.frozen(kw_only=True)
class Gunnery:
    bands: tuple[Band, ...] = attrs.field(validator=min_len(1))
    arc_degrees: float = _between(0, 90)
    rake_degrees: float = _between(0, 90)
    first_broadside_times: int = _between(1, 10)
    turret_loads_on: int

    @bands.validator
    def _run_outwards(self, _: object, bands: tuple[Band, ...]) -> None:
        ranges = [band.up_to_inches for band in bands]
        if ranges != sorted(ranges):
            raise ValueError("the bands must run from the nearest to the farthest")


@attrs.frozen(kw_only=True)
class Damage:
    crippled_share: float = attrs.field(validator=[gt(0), le(1)])
    crippled_modifier: int
    broken_share: float = attrs.field(validator=[gt(0), le(1)])


@attrs.frozen(kw_only=True)
class Missiles:
    soldiers: int
    dice: int = _between(0, 100)
    range_inches: float = _positive()


@attrs.frozen(kw_only=True)
class Mustering:
    median_inches: float = _positive()
    median_boxes: int = _positive()
    least_boxes: int = _positive()
    most_boxes: int = _positive()
    median_dice: int = _positive()
    least_dice: int = _between(0, 100)
    most_dice: int = _between(0, 100)
    light_tonnes: float
    speed_inches: float
    turns: int = _positive()
    closing_inches: float = _positive()


@attrs.frozen(kw_only=True)
class Card:
    boxes: int = _positive()
    dice: int = _between(0, 100)


@attrs.frozen(kw_only=True)
class Tables:
    movement: Movement
    column: Column
    contact: Contact
    gunnery: Gunnery
    damage: Damage
    missiles: Missiles
    muster: Mustering
    cards: Mapping[str, Card] = attrs.field(hash=False)
