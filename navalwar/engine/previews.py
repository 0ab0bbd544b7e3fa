"""What pieces and orders tell a captain, in terms that hold for every game.

Distances are metres and angles are degrees. Gain, risk, power and worth share one unit: a
typical undamaged piece of this battle is worth 1.
"""

from __future__ import annotations

from typing import Literal

import attrs

from navalwar.geometry import Pose
from navalwar.values import quickly_made


@quickly_made
@attrs.frozen
class Preview:
    """What an order would do, as far as can be told without rolling."""

    #: Where each piece that it concerns would end up, by name. A piece that is told to stay
    #: where it is belongs here too.
    places: tuple[tuple[str, Pose], ...] = ()
    #: The enemy worth that it can be expected to destroy, by the attack it makes or by those
    #: that it sets up for later in this turn. Any other benefit counts too, on the same scale.
    gain: float = 0.0
    #: The own worth that it can be expected to lose by that attack, or by collision or grounding.
    #: The captain judges the enemy's next move itself, from the enemy's profiles.
    risk: float = 0.0
    #: The kind of that attack (``shot``, ``ram``, ``board`` or ``melee``), and its target.
    attack: str | None = None
    target: str | None = None
    #: The pieces that it picks, if it only says which are to get the next order.
    picks: tuple[str, ...] = ()
    #: The share of the side's remaining command points that it spends, from 0 to 1.
    cost: float = 0.0
    #: A sentence that says what the move will run into, short of an attack, if anything.
    warning: str | None = None


@attrs.frozen
class Weapon:
    """One way in which a piece hurts an enemy."""

    #: ``"shot"`` acts at a distance. ``"contact"`` needs the piece to run into its enemy.
    kind: Literal["shot", "contact"]
    #: The worth that it destroys in a turn, on average, at a good range.
    power: float
    #: How far apart the two centres may be. For a contact weapon, the distance at the touch.
    reach: float
    #: The middle of its arc from the bow, starboard positive, and the arc's half-width.
    bearing: float = 0.0
    spread: float = 45.0
    #: Set by the engine where it rates one: its power, against her best of the kind when whole.
    share: float | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)


@quickly_made
@attrs.frozen(kw_only=True)
class Profile:
    """A piece as a captain sees it."""

    #: The distance that it makes in a turn, and the angle that it can turn in one.
    speed: float
    turning: float = 90.0
    weapons: tuple[Weapon, ...] = ()
    #: What it is worth when undamaged.
    worth: float = 1.0
    #: How much more it suffers from ahead, abeam and astern than its enemies' ``power`` says.
    exposure: tuple[float, float, float] = (1.0, 1.0, 1.0)
    #: The kinds of terrain that it must keep off.
    avoids: tuple[str, ...] = ("land", "rocks", "shoal")
    #: How near to the wind's eye it can usefully head. 0 for a piece that does not need wind.
    no_go: float = 0.0
    #: True while it is held in a fight or aground, and cannot choose where to go.
    held: bool = False
    #: A point that the scenario wants it to reach, in place of seeking battle.
    goal: tuple[float, float] | None = None
