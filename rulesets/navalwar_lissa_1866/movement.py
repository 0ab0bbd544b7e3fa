"""Listing, checking and making moves."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from navalwar.errors import IllegalOrder
from navalwar.geometry import (
    TOLERANCE,
    Track,
    at_least,
    keel_angle,
    less_than,
    more_than,
    round_half_up,
)
from navalwar_lissa_1866.damage import release
from navalwar_lissa_1866.fleet import Game, LargestHull, Ram, Warship, counted
from navalwar_lissa_1866.navigation import (
    Passage,
    distance_limits,
    following_legs,
    interval,
    length_of,
    own_legs,
    plot,
)
from navalwar_lissa_1866.orders import Follow, Steam

# A menu's pivots at her greatest, middling and least distances, as shares of the most allowed.
_HELM = ((2 / 9, 0.5, 1.0), (0.5, 1.0), (1.0,))
_AIMED = 3  # the most moves on a menu that are aimed to ram
_SHORES = {
    "edge": "the edge of the table",
    "land": "the shore",
    "rocks": "rocks",
    "shoal": "a shoal",
}


def allowance(state: Game, ship: Warship) -> float:
    """Return her maximum move in inches (LIS-2)."""
    table = state.tables.movement
    return table.crippled_inches if ship.crippled else table.most_inches


def moves(state: Game, ship: Warship) -> list[Steam | Follow]:
    """Return a sample of her legal moves: following, rams in reach, and a fan of the rest."""
    name, most = ship.name, state.allowance(ship)
    if ship.pinned_by or not most:
        return [Steam(name, 0.0)]
    least, greatest = distance_limits(state, ship, most)
    if ship.ram:
        return [Steam(name, inches) for inches in dict.fromkeys((least, least / 2, least / 5, 0.0))]
    table = state.tables
    reach = max(
        table.column.interval_inches + greatest,
        greatest + ship.length / 2 + state.recall(LargestHull).radius_inches,
    )
    near = state.near(ship.pose.x, ship.pose.y, reach + table.column.off_track_inches)
    menu: list[Steam | Follow] = [*_follow(state, ship, near, least, greatest)]
    # The turn towards the middle of the table is listed first, so mirrored ships choose alike.
    sea, limit = state.board.table, table.movement.pivot_degrees
    inward = limit if ship.pose.locate(sea.width / 2, sea.height / 2)[1] >= 0 else -limit
    aimed = _ramming_courses(state, ship, near, least, greatest)[:_AIMED]
    menu += [Steam(name, inches, pivot) for inches, pivot in aimed]
    menu += _fan(name, least, greatest, inward)
    return list(dict.fromkeys(menu)) if aimed else menu


@functools.lru_cache(maxsize=4096)
def _fan(name: str, least: float, greatest: float, pivot: float) -> tuple[Steam, ...]:
    """Return turns either way at her greatest, middling and least distances."""
    half_inches = 0 if least < 0 < greatest else round_half_up(least + greatest)
    middling = min(max(half_inches / 2, least), greatest)
    courses: dict[tuple[float, float], None] = {}
    for inches, shares in zip((greatest, middling, least), _HELM, strict=True):
        courses[inches, 0.0] = None
        for share in shares:
            courses[inches, share * pivot] = courses[inches, -share * pivot] = None
    return tuple([Steam(name, float(inches), angle) for inches, angle in courses])


def _follow(
    state: Game, ship: Warship, near: list[Warship], least: float, greatest: float
) -> Iterator[Follow]:
    """Yield the order to follow the nearest friend ahead in her column, if she may (LIS-6)."""
    leaders = [
        (behind - friend.speed, friend.name)
        for friend in near
        if friend.led_turn == state.turn
        and friend.side == ship.side
        and least - TOLERANCE <= friend.speed <= greatest + TOLERANCE
        and (behind := interval(state, ship, friend, friend.speed))
    ]
    if leaders:
        yield Follow(ship.name, min(leaders)[1])


def _ramming_courses(
    state: Game, ship: Warship, near: list[Warship], least: float, greatest: float
) -> list[tuple[float, float]]:
    """Return distances and pivots that point her at an enemy's side with run enough (LIS-8)."""
    contact, limit = state.tables.contact, state.tables.movement.pivot_degrees
    shortest = max(least, 2 * contact.run_inches + 1)
    enemies = [other for other in near if other.side != ship.side]
    if not enemies or less_than(greatest, shortest):
        return []
    turning_points = [(d, ship.pose.advance(d / 2)) for d in (greatest, shortest)]
    courses = []
    for enemy in enemies:
        for inches, pose in turning_points:
            run = pose.distance_to(enemy.pose) - (ship.length + enemy.beam) / 2
            if contact.run_inches <= run <= inches / 2 + enemy.beam:
                pivot = round(pose.bearing_to(enemy.pose), 1)
                angle = keel_angle(pose.heading + pivot, enemy.pose.heading)
                if abs(pivot) <= limit and more_than(angle, contact.scrape_degrees):
                    courses.append((inches, pivot))
                    break
    return sorted(courses, key=lambda course: abs(course[1]))


