"""A move: whether it is legal, and what it does, with its checks, drifts and mishaps."""

from __future__ import annotations

from itertools import groupby
from typing import cast, get_args

import attrs

from navalwar import engine
from navalwar.dice import chance_of
from navalwar.engine import Change, Do, Effect, Estimate, Flow, Log, Plan, Refusal, outside, step
from navalwar.errors import did_you_mean
from navalwar.geometry import Hex
from navalwar.mechanics.lines import in_touch
from navalwar.mechanics.sequence import pick_one
from navalwar_lions_at_sea import combat, fleet, steering, stragglers
from navalwar_lions_at_sea.damage import elimination, harm
from navalwar_lions_at_sea.engagements import engage
from navalwar_lions_at_sea.fleet import Game, Unit, has_done, stacks, storming, whereabouts
from navalwar_lions_at_sea.ramming import may_ram, ram
from navalwar_lions_at_sea.steering import Action, Actions, Conditions, Course, Fix, Underway
from navalwar_lions_at_sea.tables import Damage

_ACTIONS = frozenset(get_args(Action))
_RULES = {"rally": "LAS-42", "rejoin": "LAS-43", "flee": "LAS-42", "disengage": "LAS-35"}
_CHECKS = {"oars": ("LAS-8", "to lower sail"), "pivot": ("LAS-12", "to pivot")}
_WORDS = {
    "sail": "raise sail",
    "oars": "lower sail",
    "port": "turn to port",
    "starboard": "turn to starboard",
    "astern": "backwater",
    "astern-port": "backwater to port",
    "astern-starboard": "backwater to starboard",
}
# Judgments, as shares of a unit's worth: of ending under sail where an enemy can rake, of ending
# out of touch with its group, and of getting back to one.
_CAUGHT_SAILING, _STRAYING, _REJOINED = 0.1, 0.05, 0.5


@attrs.frozen
class Move(engine.Order):
    """A whole move, action by action. After a failed turn the rest is asked for again.

    >>> print(Move("Venice 1", ("oars", "ahead", "ahead", "port", "ram")))
    Venice 1: lower sail, ahead 2, turn to port, ram
    """

    unit: str
    actions: Actions = ()
    #: The single that it tows.
    tow: str | None = None

    def __str__(self) -> str:
        runs = [(_WORDS.get(word, word), len(list(run))) for word, run in groupby(self.actions)]
        words = [f"{word} {n}" if n > 1 or word == "ahead" else str(word) for word, n in runs]
        towing = f", towing {self.tow}" if self.tow else ""
        return f"{self.unit}: {', '.join(words) or 'hold position'}{towing}"

    def plan(self, state: Game) -> Plan | Refusal:
        unit, actions, tow = state[self.unit], self.actions, self.tow
        if refusal := _start_fault(state, unit, actions, tow):
            return refusal
        sail = actions[0] == "sail" if actions and actions[0] in steering.MODES else unit.sail
        now, start, points = steering.outset(state, unit, sail, tow)
        if isinstance(course := steering.plot(now, start, actions), Refusal):
            return course
        if course.cost > points:
            return Refusal("LAS-7", "the cost", course.cost, points, "points")
        at, facing = unit.hex + course.end.hex, course.end.facing
        if refusal := _path_fault(state, unit, self, [unit.hex + step for step in course.hexes]):
            return refusal
        targets = _makes_contact(actions) and _targets(state, _moved(unit, at, facing, sail), self)
        if isinstance(targets, Refusal):
            return targets

        def effect(_: None) -> list[Effect]:
            there = _moved(unit, at, facing, sail)
            towed = [Do(fleet.note_deed, tow, "move")] if tow and actions else []
            made = _steered(state, unit, (now, start, points), actions, tow)
            then = _contact(state, there, self, targets[0]) if targets else _rakes(state, there)
            return [*towed, *made, _prospects(state, there, tow), *then]

        return Plan("LAS-9", "move", unit, effect=effect, text=None)


def _makes_contact(actions: Actions) -> bool:
    return bool(actions) and actions[-1] in steering.CONTACTS


def _moved(unit: Unit, at: Hex, facing: int, sail: bool) -> Unit:
    return unit.replace(hex=at, facing=facing, sail=sail)


