"""What befalls a loser: damage, recoil, flight or capture (REN-23, REN-25, REN-35 to REN-38)."""

from __future__ import annotations

from typing import NamedTuple

from navalwar.engine import Change, Effect, Log, Lose, Status, cached
from navalwar.geometry import Pose, angle_between, at_most, more_than
from navalwar.mechanics import retreats
from navalwar.mechanics.bounds import Bound
from navalwar.mechanics.elements import placed
from navalwar.mechanics.opposed import Contest
from navalwar.mechanics.words import counted
from navalwar_renaissance.contact import contacts
from navalwar_renaissance.fleet import Craft, Game, Seaway
from navalwar_renaissance.tables import Result

_ASTERN_FIRST = (180, 90, -90, 0)
_ESCAPES = (0, 45, -45, 90, -90)
_ANY_WAY = (*_ESCAPES, 135, -135, 180)


def note_fighting(state: Game, *ships: Craft) -> None:
    """Put off the repairs of ships that shoot, are shot at or are in contact (REN-41)."""
    bound = state.recall(Bound).number
    for ship in ships:
        if ship.damage > state.tables.damage.never_below and ship.busy != bound:
            state.change(ship, busy=bound)


def by_parity(state: Game, pair: tuple[Craft, Craft]) -> bool:
    """Say whether either ship's results depend on her die being odd. A galley's do not."""
    return any(
        (row.beaten_odd, row.shot_odd, row.close_odd)
        != (row.beaten_even, row.shot_even, row.close_even)
        for row in [state.tables.results[ship.kind] for ship in pair]
    )


class Defeat(NamedTuple):
    """A roll that a ship has lost, in close combat or to gunfire."""

    loser: Craft
    winner: Craft
    close: bool
    #: The compass course that leads straight away from the winner.
    line: float

    def harm(self, state: Game, contest: Contest) -> tuple[Defeat, list[Effect], list[Result]]:
        """Read the results (REN-35). Return it with her marked, her harm, and her retreats."""
        ship, row, harm = self.loser, state.tables.results[self.loser.kind], list[Effect]()
        column = "beaten" if not contest.doubled else "close" if self.close else "shot"
        rule = "REN-44" if contest.doubled and not contest.odd and ship.kind == "Yt" else "REN-35"
        rule = "REN-36" if 2 * min(contest.totals) == max(contest.totals) else rule
        for result in (results := getattr(row, f"{column}_{'odd' if contest.odd else 'even'}")):
            if result == "mark":
                ship = ship.replace(damage=ship.damage + 1)
                text = f"{ship.name} is damaged, and has {counted(ship.damage, 'marker')}."
                harm.append(Change(ship, damage=ship.damage, busy=state.recall(Bound).number))
                harm.append(Log("damage", rule, text, self.winner, ship))
            founders = result == "founder" and ship.damage >= row.founders_at
            if result == "sunk" or founders or ship.damage >= state.tables.damage.sinks_at:
                rule = "REN-25" if (result, rule) == ("mark", "REN-35") else rule
                how = "in close combat with" if self.close else "by gunfire from"
                return self, [*harm, self._lost("sunk", rule, f" is sunk {how}")], []
            if result == "captured":
                return self, [*harm, self._captured(rule)], []
        return self._replace(loser=ship), harm, [r for r in results if r in ("recoil", "flee")]

    def retreat(self, state: Game, ways: list[Result]) -> tuple[list[Effect], float | None]:
        """Make her recoil or flee. If she does, give the winner's course after her (REN-39)."""
        (ship, winner, close, line), effects, course = self, list[Effect](), None
        for result in ways:
            flees = result == "flee" and not ship.burning  # a lit fireship never turns
            if way := _give_way(state, ship, line, flees, close):
                course, poses, told = way
                ship, gone = ship.at(poses[ship.name]), off_the_table(state, poses)
                course = course if close else winner.pose.heading_to(ship.pose)
                effects += [*placed(poses), told, *gone]
                if any(one.piece.name == ship.name for one in gone):
                    break
            elif close:
                rule, verb = ("REN-38", "flee") if flees else ("REN-23", "recoil")
                return [*effects, self._captured(rule, f" has no room to {verb}, and")], course
            else:
                effects += [Log("recoil", "REN-38", f"{ship.name} has no room to give way.", ship)]
        return effects, course

    def _captured(self, rule: str, why: str = "") -> Lose:
        by = "the fireship" if self.winner.burning else "boarders from"
        return self._lost("captured", rule, f"{why} is captured by {by}")

    def _lost(self, fate: Status, rule: str, how: str) -> Lose:
        cause = "fire" if self.winner.burning else "boarding" if self.close else "gunfire"
        text = f"{self.loser.full_name}{how} {self.winner.name}."
        return Lose(self.loser, fate, cause, rule, text, self.winner)


