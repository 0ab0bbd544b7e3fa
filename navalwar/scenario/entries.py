"""The scenario file, key by key: what may be written, before it is laid out on the sea."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

import attrs
from attrs import field

from navalwar.reading import folded, keys_of, shown
from navalwar.scenario.catalogue import Propulsion, Ram
from navalwar.scenario.formations import Formation
from navalwar.scenario.limits import (
    MAX_ALL_ORDERS,
    MAX_KNOTS,
    MAX_ORDERS,
    MAX_OUTLINE_POINTS,
    MAX_SEA_METRES,
    MAX_SHIPS,
    MAX_SIDES,
    MAX_TERRAIN,
    MAX_TERRAIN_POINTS,
    MAX_TURNS,
    MAX_TYPE_VALUES,
    MAX_TYPES,
    between,
    check_name,
    is_name,
    is_text,
    no_more_than,
    tidy,
)
from navalwar.scenario.mission_entries import ObjectiveEntry, OrderEntry, TriggerEntry, When
from navalwar.scenario.missions import Crew
from navalwar.wind import parse_direction

#: The version of the file format that this library writes. It reads the earlier ones too.
FORMAT = 2

#: Each ruleset's own values, by its name.
Rules = dict[str, dict[str, Any]]


def as_written(value: Any) -> Any:
    """Return entries as new plain data in the file's format, without the keys left out."""
    if attrs.has(type(value)):
        given = {key: getattr(value, field.name) for key, field in keys_of(type(value)).items()}
        return {
            key: as_written(item)
            for key, item in given.items()
            if item is not None and item is not False and item not in ("", (), {})
        }
    if isinstance(value, Mapping):
        return {key: as_written(item) for key, item in value.items()}
    return [as_written(item) for item in value] if isinstance(value, tuple | list) else value


def _by_id(table: dict[str, Any]) -> dict[str, Any]:
    result = {}
    for name, value in table.items():
        check_name("an id", name)
        key = folded(tidy(name))
        if key in result:
            raise ValueError(f"{shown(name)} is given twice")
        result[key] = value
    return result


def _is_direction(_: object, field: attrs.Attribute[Any], value: float | str | None) -> None:
    if isinstance(value, str):
        parse_direction(value)
    elif value is not None and abs(value) > 360:
        key = field.name.removesuffix("_")
        raise ValueError(f"{key} must be from -360 to 360 degrees, not {shown(value)}")


def _unless_blank(name: str | None) -> str | None:
    return tidy(name) or None


def _name() -> Any:
    return field(default=None, converter=tidy, validator=is_name)


def _number(least: float, most: float) -> Any:
    return field(default=None, validator=between(least, most))


@attrs.frozen(kw_only=True)
class Particulars:
    """The figures that a type or a single ship may set."""

    length: float | None = _number(1, 1_000)
    beam: float | None = _number(0.1, 200)
    tonnes: float | None = _number(0.1, 1_000_000)
    propulsion: Propulsion | None = None
    cruise: float | None = _number(0, 100)
    top: float | None = _number(0, 100)
    sail: float | None = _number(0, 100)
    rowers: int | None = _number(0, 10_000)
    sailors: int | None = _number(0, 10_000)
    soldiers: int | None = _number(0, 10_000)
    bow_guns: int | None = _number(0, 1_000)
    side_guns: int | None = _number(0, 1_000)
    turret_guns: int | None = _number(0, 1_000)
    ram: Ram | None = None
    armour: float | None = _number(0, 2_000)
    period: tuple[int, int] | None = field(default=None)

    @period.validator
    def _runs_forwards(self, _: object, period: tuple[int, int] | None) -> None:
        if period and period[0] > period[1]:
            raise ValueError(f"period ends in {period[1]}, before it begins in {period[0]}")

    def changes(self) -> dict[str, Any]:
        """Return the figures that are set."""
        figures = {name: getattr(self, name) for name in attrs.fields_dict(Particulars)}
        return {name: figure for name, figure in figures.items() if figure is not None}


@attrs.frozen(kw_only=True)
class TypeEntry(Particulars):
    like: str | None = _name()
    rules: Rules = field(factory=dict, converter=_by_id, hash=False)

    def __attrs_post_init__(self) -> None:
        if (values := sum(len(table) or 1 for table in self.rules.values())) > MAX_TYPE_VALUES:
            raise ValueError(f"{values:,} values in rules are over the limit of {MAX_TYPE_VALUES}")


@attrs.frozen(kw_only=True)
class ShipEntry(Particulars):
    type: str
    count: int = field(default=1, validator=between(1, MAX_SHIPS))
    name: str | None = _name()
    flagship: bool = False
    crew: Crew | None = None
    at: tuple[float, float] | None = None
    heading: float | str | None = field(default=None, validator=_is_direction)
    rules: Rules = field(factory=dict, converter=_by_id, hash=False)

    def __attrs_post_init__(self) -> None:
        for key in ("name", "at", "flagship"):
            if self.count > 1 and getattr(self, key):
                raise ValueError(
                    f'"{key}" is for one ship, but count is {self.count}. List her separately.'
                )


