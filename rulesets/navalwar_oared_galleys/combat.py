"""Gunnery: what a battery can see, how many guns it mans, and what they do (OAR-17)."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from navalwar.engine import Change, Effect, Hits, Later, Plan, Refusal, outside
from navalwar.geometry import TOLERANCE, at_most, direction, sees, sight_lines
from navalwar.mechanics.sweeping import within_reach
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.damage import casualty, hurt, likely_casualties, rowers_left
from navalwar_oared_galleys.fleet import BATTERIES, Battery, Game, ShipOrder, Vessel


@attrs.frozen
class Fire(ShipOrder):
    """Fire one battery at one enemy."""

    battery: Battery
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires her {self.battery} guns at {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, enemy, table = state[self.ship], state[self.target], state.tables.guns
        battery, gap = self.battery, ship.hull.gap(enemy.hull)
        if refusal := _refusal(state, ship, battery, enemy, gap):
            return refusal
        fired = dict(zip(BATTERIES, ship.fired, strict=True))
        crew = table.crew_firing_again if fired[battery] == state.turn - 1 else table.crew
        busy = ship.gunners if state.turn in ship.fired else 0
        guns = min(ship.build.guns(battery), (ship.fighters - busy) // crew)
        score = next(band.hits_on for band in table.ranges if at_most(gap, band.up_to_inches))
        fired[battery] = state.turn

        def effect(hits: int) -> Iterator[Effect]:
            points = hits * table.points_per_hit
            yield from hurt(state.tables, enemy, points, "gunfire", ship)
            if hits and points < enemy.points:
                yield from [casualty(enemy.name, ship.name)] * hits
                rowers = rowers_left(state.tables, enemy, points)
                yield Later(likely_casualties(enemy, rowers, hits, ship))

        def text(hits: int, roll: Hits) -> str:
            result = f"{counted(hits, 'hit')}, for {hits * table.points_per_hit} SP"
            return (
                f"{ship.name} fires {counted(guns, f'{battery} gun')} at {enemy.name}, "
                f"{gap:.1f} in off and needing {roll.at_least}: {result if hits else 'no hits'}."
            )

        roll = Hits("gunnery", guns, score, detail=battery)
        spent = [Change(ship, fired=tuple(fired.values()), gunners=busy + guns * crew)]
        return outside("OAR-17", "the free gun crew", ship.fighters - busy, least=crew) or Plan(
            "OAR-17", "shot", ship, enemy, roll=roll, always=spent, effect=effect, text=text
        )


def _refusal(
    state: Game, ship: Vessel, battery: Battery, enemy: Vessel, gap: float
) -> Refusal | None:
    table = state.tables.guns
    if battery not in BATTERIES or not ship.build.guns(battery):
        return Refusal("OAR-17", f"she has no {battery} guns")
    if enemy.side == ship.side:
        return Refusal("OAR-17", f"{enemy.name} is a friend")
    if ship.links or enemy.links:
        return Refusal("OAR-19", "a grappled ship can neither fire nor be fired on")
    if ship.fired[BATTERIES.index(battery)] == state.turn:
        return Refusal("OAR-17", "those guns have fired in this turn")
    if ship.sweeps_out and ship.acted_on == state.turn:
        return Refusal("OAR-12", "she has used her sweeps in this turn")
    if far := outside("OAR-17", "the range", gap, most=table.ranges[-1].up_to_inches, unit="in"):
        return far
    # A line may pass the nearest corner of a target, and meet a third hull before her farthest.
    near = within_reach(state, ship, gap + 2 * (ship.radius + enemy.radius))
    screens = [s.hull for s in near if s.name != enemy.name and battery in _facing(ship, s)]
    count = table.bow_lines if battery == "bow" else table.side_lines
    lines = sight_lines(ship.hull, battery, count)
    if any(sees(line, enemy.hull, screens, sea=state.board.table) for line in lines):
        return None
    return Refusal("OAR-17", f"no line straight out from those guns reaches {enemy.name}")


def _facing(ship: Vessel, other: Vessel) -> Iterator[Battery]:
    """Yield each battery whose lines may meet another hull."""
    ahead, abeam = ship.pose.locate(other.pose.x, other.pose.y)
    if min(abs(ahead) - ship.length / 2, abs(abeam) - ship.beam / 2) > other.length + other.beam:
        return  # she lies well off on a bow or a quarter
    sine, cosine = direction(other.pose.heading - ship.pose.heading)
    tall = (abs(cosine) * other.length + abs(sine) * other.beam) / 2 + 2 * TOLERANCE
    wide = (abs(sine) * other.length + abs(cosine) * other.beam) / 2 + 2 * TOLERANCE
    if abs(abeam) <= ship.beam / 2 + wide and ahead + tall >= ship.length / 2:
        yield "bow"
    if abs(ahead) <= ship.length / 2 + tall:
        sides = zip(BATTERIES[1:], (-abeam, abeam), strict=True)
        yield from (side for side, out in sides if wide + out >= ship.beam / 2)


def shots(ship: Vessel, enemies: list[Vessel]) -> list[Fire]:
    """Return the shots that may be open to her. Their plans have the last word."""
    return [
        Fire(ship.name, battery, enemy.name)
        for enemy in enemies
        if not enemy.links
        for battery in _facing(ship, enemy)
        if ship.build.guns(battery)
    ]
