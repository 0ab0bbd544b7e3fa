"""Saving, copying and undoing change nothing that a captain then does."""

import pytest

from navalwar import Battle
from navalwar.captains import CAPTAINS, Bridge, SearchCaptain, play_on

FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]


@pytest.mark.parametrize("ruleset", FIVE)
def test_a_fresh_captain_weighs_each_order_as_a_running_one(ruleset):
    battle, captain = Battle("galley-skirmish", ruleset), CAPTAINS["doctrine"]
    bridges = {side: Bridge(battle, side) for side in battle.state.sides}
    while battle.outcome is None and len(battle.orders) < 240:
        side = battle.decision.side
        if len(battle.orders) % 4 == 0:
            assert captain.scores(Bridge(battle.copy(), side)) == captain.scores(bridges[side])
        battle.apply(captain.choose(bridges[side]))


def test_a_saved_battle_ends_as_an_unbroken_one(tmp_path):
    battle = Battle("galley-skirmish", "renaissance", seed=0, options={"turn_limit": 10})
    whole = play_on(battle.copy())
    late = len(whole.orders) * 3 // 4
    play_on(battle, until=lambda b: len(b.orders) == late).save(tmp_path / "b.json")
    assert play_on(Battle.load(tmp_path / "b.json")).events == whole.events


def test_the_search_captain_keeps_his_plan_when_he_is_relieved_at_every_order():
    captain, whole = SearchCaptain(simulations=6), Battle("mirror-match", "brigs", seed=2)
    broken = whole.copy()
    play_on(whole, {"Red": captain}, until=lambda b: b.turn > 2)
    while len(broken.orders) < len(whole.orders):
        given = len(broken.orders)
        play_on(broken, {"Red": captain}, until=lambda b, n=given: len(b.orders) > n)
    assert broken.orders == whole.orders


def test_what_is_remembered_is_saved_undone_and_kept_from_the_enemy(tmp_path):
    battle = Battle("mirror-match", "brigs")
    for plan in ("close", "wait"):
        Bridge(battle, "Red").remember("plan", (plan, 1))
        battle.apply(battle.decision.orders[0])
    battle.save(tmp_path / "b.json")
    loaded = Battle.load(tmp_path / "b.json")
    assert Bridge(loaded, "Red").recall("plan") == ("wait", 1)
    assert Bridge(Bridge(loaded, "Blue").copy(), "Red").recall("plan") is None
    loaded.undo()
    assert Bridge(loaded, "Red").recall("plan") == ("close", 1)
    loaded.undo()
    assert Bridge(loaded, "Red").recall("plan") is None
