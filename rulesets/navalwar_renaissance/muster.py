"""Turning a neutral scenario into elements and squadrons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import attrs
from attrs.validators import gt, optional

from navalwar import hookimpl
from navalwar.engine import Muster
from navalwar.errors import ScenarioError
from navalwar.geometry import TERRAIN_KINDS, round_half_up
from navalwar.mechanics.basing import Base, Stand, cut, flag_stand
from navalwar.mechanics.bounds import settle_first
from navalwar.mechanics.rosters import FirstBound, Roster, own_rules, row_for
from navalwar.scenario import Scenario, Ship, Squadron
from navalwar_renaissance.fleet import CLASSES, Craft, Drive, described
from navalwar_renaissance.rules import NAME
from navalwar_renaissance.tables import Class, Grade, Tables, TypeRow

_STEAM = "always in good going; pays as if rowed, and turns as if under sail"


class Rating(NamedTuple):
    kind: Class
    grade: Grade
    drive: Drive


@attrs.frozen
class ShipRules:
    class_: Class | None = None
    grade: Grade | None = None


@attrs.frozen
class SquadronRules:
    #: How many admirals share it. By default there is one for about every 100 points.
    admirals: int | None = attrs.field(default=None, validator=optional(gt(0)))


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    own = own_rules(scenario, NAME, FirstBound)
    roster = Roster(scenario, lambda ship: _rate(ship, tables), tables.basing)
    fleet = [craft for side in roster.sides for one in side for craft in _commands(*one, tables)]
    points, limit = Counter[str](), tables.victory
    for s in fleet:
        points[s.side] += tables.points[s.kind][s.grade] + tables.admirals.points * s.admiral
    cost = f"Points, with admirals: {', '.join(f'{side} {n}' for side, n in points.items())}."
    if 2 * sum(s.drive == "oar" for s in fleet) < len(fleet):  # too unhandy to board (REN-43)
        limit = attrs.evolve(limit, turns=limit.turns_without_oars)
    return roster.muster(fleet, [settle_first("REN-6", own.first)], limit, cost)


def _rate(ship: Ship, tables: Tables) -> tuple[Base[Rating], str, list[str]]:
    own, (usual, nearest) = ship.rules_for(NAME, ShipRules), row_for(ship, tables.mustering)
    usual = TypeRow(own.class_, "O") if own.class_ else usual
    kind, graded = usual.kind, tables.crews.get(ship.crew, {})
    grade = own.grade or graded.get(usual.grade, usual.grade)
    if grade not in tables.points[kind]:
        cause = f"there is no {kind}({grade}). A {CLASSES[kind]} is one of: "
        raise ScenarioError(f"{ship.where}, rules.{NAME}: {cause}{', '.join(tables.points[kind])}.")
    row, steam = tables.classes[kind], ship.particulars.propulsion == "steam"
    rating = Rating(kind, grade, "steam" if steam else "oar" if row.oared else "sail")
    base = Base(rating, row.base, row.base, TERRAIN_KINDS if row.deep else ("land", "rocks"))
    notes = [nearest * (not own.class_), usual.stand_in, _STEAM * steam]
    return base, f"{described(*rating)}, {kind}({grade})", notes


def _commands(squadron: Squadron, stands: list[Stand[Rating]], tables: Tables) -> Iterator[Craft]:
    """Cut a squadron so that there is an admiral for about every 100 points (REN-5)."""

    def price(rating: Rating) -> int:
        return tables.points[rating.kind][rating.grade]

    usual = round_half_up(sum(price(s.base.kind) for s in stands) / tables.admirals.one_for_points)
    for run in cut(stands, squadron.rules_for(NAME, SquadronRules).admirals or usual):
        flagship = flag_stand(run, price).name
        for stand in run:
            rating, deep = stand.base.kind, "shoal" in stand.base.avoids
            yield stand.element(Craft, flagship=flagship, deep=deep, **rating._asdict())
