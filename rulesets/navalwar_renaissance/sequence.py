"""The steps of a bound (REN-6), and what its orders cost (REN-7 to REN-9, REN-32)."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from navalwar import hookimpl
from navalwar.engine import Decision, Flow, Order, Pass, Plan, Step, step
from navalwar.geometry import about_equal, at_most
from navalwar.mechanics.bounds import Bound, alternate
from navalwar.mechanics.elements import named, names_of
from navalwar.mechanics.groups import Link, links
from navalwar.mechanics.opposed import Combat, in_any_order
from navalwar.mechanics.pips import Drill, Pips, near_flagship, roll_pips
from navalwar.mechanics.sequence import each_piece
from navalwar_renaissance import movement
from navalwar_renaissance.allowances import handling, quarter
from navalwar_renaissance.combat import pair_off, take_prize
from navalwar_renaissance.contact import Prizes, cast_off, contacts
from navalwar_renaissance.damage import note_fighting
from navalwar_renaissance.fleet import Craft, Game
from navalwar_renaissance.gunnery import Aims, Fire, shooters
from navalwar_renaissance.menus import charge
from navalwar_renaissance.movement import Advance, Expand, Light, NoOrder, Steer


@hookimpl
def navalwar_turn(state: Game) -> list[Step]:
    return alternate(state, bound)


@step
def bound(state: Game, side: str) -> None:
    """One side's half of a turn (REN-6)."""
    if state.check_victory():
        return
    prizes = [held for held in state.recall(Prizes).held if state[held.captor].side == side]
    state.then(*[take_prize(held.captor, held.prize) for held in prizes])
    state.then(roll_pips(side, Signals()), compulsory_moves(side))
    state.then(shooting(side), close_combat(side), upkeep(side))


@step
def compulsory_moves(state: Game, side: str) -> None:
    """Send on the ships that must move and had no order, and the lit fireships (REN-14, REN-26)."""
    ordered = state.recall(Pips).ordered
    ships = [s for s in state.afloat(side) if s.burning or (s.must_move and s.name not in ordered)]

    def in_way_of(ship: Craft) -> int:
        places = [(ship.pose.locate(*other.pose.point), other.beam) for other in ships]
        return sum(ahead > 1 and abs(abeam) < ship.beam + beam for (ahead, abeam), beam in places)

    if ships := [ship for ship in ships if state.allowance(ship) and not contacts(state, ship)]:
        state.then(
            each_piece(names_of(sorted(ships, key=in_way_of)), stand_on, "stand on", "REN-14")
        )


@step
def stand_on(state: Game, name: str) -> None:
    if isinstance(state.plan(order := movement.standing_on(state, state[name])), Plan):
        state.move(order)


@step
def shooting(state: Game, side: str) -> None:
    """Both sides name targets, and then the active side takes the targets in turn (REN-18)."""
    if state.recall(Aims).shots:
        state.keep(Aims())
    ships = state.afloat(side) + state.afloat(state.enemy_of(side))
    if armed := [aim(ship.name) for ship in ships if state.attacks(ship)]:
        state.then(*armed, volleys(side))


@step
def aim(state: Game, name: str) -> Flow:
    menu = [*state.attacks(state[name]), Pass("hold fire")]
    order = yield Decision(state[name].side, "target", menu, rule="REN-18", pieces=(name,))
    if isinstance(order, Fire):
        state.keep(Aims((*state.recall(Aims).shots, order)))
    elif not isinstance(order, Pass):  # a house rule's own attack
        state.attack(order)


@step
def volleys(state: Game, side: str) -> None:
    aims = {shot.ship: shot.target for shot in state.recall(Aims).shots}
    found: dict[frozenset[str], Volley] = {}
    for target in aims.values():
        mutual = aims.get(aims.get(target, "")) == target
        targets = (target, aims[target]) if mutual else (target,)
        found.setdefault(frozenset(targets), Volley(targets))
    state.then(in_any_order(side, tuple(found.values()), "REN-18"))


@attrs.frozen
class Volley(Combat):
    """Resolve all the fire on one target, or on two that have named each other (REN-18)."""

    targets: tuple[str, ...]

    def __str__(self) -> str:
        return f"resolve the fire on {named(self.targets)}"

    def stands(self, state: Game) -> bool:
        return any(shooters(state, state[name]) for name in self.targets)

    def fought(self) -> Step:
        return volley(*self.targets)


