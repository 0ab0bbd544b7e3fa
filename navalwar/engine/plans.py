"""A plan: the one statement of what an order does. Here it is carried out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from navalwar.engine.effects import Change, Do, Estimate, Keep, Later, Log, Lose, Mark, SetsUp
from navalwar.engine.events import Modifier
from navalwar.engine.pieces import Piece
from navalwar.engine.refusals import Refusal
from navalwar.engine.steps import Step
from navalwar.engine.throws import Hits, Throw, sums
from navalwar.errors import PluginError, did_you_mean
from navalwar.values import quickly_made, replaced

if TYPE_CHECKING:
    from navalwar.engine.orders import Order
    from navalwar.engine.state import State


def _nothing(reading: object) -> tuple[()]:
    return ()


@quickly_made
@attrs.frozen
class Plan:
    """What an order would do. Making one rolls nothing and changes nothing.

    In play the dice are rolled, and the effects applied in order. The plan's own event is written
    once the changes at the head of the list are made, before any effect that writes another.
    """

    #: The rule and the kind of its event.
    rule: str
    kind: str
    by: Piece
    against: Piece | None = None
    roll: Throw[Any] | None = attrs.field(default=None, kw_only=True)
    #: Takes the roll's reading, or None if there is no roll, and gives the effects.
    effect: Callable[[Any], Iterable[Effect]] = attrs.field(default=_nothing, kw_only=True)
    #: Effects that come first, whatever the dice show.
    always: Sequence[Effect] = attrs.field(default=(), kw_only=True)
    #: The event's sentence, or a function of the reading and the roll that gives it. By default it
    #: is the order's own words. With None there is no event, and the first ``Log`` takes the dice.
    text: str | Callable[[Any, Any], str] | None = attrs.field(default="", kw_only=True)

    def rolling(self, **fields: Any) -> Plan:
        """Return it with other values in its roll, such as ``dice`` or ``at_least``."""
        if self.roll is None:
            raise PluginError(f"The plan of rule {self.rule} rolls no dice: test plan.roll first.")
        known = attrs.fields_dict(type(self.roll))
        if missing := next((name for name in fields if name not in known), None):
            raise PluginError(
                f'The {type(self.roll).__name__} of rule {self.rule} has no "{missing}". '
                f"{did_you_mean(missing, known)} A Modifier changes the score of any roll."
            )
        if not isinstance(dice := fields.get("dice", 0), int):
            raise PluginError(f"Rule {self.rule} cannot roll {dice!r} dice: give an int.")
        return attrs.evolve(self, roll=attrs.evolve(self.roll, **fields))

    def reading(self, change: Callable[[Any], Any]) -> Plan:
        """Return it with the effect of another reading: ``plan.reading(lambda hits: 2 * hits)``."""
        return attrs.evolve(self, effect=lambda reading: self.effect(change(reading)))

    def also(self, more: Callable[[Any], Iterable[Effect]]) -> Plan:
        """Return it with more effects after its own. ``more`` takes the reading."""

        def both(reading: object) -> list[Effect]:
            own = effects_of(self, reading)
            return own + _listed(more, reading, "What plan.also adds to rule", self.rule)

        return replaced(self, {"effect": both})


#: One thing that a plan does. A step is added to the agenda, and a plan is carried out at once.
Effect: TypeAlias = Change | Lose | Mark | Keep | Log | Do | Later | SetsUp | Estimate | Step | Plan

_SILENT = (Change, Keep, Step, Later, SetsUp, Estimate)
_VERBS = {"shot": "fires at", "ram": "rams", "board": "boards", "collision": "collides with"}


def effects_of(plan: Plan, reading: object) -> list[Effect]:
    """Return all that a plan does on one reading, worked out at once. Do not change the list."""
    if plan.effect is _nothing:
        return []
    return _listed(plan.effect, reading, "The effect of rule", plan.rule)


def _listed(
    effect: Callable[[Any], Iterable[Effect]], reading: object, what: str, rule: str
) -> list[Effect]:
    if not callable(effect):
        raise PluginError(f"{what} {rule} must be a function: write lambda reading: [...].")
    given = effect(reading)
    if type(given) is list:
        return given
    if not hasattr(given, "__iter__"):
        raise PluginError(f"{what} {rule} gave {given!r:.60}, not a list.")
    return list(given)


def carry_out(state: State[Any, Any], plan: Plan, order: Order | None) -> Any:
    """Roll for a plan that house rules have had their say on, apply it, and return the reading."""
    reading, roll = None, plan.roll
    shown: tuple[Modifier, ...] = ()
    if roll:
        modifiers = roll.modifiers(state, plan.by, plan.against)
        if (journal := state._dice.journal) and journal.roller:
            reading = journal.roller(state, plan, sums(modifiers))
        else:
            reading = roll.read(state.dice, sums(modifiers))
        shown = roll.shown(modifiers, reading)
    effects = [*plan.always, *effects_of(plan, reading)]
    head = 0
    while head < len(effects) and isinstance(effects[head], _SILENT):
        apply(state, effects[head], order)
        head += 1
    if plan.text is not None:
        text = plan.text(reading, roll) if callable(plan.text) else plan.text
        text = text or _words(plan, order, reading)
        state.log(plan.kind, plan.rule, text, piece=plan.by, target=plan.against, modifiers=shown)
        shown = ()
    for effect in effects[head:]:
        apply(state, effect, order, shown)
        shown = () if isinstance(effect, Log) else shown
    return reading


def _words(plan: Plan, order: Order | None, reading: object) -> str:
    against = f" against {plan.against.name}" if plan.against else ""
    said = str(order or f"{plan.by.name}: {plan.kind}{against}")
    if not order and plan.against and plan.kind in _VERBS:
        said = f"{plan.by.name} {_VERBS[plan.kind]} {plan.against.name}"
    if not plan.roll:
        return f"{said}."
    if plan.kind == "collision" and isinstance(plan.roll, Hits):  # she scores on nobody
        return f"{said}: {reading or 'no'} {'hit' if reading == 1 else 'hits'}."
    return f"{said}, {plan.roll.words(reading)}."


def apply(
    state: State[Any, Any], effect: Effect, order: Order | None, shown: tuple[Modifier, ...] = ()
) -> None:
    """Apply one effect. What is for previews alone does nothing."""
    match effect:
        case Change():
            state.change(effect.name, **effect.fields)
        case Log(kind, rule, text, piece, target):
            state.log(kind, rule, text, piece=piece, target=target, modifiers=shown)
        case Lose(piece, status, cause, rule, text, by, ships):
            if state[piece.name].afloat:
                state.lose(piece, status, cause, rule, text, by=by, ships=ships)
        case Mark(piece, marker, rule, on):
            now = state[piece.name]
            if now.afloat and (markers := marked(now, effect)) != now.markers:
                text = f'{now.name} {"takes" if on else "loses"} the marker "{marker}".'
                state.log("marker", rule, text, piece=state.change(now, markers=markers))
        case Keep(note, secret_of):
            state.keep(note, secret_of=secret_of)
        case Do():
            effect.function(state, *effect.args, **effect.keywords)
        case Step():
            state.then(effect)
        case Plan():
            if isinstance(plan := state._revised(effect, order), Plan):
                state._carry_out(plan, None)  # which is told in its own words
        case Later() | SetsUp() | Estimate():
            pass
        case _:
            raise not_an_effect(effect)


def marked(piece: Piece, mark: Mark) -> tuple[str, ...]:
    """Return a piece's markers, once one is put on or taken off."""
    if mark.on:
        return piece.markers if mark.marker in piece.markers else (*piece.markers, mark.marker)
    return tuple([marker for marker in piece.markers if marker != mark.marker])


def not_an_effect(thing: object) -> PluginError:
    hint = " Return a Refusal from the order's plan method." if isinstance(thing, Refusal) else ""
    return PluginError(
        f"{thing!r:.80} is not an effect. A plan's effect changes nothing itself: it lists values "
        f"such as Change(piece, hits=1) and Lose(...).{hint}"
    )
