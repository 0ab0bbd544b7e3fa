"""Moving a ship, a column or a group (REN-2, REN-3, REN-12 to REN-15, REN-26, REN-46)."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

import attrs

from navalwar.engine import Change, Effect, Estimate, Later, Order, Plan, Refusal, cached, outside
from navalwar.geometry import (
    Pose,
    Track,
    about_equal,
    less_than,
    sweep,
    sweep_disc,
    turn_between,
)
from navalwar.mechanics.elements import named
from navalwar.mechanics.groups import front_to_back, groups, links, port_to_starboard
from navalwar.mechanics.pips import Stay
from navalwar.mechanics.prospects import crowding
from navalwar.mechanics.waters import wheel_radius
from navalwar.mechanics.words import turn_words
from navalwar_renaissance.allowances import Legs, handling, seaway
from navalwar_renaissance.combat import arrival, pair_off, running_aboard
from navalwar_renaissance.contact import contacts
from navalwar_renaissance.damage import on_her_stern
from navalwar_renaissance.fleet import Craft, Game, Seaway
from navalwar_renaissance.gunnery import nearest_shot

#: Straight runs, each with the pivot that ends it.
Route = Sequence[tuple[float, float]]
# What no rule puts a price on: an order that moves nothing, and the way that a sail needs to turn.
_WASTED, _LOST_WAY = 0.005, 0.05


@cached
def _neighbourhood(state: Game, group: Sequence[Craft]) -> Seaway:
    return Seaway(state, group, handling(state, group).paces + 3 * group[0].length)


def _room_left(state: Game, poses: dict[str, Pose]) -> Estimate:
    """Judge a move by the room to recoil that it leaves to friends who are near the enemy."""
    group = [state[name] for name in poses]
    moved, way = [ship.at(poses[ship.name]) for ship in group], _neighbourhood(state, group)
    return crowding(way, moved, handling(state, group).paces, partial(on_her_stern, state))


def moving(
    state: Game, rule: str, poses: dict[str, Pose], *first: Change, did: str | None = None
) -> Plan:
    """Plan a move whose end is known. Its event is about the first ship."""
    ship = state[next(iter(poses))]
    start, end, s = ship.pose, poses[ship.name], "s" * (len(poses) == 1)

    def effect(_: None) -> Iterator[Effect]:
        room = _room_left(state, poses)
        yield from (*first, *arrival(state, poses, nearest_shot), room)
        if all(about_equal(state[name].pose.distance_to(at), 0) for name, at in poses.items()):
            sails = sum([state[name].drive == "sail" for name in poses])
            yield Estimate(risk=_WASTED + _LOST_WAY * sails)

    def text(*_: object) -> str:
        verb = "blazes on for" if ship.burning else ship.drive.replace("oar", "row") + s
        words = f"lie{s} still" if (paces := start.distance_to(end)) < 1 else f"{verb} {paces:.0f}p"
        if not about_equal(turn_between(start.heading, end.heading), 0):
            turned = f"come{s} round to heading {round(end.heading) % 360}"
            words = turned if paces < 1 else f"{words} and {turned}"
        return f"{named([*poses])} {did or words}{running_aboard(state, poses)}"

    return Plan(rule, "move", ship, effect=effect, text=text)


@attrs.frozen
class Steer(Order):
    """Move one ship by legs (REN-11), or a column that is listed from its head (REN-12)."""

    ships: tuple[str, ...]
    legs: Legs

    def __str__(self) -> str:
        ships = named(self.ships)
        legs = [f"{p:.0f}p {f'turning {turn_words(t)}' if t else 'ahead'}" for p, t in self.legs]
        course = f"take {ships}{' in column' * (len(self.ships) > 1)} {', then '.join(legs)}"
        return course if legs else f"heave {ships} to"

    def plan(self, state: Game) -> Plan | Refusal:
        column = [state[name] for name in self.ships]
        head = column[0]
        if len(column) == 1 and contacts(state, head):
            return Refusal("REN-15", f"{head.name} is in contact, and cannot move")
        if refusal := handling(state, column).refusal(self.legs):
            return refusal
        way = seaway(state, column)
        end, made = _travel(way, head, _route(self.legs), presses_on=True)
        poses, changes = {head.name: end}, []
        if len(column) > 1:
            if not (wakes := _follow(way, column, made)):
                return Refusal("REN-12", f"the others are not in that order behind {head.name}")
            poses = {name: wake.head for name, wake in wakes.items()}
            changes = [Change(name, wake=wake) for name, wake in wakes.items()]
            changes += [Change(name, follows=leader) for leader, name in pairwise(self.ships)]
        elif way.collision(head.name, end) and (clear := _warped(way, head, end.heading)):
            did = f"warps clear and comes round to heading {round(end.heading) % 360}"
            return moving(state, "REN-46", {head.name: clear}, did=did)
        for name, pose in poses.items():
            if other := way.collision(name, pose):
                return Refusal("REN-2", f"{name} would end on top of {other}")
        rule = "REN-12" if changes else _deciding_rule(way, head, self.legs, end)
        return moving(state, rule, poses, *changes)


def _warped(way: Seaway, ship: Craft, heading: float) -> Pose | None:
    """Return the nearest place where a sailing ship that is brought up can turn (REN-46)."""
    if ship.drive != "sail" or ship.burning or not less_than(way.run(way.start, 1.0).gone, 1.0):
        return None
    side = math.copysign(90, turn_between(ship.pose.heading, heading))
    for eighths, bearing in product(range(1, 5), (180, side, -side)):
        paces = ship.length * eighths / 8
        halt = way.run(way.start, paces, course=ship.pose.heading + bearing)
        there = Pose(*halt.poses[ship.name].point, heading)
        if about_equal(halt.gone, paces) and way.fits(ship.name, there):
            return there
    return None


def _deciding_rule(way: Seaway, ship: Craft, legs: Legs, end: Pose) -> str:
    """Return the rule that says where one ship's move ends."""
    if any(turn for _, turn in legs):
        rowed = "REN-11" if ship.kind == "Gy" else "REN-30"
        return {"sail": "REN-11", "steam": "REN-31", "oar": rowed}[ship.drive]
    if less_than(ship.pose.distance_to(end), paces := sum([paces for paces, _ in legs])):
        return "REN-2" if way.run(way.start, paces).met else "REN-3"
    stands_on = ship.must_move and about_equal(paces, way.state.allowance(ship))
    return "REN-26" if ship.burning else "REN-14" if stands_on else "REN-10"


