"""Turn Actions and coasting (OAR-2, OAR-4, OAR-6, OAR-8 to OAR-14)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from navalwar.engine import (
    Change,
    Decision,
    Effect,
    Estimate,
    Flow,
    Hits,
    Later,
    Log,
    Plan,
    Refusal,
    SetsUp,
    outside,
    step,
)
from navalwar.geometry import about_equal
from navalwar.mechanics.words import counted
from navalwar_oared_galleys import courses, propulsion
from navalwar_oared_galleys.collisions import collide
from navalwar_oared_galleys.courses import Steers, follow, has_room, in_words, oversteered
from navalwar_oared_galleys.fleet import Game, Misses, ShipOrder, Vessel
from navalwar_oared_galleys.propulsion import cruise, handled, in_irons, limits, rate, top_effort

# What no rule puts a price on: a turn's movement, where a typical ship is worth 1.
_A_TURN = 0.08
_NO_WAY = Estimate(risk=_A_TURN / 2)
_GRAPPLED = Refusal("OAR-19", "she is grappled, and cannot move")


@attrs.frozen
class Row(ShipOrder):
    """Row some steps, at no more than cruise or else at the effort that a sprint has settled."""

    steers: Steers = ()
    astern: bool = False
    #: By default, the most that needs no roll, or what the roll left her.
    effort: int | None = None

    def __str__(self) -> str:
        if not self.steers:
            return f"{self.ship} holds water"
        return f"{self.ship} {'backwaters' if self.astern else 'rows'} {in_words(self.steers)}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, effort = state[self.ship], self.effort
        if refusal := _cannot_row(state, ship, None if effort == ship.effort else effort):
            return refusal
        if ship.effort is not None:
            if effort not in (None, ship.effort) or (self.steers and self.astern != ship.astern):
                way = "astern" if ship.astern else "ahead"
                return Refusal("OAR-6", f"she is already rowing {way} at {ship.effort} MA")
            effort = ship.effort
        elif effort and effort > (most := cruise(state.tables, ship)):
            return Refusal("OAR-6", "without a Sprint, the effort", effort, most, "MA")
        rule = "OAR-9" if self.astern or not ship.way else "OAR-8" if any(self.steers) else "OAR-7"
        ship = handled(state, ship, effort, self.astern, ship.sweeps_out)
        return _moving(state, self, rule, ship)


@attrs.frozen
class Sprint(ShipOrder):
    """Declare an effort above cruise. She rolls for fatigue, and then is given a :class:`Row`."""

    effort: int
    astern: bool = False

    def __str__(self) -> str:
        return f"{self.ship} sprints {'astern ' * self.astern}at {self.effort} MA"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, tables = state[self.ship], state.tables
        slow = outside("OAR-6", "a sprint", self.effort, least=cruise(tables, ship) + 1, unit="MA")
        if refusal := _cannot_row(state, ship, self.effort) or slow:
            return refusal
        calls, streak = f"{ship.name} calls for {self.effort} MA", ship.streak + 1
        ship = handled(state, ship, self.effort, self.astern, ship.sweeps_out)

        def dash() -> Steers:
            return next(courses.attack_courses(state, ship), courses.straight_ahead(state, ship))

        def ends(_: None) -> Iterator[Effect]:
            pose = state.board.to_metres(follow(state, ship, dash()).pose)
            yield Estimate(places=((ship.name, pose),))

        def effect(respite: int) -> Iterator[Effect]:
            if respite:
                left = top_effort(tables, ship, respite)
                yield Change(ship, effort=left, streak=0, respite=respite)
                news = f"but her rowers falter: {left} MA for {counted(respite, 'turn')}"
                yield Log("fatigue", "OAR-6", f"{calls}, {news}.", ship)
                yield Estimate(risk=2 * _A_TURN * respite)
            else:
                yield Log("sprint", "OAR-6", f"{calls}, and her rowers keep the stroke.", ship)
                yield Later(Row(ship.name, dash(), self.astern))
            yield turn_action(ship.name)

        end = Later(Plan("OAR-6", "outlook", ship, effect=ends))
        always = Change(ship, effort=self.effort, astern=self.astern, streak=streak), end
        roll = Misses("fatigue", streak, tables.oars.falters_on + 1)
        return Plan("OAR-6", "sprint", ship, roll=roll, always=always, effect=effect, text=None)


@attrs.frozen
class Sail(ShipOrder):
    """Sail some steps, or steam them. Only a steamer goes astern."""

    steers: Steers = ()
    astern: bool = False
    sweeps: bool = False

    def __str__(self) -> str:
        verb = "backs" if self.astern else "sweeps" if self.sweeps else "sails"
        return f"{self.ship} {verb} {in_words(self.steers)}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship = handled(state, state[self.ship], state[self.ship].effort, self.astern, self.sweeps)
        if ship.oars == "out":
            return Refusal("OAR-2", "she must ship her oars before she can sail")
        if self.astern and ship.build.kind != "steamer":
            return Refusal("OAR-10", "she cannot go astern under sail")
        if self.sweeps and (not ship.build.sweeps or state.turn in ship.fired):
            return Refusal("OAR-12", f"she has {'fired' if ship.build.sweeps else 'no sweeps'}")
        return _moving(state, self, "OAR-12" if self.sweeps else "OAR-10", ship)


@attrs.frozen
class ShipOars(ShipOrder):
    """Ship oars, and either coast on or backwater to a standstill first."""

    coast: bool = False

    def __str__(self) -> str:
        return f"{self.ship} ships oars {'and coasts' if self.coast else 'at a standstill'}"

    def plan(self, state: Game) -> Plan | Refusal:
        if (ship := state[self.ship]).oars != "out":
            return Refusal("OAR-13", "she has no oars out to ship")
        way = ship.way * self.coast
        more = [_changing_oars(state, ship), *([Later(coasting(state, ship))] if way else [])]
        return _staying(state, ship, "OAR-13", more, oars="shipped", shipped_on=state.turn, way=way)


@attrs.frozen
class Coast(ShipOrder):
    """The momentum of a galley that has just shipped oars. It just happens: nobody orders it."""

    steps: int

    @property
    def steers(self) -> Steers:
        return (0.0,) * self.steps

    def __str__(self) -> str:
        return f"{self.ship} coasts {counted(self.steps, 'unit') if self.steps else 'to rest'}"

    def plan(self, state: Game) -> Plan:
        return _going(state, self, "OAR-14", state[self.ship])


@attrs.frozen
class UnshipOars(ShipOrder):
    """Spend the turn getting the oars out, and meanwhile sail some steps or drift."""

    steers: Steers = ()

    def __str__(self) -> str:
        sails = f" and sails {in_words(self.steers)}" if self.steers else ""
        return f"{self.ship} unships oars{sails}"

    def plan(self, state: Game) -> Plan | Refusal:
        if (ship := state[self.ship]).oars != "shipped":
            return Refusal("OAR-13", "she has no shipped oars to get out")
        begun = Change(ship, oars="unshipping"), _changing_oars(state, ship)
        return _moving(state, self, "OAR-13", ship, *begun)


@attrs.frozen
class Warp(ShipOrder):
    """Turn on the spot, from rest."""

    degrees: float

    def __str__(self) -> str:
        side = "starboard" if self.degrees > 0 else "port"
        return f"{self.ship} warps {abs(self.degrees):g}° to {side}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, table = state[self.ship], state.tables.sailing
        if refusal := (
            (_GRAPPLED if ship.links else None)
            or outside("OAR-11", "her way", ship.way, most=0)
            or outside("OAR-11", "the warp", abs(self.degrees), most=table.warp_degrees, unit="°")
        ):
            return refusal
        if not has_room(state, ship, pose := ship.pose.pivot(self.degrees)):
            return Refusal("OAR-11", "she has no room to warp so far")
        if not in_irons(state, ship):
            return _staying(state, ship, "OAR-11", [], pose=pose)
        # A failure costs nothing, since she could do no more anyway.
        tried = Estimate(places=((ship.name, state.board.to_metres(pose)),))
        stuck = f"{ship.name} tries to warp, but stays in irons."
        return Plan(
            "OAR-11",
            "move",
            ship,
            always=[_acted(state, ship.name), _NO_WAY, SetsUp(ship), tried],
            roll=Hits("warp", 1, table.warps_in_irons_on),
            effect=lambda turns: [Change(ship, pose=pose)] if turns else [],
            text=lambda turns, _: f"{self}." if turns else stuck,
        )


@attrs.frozen
class Anchor(ShipOrder):
    def __str__(self) -> str:
        return f"{self.ship} anchors"

    def plan(self, state: Game) -> Plan:
        return _staying(state, state[self.ship], "OAR-14", [], anchored=True)


@attrs.frozen
class Stand(ShipOrder):
    def __str__(self) -> str:
        return f"{self.ship} lies still"

    def plan(self, state: Game) -> Plan:
        plan = _staying(state, ship := state[self.ship], "OAR-2", [])
        return attrs.evolve(plan, text=None) if ship.links else plan  # grappled, it is no news


_Move = Row | Sail | UnshipOars | Coast


@step
def turn_action(state: Game, name: str) -> Flow:
    """Ask for her Turn Action (OAR-2), or for her steps once she has rolled for fatigue (OAR-6)."""
    if (ship := state[name]).afloat:
        kind, rule = ("move", "OAR-2") if ship.effort is None else ("steer", "OAR-6")
        others = Sprint, Sail, ShipOars, UnshipOars, Warp, Anchor, Stand
        menu, accepts = state.moves(ship), (Row, *others) if kind == "move" else (Row,)
        order = yield Decision(
            ship.side, kind, menu, rule=rule, pieces=(name,), open=True, accepts=accepts
        )
        state.move(order)


def _cannot_row(state: Game, ship: Vessel, effort: int | None) -> Refusal | None:
    if ship.links or ship.oars != "out":
        return _GRAPPLED if ship.links else Refusal("OAR-2", "she has no oars out")
    if not rate(state.tables, ship):
        return Refusal("OAR-5", f"{ship.rowers} rowers are too few for her length")
    most = top_effort(state.tables, ship, ship.respite) if effort else 0
    return outside("OAR-6", "the effort", effort, least=0, most=most, unit="MA") if effort else None


def _moving(state: Game, order: _Move, rule: str, ship: Vessel, *first: Effect) -> Plan | Refusal:
    """Plan some steps, if she can pay for them and steer them (OAR-4)."""
    steers, rowed = order.steers, ship.oars == "out"
    if steers and ship.links:
        return _GRAPPLED
    if steers and in_irons(state, ship) and not ship.sweeps_out:
        return Refusal("OAR-11", "she is caught in irons, and cannot sail")
    most, steer, hard = limits(state, ship)
    if len(steers) > most:
        ma = state.allowance(ship)
        broken = "OAR-9" if ship.oars and len(steers) <= ma else "OAR-7" if rowed else "OAR-10"
        return Refusal(broken, f"with {ma:g} MA, the number of steps", len(steers), most)
    return oversteered(steers, steer, hard) or _going(state, order, rule, ship, *first)


def _going(state: Game, order: _Move, rule: str, ship: Vessel, *first: Effect) -> Plan:
    """Plan to make the steps, and resolve whatever stops them (OAR-4, OAR-15, OAR-16)."""

    def effect(_: None) -> Iterator[Effect]:
        steers, coasts = order.steers, isinstance(order, Coast)
        pose, made, met, cancelled = steps = follow(state, ship, steers, coasting=coasts)
        way = 0 if ship.astern or cancelled else made
        stepped_on = state.turn if made else ship.stepped_on
        moved = {"anchored": ship.anchored and not steers, "stepped_on": stepped_on}
        yield _acted(state, ship.name, pose=pose, way=way, sweeps_out=ship.sweeps_out, **moved)
        if made or not steers:
            part: dict[str, Any] = {"steps": made} if coasts else {"steers": steers[:made]}
            done = attrs.evolve(order, **part) if made < len(steers) else order
            yield Log("move", rule, f"{done}.", ship)
        if met:
            yield from collide(state, ship, steps)
        elif made < len(steers):
            yield Log("irons", "OAR-11", f"{ship.name} comes head to wind.", ship)
        strikes = isinstance(met, Vessel) and met.side != ship.side and not ship.astern
        if not (way or strikes):
            yield _NO_WAY
        if not (coasts or ship.links or (strikes and about_equal(cancelled[0], 0))):
            yield SetsUp(ship)

    return Plan(rule, "move", ship, always=first, effect=effect, text=None)


def _acted(state: Game, name: str, **fields: Any) -> Change:
    """End her Turn Action. Without a roll for fatigue it ends her streak too (OAR-6)."""
    ship = state[name]
    streak = 0 if ship.effort is None else ship.streak
    ended = {"pose": ship.pose, "way": 0, "sweeps_out": False, "effort": None, "astern": False}
    return Change(ship, acted_on=state.turn, streak=streak, **ended | fields)


def _staying(state: Game, ship: Vessel, rule: str, more: list[Any], **fields: Any) -> Plan:
    """Plan a Turn Action that makes no step."""

    def effect(_: None) -> list[Effect]:
        idle = () if ship.links or fields.get("way") else (_NO_WAY, SetsUp(ship))
        return [_acted(state, ship.name, **fields), *idle, *more]

    return Plan(rule, "move", ship, effect=effect)


def _changing_oars(state: Game, ship: Vessel) -> Estimate:
    """Return the worth of having oars out: two turns, or less than none if they are unmanned."""
    worth = (
        2 * _A_TURN if rate(state.tables, ship) else -_A_TURN * propulsion.sails_draw(state, ship)
    )
    gained = -worth if ship.oars == "out" else worth
    return Estimate(gain=max(gained, 0.0), risk=max(-gained, 0.0))


def coasting(state: Game, ship: Vessel) -> Coast:
    """Return the move that her way gives a galley that ships oars (OAR-14)."""
    return Coast(ship.name, int(ship.way * state.tables.sailing.coasting_share))
