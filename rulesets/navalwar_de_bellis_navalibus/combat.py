"""Close combat: the modifiers, the roll, and recoil, flight and pursuit (DBN-22 to DBN-26)."""

from __future__ import annotations

import attrs

from navalwar import hookimpl
from navalwar.engine import Change, Do, Effect, Later, Log, Modifier, Plan, Refusal, Roll, cached
from navalwar.geometry import TERRAIN_KINDS, Pose, Side, angle_between, at_most
from navalwar.mechanics import retreats
from navalwar.mechanics.elements import in_open_sea, layout, placed
from navalwar.mechanics.opposed import Combat, Contest, Opposed, named_modifiers
from navalwar.mechanics.waters import Halt
from navalwar_de_bellis_navalibus.damage import loss, meet_shore
from navalwar_de_bellis_navalibus.fleet import Game, Obstacles, Vessel

EDGE_NAMES = {"bow": "front", "port": "port flank", "starboard": "starboard flank", "stern": "rear"}


@attrs.frozen
class Pressure:
    """What besets an element in a combat: the ``detail`` of its roll."""

    overlapped: tuple[str, ...] = ()
    #: The edges on which it is attacked, other than its front.
    attacked: tuple[Side, ...] = ()


@attrs.frozen
class Fight(Combat):
    """Resolve one close combat. The active side's element rolls first (DBN-22)."""

    element: str
    enemy: str

    def __str__(self) -> str:
        return f"{self.element} fights {self.enemy}"

    def plan(self, state: Game) -> Plan | Refusal:
        ours, theirs, now = state[self.element], state[self.enemy], layout(state)
        afloat = ours.afloat and theirs.afloat
        if not afloat or not (now.position(ours, theirs) or now.position(theirs, ours)):
            return Refusal("DBN-2", "neither is lined up against the other")
        factors = state.tables.types[ours.type].factor, state.tables.types[theirs.type].factor

        def beset() -> tuple[Pressure, Pressure]:
            return _pressure(state, ours, theirs), _pressure(state, theirs, ours)

        def effect(contest: Contest) -> list[Effect]:
            if contest.loser is None:
                return []
            loser, winner = (theirs, ours) if contest.loser else (ours, theirs)
            return _defeat(state, loser, winner, contest.doubled) + _pursuits(state, loser, winner)

        def text(contest: Contest, roll: Opposed) -> str:
            return f"{self}, {roll.words(contest)}{': a stand-off' * (contest.loser is None)}."

        roll = Opposed("combat", 1, factors, beset)
        return Plan("DBN-23", "melee", ours, theirs, roll=roll, effect=effect, text=text)


@cached
def _pressure(state: Game, vessel: Vessel, opponent: Vessel) -> Pressure:
    now = layout(state)
    attacked = tuple(sorted([edge for _, edge in now.attackers(vessel) if edge != "bow"]))
    overlaps = now.overlaps(vessel, opponent)
    return Pressure(tuple([side for side in overlaps if side not in attacked]), attacked)


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    """Give the modifiers to a combat, shooting, dousing or bank roll."""
    vessel, enemy = roll.piece, roll.against
    table, shooting = state.tables.modifiers, state.tables.shooting
    if not isinstance(vessel, Vessel) or roll.kind == "pips":
        return []
    if roll.kind == "dousing":
        return named_modifiers({"flagship": shooting.flagship_dousing * vessel.admiral})
    at_boats = roll.kind == "shooting" and isinstance(enemy, Vessel) and enemy.type == "B"
    values = {"burnt": table.burnt * vessel.burnt, "at boats": shooting.at_boats * at_boats}
    if isinstance(beset := roll.detail, Pressure):
        values["flagship"] = table.flagship * vessel.admiral
        values |= {f"overlapped to {side}": table.each_flank for side in beset.overlapped}
        for edge in beset.attacked:
            value = table.rear if edge == "stern" else table.each_flank
            values[f"attacked in {EDGE_NAMES[edge]}"] = value
    return named_modifiers(values)


