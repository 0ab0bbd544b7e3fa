"""Moving, and what comes of a touch: bumps, scrapes and rams (LIS-2 to LIS-12, LIS-31, LIS-33)."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from navalwar import hookimpl
from navalwar.engine import (
    Change,
    Do,
    Effect,
    Estimate,
    Later,
    Log,
    Order,
    Plan,
    Refusal,
    SetsUp,
    cached,
    outside,
)
from navalwar.geometry import (
    TOLERANCE,
    Track,
    angle_between,
    at_least,
    at_most,
    keel_angle,
    more_than,
)
from navalwar.mechanics.sweeping import Legs, Stop, Surroundings, surroundings
from navalwar.mechanics.words import counted
from navalwar_lissa_1866.combat import nearest_shots
from navalwar_lissa_1866.damage import BOXES, noted_against, release
from navalwar_lissa_1866.fleet import Game, Ram, Warship

_SHORES = {"edge": "the edge of the table", "land": "the shore", "shoal": "a shoal"}
# What no rule puts a price on: her place in line ahead, and her way, which a ram needs.
_IN_COLUMN, _NO_WAY = Estimate(gain=0.15), Estimate(risk=0.06)


@attrs.frozen
class Steam(Order):
    """Move alone: half the distance, the pivot, then the other half.

    >>> str(Steam("Kaiser", 8, -30))
    'Kaiser steams 8 in, turning 30° to port'
    """

    ship: str
    #: Negative for astern, which is also how a rammer backs out.
    inches: float
    #: Degrees, starboard positive.
    pivot: float = 0.0

    def __str__(self) -> str:
        if not self.inches:
            turn = f"turns {_turn_words(self.pivot)} on the spot"
            return f"{self.ship} {turn if self.pivot else 'lies to'}"
        way = f"{'steams' if self.inches > 0 else 'backs'} {abs(self.inches):.4g} in"
        return f"{self.ship} {way}{_turning(self.pivot)}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, inches, pivot = state[self.ship], float(self.inches), self.pivot
        if refusal := _refusal(state, ship, inches, pivot):
            return refusal
        straight = abs(pivot) <= TOLERANCE
        legs = ((inches, 0.0),) if straight else ((inches / 2, pivot), (inches / 2, 0.0))
        rule, text = "LIS-4" if inches < 0 else "LIS-5" if pivot else "LIS-3", ""
        if ship.ram:
            doing = f"backs {-inches:.4g} in out of" if inches else "keeps her ram in"
            rule, text = "LIS-12", f"{ship.name} {doing} {ship.ram.target}{_turning(legs[0][1])}."
        return Plan(rule, "move", ship, effect=lambda _: _go(state, ship, inches, legs), text=text)


@attrs.frozen
class Follow(Order):
    """Go along the track of a friend that has just moved, as far as she went (LIS-6)."""

    ship: str
    leader: str

    def __str__(self) -> str:
        return f"{self.ship} follows {self.leader}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, leader = state[self.ship], state[self.leader]
        if leader.side != ship.side or leader is ship:
            return Refusal("LIS-6", "she can follow only a friend")
        if leader.led_turn != state.turn:
            why = "a leader must first have gone ahead in this phase, and touched nothing"
            return Refusal("LIS-6", why)
        if (behind := behind_on_track(state, ship, leader)) is None:
            return Refusal("LIS-6", "she did not start astern of that ship, on her track")
        inches, most = leader.speed, state.tables.column.interval_inches
        if behind - inches <= TOLERANCE:
            return Refusal("LIS-6", "she did not start astern of that ship")
        return (
            outside("LIS-6", "the interval", behind - inches, most=most, unit="in")
            or _refusal(state, ship, inches, 0.0)
            or Plan(
                "LIS-6",
                "move",
                ship,
                effect=lambda _: _go(state, ship, inches, leader.track.route(behind, inches), True),
                text=f"{self} for {inches:.4g} in.",
            )
        )


def _turn_words(pivot: float) -> str:
    return f"{abs(pivot):.4g}° to {'starboard' if pivot > 0 else 'port'}"


def _turning(pivot: float) -> str:
    return f", turning {_turn_words(pivot)}" if pivot else ""


def behind_on_track(state: Game, ship: Warship, leader: Warship) -> float | None:
    """Return how far behind a friend she is, along that friend's track, if she is on it."""
    table = state.tables.column
    within, degrees = table.off_track_inches, table.off_track_degrees
    return leader.track.distance_behind(ship.pose, within=within, degrees=degrees)


