"""The map, the groups and their places, from any scenario (LAS-46, LAS-49 to LAS-51)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import attrs

from navalwar import hookimpl
from navalwar.engine import Board, Muster
from navalwar.errors import NavalwarError, ScenarioError
from navalwar.geometry import Hex, HexMap, HexPose, Sea
from navalwar.mechanics.basing import cut
from navalwar.mechanics.berths import nearest_berth
from navalwar.mechanics.lines import abeam
from navalwar.scenario import Scenario, Side, Squadron
from navalwar_lions_at_sea.counters import Draft, Yard
from navalwar_lions_at_sea.entries import ScenarioRules, SideRules, SquadronRules
from navalwar_lions_at_sea.fleet import Camp, Camps, Edge, Group, Leader, Logs, Storm, Unit
from navalwar_lions_at_sea.formations import post_leaders
from navalwar_lions_at_sea.rules import NAME
from navalwar_lions_at_sea.tables import Tables

_EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")
_MOST_HEXES = 200  # along a side of the map


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    rules, yard = scenario.rules_for(NAME, ScenarioRules), Yard(scenario, tables)
    drafted = [(q, yard.drafts(q)) for side in scenario.sides for q in side.squadrons]
    chart = _chart(scenario, rules, tables, [draft for _, drafts in drafted for draft in drafts])
    calm = scenario.wind.knots < tables.weather.calm_below_knots
    fleet = _Fleets(chart, tables, under_sail=rules.under_sail and not calm)
    fleet.reserve_names(drafted)
    for squadron, drafts in drafted:
        fleet.add(squadron, drafts)
    units = fleet.units
    ours, theirs = ([u.hex for u in units if u.side == side.name] for side in scenario.sides)
    gap = min(one.distance(other) for one in ours for other in theirs)
    camps = tuple(map(_camp, scenario.sides))
    if all(camp.scores for camp in camps):
        raise ScenarioError(f"{scenario.sides[1].where}, rules.{NAME}: only one side scores.")
    return Muster(
        board=Board(scenario.sea, "hex", chart.grid.width, chart),
        pieces=units,
        turn_limit=tables.muster.turns + math.ceil(gap / tables.muster.hexes_per_extra_turn),
        fits=yard.fits(),
        remarks=_remarks(scenario, chart, units, calm),
        notes=(Logs(tuple(fleet.groups)), Camps(camps), Storm()),
        opening=[post_leaders(group.name, True) for group in fleet.groups if rules.post_leaders],
        fixed_length=True,
        wind_each_turn=False,
    )


def _chart(scenario: Scenario, rules: ScenarioRules, tables: Tables, drafts: list[Draft]) -> HexMap:
    """Cover the sea with hexes, small enough to leave the counters room (LAS-46)."""
    longer = max(scenario.sea.width, scenario.sea.height)
    width = rules.hex_metres or longer / tables.muster.map_hexes
    if longer / width > _MOST_HEXES:
        cause = f"hexes of {width:g} m make a map over the limit of {_MOST_HEXES} hexes long."
        raise ScenarioError(f"{scenario.where}, rules.{NAME}: {cause}")
    chart = _hexes(scenario.sea, width, rules.first_row)
    while not (rules.hex_metres or _has_room(chart, drafts, tables.muster.hexes_a_counter)):
        if longer / (width := width / 2) > _MOST_HEXES:
            break
        chart = _hexes(scenario.sea, width, rules.first_row)
    return chart


def _has_room(chart: HexMap, drafts: list[Draft], hexes_each: int) -> bool:
    deep = sum("shallow-draught" not in draft.rating.traits for draft in drafts)
    water = len(chart.open_sea) + sum(chart.terrain(at) == "shoal" for at in chart.shoal)
    return len(chart.open_sea) >= hexes_each * deep and water >= hexes_each * len(drafts)


@lru_cache(maxsize=8)
def _hexes(sea: Sea, width: float, first_row: int) -> HexMap:
    chart = HexMap.from_sea(sea, width, shifted="odd" if first_row % 2 else "even")
    if first_row == 1:
        return chart
    last_row, last_column = chart.grid.offset(chart.hexes[-1])
    north = chart.grid.origin[1] + (first_row - 1) * width * math.sqrt(3) / 2
    digits = max(2, len(str(max(last_row + first_row - 1, last_column))))
    grid = attrs.evolve(
        chart.grid, origin=(-0.75 * width, north), shifted="odd", label_digits=digits
    )
    hexes, land, shoal, rocks = (
        [grid.hex_at(*chart.grid.centre(at)) for at in part]
        for part in (chart.hexes, chart.land, chart.shoal, chart.rocks)
    )
    return HexMap(grid, hexes, land=land, shoal=shoal, rocks=rocks, size=chart.size)


def _camp(side: Side) -> Camp:
    rules = side.rules_for(NAME, SideRules)
    astern = _EDGES[math.floor((side.squadrons[0].pose.heading + 180) / 90 + 0.5) % 4]
    return Camp(side.name, rules.home or astern, rules.fury, rules.scores)


def _remarks(scenario: Scenario, chart: HexMap, units: list[Unit], calm: bool) -> list[str]:
    remarks = [f"A hex is {chart.grid.width:.0f} m, and guns reach only the next hex."]
    if (most := max(len(unit.ships) for unit in units)) > 1:
        remarks.append(f"A counter stands for up to {most} ships, which are lost with its boxes.")
    if calm:
        remarks.append("The wind is too light for sails, headwinds or storms.")
    else:
        remarks.append("The wind's strength is ignored, and its direction changes with a chit.")
    if scenario.current and scenario.current.knots:
        remarks.append("The current is ignored.")
    return remarks


def _unique(name: str, taken: set[str]) -> str:
    """Claim a name, or the first free one like it."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name} ({number})"
    taken.add(found)
    return found


