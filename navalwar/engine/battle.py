"""A battle: one scenario under one ruleset, played an order at a time."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from navalwar import notebooks
from navalwar.dice import Dice, DiceError, ScriptedDice, SeededDice, as_seed
from navalwar.engine import saving
from navalwar.engine.events import Event, Outcome
from navalwar.engine.history import goes_otherwise, stands_otherwise
from navalwar.engine.journal import Given, Journal, Memory, SharedList, TapedDice
from navalwar.engine.muster import Muster
from navalwar.engine.odds import Odds, work_out
from navalwar.engine.orders import Decision, Order
from navalwar.engine.previews import Preview
from navalwar.engine.record import Record, make_record, read_document, write_document
from navalwar.engine.runner import Checkpoint, Runner, muster
from navalwar.engine.setup import Setup
from navalwar.engine.state import State
from navalwar.engine.views import PieceView, ShipView, ship_views, view_of
from navalwar.errors import IllegalOrder, NavalwarError, PluginError, RecordError
from navalwar.ruleset import Ruleset
from navalwar.scenario import Scenario
from navalwar.wind import Wind

# Undo replays from the nearest milestone: a checkpoint kept every so many orders.
_ORDERS_PER_MILESTONE = 100


class Battle:
    """One scenario under one ruleset, run up to its first decision.

    :param scenario: A scenario, a bundled name or a path.
    :param ruleset: The name of an installed ruleset, or of one among ``plugins``.
    :param seed: The same seed and orders give the same battle. None draws a seed.
    :param plugins: House rules and rulesets: objects, classes, modules or paths of files.
    :param options: The ruleset's own, and the core's: ``first`` (the side that moves first),
        ``turn_limit``, ``tables`` (a file of overrides) and ``tables.PATH`` (one value).
    :param dice: Dice to use in place of seeded ones, or a list of the faces to roll.
    """

    # Called after each order that this battle, or any copy of it, is given.
    _after_order: Callable[[], None] | None = None

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str],
        ruleset: str,
        seed: int | None = 0,
        *,
        plugins: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        dice: Dice | Iterable[int] | None = None,
    ) -> None:
        self._begin(Setup(scenario, ruleset, plugins, options), seed, dice)

    def _begin(self, setup: Setup, seed: int | None, dice: Dice | Iterable[int] | None) -> None:
        self._setup = setup
        #: The seed that was given, or else drawn.
        self.seed = seed = as_seed(seed)
        if dice is None:
            dice = SeededDice(seed)
        self._dice = dice.copy() if isinstance(dice, Dice) else ScriptedDice(dice)
        self._journal = journal = Journal()
        self._watched = True
        self._memory: Memory = ()
        # The past that came from a record, until the rules are shown to give it again.
        self._unchecked_past: Journal | None = None
        mustered, start = muster(setup, TapedDice(self._dice, journal))
        journal.trail.extend([(-1, start.wind), *((-1, piece) for piece in start.pieces.values())])
        self._milestones: tuple[Checkpoint, ...] = (Checkpoint(start, 0, len(journal.tape)),)
        runner = Runner(setup, mustered, self._milestones[0])
        runner.attach(self._dice, journal, watched=True)
        runner.run()
        self._follow(runner)

    # How it stands

    @property
    def scenario(self) -> Scenario:
        """The scenario being fought."""
        return self._setup.scenario

    @property
    def ruleset(self) -> Ruleset:
        """The description of the game being played."""
        return self._setup.ruleset

    @property
    def muster(self) -> Muster:
        """The board and pieces that it began with, and how well the ships fit the game."""
        return self._state.muster

    @property
    def state(self) -> State[Any, Any]:
        """The ruleset's own pieces and tables, to be read and not changed."""
        return self._state

    @property
    def turn(self) -> int:
        """The turn in progress, from 1."""
        return self._state.turn

    @property
    def wind(self) -> Wind:
        """The wind now."""
        return self._state.wind

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or None while it goes on."""
        return self._state.outcome

    @property
    def decision(self) -> Decision:
        """The choice that is waiting. Once there is an outcome, this is None."""
        return self._decision  # type: ignore[return-value]

    @property
    def pieces(self) -> tuple[PieceView, ...]:
        """A neutral view of each model, base or counter."""
        state = self._state
        return tuple(view_of(piece, state.board) for piece in state.pieces.values())

    @property
    def ships(self) -> tuple[ShipView, ...]:
        """A neutral view of each of the scenario's ships, in the scenario's order."""
        return ship_views(self.pieces, self.scenario)

    def ship(self, name: str) -> ShipView:
        """Return the view of one ship."""
        return self.ships[self.scenario.ships.index(self.scenario.ship(name))]

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened so far."""
        return self._journal.events.copy()

    @property
    def orders(self) -> tuple[Order, ...]:
        """The orders given so far. Decisions that resolved themselves are not among them."""
        return tuple(given.order for given in self._journal.given)

    def __repr__(self) -> str:
        stands = self.outcome or f"turn {self.turn}, {self.decision}"
        return f"<Battle {self.scenario.title!r} under {self.ruleset.name}: {stands}>"

    def _repr_svg_(self) -> str:
        return notebooks.draw_battle(self)

    # Playing

    def apply(self, order: Order) -> None:
        """Give an order, and play on to the next decision.

        :raises IllegalOrder: If it breaks a rule. After this or any other error, the battle is as
            it was.
        """
        runner = self._live_runner()
        order = runner.judge(order)
        past = self._journal
        counts = len(past.events), len(past.trail), len(past.tape)
        past.given.append(Given(self.decision.side, order, *counts, self._memory))
        try:
            runner.give(order)
        except BaseException:
            self._go_back(self._checkpoint)
            raise
        self._follow(runner)
        if self._checkpoint.orders >= self._milestones[-1].orders + _ORDERS_PER_MILESTONE:
            self._milestones += (self._checkpoint,)
        if self._after_order:
            self._after_order()

    def undo(self) -> Order:
        """Take back the last order, with its dice, and return it.

        :raises RecordError: If it was given before a save, and the rules have changed since.
        """
        given = self._journal.given
        if not given:
            raise IllegalOrder("There is no order to take back", "CORE-1")
        starts = [c for c in (*self._milestones, self._checkpoint) if c.orders < len(given)]
        if self._unchecked_past and starts[-1] is self._milestones[0]:
            self._check_past(self._unchecked_past)
        self._go_back(starts[-1])
        self._memory = given[-2].memory if len(given) > 1 else ()
        return given[-1].order

    def preview(self, order: Order) -> Preview:
        """Say in neutral terms what a legal order would do."""
        return order.preview(self._state)

    def odds(self, order: Order, *, most_paths: int = 5_000, samples: int = 2_000) -> Odds:
        """Return the odds of all that an order leads to, up to the next decision.

        They are exact up to ``most_paths`` paths of the dice. Past that they come from
        ``samples`` trials. The battle's own dice are not touched.
        """
        self._live_runner().judge(order)

        def play(dice: Dice) -> Battle:
            after = self.copy()
            after._dice, after._watched = dice, False
            after.apply(order)
            after._dice, after._runner = SeededDice(0), None  # so that it can be played on
            return after

        return work_out(play, most_paths, samples)

    # Copying

    def copy(self, seed: int | None = None) -> Battle:
        """Return a separate battle. It keeps these dice, unless ``seed`` gives it fresh ones."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._journal = self._journal.copy()
        twin._state = State(self._setup, self.muster, self._state._snapshot())
        twin._runner = None
        if seed is None:
            twin._dice = self._dice.copy()
        else:
            twin._dice = dice = SeededDice(seed)
            twin.seed = dice.seed
        return twin

    def __copy__(self) -> Battle:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Battle:
        return self.copy()

    def _as_seen_by(self, side: str, seed: int) -> Battle:
        """Return a copy with fresh dice, less the enemy's secrets and all the earlier orders."""
        twin = self.copy(seed)
        start, notes = self._checkpoint, twin._state._notes
        hidden = [key for key in notes if key[1] not in (None, side)]
        for key in hidden:
            del notes[key]
        known = {key: note for key, note in start.snapshot.notes.items() if key not in hidden}
        twin._checkpoint = Checkpoint(start.snapshot._replace(notes=known), 0, start.tape)
        twin._milestones = (twin._checkpoint,)
        since = self._journal.given[start.orders :]
        twin._journal.given = SharedList(given._replace(memory=()) for given in since)
        twin._memory = tuple(entry for entry in self._memory if entry[0] == side)
        twin._watched, twin._unchecked_past = False, None
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._saved(),)

    # Saving

    def record(self) -> Record:
        """Return the neutral record of the battle so far."""
        return make_record(
            self._setup, self.muster, self.seed, self._journal, self._state, self._memory
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the battle as JSON. If this fails, a file already there is left whole."""
        write_document(path, to_document(self))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> Battle:
        """Read a saved battle, ready to play on.

        :param plugins: Those that it was played with. A record never makes code run by itself.
        """
        return from_document(read_document(path), path, plugins)

    def _saved(self) -> saving.Saved:
        return saving.Saved(
            self._setup,
            self.muster,
            self.seed,
            self._dice,
            self._journal,
            self._milestones[0],
            self._checkpoint,
            self._state._snapshot() if self.outcome else None,
            self._memory,
        )

    # The runner, which a copy makes only when it is first given an order

    def _follow(self, runner: Runner) -> None:
        self._runner: Runner | None = runner
        self._state = runner.state
        self._decision = runner.decision
        self._checkpoint: Checkpoint = runner.checkpoint

    def _live_runner(self) -> Runner:
        if self._decision is None:
            raise IllegalOrder("The battle is over", "CORE-1")
        return self._runner or self._resume(self._checkpoint, self._journal)

    def _replay(self, start: Checkpoint, journal: Journal, copy: Journal | None = None) -> Runner:
        try:
            return Runner.replayed(self._setup, self.muster, start, journal, copy)
        except (IllegalOrder, DiceError, PluginError) as error:
            raise _plays_otherwise(str(error)) from error

    def _check_past(self, past: Journal) -> None:
        """Refuse to go back into a stored past that the rules would now tell otherwise."""
        start, board = self._milestones[0], self.muster.board
        again = Journal(trail=SharedList((-1, piece) for piece in start.snapshot.pieces.values()))
        pieces = self._replay(start, past, again).state.pieces.values()
        if how := goes_otherwise(past, again, board):
            raise _plays_otherwise(f"{how}.")
        if name := stands_otherwise(past, pieces, board):
            raise _plays_otherwise(f"{name} would stand otherwise.")
        self._unchecked_past = None

    def _resume(self, start: Checkpoint, journal: Journal) -> Runner:
        runner = self._replay(start, journal)
        self._dice.position -= len(self._journal.tape) - len(journal.tape)
        self._journal = journal
        runner.attach(self._dice, journal, watched=self._watched)
        self._follow(runner)
        return runner

    def _go_back(self, start: Checkpoint) -> None:
        """Return to just before the last order in the journal."""
        last = len(self._journal.given) - 1
        self._resume(start, self._journal.before(last))
        self._milestones = tuple(kept for kept in self._milestones if kept.orders <= last)


def begin(setup: Setup, seed: int) -> Battle:
    """Start a battle from what has been settled already, reading no file."""
    battle = object.__new__(Battle)
    battle._begin(setup, seed, None)
    return battle


def to_document(battle: Battle) -> dict[str, Any]:
    """Return a battle's whole record, as JSON values."""
    return saving.encode(battle.record(), battle._saved())


def from_document(
    document: dict[str, Any], path: str | os.PathLike[str], plugins: Iterable[object]
) -> Battle:
    """Return the battle in a record, ready to play on. Messages call the record ``path``."""
    saved = saving.decode(document, path, plugins)
    with saving.playable(path):
        with suppress(NavalwarError):
            battle = _restore(saved._replace(journal=saved.journal.copy()))
            state = battle._state
            if saved.end or not stands_otherwise(saved.journal, state.pieces.values(), state.board):
                return saving.with_sound_menu(battle)
        battle = saving.with_sound_menu(_restore(saved, restart=True))
    why = "a rule has changed since the save, so the step in progress starts again"
    warnings.warn(f"{path}: {why}.", RuntimeWarning, stacklevel=3)
    return battle


def _plays_otherwise(how: str) -> RecordError:
    return RecordError(
        f"The battle does not play again as it did: {how} Either a rule has changed since, or a "
        "plugin uses chance or memory of its own."
    )


def _restore(saved: saving.Saved, *, restart: bool = False) -> Battle:
    battle, journal = object.__new__(Battle), saved.journal
    battle._setup, battle.seed, battle._dice = saved.setup, saved.seed, saved.dice
    battle._journal, battle._watched = journal, True
    battle._memory, battle._unchecked_past = saved.memory, journal.copy()
    battle._milestones = (saved.start, saved.checkpoint)
    if saved.end or restart:
        now = saved.end or saved.checkpoint.snapshot
        here = Checkpoint(now, len(journal.given), len(journal.tape))
        runner = Runner(saved.setup, saved.muster, here)
        runner.attach(saved.dice, journal, watched=True)
        if restart and stands_otherwise(journal, now.pieces.values(), saved.muster.board):
            journal.trail.extend((len(journal.events), piece) for piece in now.pieces.values())
            text = "A rule has changed since the save, so the last step is taken back."
            runner.state.log("restart", "CORE-6", text)
        runner.run()
        battle._milestones = (saved.start, here)
        battle._follow(runner)
    else:
        battle._state = State(saved.setup, saved.muster, saved.checkpoint.snapshot)
        battle._resume(saved.checkpoint, journal)
    return battle