def check(state: Game, ship: Warship, order: Steam | Follow) -> None:
    """Raise ``IllegalOrder`` unless this is a move that she may make now."""
    if order.ship != ship.name:
        raise IllegalOrder(f"It is {ship.name} that must move now, not {order.ship}", "LIS-1")
    if isinstance(order, Follow):
        inches, pivot = _leader(state, ship, order.leader).speed, 0.0
    else:
        inches, pivot = order.inches, order.pivot
    if not all(
        type(number) is not bool and isinstance(number, int | float) for number in (inches, pivot)
    ):
        raise IllegalOrder(f"{ship.name} needs numbers for her distance and her pivot", "LIS-3")
    if ship.pinned_by and (inches or pivot):
        why = f"{ship.name} cannot move: the ram of {ship.pinned_by[0]} pins her"
        raise IllegalOrder(why, "LIS-11")
    if ship.ram and (inches > 0 or pivot):
        why = (
            f"{ship.name} has her ram in {ship.ram.target}: she may only stay, or back straight out"
        )
        raise IllegalOrder(why, "LIS-12")
    most = state.allowance(ship)
    _check_distance(state, ship, inches, most)
    if more_than(abs(pivot), limit := state.tables.movement.pivot_degrees if most else 0):
        why = f"{ship.name} cannot pivot {abs(pivot):g} degrees: {limit:g} is her most"
        raise IllegalOrder(why, "LIS-5")


def _check_distance(state: Game, ship: Warship, inches: float, most: float) -> None:
    least, greatest = distance_limits(state, ship, most)
    if at_least(inches, least) and at_least(greatest, inches):
        return
    asked = f"{ship.name} cannot move {abs(inches):g} in{' astern' * (inches < 0)}"
    astern = most * state.tables.movement.astern_share
    if more_than(inches, most):
        reason = "she is crippled, so " * ship.crippled
        raise IllegalOrder(f"{asked}: {reason}{most:g} in is her most", "LIS-2")
    if inches < 0 and more_than(ship.speed, 0):
        raise IllegalOrder(f"{asked}: she must stop first", "LIS-4")
    if more_than(-inches, astern):
        raise IllegalOrder(f"{asked}: {astern:g} in is her most", "LIS-12" if ship.ram else "LIS-4")
    limit = f"at least {least:g}" if inches < least else f"at most {greatest:g}"
    raise IllegalOrder(f"{asked}: she is {ship.way}, so she must make {limit} in", "LIS-3")


