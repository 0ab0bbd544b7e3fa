"""How well each side is doing, for a reward before the end."""

from __future__ import annotations

from collections.abc import Mapping
from statistics import fmean

from navalwar.captains import Bridge
from navalwar.engine import ShipView
from navalwar.scenario import Objective
from navalwar.scenario.missions import edge_distance


def leads(bridge: Bridge) -> dict[str, float]:
    """Return each side's score less the mean of its enemies' scores.

    A score is the mean condition of the side's ships plus the mean progress of its objectives.
    """
    ships, scores = {ship.name: ship for ship in bridge.ships}, {}
    for side in bridge.scenario.sides:
        fleet = [ships[ship.name] for ship in side.ships]
        aims = [progress(bridge, aim, ships) for aim in side.objectives]
        scores[side.name] = fmean(0 if ship.cause else ship.condition for ship in fleet)
        scores[side.name] += fmean(aims or [0])
    return {
        side: score - fmean(theirs for other, theirs in scores.items() if other != side)
        for side, score in scores.items()
    }


def progress(bridge: Bridge, aim: Objective, ships: Mapping[str, ShipView]) -> float:
    """Return how near an objective is to being met, from 0 to 1."""
    if (standing := bridge.mission.standing(aim)) != "open":
        return float(standing == "met")
    left = [ships[name] for name in aim.ships if not ships[name].cause]
    if aim.by:
        sea = bridge.board.sea
        across = sea.height if aim.by in ("north", "south") else sea.width
        to_go = sorted(max(edge_distance(sea, aim.by, ship.x, ship.y), 0) for ship in left)
        return sum(1 - metres / across for metres in to_go[: aim.at_least]) / aim.at_least
    if aim.do == "destroy":
        sunk = sum(ships[name].status not in ("afloat", "expected", "fled") for name in aim.ships)
        return sunk / aim.at_least
    if aim.until:
        return (bridge.turn - 1) / (aim.until.turn or bridge.turn_limit)
    return len(left) / len(aim.ships)
