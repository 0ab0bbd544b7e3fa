"""Running steps from one decision to the next, and running them again from a checkpoint."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from navalwar.dice import Dice, ScriptedDice
from navalwar.engine import asking, comings, forts
from navalwar.engine.journal import Given, Journal, TapedDice
from navalwar.engine.judging import judge
from navalwar.engine.menus import Menu
from navalwar.engine.muster import Muster
from navalwar.engine.orders import Decision, Order
from navalwar.engine.pieces import evolved
from navalwar.engine.setup import Setup
from navalwar.engine.shortfalls import check_teams, shortfalls
from navalwar.engine.snapshots import Snapshot
from navalwar.engine.state import State
from navalwar.engine.steps import Flow
from navalwar.engine.turns import begin_turn, raise_wind
from navalwar.errors import IllegalOrder, PluginError
from navalwar.plugins import package_of

# A turn that takes more steps and decisions than this for each piece is taken never to end.
_BEATS_PER_PIECE = 5_000


class Checkpoint(NamedTuple):
    """The state at the start of a step, and how many orders and dice had come before."""

    snapshot: Snapshot
    orders: int
    tape: int


def muster(setup: Setup, dice: Dice) -> tuple[Muster, Snapshot]:
    """Ask the ruleset for its muster, and return it with the state that a battle starts from."""
    check_teams(setup)
    scenario = forts.moored(setup.scenario) if setup.fixed else setup.scenario
    asked = {"scenario": scenario, "options": setup.options, "tables": setup.tables.game}
    mustered = setup.hook.navalwar_muster(dice=dice, **asked)
    if not isinstance(mustered, Muster):
        wanted = "a Muster"
        setup.refuse("navalwar_muster", wanted, lambda a: isinstance(a, Muster), dice=dice, **asked)
    mustered._check(setup.scenario, setup.ruleset.name)
    if turns := scenario._turns_under(setup.ruleset.name):
        mustered = attrs.evolve(mustered, turn_limit=turns)
    if more := tuple(shortfalls(setup, mustered)):
        mustered = attrs.evolve(mustered, unhonoured=(*mustered.unhonoured, *more))
    return mustered, opening(setup, mustered)


def opening(setup: Setup, mustered: Muster) -> Snapshot:
    """Return the state before anything has happened."""
    steps = mustered.opening
    if all(step.kind is not raise_wind for step in steps):
        steps = (raise_wind(), *steps)
    pieces = {piece.name: piece for piece in mustered.pieces}
    for name in comings.arrivals(setup.scenario, mustered):
        pieces[name] = evolved(pieces[name], {"status": "expected"})
    return Snapshot(
        turn=1,
        wind=setup.scenario.wind,
        pieces=pieces,
        notes={(type(note), None): note for note in mustered.notes},
        agenda=(*steps, begin_turn()),
        outcome=None,
    )


class Runner:
    """A state, and the generator of the step that is waiting for an order.

    Generators cannot be copied. So the runner keeps a checkpoint from the start of that step, and
    :meth:`replayed` makes another runner by giving the same orders and dice again.
    """

    def __init__(self, setup: Setup, mustered: Muster, checkpoint: Checkpoint) -> None:
        self.state: State[Any, Any] = State(setup, mustered, checkpoint.snapshot)
        self.checkpoint = checkpoint
        self.decision: Decision | None = None
        self._orders = checkpoint.orders
        self._tape_lead = 0  # the tape's length, less the position of the dice in use
        self._flow: Flow | None = None
        self._turn, self._beats = 0, 0

    def attach(self, dice: Dice, journal: Journal, *, watched: bool) -> None:
        """From now on roll these dice, and write in this journal."""
        taped = self.state._dice
        taped.source, taped.journal = dice, journal
        self.state._watched = watched and self.state._setup.watched
        self._tape_lead = len(journal.tape) - dice.position

    @classmethod
    def replayed(
        cls,
        setup: Setup,
        mustered: Muster,
        start: Checkpoint,
        journal: Journal,
        copy: Journal | None = None,
    ) -> Runner:
        """Return a runner at the end of ``journal``, having written only in ``copy``."""
        runner = cls(setup, mustered, start)
        script = ScriptedDice(journal.tape[start.tape :])
        runner.state._dice, runner._tape_lead = TapedDice(script, copy), start.tape
        runner.run()
        given: Sequence[Given] = journal.given[start.orders :]
        for past in given:
            runner.give(runner.judge(past.order))
        if script.left:
            raise PluginError("The rules rolled fewer dice than they did the first time.")
        return runner

    def judge(self, order: object) -> Order:
        """Return the order as it will be recorded, or raise ``IllegalOrder``."""
        if self.decision is None:
            raise IllegalOrder("The battle is over", "CORE-1")
        return judge(self.state, self.decision, order)

    def give(self, order: Order) -> None:
        """Carry out a legal order, and run on to the next decision."""
        self._orders += 1
        self.run(order)

    def run(self, order: Order | None = None) -> None:
        """Run until a side has a choice to make, or the battle is over."""
        state = self.state
        while state.outcome is None:
            self._beats += 1
            if self._turn != state.turn or self._beats > _BEATS_PER_PIECE:
                self._check_beats()
            if self._flow is None:
                self._flow, order = self._start_step(), None
                continue
            try:
                decision = self._vetted(self._flow.send(order))
            except StopIteration:
                self._flow = None
                continue
            if state.outcome is None and (decision.open or len(decision.orders) > 1):
                self.decision = decision
                return
            order = decision.orders[0]
        self.decision = self._flow = None

    def _start_step(self) -> Flow | None:
        state = self.state
        if state._added:
            state._agenda = (*state._added, *state._agenda)
            state._added = []
        step = state._agenda[0]
        if step.kind._asks:
            tape = self._tape_lead + state._dice.source.position
            self.checkpoint = Checkpoint(state._snapshot(), self._orders, tape)
        state._agenda = state._agenda[1:]
        state._dice.untold = ()
        flow = step.kind.run(state, *step.args, **dict(step.keywords))
        if flow is not None and not step.kind._asks:
            raise PluginError(f"The step {step.kind} returned a value. Use yield or yield from.")
        return flow

    def _vetted(self, decision: object) -> Decision:
        """Check what a step yielded, and strike from its menu what house rules forbid."""
        if not isinstance(decision, Decision):
            raise self._fault(f"yielded {decision!r:.80}, but must yield a Decision")
        if decision.side not in self.state.sides:
            raise self._fault(f"asked {decision.side!r}, which is not a side's name")
        if self.state._setup.checked:
            allowed = tuple(filter(self._allowed, decision.orders))
            struck = [type(order) for order in decision.orders if order not in allowed]
            known = [kind for kind in struck if package_of(kind) not in self.state._setup.foreign]
            decision = attrs.evolve(decision, orders=allowed, accepts=(*decision.accepts, *known))
        if self.state._setup.fixed:
            decision = forts.held_fast(self.state, decision)
        if decision.open and isinstance(decision.orders, Menu):
            return decision
        if not decision.orders:
            raise self._fault(f'has no legal order for "{decision.kind}"')
        return decision

    def _allowed(self, order: Order) -> bool:
        try:
            asking.check(self.state, order)
        except IllegalOrder:
            return False
        return True

    def _check_beats(self) -> None:
        if self._turn != self.state.turn:
            self._turn, self._beats = self.state.turn, 0
        elif self._beats > _BEATS_PER_PIECE * len(self.state._pieces):
            raise PluginError(
                f'Turn {self._turn} of "{self.state.ruleset.name}" does not end: '
                "a step loops, or adds itself again, without anything running out."
            )

    def _fault(self, what: str) -> PluginError:
        step = self.checkpoint.snapshot.agenda[0].kind
        return PluginError(f'In "{self.state.ruleset.name}", the step {step} {what}.')
