"""PIPs: each command rolls for order points, and spends them on elements and groups."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from navalwar.engine import Decision, Flow, Order, Pass, Pick, Preview, State, cached, step, sum_of
from navalwar.engine.menus import Menu
from navalwar.errors import IllegalOrder
from navalwar.geometry import TOLERANCE, at_most
from navalwar.mechanics.elements import Element, in_open_sea, named, names_of
from navalwar.mechanics.groups import Link, groups, links, port_to_starboard
from navalwar.mechanics.words import counted
from navalwar.values import replaced

__all__ = ["Drill", "Pips", "Signal", "Stay", "give_orders", "near_flagship", "roll_pips"]

E = TypeVar("E", bound=Element)

_ON_THE_MENU = 20
_SMALL_GROUP = 3  # a group of up to this size is not offered in halves
_LEAST_COST = 1e-3  # a free order still has a cost, so that captains weigh it by its pieces


@attrs.frozen
class Drill(Generic[E]):
    """A game's rules of command. Subclass it, and give an instance to :func:`roll_pips`."""

    #: The ids of the rules for PIPs and for groups.
    pip_rule: ClassVar[str]
    group_rule: ClassVar[str]
    #: The rule that a roll for PIPs cites instead, once the command's flagship is lost.
    lost_admiral_rule: ClassVar[str | None] = None
    #: The game's classes of move. An order of one of these is judged without making the menu.
    moves: ClassVar[tuple[type[Order], ...]] = ()

    def takes_orders(self, state: State[E, Any], element: E) -> bool:
        """Say whether an element may be given an order. Asked once, as PIPs are rolled."""
        return True

    def joins_groups(self, state: State[E, Any], element: E) -> bool:
        """Say whether an element that takes orders may do so in a group. Asked once too."""
        return True

    def links(self, state: State[E, Any], elements: Sequence[E]) -> list[Link]:
        """Return the pairs of elements that are linked, by their places in the list."""
        return links(elements, state.tables.touching)

    def price(self, state: State[E, Any], group: Sequence[E], order: Order | None) -> int:
        """Return the PIPs that an order costs. With None, the least that any could."""
        return 1

    def offered(self, state: State[E, Any], group: Sequence[E], pips: int) -> bool:
        """Say whether a group that can be paid for belongs on the menu."""
        return True

    def check(self, state: State[E, Any], group: Sequence[E], order: Any) -> None:
        """Raise ``IllegalOrder`` unless an order from off the menu is a legal move for a group.

        By default its first field must name the group, and its plan judges the rest.
        """
        if not order._plans:
            raise IllegalOrder(f"That {type(order).__name__} is not on the menu", self.pip_rule)
        given, names = attrs.astuple(order, recurse=False)[0], [element.name for element in group]
        if sorted(given if isinstance(given, tuple) else [given]) != sorted(names):
            raise IllegalOrder(f"This order must be for {named(names)}", self.pip_rule)

    def thrusts(self, state: State[E, Any], group: Sequence[E]) -> Sequence[Order]:
        """Return a group's likeliest legal attacks, by which captains rank it."""
        return ()

    def stay(self, state: State[E, Any], group: Sequence[E]) -> Order:
        """Return the order that leaves a group without one: a :class:`Stay`."""
        return Stay(names_of(group))


@attrs.frozen
class Command:
    """One command's part in a bound."""

    flagship: str
    pips: int
    #: The elements that may yet be given an order, and those that may have one only alone.
    free: tuple[str, ...]
    loners: tuple[str, ...] = ()
    #: The groups that were picked and then left without an order.
    declined: tuple[tuple[str, ...], ...] = ()


@attrs.frozen
class Pips:
    """A note of the commands that are still giving orders, and the elements that have had one."""

    commands: tuple[Command, ...] = ()
    ordered: tuple[str, ...] = ()


@attrs.frozen
class Signal(Pick):
    """Pick an element or a group for the next order. A plain ``Pick`` does as well."""

    #: The share of its command's PIPs that this takes.
    cost: float = attrs.field(default=0.0, eq=False, repr=False)
    #: What finds its attacks.
    drill: Drill[Any] | None = attrs.field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        if len(self.pieces) < 3:
            return f"signal to {named(self.pieces)}"
        return f"signal to the {len(self.pieces)} from {self.pieces[0]} to {self.pieces[-1]}"

    def preview(self, state: State[Any, Any]) -> Preview:
        group = [state[name] for name in self.pieces]
        thrusts = self.drill.thrusts(state, group) if self.drill else ()
        previews = [order.preview(state) for order in thrusts]
        gain = max([0.0, *(preview.gain - preview.risk for preview in previews)])
        return Preview(picks=self.pieces, cost=max(self.cost, _LEAST_COST), gain=gain)


