"""One side against captains as a Gymnasium environment, which most learning libraries take."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from navalwar.errors import NavalwarError
from navalwar.gym.fleets import FleetEnv


class SingleAgentEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """A :class:`FleetEnv` that has one agent. Its observation is the flat array alone."""

    def __init__(self, env: FleetEnv) -> None:
        if not isinstance(env, FleetEnv):
            raise NavalwarError(f"SingleAgentEnv takes a FleetEnv, not {env!r:.60}.")
        if len(env.possible_agents) > 1:
            sides = " and ".join(env.possible_agents)
            raise NavalwarError(f"{sides} are all agents. Give all but one of them to captains.")
        #: The environment within, whose ``battle`` is the one being played.
        self.fleet_env, self._side = env, env.possible_agents[0]
        self.metadata = {"render_modes": env.metadata["render_modes"]}
        self.render_mode = env.render_mode
        self.action_space = env.action_spaces[self._side]
        self.observation_space = env.observation_spaces[self._side]["observation"]
        self._seen = env.observe(self._side)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a new battle, as the environment within does."""
        super().reset(seed=seed)
        self.fleet_env.reset(seed, options)
        self._seen, *_, info = self.fleet_env.last()
        return self._seen["observation"], dict(info)

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Give one squadron its order."""
        env = self.fleet_env
        if not env.battle.outcome:  # a battle may end before the side has a squadron at sea
            env.step(action)
        self._seen, reward, terminated, truncated, info = env.last()
        return self._seen["observation"], reward, terminated, truncated, dict(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions have a meaning now, under the name that sb3-contrib looks for."""
        return self._seen["action_mask"].astype(np.bool_)

    def render(self) -> Any:
        """Tell the events since the last call."""
        return self.fleet_env.render()
