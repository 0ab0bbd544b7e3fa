"""Same seed, same battle: in another process, and after a copy, a pickle, an undo or a save."""

import json
import os
import pickle
import subprocess
import sys

import navalwar
from navalwar.testing.probes import difference

FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]
PLAY = """
import json, sys, navalwar
scenario = navalwar.scenario.Scenario.from_dict(json.load(sys.stdin))
for ruleset in sys.argv[1:]:
    for captains in ("random", "doctrine"):
        battle = navalwar.play(scenario, ruleset, 3, captains, options={"turn_limit": 6})
        print(ruleset, captains, ascii([*battle.events, *battle.ships]))
"""


def test_two_processes_with_different_hash_seeds_play_alike(small_fight):
    scenario = small_fight(["lanterna", "galley", "galleass"], ["galley", "galliot", "galleon"])
    one, other = (
        subprocess.run(
            [sys.executable, "-c", PLAY, *FIVE],
            input=json.dumps(scenario.to_dict()),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    )
    assert one.count("kind='victory'") == 2 * len(FIVE)
    assert one.splitlines() == other.splitlines()


def test_a_battle_goes_on_alike_from_each_kind_of_decision(each_ruleset, small_fight, tmp_path):
    def pickled(battle):
        return pickle.loads(pickle.dumps(battle))

    def loaded(battle):
        battle.save(tmp_path / "battle.json")
        return navalwar.Battle.load(tmp_path / "battle.json")

    def undone(battle):
        battle.apply(battle.decision.orders[-1])
        battle.undo()
        return battle

    scenario = small_fight(["lanterna", "galley", "galley", "galleass"], ["galley"] * 5)
    whole = navalwar.play(scenario, each_ruleset, seed=1, options={"turn_limit": 8})
    straight = navalwar.Battle(scenario, each_ruleset, seed=1, options={"turn_limit": 8})
    broken, met = straight.copy(), set()
    for order in whole.orders:
        if (kind := (straight.decision.kind, type(order))) not in met:
            met.add(kind)
            for interrupt in (undone, navalwar.Battle.copy, pickled, loaded, undone):
                broken = interrupt(broken)
                assert difference(straight, broken) is None, (kind, interrupt.__name__)
        straight.apply(order)
        broken.apply(order)
    assert len(met) > 1
    assert difference(whole, broken) is None
    assert difference(whole, loaded(broken)) is None
