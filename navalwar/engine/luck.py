"""How much better the dice have fallen for a side than could be expected."""

from __future__ import annotations

from collections import Counter
from math import fsum
from typing import TYPE_CHECKING, Any

from navalwar.dice import SeededDice, derive_seed
from navalwar.engine.effects import Estimate
from navalwar.engine.plans import Plan, effects_of
from navalwar.engine.throws import readings
from navalwar.engine.weighing import Scales

if TYPE_CHECKING:
    from collections.abc import Mapping

    from navalwar.engine.state import State


class Luck:
    """Rolls for the plans of a trial, and adds up each roll's effect less its mean effect.

    The total averages nothing. So a result less its luck has the same mean as the result, and far
    less spread, and a few trials can tell two ways of fighting apart. Only what a roll really
    changes counts: a hope that a preview attaches to it is in no result, and would add spread.

    Trials with one seed give the same attack the same dice, whatever was rolled before it.
    """

    def __init__(self, side: str, weights: Mapping[str, float], seed: int) -> None:
        self.side, self.weights, self.seed = side, weights, seed
        #: The luck so far, in pieces' worth.
        self.total = 0.0
        #: The mean gain from rolls whose harm no piece shows yet, as their estimates judge it.
        self.unseen = 0.0
        #: The mean harm of the rolls so far, to both sides.
        self.stakes = 0.0
        self._rolled = Counter[tuple[int, str, str]]()

    def __call__(self, state: State[Any, Any], plan: Plan, added: tuple[int, ...]) -> object:
        assert plan.roll
        self._rolled[what := (state.turn, plan.roll.kind, plan.by.name)] += 1
        dice = SeededDice(derive_seed(self.seed, *what, self._rolled[what]))
        reading = plan.roll.read(dice, added)
        found = readings(plan.roll, added)
        for one, chance in zip(found.values, found.chances, strict=True):
            effects = [*plan.always, *effects_of(plan, one)]
            scales = Scales(state, self.side, ahead=False)
            scales.weights, scales.strict = self.weights, True
            scales.effects(effects, None, 1.0, {}, sure=False)
            self.total += ((one == reading) - chance) * (scales.gain - scales.risk)
            judged = [told for told in effects if isinstance(told, Estimate) and told.side]
            unseen = fsum((t.gain - t.risk) * (1 if t.side == self.side else -1) for t in judged)
            self.unseen += chance * unseen
            self.stakes += chance * (scales.gain + scales.risk + abs(unseen))
        return reading
