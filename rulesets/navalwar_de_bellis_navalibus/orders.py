"""The orders that a player gives. Distances are in paces, and a wheel to starboard is positive."""

from __future__ import annotations

import attrs

from navalwar.engine import Order, Preview
from navalwar.geometry import Point, Pose, Side
from navalwar.mechanics.elements import layout, named
from navalwar.mechanics.opposed import Combat
from navalwar_de_bellis_navalibus.fleet import Game

_EDGES = {"bow": "front", "port": "port flank", "starboard": "starboard flank", "stern": "rear"}


@attrs.frozen
class _Previewed(Order):
    def preview(self, state: Game) -> Preview:
        from navalwar_de_bellis_navalibus.previews import preview  # which imports this module

        return preview(state, self)


@attrs.frozen
class Move(_Previewed):
    """Take one element to a pose, straight there or by way of one point (DBN-11)."""

    element: str
    to: Pose
    via: Point | None = None

    def __str__(self) -> str:
        to = self.to
        return f"move {self.element} to ({to.x:.0f}, {to.y:.0f}), heading {to.heading:.0f}"


@attrs.frozen
class Engage(_Previewed):
    """Line one element up against an edge of an enemy (DBN-13)."""

    element: str
    target: str
    edge: Side
    via: Point | None = None

    def __str__(self) -> str:
        return f"send {self.element} against the {_EDGES.get(self.edge)} of {self.target}"


@attrs.frozen
class Advance(_Previewed):
    """Take a group ahead, and then wheel it, as far as nothing stops it (DBN-12)."""

    elements: tuple[str, ...]
    paces: float
    wheel: float = 0.0

    def __str__(self) -> str:
        side = "starboard" if self.wheel > 0 else "port"
        wheel = f", and wheel {abs(self.wheel):.0f} degrees to {side}" if self.wheel else ""
        return f"advance {named(self.elements)} {self.paces:.0f}p{wheel}"


@attrs.frozen
class BreakOff(_Previewed):
    """Back an engaged element straight out of its combat (DBN-16)."""

    element: str
    paces: float

    def __str__(self) -> str:
        return f"break {self.element} off, {self.paces:.0f}p astern"


@attrs.frozen
class Shoot(_Previewed):
    """Throw fire from a heavy galley (DBN-20)."""

    element: str
    target: str

    def __str__(self) -> str:
        return f"{self.element} shoots at {self.target}"


@attrs.frozen
class Fight(_Previewed, Combat):
    """Resolve one close combat. The active side's element rolls first (DBN-22)."""

    element: str
    enemy: str

    def __str__(self) -> str:
        return f"{self.element} fights {self.enemy}"

    def stands(self, state: Game) -> bool:
        one, other, now = state[self.element], state[self.enemy], layout(state)
        return (
            one.afloat
            and other.afloat
            and bool(now.position(one, other) or now.position(other, one))
        )


@attrs.frozen
class NameEdge(Order):
    """Name the table edge that the attacker would like: 1 is north, and 2 east (DBN-7)."""

    edge: int

    def __str__(self) -> str:
        return f"ask for table edge {self.edge}"


@attrs.frozen
class Deploy(Order):
    """Give every element of a fleet its starting pose (DBN-7)."""

    places: tuple[tuple[str, Pose], ...]
    words: str = attrs.field(default="as listed", eq=False)

    def __str__(self) -> str:
        return f"deploy {self.words}"


Movement = Move | Engage | Advance | BreakOff
