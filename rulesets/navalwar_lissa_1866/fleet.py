"""A ship: her card, and what play has written on it."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import attrs

from navalwar.engine import Profile, State, TablePiece
from navalwar.geometry import TERRAIN_KINDS, TOLERANCE, Hull, Track
from navalwar.mechanics.words import counted
from navalwar_lissa_1866.tables import Tables

Mount = Literal["port", "starboard", "bow", "turret"]


@attrs.frozen
class Battery:
    """Guns that fire together at one target."""

    mount: Mount
    dice: int
    #: True for bows and small arms (LIS-27).
    missiles: bool = False
    #: The turn of its last shot, or None while it still has its first.
    fired_turn: int | None = None
    #: The turn on which a turret last made its loading roll (LIS-19).
    loaded_turn: int | None = None

    def __str__(self) -> str:
        if self.missiles:
            return f"{self.mount} missiles"
        return {"bow": "bow guns", "turret": "turret"}.get(self.mount, f"{self.mount} broadside")

    @property
    def doubled(self) -> bool:
        """Whether its next shot is a first broadside (LIS-18)."""
        return self.fired_turn is None and not self.missiles and self.mount != "turret"

    @property
    def must_load(self) -> bool:
        """Whether it needs a loading roll before each shot (LIS-19)."""
        return self.mount == "turret" and self.fired_turn is not None

    def fired(self, turn: int) -> Battery:
        """Return it as it is after a shot."""
        return Battery(self.mount, self.dice, self.missiles, turn, self.loaded_turn)

    def ready(self, turn: int) -> bool:
        """Say whether it may fire in this turn (LIS-13, LIS-19)."""
        return self.fired_turn != turn and (not self.must_load or self.loaded_turn == turn)


@attrs.frozen
class Ram:
    """A ram that is held in an enemy, and the boxes that it will take (LIS-10)."""

    target: str
    damage: int


@attrs.frozen(kw_only=True)
class Warship(TablePiece):
    """One model. Lengths are in inches."""

    length: float = 2.5
    beam: float = 0.5
    boxes: int
    lost: int = 0
    #: The share of her boxes whose loss cripples her.
    crippled_share: float = 0.5
    ironclad: bool = False
    batteries: tuple[Battery, ...] = ()
    #: True if she may cross shoals (LIS-29).
    light: bool = False
    #: The length of her last move, negative if astern.
    speed: float = 5.0
    #: How far she has come straight ahead since she last pivoted, stopped or touched (LIS-31).
    straight_run: float = 0.0
    ram: Ram | None = None
    #: The enemies whose rams are in her.
    pinned_by: tuple[str, ...] = ()
    #: Her recent track, or None if it runs straight astern.
    wake: Track | None = None
    #: The last turn on which she went ahead and touched nothing, so that others could follow.
    led_turn: int | None = None

    @property
    def hull(self) -> Hull:
        """The rectangle that she covers."""
        return Hull(self.pose, self.length, self.beam)

    @property
    def left(self) -> int:
        """The boxes that she still has."""
        return self.boxes - self.lost

    @property
    def crippled(self) -> bool:
        """Whether she has lost half her boxes (LIS-20)."""
        return self.lost >= self.boxes * self.crippled_share - TOLERANCE

    @property
    def avoids(self) -> tuple[str, ...]:
        """The kinds of terrain that are solid to her (LIS-29)."""
        return ("land", "rocks") if self.light else TERRAIN_KINDS

    @property
    def track(self) -> Track:
        """The line that a follower must keep to (LIS-6)."""
        return self.wake if self.wake and self.wake.head == self.pose else Track((self.pose,))

    @property
    def condition(self) -> float:
        return self.left / self.boxes

    @property
    def worth(self) -> float:
        """Her boxes, of which the last count most; and a little for each first broadside."""
        unspent = sum([b.dice for b in self.batteries if b.doubled])
        return self.boxes - self.lost * (0.75 + 0.25 * self.lost / self.boxes) + unspent / 3

    @property
    def marks(self) -> tuple[str, ...]:
        marks = {"crippled": self.crippled, "pinned": self.pinned_by, "ramming": self.ram}
        return tuple([mark for mark, shown in marks.items() if shown and self.afloat])

    @property
    def way(self) -> str:
        """Her speed, in words."""
        if not self.speed:
            return "stopped"
        return f"making {abs(self.speed):.4g} in {'ahead' if self.speed > 0 else 'astern'}"

    @property
    def card(self) -> str:
        parts = [
            "ironclad" if self.ironclad else "wooden",
            f"{self.left} of {self.boxes} boxes",
            self.way,
        ]
        for battery in self.batteries:
            first = " (first shot doubled)" * battery.doubled
            parts.append(f"{battery} {counted(battery.dice, 'die', 'dice')}{first}")
        if self.ram:
            damage = counted(self.ram.damage, "box", "boxes")
            parts.append(f"ram in {self.ram.target} for {damage}")
        if self.pinned_by:
            parts.append(f"pinned by {' and '.join(self.pinned_by)}")
        return ", ".join(parts)

    def battery(self, mount: str) -> Battery | None:
        """Return her battery on a mount, if she has one there."""
        for battery in self.batteries:
            if battery.mount == mount:
                return battery
        return None

    def with_battery(self, new: Battery) -> tuple[Battery, ...]:
        """Return her batteries, with this one in place of the one on its mount."""
        return tuple([new if old.mount == new.mount else old for old in self.batteries])

    def rested(self) -> Warship:
        """Return her under way and free, her first broadsides spent and her turret loaded."""
        guns = [
            Battery(b.mount, b.dice, b.missiles, None if b.mount == "turret" else 0)
            for b in self.batteries
        ]
        still: dict[str, Any] = dict.fromkeys(("ram", "wake", "led_turn"))
        return self.replace(
            batteries=tuple(guns), speed=5.0, straight_run=0.0, pinned_by=(), **still
        )

    def profile(self, state: Game) -> Profile:
        return state.rate(self, avoids=self.avoids, held=bool(self.pinned_by or self.ram))


Game: TypeAlias = State[Warship, Tables]
