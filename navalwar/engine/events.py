"""What happens in a battle, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import attrs

from navalwar.ruleset import Rule
from navalwar.values import quickly_made

if TYPE_CHECKING:
    from navalwar.engine.pieces import Piece

#: The kinds of event in which ships fight. The first one in a battle is its first contact.
FIGHTING = ("shot", "ram", "board", "melee")

#: The engine's own rules, which hold in every game.
CORE_RULES = {
    "CORE-1": Rule("designed", "An order must answer the decision at hand"),
    "CORE-2": Rule("designed", "The wind model sets the wind"),
    "CORE-3": Rule("designed", "The turn limit ends the battle"),
    "CORE-4": Rule("designed", "A side with no ship left is beaten"),
    "CORE-5": Rule("designed", "A shared victory condition decides the battle"),
    "CORE-6": Rule("designed", "A saved step that the rules no longer allow starts again"),
    "CORE-7": Rule("designed", "As a turn ends, a piece may take one order that a house rule adds"),
    "CORE-8": Rule("designed", "A squadron arrives at the start of a turn, when it is due"),
    "CORE-9": Rule("designed", "A ship that reaches her exit gets away, and is no loss"),
    "CORE-10": Rule("designed", "An objective decides the battle"),
    "CORE-11": Rule("designed", "A fort never moves"),
}


@attrs.frozen
class Modifier:
    """A named addition to a roll.

    >>> str(Modifier("raking from astern", 3))
    '+3 raking from astern'
    """

    name: str
    value: int
    #: The id of the rule that gives it, if that is not the rule of the roll itself.
    rule: str | None = None

    def __str__(self) -> str:
        return f"{self.value:+} {self.name}{f' ({self.rule})' if self.rule else ''}"


def sum_of(modifiers: Iterable[Modifier]) -> int:
    """Return what some modifiers add to a roll."""
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total


@attrs.frozen
class Roll:
    """A roll that is about to be made or previewed, for plugins to modify."""

    #: What it is for, in the ruleset's word, such as ``"shooting"``.
    kind: str
    #: The piece that rolls, if one does.
    piece: Piece | None = None
    against: Piece | None = None
    #: Whatever else the ruleset's modifiers depend on.
    detail: object = None


@quickly_made
@attrs.frozen
class Event:
    """One thing that happened, with the rule and the dice that decided it.

    Pictures and comparisons know these kinds: ``move``, ``shot``, ``ram``, ``board`` (grappling
    and boarding), ``melee`` (any other close combat), ``collision``, ``damage``, ``loss``,
    ``command``, ``arrival``, ``escape``, ``wind`` and ``victory``. A ruleset may add its own.
    """

    turn: int
    kind: str
    rule: str
    text: str
    dice: tuple[int, ...] = ()
    side: str | None = None
    #: The names of the piece that acted, and of the piece that it acted on.
    piece: str | None = None
    target: str | None = None
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Outcome:
    """How a battle ended. A victory hook gives the first three fields; the engine, the rest."""

    #: A side's name, or None for a draw. After a time-out, the side that was ahead.
    winner: str | None
    #: A clause that says why, such as ``"the Ottomans are broken"``.
    reason: str
    rule: str = "CORE-3"
    turn: int = 0
    timed_out: bool = False
    #: The scenario's objective that decided it, in words, if one did.
    objective: str | None = attrs.field(default=None, kw_only=True, repr=False)

    def __str__(self) -> str:
        if self.timed_out:
            ahead = f"{self.winner} ahead" if self.winner else "neither side ahead"
            return f"Time runs out after turn {self.turn}, with {ahead}: {self.reason}."
        result = f"Victory to {self.winner}" if self.winner else "A draw"
        return f"{result} in turn {self.turn}: {self.reason}."