@attrs.frozen
class Stay(Order):
    """Give a group no order after all. It costs nothing, and its members may yet get others."""

    elements: tuple[str, ...]

    def __str__(self) -> str:
        return f"give {named(self.elements)} no order"

    def preview(self, state: State[Any, Any]) -> Preview:
        return Preview(places=tuple([(n, state[n].place(state.board)) for n in self.elements]))


def near_flagship(state: State[E, Any], element: E, within: float, past_land: float) -> bool:
    """Say whether an element's admiral is afloat and within so far of it, base to base.

    :param past_land: The limit instead, if land lies between their centres.
    """
    flagship = state.pieces.get(element.flagship)
    if flagship is None or flagship.status != "afloat":
        return False
    apart = element.pose.distance_to(flagship.pose)
    if apart <= past_land:
        return True
    if apart > max(within, past_land) + 2 * state.tables.largest_radius + TOLERANCE:
        return False
    if apart <= within and in_open_sea(state, element.pose, 1.0, to=flagship.pose):
        return True
    return _within_signal(state, element, flagship, within, past_land)


@cached
def _within_signal(
    state: State[E, Any], element: E, flagship: E, within: float, past_land: float
) -> bool:
    here, there = element.pose, flagship.pose
    if state.board.table.crosses(here.x, here.y, there.x, there.y, ("land",)):
        within = past_land
    beyond = here.distance_to(there) - within
    if beyond > 2 * state.tables.largest_radius + TOLERANCE:
        return False
    return beyond <= 0 or at_most(element.hull.gap(flagship.hull), within)


@step
def roll_pips(state: State[Any, Any], side: str, drill: Drill[Any]) -> None:
    """Roll a die for each of a side's commands, and let it give its orders.

    The roll's kind is ``"pips"``, and its piece the flagship.
    """
    fleet: dict[str, list[Element]] = {}
    for element in state.afloat(side):
        fleet.setdefault(element.flagship, []).append(element)
    commands = []
    for name, elements in fleet.items():
        flagship = state.pieces.get(name)
        modifiers = state.modifiers("pips", flagship)
        pips = max(0, state.dice.roll() + sum_of(modifiers))
        whose = f"The command of {name}" if len(fleet) > 1 else f"The fleet of {side}"
        text = f"{whose} has {counted(pips, 'PIP')}."
        lost = flagship is not None and not flagship.afloat
        rule = (lost and drill.lost_admiral_rule) or drill.pip_rule
        state.log("command", rule, text, piece=flagship, side=side, modifiers=modifiers)
        free = [element for element in elements if drill.takes_orders(state, element)]
        loners = tuple([e.name for e in free if not drill.joins_groups(state, e)])
        commands.append(Command(name, pips, names_of(free), loners))
    state.keep(Pips(tuple(commands)))
    state.then(give_orders(side, drill))


@step
def give_orders(state: State[Any, Any], side: str, drill: Drill[Any]) -> Flow:
    """Pick a group to be given an order. The step comes again until every command is done.

    The menu takes the commands in turn, but a group of any may be picked from off it.
    """
    pips = state.recall(Pips)
    commands = tuple(
        dropwhile(lambda command: not _can_order(state, drill, command), pips.commands)
    )
    if not commands:
        return

    def check_pick(order: Order) -> None:
        if isinstance(order, Pick):
            _check_group(state, drill, commands, order.pieces)

    done = Pass(f"give no more orders, leaving {counted(commands[0].pips, 'PIP')}")
    menu = Menu(state, lambda then: [*_signals(then, drill, commands[0]), done])
    pick = yield Decision(
        side, "group", menu, rule=drill.pip_rule, open=True, check=check_pick, accepts=(Pick,)
    )
    if isinstance(pick, Pick):
        state.then(move_group(pick.pieces, drill))
    else:
        commands = commands[1:]
    if commands != pips.commands:
        state.keep(Pips(commands, pips.ordered))
    state.then(give_orders(side, drill))