@attrs.frozen(kw_only=True)
class SquadronEntry:
    name: str | None = _name()
    commander: str | None = field(default=None, converter=_unless_blank, validator=is_name)
    formation: Formation = "line-abreast"
    at: tuple[float, float] | None = None
    heading: float | str | None = field(default=None, validator=_is_direction)
    front: float | None = _number(1, MAX_SEA_METRES)
    depth: float | None = _number(0, MAX_SEA_METRES)
    crew: Crew | None = None
    arrives: When = None
    orders: tuple[OrderEntry, ...] = field(default=(), validator=no_more_than(MAX_ORDERS, "orders"))
    ships: tuple[ShipEntry, ...] = ()
    rules: Rules = field(factory=dict, converter=_by_id, hash=False)

    def __attrs_post_init__(self) -> None:
        if not self.ships:
            raise ValueError("the squadron has no ships")
        if isinstance(self.arrives, TriggerEntry) and self.arrives.turn is None:
            raise ValueError('a squadron arrives at "contact" or at { turn = N }')
        if self.depth is not None and self.formation != "wedge":
            raise ValueError(f"only a wedge has a depth, and this is {self.formation}")
        for key in ("at", "heading"):
            if getattr(self, key) is None and any(getattr(s, key) is None for s in self.ships):
                raise ValueError(f'the key "{key}" is missing. Give it here, or for every ship.')


@attrs.frozen(kw_only=True)
class SideEntry:
    name: str = field(converter=tidy, validator=is_name)
    team: str | None = _name()
    objectives: tuple[ObjectiveEntry, ...] = field(
        default=(), validator=no_more_than(MAX_ORDERS, "objectives")
    )
    squadrons: tuple[SquadronEntry, ...] = ()
    rules: Rules = field(factory=dict, converter=_by_id, hash=False)

    def __attrs_post_init__(self) -> None:
        if not self.squadrons:
            raise ValueError("the side has no ships. Give it a squadron.")


@attrs.frozen(kw_only=True)
class TerrainEntry:
    kind: Literal["land", "shoal", "rocks"]
    outline: tuple[tuple[float, float], ...] = field(
        validator=no_more_than(MAX_OUTLINE_POINTS, "outline points")
    )

    def __attrs_post_init__(self) -> None:
        if any(abs(metres) > 2 * MAX_SEA_METRES for point in self.outline for metres in point):
            raise ValueError(f"an outline point is over {2 * MAX_SEA_METRES:,} m from the corner")


@attrs.frozen(kw_only=True)
class SeaEntry:
    width: float = field(validator=between(1, MAX_SEA_METRES))
    height: float = field(validator=between(1, MAX_SEA_METRES))
    terrain: tuple[TerrainEntry, ...] = field(
        default=(), validator=no_more_than(MAX_TERRAIN, "pieces of terrain")
    )

    def __attrs_post_init__(self) -> None:
        if (points := sum(len(part.outline) for part in self.terrain)) > MAX_TERRAIN_POINTS:
            raise ValueError(
                f"{points:,} outline points in all are over the limit of {MAX_TERRAIN_POINTS:,}"
            )


@attrs.frozen(kw_only=True)
class FlowEntry:
    """A wind or a current. One of no strength needs no direction."""

    from_: float | str | None = field(default=None, validator=_is_direction)
    knots: float = field(validator=between(0, MAX_KNOTS))

    def __attrs_post_init__(self) -> None:
        if self.from_ is None and self.knots:
            raise ValueError('the key "from" is missing')

    @property
    def direction(self) -> float:
        return parse_direction(self.from_ or 0)


@attrs.frozen(kw_only=True)
class WindChangeEntry(FlowEntry):
    turn: int = field(validator=between(1, MAX_TURNS))


@attrs.frozen(kw_only=True)
class WindEntry(FlowEntry):
    script: tuple[WindChangeEntry, ...] = field(default=())

    @script.validator
    def _one_wind_a_turn(self, _: object, script: tuple[WindChangeEntry, ...]) -> None:
        turns: set[int] = set()
        for change in script:
            if change.turn in turns:
                raise ValueError(f"the script gives turn {change.turn} twice")
            turns.add(change.turn)


@attrs.frozen(kw_only=True)
class HistoryEntry:
    winner: str | None = _name()
    losses: dict[str, dict[str, int]] = field(factory=dict)
    note: str = field(default="", validator=is_text)
    unchecked: str = field(default="", validator=is_text)

    @losses.validator
    def _are_counts(self, _: object, losses: dict[str, dict[str, int]]) -> None:
        for by_cause in losses.values():
            for cause, ships in by_cause.items():
                check_name("a cause", cause)
                if ships < 0:
                    raise ValueError(f"losses by {shown(cause)} must be 0 or more, not {ships}")


@attrs.frozen(kw_only=True)
class ScenarioEntry:
    format: int = FORMAT
    title: str = field(converter=tidy, validator=is_name)
    description: str = field(default="", validator=is_text)
    turn_limit: int | None = _number(1, MAX_TURNS)
    sea: SeaEntry
    wind: WindEntry = WindEntry(knots=0)
    current: FlowEntry | None = None
    types: dict[str, TypeEntry] = field(
        factory=dict, converter=_by_id, validator=no_more_than(MAX_TYPES, "types")
    )
    sides: tuple[SideEntry, ...]
    history: HistoryEntry | None = None
    rules: Rules = field(factory=dict, converter=_by_id, hash=False)

    def __attrs_post_init__(self) -> None:
        if not 1 <= self.format <= FORMAT:
            raise ValueError(f"format must be from 1 to {FORMAT}, not {self.format}")
        if not 2 <= len(self.sides) <= MAX_SIDES:
            raise ValueError(f"a scenario has from 2 to {MAX_SIDES} sides, not {len(self.sides)}")
        squadrons = [squadron for side in self.sides for squadron in side.squadrons]
        ships = sum(ship.count for squadron in squadrons for ship in squadron.ships)
        if ships > MAX_SHIPS:
            raise ValueError(f"{ships:,} ships are over the limit of {MAX_SHIPS:,}")
        if (orders := sum(len(squadron.orders) for squadron in squadrons)) > MAX_ALL_ORDERS:
            raise ValueError(f"{orders:,} orders in all are over the limit of {MAX_ALL_ORDERS:,}")
