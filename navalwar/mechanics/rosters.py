"""The muster of a DB-style game: each ship is rated from a table of types, and put on a base."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs

from navalwar.engine import Board, Fit, Muster, Step
from navalwar.errors import ScenarioError, did_you_mean
from navalwar.mechanics.basing import Base, Basing, base_fleets, starting_gap
from navalwar.mechanics.elements import Element
from navalwar.scenario import Scenario, Ship, nearest_type

__all__ = [
    "FirstBound",
    "Roster",
    "TurnLimit",
    "encounter_of",
    "line_abreast",
    "own_rules",
    "row_for",
]

K = TypeVar("K", bound=Hashable)
F = TypeVar("F", bound="FirstBound")
T = TypeVar("T")


@attrs.frozen
class FirstBound:
    """What a scenario may say under a game's name. A game with more to ask derives from it."""

    #: The side that has the first bound. By default the sides dice for it.
    first: str | None = None


@attrs.frozen
class TurnLimit:
    """The part of a game's table of victory that says how long a battle may last."""

    turns: int
    paces_per_extra_turn: float = attrs.field(validator=attrs.validators.gt(0))


def own_rules(scenario: Scenario, game: str, kind: type[F]) -> F:
    """Read what a scenario says under a game's name.

    :raises ScenarioError: If its ``first`` names no side.
    """
    own, sides = scenario.rules_for(game, kind), [side.name for side in scenario.sides]
    if own.first is not None and own.first not in sides:
        cause = f'no side "{own.first}". {did_you_mean(own.first, sides)}'
        raise ScenarioError(f"{scenario.where}, rules.{game}, first: {cause}")
    return own


def row_for(ship: Ship, types: Mapping[str, T]) -> tuple[T, str]:
    """Return a table's row for a ship's type, or else the nearest, with a note that says so."""
    like = nearest_type(ship.particulars, types)
    return types[like], "" if like == ship.type else f"taken as the nearest type, the {like}"


class Roster(Generic[K]):
    """A scenario's ships, rated and placed.

    :param rate: Gives a ship's base, what she becomes in words, and why she is only a stand-in.
    """

    def __init__(
        self,
        scenario: Scenario,
        rate: Callable[[Ship], tuple[Base[K], str, Sequence[str]]],
        basing: Basing,
    ) -> None:
        self._scenario, self._fits, bases = scenario, list[Fit](), {}
        for ship in scenario.ships:
            bases[ship.name], becomes, notes = rate(ship)
            note = "; ".join(filter(None, notes))
            self._fits.append(Fit(ship.type, becomes, not note, note))
        stands = iter(base_fleets(scenario, lambda ship: bases[ship.name], basing))
        #: For each side, each of its squadrons with its stands.
        self.sides = [[(one, next(stands)) for one in side.squadrons] for side in scenario.sides]

    def muster(
        self,
        elements: Sequence[Element],
        opening: Sequence[Step],
        limit: TurnLimit,
        *remarks: str,
    ) -> Muster:
        """Return the muster, with more turns where the fleets start far apart."""
        approach = math.ceil(starting_gap(elements) / limit.paces_per_extra_turn)
        most = max(len(element.ships) for element in elements)
        shared = f"An element stands for up to {most} ships, which share its fate."
        return Muster(
            board=Board(self._scenario.sea, "p"),
            pieces=elements,
            turn_limit=limit.turns + approach,
            fits=dict.fromkeys(self._fits),
            remarks=[
                "A pace is a metre. A ship is rated by her type, and not by her guns and speed.",
                *[shared] * (most > 1),
                *remarks,
                *["The current is ignored."] * bool(self._scenario.current),
            ],
            opening=opening,
        )


def line_abreast(ships: list[dict[str, Any]], x: float, y: float, heading: float) -> dict[str, Any]:
    """Return a squadron as a scenario file would give it."""
    return {"formation": "line-abreast", "at": [x, y], "heading": heading, "ships": ships}


def encounter_of(
    sides: Sequence[tuple[str, list[dict[str, Any]]]], width: float, height: float, **more: Any
) -> Scenario:
    """Return a scenario on open sea, from each side's name and squadrons, and its other keys."""
    listed = [{"name": name, "squadrons": squadrons} for name, squadrons in sides]
    title, sea = " against ".join(name for name, _ in sides), {"width": width, "height": height}
    return Scenario.from_dict({"format": 1, "title": title, "sea": sea, "sides": listed, **more})
