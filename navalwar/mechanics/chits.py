"""A cup of chits, for games in which a blind draw says who acts next.

The cup is never shuffled. Each chit is chosen by the dice at the moment of the draw, so the state
holds no order for a captain to see, and a copy with fresh dice draws differently.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

import attrs

from navalwar.engine import State, StepKind, step

__all__ = ["Cup", "draw_chit", "each_chit", "fill_cup"]


@attrs.frozen
class Cup:
    """The chits of this turn: ``state.recall(Cup)``. A chit is any value that a record can hold."""

    #: Those still in the cup, in the order in which they were put in.
    waiting: tuple[Any, ...] = ()
    #: Those that have come out, earliest first.
    drawn: tuple[Any, ...] = ()


def fill_cup(state: State[Any, Any], chits: Iterable[Hashable]) -> None:
    """Start afresh with these chits. One given twice is drawn twice."""
    state.keep(Cup(tuple(chits)))


def draw_chit(state: State[Any, Any]) -> Any:
    """Take one chit from the cup at random, or return None if it is empty.

    Scripted dice give its place among those waiting, from 1. The last chit needs no die.
    """
    cup = state.recall(Cup)
    if not cup.waiting:
        return None
    place = state.dice.draw(range(len(cup.waiting)))
    chit = cup.waiting[place]
    state.keep(Cup(cup.waiting[:place] + cup.waiting[place + 1 :], (*cup.drawn, chit)))
    return chit


@step
def each_chit(state: State[Any, Any], resolve: StepKind[[Any]]) -> None:
    """Draw until the cup is empty, running ``resolve(chit)`` and all that it adds after each draw.

    A chit that ends the turn early calls ``fill_cup(state, ())``.
    """
    if (chit := draw_chit(state)) is not None:
        state.then(resolve(chit), each_chit(resolve))
