"""The odds of an order, found by running the real rules down every path of the dice."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import attrs

from navalwar.dice import Dice, DiceError, SeededDice, every_path

if TYPE_CHECKING:
    from navalwar.engine.battle import Battle

H = TypeVar("H", bound=Hashable)


@attrs.frozen
class Odds:
    """The ways that a battle may stand at the next decision, each with its chance.

    Throws that the rules cannot tell apart are one path, so the faces in its events only stand
    for their kind. Ask about ships, hits and outcomes, and not about single faces.
    """

    #: False if there were too many paths, so that these are equally likely samples.
    exact: bool
    paths: tuple[tuple[Battle, Fraction], ...] = attrs.field(repr=lambda paths: f"<{len(paths)}>")

    def probability(self, happens: Callable[[Battle], object]) -> Fraction:
        """Return the chance that ``happens(after)`` is true."""
        return sum((chance for after, chance in self.paths if happens(after)), Fraction(0))

    def distribution(self, measure: Callable[[Battle], H]) -> dict[H, Fraction]:
        """Return the chance of each value of ``measure(after)``."""
        chances: dict[H, Fraction] = {}
        for after, chance in self.paths:
            value = measure(after)
            chances[value] = chances.get(value, Fraction(0)) + chance
        return chances

    def mean(self, measure: Callable[[Battle], float]) -> float:
        """Return the expected value of ``measure(after)``."""
        return sum(measure(after) * float(chance) for after, chance in self.paths)


def work_out(play: Callable[[Dice], Battle], most_paths: int, samples: int) -> Odds:
    """Enumerate the results of ``play``, or sample them if there are too many."""
    with suppress(DiceError):  # a rule that rolls again on a tie has no last path
        paths = tuple(islice(every_path(play), most_paths + 1))
        if len(paths) <= most_paths:
            return Odds(True, paths)
    chance = Fraction(1, samples)
    return Odds(False, tuple((play(SeededDice(seed)), chance) for seed in range(samples)))
