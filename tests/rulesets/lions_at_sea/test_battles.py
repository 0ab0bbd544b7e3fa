import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings

import navalwar
from navalwar import Battle
from navalwar.engine import Plan
from navalwar.mechanics.victory import Attrition
from navalwar.testing.strategies import scenarios
from navalwar.wind import Steady
from navalwar_lions_at_sea.rules import RULES

NAME = "lions-at-sea"
OWN = "lions-northern-wing"


def test_a_doctrine_battle_is_a_sea_fight_that_ends_in_a_result():
    unseen = {"shot", "ram", "board", "loss", "morale", "fire"}
    for seed in range(4):
        battle = navalwar.play(OWN, NAME, seed)
        battle.state.audit()
        assert not battle.outcome.timed_out
        assert {event.rule for event in battle.events} <= set(RULES)
        if not (unseen := unseen - {event.kind for event in battle.events}):
            break
    assert not unseen


@pytest.mark.parametrize(("name", "seed"), [(OWN, 0), ("mirror-match", 1), ("galley-skirmish", 2)])
def test_in_random_play_every_order_offered_passes_the_check(name, seed):
    stormy = {"tables.weather.storm_up_to": 4}
    battle, chance = Battle(name, NAME, seed, options=stormy), random.Random(seed)
    while battle.outcome is None:
        decision = battle.decision
        battle.state.audit()
        assert len(decision.orders) <= 30
        for order in decision.orders if decision.check else ():
            decision.check(order)
        for order in decision.orders:
            assert not order._plans or isinstance(battle.state.plan(order), Plan)
        battle.apply(chance.choice(decision.orders))
    assert not battle.outcome.timed_out


def test_a_saved_battle_plays_on_as_it_would_have(tmp_path):
    battle, chance = Battle(OWN, NAME, 3), random.Random(3)
    for _ in range(200):
        battle.apply(chance.choice(battle.decision.orders))
    battle.save(tmp_path / "wing.json")
    loaded = Battle.load(tmp_path / "wing.json")
    for _ in range(100):
        order = chance.choice(battle.decision.orders)
        battle.apply(order)
        loaded.apply(order)
    assert list(loaded.events) == list(battle.events)


def test_another_wind_model_and_victory_condition_take_over():
    class Trades:
        @navalwar.hookimpl
        def navalwar_wind(self):
            return Steady()

    battle = navalwar.play("galley-skirmish", NAME, plugins=[Trades(), Attrition(0.1)])
    assert (battle.wind, battle.outcome.rule) == (battle.scenario.wind, "CORE-5")


def test_the_audit_notices_two_squadrons_in_a_hex_and_a_wrong_track():
    for change, rule in [({"hex": None}, "LAS-15"), ({"hits": 1}, "LAS-26")]:
        state = Battle(OWN, NAME).state
        state.change("Candia 1", **{k: v or state["Candia 2"].hex for k, v in change.items()})
        with pytest.raises(AssertionError, match=rule):
            state.audit()


def test_every_rule_has_a_test_and_stands_in_the_docs():
    here = Path(__file__).parent
    names = " ".join(
        re.findall(r"def (test_\w+)", "".join(p.read_text() for p in here.glob("*.py")))
    )
    page = (here.parents[2] / "docs" / "rulesets" / f"{NAME}.md").read_text(encoding="utf-8")
    assert [rule for rule in RULES if f"las_{rule[4:]}_" not in names] == []
    assert [rule for rule in RULES if f"| {rule} |" not in page] == []


@settings(max_examples=25, derandomize=True, deadline=None)
@given(scenarios())
def test_awkward_scenarios_muster_and_play(scenario):
    navalwar.play(scenario, NAME, 0, "random", options={"turn_limit": 2}).state.audit()