def _start_fault(state: Game, unit: Unit, actions: Actions, tow: str | None) -> Refusal | None:
    underway = state.recall(Underway)
    if not _ACTIONS.issuperset(actions):
        word = next(action for action in actions if action not in _ACTIONS)
        hint = did_you_mean(word, get_args(Action)).removesuffix(".")
        return Refusal("LAS-7", f'a move has no action "{word}". {hint}')
    if tow and storming(state):
        return Refusal("LAS-5", "nothing is towed in a storm")
    if tow != underway.tow and tow not in tows(state, unit):
        return Refusal("LAS-17", "a tow is an unmoved single of its group and hex, hurt or slower")
    if unit.engagement and underway.duty != "disengage" and actions not in ((), ("oars",)):
        return Refusal("LAS-33", "it is engaged, and can only lower sail")
    if not actions or actions[0] not in steering.MODES:
        return None
    if (actions[0] == "sail") == unit.sail:
        return Refusal("LAS-8", f"it is under {actions[0]} already")
    return mode_fault(state, unit)


def mode_fault(state: Game, unit: Unit) -> Refusal | None:
    """Say why a unit may not change to its other mode, if it may not (LAS-8)."""
    underway, wind = state.recall(Underway), fleet.wind_facing(state)
    if underway.points is not None:
        return Refusal("LAS-8", "mode is changed only at the start of a move")
    if unit.sail:
        return None
    if "steam" in unit.rating.traits:
        return Refusal("LAS-48", "a steamer never sails")
    if wind is None:
        return Refusal("LAS-46", "there is no wind to sail by")
    if unit.loose or underway.duty == "disengage":
        return Refusal("LAS-42" if unit.loose else "LAS-35", "it must row")
    if storming(state):
        return Refusal("LAS-5", "sail cannot be raised in a storm")
    if unit.mast_down or unit.engagement or steering.upwind(unit.facing, wind):
        return Refusal("LAS-8", "sail cannot be raised upwind, with a mast down or while engaged")
    return None


def tows(state: Game, unit: Unit) -> list[str]:
    """Name the singles that a unit could take in tow (LAS-17)."""

    def speed(one: Unit) -> int:
        row = state.tables.speeds[one.rating.speed]
        return row.sail if unit.sail else row.oars

    able = unit.rating.squadron and not unit.engagement and state.recall(Underway) == Underway()
    return [
        other.name
        for other in (stacks(state).get(unit.hex, ()) if able else ())
        if other.group == unit.group
        and not (other.rating.squadron or other.engagement or other.loose or other.rallied_turn)
        and (other.crippled or other.hits or speed(other) < speed(unit))
        and other.attached_turn != state.turn
        and not has_done(state, other.name, "move", "rejoin")
    ]


def _path_fault(state: Game, unit: Unit, move: Move, hexes: list[Hex]) -> Refusal | None:
    """Say why a move may not enter these hexes, or end in the last of them."""
    duty, end = state.recall(Underway).duty, hexes[-1] if hexes else unit.hex
    if duty == "free":
        return steering.barred(state, unit, *hexes, tow=move.tow)
    left = stragglers.from_home(state, unit.side, end) if duty == "flee" else 0
    leaves = left < 0 and move.actions[-1] in steering.WAYS
    if refusal := steering.barred(state, unit, *hexes[: -1 if leaves else None], tow=move.tow):
        return refusal
    if duty == "disengage" and end == unit.hex:
        return Refusal("LAS-35", "it must end outside the hex")
    if duty == "rally" and not stragglers.draws_in(state, unit, end):
        return Refusal("LAS-42", "it may move only to get closer to a formation")
    nearest = stragglers.flights(state, unit)[0] if duty == "flee" else 0
    return outside("LAS-42", "its distance from home", left, most=nearest, unit="hexes")


def _targets(state: Game, unit: Unit, move: Move) -> list[Unit] | Refusal:
    """Return those that the ram or the grapple at the end of a move could strike (LAS-27)."""
    duty, action = state.recall(Underway).duty, move.actions[-1]
    at = unit.hex.neighbour(unit.facing)
    if storming(state):
        return Refusal("LAS-5", "there is no fighting in a storm")
    if move.tow or duty != "free":
        return Refusal(_RULES.get(duty, "LAS-17"), "it may not enter an enemy's hex")
    if isinstance(targets := combat.contact_targets(state, unit, at, action), Refusal):
        return targets
    return (
        Refusal("LAS-16", "the water is too shallow")
        if steering.aground(state, unit, at)
        else targets
    )


def _contact(state: Game, unit: Unit, move: Move, target: Unit) -> list[Effect]:
    """Foresee a ram or a grapple. One under sail may be dodged (LAS-28)."""
    lands = chance_of(target.rating.handling + 1) if unit.sail else 1.0
    return [engine.Later(combat.attacking(state, move.actions[-1], (unit,), target), lands)]


