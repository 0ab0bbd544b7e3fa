"""What both environments share: a battle for each episode, its ending, and its log."""

from __future__ import annotations

import operator
import os
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from navalwar.dice import derive_seed
from navalwar.engine import Battle, Outcome
from navalwar.errors import NavalwarError, did_you_mean
from navalwar.gym.layout import LIMIT, Layout
from navalwar.scenario import Scenario

Observation: TypeAlias = dict[str, NDArray[Any]]


class Episodes(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """An environment whose agents are a battle's sides. A subclass says what they do and see."""

    metadata: ClassVar[dict[str, Any]] = {
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str],
        ruleset: str,
        plugins: Iterable[object],
        options: Mapping[str, Any] | None,
        render_mode: Literal["ansi", "human"] | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise NavalwarError(
                f'No render_mode "{render_mode}". {did_you_mean(render_mode, modes)}'
            )
        self.render_mode = render_mode
        self._plugins = plugins if isinstance(plugins, str) else tuple(plugins)
        self._options = dict(options or {})
        #: The battle being played, to draw or save. A policy should not read it: it holds secrets.
        self.battle = Battle(
            scenario, ruleset, secrets.randbits(53), plugins=self._plugins, options=self._options
        )
        self.possible_agents, actions, self._layout = self._shape()
        self.action_spaces = {side: spaces.Discrete(actions) for side in self.possible_agents}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-LIMIT, LIMIT, (self._layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for side in self.possible_agents
        }
        self._begin()

    def _shape(self) -> tuple[list[str], int, Layout]:
        """Return the agents, the number of actions and the observation's layout."""
        raise NotImplementedError

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new battle. With no seed, it takes one that follows from the last battle's.

        Until a seed is given, the first comes from the system's entropy. ``options`` is ignored,
        since a battle's options may change the spaces.
        """
        last = self.battle
        seed = derive_seed(last.seed, "episode") if seed is None else operator.index(seed)
        self.battle = Battle(
            last.scenario, last.ruleset.name, seed, plugins=self._plugins, options=self._options
        )
        self._begin()

    def _begin(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._rendered = 0

    def _end(self, outcome: Outcome) -> None:
        for side in self.agents:
            self.truncations[side] = outcome.timed_out
            self.terminations[side] = not outcome.timed_out
            if outcome.winner and not outcome.timed_out:
                self.rewards[side] += 1.0 if side == outcome.winner else -1.0
            self.infos[side] = {"winner": outcome.winner, "reason": outcome.reason}

    def unpack(self, observation: Observation) -> dict[str, NDArray[np.float32]]:
        """Split an observation, or a batch of them, into its named parts."""
        return self._layout.unpack(observation["observation"])

    def render(self) -> str | None:
        """Tell the events since the last call: as text in ``ansi`` mode, printed in ``human``."""
        if self.render_mode is None:
            return None
        events = self.battle.events
        text = "".join(f"{event}\n" for event in events[self._rendered :])
        self._rendered = len(events)
        if self.render_mode == "ansi":
            return text
        print(text, end="")
        return None

    def close(self) -> None:
        """Do nothing: a battle holds no resources."""
