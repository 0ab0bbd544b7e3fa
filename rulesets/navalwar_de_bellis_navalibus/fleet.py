"""The game's piece: a base of one of five types."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from navalwar.engine import Profile, State
from navalwar.mechanics.elements import Element
from navalwar_de_bellis_navalibus.tables import Tables, Type

__all__ = ["Vessel"]


@attrs.frozen(kw_only=True)
class Vessel(Element):
    """An element. It has no damage track: it is whole, burnt, stuck or lost."""

    type: Type
    #: Its row of the table of types, in words.
    rating: str = ""
    #: Whether the commander-in-chief is aboard.
    chief: bool = False
    burnt: bool = False
    stuck: bool = False

    @property
    def galley(self) -> bool:
        return self.type in ("Hg", "Lg", "Fg")

    @property
    def condition(self) -> float:
        return 0.5 if self.burnt else 1.0

    @property
    def marks(self) -> tuple[str, ...]:
        return ("admiral",) * self.admiral + ("fire",) * self.burnt + ("aground",) * self.stuck

    @property
    def card(self) -> str:
        command = "flagship" if self.admiral else f"under {self.flagship}"
        harm = ["burnt"] * self.burnt + ["stuck fast"] * self.stuck
        return "; ".join([self.rating or self.type, command, *harm])

    def profile(self, state: Game) -> Profile:
        from navalwar_de_bellis_navalibus.previews import profile  # which imports this module

        return profile(state, self)


Game: TypeAlias = State[Vessel, Tables]
