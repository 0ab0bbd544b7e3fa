"""Give sides their objectives and squadrons their orders, refusing those that cannot be met."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

import attrs

from navalwar.geometry import Sea
from navalwar.reading import refusal, shown, unknown
from navalwar.scenario.entries import ScenarioEntry
from navalwar.scenario.mission_entries import ObjectiveEntry, OrderEntry, trigger
from navalwar.scenario.missions import Objective, StandingOrder, Trigger
from navalwar.scenario.parts import Ship, Side, Squadron

_SOLID = ("land", "rocks")
_Named = tuple[str, tuple[str, ...]]  # a squadron, ship, side or team, and its ships' names


def brief(file: ScenarioEntry, sides: tuple[Side, ...], sea: Sea) -> tuple[Side, ...]:
    """Return the sides with their missions."""
    _check_teams(sides)
    briefer = _Briefer(sides, sea, file.turn_limit)
    return tuple(
        attrs.evolve(
            side,
            squadrons=tuple(briefer.squadron(side, squadron) for squadron in side.squadrons),
            objectives=tuple(
                briefer.objective(side, objective, f"{side.where}, objective {number}")
                for number, objective in enumerate(entry.objectives, 1)
            ),
        )
        for side, entry in zip(sides, file.sides, strict=True)
    )


def _check_teams(sides: tuple[Side, ...]) -> None:
    if len({side.team for side in sides}) < 2:
        cause = f"every side is of the team {shown(sides[0].team)}, so there is no enemy."
        raise refusal(f"{sides[-1].where}, team", cause)
    owners: dict[tuple[str, str], str] = {}
    for side in sides:
        allies = [other for other in sides if other.team == side.team]
        for other in sides:
            if other.name == side.team and other not in allies:
                cause = f"{shown(side.team)} is the name of a side of another team."
                raise refusal(f"{side.where}, team", cause)
        if all(squadron.arrives for ally in allies for squadron in ally.squadrons):
            raise refusal(side.where, "every squadron arrives later. One must be there at first.")
        for squadron in side.squadrons:
            owner = owners.setdefault((side.team, squadron.name.casefold()), side.name)
            if owner != side.name:
                cause = f"the name is repeated: the ally {shown(owner)} has such a squadron."
                raise refusal(squadron.where, cause)


@attrs.frozen
class _Briefer:
    sides: tuple[Side, ...]
    sea: Sea
    turn_limit: int | None
    # Each is worked out once, since a file may hold thousands of ships and of orders.
    _indexes: dict[tuple[str, bool], dict[str, list[_Named]]] = attrs.field(factory=dict)
    _open_edges: set[str] = attrs.field(factory=set)

    def squadron(self, side: Side, squadron: Squadron) -> Squadron:
        if squadron.arrives:
            self._check_turn(squadron.arrives, f"{squadron.where}, arrives")
            if fort := next((ship for ship in squadron.ships if ship.fixed), None):
                cause = f"{shown(fort.name)} is fixed, and cannot arrive."
                raise refusal(f"{squadron.where}, arrives", cause)
        orders: list[StandingOrder] = []
        for number, entry in enumerate(squadron._entry.orders, 1):
            where = f"{squadron.where}, order {number}"
            if orders and orders[-1].do in ("hold", "leave") and not orders[-1].until:
                cause = f'it is never reached, since the "{orders[-1].do}" before has no "until".'
                raise refusal(where, cause)
            orders.append(self._order(side, squadron, entry, where))
        return attrs.evolve(squadron, orders=tuple(orders))

    def _order(
        self, side: Side, squadron: Squadron, entry: OrderEntry, where: str
    ) -> StandingOrder:
        if entry.do in ("steer", "escort", "leave") and all(ship.fixed for ship in squadron.ships):
            raise refusal(where, f"the squadron is fixed, and cannot {entry.do}.")
        target, names = None, tuple[str, ...]()
        if entry.target:
            target, names = self._named(entry.target, side, entry.do, where)
            if entry.do == "escort":
                own = {ship.name for ship in squadron.ships}
                names = tuple(filterfalse(own.__contains__, names))
            if not names:
                raise refusal(where, "a squadron cannot escort itself.")
        if entry.to:
            self._check_water(*entry.to, where)
        order = StandingOrder(entry.do, entry.to, target, self._exit(entry.by, where))
        return attrs.evolve(order, until=trigger(entry.until), ships=names)

    def objective(self, side: Side, entry: ObjectiveEntry, where: str) -> Objective:
        target, ships = side.name, _names_of(side.ships)
        if entry.ships:
            target, ships = self._named(entry.ships, side, entry.do, where)
        if entry.do == "escape":
            forts = {ship.name for one in self.sides for ship in one.ships if ship.fixed}
            if not (ships := tuple(name for name in ships if name not in forts)):
                raise refusal(where, f"{shown(target)} is fixed, and cannot escape.")
        at_least = 1 if entry.do == "survive" else entry.at_least or len(ships)
        if at_least > len(ships):
            has = f"{len(ships)} ship{'s' * (len(ships) > 1)}"
            raise refusal(where, f"at_least is {at_least}, but {shown(target)} has only {has}.")
        if until := trigger(entry.until):
            self._check_turn(until, where)
        return Objective(
            do=entry.do,
            side=side.name,
            target=target,
            ships=ships,
            at_least=at_least,
            by=self._exit(entry.by, where),
            until=until,
        )

    def _named(self, name: str, side: Side, do: str, where: str) -> _Named:
        """Find a squadron, a ship, a side or a team, among friends or enemies as ``do`` needs."""
        hostile = do in ("engage", "destroy")
        right = self._index(side.team, hostile)
        found = right.get(name.casefold(), [])
        if any(ships != found[0][1] for _, ships in found[1:]):
            raise refusal(where, f"{shown(name)} names two things. Rename one of them.")
        if found:
            return found[0]
        if name.casefold() in self._index(side.team, not hostile):
            whose = "is on the same team" if hostile else "is an enemy"
            raise refusal(where, f"cannot {do} {shown(name)}, which {whose}.")
        raise refusal(
            where, unknown("squadron or ship", name, (one[0][0] for one in right.values()))
        )

    def _index(self, team: str, hostile: bool) -> dict[str, list[_Named]]:
        """Return all that a name may mean among a team's enemies, or else its friends."""
        if (team, hostile) not in self._indexes:
            index = self._indexes[team, hostile] = {}
            for name, ships in self._names([s for s in self.sides if (s.team != team) == hostile]):
                index.setdefault(name.casefold(), []).append((name, _names_of(ships)))
        return self._indexes[team, hostile]

    @staticmethod
    def _names(sides: list[Side]) -> Iterator[tuple[str, tuple[Ship, ...]]]:
        parts: dict[str, tuple[Ship, ...]] = {}
        for side in sides:
            yield from ((squadron.name, squadron.ships) for squadron in side.squadrons)
            yield from ((ship.name, (ship,)) for ship in side.ships)
            parts[side.team] = parts.get(side.team, ()) + side.ships
        yield from (parts | {side.name: side.ships for side in sides}).items()

    def _check_turn(self, when: Trigger, where: str) -> None:
        if when.turn and self.turn_limit and when.turn > self.turn_limit:
            raise refusal(where, f"turn {when.turn} is after the turn_limit, {self.turn_limit}.")

    def _check_water(self, x: float, y: float, where: str) -> None:
        if not self.sea.contains(x, y):
            size = f"{self.sea.width:g} by {self.sea.height:g} m"
            raise refusal(where, f"({x:g}, {y:g}) is off the sea, which is {size}.")
        if solid := [kind for kind in self.sea.kinds_at(x, y) if kind in _SOLID]:
            raise refusal(where, f"({x:g}, {y:g}) is on {solid[0]}.")

    def _exit(self, edge: Any, where: str) -> Any:
        """Return an edge, unless no ship could leave by it."""
        if edge is None or edge in self._open_edges or not (solid := self.sea.features(_SOLID)):
            return edge
        import shapely

        east, north = self.sea.width, self.sea.height
        ends: dict[str, list[tuple[float, float]]] = {
            "north": [(0, north), (east, north)],
            "east": [(east, 0), (east, north)],
            "south": [(0, 0), (east, 0)],
            "west": [(0, 0), (0, north)],
        }
        land = shapely.union_all([shapely.Polygon(part.outline) for part in solid])
        if land.buffer(1).covers(shapely.LineString(ends[edge])):
            raise refusal(where, f"no ship can leave by the {edge} edge, which is all land.")
        self._open_edges.add(edge)
        return edge


def _names_of(ships: tuple[Ship, ...]) -> tuple[str, ...]:
    return tuple(ship.name for ship in ships)
