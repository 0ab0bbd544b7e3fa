"""What a battery can see, how many guns it mans, and what they do (OAR-17)."""

from __future__ import annotations

from collections.abc import Iterator

from navalwar.geometry import TOLERANCE, Pose, at_most, direction, sees, sight_lines
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.boarding import needs
from navalwar_oared_galleys.damage import settle, take_points
from navalwar_oared_galleys.fleet import (
    BATTERIES,
    Battery,
    Game,
    Vessel,
    enemies_near,
    widest_radius,
)
from navalwar_oared_galleys.tables import Tables


def score_to_hit(tables: Tables, gap_inches: float) -> int | None:
    """Return the score that a gun needs, or None out of range. A band includes its far end."""
    for band in tables.guns.ranges:
        if at_most(gap_inches, band.up_to_inches):
            return band.hits_on
    return None


def _crew_per_gun(state: Game, ship: Vessel, battery: Battery) -> int:
    again = ship.fired[BATTERIES.index(battery)] == state.turn - 1
    return state.tables.guns.crew_firing_again if again else state.tables.guns.crew


def _busy(state: Game, ship: Vessel) -> int:
    return ship.gunners if state.turn in ship.fired else 0


def guns_ready(state: Game, ship: Vessel, battery: Battery) -> int:
    """Return the guns that a battery could fire now (ruling 19, OAR-12)."""
    guns = ship.build.guns(battery)
    if not guns or ship.links or ship.fired[BATTERIES.index(battery)] == state.turn:
        return 0
    if ship.sweeps_out and ship.acted_on == state.turn:
        return 0
    hands = max(0, ship.fighters - _busy(state, ship))
    return min(guns, hands // _crew_per_gun(state, ship, battery))


def facing(ship: Vessel, pose: Pose, other: Vessel) -> Iterator[tuple[Battery, float]]:
    """Yield each battery whose lines may meet another hull, and roughly how far off it is."""
    ahead, abeam = pose.locate(other.pose.x, other.pose.y)
    sine, cosine = direction(other.pose.heading - pose.heading)
    tall = (abs(cosine) * other.length + abs(sine) * other.beam) / 2 + 2 * TOLERANCE
    wide = (abs(sine) * other.length + abs(cosine) * other.beam) / 2 + 2 * TOLERANCE
    length, beam = ship.length / 2, ship.beam / 2
    if abs(abeam) <= beam + wide and ahead + tall >= length:
        yield "bow", ahead - tall - length
    if abs(ahead) <= length + tall:
        if wide - abeam >= beam:
            yield "port", -abeam - wide - beam
        if wide + abeam >= beam:
            yield "starboard", abeam - wide - beam


def targets(state: Game, ship: Vessel) -> Iterator[tuple[Battery, Vessel]]:
    """Yield each battery that is ready, with each enemy that it may fire at."""
    guns, pose = state.tables.guns, ship.pose
    farthest, armed = guns.ranges[-1].up_to_inches, ship.build.bow_guns or ship.build.side_guns
    marks = [
        (battery, enemy)
        for enemy in (enemies_near(state, ship, farthest) if armed else ())
        if not enemy.links
        for battery, inches in facing(ship, pose, enemy)
        if at_most(inches, farthest) and guns_ready(state, ship, battery)
    ]
    if not marks:
        return
    # A line may pass the nearest corner of a target, and meet a third hull before her farthest.
    near = state.near(pose.x, pose.y, farthest + ship.radius + 3 * widest_radius(state.tables))
    for battery, enemy in marks:
        hull, mark = ship.hull, enemy.hull
        if score_to_hit(state.tables, hull.gap(mark)) is None:
            continue
        screens = [
            other.hull
            for other in near
            if other.name not in (ship.name, enemy.name)
            and battery in dict(facing(ship, pose, other))
        ]
        lines = sight_lines(hull, battery, guns.bow_lines if battery == "bow" else guns.side_lines)
        if any(sees(line, mark, screens, sea=state.board.table) for line in lines):
            yield battery, enemy


def fire(state: Game, ship: Vessel, battery: Battery, enemy: Vessel) -> int:
    """Fire a battery and mark off the ship points. Return the casualties that are due."""
    guns = guns_ready(state, ship, battery)
    gap_inches = ship.hull.gap(enemy.hull)
    score = score_to_hit(state.tables, gap_inches)
    assert score is not None, "the order was checked"
    additions = state.modifiers("gunnery", ship, enemy, battery)
    hits = state.dice.hits(guns, at_least=needs(score, additions))
    turns = zip(BATTERIES, ship.fired, strict=True)
    ship = state.change(
        ship,
        fired=tuple(state.turn if each == battery else turn for each, turn in turns),
        gunners=_busy(state, ship) + guns * _crew_per_gun(state, ship, battery),
    )
    if points := hits * state.tables.guns.points_per_hit:
        enemy = take_points(state, enemy.name, points)
    text = (
        f"{ship.name} fires {counted(guns, f'{battery} gun')} at {enemy.name}, "
        f"{gap_inches:.1f} in off and needing {score}: "
        + (f"{counted(hits, 'hit')}, for {points} SP." if hits else "no hits.")
    )
    state.log("shot", "OAR-17", text, piece=ship, target=enemy, modifiers=additions)
    return hits if hits and settle(state, enemy.name, "gunfire", ship).afloat else 0