def _rakes(state: Game, unit: Unit) -> list[Effect]:
    """Foresee a rake from here, unless a unit that has moved already can fire from this hex."""
    if unit.sail or unit.loose or not combat.lone_rakes(state, unit):
        return []
    sharing = [other.name for other in stacks(state).get(unit.hex, ()) if other.name != unit.name]
    taken = any(has_done(state, name, "move") for name in sharing)
    return [] if taken else [engine.SetsUp(unit, orders=combat.lone_rakes)]


def _prospects(state: Game, unit: Unit, tow: str | None) -> Estimate:
    """Judge where a move ends if all its checks pass: in company or astray, and in what mode."""
    duty, good, bad = state.recall(Underway).duty, 0.0, 0.0
    if duty == "rejoin":
        good = stragglers.back_in_command(state, unit) or bool(stragglers.hosts(state, unit))
    elif duty == "rally":
        gaps = [unit.hex.distance(each.hex) for each in stragglers.formed_friends(state, unit)]
        good = 1 / max(min(gaps), 1) if gaps else 0
    elif duty == "free" and (moved := _moved_already(state, unit.group, unit.name)):
        bad = _STRAYING * (not in_touch(unit.hex, moved, state.tables.distances.command))
    for enemy in state.afloat(state.enemy_of(unit.side)) if unit.sail else ():
        if unit.hex.distance(enemy.hex) <= state.tables.speeds[enemy.rating.speed].oars + 2:
            bad += _CAUGHT_SAILING
            break
    pose, worth = unit.place(state.board), state.worth(unit)
    places = tuple([(name, pose) for name in (unit.name, tow) if name])
    return Estimate(places=places, gain=_REJOINED * good * worth, risk=bad * worth)


@engine.cached
def _moved_already(state: Game, group: str, name: str) -> list[Hex]:
    others = [u for u in fleet.members(state, group) if u.name != name and not u.loose]
    return [unit.hex for unit in others if unit.engagement or has_done(state, unit.name, "move")]


def _steered(
    state: Game,
    unit: Unit,
    outset: tuple[Conditions, Fix, int],
    actions: Actions,
    tow: str | None,
    passed: bool = False,
) -> list[Effect]:
    """Return the effects of some actions, as far as the first failed check.

    :param passed: Whether the first action has had its check.
    """
    now, start, points = outset

    def until(done: int) -> Course:
        return cast(Course, steering.plot(now, start, actions[:done]))

    def arrival(done: int) -> list[Effect]:
        end = until(done).end
        return _arrival(unit, unit.hex + end.hex, end.facing, now.sail, tow) if done else []

    whole = until(len(actions))
    if not (checks := whole.checks[passed:]):
        if unit.loose and unit.hex + whole.end.hex not in state.board.map:
            return [*arrival(len(actions) - 1), *elimination(unit, "fled", "flight", "LAS-42")]
        contact = [combat.make_contact(unit.name, actions[-1])] if _makes_contact(actions) else []  # type: ignore[arg-type]
        return [*arrival(len(actions)), *contact]
    done, so_far = checks[0], until(checks[0])
    sail = now.sail if done else unit.sail
    there = _moved(unit, unit.hex + so_far.end.hex, so_far.end.facing, sail)

    def effect(passes: int) -> list[Effect]:
        if passes:
            rest = now, so_far.end._replace(hex=start.hex), points - so_far.cost
            return _steered(state, there, rest, actions[done:], tow, passed=True)
        left = points - until(done + 1).cost
        return [mishap(state, there)] if now.storm else _drift(state, there, left, tow)

    rule, purpose = _CHECKS.get(actions[done], ("LAS-11", "to turn"))
    return [*arrival(done), steering.check(there, rule, purpose, effect)]


def _arrival(was: Unit, at: Hex, facing: int, sail: bool, tow: str | None) -> list[Effect]:
    """Put a unit where its move has brought it so far."""
    if (at, facing, sail) == (was.hex, was.facing, was.sail):
        return []
    towed = [Change(tow, hex=at, facing=facing)] if tow else []
    return [Change(was, hex=at, facing=facing, sail=sail), *towed, Do(_tell, was, tow)]