@hookimpl
def navalwar_allowance(state: Game, piece: Warship) -> float:
    """Give her maximum move in inches (LIS-2)."""
    table = state.tables.movement
    return table.crippled_inches if piece.crippled else table.most_inches


@cached
def distance_limits(state: Game, ship: Warship) -> tuple[float, float]:
    """Return the least and the greatest distance that she may declare (LIS-2 to LIS-4, LIS-12)."""
    table, most = state.tables.movement, state.allowance(ship)
    astern, change = -most * table.astern_share + 0.0, most * table.change_share
    if ship.ram:
        return astern, 0.0
    speed = min(max(ship.speed, astern), most)
    return max(speed - change, 0.0 if more_than(speed, 0) else astern), min(speed + change, most)


def _refusal(state: Game, ship: Warship, inches: float, pivot: float) -> Refusal | None:
    if ship.pinned_by and (inches or pivot):
        return Refusal("LIS-11", f"the ram of {ship.pinned_by[0]} pins her")
    if ship.ram and (inches > 0 or (pivot and not inches)):
        return Refusal("LIS-12", f"with her ram in {ship.ram.target}, she may only stay or back")
    table, (least, greatest) = state.tables.movement, distance_limits(state, ship)
    if least <= inches <= greatest and greatest > 0 and abs(pivot) <= table.pivot_degrees:
        return None
    most = state.allowance(ship)
    if not least - TOLERANCE <= inches <= greatest + TOLERANCE:
        if inches < 0 and more_than(ship.speed, 0):
            return Refusal("LIS-4", "she must stop before she goes astern")
        move = "the move of a crippled ship" if ship.crippled else "the move"
        rule, astern = "LIS-12" if ship.ram else "LIS-4", most * table.astern_share
        changed = f"as she is {ship.way}, the move"
        return (
            outside("LIS-2", move, inches, most=most, unit="in")
            or outside(rule, "the move astern", -inches, most=astern, unit="in")
            or outside("LIS-3", changed, inches, least=least, most=greatest, unit="in")
        )
    return outside(
        "LIS-5", "the pivot", abs(pivot), most=table.pivot_degrees * (most > 0), unit="°"
    )


def _go(
    state: Game, ship: Warship, inches: float, legs: Legs, in_column: bool = False
) -> Iterator[Effect]:
    """Take her along a course, and say what comes of any touch (LIS-7, LIS-8)."""
    table = state.tables.contact
    reach = max(abs(inches), state.tables.movement.most_inches)
    stop = surroundings(state, ship, reach, ship.avoids).follow(legs, short=table.gap_inches)
    end, enemy, scraped, rule = stop, stop.met, None, "LIS-7"
    if (
        stop.run is not None
        and inches > 0
        and isinstance(enemy, Warship)
        and enemy.side != ship.side
    ):
        rule = _strike(state, ship, enemy, stop)
        if rule == "LIS-9":
            rest = sum(run for run, _ in legs[len(stop.made) - 1 :]) - stop.run
            # A scrape shifts her sideways, by less than the two hulls' radii.
            around = surroundings(state, ship, reach + 3 * state.muster.widest_radius, ship.avoids)
            slid = _scrape(state, around, enemy, stop, rest)
            end, scraped, rule = (slid, enemy, "LIS-7") if slid else (stop, None, "LIS-33")
    clean = inches > 0 and not stop.met
    yield Change(
        ship,
        pose=end.pose,
        speed=0.0 if end.met else inches,
        straight_run=_straight_run(ship, legs) if clean else 0.0,
        led_turn=state.turn if clean else ship.led_turn,
    )
    yield Do(_leave_wake, ship, None if inches < 0 or scraped else stop, inches)
    if scraped:
        text = f"{ship.name} strikes a glancing blow, and scrapes along {scraped.name}."
        yield Log("collision", "LIS-9", text, ship, scraped)
    if isinstance(end.met, Warship) and rule in ("LIS-10", "LIS-31"):
        yield _ram(state, ship, end.met, end.pose.heading, rule)
    elif end.met:
        gone = abs(sum(run for run, _ in stop.made))
        when = "" if scraped else f" after {gone:.1f} in" if gone >= 0.05 else " at once"
        yield _bump(ship, end.met, when, rule)
    if inches < 0:
        yield from release(state, ship)
    if clean and in_column:
        yield _IN_COLUMN
    elif (end.met or inches < table.run_inches) and not (ship.ram and inches):
        yield _NO_WAY
    yield SetsUp(ship, orders=nearest_shots)


