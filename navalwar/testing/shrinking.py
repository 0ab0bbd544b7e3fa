"""Looking for a shorter list of orders that shows the same fault."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

from navalwar.engine import Battle, Order
from navalwar.testing.faults import Fault, Trial

Check: TypeAlias = Callable[[Trial, Battle], None]

_BUDGET = 15_000  # orders to give in all, counting each new battle as some more
_PER_BATTLE = 50
_SHORT = 24  # every opening up to this length is tried


class Shrinker:
    """Holds the shortest failure so far. It is bounded by a count, so a run repeats exactly."""

    def __init__(self, trial: Trial, check: Check, fault: Fault, orders: Sequence[Order]) -> None:
        self.trial, self.check = trial, check
        self.fault, self.orders = fault, tuple(orders)
        self._left = _BUDGET
        self._menu: Sequence[Order] = ()  # after the last list that was tried

    def shrink(self) -> None:
        """Cut the end off the list, and then take out ever smaller runs of orders.

        Last, try other orders than those given, as far as the budget goes.
        """
        passes = 0
        while passes < min(_SHORT, len(self.orders)) and not self._fails(self.orders[:passes]):
            passes += 1
        while passes < len(self.orders):
            middle = (passes + len(self.orders)) // 2
            if not self._fails(self.orders[:middle]):
                passes = middle + 1
        run = len(self.orders) // 2
        while run:
            at = 0
            while at < len(self.orders):
                if not self._fails(self.orders[:at] + self.orders[at + run :]):
                    at += run
            run = run // 2 if run > 4 else run - 1
        self._left = _BUDGET // 2
        openings: deque[tuple[Order, ...]] = deque([()])
        while openings and self._left > 0 and len(openings[0]) < len(self.orders):
            opening = openings.popleft()
            if not self._fails(opening):
                openings.extend((*opening, order) for order in self._menu)

    def _fails(self, orders: Sequence[Order]) -> bool:
        """Give those of the orders that are legal, and keep them if the same check fails."""
        if self._left <= 0:
            return False
        self._left -= len(orders) + _PER_BATTLE
        self._menu = ()
        try:
            battle = self.trial.start()
            for order in orders:
                if battle.decision and order in battle.decision.orders:
                    battle.apply(order)
            given = battle.orders
            self._menu = battle.decision.orders if battle.decision else ()
            self.check(self.trial, battle)
        except Fault as fault:
            if fault.check == self.fault.check:
                self.fault, self.orders = fault, given
                return True
        except Exception:  # a different fault, which a later run will meet
            pass
        return False
