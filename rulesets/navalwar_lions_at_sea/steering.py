"""How far and where a unit may move, and its checks (LAS-6 to LAS-12, LAS-15, LAS-16)."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

import attrs

from navalwar import hookimpl
from navalwar.dice import Dice
from navalwar.engine import Effect, Plan, Refusal, Throw, cached
from navalwar.geometry import Hex
from navalwar_lions_at_sea.fleet import Game, Morale, Unit, group_of, stacks, storming, wind_facing
from navalwar_lions_at_sea.tables import Costs

Way = Literal["ahead", "astern", "astern-port", "astern-starboard"]
Action = Literal["sail", "oars", Way, "port", "starboard", "pivot", "ram", "grapple"]
Actions = tuple[Action, ...]

MODES = ("sail", "oars")
CONTACTS = ("ram", "grapple")
TURNS: dict[Action, int] = {"port": -1, "starboard": 1, "pivot": 3}
#: The hexside, clockwise from the bow, that an action leaves by.
WAYS: dict[Action, int] = {"ahead": 0, "astern": 3, "astern-port": 4, "astern-starboard": 2}
_HELM: tuple[Action, ...] = (*WAYS, *TURNS)


@attrs.frozen
class Underway:
    """The terms of the move that is being asked for."""

    duty: Literal["free", "rally", "rejoin", "flee", "disengage"] = "free"
    #: The points left, if the unit is carrying on after a drift.
    points: int | None = None
    #: The single that it already has in tow.
    tow: str | None = None


class Fix(NamedTuple):
    """Where a unit has got to in its move, counted from the hex that it started in."""

    hex: Hex
    facing: int
    #: Whether it has entered a hex, so that a turn is a moving one.
    entered: bool = False


@attrs.frozen(eq=False)
class Conditions:
    """All that the cost and the legality of an action depend on, but for the map."""

    costs: Costs
    sail: bool
    storm: bool
    #: The facing that points at the wind's source, or None in a calm.
    wind: int | None


#: Equal conditions are one object, so that the courses kept under them are quickly found.
_conditions = lru_cache(maxsize=1024)(Conditions)


def upwind(facing: int, wind: int | None) -> bool:
    """Say whether a facing is within a hexside of the wind's source (LAS-6)."""
    return wind is not None and (facing - wind) % 6 in (5, 0, 1)


