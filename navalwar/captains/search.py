"""A captain that tries its best few orders on copies of the battle."""

from __future__ import annotations

import attrs

from navalwar.captains.bridge import Bridge
from navalwar.captains.doctrine import DoctrineCaptain
from navalwar.engine import Battle, Order


@attrs.frozen
class SearchCaptain:
    """Plays each promising order out to the end of the next turn, with fresh dice."""

    #: The most copies played out for one decision.
    simulations: int = attrs.field(default=6, validator=attrs.validators.ge(1))
    doctrine: DoctrineCaptain = attrs.Factory(DoctrineCaptain)

    def choose(self, bridge: Bridge) -> Order:
        orders, scores = bridge.decision.orders, self.doctrine.scores(bridge)
        ranked = sorted(range(len(orders)), key=lambda index: -scores[index])
        tried = ranked[: min(3, self.simulations)]
        if len(tried) == 1 or not any(bridge.preview(order).attack for order in orders):
            return orders[ranked[0]]
        seeds = [bridge.dice.roll(1 << 48) for _ in range(self.simulations // len(tried))]

        def value(index: int) -> float:
            ends = [self._play_out(bridge.copy(seed), orders[index], bridge.side) for seed in seeds]
            return scores[index] + sum(ends) / len(ends)

        return orders[max(tried, key=value)]

    def _play_out(self, battle: Battle, order: Order, side: str) -> float:
        last = battle.turn + 1
        battle.apply(order)
        bridges = {name: Bridge(battle, name) for name in battle.state.sides}
        while battle.outcome is None and battle.turn <= last:
            battle.apply(self.doctrine.choose(bridges[battle.decision.side]))
        state = battle.state
        return sum(
            (1 if piece.side == side else -1)
            * piece.profile(state).worth
            * (1 + piece.condition)
            / 2
            for piece in state.afloat()
        )
