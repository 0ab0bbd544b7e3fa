"""What a scenario may say under ``rules.lions-at-sea``."""

from __future__ import annotations

from typing import Any

import attrs
from attrs.validators import ge, le, min_len, optional

from navalwar.scenario import optional_number
from navalwar_lions_at_sea.fleet import Edge
from navalwar_lions_at_sea.tables import Arc, Trait


@attrs.frozen
class ScenarioRules:
    hex_metres: float | None = optional_number(1, 1_000_000)
    #: The number of the northernmost row.
    first_row: int = attrs.field(default=1, validator=[ge(1), le(99)])
    under_sail: bool = False
    #: Whether players post their leaders before the first turn.
    post_leaders: bool = False


@attrs.frozen
class SideRules:
    home: Edge | None = None
    fury: str = "Fury"
    #: Whether victory points are counted, for this side.
    scores: bool = False
    #: Whether it is the Turks, who alone enter shallows. Left out, its name decides (LAS-16).
    turkish: bool | None = None


@attrs.frozen
class LeaderEntry:
    name: str = attrs.field(validator=min_len(1))
    value: int = attrs.field(validator=[ge(0), le(20)])


@attrs.frozen
class SquadronRules:
    #: Giving leaders makes the squadron one group, however many counters it has.
    leaders: tuple[LeaderEntry, ...] = ()
    #: The label of the hex for its last counter. The rest lie in line ahead of that.
    rear: str | None = None
    thresholds: tuple[int, int, int] | None = None

    def __attrs_post_init__(self) -> None:
        if self.thresholds and list(self.thresholds) != sorted(self.thresholds, reverse=True):
            raise ValueError("thresholds are LMA, LF and CD, so they must fall")
        if len({leader.name for leader in self.leaders}) < len(self.leaders):
            raise ValueError("two leaders have one name")


@attrs.frozen
class ShipRules:
    #: Ships of a squadron that give one name here are one counter, of that name.
    unit: str | None = attrs.field(default=None, validator=optional(min_len(1)))
    #: A row of the ``counters`` table, which only the quality of its crews changes.
    counter: str | None = None
    squadron: bool | None = None
    speed: str | None = None
    arc: Arc | None = None
    guns: int | None = optional_number(0, 99)
    handling: int | None = optional_number(0, 99)
    boxes: int | None = optional_number(1, 99)
    manpower: int | None = optional_number(1, 999)
    traits: tuple[Trait, ...] | None = None

    def ratings(self) -> dict[str, Any]:
        """Return the ratings that it sets."""
        given = attrs.asdict(self, recurse=False)
        return {k: v for k, v in given.items() if v is not None and k not in ("unit", "counter")}
