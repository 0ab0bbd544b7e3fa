"""What a game cannot honour of a scenario's mission and coast, in sentences."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from navalwar.engine.muster import Muster
from navalwar.errors import ScenarioError
from navalwar.geometry.hexcoast import closed_channel, lost_land
from navalwar.scenario import Scenario

if TYPE_CHECKING:
    from navalwar.engine.setup import Setup

_FAR = 2  # of a fort's own lengths


def check_teams(setup: Setup) -> None:
    """Refuse a scenario that has more teams than the game takes."""
    if (teams := len(setup.scenario.sides)) > setup.ruleset.teams:
        raise ScenarioError(
            f"{setup.scenario.source} has {teams} teams, and {setup.ruleset.name} takes "
            f'{setup.ruleset.teams}. Give allied sides the same "team".'
        )


def shortfalls(setup: Setup, muster: Muster) -> Iterator[str]:
    """Yield a sentence for each part of the mission that is ignored or only approached."""
    scenario = setup.scenario
    if not setup.ruleset.grades_crews and any(ship.crew != "trained" for ship in scenario.ships):
        yield "Crew quality is ignored: green, veteran and elite crews fight as trained ones."
    if setup.fixed:
        yield "A fort is fought as a ship at the water's edge: she can be rammed, taken and lost."
        yield from _shifted_forts(setup, muster)
    yield from _coast(muster)
    if setup.mission:
        yield from _too_late(setup, muster)
        yield from _mixed(scenario, muster)
    written = scenario._written.sides if scenario._written else ()
    for side in written:
        team = next(team for team in scenario.sides if team.name == side.team)
        if side.rules.get(setup.ruleset.name, {}) != team.rules.get(setup.ruleset.name, {}):
            yield f"{side.name} plays by the values that its allies give the game for {team.name}."


def _shifted_forts(setup: Setup, muster: Muster) -> Iterator[str]:
    places = {ship: p.place(muster.board) for p in muster.pieces for ship in p.ships}
    for fort in (ship for ship in setup.scenario.ships if ship.name in setup.fixed):
        if (metres := places[fort.name].distance_to(fort.pose)) > _FAR * fort.particulars.length:
            yield f"{fort.name} stands {round(metres, -1):,.0f} m from her place in the scenario."


def _coast(muster: Muster) -> Iterator[str]:
    chart, sea = muster.board.hexes, muster.board.sea
    if chart is None or not sea.features("land"):
        return
    if crossing := lost_land(chart, sea):
        yield f"Land narrower than a hex is open water, as beside hex {chart.label(crossing)}."
    if closed_channel(chart, sea, [piece.place(muster.board).point for piece in muster.pieces]):
        yield "A channel narrower than a hex is closed, so some ships cannot reach each other."


def _too_late(setup: Setup, muster: Muster) -> Iterator[str]:
    last = setup.options["turn_limit"] or setup.scenario.turn_limit or muster.turn_limit
    for side in setup.scenario.sides:
        for squadron in side.squadrons:
            if squadron.arrives and (squadron.arrives.turn or 0) > last:
                yield f"{squadron.name} never arrives, since the game ends after turn {last}."
        for aim in side.objectives:
            if aim.until and (aim.until.turn or 0) > last:
                yield f'"{aim}" cannot be met, since the game ends after turn {last}.'


def _mixed(scenario: Scenario, muster: Muster) -> Iterator[str]:
    """Name a piece whose ships should come, go or stand fast apart."""
    squadrons = {s.name: q for side in scenario.sides for q in side.squadrons for s in q.ships}
    escapes = [set(o.ships) for side in scenario.sides for o in side.objectives if o.by]

    def mission(name: str) -> object:
        leaving = tuple(name in ships for ships in escapes)
        return squadrons[name].arrives, squadrons[name].orders, scenario.ship(name).fixed, leaving

    if mixed := [p.name for p in muster.pieces if len(set(map(mission, p.ships))) > 1]:
        yield f"Ships with different missions share a piece, and go as one: {', '.join(mixed)}."
