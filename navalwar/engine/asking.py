"""Calls to the hooks, each checking the answer and naming the plugin that gave a wrong one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from navalwar.engine.events import Modifier, Outcome, Roll
from navalwar.engine.house_orders import HouseOrder
from navalwar.engine.orders import Order
from navalwar.engine.pieces import Piece
from navalwar.engine.plans import Plan
from navalwar.engine.rating import Attempt
from navalwar.engine.refusals import Refusal
from navalwar.engine.steps import Step
from navalwar.errors import PluginError
from navalwar.geometry import Pose
from navalwar.wind import Steady, WindModel

if TYPE_CHECKING:
    from navalwar.engine.state import State


def _ask(
    state: State[Any, Any], hook: str, wanted: str, right: Callable[[Any], bool], *arguments: Any
) -> Any:
    """Call a hook with the state, and the rest of its arguments in the order of its spec."""
    answer = state._setup.ask[hook](state, *arguments)
    if not right(answer):
        names = getattr(state._setup.hook, hook).spec.argnames
        named = dict(zip(names, (state, *arguments), strict=True))
        state._setup.refuse(hook, wanted, right, **named)
    return answer


def _is_distance(answer: object) -> bool:
    return isinstance(answer, (int, float)) and answer >= 0


def _is_menu(answer: object) -> bool:
    return isinstance(answer, (list, tuple)) and all(map(isinstance, answer, repeat(Order)))


def _is_agenda(answer: object) -> bool:
    return isinstance(answer, list | tuple) and all(isinstance(one, Step) for one in answer)


def _is_modifiers(answer: object) -> bool:
    return isinstance(answer, Iterable) and all(isinstance(one, Modifier) for one in answer)


def allowance(state: State[Any, Any], piece: Piece) -> float:
    wanted = "a number that is not negative"
    answer: float = _ask(state, "navalwar_allowance", wanted, _is_distance, piece)
    return answer


def orders(state: State[Any, Any], hook: str, about: object) -> Sequence[Order]:
    """Return a hook's candidates, less those whose plans refuse them."""
    answer: Sequence[Order] = _ask(state, hook, "a list of orders", _is_menu, about)
    return [one for one in answer if not one._plans or isinstance(state.plan(one), Plan)]


def charges(state: State[Any, Any], piece: Piece) -> Sequence[Order]:
    """Return a piece's likely attacking moves. Their plans may yet refuse them."""

    def right(answer: object) -> bool:
        return answer is None or _is_menu(answer)

    given: Sequence[Order] | None = _ask(
        state, "navalwar_charges", "a list of orders", right, piece
    )
    return state.moves(piece) if given is None else given


def helm(
    state: State[Any, Any], pieces: tuple[Piece, ...], poses: tuple[Pose, ...]
) -> Sequence[Order]:
    def right(answer: object) -> bool:
        return answer is None or _is_menu(answer)

    return _ask(state, "navalwar_helm", "a list of orders", right, pieces, poses) or ()


def plan(state: State[Any, Any], order: Order) -> Plan | Refusal:
    answer = order.plan(state)
    if isinstance(answer, Plan):
        return revised(state, answer, order) if state._setup.revised else answer
    if not isinstance(answer, Refusal):
        kind = type(order).__name__
        raise PluginError(f"{kind}.plan gave {answer!r:.60}, but must give a Plan or a Refusal.")
    return answer


def revised(state: State[Any, Any], plan: Plan, order: Order | None) -> Plan | Refusal:
    def right(answer: object) -> bool:
        return isinstance(answer, Plan | Refusal)

    wanted = "a Plan or a Refusal"
    answer: Plan | Refusal = _ask(state, "navalwar_plan", wanted, right, plan, order)
    return answer


def weapons(state: State[Any, Any], piece: Piece, target: Piece) -> Sequence[Attempt] | None:
    def right(answer: Any) -> bool:
        return answer is None or all(map(isinstance, answer, repeat(Attempt)))

    answer: Sequence[Attempt] | None = _ask(
        state, "navalwar_weapons", "a list of Attempt", right, piece, target
    )
    return answer


def turn(state: State[Any, Any]) -> Sequence[Step]:
    wanted = "a list of steps, each made by calling a function marked with @step"
    answer: Sequence[Step] = _ask(state, "navalwar_turn", wanted, _is_agenda)
    return answer


def wind_model(state: State[Any, Any]) -> WindModel:
    def right(answer: object) -> bool:
        return answer is None or isinstance(answer, WindModel)

    return _ask(state, "navalwar_wind", "a WindModel", right) or Steady()


def victory(state: State[Any, Any], *, final: bool) -> Outcome | None:
    def right(answer: object) -> bool:
        if isinstance(answer, Outcome):
            return answer.winner is None or answer.winner in state.sides
        return answer is None or answer is False

    wanted = "False, None, or an Outcome whose winner is a side's name or None"
    if not state._setup.mission:
        return _ask(state, "navalwar_victory", wanted, right, final) or None
    if outcome := state.mission._outcome():
        return outcome
    with state.supposing(*state.mission._absent()):  # so that no game counts them as lost
        return _ask(state, "navalwar_victory", wanted, right, final) or None


def modifiers(state: State[Any, Any], roll: Roll) -> tuple[Modifier, ...]:
    answers: Any = state._setup.ask["navalwar_modifiers"](state, roll)
    found = []
    for answer in reversed(answers) if isinstance(answers, (list, tuple)) else [None]:
        for one in answer if isinstance(answer, (list, GeneratorType, tuple, Iterable)) else [None]:
            if not isinstance(one, Modifier):
                hook, wanted = "navalwar_modifiers", "a list of Modifier"
                state._setup.refuse(hook, wanted, _is_modifiers, state=state, roll=roll)
            if one.value:
                found.append(one)
    return tuple(found)


def check(state: State[Any, Any], order: Order) -> None:
    if state._setup.ask["navalwar_check"](state, order):
        wanted = "None, or raise IllegalOrder to forbid the order"
        state._setup.refuse("navalwar_check", wanted, lambda _: False, state=state, order=order)


def carry_out(state: State[Any, Any], hook: str, order: Order) -> None:
    setup = state._setup
    if type(order) is HouseOrder:
        answer = setup.house_attack(state=state, order=order)
    else:
        answer = setup.ask[hook](state, order)
    if answer is not True:
        who = " or ".join(state._setup.answerers(hook)) or state.ruleset.name
        raise PluginError(
            f'Plugin {who}: {hook} gave {answer!r:.80} for "{order}", which has no plan. Give the '
            "order a plan, or carry it out in the hook and return True. The hook cannot yield: "
            "add a step with state.then for any choice."
        )
