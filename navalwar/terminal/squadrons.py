"""Standing orders as a person types and reads them, in his game's own unit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import dropwhile

import attrs
from rich.text import Text

from navalwar.captains import PLANS, Bridge, Fleet, Force, engage, escort, hold, leave, steer
from navalwar.captains.turn_orders import is_done
from navalwar.display.drawing import plan_words
from navalwar.display.figures import Mistyped
from navalwar.errors import NavalwarError, did_you_mean
from navalwar.scenario import StandingOrder, Trigger
from navalwar.scenario.missions import Edge
from navalwar.terminal.map import arrow, distance_words, few, named, place_words
from navalwar.terminal.officers import KEPT, PLAN
from navalwar.wind.compass import parse_direction

VERBS = ("hold", "steer", "engage", "escort", "leave", "free")
_VERB = rf"(?:{'|'.join(VERBS)})(?:\s|$)"
_NUMBER = r"-?(?:\d{1,9}\.?\d*|\.\d+)"
_EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")
_SLOWLY = 0.5


def is_standing_order(line: str) -> bool:
    """Say whether a line gives standing orders, with or without a squadron's name before them."""
    return bool(re.search(rf"(^|:\s*){_VERB}", line, re.I))


class Squadrons:
    """One side's squadrons at one decision."""

    def __init__(self, bridge: Bridge, letters: Mapping[str, str]) -> None:
        self._bridge, self._letters, self._fleet = bridge, letters, Fleet(bridge)
        self._board = bridge.board
        self._side = next(side for side in bridge.scenario.sides if side.name == bridge.side)
        self._pieces = {piece.name: piece for piece in bridge.pieces}
        expected = {s for p in self._pieces.values() if p.status == "expected" for s in p.ships}
        self._late = [q for q in self._side.squadrons if q.ships[0].name in expected]
        self._own = [*self._fleet.forces, *(squadron.name for squadron in self._late)]

    # Typing

    def order(self, line: str) -> None:
        """Obey a line such as ``Van: steer NE 12 then engage``. With no name, all squadrons do."""
        found = re.fullmatch(rf"(?:(.*?):\s*)??({_VERB}.*)", line, re.I | re.S)
        assert found
        whom, typed = found[1] or "", found[2]
        forces = self._fleet.forces
        if whom.strip():
            names = [_called(whom, self._own, "squadron")]
        else:
            names = [n for n, force in forces.items() if not all(p.fixed for p in force.pieces)]
        parts = re.split(rf",?\s+then\s+(?={_VERB})", typed, flags=re.I)
        for name in names:
            free = typed.strip().lower() == "free"
            orders = [] if free else [self._read(part, forces.get(name)) for part in parts]
            if names[1:] and any(o.do == "escort" and o.target == name for o in orders):
                continue
            self._fleet.order(name, *orders)

    def detach(self, typed: str) -> None:
        """Make a squadron of some pieces, from words such as ``A B C as Van``."""
        found = re.fullmatch(r"(.+)\s+as\s+([^:]{1,40})", typed, re.I)
        if not found:
            raise Mistyped("Give pieces and a short name for them, as in: detach A B C as Van")
        if not (pieces := named(found[1], self._letters)):
            raise Mistyped(f'No piece "{found[1]}". "ships" lists their letters and names.')
        for piece in map(self._pieces.__getitem__, pieces):
            if piece.side != self._side.name or piece.status != "afloat":
                raise Mistyped(f"{piece.name} is not yours to detach. Letter case matters.")
        name = " ".join(found[2].split())
        name = next((own for own in self._own if own.casefold() == name.casefold()), name)
        # It goes on as it was going, and having orders of its own keeps a plan from regrouping it.
        forces = self._fleet.forces
        was = forces.get(name) or next(f for f in forces.values() if pieces[0] in f.names)
        self._fleet.detach(name, pieces, *(self._written(was) or was.orders or [engage()]))

    def _read(self, typed: str, force: Force | None) -> StandingOrder:
        typed, *until = re.split(r"\s+until\b\s*", " ".join(typed.split()), maxsplit=1, flags=re.I)
        verb, _, rest = typed.partition(" ")
        match verb.lower(), rest:
            case "hold", "":
                order = hold()
            case "steer", _:
                order = steer(*self._point(re.sub(r"^(for|to) ", "", rest, flags=re.I), force))
            case "engage", _:
                order = self._attack(rest)
            case "escort", _ if rest:
                order = escort(self._target(rest, enemy=False))
            case "leave", _ if rest:
                edge = _called(re.sub(r"^by (the )?", "", rest, flags=re.I), _EDGES, "edge")
                order = leave(_EDGES[_EDGES.index(edge)])
            case "escort" | "leave", _:
                raise Mistyped('Say whom to escort, or by which edge to leave: "leave west".')
            case _:
                raise Mistyped(f'Type "{verb}" alone, or with "until" or "then" after a hold.')
        return attrs.evolve(order, until=self._trigger(until[0])) if until else order

    def _attack(self, typed: str) -> StandingOrder:
        typed, slowly = re.subn(r"(^| )slowly$", "", typed, flags=re.I)
        metres = None
        if found := re.fullmatch(rf"(?:(.*) )?at ({_NUMBER})(?: \w+)?", typed, re.I):
            typed, metres = found[1] or "", self._metres(found[2])
        target = self._target(typed, enemy=True) if typed else None
        return engage(target, range=metres, pace=_SLOWLY if slowly else 1.0)

    def _target(self, typed: str, *, enemy: bool) -> str:
        side, whose = self._side.name, "enemy" if enemy else "friendly"
        afloat = (piece for piece in self._pieces.values() if piece.status == "afloat")
        pieces = [piece.name for piece in afloat if (piece.side != side) == enemy]
        if len(names := named(typed, self._letters)) == 1:
            if names[0] not in pieces:
                raise Mistyped(f"{names[0]} is no {whose} piece in action. Letter case matters.")
            return names[0]
        squadrons = list(self._fleet.enemies if enemy else self._fleet.forces)
        return _called(typed, squadrons, f"{whose} squadron or piece", also=pieces)

    def _point(self, typed: str, force: Force | None) -> tuple[float, float]:
        board, hexes = self._board, self._board.hexes
        if names := named(typed, self._letters)[:1]:
            return self._pieces[names[0]].pose.point
        try:
            if force and (found := re.fullmatch(rf"([a-z -]+) ({_NUMBER})(?: \w+)?", typed, re.I)):
                point = force.centre.slide(self._metres(found[2]), parse_direction(found[1])).point
            elif hexes and typed:
                point = hexes.centre(hexes.parse(typed.upper()))
            elif found := re.fullmatch(rf"(?:x )?({_NUMBER})[ ,]+(?:y )?({_NUMBER})", typed, re.I):
                point = (
                    float(found[1]) * board.metres_per_unit,
                    float(found[2]) * board.metres_per_unit,
                )
            else:
                raise Mistyped("Give a place.")
        except NavalwarError as error:
            place = "a hex's label" if hexes else "X Y"
            ways = f"{place}, a piece's letters, or a way and a distance such as NE 10"
            raise Mistyped(f"{str(error).rstrip('.')}. Steer for {ways}.") from error
        if not board.sea.contains(*point):
            raise Mistyped(f'"{typed}" is off the table. To sail off it, use "leave".')
        if "land" in board.sea.kinds_at(*point):
            raise Mistyped(f'"{typed}" is on land.')
        return point

    def _trigger(self, typed: str) -> Trigger:
        if typed.lower() == "contact":
            return Trigger(contact=True)
        if found := re.fullmatch(r"turn (\d{1,6})", typed, re.I):
            if int(found[1]) <= self._bridge.turn:
                raise Mistyped(f"It is turn {self._bridge.turn} already.")
            return Trigger(turn=int(found[1]))
        if found := re.fullmatch(rf"within ({_NUMBER})(?: \w+)?", typed, re.I):
            return Trigger(enemy_within=self._metres(found[1]))
        raise Mistyped('Say "until contact", "until turn 5" or "until within 10".')

    def _metres(self, typed: str) -> float:
        if float(typed) <= 0:
            raise Mistyped(f"A distance must be more than 0, not {typed}.")
        return float(typed) * self._board.metres_per_unit

    # Reading

    def lines(self) -> Iterator[Text]:
        """Yield the side's plan, and each squadron with its orders."""
        bridge, fleet = self._bridge, self._fleet
        yield Text(
            f"Turn {bridge.turn} of {bridge.turn_limit}. {bridge.side}: {self._plan()}", "bold"
        )
        for name, force in fleet.forces.items():
            orders = ", then ".join(map(self._words, self._written(force) or self._to_come(force)))
            if all(one.fixed for one in force.pieces):
                orders = "stands fast"
            elif self._written(force):
                orders += ", by the scenario"
            elif force in fleet.free or not orders:
                orders = f"{orders}, by the plan" if orders else "follows the plan"
            yield Text.assemble(f"  {name} ({self._whereabouts(force)}): ", (orders, "bold"))
        yield from (Text(f"  {q.name}: arrives at {q.arrives}") for q in self._late)
        if kept := bridge.recall(KEPT):
            yield Text(f"  You decide yourself: {', '.join(kept)}")

    def situation(self) -> Iterator[Text]:
        """Yield the enemy's squadrons, and every side's objectives."""
        bridge, fleet = self._bridge, self._fleet
        for name, force in fleet.enemies.items():
            yield Text(f"  Enemy: {name} ({self._whereabouts(force, fleet.forces.values())})")
        for aim in (aim for side in bridge.scenario.sides for aim in side.objectives):
            yield Text(f"  Objective of {aim} ({bridge.mission.standing(aim)})")

    def _to_come(self, force: Force) -> Iterator[StandingOrder]:
        """Yield a force's orders, less those that are done, which go when it next moves."""
        return dropwhile(lambda order: is_done(self._fleet, force, order), force.orders)

    def _written(self, force: Force) -> tuple[StandingOrder, ...]:
        """Return the scenario's remaining orders for a force, if those are what it follows."""
        written = (
            self._bridge.mission.orders_left(q)
            for q in self._side.squadrons
            if q.name == force.name
        )
        left = next(written, ())
        return left if left and force.orders and force.orders[0] is left[0] else ()

    def _plan(self) -> str:
        given, now = self._bridge.recall(PLAN), self._bridge.recall("plan", ("",))[0]
        if not given:
            return f"your officers' plan is to {plan_words(now)}." if now else "no plan yet."
        if now and now != given:
            return f"your plan brought no battle, so your officers {plan_words(now)}."
        return f"your plan is to {plan_words(given)}."

    def _whereabouts(self, force: Force, others: Iterable[Force] = ()) -> str:
        flags = {self._bridge.scenario.ship(one.piece.ships[0]).flag for one in force.pieces}
        facts = [
            *sorted(flags - {force.pieces[0].piece.side}),
            few([self._letters[name] for name in force.names]),
            f"{arrow(force.centre.heading)} {place_words(self._board, *force.centre.point)}",
        ]
        if ours := min(others, key=force.gap_to, default=None):
            theirs = force.nearest(ours.centre).pose
            facts.append(f"{distance_words(self._board, ours.nearest(theirs).pose, theirs)} off")
        return "; ".join(facts)

    def _words(self, order: StandingOrder) -> str:
        """Return an order's words, with the game's own measures in place of metres."""

        def measured(metres: float) -> str:
            return f"{round(metres / self._board.metres_per_unit, 1):g} {self._board.unit}"

        words = [str(attrs.evolve(order, to=None, range=None, until=None))]
        if order.to:
            words.append(f"for {place_words(self._board, *order.to)}")
        if order.range:
            words.append(f"at {measured(order.range)}")
        if until := order.until:
            within = until.enemy_within and f"an enemy is within {measured(until.enemy_within)}"
            words.append(f"until {within or until}")
        return " ".join(words)


def plan_called(typed: str) -> str | None:
    """Return the name of the plan that was typed, or None for the officers' own."""
    name = _called(typed, [*PLANS, "any"], "plan")
    return None if name == "any" else name


def plans() -> Iterator[Text]:
    """Yield a line for each plan of battle."""
    for name, plan in PLANS.items():
        yield Text(f"  plan {name:<9}{(plan.__doc__ or plan_words(name)).splitlines()[0]}")
    yield Text(f"  plan {'any':<9}Your officers choose.")


def _called(typed: str, names: Collection[str], what: str, also: Collection[str] = ()) -> str:
    """Return the name that was typed, in any letter case and perhaps cut short."""
    wanted = " ".join(typed.casefold().split())
    found = [name for name in names if name.casefold() == wanted]
    for some in (names, also):
        found = found or [name for name in some if name.casefold().startswith(wanted)]
    if not found:
        raise Mistyped(f'No {what} "{typed}". {did_you_mean(typed, [*names, *also])}')
    if found[1:]:
        raise Mistyped(
            f'"{typed}" could be {" or ".join(found[:4])}{", and so on" * bool(found[4:])}.'
        )
    return found[0]