def _defeat(state: Game, loser: Vessel, winner: Vessel, doubled: bool) -> list[Effect]:
    """Read the table of results (DBN-23). A loser that cannot recoil is destroyed (DBN-24)."""
    row, types = state.tables.results[loser.type], state.tables.types
    rammed = winner.galley and layout(state).position(winner, loser) not in ("bow", None)
    cause, how = ("ram", "by ramming") if rammed else ("melee", "in close combat")
    if winner.type not in row.flees_from if doubled else winner.type in row.destroyed_by:
        prey = f"as {types[winner.type].name} do to beaten {types[loser.type].name}"
        why = "doubling its total" if doubled else prey
        text = f"{winner.name} sinks {loser.name} {how}, {why}."
        return [loss(loser, "sunk", cause, "DBN-23", text, winner)]
    held = [f"attacked in the {EDGE_NAMES[e]}" for e in _pressure(state, loser, winner).attacked]
    if held or loser.stuck or not (halt := _way_back(state, loser)):
        why = "stuck fast" if loser.stuck else held[0] if held else "blocked astern"
        text = f"{loser.name}, {why}, cannot recoil, and {winner.name} sinks it {how}."
        return [loss(loser, "sunk", cause, "DBN-24", text, winner)]
    rule, text = "DBN-36" if len(halt.poses) > 1 else "DBN-24", retreats.recoil_words(loser, halt)
    if halt.met:
        rule, text = "DBN-15", f"{loser.name} recoils through {halt.met}."
    after, to = list[Effect](), halt.poses[loser.name]
    if doubled or not in_open_sea(state, to, loser.length + loser.beam):
        after = meet_shore(state, loser := loser.at(to))
    if doubled and not after:
        with state.supposing(*[state[name].at(pose) for name, pose in halt.poses.items()]):
            after = _flight(state, loser)
    return [*placed(halt.poses), Log("recoil", rule, text, loser), *after]


@cached
def _way_back(state: Game, loser: Vessel) -> Halt | None:
    """Find where a loser recoils to, or None if other bases leave it no room (DBN-24).

    The halt's ``met`` names any element that it passes through.
    """
    sea, gap, astern = state.board.table, state.tables.touching.gap, loser.pose.heading + 180

    def pushes(friend: Vessel, to: Pose) -> bool:
        apart = angle_between(friend.pose.heading, loser.pose.heading)
        bases = friend.hull, friend.hull.at(to)
        return (
            friend.type == "B"
            and at_most(apart, state.tables.movement.passing_degrees)
            and all(sea.holds(b, gap) and not sea.touches(b, TERRAIN_KINDS, gap) for b in bases)
        )

    halt = retreats.recoil(state, loser, astern, pushes=pushes)
    if halt.met is None:
        return halt
    other = state[halt.met]
    beyond = -loser.pose.locate(*other.pose.point)[0] + (other.length + loser.length) / 2
    way = Obstacles(state, [loser], beyond + loser.beam, edge=False)
    for paces in (beyond, beyond + loser.beam / 10):  # one that is a little askew needs more room
        through = way.run(way.start, paces, course=astern)
        if through.kind is None:
            return through._replace(met=other.name)
    return None


def _flight(state: Game, loser: Vessel) -> list[Effect]:
    """Turn about and run (DBN-25)."""
    about, short = loser.pose.pivot(180), state.tables.movement.flight_stops_short
    halt = retreats.flight(state, loser, [about.heading], Obstacles, short=short)
    loser = loser.at(halt.poses[loser.name] if halt else about)
    text = f"{loser.name} turns and flees {halt.gone if halt else 0:.0f}p."
    told = Log("flight", "DBN-25", text, loser)
    return [Change(loser, pose=loser.pose), told, *meet_shore(state, loser)]


@cached
def _pursuits(state: Game, loser: Vessel, winner: Vessel) -> list[Effect]:
    """Every victorious galley presses on by its depth, whatever lies ahead (DBN-26)."""
    others = [one for one, _ in layout(state).attackers(loser) if one.name != winner.name]
    effects: list[Effect] = []
    for victor in (winner, *others):
        if victor.galley and not victor.stuck:
            effects.append(Do(_pursue, victor))
            if in_open_sea(state, victor.pose, 2 * victor.length + victor.beam):
                continue
            ahead = victor.at(victor.pose.advance(victor.length))
            if state.board.table.holds(ahead.hull) and (shore := meet_shore(state, ahead)):
                effects.append(Later(Plan("DBN-26", "pursuit", victor, always=shore)))
    return effects


def _pursue(state: Game, winner: Vessel) -> None:
    halt = retreats.pursuit(state, winner, winner.length, winner.pose.heading)
    if halt.gone:
        winner = state.change(winner, pose=halt.poses[winner.name])
        state.log("pursuit", "DBN-26", f"{winner.name} pursues.", piece=winner)
        state.apply(*meet_shore(state, winner))
