"""The captain that every other should beat."""

from __future__ import annotations

import attrs

from navalwar.captains.bridge import Bridge
from navalwar.engine import Order


@attrs.frozen
class RandomCaptain:
    """Takes any order on the menu, each with the same chance."""

    def choose(self, bridge: Bridge) -> Order:
        return bridge.dice.draw(bridge.decision.orders)
