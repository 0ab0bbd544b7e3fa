"""Lost ship points and lost figures, and how a ship leaves the battle (OAR-18, OAR-25)."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from navalwar.engine import (
    Change,
    Decision,
    Do,
    Effect,
    Estimate,
    Flow,
    Log,
    Lose,
    Plan,
    Refusal,
    step,
)
from navalwar.mechanics.damage import DamageTrack
from navalwar.mechanics.grappling import unlink
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.fleet import CREWS, Crew, Game, ShipOrder, Vessel
from navalwar_oared_galleys.tables import Tables

_SUNK = {"gunfire": "by the guns of", "ram": "in a ramming with"}
_MOBILITY = 0.15  # the share of her worth that lies in being able to move at all


def cast_off(state: Game, name: str) -> None:
    """Drop all her links, as she leaves the table."""
    state.apply(*unlink(state, state[name]))


def _sinks(ship: Vessel, cause: str, by: Vessel | None) -> list[Effect]:
    if by is None:
        text = f"{ship.name} is wrecked by running aground."
        return [Lose(ship, "wrecked", cause, "OAR-16", text)]
    text = f"{ship.name} is sunk {_SUNK.get(cause, 'in a collision with')} {by.name}."
    return [Do(cast_off, ship.name), Lose(ship, "sunk", cause, "OAR-25", text, by)]


_POINTS = DamageTrack("points", size="build.points", counts_down=True, spent=_sinks)


def rowers_left(tables: Tables, ship: Vessel, damage: int = 0) -> int:
    """Return her rowers after more damage, less those deemed lost with her hull (ruling 11)."""
    rowers, build = ship.rowers, ship.build
    for band in tables.rowers_left.values() if rowers else ():
        if ship.points - damage <= build.points * band.points_share:
            rowers = min(rowers, int(build.rowers * band.rowers_share))
    return rowers


def hurt(tables: Tables, ship: Vessel, points: int, cause: str, by: Vessel | None) -> list[Effect]:
    """Mark off ship points, and then sink her or take the rowers that they cost (OAR-18)."""
    effects, rowers = _POINTS.take(ship, points, cause, by), rowers_left(tables, ship, points)
    if points < ship.points and (lost := ship.rowers - rowers):
        text = f"{ship.name} is so battered that she loses {counted(lost, 'rower')}."
        effects += [Change(ship, rowers=rowers), Log("damage", "OAR-18", text, ship)]
    return effects


@attrs.frozen
class Casualty(ShipOrder):
    """Say who falls to one hit."""

    crew: Crew

    def __str__(self) -> str:
        return f"{self.ship} loses one of her {self.crew}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship = state[self.ship]
        rule = "OAR-18" if self.crew == "rowers" else "OAR-20" if ship.links else "OAR-25"
        if self.crew not in CREWS or not getattr(ship, self.crew):
            return Refusal(rule, f"she has no {self.crew}")
        return Plan(rule, "damage", ship, effect=lambda _: self._falls(state), text=f"{self}.")

    def _falls(self, state: Game) -> Iterator[Effect]:
        ship = state[self.ship]
        fewer = {self.crew: getattr(ship, self.crew) - 1}
        yield Change(ship, **fewer)
        running = ship.replace(pose=ship.pose.facing(state.wind.downwind))
        if ma := state.allowance(running):
            slowed = 1 - state.allowance(running.replace(**fewer)) / ma
            yield Estimate(risk=_MOBILITY * state.worth(ship) * max(0, slowed))


def choose_casualty(state: Game, ship: Vessel, crews: list[Crew]) -> Flow:
    """Let her owner say who falls to one hit (OAR-18, OAR-25)."""
    rule, choices = "OAR-18" if ship.rowers else "OAR-25", [Casualty(ship.name, c) for c in crews]
    order = yield Decision(ship.side, "casualty", choices, rule=rule, pieces=(ship.name,))
    state.carry_out(order.plan(state), order)


@step
def casualty(state: Game, name: str, by: str) -> Flow:
    """Take one figure for a gun's hit. The helmsman is the last (OAR-25)."""
    ship = state[name]
    if ship.afloat and (crews := [crew for crew in CREWS if getattr(ship, crew)]):
        yield from choose_casualty(state, ship, crews)
    else:
        state.apply(_last_man(ship, state[by]))


def likely_casualties(ship: Vessel, rowers: int, hits: int, by: Vessel) -> Plan:
    """Plan, for previews, what gun hits will cost if they fall on her rowers first."""
    left = {}
    for crew, figures in ("rowers", rowers), ("fighters", ship.fighters), ("sailors", ship.sailors):
        left[crew], hits = max(0, figures - hits), max(0, hits - figures)
    effect = _last_man(ship, by) if hits else Change(ship, **left)
    return Plan("OAR-25", "damage", ship, always=[effect])


def _last_man(ship: Vessel, by: Vessel) -> Lose:
    text = f"{ship.name} is left a wreck by the guns of {by.name}, which kill the last man aboard."
    return Lose(ship, "wrecked", "gunfire", "OAR-25", text, by)
