"""The game's piece: one ship on a square base."""

from __future__ import annotations

from typing import Literal, TypeAlias

import attrs

from navalwar.engine import Profile, State
from navalwar.geometry import TERRAIN_KINDS, Track
from navalwar.mechanics.elements import Element
from navalwar.mechanics.waters import Waters
from navalwar_renaissance.contact import contacts
from navalwar_renaissance.tables import Class, Grade, Tables

Drive = Literal["sail", "oar", "steam"]
CLASSES: dict[Class, str] = {
    "Ws": "warship",
    "Gn": "galleon",
    "Gy": "galley",
    "Gs": "galleass",
    "MM": "merchantman",
    "Yt": "yacht",
    "Bt": "boat",
}
_GRADES = {"S": "superior", "O": "ordinary", "I": "inferior", "F": "fast"}


def described(kind: Class, grade: Grade, drive: Drive) -> str:
    """Put a class and a grade into words.

    >>> described("Gy", "F", "oar"), described("Gn", "X", "sail")
    ('fast galley', 'galleon fitted as a fireship')
    """
    name = CLASSES[kind]
    words = f"{name} fitted as a fireship" if grade == "X" else f"{_GRADES[grade]} {name}"
    return words + " under steam" * (drive == "steam")


@attrs.frozen(kw_only=True)
class Craft(Element):
    """An element, with its class, its grade and its damage markers."""

    kind: Class
    grade: Grade = "O"
    drive: Drive
    #: Whether shoals stop her.
    deep: bool = False
    damage: int = 0
    #: The last bound in which she fought with markers to repair.
    busy: int = -1
    #: The bounds that a lit fireship has left to burn.
    burning: int = 0
    #: The ship that she last followed in column, and her own track when she last was in one.
    follows: str = ""
    wake: Track | None = attrs.field(default=None, repr=False)

    @property
    def counts_as(self) -> Grade:
        """Her grade in play: a fireship is inferior until she is lit (REN-26)."""
        return "I" if self.grade == "X" and not self.burning else self.grade

    @property
    def must_move(self) -> bool:
        """Whether she moves without an order, as all do but galleys and galleasses (REN-14)."""
        return self.drive == "sail" or (self.drive == "oar" and self.kind not in ("Gy", "Gs"))

    @property
    def full_name(self) -> str:
        """Her name, with those of the ships that she stands for if there are several."""
        return f"{self.name} ({', '.join(self.ships)})" if len(self.ships) > 1 else self.name

    @property
    def track(self) -> Track | None:
        """Her wake, unless she has left it since."""
        return self.wake if self.wake and self.wake.head == self.pose else None

    @property
    def avoids(self) -> tuple[str, ...]:
        return TERRAIN_KINDS if self.deep else ("land", "rocks")

    @property
    def condition(self) -> float:
        return 1 - min(self.damage, 6) / 6

    @property
    def worth(self) -> float:
        """Ships count alike towards defeat, but boats do not, and a fireship is there to burn."""
        share = 0.3 if self.kind == "Bt" else 0.5 if self.grade == "X" else 1.0
        return 0.0 if self.burning else (share + 0.3 * self.admiral) * (1 + self.condition) / 2

    @property
    def marks(self) -> tuple[str, ...]:
        damage = (f"{self.damage} damage",) * bool(self.damage)
        return ("admiral",) * self.admiral + ("fire",) * bool(self.burning) + damage

    @property
    def card(self) -> str:
        burning = f", alight with {self.burning} of her bounds left" * bool(self.burning)
        return f"{described(self.kind, self.grade, self.drive)}, {self.post}{burning}"

    def rested(self) -> Craft:
        return super().rested().replace(busy=-1, follows="", wake=None)

    def profile(self, state: Game) -> Profile:
        held = bool(self.burning or contacts(state, self))
        return state.rate(self, avoids=self.avoids, held=held)


Game: TypeAlias = State[Craft, Tables]


class Seaway(Waters[Craft]):
    """All that could stop some ships (REN-2, REN-3)."""

    shore_by_disc = True

    def ignores(self, mover: Craft, other: Craft) -> bool:
        """Friends that a bent column has left on top of each other may part."""
        return were_in_column(mover, other) and mover.hull.overlaps(other.hull, self.gap)


def were_in_column(one: Craft, other: Craft) -> bool:
    return bool(one.follows or other.follows) and one.side == other.side
