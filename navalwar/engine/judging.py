"""Whether an order answers the decision at hand, and if not, why."""

from __future__ import annotations

import functools
from contextlib import suppress
from typing import Any, NoReturn

import attrs

from navalwar.engine import asking
from navalwar.engine.forms import check_form
from navalwar.engine.forts import moved_fort
from navalwar.engine.menus import Menu
from navalwar.engine.orders import Decision, Order, Pick
from navalwar.engine.plain import plain
from navalwar.engine.plans import Plan
from navalwar.engine.refusals import Refusal
from navalwar.engine.state import NoSuchPiece, State
from navalwar.errors import IllegalOrder
from navalwar.plugins import package_of
from navalwar.values import parts_of


def judge(state: State[Any, Any], decision: Decision, order: object) -> Order:
    """Return the order as it will be recorded, or raise ``IllegalOrder``."""
    menu = decision.orders
    if type(menu) is Menu and not menu.read and _stands_alone(decision, order):
        with suppress(IllegalOrder):  # one that is legal only from the menu is found below
            return _off_the_menu(state, decision, plain(order))
    for offered in menu:
        if offered is order:
            return offered
    order = plain(order)
    for offered in menu:
        if offered == order:
            return offered
    if not isinstance(order, Order):
        raise IllegalOrder(f"{order!r} is not an order; see decision.orders", "CORE-1")
    if isinstance(order, Pick) and not (
        isinstance(order.pieces, tuple) and all(isinstance(name, str) for name in order.pieces)
    ):
        raise IllegalOrder(f"Pick: use a tuple of names, not {order.pieces!r:.60}", decision.rule)
    if isinstance(order, (*decision.accepts, *map(type, menu))):
        return _off_the_menu(state, decision, order)
    _refuse(decision, order)


def _stands_alone(decision: Decision, order: object) -> bool:
    """Say whether an order can be judged without the menu, which could only add words to it."""
    kind: Any = type(order)
    return decision.open and kind in decision.accepts and _all_fields_count(kind)


@functools.cache
def _all_fields_count(kind: Any) -> bool:
    return all(field.eq for field in attrs.fields(kind))


def _off_the_menu(state: State[Any, Any], decision: Decision, order: Order) -> Order:
    # The game's own check knows nothing of a house rule's orders.
    known = isinstance(order, decision.accepts) or package_of(order) not in state._setup.foreign
    check = decision.check if known else None
    _check_fields(order, decision.rule)
    if order._plans:
        check_form(order, decision.rule)
    if check:
        check(order)
    if order._plans and (refusal := _refusal(state, decision, order)):
        raise refusal.error(order)
    if state._setup.checked and (check or order._plans or not decision.open):
        asking.check(state, order)
    if not (decision.open and (check or order._plans)):
        _refuse(decision, order)
    if state._setup.fixed and (fort := moved_fort(state, order)):
        raise IllegalOrder(f"{fort} is fixed, and never moves", "CORE-11")
    return order


def _refusal(state: State[Any, Any], decision: Decision, order: Order) -> Refusal | None:
    values = parts_of(order)
    parts = [part for value in values for part in (value if isinstance(value, tuple) else [value])]
    named = [state[part] for part in parts if isinstance(part, str) and part in state.pieces]
    if lost := next((piece for piece in named if not piece.afloat), None):
        return Refusal("CORE-1", f"{lost.name} is {lost.status}")
    try:
        plan = state.plan(order)
    except NoSuchPiece as error:
        return Refusal("CORE-1", error.args[0])
    # That it is the wrong piece matters more than what else she may not do.
    actor = plan.by if isinstance(plan, Plan) else named[0] if named else None
    if actor and actor.side != decision.side:
        return Refusal("CORE-1", f"{actor.name} is no piece of {decision.side}")
    if actor and decision.pieces and actor.name not in decision.pieces:
        return Refusal("CORE-1", f"the order must be for {' or '.join(decision.pieces)}")
    return None if isinstance(plan, Plan) else plan


def _refuse(decision: Decision, order: Order) -> NoReturn:
    try:
        asked = f'"{order}"'
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        asked = f"give this {type(order).__name__}"  # its fields make no sentence
    why = f"{decision.side} cannot {asked} when deciding: {decision.kind}"
    raise IllegalOrder(why, decision.rule)


def _check_fields(value: object, rule: str) -> None:
    """Refuse numbers that are not finite, which would slip through any comparison with a limit."""
    if isinstance(value, float):
        if value - value != 0:
            raise IllegalOrder(f"An order cannot hold {value}: its numbers must be finite", rule)
    elif isinstance(value, int):
        if value.bit_length() > 1000:  # near where floats overflow
            raise IllegalOrder("An order cannot hold so large a number", rule)
    elif isinstance(value, (list, set, dict)):
        kind = type(value).__name__
        raise IllegalOrder(f"An order cannot hold a {kind}, which may change: use a tuple", rule)
    else:
        for part in value if isinstance(value, tuple) else parts_of(value):
            _check_fields(part, rule)
