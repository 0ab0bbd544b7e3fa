"""A battle as a PettingZoo AEC environment in which each action is a squadron's standing order."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

import numpy as np

from navalwar.captains import Bridge, Captain, DoctrineCaptain, Fleet, play_on
from navalwar.captains.playing import assign
from navalwar.errors import IllegalOrder, NavalwarError
from navalwar.gym.episodes import Episodes, Observation
from navalwar.gym.fleet_observations import LAYOUT, observed
from navalwar.gym.layout import Layout
from navalwar.gym.progress import leads
from navalwar.gym.squadrons import ACTIONS, Situation
from navalwar.scenario import Scenario


def as_ordered(fleet: Fleet) -> None:
    """The plan of battle that leaves every squadron's orders as they are."""


class FleetEnv(Episodes):
    """Sides give their squadrons standing orders, and the doctrine captain carries them out.

    The spaces are the same for every game and scenario. It starts as if reset with no seed.

    :param captains: A captain, or a captain's name, for each side that is not to be an agent.
    :param turns_per_order: How many turns are played before the squadrons are asked again.
    :param step_reward: The weight of a reward for each change in a side's lead.
    :param plugins: As for a battle.
    :param options: As for a battle.
    :param render_mode: ``"ansi"`` or ``"human"``, for the battle's log as text.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "navalwar_fleet_v0", **Episodes.metadata}

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str],
        ruleset: str,
        *,
        captains: Mapping[str, Captain | str] | None = None,
        turns_per_order: int = 1,
        step_reward: float = 0.0,
        plugins: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        captains = {} if captains is None else captains
        if not isinstance(captains, Mapping):
            raise NavalwarError(f"captains must map sides to captains, not be {captains!r:.60}.")
        if not isinstance(turns_per_order, int) or turns_per_order < 1:
            raise NavalwarError(
                f"turns_per_order must be a whole number from 1 up, not {turns_per_order!r}."
            )
        if not isinstance(step_reward, int | float) or not math.isfinite(step_reward):
            raise NavalwarError(f"step_reward must be a finite number, not {step_reward!r:.60}.")
        self._turns_per_order, self._step_reward = turns_per_order, step_reward
        self._captains = dict(captains)
        super().__init__(scenario, ruleset, plugins, options, render_mode)

    def _shape(self) -> tuple[list[str], int, Layout]:
        scenario = self.battle.scenario
        agents = [side.name for side in scenario.sides if side.name not in self._captains]
        officers = dict.fromkeys(agents, DoctrineCaptain(plan=as_ordered))
        self._command = assign({**officers, **self._captains}, scenario)
        if not agents:
            raise NavalwarError("captains has every side, so none is left to be an agent.")
        return agents, len(ACTIONS), LAYOUT

    def _begin(self) -> None:
        super()._begin()
        self._leads = leads(Bridge(self.battle, self.agents[0]))
        # The sides and squadrons that are yet to be asked, before the battle goes on.
        self._waiting = self._squadrons()
        self._follow()

    def step(self, action: Any) -> None:
        """Give the order ``ACTIONS[action]`` to the squadron that ``info["squadron"]`` names.

        A masked action leaves its orders as they were. Once the battle is over, give None.

        :raises IllegalOrder: If there is no such action. The battle is then as it was.
        """
        side = self.agent_selection
        if self.terminations[side] or self.truncations[side]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[side].contains(action):
            legal = f"it must be from 0 to {len(ACTIONS) - 1}"
            raise IllegalOrder(f"{side} cannot take action {action!r}: {legal}", "CORE-1")
        fleet, name = self._fleet(side), self._waiting[0][1]
        if orders := Situation(fleet, fleet.forces[name]).orders(int(action)):
            fleet.order(name, *orders)
        del self._waiting[0]
        self._cumulative_rewards[side] = 0.0
        self._clear_rewards()
        self._follow()
        if self.render_mode == "human":
            self.render()

    def _follow(self) -> None:
        """Play on until a squadron is to be asked, or the battle ends."""
        while not self._waiting and not self.battle.outcome:
            self._play_until(self.battle.turn + self._turns_per_order)
            self._waiting = self._squadrons()
        self.infos = {side: {} for side in self.agents}
        if outcome := self.battle.outcome:
            self._end(outcome)
        else:
            self.agent_selection, name = self._waiting[0]
            self.infos[self.agent_selection] = {"squadron": name}
        self._accumulate_rewards()

    def _play_until(self, turn: int) -> None:
        play_on(self.battle, self._command, until=lambda battle: battle.turn >= turn)
        if self._step_reward:
            before, self._leads = self._leads, leads(Bridge(self.battle, self.agents[0]))
            for side in self.agents:
                self.rewards[side] += self._step_reward * (self._leads[side] - before[side])

    def _fleet(self, side: str) -> Fleet:
        return Fleet(Bridge(self.battle, side))

    def _squadrons(self) -> list[tuple[str, str]]:
        """Return each agent's squadrons that are at sea, other than forts."""
        return [
            (side, name)
            for side in ([] if self.battle.outcome else self.agents)
            for name, force in self._fleet(side).forces.items()
            if not all(one.fixed for one in force.pieces)
        ]

    def observe(self, agent: str) -> Observation:
        """Return what a side sees from the squadron that is asked, or else from its first."""
        fleet, to_move = self._fleet(agent), bool(self._waiting) and agent == self.agent_selection
        name = self._waiting[0][1] if to_move else next(iter(fleet.forces), None)
        situation = None if name is None else Situation(fleet, fleet.forces[name])
        # "carry on" is never masked, so that a policy always has an action to weigh.
        mask = situation.mask() if situation and to_move else np.arange(len(ACTIONS)) == 0
        return {
            "observation": LAYOUT.pack(**observed(fleet.bridge, situation, to_move=to_move)),
            "action_mask": np.array(mask, np.int8),
        }