def off_the_table(state: Game, poses: dict[str, Pose]) -> list[Lose]:
    """Lose each ship whose centre has crossed the edge (REN-3)."""
    gone = [state[name] for name, at in poses.items() if not state.board.table.contains(at.x, at.y)]
    why = "has fled: she is driven over the edge of the table."
    return [Lose(ship, "fled", "flight", "REN-3", f"{ship.full_name} {why}") for ship in gone]


@cached
def _give_way(
    state: Game, ship: Craft, line: float, flees: bool, close: bool
) -> tuple[float, dict[str, Pose], Log] | None:
    """Recoil along her nearest axis, or flee by the first way open (REN-23, REN-37, REN-38).

    :return: Her compass course, where she and any that she pushes end, and the event.
    """
    turn = min(_ASTERN_FIRST, key=lambda t: round(angle_between(ship.pose.heading + t, line), 6))
    axis, short = (ship.pose.heading + turn) % 360, state.tables.movement.flight_stops_short

    def pushes(friend: Craft, to: Pose) -> bool:
        return turn == 180 and friend == second_line(state, ship)

    if not flees and not (back := retreats.recoil(state, ship, axis, Seaway, pushes=pushes)).kind:
        rule = "REN-37" if len(back.poses) > 1 else "REN-23"
        return axis, back.poses, Log("recoil", rule, retreats.recoil_words(ship, back), ship)
    headings = [line, *[axis + turn for turn in (_ESCAPES if flees else _ANY_WAY)]]
    may_flee = flees or not (close or ship.burning)
    if not (may_flee and (halt := retreats.flight(state, ship, headings, Seaway, short=short))):
        return None
    course, why = halt.poses[ship.name].heading, " has no room to recoil, so she" * (not flees)
    rule = "REN-38" if flees and more_than(angle_between(course, line), 0) else "REN-23"
    text = f"{ship.name}{why} turns and flees {halt.gone:.0f}p."
    return course, halt.poses, Log("flight", rule, text, ship)


@cached
def on_her_stern(state: Game, galley: Craft, friend: Craft) -> bool:
    """Say whether one galley's front covers at least half of another's stern (REN-37)."""
    fit, (ahead, abeam) = state.tables.touching, galley.pose.locate(*friend.pose.point)
    return (
        (galley.kind, friend.kind, friend.side) == ("Gy", "Gy", galley.side)
        and at_most(angle_between(galley.pose.heading, friend.pose.heading), fit.degrees)
        and at_most(abs(ahead + galley.length), fit.gap)
        and at_most(abs(abeam), galley.beam / 2)
    )


def second_line(state: Game, galley: Craft) -> Craft | None:
    """Return the free galley on a galley's stern (REN-37)."""
    reach = galley.beam / 2 + 2 * state.tables.touching.gap
    for friend in state.near(*galley.pose.advance(-galley.length).point, reach):
        if on_her_stern(state, galley, friend) and not contacts(state, friend):
            return friend
    return None