@step
def move_group(state: State[Any, Any], names: tuple[str, ...], drill: Drill[Any]) -> Flow:
    """Ask for a group's move, make it, and pay."""
    pips, group = state.recall(Pips), [state[name] for name in names]
    command = next(one for one in pips.commands if one.flagship == group[0].flagship)
    order = yield _ask_move(state, drill, command, group)
    if isinstance(order, Stay):
        after, ordered = attrs.evolve(command, declined=(*command.declined, names)), pips.ordered
    else:
        left = command.pips - drill.price(state, group, order)
        state.move(order)
        free = tuple([name for name in command.free if name not in names])
        after, ordered = replaced(command, {"pips": left, "free": free}), pips.ordered + names
    state.keep(Pips(tuple([after if one is command else one for one in pips.commands]), ordered))


def _can_order(state: State[E, Any], drill: Drill[E], command: Command) -> bool:
    """Say whether a command has anything for the menu. One element is nearly always proof."""
    for name in command.free if command.pips else ():
        alone = (state[name],)
        if alone[0].afloat and _offer(state, drill, command, alone) is not None:
            return True
    return any(_signals(state, drill, command))


def _offer(
    state: State[E, Any], drill: Drill[E], command: Command, group: Sequence[E]
) -> int | None:
    """Return a group's least price, if it belongs on the menu."""
    if command.declined and names_of(group) in command.declined:
        return None
    price = drill.price(state, group, None)
    return price if price <= command.pips and drill.offered(state, group, command.pips) else None


def _ask_move(
    state: State[E, Any], drill: Drill[E], command: Command, group: Sequence[E]
) -> Decision:
    names = names_of(group)

    def check(order: Order) -> None:
        if isinstance(order, Stay):
            if not isinstance(order.elements, tuple) or {*order.elements} != {*names}:
                raise IllegalOrder(f"This order must be for {named(names)}", drill.pip_rule)
            return
        drill.check(state, group, order)
        _check_price(drill, drill.price(state, group, order), command)

    def affordable(then: State[E, Any]) -> list[Order]:
        return [o for o in then.moves(*group) if drill.price(then, group, o) <= command.pips]

    stay = drill.stay(state, group)
    return Decision(
        group[0].side,
        "move",
        Menu(state, affordable) + [stay],  # noqa: RUF005
        rule=drill.pip_rule,
        pieces=names,
        open=True,
        check=check,
        accepts=(*drill.moves, Stay, type(stay)),
    )


def _signals(state: State[E, Any], drill: Drill[E], command: Command) -> Iterator[Signal]:
    """Offer whole groups, then their halves, then single elements."""
    free = [e for name in command.free if (e := state[name]).status == "afloat"]
    if not command.pips and all(drill.price(state, (e,), None) for e in free):
        return
    joining = [element for element in free if element.name not in command.loners]
    wholes = groups(joining, drill.links(state, joining))
    wholes += [(element,) for element in free if element.name in command.loners]
    halves = [
        half
        for whole in wholes
        if len(whole) > _SMALL_GROUP
        for across in [port_to_starboard(whole)]
        for half in (across[: len(whole) // 2], across[len(whole) // 2 :])
        if len(groups(half, drill.links(state, half))) == 1
    ]
    singles = [(element,) for whole in wholes if len(whole) > 1 for element in whole]
    signals = (
        Signal(names_of(group), price / max(command.pips, 1), drill)
        for group in (*wholes, *halves, *singles)
        if (price := _offer(state, drill, command, group)) is not None
    )
    yield from islice(signals, _ON_THE_MENU)


def _check_group(
    state: State[E, Any], drill: Drill[E], commands: Sequence[Command], names: tuple[str, ...]
) -> None:
    if not names or len(set(names)) < len(names):
        raise IllegalOrder("A group must name each of its elements once", drill.group_rule)
    command = next((c for c in commands if names[0] in c.free), None)
    if command is None or not state[names[0]].afloat:
        raise IllegalOrder(f"{names[0]} cannot be given an order now", drill.pip_rule)
    for name in names[1:] + names[: len(names) > 1]:
        if name not in command.free or name in command.loners or not state[name].afloat:
            raise IllegalOrder(f"{name} cannot move in that group", drill.group_rule)
    group = [state[name] for name in names]
    if len(groups(group, drill.links(state, group))) > 1:
        raise IllegalOrder(f"{named(names)} are not linked as one group", drill.group_rule)
    _check_price(drill, drill.price(state, group, None), command)


def _check_price(drill: Drill[Any], price: int, command: Command) -> None:
    if price > command.pips:
        why = f"That costs {counted(price, 'PIP')}, and the command has {command.pips} left"
        raise IllegalOrder(why, drill.pip_rule, price, command.pips)