@hookimpl
def navalwar_allowance(state: Game, piece: Unit) -> int:
    """Return a unit's movement points, for its present mode and facing (LAS-7)."""
    row, less = state.tables.speeds[piece.rating.speed], state.tables.deductions
    if storming(state):
        points = row.sail_storm if piece.sail else row.oars_storm
    else:
        points = row.sail if piece.sail else row.oars
    if piece.fire or group_of(state, piece.group).morale >= Morale.LMA:
        points = min(points, row.sail_slow if piece.sail else row.oars_slow)
    if upwind(piece.facing, wind_facing(state)):
        rowing = less.upwind_oars_storm if storming(state) else less.upwind_oars
        points -= less.upwind_sail if piece.sail else rowing
    points -= less.towing * piece.towing
    return max(-(-points // 2) if piece.mast_down else points, less.least_left)


@cached
def outset(state: Game, unit: Unit, sail: bool, tow: str | None) -> tuple[Conditions, Fix, int]:
    """Return the conditions, the first fix and the points of a move in this mode."""
    # Oars in fair weather steer the same in any wind, so they can share their courses.
    storm, points = storming(state), state.recall(Underway).points
    wind = wind_facing(state) if sail or storm else None
    start = Fix(Hex(0, 0), unit.facing, points is not None)
    if points is None:
        points = int(state.allowance(unit.replace(sail=sail, towing=bool(tow))))
    return _conditions(state.tables.costs, sail, storm, wind), start, points


def after(fix: Fix, action: Action) -> Fix:
    """Return the fix after an action. A change of mode or a contact leaves it as it is."""
    if action in WAYS:
        return Fix(fix.hex.neighbour(fix.facing + WAYS[action]), fix.facing, True)
    if action in TURNS:
        return Fix(fix.hex, (fix.facing + TURNS[action]) % 6, fix.entered)
    return fix


def price(now: Conditions, fix: Fix, action: Action) -> int:
    """Return an action's cost in movement points (T2)."""
    costs = now.costs
    if action == "ahead" or action in CONTACTS:
        return costs.ahead
    if action in MODES:
        return costs.change_mode
    if action in WAYS:
        return costs.storm_backwater if now.storm else costs.backwater
    if action == "pivot":
        return costs.storm_pivot if now.storm else costs.pivot
    if fix.entered:
        return costs.storm_moving_turn if now.storm else costs.moving_turn
    return costs.storm_standing_turn if now.storm else costs.standing_turn


def _needs_check(now: Conditions, fix: Fix, action: Action) -> bool:
    """Say whether an action needs a manoeuvre check (T2)."""
    if action in TURNS:
        return now.sail or (now.storm and (fix.entered or action == "pivot"))
    return action == "oars" and now.storm


def _forbidden(now: Conditions, fix: Fix, action: Action) -> Refusal | None:
    """Say why the wind or the mode rules out an action, if they do."""
    if now.sail and now.wind is None:
        return Refusal("LAS-46", "there is no wind to sail by")
    if action == "ahead" or action in CONTACTS:
        taken_aback = now.sail and now.storm and upwind(fix.facing, now.wind)
        return Refusal("LAS-5", "in a storm a sail draws only downwind") if taken_aback else None
    if now.sail and action not in ("port", "starboard"):
        return Refusal("LAS-12", "only oars can pivot or backwater")
    if action == "pivot" and fix.entered:
        return Refusal("LAS-12", "a pivot must come before entering any hex")
    if action in WAYS:
        return None
    ends_upwind = upwind(fix.facing + TURNS[action], now.wind)
    if now.storm and (now.sail or ends_upwind):
        rule = "LAS-12" if action == "pivot" else "LAS-11"
        return Refusal(rule, "in a storm nothing turns under sail, or to face upwind")
    if now.sail and not fix.entered:
        return Refusal("LAS-11", "under sail a turn must follow the entering of a hex")
    if now.sail and (ends_upwind or upwind(fix.facing, now.wind)):
        return Refusal("LAS-11", "under sail a turn must begin and end downwind")
    return None


@lru_cache(maxsize=16384)
def onward(now: Conditions, fix: Fix) -> tuple[tuple[Action, Fix, int], ...]:
    """Return each action that open water allows, where it leads, and its cost."""
    allowed = [action for action in _HELM if not _forbidden(now, fix, action)]
    return tuple((action, after(fix, action), price(now, fix, action)) for action in allowed)


class Course(NamedTuple):
    cost: int
    #: The hexes entered, counted from the start.
    hexes: tuple[Hex, ...]
    end: Fix
    #: The place of each action that needs a check.
    checks: tuple[int, ...]


@lru_cache(maxsize=16384)
def plot(now: Conditions, fix: Fix, actions: Actions) -> Course | Refusal:
    """Return what some actions come to on open water, or why they cannot be done in a row."""
    cost, hexes, checks = 0, [], []
    for place, action in enumerate(actions):
        if place and action in MODES:
            return Refusal("LAS-8", "mode is changed only at the start of a move")
        if place and actions[place - 1] in CONTACTS:
            return Refusal("LAS-27", "a move ends in an enemy's hex")
        if action not in MODES and (refusal := _forbidden(now, fix, action)):
            return refusal
        checks += [place] * _needs_check(now, fix, action)
        cost, fix = cost + price(now, fix, action), after(fix, action)
        hexes += [fix.hex] * (action in WAYS)
    return Course(cost, tuple(hexes), fix, tuple(checks))


def _water(state: Game, unit: Unit) -> frozenset[Hex]:
    chart = state.board.map
    return chart.water if "shallow-draught" in unit.rating.traits else chart.open_sea


def aground(state: Game, unit: Unit, at: Hex) -> bool:
    """Say whether a hex of the map is land, or shallows that are barred to a unit (LAS-16)."""
    return at not in _water(state, unit)


def _blocks(other: Unit, unit: Unit) -> bool:
    doubled = other.rating.squadron and unit.rating.squadron and other.name != unit.name
    return doubled or other.side != unit.side


@cached
def clear_water(state: Game, unit: Unit, tow: str | None) -> frozenset[Hex]:
    """Return the hexes that a unit may enter peaceably (LAS-9, LAS-15, LAS-16)."""
    water = _water(state, unit) & _water(state, state[tow]) if tow else _water(state, unit)
    return water - {other.hex for other in state.afloat() if _blocks(other, unit)}


def barred(state: Game, unit: Unit, *hexes: Hex, tow: str | None = None) -> Refusal | None:
    """Say why a unit may not enter some hexes peaceably, if it may not."""
    if (clear := clear_water(state, unit, tow)).issuperset(hexes):
        return None
    if (at := next(at for at in hexes if at not in clear)) not in state.board.map:
        return Refusal("LAS-9", "that leaves the map")
    if aground(state, unit, at) or (tow and aground(state, state[tow], at)):
        return Refusal("LAS-16", "the water is too shallow, or there is land")
    other = next(other for other in stacks(state)[at] if _blocks(other, unit))
    why = "there, and a hex holds one squadron" if other.side == unit.side else "in the way"
    return Refusal("LAS-15", f"{other.name} is {why}")


@attrs.frozen
class Handling(Throw[int]):
    """A manoeuvre check. It reads as 1 if it passes, and otherwise as 0 (LAS-10)."""

    at_most: int
    #: Whether a pass reads as the die. Otherwise all passes read alike, and are weighed once.
    counted: bool = False

    def read(self, dice: Dice, added: tuple[int, ...]) -> int:
        passes = (die := dice.total(self.dice)) <= self.at_most + added[0]
        return passes * (die if self.counted else 1)


def check(
    unit: Unit, rule: str, purpose: str, effect: Callable[[int], Iterable[Effect]] = lambda _: ()
) -> Plan:
    """Plan a unit's manoeuvre check, for a purpose such as ``"to turn"``."""

    def text(die: int, roll: Handling) -> str:
        result = "passes" if die else "fails"
        return f"{unit.name} {result} its check {purpose}, needing {roll.at_most} or less."

    roll = Handling("check", 1, unit.rating.handling, detail=rule)
    return Plan(rule, "check", unit, roll=roll, effect=effect, text=text)
