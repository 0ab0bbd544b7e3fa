"""The battle as rules see it, and the only ways in which they change it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Self, TypeVar

import attrs

from navalwar.dice import Dice
from navalwar.engine import asking, house_orders, plans
from navalwar.engine.events import FIGHTING, Event, Modifier, Outcome, Roll
from navalwar.engine.forts import unmoved
from navalwar.engine.journal import TapedDice
from navalwar.engine.losing import take_out
from navalwar.engine.menus import Menu, set_aside
from navalwar.engine.mission import Contact, Mission
from navalwar.engine.muster import Muster
from navalwar.engine.nearness import Nearness
from navalwar.engine.orders import Order
from navalwar.engine.pieces import Board, Piece, Status, evolved
from navalwar.engine.plans import Effect, Plan
from navalwar.engine.previews import Profile
from navalwar.engine.rating import Attempt, rater_of
from navalwar.engine.refusals import Refusal
from navalwar.engine.setup import Setup
from navalwar.engine.snapshots import Snapshot
from navalwar.engine.steps import Step
from navalwar.engine.weather import set_wind
from navalwar.engine.weighing import Scales
from navalwar.errors import PluginError, did_you_mean
from navalwar.geometry import Terrain

P = TypeVar("P", bound=Piece)
T = TypeVar("T")
N = TypeVar("N")


class NoSuchPiece(KeyError):
    """A rule, or the order that it was given, names a piece that the battle does not have."""


class State(Generic[P, T]):
    """A battle in progress, typed by the ruleset's piece and tables.

    Read its attributes, and change it only through its methods. Change first and then
    :meth:`log`, so that a replay shows the change with its event.
    """

    def __init__(self, setup: Setup, muster: Muster, now: Snapshot) -> None:
        self._setup = setup
        self.scenario = setup.scenario
        self.ruleset = setup.ruleset
        self.muster = muster
        #: The muster's board, with any terrain that has been laid since.
        self.board: Board = now.notes.get((Board, None), muster.board)
        #: The ruleset's tables, with the user's overrides.
        self.tables: T = setup.tables.game
        #: The tables that house rules declare, likewise.
        self.house_tables = setup.tables.house
        #: Every option. If ``first`` names a side, a game that dices for first move must not.
        self.options: Mapping[str, Any] = setup.options
        #: The sides' names, a team counting as one, with the one that should move first in front.
        self.sides = setup.sides
        self.turn = now.turn
        self.wind = now.wind
        self.outcome = now.outcome
        self._pieces: dict[str, P] = dict(now.pieces)
        self._notes = dict(now.notes)
        self._agenda = now.agenda
        self._added: list[Step] = []
        self._dice = TapedDice(Dice(), None)
        self._watched = False
        self._nearness: Nearness[P] | None = None
        #: Where :func:`cached` keeps its answers. It is emptied at every change.
        self.memo: dict[Any, Any] = {}
        self._changes: dict[Any, Any] = {}
        self._unread: list[Menu] = []
        # On a scratch state: what stands in for play, and the first attack that was logged.
        self._weighing: Scales | None = None
        self._fought: tuple[str, str | None] | None = None

    # Reading

    @property
    def dice(self) -> Dice:
        """The battle's dice. What they show is written into the next event."""
        return self._dice

    @property
    def turn_limit(self) -> int:
        """The last turn."""
        return self.options["turn_limit"] or self.scenario.turn_limit or self.muster.turn_limit

    @property
    def pieces(self) -> Mapping[str, P]:
        """Every piece by name, lost and expected ones too, in the order mustered."""
        return self._pieces

    @property
    def mission(self) -> Mission:
        """How the scenario's triggers, orders and objectives stand."""
        return Mission(self)

    def __getitem__(self, name: str) -> P:
        try:
            return self._pieces[name]
        except KeyError:
            raise NoSuchPiece(f'No piece "{name}". {did_you_mean(name, self._pieces)}') from None

    def enemy_of(self, side: str) -> str:
        """Return the other side's name, in a game of two."""
        return self.sides[side == self.sides[0]]

    def afloat(self, side: str | None = None) -> list[P]:
        """Return the pieces still in the battle, of one side or both, in the order mustered."""
        pieces = self._pieces.values()
        return [p for p in pieces if p.status == "afloat" and (side is None or p.side == side)]

    def near(self, x: float, y: float, radius: float) -> list[P]:
        """Return the pieces afloat whose centres are within ``radius``, in the order mustered.

        All three numbers are in the game's own unit.
        """
        if self._nearness is None:
            self._nearness = Nearness(self.board, self._pieces.values())
        return self._nearness.near(x, y, radius)

    def metres_between(self, one: Piece, other: Piece) -> float:
        """Return how far apart two pieces' centres are, in any game."""
        return one.place(self.board).distance_to(other.place(self.board))

    def recall(self, kind: type[N], *, secret_of: str | None = None) -> N:
        """Return the value of this class that was last kept, or else ``kind()``."""
        note: N | None = self._notes.get((kind, secret_of))
        return kind() if note is None else note

    def worth(self, piece: P) -> float:
        """Return what is left of a piece, where a typical whole one is worth 1."""
        return piece.worth / self.muster._typical_worth if piece.status == "afloat" else 0.0

    # What plans give

    def plan(self, order: Order) -> Plan | Refusal:
        """Return an order's plan as house rules leave it, or the reason why it is refused."""
        if (kept := self.memo.get(key := (Plan, id(order)))) is None:
            kept = self.memo[key] = asking.plan(self, order), order
        plan: Plan | Refusal = kept[0]
        return plan

    def rate(self, piece: P, **known: Any) -> Profile:
        """Return a piece's profile, deriving from plans each field that is not given.

        Her weapons are those of :func:`~navalwar.hookspecs.navalwar_weapons`. Unless ``speed`` is
        given, it comes from her moves, and so do ``turning`` and ``no_go``.
        """
        return rater_of(self).profile(self, piece, known)

    @contextmanager
    def supposing(self, *pieces: P) -> Iterator[None]:
        """Have some pieces stand otherwise for the length of a ``with`` block, which only reads."""
        if not pieces:
            yield
            return
        real = [self._pieces[piece.name] for piece in pieces]
        # A move's combats are each weighed from the same position, and so share a memo.
        theirs, _ = self.memo.setdefault(("supposing", *map(id, pieces)), ({}, pieces))
        memo, unread, self.memo, self._unread = self.memo, self._unread, theirs, []
        self._put(pieces)
        try:
            yield
        finally:
            if self._unread:
                set_aside(self)
            self._put(real)
            self.memo, self._unread = memo, unread

    # Changing

    def carry_out(self, plan: Plan, order: Order | None = None) -> Any:
        """Roll for a plan that is not an order's own, and apply it. House rules have their say.

        :param order: The order that it stands for, whose words are its event's by default.
        :return: The reading of its roll, or None if it has none or a house rule refuses it.
        """
        revised = self._revised(plan, order)
        return self._carry_out(revised, order) if isinstance(revised, Plan) else None

    def apply(self, *effects: Effect) -> None:
        """Apply effects that are in no plan."""
        for effect in effects:
            plans.apply(self, effect, None)

    def change(self, piece: P | str, /, **fields: Any) -> P:
        """Give a piece, as it is now, new values for some fields. Return it as it becomes."""
        name = piece if isinstance(piece, str) else piece.name
        if self._setup.fixed and self._is_fixed(self[name]):
            fields = unmoved(self, self[name], fields)
        changed = evolved(self[name], fields)
        self._will_change()
        self._put((changed,))
        if journal := self._dice.journal:
            journal.trail.append((len(journal.events), changed))
        return changed

    def lose(
        self,
        piece: P | str,
        status: Status,
        cause: str | None,
        rule: str,
        text: str,
        *,
        by: P | None = None,
        ships: int | None = None,
    ) -> P:
        """Take a piece out of the battle, and log it. Return it as it becomes.

        :param cause: What comparisons count the loss under. Use ``gunfire``, ``ram``,
            ``boarding``, ``melee``, ``fire``, ``collision``, ``grounding`` or ``flight`` where
            one fits, and None for a ship that leaves without being a loss.
        :param ships: Lose only so many of the ships that it stands for, and keep it in play.
        """
        now = self[piece if isinstance(piece, str) else piece.name]
        if status == "fled" and ships is None and self.mission._sails_off(now):
            return self[now.name]
        now = take_out(self, now, status, cause, ships)
        self.log("loss", rule, text, piece=by, target=now, side=now.side)
        return now

    def keep(self, note: object, *, secret_of: str | None = None) -> None:
        """Remember a frozen value under its class, for :meth:`recall`.

        :param secret_of: A side whose enemy must not see it. In that enemy's look-ahead it is
            missing, so the rules must play on with the class's defaults.
        """
        self._will_change()
        self._notes[type(note), secret_of] = note

    def forget(self, kind: type, *, secret_of: str | None = None) -> None:
        """Drop a value that was kept, as when a secret is revealed."""
        self._will_change()
        self._notes.pop((kind, secret_of), None)

    def lay_terrain(self, *features: Terrain) -> None:
        """Add terrain, in metres, to a board without hexes, as players do when they set up.

        A record has one board, so pictures of it show this terrain from the start.
        """
        board = self.board
        if board.hexes:
            raise PluginError("A board of hexes takes its terrain from the muster alone.")
        sea = attrs.evolve(board.sea, terrain=(*board.sea.terrain, *features))
        self.board = attrs.evolve(board, sea=sea)
        self.keep(self.board)

    def then(self, *steps: Step) -> None:
        """Add steps. They run when this one ends, in the order added, before the rest."""
        for added in steps:
            if not isinstance(added, Step):
                raise PluginError(f"{added!r} is not a step. Call a function marked with @step.")
        self._added.extend(steps)

    def log(
        self,
        kind: str,
        rule: str,
        text: str,
        *,
        piece: Piece | None = None,
        target: Piece | None = None,
        side: str | None = None,
        modifiers: Iterable[Modifier] = (),
    ) -> None:
        """Write an event, with the dice rolled since the last one. ``text`` is a sentence."""
        dice = self._dice
        faces, dice.untold = dice.untold, ()
        if kind in FIGHTING:
            self._notes[Contact, None] = Contact(made=True)
        if dice.journal is None:
            if kind in FIGHTING and not self._fought:
                self._fought = kind, target.name if target else None
            return
        event = Event(
            self.turn,
            kind,
            rule,
            text,
            faces,
            side or (piece.side if piece else None),
            piece.name if piece else None,
            target.name if target else None,
            tuple(modifiers),
        )
        dice.journal.events.append(event)
        if self._watched:
            self._setup.hook.navalwar_event(event=event)

    def shift_wind(self, rule: str = "CORE-2") -> None:
        """Let the wind model set the wind anew, and log it if it rolled or the wind changed."""
        set_wind(self, asking.wind_model(self).next(self.wind, self.turn, self.dice), rule)

    def check_victory(self) -> bool:
        """Ask whether the battle is over. If so, end it and return True; the step should return."""
        if self.outcome is None and (outcome := asking.victory(self, final=False)):
            self._end(outcome, timed_out=False)
        return self.outcome is not None

    # Asking the hooks. A ruleset comes through here, so that house rules have their say.

    def allowance(self, piece: P) -> float:
        """Ask :func:`~navalwar.hookspecs.navalwar_allowance`."""
        if (kept := self.memo.get(key := ("allowance", id(piece)))) is None:
            kept = self.memo[key] = asking.allowance(self, piece), piece
        allowance: float = kept[0]
        return allowance

    def moves(self, *pieces: P) -> Menu:
        """Return the legal moves among those of :func:`~navalwar.hookspecs.navalwar_moves`.

        They are worked out when first read. ``state.moves(ship) + [Pass()]`` does not read them.
        """
        return Menu(self, lambda state: asking.orders(state, "navalwar_moves", pieces))

    def attacks(self, piece: P) -> Sequence[Order]:
        """Return the legal attacks among those of :func:`~navalwar.hookspecs.navalwar_attacks`."""
        orders = asking.orders(self, "navalwar_attacks", piece)
        self._setup.attack_types.update(map(type, orders))
        return orders

    def move(self, order: Order) -> None:
        """Call :func:`~navalwar.hookspecs.navalwar_move`."""
        asking.carry_out(self, "navalwar_move", order)

    def attack(self, order: Order) -> None:
        """Call :func:`~navalwar.hookspecs.navalwar_attack`."""
        asking.carry_out(self, "navalwar_attack", order)

    def audit(self) -> None:
        """Call :func:`~navalwar.hookspecs.navalwar_audit`."""
        self._setup.hook.navalwar_audit(state=self)

    def modifiers(
        self, kind: str, piece: P | None = None, against: P | None = None, detail: object = None
    ) -> tuple[Modifier, ...]:
        """Ask :func:`~navalwar.hookspecs.navalwar_modifiers`. The ruleset's own come first."""
        return asking.modifiers(self, Roll(kind, piece, against, detail))

    # For the engine alone

    def _will_change(self) -> None:
        """Forget all that was worked out, and leave each unread menu the battle as it stands."""
        self.memo.clear()
        if self._unread:
            set_aside(self)

    def _is_fixed(self, piece: Piece) -> bool:
        return not self._setup.fixed.isdisjoint(piece.ships)

    def _put(self, pieces: Iterable[P]) -> None:
        for piece in pieces:
            self._pieces[piece.name] = piece
            if self._nearness is not None:
                self._nearness.update(piece)

    def _scratch(self, dice: Dice) -> Self:
        """Return a state to try things on, which writes nothing and tells nobody."""
        twin = type(self)(self._setup, self.muster, self._snapshot())
        twin._dice, twin._changes = TapedDice(dice, None), self._changes
        return twin

    def _snapshot(self) -> Snapshot:
        pieces, notes = self._pieces.copy(), self._notes.copy()
        return Snapshot(self.turn, self.wind, pieces, notes, self._agenda, self.outcome)

    def _carry_out(self, plan: Plan, order: Order | None) -> Any:
        if self._weighing:
            return self._weighing.carry_out(plan, order)
        return plans.carry_out(self, plan, order)

    def _end(self, outcome: Outcome, *, timed_out: bool) -> None:
        self.outcome = attrs.evolve(outcome, turn=self.turn, timed_out=timed_out)
        self.log("victory", outcome.rule, str(self.outcome), side=outcome.winner)

    # Weighing and rating come through these, since the modules that answer import them.

    def _revised(self, plan: Plan, order: Order | None) -> Plan | Refusal:
        return asking.revised(self, plan, order) if self._setup.revised else plan

    def _house_attacks(self, piece: Piece) -> list[Order]:
        added = house_orders.orders_for(self, piece)
        return [order for order in added if house_orders.is_attack(self, order)]

    def _marking(self, before: Piece, after: Piece) -> float:
        return rater_of(self).marking(self, before, after)

    def _weapons(self, piece: Piece, target: Piece) -> Sequence[Attempt] | None:
        return asking.weapons(self, piece, target)
