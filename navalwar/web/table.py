"""One battle with people at it: all the ways in which it changes. It lives in a worker."""

from __future__ import annotations

import copy
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cattrs

from navalwar.captains import CAPTAINS, Bridge
from navalwar.engine import Battle, Order
from navalwar.engine.events import FIGHTING
from navalwar.errors import NavalwarError
from navalwar.web import asked, squadrons
from navalwar.web.choosing import Chooser
from navalwar.web.keeping import Steps, battle_from, record_of
from navalwar.web.limits import Refused
from navalwar.web.seating import PERSON, Handed, Seating
from navalwar.web.store import Entry
from navalwar.web.worker import failure, giving_way

_SPELL_SECONDS = 0.1  # for which captains play before their orders are kept and shown
_MOST_MARKS = 200


class Table:
    """Each method that returns an entry has changed the battle. One that raises has not."""

    def __init__(self, battle: Battle, seating: Seating) -> None:
        self.seating = seating
        self._sit_at(battle)
        #: The battle as it was at each mark made in this process, which spares undo a replay.
        self._marked: dict[int, Battle] = {}
        self._steps_kept, self._turn_kept = 0, battle.turn

    def _sit_at(self, battle: Battle) -> None:
        self.battle, self._steps = battle, Steps(battle)
        self.bridges = {side: Bridge(battle, side) for side in self.seating.commanders}
        self._chooser: Chooser | None = None

    @classmethod
    def open(cls, kept: Entry, plugins: Sequence[Path]) -> Table:
        table = cls(
            battle_from(kept.record or b"", plugins), cattrs.structure(kept.seating, Seating)
        )
        try:
            table._steps.replay(table.battle, kept.steps)
        except (NavalwarError, LookupError, TypeError) as error:
            why = "The rules have changed, and no longer allow this battle's latest orders"
            raise Refused(f"{why}. It is kept, and opens under the rules it had.", 409) from error
        table._steps_kept = len(kept.steps)
        return table

    # How it stands

    @property
    def _order_count(self) -> int:
        return len(self.battle._journal.given)

    @property
    def position(self) -> str:
        """A name for how the battle stands, which it has never had before."""
        return f"{self.seating.undone}.{self._order_count}"

    @property
    def thinking(self) -> bool:
        """Whether a captain is to give the next order."""
        if self.battle.outcome:
            return False
        side = self.battle.decision.side
        return self.seating.commanders[side] != PERSON or side in self.seating.handed

    def chooser(self, sides: Collection[str], position: str) -> Chooser:
        """Return the decision at hand, if it is a seat's to make and the seat has seen it."""
        self._check_position(sides, position)
        if self.battle.outcome:
            raise Refused("The battle is over.", 409)
        if self.thinking or self.battle.decision.side not in sides:
            raise Refused(f"It is for {self.battle.decision.side} to decide, and not you.", 403)
        self._chooser = self._chooser or Chooser(self.battle)
        return self._chooser

    def _check_position(self, sides: Collection[str], position: str) -> None:
        if not sides:
            raise Refused("A watcher gives no orders.", 403)
        if position != self.position:
            raise Refused("The battle has moved on since this page showed it.", 409)

    def may_undo(self, sides: Collection[str]) -> bool:
        return bool(self.seating.marks) and self.seating.marks[-1][0] in sides

    def entry(self, *, whole: bool = False) -> Entry:
        """Return what must be kept of all that has changed since the last entry."""
        battle, steps = self.battle, self._steps.take(self.battle)
        self._steps_kept += len(steps)
        # A record costs more as a battle grows, so it is written ever more seldom.
        due = battle.turn != self._turn_kept and self._steps_kept > self._order_count / 4
        record = record_of(battle) if whole or due or battle.outcome else None
        if record:
            steps, self._steps_kept, self._turn_kept = [], 0, battle.turn
        summary = {
            "title": battle.scenario.title,
            "game": battle.ruleset.title,
            "commanders": list(self.seating.shown.items()),
            "turn": battle.turn,
            "outcome": battle.outcome and str(battle.outcome),
            "deciding": None if battle.outcome else battle.decision.side,
            "thinking": self.thinking,
        }
        return Entry(summary, cattrs.unstructure(self.seating), record, steps)

    def fold(self) -> Entry | None:
        """Put the latest orders into the record, which opens even if the rules then change."""
        return self.entry(whole=True) if self._steps_kept else None

    # What people do

    def order(self, sides: Collection[str], choice: asked.Choice) -> Entry:
        orders = self.chooser(sides, choice.position).orders(choice)
        with self._all_or_nothing():
            self._mark()
            for order in orders:
                self._give(order)
            return self.entry()

    def hand_over(self, sides: Collection[str], handover: asked.Handover) -> Entry:
        side = self.chooser(sides, handover.position).bridge.side
        with self._all_or_nothing():
            self._mark()
            then = self.battle.turn, len(self.battle.events)
            bridge = self.bridges[side]
            fleet = squadrons.count_ordered(bridge), squadrons.are_apart(bridge)
            self.seating.handed[side] = Handed(handover.until, *then, *fleet)
            self._let_captain_order()
            return self.entry()

    def take_command(self, sides: Collection[str]) -> Entry:
        if not sides:
            raise Refused("A watcher gives no orders.", 403)
        for side in sides:
            self.seating.handed.pop(side, None)
        return self.entry()

    def stand(self, sides: Collection[str], standing: asked.Standing) -> Entry:
        if standing.side not in sides:
            raise Refused("That squadron is not yours.", 403)
        if self.battle.outcome:
            raise Refused("The battle is over.", 409)
        with self._all_or_nothing():
            squadrons.signal(self.bridges[standing.side], standing)
            return self.entry()

    def undo(self, sides: Collection[str], undo: asked.Undo) -> Entry:
        self._check_position(sides, undo.position)
        if not self.may_undo(sides):
            why = "Between people, undo stops at a roll, a revealed order or the other's move."
            raise Refused(why if self.seating.people[1:] else "There is nothing to take back.", 403)
        with self._all_or_nothing():
            side, orders = self.seating.marks.pop()
            battle = self._marked.pop(orders, None) or self._replayed_to(orders)
            others = set(self.seating.people) - {side}  # whose standing orders stay as they are
            battle._memory = (
                *(entry for entry in battle._memory if entry[0] not in others),
                *(entry for entry in self.battle._memory if entry[0] in others),
            )
            self.seating.handed.pop(side, None)
            self.seating.undone += 1
            self.seating.seen[side] = len(battle.events)
            self._sit_at(battle)
            return self.entry(whole=True)

    def _replayed_to(self, orders: int) -> Battle:
        battle = self.battle.copy()
        memory = battle._journal.given[orders].memory
        for _ in range(self._order_count - orders):
            battle.undo()
        battle._memory = memory
        return battle

    # What captains do

    def think(self) -> Entry | None:
        """Let captains play for a moment. Return None if it is not for them to play."""
        return giving_way(self._play_a_spell, 2 * _SPELL_SECONDS) if self.thinking else None

    def _play_a_spell(self) -> Entry:
        start, orders = time.process_time(), self._order_count
        while self.thinking and time.process_time() - start < _SPELL_SECONDS:
            try:
                self._let_captain_order()
            except Exception as error:
                if self._order_count == orders:
                    raise failure(error) from error
                break  # to keep the orders before it
        return self.entry()

    def _let_captain_order(self) -> None:
        side = self.battle.decision.side
        who = self.seating.commanders[side]
        self._give(CAPTAINS["doctrine" if who == PERSON else who].choose(self.bridges[side]))

    def _is_due_back(self, side: str, handed: Handed) -> bool:
        battle = self.battle
        if battle.outcome:
            return True
        if handed.until == "turn":
            return battle.turn > handed.turn
        if handed.until == "end" or battle.decision.side != side:
            return False
        if any(event.kind in FIGHTING for event in battle.events[handed.events :]):
            return True
        new_turn = battle.turn > handed.turn
        handed.turn, handed.events = battle.turn, len(battle.events)
        bridge = self.bridges[side]
        done = new_turn and squadrons.count_ordered(bridge) < handed.ordered
        met = new_turn and handed.apart and not squadrons.are_apart(bridge)
        return done or met or Chooser(battle).offers_attack()

    # Bookkeeping

    def _mark(self) -> None:
        side, marks = self.battle.decision.side, self.seating.marks
        marks[:] = [*marks[1 - _MOST_MARKS :], (side, self._order_count)]
        self._marked = {n: self._marked[n] for _, n in marks if n in self._marked}
        self._marked[self._order_count] = self.battle.copy()
        self.seating.seen[side] = len(self.battle.events)

    def _give(self, order: Order) -> None:
        battle, seating = self.battle, self.seating
        side, rolled, secrets = battle.decision.side, len(battle._journal.tape), _secrets(battle)
        battle.apply(order)
        self._chooser = None
        self._steps.note(battle, battle._journal.given[-1].order)
        if seating.people[1:]:
            now = _secrets(battle)
            revealed = any(
                key not in now or (key[1] != side and now[key] != note)
                for key, note in secrets.items()
            )
            sealed = revealed or battle.outcome or len(battle._journal.tape) > rolled
            seating.marks = [] if sealed else [mark for mark in seating.marks if mark[0] == side]
        seating.handed = {s: h for s, h in seating.handed.items() if not self._is_due_back(s, h)}

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        battle, seating = self.battle.copy(), copy.deepcopy(self.seating)
        try:
            yield
        except Exception:
            self.seating = seating
            self._sit_at(battle)
            raise


def _secrets(battle: Battle) -> dict[tuple[type, str | None], Any]:
    return {key: note for key, note in battle.state._notes.items() if key[1] is not None}
