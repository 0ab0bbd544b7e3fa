"""Any ruleset as a PettingZoo environment. It needs the extra ``navalwar[pettingzoo]``."""

try:
    from navalwar.gym.environment import BattleEnv, env
except ModuleNotFoundError as error:
    error.add_note('navalwar.gym needs an extra: pip install "navalwar[pettingzoo]"')
    raise

from navalwar.gym.observations import FEATURES

__all__ = ["FEATURES", "BattleEnv", "env"]