class _Fleets:
    """The units and groups mustered so far, and the hexes still free."""

    def __init__(self, chart: HexMap, tables: Tables, *, under_sail: bool) -> None:
        self.chart, self.tables, self.under_sail = chart, tables, under_sail
        self.units: list[Unit] = []
        self.groups: list[Group] = []
        self._deep = set(chart.open_sea)
        self._any_water = self._deep | set(chart.shoal)
        self._unit_names: set[str] = set()
        self._group_names: set[str] = set()
        self._leader_names: set[str] = set()

    def reserve_names(self, drafted: Sequence[tuple[Squadron, list[Draft]]]) -> None:
        """Keep the names that the scenario gives from being used for other counters."""
        for squadron, drafts in drafted:
            for name in [draft.name for draft in drafts if draft.name]:
                if name in self._unit_names:
                    cause = f"two counters are named {name!r}."
                    raise ScenarioError(f"{squadron.where}, rules.{NAME}: {cause}")
                self._unit_names.add(name)

    def add(self, squadron: Squadron, drafts: list[Draft]) -> None:
        """Place a squadron's counters, and cut them into groups with leaders (LAS-49)."""
        rules, table = squadron.rules_for(NAME, SquadronRules), self.tables.muster
        berths = self._berths(squadron, drafts, rules)
        parts = 1 if rules.leaders else math.ceil(len(drafts) / table.group_size)
        runs = cut(range(len(drafts)), parts)
        flags = [n for n, draft in enumerate(drafts) if any(ship.flagship for ship in draft.ships)]
        for number, run in enumerate(runs):
            part = f" {chr(ord('A') + number) if number < 26 else number + 1}" * (len(runs) > 1)
            name = _unique(squadron.name + part, self._group_names)
            units = [
                self._unit(drafts[n], berths[n], name, f"{squadron.name} {n + 1}") for n in run
            ]
            leading = next((n for n in run if n in flags), run[(len(run) - 1) // 2]) - run[0]
            if rules.leaders:
                crew = [Leader(entry.name, entry.value) for entry in rules.leaders]
                second = next((n for n, u in enumerate(units) if u.rating.squadron), leading)
                posts = [(leading if rank == 0 else second, who) for rank, who in enumerate(crew)]
            else:
                posts = [(leading, Leader(f"The captain of {name}", table.captain))]
                if (flags[0] if flags else 0) in run:
                    admiral = squadron.commander or f"The admiral of {squadron.name}"
                    posts.insert(0, (leading, Leader(admiral, table.commander)))
            for aboard, leader in posts:
                named = Leader(_unique(leader.name, self._leader_names), leader.value)
                units[aboard] = attrs.evolve(units[aboard], leaders=(*units[aboard].leaders, named))
            group = Group.of(units, units[leading].name, self.tables.morale.threshold_percents)
            if rules.thresholds and rules.thresholds[0] >= group.track:
                cause = f"thresholds must be below the track of {name}, which is {group.track}."
                raise ScenarioError(f"{squadron.where}, rules.{NAME}: {cause}")
            self.groups.append(attrs.evolve(group, thresholds=rules.thresholds or group.thresholds))
            self.units += units

    def _unit(self, draft: Draft, berth: HexPose, group: str, spare_name: str) -> Unit:
        return Unit(
            name=draft.name or _unique(spare_name, self._unit_names),
            side=draft.ships[0].side,
            ships=tuple(ship.name for ship in draft.ships),
            hex=berth.hex,
            facing=berth.facing,
            group=group,
            rating=draft.rating,
            sail=self.under_sail and "steam" not in draft.rating.traits,
        )

    def _berths(
        self, squadron: Squadron, drafts: list[Draft], rules: SquadronRules
    ) -> list[HexPose]:
        """Give each counter its place in the formation, or the nearest free hex (LAS-50)."""
        chart, found = self.chart, []
        for draft, at in zip(drafts, self._stations(squadron, len(drafts), rules), strict=True):
            first = draft.ships[0]
            own = first.placed and not rules.rear
            wanted = HexPose(
                chart.nearest(*first.pose.point) if own else at,
                chart.grid.facing(first.pose.heading),
            )
            free = self._any_water if "shallow-draught" in draft.rating.traits else self._deep
            berth = nearest_berth(free, wanted)
            if berth is None:
                hint = f' Shallows need traits = ["shallow-draught"] under rules.{NAME}.'
                cause = f"the map has no free hex left for her.{hint * bool(self._any_water)}"
                raise ScenarioError(f"{first.where}: {cause}")
            self._deep.discard(berth)
            self._any_water.discard(berth)
            found.append(HexPose(berth, wanted.facing))
        return found

    def _stations(self, squadron: Squadron, count: int, rules: SquadronRules) -> list[Hex]:
        facing, middle = self.chart.grid.facing(squadron.pose.heading), (count - 1) // 2
        if rules.rear:
            try:
                rear = self.chart.parse(rules.rear)
            except NavalwarError as error:
                raise ScenarioError(f"{squadron.where}, rules.{NAME}, rear: {error}") from None
            return [rear.neighbour(facing, count - 1 - n) for n in range(count)]
        centre = self.chart.nearest(*squadron.pose.point)
        if squadron.formation == "line-ahead":
            return [centre.neighbour(facing, middle - n) for n in range(count)]
        if squadron.formation == "wedge":
            point = centre.neighbour(facing, count // 8)
            return [point.neighbour(facing + 2 * (-1) ** n, (n + 1) // 2) for n in range(count)]
        return [abeam(centre, facing, n - middle) for n in range(count)]