@step
def volley(state: Game, name: str, *others: str) -> Flow:
    """The main shooter is the ship that the target replies to, or else the owner's choice."""
    ships = shooters(state, state[name])
    replied_to = [ship for ship in ships if state[name] in shooters(state, ship)]
    shots = [Fire(ship.name, name) for ship in replied_to or ships]
    if menu := [shot for shot in shots if isinstance(state.plan(shot), Plan)]:
        state.attack((yield Decision(ships[0].side, "main shooter", menu, rule="REN-18")))
    # An exchange settles the fire on both. If it has lapsed, the other is still to be rolled for.
    state.then(*[volley(other) for other in others if shooters(state, state[other])])


@step
def close_combat(state: Game, side: str) -> None:
    for melee in (melees := tuple(pair_off(state, state.afloat(side)))):
        names = (melee.ship, melee.enemy, *melee.against_ship, *melee.against_enemy)
        note_fighting(state, *[state[name] for name in names])
    state.then(in_any_order(side, melees, "REN-20"))


@step
def upkeep(state: Game, side: str) -> None:
    """Repair ships that have been left alone for a turn (REN-41), and burn fireships down."""
    now, least = state.recall(Bound).number, state.tables.damage.never_below
    note_fighting(state, *[s for s in state.afloat() if s.damage > least and contacts(state, s)])
    for ship in state.afloat(side):
        if ship.damage > least and ship.busy < now - 1:
            ship = state.change(ship, damage=ship.damage - 1)
            state.log("repair", "REN-25", f"{ship.name} repairs some damage.", piece=ship)
        if ship.burning == 1:
            text = f"{ship.full_name} is burnt to the waterline by her own fire."
            state.lose(ship, "burnt", "fire", "REN-42", text)
        elif ship.burning:
            state.change(ship, burning=ship.burning - 1)
    cast_off(state)


@attrs.frozen
class Signals(Drill[Craft]):
    pip_rule = "REN-7"
    group_rule = "REN-9"
    lost_admiral_rule = "REN-32"
    moves = (Steer, Advance, Expand, Light)

    def takes_orders(self, state: Game, element: Craft) -> bool:
        return not element.burning and (element.grade == "X" or not contacts(state, element))

    def joins_groups(self, state: Game, element: Craft) -> bool:
        return not contacts(state, element)

    def links(self, state: Game, elements: Sequence[Craft]) -> list[Link]:
        """Also link each ship to the one whose track she follows, however it bends (REN-12)."""
        numbers, fit = {ship.name: n for n, ship in enumerate(elements)}, state.tables.touching
        found = links(elements, fit)
        for number, ship in enumerate(elements):
            if ship.follows in numbers and ship.track and (track := state[ship.follows].track):
                station = (ship.length + state[ship.follows].length) / 2
                if at_most(abs(movement.behind(state, track, ship) - station), fit.corners):
                    found.append((numbers[ship.follows], number))
        return found

    def price(self, state: Game, group: Sequence[Craft], order: Order | None) -> int:
        """Read the table of PIP costs (REN-7, REN-8). The compulsory move is free (REN-14)."""
        table, sight = state.tables.pips, state.tables.admirals.sight
        pips = table.row
        if isinstance(order, Light | Expand):
            pips = table.light if isinstance(order, Light) else table.expand
        elif order is None or _goes_full_ahead(state, group, order):
            if all(ship.must_move for ship in group):
                return 0
        elif any(ship.drive == "sail" for ship in group):
            head = state[order.ships[0]] if isinstance(order, Steer) else group[0]
            pips = table.sail[quarter(state, head.pose.heading)]
        if any(ship.admiral for ship in group):
            pips += table.with_admiral
        elif not any(near_flagship(state, ship, sight, 0.0) for ship in group):
            pips += table.out_of_sight
        return max(0, pips)

    def offered(self, state: Game, group: Sequence[Craft], pips: int) -> bool:
        """Leave out a lone ship that could only do what she must do anyway."""
        ship = group[0]
        order = Light(ship.name) if ship.grade == "X" else Steer((ship.name,), ())
        return len(group) > 1 or not ship.must_move or self.price(state, group, order) <= pips

    def thrusts(self, state: Game, group: Sequence[Craft]) -> Sequence[Order]:
        if len(group) > 1:
            return ()
        return [Light(group[0].name)] if contacts(state, group[0]) else charge(state, group[0])

    def stay(self, state: Game, group: Sequence[Craft]) -> Order:
        return NoOrder(names_of(group))


def _goes_full_ahead(state: Game, group: Sequence[Craft], order: Order) -> bool:
    if isinstance(order, Steer) and not any(turn for _, turn in order.legs):
        paces = sum([paces for paces, _ in order.legs])
    elif isinstance(order, Advance) and not order.wheel:
        paces = order.paces + order.then
    else:
        return False
    return about_equal(paces, handling(state, group).paces)