def _tell(state: Game, was: Unit, tow: str | None) -> None:
    unit, rule = state[was.name], "LAS-8"
    deeds = [] if unit.sail == was.sail else ["raises sail" if unit.sail else "lowers sail"]
    if unit.hex != was.hex:
        verb = "steams" if "steam" in unit.rating.traits else "sails" if unit.sail else "rows"
        deeds.append(f"{f'tows {tow}' if tow else verb} to {whereabouts(state, unit)}")
        rule = "LAS-17" if tow else "LAS-9"
    elif unit.facing != was.facing:
        deeds.append(f"turns in place at {whereabouts(state, unit)}")
        rule = "LAS-11"
    state.log("move", rule, f"{unit.name} {' and '.join(deeds)}.", piece=unit)


def _leeward(state: Game, at: Hex) -> Hex:
    return at if (wind := fleet.wind_facing(state)) is None else at.neighbour(wind + 3)


def _blown(state: Game, unit: Unit, at: Hex, rule: str, tow: str | None = None) -> list[Effect]:
    """Drift a unit and its tow into an empty hex, which may wreck them (LAS-16, LAS-57)."""
    units = [unit, state[tow]] if tow else [unit]
    effects: list[Effect] = [Change(each, hex=at, facing=unit.facing) for each in units]
    text = f"{unit.name} drifts to {whereabouts(state, unit.replace(hex=at))}."
    effects.append(Log("move", rule, text, unit))
    rule = "LAS-16" if state.board.map.terrain(at) == "shoal" else "LAS-57"
    for each in units:
        effects += elimination(each, "wrecked", "grounding", rule) * steering.aground(
            state, each, at
        )
    return effects


def _drift(state: Game, unit: Unit, points: int, tow: str | None) -> list[Effect]:
    """Drift one hex after a failed turn under sail (LAS-13)."""
    name, at = unit.name, _leeward(state, unit.hex)
    stack = stacks(state).get(at, [])
    friends = [other for other in stack if other.side == unit.side]
    if not stack or steering.aground(state, unit, at):
        on_map = at in state.board.map
        blown = _blown(state, unit, at, "LAS-13", None if stack else tow) if on_map else []
        stops = not points or any(isinstance(effect, engine.Lose) for effect in blown)
        onward = steer(name, Underway(state.recall(Underway).duty, points, tow))
        return blown if stops else [*blown, onward]
    if friends and points >= state.tables.costs.change_mode:
        text = f"{name} lowers sail to keep clear of {friends[0].name}."
        return [Change(unit, sail=False), Log("move", "LAS-13", text, unit)]
    if any(other.engagement for other in stack):
        return []
    fouled: list[Effect] = [ram(name, u.name) for u in friends if may_ram(state, unit, u)]
    return fouled[:1] if friends or tow else [drift_aboard(name, at)]


@step
def drift_aboard(state: Game, name: str, at: Hex) -> Flow:
    """Drift into an enemy's hex, to be rammed by whichever unit there its owner picks (LAS-13)."""
    unit = state[name]
    rammers = [other.name for other in stacks(state)[at] if may_ram(state, other, unit)]
    side = state.enemy_of(unit.side)
    if rammers and (rammer := (yield from pick_one(side, rammers, "rammer", "LAS-13"))):
        engage(state, unit, state[rammer], "closing", unit.hex, rammer)
        text = f"{name} drifts under the bows of {rammer}."
        state.log("engagement", "LAS-13", text, piece=unit, target=state[rammer])


def mishap(state: Game, unit: Unit) -> Plan:
    """Plan the second check of a storm: lose a mast, or run before the wind (LAS-14)."""

    def effect(hexes: int) -> list[Effect]:
        if not hexes:
            return harm(state, unit, Damage(mast_down=True), "storm", "LAS-14")
        at = unit.hex
        for _ in range(hexes):
            lee = _leeward(state, at)
            if (
                steering.aground(state, unit, at)
                or lee not in state.board.map
                or lee in stacks(state)
            ):
                break
            at = lee
        return _blown(state, unit, at, "LAS-14") if at != unit.hex else []

    return steering.check(unit, "LAS-14", "to save the mast", effect).rolling(counted=True)


@step
def steer(state: Game, name: str, underway: Underway = Underway()) -> Flow:  # noqa: B008
    """Ask for one unit's move, or for the rest of it. It has none only if it cannot disengage."""
    state.keep(underway)
    side, menu, duty = state[name].side, state.moves(state[name]), underway.duty
    if duty != "disengage" or menu:
        rule, is_sample = _RULES.get(duty, "LAS-7"), duty != "flee" or len(menu) > 1
        order = yield engine.Decision(
            side, "move", menu, rule=rule, pieces=(name,), open=is_sample, accepts=(Move,)
        )
        state.move(order)
    state.forget(Underway)
