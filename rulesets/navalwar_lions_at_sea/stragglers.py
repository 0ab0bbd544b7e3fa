"""Where a unit may go when it is away from its group (LAS-35, LAS-41 to LAS-43)."""

from __future__ import annotations

from functools import cache

from navalwar.engine import cached
from navalwar.geometry import Hex, courses
from navalwar.mechanics.lines import in_touch
from navalwar_lions_at_sea import fleet
from navalwar_lions_at_sea.fleet import Game, Unit, demoralised
from navalwar_lions_at_sea.steering import (
    Action,
    Actions,
    Fix,
    Underway,
    clear_water,
    onward,
    outset,
)


def from_home(state: Game, side: str, at: Hex) -> int:
    """Return the rows or columns between a hex and a side's home edge: -1 is just beyond it."""
    chart, home = state.board.map, fleet.camp_of(state, side).home
    corner = chart.hexes[0] if home in ("north", "west") else chart.hexes[-1]
    (row, column), (edge_row, edge_column) = chart.grid.offset(at), chart.grid.offset(corner)
    south, east = row - edge_row, column - edge_column
    return {"north": south, "east": -east, "south": -south, "west": east}[home]


def every_move(state: Game, unit: Unit) -> dict[Fix, Actions]:
    """Return a cheapest way to every fix that a unit can reach in its present mode."""
    now, start, points = outset(state, unit, unit.sail, None)
    fleeing, clear = state.recall(Underway).duty == "flee", clear_water(state, unit, None)

    @cache
    def exits(offset: Hex) -> set[Hex]:
        """Return the hexes that one action may end in. A flight ends once it is off the map."""
        if (here := unit.hex + offset) not in state.board.map:
            return set()
        around = zip(here.neighbours(), offset.neighbours(), strict=True)
        return {offset} | {
            step
            for at, step in around
            if at in clear or (fleeing and from_home(state, unit.side, at) < 0)
        }

    def steps(fix: Fix) -> list[tuple[Action, Fix, int]]:
        ends = exits(fix.hex)
        return [way for way in onward(now, fix) if way[1].hex in ends]

    return courses(start, points, steps)


@cached
def flights(state: Game, unit: Unit) -> tuple[int, list[Actions]]:
    """Return how near to its home edge a unit can get, and the ways. One leaves it (LAS-42)."""
    ways = every_move(state, unit)
    left = {at: from_home(state, unit.side, unit.hex + at) for at in {fix.hex for fix in ways}}
    least = min(left.values())
    best = [actions for fix, actions in ways.items() if left[fix.hex] == least]
    return least, best[:1] if least < 0 else best


def back_in_command(state: Game, unit: Unit) -> bool:
    """Say whether a rejoining move that ends here brings a unit back to its group (LAS-43)."""
    others = [other.hex for other in fleet.comrades(state, unit)]
    leads = fleet.guide(state, unit.group).name == unit.name
    near = leads or in_touch(unit.hex, others, state.tables.distances.command)
    return near and not demoralised(state, unit)


def formed_friends(state: Game, unit: Unit) -> list[Unit]:
    """Return the other units of its side that keep with a group which will still fight."""
    others = [each for each in state.afloat(unit.side) if each.name != unit.name]
    return [u for u in others if not (u.loose or u.rallied_turn or demoralised(state, u))]


def draws_in(state: Game, unit: Unit, at: Hex) -> bool:
    """Say whether a rallied unit may end in a hex: its own, or nearer a formation (LAS-42)."""
    friends = (friend.hex for friend in formed_friends(state, unit))
    return at == unit.hex or any(at.distance(each) < unit.hex.distance(each) for each in friends)


def closest_groups(state: Game, unit: Unit) -> list[str]:
    """Name the other group that lies closest to a unit, or all that tie (LAS-43)."""
    others = [each for each in formed_friends(state, unit) if each.group != unit.group]
    least = min((unit.hex.distance(each.hex) for each in others), default=0)
    return list(dict.fromkeys(u.group for u in others if unit.hex.distance(u.hex) == least))


def hosts(state: Game, unit: Unit) -> list[str]:
    """Name the groups that a rejoining unit could attach to from here (LAS-43)."""
    closest = [group for name, group in state.recall(fleet.Activation).closest if name == unit.name]
    reach = state.tables.distances.attach
    near = [each for each in formed_friends(state, unit) if each.hex.distance(unit.hex) <= reach]
    names = dict.fromkeys(each.group for each in near if each.group != unit.group)
    return [name for name in names if not closest or name in closest]
