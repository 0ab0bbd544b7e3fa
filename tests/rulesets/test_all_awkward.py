"""Generated scenarios, played through any mix of apply, undo, copy, save and load.

For a longer search, set ``NAVALWAR_EXAMPLES`` to the number of examples of each situation.
"""

import os
import pickle

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import navalwar
from navalwar.captains import CAPTAINS, Bridge
from navalwar.testing import invariants
from navalwar.testing.probes import difference
from navalwar.testing.strategies import SITUATIONS, missions, scenarios

EXAMPLES = int(os.getenv("NAVALWAR_EXAMPLES", "2"))
ACTIONS = ["random", "doctrine", "undo", "copy", "pickle", "save and load"]
ORDERS_AT_A_TIME = 5


def check(battle):
    battle.state.audit()
    invariants.check_ships(battle)


def act(battle, action, path):
    if action == "copy":
        return battle.copy()
    if action == "pickle":
        return pickle.loads(pickle.dumps(battle))
    if action == "save and load":
        battle.save(path)
        return navalwar.Battle.load(path)
    for _ in range(ORDERS_AT_A_TIME):
        if action == "undo" and battle.orders:
            battle.undo()
        elif action != "undo" and battle.decision:
            battle.apply(CAPTAINS[action].choose(Bridge(battle, battle.decision.side)))
        check(battle)
    return battle


@pytest.mark.parametrize("situation", [*SITUATIONS, "mission"])
@settings(max_examples=EXAMPLES, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), seed=st.integers(0, 99), more=st.lists(st.sampled_from(ACTIONS), max_size=6))
def test_any_handling_leaves_the_battle_that_its_orders_give(
    each_ruleset, situation, tmp_path, data, seed, more
):
    scenario = data.draw(
        missions() if situation == "mission" else scenarios([situation], most_ships=3)
    )
    battle = navalwar.Battle(scenario, each_ruleset, seed)
    check(battle)
    for action in ("doctrine", *more, "random"):
        battle = act(battle, action, tmp_path / "battle.json")
    straight = navalwar.Battle(scenario, each_ruleset, seed)
    for order in battle.orders:
        straight.apply(order)
    assert difference(straight, battle) is None
    invariants.check_events(battle)
