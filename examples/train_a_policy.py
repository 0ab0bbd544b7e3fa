"""Train a policy to get a convoy away, with Stable-Baselines3. It needs `pip install sb3-contrib`.

The convoy is too weak to fight. It must leave by one edge before its time is up, and that edge
differs from battle to battle, so the policy has to read its objective from the observation.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from navalwar import gym
from navalwar.scenario import Scenario

GAME = "lissa-1866"
EDGES = ("north", "east", "south", "west")
STEPS = 9_000
# Training plays seeds 0 to 3, and then huge ones that follow from those, so these are fresh.
TEST_SEEDS = range(2_000, 2_200)


def mission(edge: str) -> Scenario:
    """Return a convoy in the middle of a sea with an island, and corsairs in one corner."""
    convoy = {"name": "Convoy", "at": [1000, 1000], "heading": "NE"}
    raiders = {"name": "Raiders", "at": [1600, 400], "heading": "NW"}
    island = [[400, 950], [600, 950], [600, 1300], [400, 1300]]
    venice = {
        "name": "Venice",
        "objectives": [{"do": "escape", "ships": "Convoy", "by": edge}],
        "squadrons": [convoy | {"ships": [{"type": "galliot", "count": 2}]}],
    }
    corsairs = {
        "name": "Corsairs",
        "objectives": [{"do": "survive", "until": {"turn": 12}}],
        "squadrons": [raiders | {"ships": [{"type": "galley", "count": 3}]}],
    }
    sea = {"width": 2000, "height": 2000, "terrain": [{"kind": "land", "outline": island}]}
    wind = {"from": "SW", "knots": 6}
    return Scenario.from_dict(
        {"title": f"Away to the {edge}", "sea": sea, "wind": wind, "sides": [venice, corsairs]}
    )


def environment(edge: str) -> gym.SingleAgentEnv:
    """Return Venice's side of a mission, against the random captain."""
    fleets = gym.FleetEnv(
        mission(edge), GAME, captains={"Corsairs": "random"}, turns_per_order=3, step_reward=2
    )
    return gym.SingleAgentEnv(fleets)


def wins(policy: Callable[[Any, gym.SingleAgentEnv], Any], seeds: range = TEST_SEEDS) -> int:
    """Count the battles that a policy wins outright, with each edge in turn."""
    envs, won = [environment(edge) for edge in EDGES], 0
    for seed in seeds:
        env = envs[seed % len(envs)]
        env.action_space.seed(seed)
        seen, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            seen, _, terminated, truncated, info = env.step(policy(seen, env))
        won += terminated and info["winner"] == "Venice"
    return won


def untrained(seen: Any, env: gym.SingleAgentEnv) -> Any:
    """Take any action that is not masked."""
    return env.action_space.sample(env.action_masks().astype("int8"))


def main() -> None:
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

    torch.set_num_threads(1)
    print(f"Random actions win {wins(untrained)} of {len(TEST_SEEDS)}.")
    envs = VecNormalize(DummyVecEnv([partial(environment, edge) for edge in EDGES]))
    model = MaskablePPO("MlpPolicy", envs, learning_rate=1e-3, n_steps=64, gamma=0.5, seed=0)
    model.learn(STEPS)

    def trained(seen: Any, env: gym.SingleAgentEnv) -> Any:
        scaled = envs.normalize_obs(seen)
        return model.predict(scaled, action_masks=env.action_masks(), deterministic=True)[0]

    print(f"After {STEPS:,} steps the policy wins {wins(trained)} of {len(TEST_SEEDS)}.")


if __name__ == "__main__":
    main()
