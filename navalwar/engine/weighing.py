"""Previews, derived from plans: each reading's effects, weighed by its chance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from navalwar.dice import Dice, DiceError, SeededDice, every_path
from navalwar.engine.effects import Change, Do, Estimate, Keep, Later, Log, Lose, Mark, SetsUp
from navalwar.engine.events import FIGHTING
from navalwar.engine.pieces import Piece, evolved
from navalwar.engine.plans import Effect, Plan, apply, effects_of, marked, not_an_effect
from navalwar.engine.previews import Preview
from navalwar.engine.steps import Step
from navalwar.engine.throws import readings, some_readings, sums
from navalwar.geometry import Pose
from navalwar.values import parts_of

if TYPE_CHECKING:
    from navalwar.engine.orders import Order
    from navalwar.engine.state import State

# The hooks are tried down so many paths of the dice. Past that, as many samples are taken.
_MOST_PATHS = 64
_MOST_BEATS = 40  # of the steps that a hook adds, each decision taking its first order
_DEEPEST = 6  # plans within plans: a rule that rolls again and again is followed so far
_MOST_CHANGES = 2_000  # that a state remembers the outcome of

_PLACE = frozenset(("pose", "hex", "facing"))
_UNSEEN, _FORESEEN = (Do, Keep, Step), (Estimate, Later, SetsUp)

#: The pieces that the effects so far have changed, by name.
Changed = dict[str, Piece]


class Scales:
    """Adds up what one order is worth to one side."""

    def __init__(self, state: State[Any, Any], side: str | None, *, ahead: bool) -> None:
        self.state, self.side, self.ahead = state, side, ahead
        self.gain = self.risk = 0.0
        self.places: dict[str, Pose] = {}
        #: The pieces that it is sure to change, as it leaves them.
        self.after: Changed = {}
        #: The same after a middling roll of its dice, if it has any.
        self.usual = self.after
        self.attack: str | None = None
        self.target: str | None = None
        #: Whether it sets up attacks that were left out, because ``ahead`` is false.
        self.more = False
        #: Whether to leave out all that is for previews alone.
        self.strict = False
        #: Whether a sample will do for a roll that has very many readings.
        self.rough = False
        #: How many times her worth a piece counts, by name, where that is not once.
        self.weights: Mapping[str, float] = {}
        #: What it is sure to run into, and whether it takes a piece of the side off the table.
        self.warning: str | None = None
        self.leaves = False
        #: Whether what it runs into is another piece.
        self.fouls = False
        self._depth = 0

    def preview(self) -> Preview:
        places = tuple(self.places.items())
        return Preview(places, self.gain, self.risk, self.attack, self.target, warning=self.warning)

    def order(self, order: Order, chance: float = 1.0, *, derived: bool = False) -> None:
        """Weigh an order: by its own preview, by its plan, or by trying the hooks."""
        state = self.state
        if order._previews and not derived:
            self._add(order.preview(state), chance)
        elif not order._plans:
            if type(order) in state._setup.attack_types:
                self.try_hooks(order, chance)
        elif isinstance(plan := state.plan(order), Plan):
            self.side = self.side or plan.by.side
            if state._setup.attacks_wrapped and plan.kind in FIGHTING:
                self._note_attack(plan)
                self.try_hooks(order, chance)
            else:
                self.plan(plan, order, chance, {} if self._depth else self.after, sure=chance == 1)

    def plan(
        self, plan: Plan, order: Order | None, chance: float, now: Changed, *, sure: bool
    ) -> None:
        """Weigh a plan that house rules have had their say on.

        :param sure: False if dice decide whether it comes about, so that it places no piece.
        """
        if self._depth >= _DEEPEST:
            return
        self._depth += 1
        if chance > 0:
            self._note_attack(plan)
        if sure and plan.kind == "collision" and not self.warning:
            what = f" with {plan.against.name}" if plan.against else ""
            self.warning = f"{plan.by.name} collides{what}."
            self.fouls |= bool(plan.against)
        if plan.always:
            self.effects(plan.always, order, chance, now, sure=sure)
        if roll := plan.roll:
            found = (some_readings if self.rough else readings)(
                roll, sums(roll.modifiers(self.state, plan.by, plan.against))
            )
            short = 0.5 if now is self.after else 0.0  # of the middle reading
            for reading, share in zip(found.values, found.chances, strict=True):
                then = now.copy()
                if effects := effects_of(plan, reading):
                    self.effects(effects, order, chance * share, then, sure=False)
                if short > 0:
                    self.usual, short = then, short - share
        else:
            self.effects(effects_of(plan, None), order, chance, now, sure=sure)
        self._depth -= 1

    def _note_attack(self, plan: Plan) -> None:
        if self.attack is None and plan.kind in FIGHTING and plan.by.side == self.side:
            self.attack, self.target = plan.kind, plan.against.name if plan.against else None

    def effects(
        self,
        effects: Iterable[Effect],
        order: Order | None,
        chance: float,
        now: Changed,
        *,
        sure: bool,
    ) -> None:
        for effect in effects:
            if type(effect) is Change:
                self._change(effect, chance, now, sure)
            elif type(effect) is Do:
                continue
            elif isinstance(effect, _FORESEEN):
                if not self.strict:
                    self._foresee(effect, chance, now, sure)
            elif isinstance(effect, Log):
                if sure and effect.kind in ("collision", "aground"):
                    self.warning = self.warning or effect.text
                    self.fouls |= bool(effect.target)
            elif isinstance(effect, Plan):
                if isinstance(plan := self.state._revised(effect, order), Plan):
                    self.plan(plan, order, chance, now, sure=sure)
            elif isinstance(effect, Lose):
                self._lose(effect, chance, now, sure)
            elif isinstance(effect, Mark):
                piece = now.get(effect.piece.name) or self.state[effect.piece.name]
                now[piece.name] = after = evolved(piece, {"markers": marked(piece, effect)})
                self._count(piece, chance * self.state._marking(piece, after))
            elif not isinstance(effect, _UNSEEN):
                raise not_an_effect(effect)

    def _foresee(
        self, effect: Later | SetsUp | Estimate, chance: float, now: Changed, sure: bool
    ) -> None:
        if isinstance(effect, Estimate):
            self._add(effect, chance if effect.side in (None, self.side) else -chance, sure)
        elif isinstance(effect, Later):
            self._later(effect, chance * effect.chance, now, sure and effect.chance == 1)
        elif self.ahead:
            self._sets_up(effect, chance * effect.chance, now)
        else:
            self.more = True

    def _lose(self, loss: Lose, chance: float, now: Changed, sure: bool) -> None:
        state = self.state
        piece = now.get(loss.piece.name) or state[loss.piece.name]
        if loss.ships is None and piece.afloat:
            self.leaves |= sure and loss.status == "fled" and piece.side == self.side
            if sure and loss.cause == "grounding" and piece.side == self.side:
                self.warning = self.warning or loss.text
            self._count(piece, -chance * state.worth(piece) * bool(loss.cause))
            now[piece.name] = _changed(state, piece, {"status": loss.status})[0]

    def _change(self, change: Change, chance: float, now: Changed, sure: bool) -> None:
        state, name, fields = self.state, change.name, change.fields
        piece = now.get(name) or state[name]
        now[name], gained = _changed(state, piece, fields)
        if sure and piece.side == self.side and not _PLACE.isdisjoint(fields):
            self.places[name] = now[name].place(state.board)
        if gained:
            self._count(piece, chance * gained)

    def _count(self, piece: Piece, gained: float) -> None:
        """Count worth that a piece gains, or loses if it is negative."""
        gained *= self.weights.get(piece.name, 1.0)
        good = gained if piece.side == self.side else -gained
        if good > 0:
            self.gain += good
        else:
            self.risk -= good

    def _add(self, told: Preview | Estimate, chance: float, sure: bool = True) -> None:
        if chance <= 0:
            self.gain -= chance * told.risk
            self.risk -= chance * told.gain
            return
        self.gain += chance * told.gain
        self.risk += chance * told.risk
        if sure:
            self.places.update(told.places)
            self.warning = self.warning or told.warning
        if self.attack is None and told.attack:
            self.attack, self.target = told.attack, told.target

    def _later(self, later: Later, chance: float, now: Changed, sure: bool) -> None:
        state, what = self.state, later.what
        if self._depth >= _DEEPEST:
            return
        if isinstance(what, Plan):
            if isinstance(plan := state._revised(what, None), Plan):
                self.plan(plan, None, chance, now.copy(), sure=sure)
        else:
            with state.supposing(*now.values()):
                self.order(what, chance)

    def _sets_up(self, chance_to: SetsUp, chance: float, now: Changed) -> None:
        state, best = self.state, dict[object, Scales]()
        with state.supposing(*now.values()):
            piece = state[chance_to.piece.name]
            listed = None if state._setup.attacks_added else chance_to.orders
            if not piece.afloat:
                return
            attacks = (listed or type(state).attacks)(state, piece)
            for order in (*attacks, *state._house_attacks(piece)):
                one = Scales(state, piece.side, ahead=False)
                one.weights, one.rough = self.weights, self.rough
                one.order(order)
                weapon = type(order), *[part for part in parts_of(order) if part != one.target]
                rival = best.get(weapon)
                if one.gain - one.risk > (rival.gain - rival.risk if rival else 0) + 1e-9:
                    best[weapon] = one
        for one in sorted(best.values(), key=lambda one: round(one.risk - one.gain, 9)):
            self._add(one.preview(), chance, sure=False)

    # Where a house rule has its own navalwar_attack, only trying it shows what an attack does.

    def try_hooks(self, order: Order, chance: float, most_paths: int = _MOST_PATHS) -> None:
        """Weigh an attack by making it on scratch states, down each path of the dice."""
        pieces, named = self.state._pieces, parts_of(order)
        actors = [pieces[name] for name in named if isinstance(name, str) and name in pieces]
        self.side = self.side or (actors[0].side if actors else None)
        if self.side is None:
            return
        key = Scales, order, self.side, self._depth, self.strict, most_paths
        kept = self.state.memo.get(key)
        if kept is None or kept[0] != self.weights:
            kept = self.state.memo[key] = self.weights, self._every_way(order, most_paths)
        for preview, share in kept[1]:
            self._add(preview, chance * share, sure=False)

    def _every_way(self, order: Order, most: int) -> list[tuple[Preview, float]]:
        paths: list[tuple[Preview, float]] = []
        with suppress(DiceError):
            for tried, share in every_path(lambda dice: self._tried(order, dice)):
                paths.append((tried.preview(), float(share)))
                if len(paths) > most:
                    break
            else:
                return paths
        return [(self._tried(order, SeededDice(n)).preview(), 1 / most) for n in range(most)]

    def _tried(self, order: Order, dice: Dice) -> Scales:
        before, scratch = self.state._pieces, self.state._scratch(dice)
        scales = Scales(scratch, self.side, ahead=False)
        scales._depth, scales.strict, scales.weights = self._depth + 1, self.strict, self.weights
        scratch._weighing = None if self.strict else scales
        scratch.attack(order)
        if not self.strict:
            _run_added(scratch)
        for name, piece in scratch._pieces.items():
            if piece is not (was := before[name]):
                escaped = not piece.afloat and not any(loss.cause for loss in piece.losses)
                scales._count(was, 0.0 if escaped else scratch.worth(piece) - scratch.worth(was))
                if piece.markers != was.markers:
                    marked_only = evolved(was, {"markers": piece.markers})
                    scales._count(was, self.state._marking(was, marked_only))
        if scales.attack is None and (fought := scratch._fought):
            scales.attack, scales.target = fought
        return scales

    def carry_out(self, plan: Plan, order: Order | None) -> Any:
        """Stand in for play on a scratch state: change what a preview sees, and weigh the rest."""
        state, reading = self.state, None
        self._note_attack(plan)
        if roll := plan.roll:
            found = readings(roll, sums(roll.modifiers(state, plan.by, plan.against)))
            reading = found.values[state._dice.source._branch(found.exact)]
        for effect in [*plan.always, *effects_of(plan, reading)]:
            if isinstance(effect, (Later, Estimate)):
                self.effects([effect], order, 1.0, {}, sure=False)
            elif not isinstance(effect, (Do, Step)):
                apply(state, effect, order)
        return reading


def _changed(state: State[Any, Any], piece: Piece, fields: dict[str, Any]) -> tuple[Piece, float]:
    """Return a piece as a change would leave her, and the worth that she would gain."""
    if "pose" in fields:  # no two moves are alike
        after = evolved(piece, fields)
        return after, state.worth(after) - state.worth(piece)
    changes = state._changes
    if (kept := changes.get(key := (id(piece), *fields.items()))) is None:
        if len(changes) > _MOST_CHANGES:
            changes.clear()
        after = evolved(piece, fields)
        # The piece is kept too, so that no other can take her id.
        kept = changes[key] = (after, state.worth(after) - state.worth(piece)), piece
    change: tuple[Piece, float] = kept[0]
    return change


def _run_added(scratch: State[Any, Any]) -> None:
    beats = 0
    while scratch._added and beats < _MOST_BEATS:
        added, *rest = scratch._added
        scratch._added, beats = [], beats + 1
        flow = added.kind.run(scratch, *added.args, **dict(added.keywords))
        order = None
        with suppress(StopIteration):
            while flow and beats < _MOST_BEATS:
                order, beats = flow.send(order).orders[0], beats + 1
        scratch._added += rest


def weigh(
    state: State[Any, Any], order: Order, *, ahead: bool = True, derived: bool = False
) -> Scales:
    """Weigh an order for the side that gives it.

    :param ahead: Count the attacks that it sets up.
    :param derived: Pass over a preview of the order's own.
    """
    scales = Scales(state, None, ahead=ahead)
    scales.order(order, derived=derived)
    return scales


def glance(state: State[Any, Any], order: Order) -> tuple[Preview, bool]:
    """Preview an order, less the attacks that it sets up; and say whether it may set any up."""
    if order._previews:
        return order.preview(state), False
    scales = weigh(state, order, ahead=False)
    return scales.preview(), scales.more