def _leader(state: Game, ship: Warship, name: str) -> Warship:
    """Return the friend that she is told to follow, or say why she cannot (LIS-6)."""
    leader = state.pieces.get(name)
    if leader is None or not leader.afloat or leader.side != ship.side or leader is ship:
        why = "she has no such friend afloat"
    elif leader.led_turn != state.turn:
        why = "a leader must first have gone ahead in this phase, and touched nothing"
    elif interval(state, ship, leader, leader.speed) is None:
        most = state.tables.column.interval_inches
        why = f"she did not start on that ship's track, at most {most:g} in behind"
    else:
        return leader
    raise IllegalOrder(f"{ship.name} cannot follow {name}: {why}", "LIS-6")


def move(state: Game, order: Steam | Follow) -> None:
    """Carry out a legal move, and whatever its contacts lead to."""
    ship = state[order.ship]
    if isinstance(order, Follow):
        leader = state[order.leader]
        inches, legs, rule = leader.speed, following_legs(state, ship, leader), "LIS-6"
    else:
        inches, legs = float(order.inches), own_legs(order.inches, order.pivot)
        rule = "LIS-4" if inches < 0 else "LIS-5" if order.pivot else "LIS-3"
    text = f"{order} for {inches:.4g} in." if isinstance(order, Follow) else f"{order}."
    if ship.ram:
        doing = f"backs {-inches:.4g} in out of" if inches else "keeps her ram in"
        rule, text = "LIS-12", f"{ship.name} {doing} {ship.ram.target}."
    passage = plot(state, ship, legs)
    clean = inches > 0 and not (passage.stop or passage.scraped)
    ship = state.change(
        ship,
        pose=passage.pose,
        speed=0.0 if passage.stop else inches,
        wake=None if inches < 0 or passage.scraped else _wake(state, ship, passage, inches),
        led_turn=state.turn if clean else ship.led_turn,
    )
    state.log("move", rule, text, piece=ship)
    _touch(state, ship, passage)
    if inches < 0:
        release(state, ship.name)


def _wake(state: Game, ship: Warship, passage: Passage, inches: float) -> Track | None:
    """Return as much of her track as a follower could still be on."""
    if ship.wake is None and len(passage.made) == 1 and not passage.made[0][1]:
        return None
    track = ship.track
    for run, pivot in passage.made:
        track = track.advance(run).pivot(pivot)
    marks = track.trimmed(inches + state.tables.column.interval_inches).marks
    return Track((*marks[:-1], passage.pose)) if len(marks) > 1 else None


def _touch(state: Game, ship: Warship, passage: Passage) -> None:
    """Log a scrape or a bump, or drive a ram home (LIS-7 to LIS-11)."""
    if passage.scraped:
        text = f"{ship.name} strikes a glancing blow, and scrapes along {passage.scraped.name}."
        state.log("collision", "LIS-9", text, piece=ship, target=passage.scraped)
    if not passage.stop:
        return
    other, gone = passage.obstacle, abs(length_of(passage.made))
    when = "" if passage.scraped else f" after {gone:.1f} in" if gone >= 0.05 else " at once"
    if isinstance(other, str):
        rule = "LIS-7" if other == "edge" else "LIS-29"
        text = f"{ship.name} is brought up by {_SHORES[other]}{when}."
        state.log("collision", rule, text, piece=ship)
    elif passage.stop == "bump":
        why = {"LIS-8": ", with too short a run to ram", "LIS-9": ", with no room to slide by"}
        text = f"{ship.name} bumps {other.name}{when}{why.get(passage.rule, '')}, and stops."
        state.log("collision", passage.rule, text, piece=ship, target=other)
    else:
        ship = state.change(ship, ram=Ram(other.name, ship.left))
        other = state.change(other, speed=0.0, pinned_by=(*other.pinned_by, ship.name))
        angle = keel_angle(ship.pose.heading, other.pose.heading)
        text = (
            f"{ship.name} rams {other.name} at {angle:.0f}° and pins her, "
            f"with {counted(ship.left, 'box', 'boxes')} of damage to come."
        )
        state.log("ram", "LIS-10", text, piece=ship, target=other)