def _route(legs: Legs) -> Route:
    """Join legs into straight runs, each with the pivot that ends it."""
    route, run = [], 0.0
    for paces, turn in legs:
        if turn:
            route.append((run + paces / 2, turn))
        run = paces / 2 if turn else run + paces
    return [*route, (run, 0.0)]


def _travel(way: Seaway, ship: Craft, route: Route, *, presses_on: bool) -> tuple[Pose, Route]:
    """Take a ship along a route, and return her pose and as much of it as she made (REN-2).

    :param presses_on: Whether she goes on with her route after a friend or terrain checks her.
    """
    name, here, made = ship.name, ship.pose, list[tuple[float, float]]()
    if not any(turn for _, turn in route):
        halt = way.run({name: here}, sum([paces for paces, _ in route]))
        return halt.poses[name], [(halt.gone, 0.0)]
    enemies = {enemy.name: enemy.hull for enemy in way.enemies}
    rest = {key: hull for key, hull in way.solid(name).items() if key not in enemies}
    for paces, turn in route:
        friend = rest and sweep_disc(here, ship.beam / 2, paces, rest, allowance=way.gap)
        shore = way.sea and way.shore(name, here, paces, here.heading)
        gone = min(paces, friend.distance if friend else paces, shore.distance if shore else paces)
        met = enemies and sweep(way.base(name, here), gone, enemies, allowance=way.gap)
        here = here.advance(gone := met.distance if met else gone)
        if met or (gone < paces and not presses_on):
            return here, [*made, (gone, 0.0)]
        made.append((gone, turn))
        here = here.pivot(turn) if turn else here
    return here, made


