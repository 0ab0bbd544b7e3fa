"""A battle as a PettingZoo AEC environment: each side is an agent, and each order an action."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

import numpy as np

from navalwar.captains import Bridge
from navalwar.engine import Order
from navalwar.errors import IllegalOrder, NavalwarError
from navalwar.gym.episodes import Episodes, Observation
from navalwar.gym.layout import Layout
from navalwar.gym.observations import FEATURES, observed
from navalwar.scenario import Scenario


class BattleEnv(Episodes):
    """The environment that :func:`env` makes. It starts as if reset with no seed."""

    metadata: ClassVar[dict[str, Any]] = {"name": "navalwar_v0", **Episodes.metadata}

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str],
        ruleset: str,
        *,
        plugins: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        max_orders: int = 64,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        if not isinstance(max_orders, int) or max_orders < 2:
            raise NavalwarError(f"max_orders must be a whole number from 2 up, not {max_orders!r}.")
        self.max_orders = max_orders
        super().__init__(scenario, ruleset, plugins, options, render_mode)

    def _shape(self) -> tuple[list[str], int, Layout]:
        rows = max(len(self.battle.ships), len(self.battle.pieces))
        layout = Layout(FEATURES, pieces=(rows,), orders=(self.max_orders,))
        return [side.name for side in self.battle.scenario.sides], self.max_orders, layout

    def _begin(self) -> None:
        super()._begin()
        self._bridges = {side: Bridge(self.battle, side) for side in self.agents}
        self._follow()

    def step(self, action: Any) -> None:
        """Give the order at this place in :attr:`orders`. Once the battle is over, give None.

        :raises IllegalOrder: If the action is masked out. The battle is then as it was.
        """
        side = self.agent_selection
        if self.terminations[side] or self.truncations[side]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[side].contains(action) or action >= len(self.orders):
            legal = f"it must be from 0 to {len(self.orders) - 1}"
            raise IllegalOrder(f"{side} cannot take action {action!r}: {legal}", "CORE-1")
        self.battle.apply(self.orders[int(action)])
        self._follow()
        if self.render_mode == "human":
            self.render()

    def _follow(self) -> None:
        self.infos = {side: {} for side in self.agents}
        #: The orders that the actions stand for, in order.
        self.orders: tuple[Order, ...] = ()
        if outcome := self.battle.outcome:
            self._end(outcome)
            self._accumulate_rewards()
            return
        decision = self.battle.decision
        menu, room = decision.orders, self.max_orders
        if len(menu) > room:
            menu = [menu[place * (len(menu) - 1) // (room - 1)] for place in range(room)]
        self.orders, self.agent_selection = tuple(menu), decision.side
        left_out = len(decision.orders) - len(menu)
        self.infos[decision.side] = {"kind": decision.kind, "left_out": left_out}

    def observe(self, agent: str) -> Observation:
        """Return what a side sees. Only the side that is to decide sees any orders."""
        menu = self.orders if agent == self.agent_selection else ()
        seen = self._layout.pack(**observed(self._bridges[agent], menu))
        mask = (np.arange(self.max_orders) < len(menu)).astype(np.int8)
        return {"observation": seen, "action_mask": mask}


def env(
    scenario: Scenario | str | os.PathLike[str],
    ruleset: str,
    *,
    plugins: Iterable[object] = (),
    options: Mapping[str, Any] | None = None,
    max_orders: int = 64,
    render_mode: Literal["ansi", "human"] | None = None,
) -> BattleEnv:
    """Return a PettingZoo environment for a scenario under any ruleset.

    :param plugins: As for a battle.
    :param options: As for a battle.
    :param max_orders: The number of actions. Of a longer menu an even sample is offered, with its
        first and last orders, and ``info["left_out"]`` counts the rest.
    :param render_mode: ``"ansi"`` or ``"human"``, for the battle's log as text.
    """
    given: dict[str, Any] = {"plugins": plugins, "options": options, "render_mode": render_mode}
    return BattleEnv(scenario, ruleset, max_orders=max_orders, **given)
