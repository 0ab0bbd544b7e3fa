"""Every order. ``steers`` holds one angle for each step, in degrees, starboard positive."""

from __future__ import annotations

import functools
import itertools

import attrs

from navalwar.engine import Order, Preview
from navalwar.mechanics.words import counted
from navalwar_oared_galleys import previews
from navalwar_oared_galleys.fleet import Battery, Crew, Game
from navalwar_oared_galleys.passage import Steers

__all__ = [
    "Anchor",
    "Assault",
    "Casualty",
    "Coast",
    "Cut",
    "Fire",
    "Grapple",
    "Melee",
    "Row",
    "Sail",
    "ShipOars",
    "Sprint",
    "Stand",
    "UnshipOars",
    "Warp",
]


@functools.lru_cache(maxsize=1024)
def in_words(steers: Steers) -> str:
    """Describe some steps.

    >>> in_words((11.25, 11.25, 0, 0, 0))
    '2 units turning 22.5° to starboard, then 3 units straight'
    """
    legs = []
    for helm, group in itertools.groupby(steers, lambda steer: (steer > 0) - (steer < 0)):
        run, side = list(group), "starboard" if helm > 0 else "port"
        how = f"turning {abs(sum(run)):g}° to {side}" if helm else "straight"
        legs.append(f"{counted(len(run), 'unit')} {how}")
    return ", then ".join(legs) or "no distance"


@attrs.frozen
class ShipOrder(Order):
    """An order to one ship."""

    ship: str


@attrs.frozen
class Row(ShipOrder):
    """Row some steps, at no more than cruise or else at the effort that a sprint has settled."""

    steers: Steers = ()
    astern: bool = False
    #: By default, the most that needs no roll, or what the roll left her.
    effort: int | None = None

    def __str__(self) -> str:
        if not self.steers:
            return f"{self.ship} holds water"
        return f"{self.ship} {'backwaters' if self.astern else 'rows'} {in_words(self.steers)}"

    def preview(self, state: Game) -> Preview:
        return previews.move(state, state[self.ship], self.steers, astern=self.astern)


@attrs.frozen
class Sprint(ShipOrder):
    """Declare an effort above cruise. She rolls for fatigue, and then is given a :class:`Row`."""

    effort: int
    astern: bool = False

    def __str__(self) -> str:
        return f"{self.ship} sprints {'astern ' * self.astern}at {self.effort} MA"

    def preview(self, state: Game) -> Preview:
        return previews.sprint(state, state[self.ship], self.effort, astern=self.astern)


@attrs.frozen
class Sail(ShipOrder):
    """Sail some steps, or steam them. Only a steamer goes astern."""

    steers: Steers = ()
    astern: bool = False
    sweeps: bool = False

    def __str__(self) -> str:
        verb = "backs" if self.astern else "sweeps" if self.sweeps else "sails"
        return f"{self.ship} {verb} {in_words(self.steers)}"

    def preview(self, state: Game) -> Preview:
        ship = state[self.ship]
        if ship.sweeps_out != self.sweeps:
            ship = attrs.evolve(ship, sweeps_out=self.sweeps)
        return previews.move(state, ship, self.steers, astern=self.astern)


@attrs.frozen
class ShipOars(ShipOrder):
    """Ship oars, and either coast on or backwater to a standstill first."""

    coast: bool = False

    def __str__(self) -> str:
        return f"{self.ship} ships oars {'and coasts' if self.coast else 'at a standstill'}"

    def preview(self, state: Game) -> Preview:
        ship = state[self.ship]
        if self.coast:
            steps = int(ship.way * state.tables.sailing.coasting_share)
            preview = previews.move(state, ship, (0.0,) * steps, coasting=True)
        else:
            preview = previews.stay(state, ship, drifts=False)
        return previews.changing_oars(state, ship, preview, shipping=True)


@attrs.frozen
class Coast(ShipOrder):
    """The momentum of a galley that has just shipped oars. It just happens: nobody orders it."""

    steps: int

    def __str__(self) -> str:
        return f"{self.ship} coasts {counted(self.steps, 'unit') if self.steps else 'to rest'}"


@attrs.frozen
class UnshipOars(ShipOrder):
    """Spend the turn getting the oars out, and meanwhile sail some steps or drift."""

    steers: Steers = ()

    def __str__(self) -> str:
        sails = f" and sails {in_words(self.steers)}" if self.steers else ""
        return f"{self.ship} unships oars{sails}"

    def preview(self, state: Game) -> Preview:
        ship = state[self.ship]
        moved = (
            previews.move(state, ship, self.steers) if self.steers else previews.stay(state, ship)
        )
        return previews.changing_oars(state, ship, moved, shipping=False)


@attrs.frozen
class Warp(ShipOrder):
    """Turn on the spot, from rest."""

    degrees: float

    def __str__(self) -> str:
        side = "starboard" if self.degrees > 0 else "port"
        return f"{self.ship} warps {abs(self.degrees):g}° to {side}"

    def preview(self, state: Game) -> Preview:
        return previews.warp(state, state[self.ship], self.degrees)


@attrs.frozen
class Anchor(ShipOrder):
    def __str__(self) -> str:
        return f"{self.ship} anchors"

    def preview(self, state: Game) -> Preview:
        return previews.stay(state, state[self.ship], drifts=False)


@attrs.frozen
class Stand(ShipOrder):
    def __str__(self) -> str:
        return f"{self.ship} lies still"

    def preview(self, state: Game) -> Preview:
        return previews.stay(state, state[self.ship])


@attrs.frozen
class Fire(ShipOrder):
    battery: Battery
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires her {self.battery} guns at {self.target}"

    def preview(self, state: Game) -> Preview:
        return previews.fire(state, state[self.ship], self.battery, state[self.target])


@attrs.frozen
class Casualty(ShipOrder):
    """Say who falls to one hit."""

    crew: Crew

    def __str__(self) -> str:
        return f"{self.ship} loses one of her {self.crew}"

    def preview(self, state: Game) -> Preview:
        return previews.casualty(state, state[self.ship], self.crew)


@attrs.frozen
class Grapple(ShipOrder):
    target: str

    def __str__(self) -> str:
        return f"{self.ship} throws grapples at {self.target}"

    def preview(self, state: Game) -> Preview:
        return previews.grapple(state, state[self.ship], state[self.target])


@attrs.frozen
class Cut(ShipOrder):
    def __str__(self) -> str:
        return f"{self.ship} tries to cut the grapples"

    def preview(self, state: Game) -> Preview:
        return previews.cut(state, state[self.ship])


@attrs.frozen
class Assault(ShipOrder):
    """Send her fighters against one of the enemies linked to her."""

    target: str

    def __str__(self) -> str:
        return f"{self.ship} attacks {self.target}"

    def preview(self, state: Game) -> Preview:
        return previews.assault(state, state[self.ship], state[self.target])


@attrs.frozen
class Melee(Order):
    """One round among linked ships, in the order that they acted. It just happens."""

    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"{', '.join(self.ships)} fight a mêlée"


#: The orders that a ship may be given as her Turn Action (OAR-2).
TURN_ACTIONS = (Row, Sprint, Sail, ShipOars, UnshipOars, Warp, Anchor, Stand)