def behind(state: Game, track: Track, ship: Craft) -> float:
    """Return how far behind the head of a track a ship is, or 0 if she is not on it."""
    fit = state.tables.touching
    return track.distance_behind(ship.pose, within=fit.corners, degrees=fit.degrees) or 0.0


def stations(state: Game, column: Sequence[Craft]) -> tuple[Track, list[float]] | None:
    """Return the first ship's track and how far behind her each is, if they follow in order."""
    for track in filter(None, (column[0].track, Track([column[0].pose]))):
        backs = [0.0, *[behind(state, track, ship) for ship in column[1:]]]
        if all(nearer < farther for nearer, farther in pairwise(backs)):
            return track, backs
    return None


def _follow(way: Seaway, column: Sequence[Craft], route: Route) -> dict[str, Track] | None:
    """Take a column along its leader's route until any of it is stopped, and give their wakes."""
    if (found := stations(way.state, column)) is None:
        return None
    track, backs = found
    for paces, turn in route:
        track = track.advance(paces).pivot(turn)
    made = gone = sum([paces for paces, _ in route])
    for ship, back in zip(column[1:], backs[1:], strict=True):
        _, followed = _travel(way, ship, track.route(back + made, gone), presses_on=False)
        gone = min(gone, sum([paces for paces, _ in followed]))
    length, places = backs[-1] + 2 * column[0].length, zip(column, backs, strict=True)
    return {ship.name: track.until(back + made - gone).trimmed(length) for ship, back in places}


def standing_on(state: Game, ship: Craft) -> Steer:
    """Return the move that she makes if she must, and has no order (REN-14)."""
    return Steer((ship.name,), ((state.allowance(ship), 0.0),))


@attrs.frozen
class NoOrder(Stay):
    """Give no order after all: galleys and galleasses rest, and others go straight on (REN-14)."""

    preview = Order.preview

    def plan(self, state: Game) -> Plan:
        ships, poses = [state[name] for name in self.elements], dict[str, Pose]()
        for ship in ships:
            goes, way = ship.must_move and not contacts(state, ship), seaway(state, [ship])
            poses |= way.run(way.start, state.allowance(ship)).poses if goes else way.start
        return Plan(
            "REN-14", "move", ships[0], effect=lambda _: arrival(state, poses, nearest_shot)
        )


@attrs.frozen
class Light(Order):
    """Set a fireship alight (REN-26)."""

    ship: str

    def __str__(self) -> str:
        return f"set {self.ship} alight"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, bounds = state[self.ship], state.tables.movement.fireship_bounds
        if ship.grade != "X" or ship.burning:
            return Refusal("REN-26", "she is no unlit fireship")
        # She fights where she lies, or where she drifts to, again and again until she burns out.
        drift = standing_on(state, ship.replace(burning=bounds))
        coming: Order = next(iter(pair_off(state, [ship])), drift)
        lit = Change(ship, burning=bounds, pose=ship.pose)
        effects: list[Effect] = [lit, Later(coming), Later(coming, bounds - 1)]
        return Plan("REN-26", "fireship", ship, always=effects, text=f"{ship.name} is set alight.")


@cached
def out_of_shape(state: Game, group: Sequence[Craft]) -> Refusal | None:
    """Refuse one ship alone, and a bent column."""
    if len(group) < 2 or len(groups(group, links(group, state.tables.touching))) > 1:
        return Refusal("REN-12", "that needs a group on one heading")
    return None


