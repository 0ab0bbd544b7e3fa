"""What each action of a move costs and does, on open water (LAS-6, LAS-9, LAS-11, LAS-12)."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from navalwar.geometry import Hex
from navalwar_lions_at_sea.tables import Costs

Action = Literal[
    "sail",
    "oars",
    "ahead",
    "port",
    "starboard",
    "pivot",
    "astern",
    "astern-port",
    "astern-starboard",
    "ram",
    "grapple",
]
#: Why something cannot be done, and the rule that says so.
Refusal = tuple[str, str]

MODES = ("sail", "oars")
CONTACTS = ("ram", "grapple")
TURNS: dict[Action, int] = {"port": -1, "starboard": 1, "pivot": 3}
#: The hexside, clockwise from the bow, that an action leaves by.
WAYS: dict[Action, int] = {"ahead": 0, "astern": 3, "astern-port": 4, "astern-starboard": 2}
_HELM: tuple[Action, ...] = (*WAYS, *TURNS)


class Fix(NamedTuple):
    """Where a unit has got to in its move."""

    hex: Hex
    facing: int
    #: Whether it has entered a hex, so that a turn is a moving one.
    entered: bool = False


#: The fixes of a move, with both ends, from a start at the origin.
Path = tuple[Fix, ...]
ORIGIN = Hex(0, 0)


class Conditions(NamedTuple):
    """All that the cost and the legality of an action depend on, but for the map."""

    costs: Costs
    sail: bool
    storm: bool
    #: The facing that points at the wind's source, or None in a calm.
    wind: int | None


def upwind(facing: int, wind: int | None) -> bool:
    """Say whether a facing is within a hexside of the wind's source (LAS-6)."""
    return wind is not None and (facing - wind) % 6 in (5, 0, 1)


def after(fix: Fix, action: Action) -> Fix:
    """Return the fix after an action. A change of mode or a contact leaves it as it is."""
    if action in WAYS:
        return Fix(fix.hex.neighbour(fix.facing + WAYS[action]), fix.facing, True)
    if action in TURNS:
        return Fix(fix.hex, (fix.facing + TURNS[action]) % 6, fix.entered)
    return fix


@lru_cache(maxsize=8192)
def made_good(facing: int, actions: tuple[Action, ...]) -> Fix:
    """Return where some actions lead from the origin."""
    fix = Fix(ORIGIN, facing)
    for action in actions:
        fix = after(fix, action)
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


def needs_check(now: Conditions, fix: Fix, action: Action) -> bool:
    """Say whether an action needs a manoeuvre check (T2)."""
    if action in TURNS:
        return now.sail or (now.storm and (fix.entered or action == "pivot"))
    return action == "oars" and now.storm


def forbidden(now: Conditions, fix: Fix, action: Action) -> Refusal | None:
    """Say why the wind or the mode rules out an action, if they do."""
    if now.sail and now.wind is None:
        return "there is no wind to sail by", "LAS-46"
    if action == "ahead" or action in CONTACTS:
        taken_aback = now.sail and now.storm and upwind(fix.facing, now.wind)
        return ("in a storm a sail draws only downwind", "LAS-5") if taken_aback else None
    if action not in ("port", "starboard"):
        if now.sail:
            return "only oars can pivot or backwater", "LAS-12"
        if action == "pivot" and fix.entered:
            return "a pivot must come before entering any hex", "LAS-12"
    if action in WAYS:
        return None
    ends_upwind = upwind(fix.facing + TURNS[action], now.wind)
    if now.storm and now.sail:
        return "nothing turns under sail in a storm", "LAS-11"
    if now.storm and ends_upwind:
        return "nothing turns to face into a storm", "LAS-12" if action == "pivot" else "LAS-11"
    if now.sail and not fix.entered:
        return "under sail a turn must follow the entering of a hex", "LAS-11"
    if now.sail and (ends_upwind or upwind(fix.facing, now.wind)):
        return "under sail a turn must begin and end downwind", "LAS-11"
    return None


@lru_cache(maxsize=16384)
def onward(now: Conditions, fix: Fix) -> tuple[tuple[Action, Fix, int], ...]:
    """Return each action that open water allows, where it leads, and its cost."""
    allowed = [action for action in _HELM if not forbidden(now, fix, action)]
    return tuple((action, after(fix, action), price(now, fix, action)) for action in allowed)


@lru_cache(maxsize=4096)
def actions_along(path: Path) -> tuple[Action, ...]:
    """Return the actions that lead from each fix to the next."""
    return tuple(
        next(action for action in _HELM if after(path[index], action) == fix)
        for index, fix in enumerate(path[1:])
    )
