"""Any ruleset as a PettingZoo environment. It needs the extra ``navalwar[pettingzoo]``."""

try:
    from navalwar.gym.environment import BattleEnv, env
except ModuleNotFoundError as error:
    error.add_note('navalwar.gym needs an extra: pip install "navalwar[pettingzoo]"')
    raise

from navalwar.gym.fleet_observations import FLEET_FEATURES
from navalwar.gym.fleets import FleetEnv
from navalwar.gym.observations import FEATURES
from navalwar.gym.single import SingleAgentEnv
from navalwar.gym.squadrons import ACTIONS

__all__ = [
    "ACTIONS",
    "FEATURES",
    "FLEET_FEATURES",
    "BattleEnv",
    "FleetEnv",
    "SingleAgentEnv",
    "env",
]