@attrs.frozen
class Advance(Order):
    """Take a group ahead, through a wheel, and ahead again (REN-12)."""

    ships: tuple[str, ...]
    paces: float
    wheel: float = 0.0
    then: float = 0.0
    #: Those that go on for the rest of the allowance, if the group runs into an enemy.
    carry_on: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [f"advance {named(self.ships)} {self.paces:.0f}p"]
        parts += [f"wheel {turn_words(self.wheel)}"] * bool(self.wheel)
        parts += [f"go on {self.then:.0f}p"] * bool(self.then)
        return ", ".join(parts + ["press on past any contact"] * bool(self.carry_on))

    def plan(self, state: Game) -> Plan | Refusal:
        group = [state[name] for name in self.ships]
        if refusal := out_of_shape(state, group):
            return refusal
        if (least := min(self.paces, self.then)) < 0:
            return Refusal("REN-12", "the distance ahead", least, 0, "p")
        if not set(self.carry_on) <= set(self.ships):
            return Refusal("REN-12", "only the group's own ships can carry on")
        helm, radius = handling(state, group), wheel_radius(group, self.wheel, rear=True)
        paces = self.paces + math.radians(abs(self.wheel)) * radius + self.then
        if refusal := helm.refusal(((paces, self.wheel),), wheel=True):
            return refusal
        way = seaway(state, group)
        halt = way.march(self.paces, self.wheel, self.then)
        poses = {name: halt.poses[name] for name in self.ships}
        if self.carry_on and way.is_enemy(halt.met):
            for ship in front_to_back([state[name] for name in dict.fromkeys(self.carry_on)]):
                if not contacts(state, ship.at(poses[ship.name])):
                    _close_up(way, poses, ship.name, helm.paces - halt.gone)
        return moving(state, "REN-12", poses)


def _close_up(way: Seaway, poses: dict[str, Pose], name: str, paces: float) -> None:
    """Move one of a group straight on, as far as the others and all else let her."""
    gone = way.run({name: poses[name]}, max(paces, 0.0)).gone
    mates = {key: way.base(key, pose) for key, pose in poses.items() if key != name}
    met = sweep(way.base(name, poses[name]), gone, mates, allowance=way.gap)
    poses[name] = poses[name].advance(met.distance if met else gone)


def ranks(group: Sequence[Craft]) -> tuple[list[Craft], list[str]]:
    """Return a group's front rank from port to starboard, and name the rest from the front."""
    lead = (ordered := front_to_back(group))[0]
    level = [ship for ship in group if lead.pose.locate(*ship.pose.point)[0] > -ship.length / 2]
    return port_to_starboard(level), [ship.name for ship in ordered if ship not in level]


@attrs.frozen
class Expand(Order):
    """Bring galleys up from behind to each end of their front rank, inmost first (REN-13)."""

    ships: tuple[str, ...]
    port: tuple[str, ...] = ()
    starboard: tuple[str, ...] = ()

    def __str__(self) -> str:
        sides = f"{len(self.port)} to port and {len(self.starboard)} to starboard"
        return f"expand {named(self.ships)} into line, {sides}"

    def plan(self, state: Game) -> Plan | Refusal:
        group, coming = [state[name] for name in self.ships], self.port + self.starboard
        if refusal := out_of_shape(state, group):
            return refusal
        rank, rear = ranks(group)
        if any(ship.kind != "Gy" for ship in group):
            return Refusal("REN-13", "only a group of galleys can expand into line")
        if not coming or len(set(coming) & set(rear)) < len(coming):
            return Refusal("REN-13", "it must name galleys from behind the front rank, each once")
        most = state.tables.movement.expanding_moves * handling(state, group).paces
        way, poses = Seaway(state, group, most), {ship.name: ship.pose for ship in group}
        for end, side, names in ((rank[0], -1, self.port), (rank[-1], 1, self.starboard)):
            for number, name in enumerate(names, 1):
                poses[name] = to = end.pose.offset(starboard=side * number * end.beam)
                shift = state[name].pose.distance_to(to)
                if refusal := outside("REN-13", f"the move of {name}", shift, most=most, unit="p"):
                    return refusal
                if not way.fits(name, to):
                    return Refusal("REN-13", f"there is no room in the line for {name}")
        for name in (name for name in rear if name not in coming):
            to_second_rank = -rank[0].pose.locate(*poses[name].point)[0] - rank[0].length
            _close_up(way, poses, name, min(most, to_second_rank))
        return moving(state, "REN-13", poses, did="expand into line")