def _strike(state: Game, ship: Warship, enemy: Warship, stop: Stop[Warship]) -> str:
    """Return the rule for a touch made going ahead: a scrape, a ram, or too short a run (LIS-8)."""
    table, run = state.tables.contact, stop.run or 0.0
    if at_most(keel_angle(stop.pose.heading, enemy.pose.heading), table.scrape_degrees):
        return "LIS-9"
    if at_least(run, table.run_inches):
        return "LIS-10"
    carried = ship.straight_run if len(stop.made) == 1 else 0.0
    return "LIS-31" if at_least(run + carried, table.run_inches) else "LIS-8"


def _scrape(
    state: Game, around: Surroundings[Warship], enemy: Warship, stop: Stop[Warship], rest: float
) -> Stop[Warship] | None:
    """Lay her alongside, and send her on for the rest of her move, if there is room (LIS-9)."""
    gap, (ahead, starboard) = state.tables.contact.gap_inches, enemy.pose.locate(*stop.pose.point)
    apart = (around.hull.beam + enemy.beam) / 2 + gap
    pose = enemy.pose.offset(ahead, apart if at_least(starboard, 0) else -apart)
    if angle_between(stop.pose.heading, pose.heading) > 90:
        pose = pose.pivot(180)
    return None if around.overlapped(pose) else around.follow([(rest, 0.0)], pose, short=gap)


def _bump(ship: Warship, met: Warship | str, when: str, rule: str) -> Log:
    if isinstance(met, str):
        text = f"{ship.name} is brought up by {_SHORES.get(met, met)}{when}."
        return Log("collision", "LIS-7" if met == "edge" else "LIS-29", text, ship)
    why = {"LIS-8": ", with too short a run to ram", "LIS-33": ", with no room to slide by"}
    text = f"{ship.name} bumps {met.name}{when}{why.get(rule, '')}, and stops."
    return Log("collision", rule, text, ship, met)


def _ram(state: Game, ship: Warship, enemy: Warship, heading: float, rule: str) -> Plan:
    """Pin an enemy, and note the damage that she will take when the ram comes out (LIS-10)."""
    boxes, angle = ship.left, keel_angle(heading, enemy.pose.heading)
    to_come = max(0, min(boxes, enemy.left - noted_against(state, enemy)))
    flooding = Plan("LIS-12", "damage", ship, enemy, always=BOXES.take(enemy, to_come, "ram", ship))
    return Plan(
        rule,
        "ram",
        ship,
        enemy,
        effect=lambda _: [
            Change(ship, ram=Ram(enemy.name, boxes)),
            Change(enemy, speed=0.0, straight_run=0.0, pinned_by=(*enemy.pinned_by, ship.name)),
            Later(flooding),
        ],
        text=(
            f"{ship.name} rams {enemy.name} at {angle:.0f}° and pins her, "
            f"with {counted(boxes, 'box', 'boxes')} of damage to come."
        ),
    )


def _straight_run(ship: Warship, legs: Legs) -> float:
    """Return how far she has come since her last pivot, after a clean move ahead (LIS-31)."""
    inches = ship.straight_run
    for run, pivot in legs:
        inches = 0.0 if pivot else inches + run
    return inches


def _leave_wake(state: Game, ship: Warship, stop: Stop[Warship] | None, inches: float) -> None:
    """Keep as much of her track as a follower could still be on."""
    wake = None
    if stop and (ship.wake or len(stop.made) > 1 or stop.made[0][1]):
        track = ship.track
        for run, pivot in stop.made:
            track = track.advance(run).pivot(pivot)
        marks = track.trimmed(inches + state.tables.column.interval_inches).marks
        wake = Track((*marks[:-1], stop.pose)) if len(marks) > 1 else None
    if wake or ship.wake:
        state.change(ship, wake=wake)
