"""What befalls a loser: damage, recoil, flight, capture, and the winner's choices after."""

from __future__ import annotations

from navalwar.engine import Decision, Flow, Pass, step
from navalwar.geometry import Pose, angle_between
from navalwar.mechanics import retreats
from navalwar.mechanics.bounds import Bound
from navalwar_renaissance.contact import (
    Grapple,
    Held,
    Prizes,
    cast_off,
    keep_prizes,
    second_line,
    send_away,
)
from navalwar_renaissance.fleet import Craft, Game
from navalwar_renaissance.movement import Seaway, lose_if_off_table, plan
from navalwar_renaissance.orders import FollowUp, Hold

_ASTERN_FIRST = (180, 90, -90, 0)
_ESCAPES = (0, 45, -45, 90, -90)


def note_fighting(state: Game, *ships: Craft) -> None:
    """Put off the repairs of ships that shoot, are shot at or are in contact (REN-25)."""
    bound = state.recall(Bound).number
    for ship in ships:
        if ship.damage > state.tables.damage.never_below and ship.busy != bound:
            state.change(ship, busy=bound)


def away(loser: Craft, line: float) -> float:
    """Return the compass course, along one of her own axes, that is nearest a line (REN-23)."""
    courses = [(loser.pose.heading + turn) % 360 for turn in _ASTERN_FIRST]
    return min(courses, key=lambda course: round(angle_between(course, line), 6))


def suffer(
    state: Game,
    loser: Craft,
    winner: Craft,
    die: int,
    *,
    doubled: bool,
    grapple: Grapple | None = None,
) -> None:
    """Apply the table of results (REN-22).

    :param grapple: In close combat, the loser's contact with the winner.
    """
    row, close, name = state.tables.results[loser.kind], grapple is not None, loser.name
    ours, theirs = (grapple.ours, grapple.theirs) if grapple else (loser.pose, winner.pose)
    cause = "fire" if winner.burning else "boarding" if close else "gunfire"
    for effect in row.effects(doubled=doubled, close=close, odd=die % 2 == 1):
        if effect == "mark":
            marks = state[name].damage + 1
            loser = state.change(name, damage=marks, busy=state.recall(Bound).number)
            text = f"{name} is damaged, and has {marks} marker{'s' * (marks > 1)}."
            state.log("damage", "REN-25", text, piece=winner, target=loser)
        founders = effect == "founder" and loser.damage >= row.founders_at
        if effect == "sunk" or founders or loser.damage >= state.tables.damage.sinks_at:
            state.lose(name, "sunk", cause, "REN-25", f"{name} sinks.", by=winner)
        elif effect == "captured":
            _capture(state, loser, winner, "")
        elif effect in ("recoil", "flee"):
            course = away(loser, theirs.heading_to(ours))
            _give_way(state, state[name], winner, course, flees=effect == "flee", close=close)
        if not state[name].afloat:
            break
    cast_off(state)


def _give_way(
    state: Game, loser: Craft, winner: Craft, course: float, *, flees: bool, close: bool
) -> None:
    """Recoil or flee. In close combat, a ship that cannot is taken (REN-23)."""
    went, why = None, "" if flees else " has no room to recoil, so she"
    if not flees or loser.burning:
        went = _recoil(state, loser, course)
        flees = went is None and not close
    if flees and not loser.burning:
        went = _flee(state, loser, course, why)
    if close and went is None:
        _capture(state, loser, winner, " has no room to give way, and")
    elif went is None:
        state.log("recoil", "REN-23", f"{loser.name} has no room to give way.", piece=loser)
    elif close and went is not None:
        state.then(follow_up(winner.name, went))


def _recoil(state: Game, loser: Craft, course: float) -> float | None:
    astern = angle_between(course, loser.pose.heading) > 135

    def pushes(friend: Craft, to: Pose) -> bool:
        return astern and friend == second_line(state, loser)

    halt = retreats.recoil(state, loser, course, Seaway, pushes=pushes)
    if halt.kind:
        return None
    moved = [state.change(name, pose=pose) for name, pose in halt.poses.items()]
    pushed = "".join(f", pushing back {name}" for name in halt.poses if name != loser.name)
    state.log("recoil", "REN-23", f"{loser.name} recoils{pushed}.", piece=loser)
    for ship in moved:
        lose_if_off_table(state, ship)
    return course


def _flee(state: Game, loser: Craft, course: float, why: str) -> float | None:
    headings, short = [course + turn for turn in _ESCAPES], state.tables.movement.flight_stops_short
    if (halt := retreats.flight(state, loser, headings, Seaway, short=short)) is None:
        return None
    loser = state.change(loser, pose=halt.poses[loser.name])
    text = f"{loser.name}{why} turns and flees {halt.gone:.0f}p."
    state.log("flight", "REN-23", text, piece=loser)
    lose_if_off_table(state, loser)
    return loser.pose.heading


def _capture(state: Game, loser: Craft, winner: Craft, why: str) -> None:
    """Take a prize, unless fire makes an end of her (REN-25, REN-26)."""
    if winner.burning:
        text = f"{loser.name}{why} is burnt by {winner.name}."
        state.lose(loser, "burnt", "fire", "REN-26", text, by=winner)
    elif loser.burning:
        text = f"{loser.name}{why} is towed clear by {winner.name}, to burn out."
        state.lose(loser, "burnt", "boarding", "REN-26", text, by=winner)
    else:
        text = f"{loser.name}{why} is taken by {winner.name}."
        state.lose(loser, "captured", "boarding", "REN-25", text, by=winner)
        state.then(take_prize(winner.name, loser.name))


@step
def take_prize(state: Game, name: str, prize: str) -> Flow:
    """Send a prize to the rear, or hold her if she lies alongside."""
    captor, send = state[name], Pass(f"send {prize} to the rear")
    alongside = captor.hull.touches(state[prize].hull, state.tables.touching.gap)
    menu = [send, Hold(name, prize)] if alongside else [send]
    if (yield Decision(captor.side, "prize", menu, rule="REN-25", pieces=(name,))) == send:
        send_away(state, prize)
    else:
        held = Held(prize, name, state.recall(Bound).number)
        keep_prizes(state, (*state.recall(Prizes).held, held))
        text = f"{name} holds {prize}, to board across her."
        state.log("prize", "REN-25", text, piece=captor, target=state[prize])


@step
def follow_up(state: Game, name: str, course: float) -> Flow:
    """A winner may follow the loser, and a lit fireship must (REN-24)."""
    ship, follow = state[name], FollowUp(name, course)
    if ship.pose.distance_to(plan(state, follow).poses[name]) > state.tables.touching.gap:
        menu = [follow] if ship.burning else [follow, Pass("let her go")]
        if (yield Decision(ship.side, "follow up", menu, rule="REN-24", pieces=(name,))) == follow:
            state.move(follow)
